// The canonical link masks of a position's children, found from the bits in which they differ from
// it. MaskSearch is compiled once for each of these two classes.
#pragma once

#include <memory>

#include "platform/compiler.hpp"
#include "tables/symmetry.hpp"

namespace doublecross {

// Under a root without symmetry, a mask is its own canonical form.
class PlainMasks {
 public:
  static constexpr bool kSymmetric = false;

  struct Cache {
    explicit Cache(const Symmetry*) {}
  };

  PlainMasks() = default;
  PlainMasks(Cache&, uint64_t mask) : mask_(mask) {}
  PlainMasks changed(uint64_t difference) const { return PlainMasks(mask_ ^ difference); }
  uint64_t of_child(uint64_t difference) const { return mask_ ^ difference; }

 private:
  explicit PlainMasks(uint64_t mask) : mask_(mask) {}

  uint64_t mask_;
};

// A mask's image is the mask under one symmetry. A symmetry only permutes bits, so a child's image
// is the exclusive or of its parent's image and the image of the bits in which they differ.
class SymmetricMasks {
 public:
  static constexpr bool kSymmetric = true;

  // One thread's cache of images, since the same differences keep coming up. An entry
  // is recognised by its first image, which is the whole mask.
  class Cache {
   public:
    explicit Cache(const Symmetry* symmetry) : symmetry_(*symmetry) {}

    const Symmetry::Images& images_of(uint64_t mask) {
      Symmetry::Images& entry = entries_[fibonacci_index(mask, kEntries)];
      if (entry.half[0][0] != mask) [[unlikely]]
        fill(entry, mask);
      return entry;
    }

   private:
    static constexpr size_t kEntries = 1024;

    NOINLINE void fill(Symmetry::Images& entry, uint64_t mask) const {
      entry = symmetry_.images_of(mask);
    }

    const Symmetry& symmetry_;
    const std::unique_ptr<Symmetry::Images[]> entries_{new Symmetry::Images[kEntries]{}};
  };

  SymmetricMasks() = default;
  SymmetricMasks(Cache& cache, uint64_t mask) : images_(cache.images_of(mask)), cache_(&cache) {}

  SymmetricMasks changed(uint64_t difference) const {
    const Symmetry::Images& flipped = cache_->images_of(difference);
    SymmetricMasks next = *this;
    next.images_ = {images_.half[0] ^ flipped.half[0], images_.half[1] ^ flipped.half[1]};
    return next;
  }

  uint64_t of_child(uint64_t difference) const { return changed(difference).images_.least(); }

 private:
  Symmetry::Images images_;
  Cache* cache_;
};

}  // namespace doublecross
