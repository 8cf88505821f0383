// DEVStone, flat, with one SC_METHOD call for each transition; so HO is HI. Arguments: type, width, depth, events.
#include <cstdlib>
#include <cstring>
#include <systemc>
#include <vector>
#include "stopwatch.h"
using namespace sc_core;

static long transitions = 0;

struct Stone : sc_module {
  SC_HAS_PROCESS(Stone);
  sc_event input, due;
  Stone *next = nullptr;

  explicit Stone(sc_module_name name) : sc_module(name) {
    SC_METHOD(external); sensitive << input; dont_initialize();
    SC_METHOD(internal); sensitive << due; dont_initialize();
  }

  void external() {
    transitions++;
    due.notify(SC_ZERO_TIME);
  }

  void internal() {
    transitions++;
    if (next) next->input.notify();
  }
};

struct Source : sc_module {
  SC_HAS_PROCESS(Source);
  sc_event due;
  std::vector<Stone *> receivers;

  explicit Source(sc_module_name name) : sc_module(name) {
    SC_METHOD(send); sensitive << due; dont_initialize();
    due.notify(1, SC_MS);
  }

  void send() {
    for (Stone *stone : receivers) stone->input.notify();
    due.notify(1, SC_MS);
  }
};

int sc_main(int, char **argv) {
  const bool chained = std::strcmp(argv[1], "LI") != 0;
  const int width = std::atoi(argv[2]), depth = std::atoi(argv[3]), events = std::atoi(argv[4]);
  Source source("source");
  for (int level = 0; level < depth; level++) {
    for (int index = 0; index < (level == 0 ? 1 : width - 1); index++) {
      Stone *stone = new Stone(sc_gen_unique_name("stone"));
      if (chained && index > 0) source.receivers.back()->next = stone;
      source.receivers.push_back(stone);
    }
  }
  sc_start(SC_ZERO_TIME);
  const Stopwatch stopwatch;
  sc_start(events + 0.5, SC_MS);
  std::printf("%ld %f\n", transitions, stopwatch.seconds());
  return 0;
}
