// Move ordering for MaskSearch, in two stages: the short links, and then the long ones, which are
// looked at only when the short ones have run out.
//
// The usual heuristics (killer moves, history, the table's move) lose more transpositions here than
// they save nodes. So the order is fixed, except in positions that are large enough for LookAhead.
#pragma once

#include <algorithm>
#include <bit>

#include "exact/abdada.hpp"
#include "exact/mask/children.hpp"
#include "exact/mask/look_ahead.hpp"

namespace doublecross {

// Hands out the slots of the moves that are neither dominated nor known to fail low.
template <class Masks>
class MovePicker {
 public:
  // `open` are the short links that the table does not refute.
  MovePicker(const InPlacePosition& position, Children<Masks>& children, Slots open, int beta,
             MaskTable::Index table, LookAhead& look_ahead)
      : shorts_(open), longs_(position.long_links()) {
    // Under a symmetric root the look-ahead saves no nodes.
    if constexpr (!Masks::kSymmetric) {
      is_rated_ = std::popcount(children.shorts) >= kFewestRated && without_lowest(open);
      if (is_rated_) look_ahead.rate(position, children, open, beta, table, costs_);
    }
  }

  // The next move, or kNoMove. Its child is in `children`. `best` is raised to an upper bound on
  // any long links that are pruned, by the bounds in rules/classic.hpp.
  int next(const InPlacePosition& position, Children<Masks>& children, int beta,
           MaskTable::Index table, int& best) {
    while (shorts_) {
      const int slot = first_short(position, children);
      shorts_ ^= Slots{1} << slot;
      if (!position.is_dominated(slot)) return slot;
    }
    if (!longs_) return kNoMove;
    // No long link wins more than half the boxes.
    int ceiling = std::min(Classic::ceiling(position.turns()), children.boxes >> 1);
    while (ceiling >= beta) {
      const int slot = least(longs_, [&](size_t other) {
        return position[other].length + 4 - Classic::decline(position[other]);
      });
      ceiling = std::min(ceiling, Classic::ceiling(position[slot], children.boxes));
      if (ceiling < beta) break;
      longs_ ^= Slots{1} << slot;
      if (!position.is_dominated(slot)) {
        children.fetch(Slots{1} << slot, position, table);
        return slot;
      }
      if (!longs_) return kNoMove;
    }
    best = std::max(best, ceiling), longs_ = 0;
    return kNoMove;
  }

 private:
  static constexpr int kFewestRated = 11;  // With fewer short links, the look-ahead does not pay.

  // A cutoff usually comes early, so selecting is cheaper than sorting. Ties go to the lower slot.
  static int least(Slots slots, auto rank_of) {
    uint64_t first = UINT64_MAX;
    for (; slots; slots = without_lowest(slots))
      first =
          std::min<uint64_t>(first, uint64_t(rank_of(lowest(slots))) * kSlotCount + lowest(slots));
    return first % kSlotCount;
  }

  int first_short(const InPlacePosition& position, const Children<Masks>& children) const {
    // Mirror-image positions transpose only if they are played alike. So moves are ordered by the
    // canonical masks of their children, which mirror images share. Links to the ground come last,
    // the shortest first.
    if constexpr (Masks::kSymmetric)
      return least(shorts_, [&](size_t slot) {
        const uint64_t kind = (position[slot].low == kGround) * (position[slot].length + 1);
        return kind << MaskTable::kMaxBits | children.of[slot].place.mask;
      });
    if (is_rated_) return least(shorts_, [&](size_t slot) { return costs_[slot]; });
    // Links between joints come first, since cutting them breaks the board into parts.
    const Slots inner = shorts_ & ~position.around(kGround) & ~position.longer_than(1);
    return lowest(inner ? inner : shorts_);
  }

  Slots shorts_, longs_;
  bool is_rated_ = false;
  LookAhead::Costs costs_;
};

}  // namespace doublecross
