// A position's moves, each with the place in the table of the position that it leaves.
#pragma once

#include "exact/named/in_place_position.hpp"
#include "tables/name_table.hpp"
#include "tables/symmetry.hpp"

namespace doublecross {

constexpr int kSlotBits = 6, kSlotCount = 1 << kSlotBits;

// Names the positions near one position, by the parts in which they differ from it.
template <bool kSymmetric>
class Names;

template <>
class Names<false> {
 public:
  Names() = default;
  Names(const Symmetry*, uint64_t parts) : parts_(parts) {}
  Names changed(uint64_t difference) const { return {nullptr, parts_ ^ difference}; }
  uint64_t name(uint64_t difference) const { return parts_ ^ difference; }

 private:
  uint64_t parts_;
};

template <>
class Names<true> {
 public:
  Names() = default;
  Names(const Symmetry* symmetry, uint64_t parts, const Symmetry::Images& from = {})
      : images_(symmetry->changed(from, parts)), symmetry_(symmetry) {}
  Names changed(uint64_t difference) const { return {symmetry_, difference, images_}; }
  uint64_t name(uint64_t difference) const { return symmetry_->name(images_, difference); }

 private:
  Symmetry::Images images_;
  const Symmetry* symmetry_;
};

struct Option {
  NameTable::Place place;
  uint64_t difference;  // Of the parts.
  uint8_t slot, length;
  uint8_t shared;  // The boxes that each player has of the loose chains that cancel.
};

template <bool kSymmetric>
struct Options {
  Names<kSymmetric> names;
  int boxes, any_slot;
  int shorts;   // These come first.
  Option* all;  // With room for each link.

  // Starts fetching what is known of each short link's opening, so as to wait only once.
  void fetch_short(const InPlacePosition& position, const Names<kSymmetric>& own, Option* room,
                   const NameTable& table) {
    names = own, all = room;
    boxes = position.boxes(), any_slot = lowest(position.alive()) % kSlotCount;
    Option* end = all;
    const Slots loosening = position.loosening();
    for (Slots left = position.short_links() & ~loosening; left; left &= left - 1)
      *end++ = fetch(lowest(left), position[lowest(left)], position[lowest(left)].parts, 0, table);
    for (Slots left = position.short_links() & loosening; left; left &= left - 1)
      *end++ = fetch(lowest(left), position, table);
    shorts = int(end - all);
  }

  Option fetch(int slot, const InPlacePosition& position, const NameTable& table) const {
    const auto [parts, shared] = position.outcome_of(slot);
    return fetch(slot, position[slot], parts ^ position.parts(), shared, table);
  }

 private:
  Option fetch(int slot, const Link& link, uint64_t difference, int shared,
               const NameTable& table) const {
    return {table.prefetch(names.name(difference)), difference, uint8_t(slot), link.length,
            uint8_t(shared)};
  }
};

}  // namespace doublecross
