// Move ordering for large positions, by a two-ply look-ahead in the transposition table. It rates
// each short move by the work that it would leave: the replies to it that the table does not refute
// yet. So the search keeps to the positions that it has already proven.
#pragma once

#include <array>
#include <memory>

#include "exact/mask/children.hpp"

namespace doublecross {

// Two moves lead to the same position in either order, so each pair is probed once for both. Now
// and then that is the wrong position, which can spoil the order but never a value.
class LookAhead {
 public:
  // By slot, with one more place that stands for any link which a move makes out of two.
  using Costs = std::array<uint16_t, kSlotCount + 1>;

  // Gives each of the `open` links, which must be short, its cost in replies.
  NOINLINE void rate(const InPlacePosition& position, const Children<PlainMasks>& children,
                     Slots open, int beta, const MaskTable::Index table, Costs& costs) {
    costs = {};
    const uint64_t mask = position.mask();
    Pair* end = pairs_.get();
    for (Slots unpaired = children.shorts; open; open = without_lowest(open)) {
      const size_t slot = lowest(open);
      const Link link = position[slot];
      const uint64_t left = children.of[slot].place.mask;
      const int shared = children.of[slot].shared;
      const auto add = [&](uint64_t difference, size_t reply, int length, int also_shared) {
        *end++ = {table.prefetch(left ^ difference), uint16_t(slot), uint16_t(reply),
                  int16_t(link.length + shared + also_shared),
                  int16_t(length + shared + also_shared)};
      };
      // Sacrifices and links to the ground cut off less often than their replies would suggest.
      costs[slot] = (link.length > 0) + (link.low == kGround) + link.is_loose();

      Slots replies = unpaired ^= Slots{1} << slot;
      for (const int joint : {link.low, link.high}) {
        const Slots merging = position.merging_at(joint, slot);
        replies &= ~merging;
        if (!merging || merging & position.longer_than(1)) continue;
        const Link &one = position[lowest(merging)],
                   &other = position[lowest(without_lowest(merging))];
        const int length = one.length + other.length + 1;
        if (length >= kLongChain) continue;
        if ((one.low | other.low) != kGround)
          add(one.mask | other.mask, kMerged, length, 0);
        else if (left & length)  // A reserved bit, read as a number, is its chain's length.
          add(length, kMerged, length, 0);
        else
          replies &= ~slot_of(length);
      }
      for (; replies; replies = without_lowest(replies)) {
        const size_t reply = lowest(replies);
        const Child& child = children.of[reply];
        add(child.place.mask ^ mask, reply, position[reply].length, child.shared);
      }
    }

    const int may_lose = children.boxes - beta;
    for (const Pair* pair = pairs_.get(); pair < end; pair++) {
      const SureBoxes rest = MaskTable::probe(pair->place);
      const auto cost = [&](int given, int given_back) {
        return (given_back < beta - rest.mover) + kRefuted * (given > may_lose - rest.other);
      };
      costs[pair->first] += cost(pair->first_gives, pair->second_gives);
      costs[pair->second] += cost(pair->second_gives, pair->first_gives);
    }
  }

 private:
  static constexpr int kMerged = kSlotCount;
  static constexpr int kRefuted = 64;  // The cost of a reply that the table shows to refute a move.

  struct Pair {
    MaskTable::Place place;
    uint16_t first, second;
    // The boxes that each of the two moves gives away, with those that the players share.
    int16_t first_gives, second_gives;
  };

  const std::unique_ptr<Pair[]> pairs_{new Pair[kSlotCount * kSlotCount / 2]};
};

}  // namespace doublecross
