// Searches the subproblems of one long proof. A subproblem is a position that follows from the
// proof's root, given as the set of the root's sticks that are still open. All are searched with
// the root's link masks, move order and symmetries, so they share the tables as one search would.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "exact/entry_codec.hpp"
#include "exact/solver.hpp"
#include "tables/saved_blocks.hpp"

namespace doublecross {

class SubproblemSolver {
 public:
  using Data = EntryCodec::Data;

  SubproblemSolver(Solver& solver, const std::vector<Stick>& sticks, bool extra_turn)
      : solver_(solver),
        quiet_(quiet_coins(sticks, extra_turn)),
        codec_(Coins(sticks), quiet_, extra_turn),
        extra_turn_(extra_turn) {}

  // As Solver::test. It also exports the entry of every proof of at least `least_exported` nodes
  // that it finished.
  std::pair<std::optional<SearchResult>, std::vector<uint8_t>> test(Data open, int beta,
                                                                    bool needs_stick,
                                                                    uint64_t least_exported,
                                                                    const Limits& limits) {
    struct Closing {
      ExportLog& export_log;
      ~Closing() { export_log.close(); }
    } closing{solver_.tables().export_log()};
    closing.export_log.open(least_exported);
    const auto answer =
        solver_.test(codec_.coins_in(open), extra_turn_, beta, limits, {&quiet_, needs_stick});
    std::vector<uint8_t> written;
    for (const auto& entry : closing.export_log.close()) codec_.write(entry, written);
    return {answer, written};
  }

  // The sticks that the search would try, in its order, and an upper bound on the moves that it
  // prunes against beta. Every other move is no better than one of those sticks.
  std::pair<std::vector<int>, int> moves(Data open, int beta) {
    Coins coins = codec_.coins_in(open);
    if (!extra_turn_) return quiet_moves<Alternate>(coins, beta);
    const int boxes = coins.box_count();
    const Captures offer = take_captures(coins);
    if (!offer.boxes) return quiet_moves<Classic>(coins, beta);
    if (offer.is_forced()) return {std::vector{offer.take_stick}, -boxes};
    return {std::vector{offer.take_stick, offer.decline_stick}, -boxes};
  }

  void import_entries(Data entries) {
    extra_turn_ ? import_all<Classic>(entries) : import_all<Alternate>(entries);
  }

  // Any entries by link mask in these blocks are this root's, since another root's are cleared.
  SavedBlocks saved_blocks() {
    if (extra_turn_)
      solver_.enter(CompressedCoins<Classic>(quiet_), [] {});
    else
      solver_.enter(CompressedCoins<Alternate>(quiet_), [] {});
    solver_.tables().finish_growing(1, [] {});
    return {solver_.tables(), solver_.nodes()};
  }

  void restore(Data block) {
    saved_blocks().restore(block, [&] { solver_.make_room({}, [] {}); });
  }

 private:
  // Canonical keys are costly to make, so only the entries of the largest proofs get one.
  static constexpr int kLeastKeyedWork = 14;

  static Coins quiet_coins(const std::vector<Stick>& sticks, bool extra_turn) {
    Coins coins(sticks);
    if (extra_turn) take_captures(coins);
    return coins;
  }

  template <class Rule>
  std::pair<std::vector<int>, int> quiet_moves(const Coins& coins, int beta) {
    const CompressedCoins<Rule> root(quiet_), compressed(coins, &root);
    const Position& position = compressed.position();
    if (!position.boxes) return {std::vector{compressed.cancelled_stick()}, -coins.box_count()};
    Move moves[kMaxSticks], *end = moves;
    beta += (beta + position.boxes) & 1;
    const int others = Rule::list_moves(position, beta, end);
    solver_.enter(root, [] {});
    if (Solver::fits_mask(root)) {
      const auto order = solver_.tables().symmetry()
                             ? order_of_links<SymmetricMasks>(position, beta)
                             : order_of_links<PlainMasks>(position, beta);
      std::ranges::stable_sort(moves, end, {}, [&](const Move& move) {
        return std::ranges::find(order, position.links[move.cut.link].mask);
      });
    }
    std::vector<int> sticks;
    std::vector<std::vector<uint64_t>> outcomes;
    for (const Move& move : std::span(moves, end)) {
      Position next;
      Key key;
      const int gain = move.gain + Rule::apply(position, move, next);
      make_key(next, Rule::kExtraTurn, key);
      if (key.words) {
        std::vector<uint64_t> outcome(key.word, key.word + key.words + 1);
        outcome.push_back(gain), outcome.push_back(move.decline);
        if (std::ranges::count(outcomes, outcome)) continue;
        outcomes.push_back(outcome);
      }
      sticks.push_back(compressed.stick_of(move.cut, true));
    }
    return {sticks, others};
  }

  template <class Masks>
  std::vector<uint64_t> order_of_links(const Position& position, int beta) {
    solver_.make_room({}, [] {});
    MaskSearch<Masks> search(solver_.tables(), nullptr, 0, [] {});
    return search.order_of_links(position, beta);
  }

  template <class Rule>
  void import_all(Data entries) {
    const CompressedCoins<Rule> root(quiet_);
    TranspositionTables& tables = solver_.tables();
    solver_.enter(root, [] {});
    tables.expect_entries(entries.size() / (EntryCodec::kHeadBytes + codec_.set_bytes()));
    const auto take = [&](size_t count) {
      EntryCodec::require(count <= entries.size());
      return std::exchange(entries, entries.subspan(count)).first(count);
    };
    // Entries are stored in batches, so that their buckets are prefetched together.
    constexpr int kBatch = 32;
    std::vector<std::pair<MaskTable::Place, SureBoxes>> by_mask;
    while (!entries.empty()) {
      solver_.make_room({}, [] {});
      by_mask.clear();
      for (int count = 0; count < kBatch && !entries.empty(); count++) {
        const Data head = take(EntryCodec::kHeadBytes);
        const Data body = take(head[3] ? 3 * head[3] : codec_.set_bytes());
        const int work = std::clamp<int>(head[0], 1, 64);
        const SureBoxes sure{head[1], head[2]};
        if (head[3]) {
          store_by_key<Rule>(EntryCodec::graph_in<Rule>(body), sure, work);
          continue;
        }
        const std::optional<uint64_t> mask = codec_.mask_in(body);
        if (mask) by_mask.push_back({tables.prefetch(*mask), sure});
        if (!mask || work >= kLeastKeyedWork) store_set(root, body, sure, work);
      }
      for (const auto& [place, sure] : by_mask) MaskTable::merge(place, sure, UINT64_MAX);
    }
  }

  template <class Rule>
  void store_set(const CompressedCoins<Rule>& root, Data set, SureBoxes sure, int work) {
    const auto found = codec_.position_in(set, root);
    if (!found) return;
    const auto less_shared = [&](int boxes) { return std::max(boxes - found->shared, 0); };
    store_by_key<Rule>(found->position, {less_shared(sure.mover), less_shared(sure.other)}, work);
  }

  template <class Rule>
  void store_by_key(const Position& position, SureBoxes sure, int work) {
    const int boxes = position.boxes;
    EntryCodec::require(sure.mover + sure.other <= boxes);
    Key key;
    make_key(position, Rule::kExtraTurn, key);
    solver_.tables().by_key().store(key, sure.margin(boxes), work);
  }

  Solver& solver_;
  const Coins quiet_;  // The root, without the boxes that are on offer under the classic rule.
  const EntryCodec codec_;
  const bool extra_turn_;
};

}  // namespace doublecross
