// Holds the kernel against values found by trying every subset of the open sticks. It needs no
// Python, so that it can run under the sanitizers.
//
//     check POSITIONS

#include <cstdio>
#include <cstdlib>
#include <numeric>

#include "batch/games.hpp"
#include "estimate/estimator.hpp"
#include "exact/move_values.hpp"
#include "exact/solver.hpp"
#include "exact/subproblems.hpp"
#include "play/playout_search.hpp"
#include "tests/support.hpp"

using namespace doublecross;

namespace {

void check_small(Solver& solver, bool extra_turn) {
  const auto sticks = random_position(between(1, 5), between(2, 5), between(1, 14));
  const std::vector<int> values = exhaustive(sticks, extra_turn);
  const int value = *std::max_element(values.begin(), values.end());
  if (const int stick = free_capture(sticks); extra_turn && stick >= 0)
    require(values[stick] == value, "a free capture is a best move");
  for (const int beta : {value + between(-6, 6), value, value + 1}) {
    const SearchResult answer = *solver.test(sticks, extra_turn, beta, {});
    if (beta <= value)
      require(beta <= answer.bound && answer.bound <= values.at(answer.stick),
              "a lower bound and its stick");
    else
      require(value <= answer.bound && answer.bound < beta, "an upper bound");
  }
}

// Whether or not it knows the best, and however often it pauses.
void check_move_values(Solver& solver, bool extra_turn) {
  const auto sticks = random_position(between(1, 5), between(2, 5), between(1, 14));
  const std::vector<int> values = exhaustive(sticks, extra_turn);
  const auto best = between(0, 1) ? std::optional(std::ranges::max(values)) : std::nullopt;
  MoveValues found(sticks.size());
  for (size_t call = 0; call < sticks.size(); call++)
    value_moves(solver, sticks, extra_turn, best, between(0, 20), {}, found);
  require(found == MoveValues(values.begin(), values.end()), "every move has its value");
}

// Each subproblem goes to a new solver, which has only the entries that those before it exported.
void check_subproblems(bool extra_turn) {
  const auto sticks = random_position(between(2, 5), between(2, 5), between(6, 14));
  std::vector<uint8_t> entries;
  for (int round = 0; round < 4; round++) {
    Coins coins(sticks);
    if (extra_turn) take_captures(coins);
    std::vector<uint8_t> open((Classic::kReservedBits + sticks.size() + 7) / 8);
    for (int stick = 0; stick < coins.stick_count(); stick++) {
      const int bit = Classic::kReservedBits + stick;
      if (coins.is_open(stick) && between(0, 5) == 0) coins.cut(stick);
      open[bit / 8] |= coins.is_open(stick) << bit % 8;
    }
    if (coins.open_sticks().empty()) continue;
    const int value = std::ranges::max(exhaustive(coins.open_sticks(), extra_turn));
    Solver solver(1 << 20);
    SubproblemSolver subproblems(solver, sticks, extra_turn);
    subproblems.import_entries(entries);
    for (const int beta : {value, value + 1}) {
      const auto [answer, more] = subproblems.test(open, beta, false, 1, {});
      require(answer->bound == value, "a subproblem has its value, whatever was exported before");
      entries.insert(entries.end(), more.begin(), more.end());
    }
  }
}

// Python's tests hold it to the rules. Here the sanitizers watch its indices.
void check_batch(bool extra_turn) {
  constexpr size_t kGames = 3;
  const int rows = between(2, 20), cols = between(2, 90), boxes = (rows - 1) * (cols - 1);
  GameBatch batch(kGames, rows, cols, extra_turn);
  std::vector<int64_t> order(batch.action_count());
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), rng);
  float margins[2 * kGames] = {};
  bool finished[kGames] = {};
  for (const int64_t action : order) {
    const int64_t actions[kGames] = {action, action, action};
    require(!finished[0] && batch.first_illegal(actions) < 0, "an open stick is legal");
    batch.step(actions, margins, finished);
    require(finished[0] || batch.first_illegal(actions) == 0, "a drawn stick is not");
  }
  require(finished[2] && (int(margins[4]) + boxes) % 2 == 0, "every box is taken");
  std::vector<int8_t> views(kGames * batch.view_bytes()), masks(kGames * batch.action_count());
  batch.observe(views.data(), masks.data());
  require(std::ranges::max(views) == 0 && std::ranges::min(masks) == 1, "a game starts again");
}

// On larger boards chains and loops come loose, which is what the alternate rule reduces.
void check_strategies(Solver& solver) {
  const auto sticks = random_position(between(3, 7), between(3, 7), between(8, 14));
  const std::vector<int> values = exhaustive(sticks, false);
  const int value = *std::max_element(values.begin(), values.end());
  const Coins coins(sticks);
  const CompressedCoins<Alternate> compressed(coins);
  for (int beta = value - 2; beta <= value + 2; beta++) {
    const Bounds bounds = Alternate::bounds_of(compressed.position(), beta);
    require(bounds.lower <= value && value <= bounds.upper, "the strategies' bounds hold");
  }
  for (const int beta : {value, value + 1})
    require(solver.test(sticks, false, beta, {})->bound == value, "loose links keep the value");
}

// The solver gives this search only roots too large to check, so it is called directly.
void check_keyed_classic(TranspositionTables& tables) {
  Coins coins(random_position(between(2, 5), between(2, 5), between(6, 15)));
  take_captures(coins);
  const CompressedCoins<Classic> compressed(coins);
  if (!compressed.position().boxes) return;
  const std::vector<int> values = exhaustive(coins.open_sticks(), true);
  const int value = *std::max_element(values.begin(), values.end());
  KeySearch<Classic> search(tables, nullptr, coins.stick_count(), [] {});
  for (const int beta : {value, value + 2})
    require(search.root(compressed.position(), beta).bound == value, "keys alone find the value");
}

// Link masks that differ in any one bit stay apart while the table grows.
void check_mask_table() {
  MaskTable table(8 << 20);
  const uint64_t base = std::mt19937_64(rng())() >> (64 - MaskTable::kMaxBits);
  const auto place = [&](int bit) { return table.index().place_of(base ^ uint64_t{1} << bit); };
  for (int bit = 0; bit < MaskTable::kMaxBits; bit++)
    MaskTable::store(place(bit), {bit, 63 - bit}, 1);
  for (const size_t bytes : {21 << 10, 1 << 20, 5 << 20}) {
    table.begin_growing(bytes);
    table.finish_growing(2, [] {});
    require(MaskTable::probe(table.index().place_of(base)).other == 0,
            "a mask never stored is not found");
    for (int bit = 0; bit < MaskTable::kMaxBits; bit++)
      require(MaskTable::probe(place(bit)).other == 63 - bit, "a mask keeps its bounds");
  }
  MaskTable::merge(place(9), {10, 2}, 1);
  const SureBoxes merged = MaskTable::probe(place(9));
  require(merged.mover == 10 && merged.other == 54, "merging keeps the stronger of each bound");
}

// Runs `work` again and again, stopping it at its first poll, until it ends. Returns the stops.
template <class Work>
int with_interruptions(Work work) {
  for (int stops = 0;; stops++) {
    try {
      work([] { throw Stopped{}; });
      return stops;
    } catch (const Stopped&) {
    }
  }
}

void check_interrupted_table(int threads) {
  constexpr uint64_t kMasks = 5000, kStep = 0x123456789AB;
  MaskTable table(64 << 20);
  const auto grow_to = [&](size_t bytes) {
    table.begin_growing(bytes);
    return with_interruptions([&](const Poll& poll) { table.finish_growing(threads, poll); });
  };
  const auto masks_found = [&] {
    uint64_t found = 0;
    for (uint64_t i = 1; i <= kMasks; i++)
      found += MaskTable::probe(table.index().place_of(i * kStep)).other == 7;
    return found;
  };
  grow_to(12 << 20);
  for (uint64_t i = 1; i <= kMasks; i++)
    MaskTable::store(table.index().place_of(i * kStep), {1, 7}, 1);
  require(grow_to(40 << 20) > 2, "growing can be broken off");
  require(masks_found() == kMasks, "growing with interruptions loses no mask");
  table.begin_growing(64 << 20);
  require(with_interruptions([&](const Poll& poll) { table.clear(poll); }) > 1,
          "clearing can be broken off");
  grow_to(40 << 20);
  require(masks_found() == 0, "clearing with interruptions leaves no mask");
}

// Large enough for helpers to start, and for a small table to grow and then overflow.
void check_threads(bool extra_turn) {
  const auto sticks = random_position(4, 4, extra_turn ? 29 : 24);
  Solver alone(64 << 20), crowded(1 << 20);
  int value = 16;
  for (int bound; (bound = alone.test(sticks, extra_turn, value, {})->bound) < value;)
    value = bound;
  Limits limits;
  limits.threads = 3;
  require(crowded.test(sticks, extra_turn, value, limits)->bound == value,
          "threads reach the value");
  require(crowded.test(sticks, extra_turn, value + 1, limits)->bound == value,
          "threads go no higher");
}

void check_largest(bool extra_turn) {
  Solver solver(1 << 20);
  Limits limits;
  limits.threads = 2, limits.nodes = 5000;
  // Without this, a search that overran its nodes would hang instead of failing.
  limits.deadline = Clock::now() + std::chrono::seconds(30);
  require(!solver.test(board_sticks(9, 9), extra_turn, 1, limits),
          "a stopped search has no answer");
  require(solver.nodes() >= limits.nodes &&
              solver.nodes() <= limits.nodes + limits.threads * kPollNodes,
          "the node limit stops a search");
}

void check_large_playout_search(bool extra_turn) {
  const auto sticks = random_position(between(1, 12), between(1, 12), between(1, 200));
  Limits limits;
  limits.threads = 2, limits.nodes = 200;
  const int guess = playout_search(sticks, extra_turn, 0, 1, limits);
  // Beside a capture, the candidates hold just one safe stick, and the seed picks which.
  const Coins coins(sticks);
  const auto [a, b] = coins.ends(guess);
  const auto is_safe = [&](int coin) { return coins.degree(coin) == 0 || coins.degree(coin) > 2; };
  Random random(1);
  const std::vector<int> candidates = candidate_sticks(coins, extra_turn, random);
  require(std::ranges::count(candidates, guess) || (!extra_turn && is_safe(a) && is_safe(b)),
          "a playout search is a stick worth trying");
}

// The lead is such that only a best stick wins.
void check_small_playout_search(bool extra_turn) {
  const auto sticks = random_position(between(1, 3), between(2, 3), between(2, 6));
  const std::vector<int> values = exhaustive(sticks, extra_turn);
  const int value = *std::max_element(values.begin(), values.end());
  Limits limits;
  limits.threads = 2, limits.nodes = 4000;
  require(values.at(playout_search(sticks, extra_turn, 1 - value, 1, limits)) == value,
          "a playout search wins a short endgame");
}

void check_stopped_playout_search(bool extra_turn) {
  Limits limits;
  limits.threads = 2, limits.deadline = Clock::now() + std::chrono::seconds(30);
  limits.heartbeat = [] { throw Stopped{}; };
  playout_search(board_sticks(5, 5), extra_turn, 0, 1, limits);
  require(Clock::now() < limits.deadline, "a heartbeat stops a playout search");
}

// Whatever the weights, what the estimating search claims to prove is true.
void check_estimates(const Network& network, bool extra_turn) {
  const auto sticks = random_position(between(1, 5), between(2, 5), between(1, 14));
  const std::vector<int> values = exhaustive(sticks, extra_turn);
  const int value = *std::max_element(values.begin(), values.end()), lead = between(-2, 2) - value;
  Limits limits;
  limits.threads = 2, limits.nodes = between(0, 60);
  const Estimate found =
      Estimator(network, sticks, extra_turn, 4 << 20).search({}, lead, 1, limits);
  const auto holds = [&](Bounds proven, int truth) {
    return proven.lower <= lead + truth && lead + truth <= proven.upper;
  };
  require(holds(found.value.proven, value), "an estimate's bounds hold");
  for (const Candidate& move : found.candidates)
    require(holds(move.value.proven, values.at(move.stick)), "a candidate's bounds hold");
}

// The sums are largest when the inputs are parallel to an output's weights.
void check_quantised_product() {
  constexpr int kInputs = kMostInputs, kOutputs = 64;
  std::vector<float> weights(kInputs * kOutputs);
  const int spread = between(0, 100), sign = between(0, 1) ? 1 : -1, stride = between(1, 40);
  for (int at = 0; at < kInputs * kOutputs; at++)
    weights[at] = at / kOutputs % stride ? 0 : sign * (10 + between(-spread, spread));
  QuantisedMatrix<kInputs, kOutputs> matrix;
  matrix.set(weights.data());
  float inputs[kInputs], outputs[kOutputs] = {};
  for (int input = 0; input < kInputs; input++) inputs[input] = weights[input * kOutputs];
  QuantisedRow row;
  row.set(inputs, kInputs / kInputBlock);
  matrix.multiply(outputs, outputs, row);
  for (int output = 0; output < kOutputs; output++) {
    float exact = 0, squares = 0;
    for (int input = 0; input < kInputs; input++) {
      const float weight = weights[input * kOutputs + output];
      exact += inputs[input] * weight, squares += weight * weight;
    }
    const float most = std::sqrt(squares * dot(inputs, inputs, kInputs));
    require(std::abs(outputs[output] - exact) <= 0.06f * most + 1e-3f,
            "a product does not overflow");
  }
}

Network random_network() {
  std::vector<float> weights(Network::kWeights);
  for (float& weight : weights) weight = between(-50, 50) / 1000.f;
  return Network(weights);
}

}  // namespace

int main(int argc, char** argv) {
  const int positions = argc > 1 ? std::atoi(argv[1]) : 1000;
  Solver shared(1 << 20);
  const Network network = random_network();
  for (const bool extra_turn : {true, false}) {
    for (int i = 0; i < positions; i++) check_small(shared, extra_turn);
    for (int i = 0; i < positions / 2; i++) check_move_values(shared, extra_turn);
    for (int i = 0; i < positions / 10; i++) check_subproblems(extra_turn);
    for (int i = 0; i < positions / 100; i++) check_batch(extra_turn);
    for (int i = 0; i < positions / 100; i++) check_threads(extra_turn);
    for (int i = 0; i < positions / 20; i++) check_large_playout_search(extra_turn);
    for (int i = 0; i < positions / 20; i++) check_small_playout_search(extra_turn);
    for (int i = 0; i < positions / 4; i++) check_estimates(network, extra_turn);
    check_largest(extra_turn);
    check_stopped_playout_search(extra_turn);
  }
  TranspositionTables tables(1 << 20);
  for (int i = 0; i < positions; i++) check_strategies(shared);
  for (int i = 0; i < positions; i++) check_keyed_classic(tables);
  for (int i = 0; i < positions / 100; i++) check_mask_table();
  for (int i = 0; i < positions / 4; i++) check_quantised_product();
  for (const int threads : {1, 2}) check_interrupted_table(threads);
  std::puts("the kernel agrees with exhaustive search");
}
