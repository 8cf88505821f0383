// PHOLD on a ring of 1,000 nodes, with one SC_METHOD call for each transition. Prints the transitions and the seconds.
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <systemc>
#include <vector>
using namespace sc_core;

static long transitions = 0;

struct Node : sc_module {
  SC_HAS_PROCESS(Node);
  sc_event served, fromLeft, fromRight;
  Node *left = nullptr, *right = nullptr;
  uint32_t word;
  int tokens = 1;

  Node(sc_module_name name, uint32_t index) : sc_module(name), word((index + 1) * 2654435761u) {
    SC_METHOD(handOn); sensitive << served; dont_initialize();
    SC_METHOD(takeFromLeft); sensitive << fromLeft; dont_initialize();
    SC_METHOD(takeFromRight); sensitive << fromRight; dont_initialize();
    serve();
  }

  void serve() {
    word ^= word << 13;
    word ^= word >> 17;
    word ^= word << 5;
    served.notify(std::ceil(-1e6 * std::log(word / 4294967296.0)), SC_NS);
  }

  void handOn() {
    transitions++;
    (word & 1 ? right->fromLeft : left->fromRight).notify();
    if (--tokens > 0) serve();
  }

  void take() {
    transitions++;
    if (tokens++ == 0) serve();
  }
  void takeFromLeft() { take(); }
  void takeFromRight() { take(); }
};

int sc_main(int, char **) {
  const int size = 1000;
  std::vector<Node *> ring;
  for (int index = 0; index < size; index++) ring.push_back(new Node(sc_gen_unique_name("node"), index));
  for (int index = 0; index < size; index++) {
    ring[index]->right = ring[(index + 1) % size];
    ring[index]->left = ring[(index + size - 1) % size];
  }
  const auto began = std::chrono::steady_clock::now();
  sc_start(10, SC_SEC);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  std::printf("%ld %f\n", transitions, took.count());
  return 0;
}
