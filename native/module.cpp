// The kernel's face to Python. engine/kernel.py is its only caller.

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "exact/solver.hpp"
#include "platform/processor.hpp"
#include "play/guess.hpp"

namespace nb = nanobind;
using namespace doublecross;

namespace {

Limits limits_of(double seconds, double nodes, int threads) {
  constexpr double kNoLimit = 1e9;
  Limits limits;
  if (seconds < kNoLimit)
    limits.deadline =
        Clock::now() + std::chrono::nanoseconds(int64_t(1e9 * std::max(seconds, 0.0)));
  if (nodes < kNoLimit * kNoLimit) limits.nodes = uint64_t(std::max(nodes, 0.0));
  limits.threads = threads;
  return limits;
}

// Lets Python handle its signals, and returns whether `heartbeat` gave a true value.
bool beat(const nb::object& heartbeat) {
  const nb::gil_scoped_acquire gil;
  if (PyErr_CheckSignals()) throw nb::python_error();
  if (heartbeat.is_none()) return false;
  const int truth = PyObject_IsTrue(heartbeat().ptr());
  if (truth < 0) throw nb::python_error();
  return truth;
}

// A type of each build's own, since both builds are loaded together.
struct BoundSolver : Solver {
  using Solver::Solver;
};

std::optional<std::pair<int, int>> test(BoundSolver& solver, const std::vector<Stick>& sticks,
                                        bool extra_turn, int beta, double seconds, double nodes,
                                        int threads, const nb::object& heartbeat) {
  if (sticks.size() > kMaxSticks) throw nb::value_error("too many sticks");
  Limits limits = limits_of(seconds, nodes, threads);
  limits.heartbeat = [&] { beat(heartbeat); };
  const nb::gil_scoped_release released;
  const auto answer = solver.test(sticks, extra_turn, beta, limits);
  if (!answer) return std::nullopt;
  return std::pair{answer->bound, answer->stick};
}

int guess(const std::vector<Stick>& sticks, bool extra_turn, int lead,
          const std::vector<int>& options, uint64_t seed, double seconds, double playouts,
          int threads, const nb::object& heartbeat) {
  Limits limits = limits_of(seconds, playouts, threads);
  limits.heartbeat = [&] {
    if (beat(heartbeat)) throw Stopped{};
  };
  const nb::gil_scoped_release released;
  return guess_stick(sticks, extra_turn, lead, seed, limits, options);
}

}  // namespace

// NB_MODULE would paste the macro's name instead of its value.
#define KERNEL_MODULE(name, variable) NB_MODULE(name, variable)

KERNEL_MODULE(MODULE_NAME, module) {
  // A daemon thread may still hold a solver when the interpreter exits.
  nb::set_leak_warnings(false);
  module.attr("INSTRUCTIONS") = kInstructions;
  module.def("prefers_avx2", prefers_avx2);
  module.def("free_capture", free_capture);
  module.def("guess", guess, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg(), nb::arg().none());
  nb::class_<BoundSolver>(module, "Solver")
      .def(nb::init<size_t>())
      .def_prop_ro("nodes", &BoundSolver::nodes)
      .def("test", test, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg().none());
}
