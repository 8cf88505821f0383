// The two ODE problems on Boost's odeint. Usage: ode oscillator|chain SECONDS
// Prints the simulated seconds, the seconds that they took, the evaluations of the right-hand side and the first state at the end.
#include <array>
#include <boost/numeric/odeint.hpp>
#include <cmath>
#include <string>
#include <vector>

#include "stopwatch.h"

namespace odeint = boost::numeric::odeint;

static long evaluations = 0;

struct Oscillator {
  using State = std::array<double, 3>;
  void operator()(const State &x, State &rate, double) const {
    evaluations++;
    rate[0] = x[1];
    rate[1] = x[1] - x[0] * x[0] * x[1] - x[0];
    rate[2] = x[0] - x[2];
  }
};

// The positions, and then the velocities.
struct Chain {
  using State = std::vector<double>;
  static constexpr int MASSES = 50;
  void operator()(const State &x, State &rate, double t) const {
    evaluations++;
    const double drive = std::sin(t);
    for (int i = 0; i < MASSES; i++) {
      const double left = i > 0 ? x[i - 1] : drive, right = i < MASSES - 1 ? x[i + 1] : 0;
      const double p = x[i], v = x[MASSES + i];
      rate[i] = v;
      rate[MASSES + i] = left - 2 * p + right - 0.1 * v - p * p * p;
    }
  }
};

template <class System>
void solve(typename System::State x, double stopTime) {
  const Stopwatch stopwatch;
  const auto stepper = odeint::make_controlled(1e-9, 1e-6, odeint::runge_kutta_dopri5<typename System::State>());
  odeint::integrate_adaptive(stepper, System(), x, 0.0, stopTime, 1e-3);
  std::printf("%.0f %.6f %ld %.9f\n", stopTime, stopwatch.seconds(), evaluations, x[0]);
}

int main(int, char **arguments) {
  const double stopTime = std::stod(arguments[2]);
  if (std::string(arguments[1]) == "oscillator") solve<Oscillator>({2, 0, 0}, stopTime);
  else solve<Chain>(Chain::State(2 * Chain::MASSES), stopTime);
}
