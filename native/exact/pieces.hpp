// The pieces of one long proof: positions that follow from a whole one, each given as the set of
// its sticks that are still open. All are searched under the whole one's names, order and symmetry.
//
// Sets and notes are the bytes that engine/proof/long/notes.py describes.
#pragma once

#include <algorithm>
#include <bitset>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "exact/solver.hpp"

namespace doublecross {

class Pieces {
 public:
  using Data = std::span<const uint8_t>;

  Pieces(Solver& solver, const std::vector<Stick>& sticks, bool extra_turn)
      : solver_(solver), all_(sticks), quiet_(sticks), extra_turn_(extra_turn) {
    if (!extra_turn) return;
    take_captures(quiet_);
    const CompressedCoins<Classic> root(quiet_);
    if (!Solver::is_nameable(root)) return;
    sticks_of_part_.resize(root.part_count());
    parts_by_byte_.resize(256 * set_bytes());
    for (int bit = 0; bit < kFirstStick + quiet_.stick_count(); bit++) {
      const uint64_t part =
          bit < kFirstStick ? uint64_t{1} << bit : root.part_of(bit - kFirstStick);
      if (part) sticks_of_part_[lowest(part)].set(bit);
      for (int byte = 0; byte < 256; byte++)
        if (byte >> bit % 8 & 1) parts_by_byte_[bit / 8 * 256 + byte] |= part ? part : kNoPart;
    }
  }

  // As Solver::test, with notes on the proofs of at least `least_noted` nodes that it finished.
  std::pair<std::optional<Answer>, std::vector<uint8_t>> test(Data open, int beta, bool needs_stick,
                                                              uint64_t least_noted,
                                                              const Limits& limits) {
    struct Closing {
      Notebook& notebook;
      ~Closing() { notebook.close(); }
    } closing{solver_.tables().notebook()};
    closing.notebook.open(least_noted);
    const auto answer =
        solver_.test(coins_of(set_in(open)), extra_turn_, beta, limits, {&quiet_, needs_stick});
    std::vector<uint8_t> written;
    for (const auto& note : closing.notebook.close()) write(note, written);
    return {answer, written};
  }

  // The sticks that the search would try, in its order, and the most that any other is worth if
  // it is better than all of those.
  std::pair<std::vector<int>, int> moves(Data open, int beta) {
    Coins coins = coins_of(set_in(open));
    if (!extra_turn_) return quiet_moves<Alternate>(coins, beta);
    const int boxes = coins.box_count();
    const Captures offer = take_captures(coins);
    if (!offer.boxes) return quiet_moves<Classic>(coins, beta);
    if (offer.is_forced()) return {std::vector{offer.take_stick}, -boxes};
    return {std::vector{offer.take_stick, offer.decline_stick}, -boxes};
  }

  void learn(Data notes) { extra_turn_ ? learn_all<Classic>(notes) : learn_all<Alternate>(notes); }

 private:
  static constexpr int kFirstStick = Classic::kReservedParts, kHeadBytes = 4;
  static constexpr uint64_t kNoPart = uint64_t{1} << 63;  // Of a stick that was on offer.
  // Keys take time to make, so they are kept for the notes that it would hurt most to lose.
  static constexpr int kLeastKeyedWork = 14;
  using Set = std::bitset<kFirstStick + kMaxSticks>;

  static void require(bool holds) {
    if (!holds) throw std::invalid_argument("a stored bound is about no position of this proof");
  }

  size_t set_bytes() const { return (kFirstStick + all_.stick_count() + 7) / 8; }

  Set set_in(Data bytes) const {
    require(bytes.size() == set_bytes());
    Set set;
    for (size_t index = bytes.size(); index--;) set = set << 8 | Set(bytes[index]);
    return set;
  }

  Coins coins_of(const Set& set) const {
    Coins coins = all_;
    for (int stick = 0; stick < coins.stick_count(); stick++)
      if (!set[kFirstStick + stick]) coins.cut(stick);
    return coins;
  }

  Set set_named(uint64_t name) const {
    Set set;
    for (; name; name &= name - 1) set |= sticks_of_part_[lowest(name)];
    return set;
  }

  void write(const Notebook::Note& note, std::vector<uint8_t>& out) const {
    for (const int byte : {note.work, note.sure.mover, note.sure.other, int(note.links.size())})
      out.push_back(byte);
    for (const Link& link : note.links)
      for (const uint8_t byte : {link.low, link.high, link.length}) out.push_back(byte);
    if (!note.links.empty()) return;
    Set set = set_named(note.name);
    for (size_t index = 0; index < set_bytes(); index++, set >>= 8)
      out.push_back(uint8_t((set & Set(0xFF)).to_ulong()));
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
    if (Solver::is_nameable(root)) {
      const auto order = solver_.tables().symmetry() ? order_of_links<true>(position, beta)
                                                     : order_of_links<false>(position, beta);
      std::ranges::stable_sort(moves, end, {}, [&](const Move& move) {
        return std::ranges::find(order, position.links[move.cut.link].parts);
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

  template <bool kSymmetric>
  std::vector<uint64_t> order_of_links(const Position& position, int beta) {
    solver_.make_room({}, [] {});
    NamedSearch<kSymmetric> search(solver_.tables(), nullptr, 0, [] {});
    return search.order_of_links(position, beta);
  }

  template <class Rule>
  void learn_all(Data notes) {
    const CompressedCoins<Rule> root(quiet_);
    Tables& tables = solver_.tables();
    solver_.enter(root, [] {});
    tables.expect_names(notes.size() / (kHeadBytes + set_bytes()));
    const auto take = [&](size_t count) {
      require(count <= notes.size());
      return std::exchange(notes, notes.subspan(count)).first(count);
    };
    // In batches, to wait for memory only once in each.
    constexpr int kBatch = 32;
    std::vector<std::pair<NameTable::Place, SureBoxes>> named;
    while (!notes.empty()) {
      solver_.make_room({}, [] {});
      named.clear();
      for (int count = 0; count < kBatch && !notes.empty(); count++) {
        const Data head = take(kHeadBytes), body = take(head[3] ? 3 * head[3] : set_bytes());
        const int work = std::clamp<int>(head[0], 1, 64);
        const SureBoxes sure{head[1], head[2]};
        if (head[3]) {
          store_by_key<Rule>(graph_in<Rule>(body), sure, work);
          continue;
        }
        const std::optional<uint64_t> name = name_of(body);
        if (name) named.push_back({tables.fetch(*name), sure});
        if (!name || work >= kLeastKeyedWork) store_set(root, set_in(body), sure, work);
      }
      for (const auto& [place, sure] : named) NameTable::store(place, sure, UINT64_MAX);
    }
  }

  // A set has a name if it holds each of the root's links whole or not at all.
  std::optional<uint64_t> name_of(Data set) const {
    if (parts_by_byte_.empty()) return std::nullopt;
    uint64_t open = 0, drawn = 0;
    for (size_t index = 0; index < set.size(); index++) {
      open |= parts_by_byte_[256 * index + set[index]];
      drawn |= parts_by_byte_[256 * index + 255 - set[index]] & ~kNoPart;
    }
    return open & (drawn | kNoPart) ? std::nullopt : std::optional(open);
  }

  template <class Rule>
  void store_set(const CompressedCoins<Rule>& root, const Set& set, SureBoxes sure, int work) {
    const Coins coins = coins_of(set);
    if (Rule::kExtraTurn && coins.has_capture()) return;
    Position position = CompressedCoins<Rule>(coins, &root).position();
    int boxes = coins.box_count();
    for (const uint8_t length : {1, 2}) {
      if (!set[length - 1]) continue;
      require(position.size < kMaxSticks);
      boxes += length, position.boxes += length;
      Rule::add(position, {0, 0, kGround, kGround, length});
    }
    // Of two loose chains that cancelled, each player has one.
    const int shared = (boxes - position.boxes) / 2;
    store_by_key<Rule>(position,
                       {std::max(sure.mover - shared, 0), std::max(sure.other - shared, 0)}, work);
  }

  template <class Rule>
  static Position graph_in(Data links) {
    require(links.size() <= 3 * kMaxSticks);
    Position position{};
    for (; !links.empty(); links = links.subspan(3)) {
      const Link link{0, 0, links[0], links[1], links[2]};
      require(link.low <= link.high && link.high < kMaxVertices);
      position.boxes += link.length;
      for (const int end : {link.low, link.high})
        if (end >= kFirstJoint) {
          position.boxes += !position.degree[end]++;
          require(position.degree[end] <= 4);
        }
      Rule::add(position, link);
    }
    return position;
  }

  template <class Rule>
  void store_by_key(const Position& position, SureBoxes sure, int work) {
    const int boxes = position.boxes;
    require(sure.mover + sure.other <= boxes);
    Key key;
    make_key(position, Rule::kExtraTurn, key);
    solver_.tables().by_key().store(key, sure.margin(boxes), work);
  }

  Solver& solver_;
  const Coins all_;
  Coins quiet_;  // Without what is on offer under the classic rule.
  const bool extra_turn_;
  // Both are empty if positions have no names.
  std::vector<Set> sticks_of_part_;
  std::vector<uint64_t> parts_by_byte_;  // For each value of each byte of a set.
};

}  // namespace doublecross
