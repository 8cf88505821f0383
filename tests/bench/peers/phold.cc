// PHOLD on a ring, with one SC_METHOD call for each transition. Arguments: nodes, seconds.
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <systemc>
#include <vector>
#include "stopwatch.h"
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

int sc_main(int, char **argv) {
  const int size = std::atoi(argv[1]);
  std::vector<Node *> ring;
  for (int index = 0; index < size; index++) ring.push_back(new Node(sc_gen_unique_name("node"), index));
  for (int index = 0; index < size; index++) {
    ring[index]->right = ring[(index + 1) % size];
    ring[index]->left = ring[(index + size - 1) % size];
  }
  // Elaborates, which is not timed.
  sc_start(SC_ZERO_TIME);
  const Stopwatch stopwatch;
  // One picosecond more, so that hops at the stop time count.
  sc_start(sc_time(std::atof(argv[2]), SC_SEC) + sc_time(1, SC_PS));
  std::printf("%ld %f\n", transitions, stopwatch.seconds());
  return 0;
}
