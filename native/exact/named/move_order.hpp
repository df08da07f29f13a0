// The order in which the named search tries a position's moves.
#pragma once

#include <algorithm>
#include <bit>
#include <memory>

#include "exact/busy_positions.hpp"
#include "exact/named/options.hpp"

namespace doublecross {

// The moves still to search, by their index among the options.
class PendingMoves {
 public:
  void add(uint64_t rank, int index) { moves_[count_++] = rank << kSlotBits | index; }

  // Few are ever taken, so sorting them all would cost more.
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

// Under a symmetric root, mirror images meet only if they are played alike. So moves go by the
// names that they lead to, which the images share.
inline uint64_t rank_by_name(const Option& option) {
  return uint64_t(std::min<int>(option.length, kLongChain)) << NameTable::kMaxParts |
         option.place.name;
}

// Rates each short move by the work that it would leave: the replies to it that the table does not
// refute yet. So a proof keeps to the positions that it has already proven.
//
// Two moves lead to the same position in either order, so a pair is looked up once for both. Now
// and then that is the wrong position, which only spoils the order.
class LookAhead {
 public:
  // `open` are the indices of the options to rate, all of them short.
  NOINLINE void rate(const InPlacePosition& position, const Options<false>& options, Slots open,
                     int need, const NameTable& table) {
    const Slots shorts = position.short_links();
    const Option* by_slot[kSlotCount];
    int gained[kSlotCount];  // The boxes that a move adds to loose short chains.
    for (const Option* option = options.all; option < options.all + options.shorts; option++) {
      by_slot[option->slot] = option, costs_[option->slot] = 0;
      gained[option->slot] = 2 * option->shared - loose_boxes(position.parts()) +
                             loose_boxes(position.parts() ^ option->difference);
    }
    costs_[kMerged] = 0;

    Pair* end = pairs_.get();
    for (Slots unpaired = shorts; open; open &= open - 1) {
      const Option& option = options.all[lowest(open)];
      const Link& link = position[option.slot];
      const uint64_t left = position.parts() ^ option.difference;
      const auto add = [&](uint64_t difference, int slot, int length, int gained) {
        const int shared = (loose_boxes(left) + gained - loose_boxes(left ^ difference)) >> 1;
        *end++ = {table.prefetch(left ^ difference),
                  option.slot,
                  uint8_t(slot),
                  option.length,
                  uint8_t(length),
                  uint8_t(option.shared + shared)};
      };
      Slots replies = unpaired ^= Slots{1} << option.slot;
      int cost = (link.length > 0) * kSacrifice + (option.shared > 0) * kCancelling +
                 (link.is_loose() ? kLoose : (link.low == kGround) * kToGround);
      for (const int joint : {link.low, link.high}) {
        const Slots merging = position.merging_at(joint, option.slot);
        if (!merging) continue;
        replies &= ~merging;
        const Link &one = position[lowest(merging)], &other = position[highest(merging)];
        const int length = one.length + other.length + 1;
        const bool is_loose = (one.low | other.low) == kGround;
        cost += kMerging + (length >= kLongChain) * (kMergedLong + is_loose * kMergedLongLoose);
        if (length >= kLongChain) continue;
        if (!is_loose)
          add(one.parts | other.parts, kMerged, length, 0);
        else if (left & length)
          add(length, kMerged, length, -length);
        else
          replies &= ~Slots(length);
      }
      for (; replies; replies &= replies - 1) {
        const Option& reply = *by_slot[lowest(replies)];
        add(reply.difference, reply.slot, reply.length, gained[reply.slot]);
      }
      costs_[option.slot] = cost;
    }

    for (const Pair* pair = pairs_.get(); pair < end; pair++) {
      const SureBoxes rest = NameTable::find(pair->place);
      const int lacking = need - rest.mover - pair->shared;
      const int spare = options.boxes - rest.other - pair->shared - need;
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

  // A reserved part, read as a number, is its chain's length.
  static int loose_boxes(uint64_t parts) { return parts % (1 << Classic::kReservedParts); }

  struct Pair {
    NameTable::Place place;
    uint8_t first, second, first_length, second_length, shared;
  };

  const std::unique_ptr<Pair[]> pairs_{new Pair[kSlotCount * kSlotCount / 2]};
  int costs_[kSlotCount + 1];
};

}  // namespace doublecross
