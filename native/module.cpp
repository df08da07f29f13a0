// Python's binding of the kernel. engine/kernel.py loads it.

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "batch/binding.hpp"
#include "estimate/estimator.hpp"
#include "exact/move_values.hpp"
#include "exact/solver.hpp"
#include "exact/subproblems.hpp"
#include "platform/interpreter.hpp"
#include "platform/memory.hpp"
#include "platform/processor.hpp"
#include "play/playout_search.hpp"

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

// Runs `search` while other Python threads run. A true value from `heartbeat` stops it.
template <class Search>
auto with_heartbeat(Limits limits, const nb::object& heartbeat, Search search) {
  return without_interpreter([&](const ReleasedInterpreter& python) {
    limits.heartbeat = [&] {
      if (python.ask(heartbeat.ptr())) throw Stopped{};
    };
    return search(limits);
  });
}

// A type of each build's own, since both builds are loaded together.
struct BoundSolver : Solver {
  using Solver::Solver;
};

std::optional<std::pair<int, int>> test(BoundSolver& solver, const std::vector<Stick>& sticks,
                                        const std::vector<size_t>& drawn, bool extra_turn, int beta,
                                        double seconds, double nodes, int threads,
                                        const nb::object& heartbeat) {
  if (sticks.size() > kMaxSticks) throw nb::value_error("too many sticks");
  const auto answer =
      with_heartbeat(limits_of(seconds, nodes, threads), heartbeat, [&](const Limits& limits) {
        return solver.test_after(sticks, drawn, extra_turn, beta, limits);
      });
  if (!answer) return std::nullopt;
  return std::pair{answer->bound, answer->stick};
}

MoveValues move_values(BoundSolver& solver, const std::vector<Stick>& sticks, bool extra_turn,
                       MoveValues known, std::optional<int> best, double seconds, double nodes,
                       int threads, const nb::object& heartbeat) {
  constexpr uint64_t kPauseNodes = 100'000;
  if (sticks.size() > kMaxSticks) throw nb::value_error("too many sticks");
  known.resize(sticks.size());
  with_heartbeat(limits_of(seconds, nodes, threads), heartbeat, [&](const Limits& limits) {
    value_moves(solver, sticks, extra_turn, best, kPauseNodes, limits, known);
  });
  return known;
}

struct BoundSubproblemSolver : SubproblemSolver {
  BoundSubproblemSolver(BoundSolver& solver, const std::vector<Stick>& sticks, bool extra_turn)
      : SubproblemSolver(
            solver, sticks.size() <= kMaxSticks ? sticks : throw nb::value_error("too many sticks"),
            extra_turn) {}
};

SubproblemSolver::Data span_of(const nb::bytes& bytes) {
  return {reinterpret_cast<const uint8_t*>(bytes.c_str()), bytes.size()};
}

// Returns the bound and its stick, or None if a limit came first; and the exported entries.
auto test_subproblem(BoundSubproblemSolver& subproblems, const nb::bytes& open, int beta,
                     bool needs_stick, uint64_t least_exported, double seconds, double nodes,
                     int threads, const nb::object& heartbeat) {
  const SubproblemSolver::Data set = span_of(open);
  const auto found =
      with_heartbeat(limits_of(seconds, nodes, threads), heartbeat, [&](const Limits& limits) {
        return subproblems.test(set, beta, needs_stick, least_exported, limits);
      });
  std::optional<std::pair<int, int>> answer;
  if (found.first) answer = {found.first->bound, found.first->stick};
  return std::pair{
      answer, nb::bytes(reinterpret_cast<const char*>(found.second.data()), found.second.size())};
}

auto subproblem_moves(BoundSubproblemSolver& subproblems, const nb::bytes& open, int beta) {
  return subproblems.moves(span_of(open), beta);
}

void import_entries(BoundSubproblemSolver& subproblems, const nb::bytes& entries) {
  const SubproblemSolver::Data data = span_of(entries);
  without_interpreter([&](const ReleasedInterpreter&) { subproblems.import_entries(data); });
}

size_t saved_size(BoundSubproblemSolver& subproblems) {
  return without_interpreter(
      [&](const ReleasedInterpreter&) { return subproblems.saved_blocks().total_bytes(); });
}

nb::bytes saved_block(BoundSubproblemSolver& subproblems, size_t index) {
  const std::vector<uint8_t> block = subproblems.saved_blocks().block(index);
  return nb::bytes(reinterpret_cast<const char*>(block.data()), block.size());
}

void restore(BoundSubproblemSolver& subproblems, const nb::bytes& block) {
  const SubproblemSolver::Data data = span_of(block);
  without_interpreter([&](const ReleasedInterpreter&) { subproblems.restore(data); });
}

struct BoundBatch : GameBatch {
  using GameBatch::GameBatch;
};

int search_by_playouts(const std::vector<Stick>& sticks, bool extra_turn, int lead, uint64_t seed,
                       double seconds, double playouts, int threads, const nb::object& heartbeat) {
  return with_heartbeat(
      limits_of(seconds, playouts, threads), heartbeat,
      [&](const Limits& limits) { return playout_search(sticks, extra_turn, lead, seed, limits); });
}

struct BoundNetwork : Network {
  explicit BoundNetwork(const std::vector<float>& weights) : Network(weights) {}
};

struct BoundEstimator : Estimator {
  BoundEstimator(const BoundNetwork& network, const std::vector<Stick>& board, bool extra_turn,
                 size_t bytes)
      : Estimator(network, board, extra_turn, affordable(bytes)) {}
};

// Returns the position's result, margin and bounds; each candidate's, with its stick and visits;
// and whether the network was used.
auto estimate(BoundEstimator& estimator, const std::vector<int>& drawn, int lead, uint64_t seed,
              double seconds, double visits, int threads, const nb::object& heartbeat) {
  const Estimate found = with_heartbeat(
      limits_of(seconds, visits, threads), heartbeat,
      [&](const Limits& limits) { return estimator.search(drawn, lead, seed, limits); });
  const auto row = [](const Value& value) {
    return std::tuple{value.result, value.margin, value.proven.lower, value.proven.upper};
  };
  std::vector<std::tuple<int, int, decltype(row(found.value))>> candidates;
  for (const Candidate& move : found.candidates)
    candidates.push_back({move.stick, move.visits, row(move.value)});
  return std::tuple{row(found.value), candidates, found.uses_network};
}

// Fills in the last three arrays, which must come as zeros, for each position of the first two.
void evaluate_all(BoundEstimator& estimator, Array<const int8_t> masks, Array<const int64_t> leads,
                  Array<float> results, Array<float> margins, Array<float> policies) {
  const size_t count = leads.size(), sticks = estimator.stick_count();
  const int8_t* const open = data_of(masks, count * sticks);
  float *const result = data_of(results, count), *const margin = data_of(margins, count);
  float* const policy = data_of(policies, count * sticks);
  with_heartbeat({}, nb::none(), [&](const Limits& limits) {
    Heartbeat heartbeat;
    for (size_t at = 0; at < count; at++, heartbeat.if_due(limits)) {
      const Value value = estimator.evaluate({open + at * sticks, sticks}, int(leads.data()[at]),
                                             {policy + at * sticks, sticks});
      result[at] = value.result, margin[at] = value.margin;
    }
  });
}

// Under the classic rule, with nothing to take: each region's nimstring value, or -1 if it has more
// than `most_links`, and a stick of each of its links.
auto nimstring_regions(const std::vector<Stick>& sticks, int most_links) {
  LinkGraph graph;
  graph.set(Coins(sticks));
  Nimstring nimstring;
  nimstring.set(graph, std::min(most_links, 22));
  std::vector<std::pair<int, std::vector<int>>> found;
  for (const auto& region : nimstring.regions) {
    found.push_back({region.value, {}});
    for (const int link : region.links) found.back().second.push_back(graph.links[link].middle);
  }
  return found;
}

// For training: the base, the globals, and rows of integers for the nodes and the moves.
auto features(const std::vector<Stick>& sticks, bool extra_turn, int lead) {
  Features found;
  found.set(Coins(sticks), extra_turn, lead);
  std::vector<std::array<int, 10>> nodes;
  std::vector<std::array<int, 5>> moves;
  for (const auto& [tags, near, length] : found.nodes)
    nodes.push_back(
        {tags[0], tags[1], tags[2], tags[3], tags[4], near[0], near[1], near[2], near[3], length});
  for (const auto& move : found.moves)
    moves.push_back({move.stick, move.node[0], move.node[1], move.tags[0], move.tags[1]});
  return std::tuple{found.base, found.globals, nodes, moves};
}

// For training: the network's margin, and each stick that it rates with its entry of the policy.
auto evaluate(const BoundNetwork& network, const std::vector<Stick>& sticks, bool extra_turn,
              int lead) {
  Features found;
  found.set(Coins(sticks), extra_turn, lead);
  Network::Workspace workspace;
  const Evaluation& evaluation = network.evaluate(found, workspace);
  std::vector<std::pair<int, float>> policy;
  for (const auto& move : found.moves)
    policy.push_back({move.stick, evaluation.policy[policy.size()]});
  return std::pair{evaluation.margin, policy};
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
  module.def("playout_search", search_by_playouts, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  module.def("features", features);
  module.def("nimstring_regions", nimstring_regions);
  module.def("proof_seconds", proof_seconds);
  nb::class_<BoundNetwork>(module, "Network")
      .def(nb::init<std::vector<float>>())
      .def("evaluate", evaluate);
  nb::class_<BoundEstimator>(module, "Estimator")
      .def(nb::init<const BoundNetwork&, const std::vector<Stick>&, bool, size_t>(),
           nb::keep_alive<1, 2>())
      .def("evaluate_all", evaluate_all)
      .def("search", estimate, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg().none());
  nb::class_<BoundSolver>(module, "Solver")
      .def(nb::init<size_t>())
      .def_prop_ro("nodes", &BoundSolver::nodes)
      .def("test", test, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg(), nb::arg().none())
      .def("move_values", move_values, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
           nb::arg(), nb::arg(), nb::arg().none());
  nb::class_<BoundSubproblemSolver>(module, "SubproblemSolver")
      .def(nb::init<BoundSolver&, const std::vector<Stick>&, bool>(), nb::keep_alive<1, 2>())
      .def("test", test_subproblem)
      .def("moves", subproblem_moves)
      .def("import_entries", import_entries)
      .def("saved_size", saved_size)
      .def("saved_block", saved_block)
      .def("restore", restore);
  bind_batch<BoundBatch>(module);
}
