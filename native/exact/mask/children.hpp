// Move generation for MaskSearch: each child's link mask and its bucket in the table, found without
// making the move.
#pragma once

#include "exact/mask/in_place_position.hpp"
#include "tables/mask_table.hpp"
#include "tables/symmetry.hpp"

namespace doublecross {

constexpr int kSlotBits = 6, kSlotCount = 1 << kSlotBits;

// Gives the canonical masks of a position's children, from the bits in which they differ from it.
// Without symmetry, a mask is its own canonical form.
template <bool kSymmetric>
class CanonicalMasks;

template <>
class CanonicalMasks<false> {
 public:
  CanonicalMasks() = default;
  CanonicalMasks(const Symmetry*, uint64_t mask) : mask_(mask) {}
  CanonicalMasks changed(uint64_t difference) const { return {nullptr, mask_ ^ difference}; }
  uint64_t of_child(uint64_t difference) const { return mask_ ^ difference; }

 private:
  uint64_t mask_;
};

template <>
class CanonicalMasks<true> {
 public:
  CanonicalMasks() = default;
  CanonicalMasks(const Symmetry* symmetry, uint64_t mask, const Symmetry::Images& from = {})
      : images_(symmetry->changed(from, mask)), symmetry_(symmetry) {}
  CanonicalMasks changed(uint64_t difference) const { return {symmetry_, difference, images_}; }
  uint64_t of_child(uint64_t difference) const { return symmetry_->canonical(images_, difference); }

 private:
  Symmetry::Images images_;
  const Symmetry* symmetry_;
};

struct Child {
  MaskTable::Place place;
  uint64_t difference;  // The bits in which its mask differs from its parent's.
  uint8_t slot, length;
  uint8_t shared;  // The boxes that each player has of the loose chains that cancel.
};

template <bool kSymmetric>
struct Children {
  CanonicalMasks<kSymmetric> masks;
  int boxes, any_slot;
  int shorts;  // How many are for short links, of under three coins. They come first.
  Child* all;  // It has room for a child for each link.

  // Lists the children of the short links and prefetches their buckets, so that the processor waits
  // for all of them at once.
  void fetch_short(const InPlacePosition& position, const CanonicalMasks<kSymmetric>& own,
                   Child* room, const MaskTable& table) {
    masks = own, all = room;
    boxes = position.boxes(), any_slot = lowest(position.alive()) % kSlotCount;
    Child* end = all;
    const Slots loosening = position.loosening();
    for (Slots left = position.short_links() & ~loosening; left; left &= left - 1)
      *end++ = fetch(lowest(left), position[lowest(left)], position[lowest(left)].mask, 0, table);
    for (Slots left = position.short_links() & loosening; left; left &= left - 1)
      *end++ = fetch(lowest(left), position, table);
    shorts = int(end - all);
  }

  Child fetch(int slot, const InPlacePosition& position, const MaskTable& table) const {
    const auto [mask, shared] = position.outcome_of(slot);
    return fetch(slot, position[slot], mask ^ position.mask(), shared, table);
  }

 private:
  Child fetch(int slot, const Link& link, uint64_t difference, int shared,
              const MaskTable& table) const {
    return {table.prefetch(masks.of_child(difference)), difference, uint8_t(slot), link.length,
            uint8_t(shared)};
  }
};

}  // namespace doublecross
