// Move generation for MaskSearch: each child's link mask and its bucket in the table, found without
// making the move.
#pragma once

#include "exact/mask/canonical_masks.hpp"
#include "exact/mask/in_place_position.hpp"
#include "tables/mask_table.hpp"

namespace doublecross {

struct Child {
  MaskTable::Place place;
  int boxes;   // The boxes that are still open in this child.
  int shared;  // The boxes that each player has of the loose chains that cancel.
};

// `Masks` is PlainMasks or SymmetricMasks.
template <class Masks>
struct Children {
  Masks masks;
  int boxes;
  Slots shorts;          // The links of under three coins.
  Slots fetched;         // The links whose children are in `of`.
  Child of[kSlotCount];  // By slot.

  // Lists the children of the short links and prefetches their buckets, so that the processor waits
  // for all of them at once.
  //
  // If a link loosens a short chain at each end, one of the chains keeps its own bits instead of
  // moving to a reserved one. That mask still names the right position, and only misses a
  // transposition.
  void fetch_short(const InPlacePosition& position, const Masks& own,
                   const MaskTable::Index table) {
    masks = own, boxes = position.boxes(), shorts = position.short_links(), fetched = 0;
    position.for_each_loosening([&](int slot, Classic::ShortChain chain) {
      uint64_t mask = position.mask() ^ position[slot].mask;
      const int shared = chain.move_to_reserved_bit(mask);
      of[slot] = {table.prefetch(own.of_child(mask ^ position.mask())),
                  boxes - position[slot].length - 2 * shared, shared};
      fetched |= Slots{1} << slot;
    });
    fetch(shorts, position, table);
  }

  // Adds the children of these links, unless they are there already.
  void fetch(Slots links, const InPlacePosition& position, const MaskTable::Index table) {
    const Masks own = masks;
    const int own_boxes = boxes;
    for (Slots left = links & ~fetched; left; left = without_lowest(left)) {
      const Link& link = position[lowest(left)];
      of[lowest(left)] = {table.prefetch(own.of_child(link.mask)), own_boxes - link.length, 0};
    }
    fetched |= links;
  }
};

}  // namespace doublecross
