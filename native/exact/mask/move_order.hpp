// Move ordering for MaskSearch. The usual heuristics (killer moves, history, the table's move) lose
// more transpositions here than they save nodes. So the order is fixed, except that in large
// positions a two-ply look-ahead in the table picks the move that is nearest to being proven.
#pragma once

#include <algorithm>
#include <bit>
#include <memory>

#include "exact/abdada.hpp"
#include "exact/mask/children.hpp"

namespace doublecross {

// Hands out the moves that are still to be searched, lowest rank first, as indices of children.
class MovePicker {
 public:
  void add(uint64_t rank, int index) { moves_[count_++] = rank << kSlotBits | index; }

  // A cutoff usually comes early, so selecting is cheaper than sorting.
  int take_first() {
    if (!count_) return kNoMove;
    int at = 0;
    uint64_t first = moves_[0];
    for (int index = 1; index < count_; index++)
      at = moves_[index] < first ? index : at, first = std::min(first, moves_[index]);
    moves_[at] = moves_[--count_];
    return first % kSlotCount;
  }

 private:
  uint64_t moves_[kSlotCount];
  int count_ = 0;
};

// Under a symmetric root, mirror-image positions transpose only if they are played alike. So moves
// are ordered by the canonical masks of their children, which mirror images share.
inline uint64_t rank_by_mask(const Child& child) {
  return uint64_t(std::min<int>(child.length, kLongChain)) << MaskTable::kMaxBits |
         child.place.mask;
}

// Rates each short move by the work that it would leave: the replies to it that the table does not
// refute yet. So the search keeps to the positions that it has already proven.
//
// Two moves lead to the same position in either order, so each pair is probed once for both. Now
// and then that is the wrong position, which can spoil the order but never a value.
class LookAhead {
 public:
  // `open` has a bit for each child to rate. All of those must be of short links.
  NOINLINE void rate(const InPlacePosition& position, const Children<false>& children, Slots open,
                     int beta, const MaskTable& table) {
    const Slots shorts = position.short_links();
    const Child* by_slot[kSlotCount];
    int gained[kSlotCount];  // The boxes that a move adds to loose short chains.
    for (const Child* child = children.all; child < children.all + children.shorts; child++) {
      by_slot[child->slot] = child, costs_[child->slot] = 0;
      gained[child->slot] = 2 * child->shared - loose_boxes(position.mask()) +
                            loose_boxes(position.mask() ^ child->difference);
    }
    costs_[kMerged] = 0;

    Pair* end = pairs_.get();
    for (Slots unpaired = shorts; open; open &= open - 1) {
      const Child& child = children.all[lowest(open)];
      const Link& link = position[child.slot];
      const uint64_t left = position.mask() ^ child.difference;
      const auto add = [&](uint64_t difference, int slot, int length, int gained) {
        const int shared = (loose_boxes(left) + gained - loose_boxes(left ^ difference)) >> 1;
        *end++ = {table.prefetch(left ^ difference),
                  child.slot,
                  uint8_t(slot),
                  child.length,
                  uint8_t(length),
                  uint8_t(child.shared + shared)};
      };
      Slots replies = unpaired ^= Slots{1} << child.slot;
      int cost = (link.length > 0) * kSacrifice + (child.shared > 0) * kCancelling +
                 (link.is_loose() ? kLoose : (link.low == kGround) * kToGround);
      for (const int joint : {link.low, link.high}) {
        const Slots merging = position.merging_at(joint, child.slot);
        if (!merging) continue;
        replies &= ~merging;
        const Link &one = position[lowest(merging)], &other = position[highest(merging)];
        const int length = one.length + other.length + 1;
        const bool is_loose = (one.low | other.low) == kGround;
        cost += kMerging + (length >= kLongChain) * (kMergedLong + is_loose * kMergedLongLoose);
        if (length >= kLongChain) continue;
        if (!is_loose)
          add(one.mask | other.mask, kMerged, length, 0);
        else if (left & length)
          add(length, kMerged, length, -length);
        else
          replies &= ~Slots(length);
      }
      for (; replies; replies &= replies - 1) {
        const Child& reply = *by_slot[lowest(replies)];
        add(reply.difference, reply.slot, reply.length, gained[reply.slot]);
      }
      costs_[child.slot] = cost;
    }

    for (const Pair* pair = pairs_.get(); pair < end; pair++) {
      const SureBoxes rest = MaskTable::probe(pair->place);
      const int lacking = beta - rest.mover - pair->shared;
      const int spare = children.boxes - rest.other - pair->shared - beta;
      const auto cost = [&](int given, int given_back) {
        return (given_back < lacking) * (given_back ? kOpenSacrifice : kOpenReply) +
               (spare < given) * kRefuted + (spare == given) * kNothingToSpare;
      };
      costs_[pair->first] += cost(pair->first_length, pair->second_length);
      costs_[pair->second] += cost(pair->second_length, pair->first_length);
    }
  }

  // Ties go by the fixed order.
  uint64_t rank_of(int slot, const Link& link) const {
    return uint64_t(kLeastCost + (link.length < kLongChain ? costs_[slot] : kOpeningLong)) << 32 |
           link.rank;
  }

 private:
  // Fitted to the nodes that random middle games on 5x5 to 8x8 boxes take. For each reply:
  static constexpr int kOpenReply = 54, kOpenSacrifice = 42, kNothingToSpare = 9, kRefuted = 2000;
  // For the link that is opened:
  static constexpr int kSacrifice = 45, kToGround = 46, kLoose = 90, kCancelling = -30;
  static constexpr int kOpeningLong = 1900, kLeastCost = 100;
  // For each link that it makes out of two:
  static constexpr int kMerging = -12, kMergedLong = -5, kMergedLongLoose = 20;

  static constexpr int kMerged = kSlotCount;  // Stands for the slot of such a link.

  // A reserved bit, read as a number, is its chain's length.
  static int loose_boxes(uint64_t mask) { return mask % (1 << Classic::kReservedBits); }

  struct Pair {
    MaskTable::Place place;
    uint8_t first, second, first_length, second_length, shared;
  };

  const std::unique_ptr<Pair[]> pairs_{new Pair[kSlotCount * kSlotCount / 2]};
  int costs_[kSlotCount + 1];
};

}  // namespace doublecross
