// The transposition table that is probed by link mask: the set of the root's links that a position
// still has, one bit each.
//
// A link mask plays the part of a Zobrist hash, in that a move updates it with one exclusive or,
// where a canonical key costs hundreds of instructions. Unlike a hash it is exact, so a hit is
// never a false one. It means something only under one root, so the table is cleared when the root
// changes.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

#include "graph/bounds.hpp"
#include "platform/compiler.hpp"
#include "platform/memory.hpp"
#include "platform/vectors.hpp"
#include "tables/growth.hpp"

namespace doublecross {

// A lower and an upper bound, given as the number of open boxes that each player is sure of.
struct SureBoxes {
  int mover, other;

  static SureBoxes of_margin(Bounds margin, int boxes) {
    return {(boxes + margin.lower) / 2, (boxes - margin.upper) / 2};
  }

  Bounds margin(int boxes) const { return {2 * mover - boxes, boxes - 2 * other}; }
  Bounds movers(int boxes) const { return {mover, boxes - other}; }

  // Records the bound that a search returned for "does the mover take at least `beta` of these
  // boxes?".
  void record(int bound, int beta, int boxes) {
    mover = bound >= beta ? bound : mover, other = bound >= beta ? other : boxes - bound;
  }
};

// An entry is one atomic word, so threads share the table without locks:
//
//   | the mask's stem: 50 | work: 2 | the other player's boxes: 6 | the mover's: 6 |
//
// The stem is all but the mask's lowest six bits. Those six say how far the entry's bucket lies
// beyond the one that the stem hashes to, so an entry with the right stem has the right mask.
class MaskTable {
  static constexpr int kWays = 4, kOffsetBits = 6, kOffsets = 1 << kOffsetBits;
  static constexpr int kStemShift = 14, kWorkShift = 12, kLargestShare = 63;

  struct alignas(32) Bucket {
    std::atomic<uint64_t> entries[kWays];
  };

 public:
  static constexpr int kMaxBits = 64 - kStemShift + kOffsetBits;

  // Where a mask's entry would be. It is valid until the table grows.
  struct Place {
    Bucket* bucket;
    uint64_t mask;

    uint64_t stem() const { return mask >> kOffsetBits << kStemShift; }
  };

  explicit MaskTable(size_t max_bytes)
      : memory_(max_bytes, kFirstCount * sizeof(Bucket)),
        buckets_(static_cast<Bucket*>(memory_.start())) {}

  // Finds the bucket of a mask. It is valid until the table grows, and is passed by value so that
  // it stays in registers.
  struct Index {
    Bucket* buckets;
    size_t count;

    Place place_of(uint64_t mask) const {
      return {buckets + (home(mask >> kOffsetBits, count) + mask % kOffsets), mask};
    }

    Place prefetch(uint64_t mask) const {
      const Place place = place_of(mask);
      prefetch_line(place.bucket);
      return place;
    }
  };

  Index index() const { return {buckets_, count_}; }

  static SureBoxes probe(Place place) {
    const int found = fields_in(*place.bucket, place.mask >> kOffsetBits);
    return {found & kLargestShare, found >> 6 & kLargestShare};
  }

  // Overwrites the mask's entry, so `sure` should include what a probe found there. `nodes` is what
  // the proof took. In a full bucket, the entry with the smallest proof is replaced.
  static void store(Place place, SureBoxes sure, uint64_t nodes) {
    put(*place.bucket, entry_of(place, sure, nodes));
  }

  // The same, but it keeps whatever is stronger in the mask's entry.
  static void merge(Place place, SureBoxes sure, uint64_t nodes) {
    merge(*place.bucket, entry_of(place, sure, nodes));
  }

  // The functions below may be called only while no search is running.

  // If `poll` throws, the table must be cleared again before it is used.
  void clear(const Poll& poll) {
    growth_.abandon();
    while (bytes() > kClearedAtOnce) {
      const size_t kept = (bytes() - 1) / kClearedAtOnce * kClearedAtOnce;
      memory_.zero(kept, bytes() - kept);
      count_ = kept / sizeof(Bucket);
      poll();
    }
    memory_.zero(0, bytes());
    count_ = kFirstCount;
  }

  // An entry as it is kept in a file, with the six bits of its mask that its place stood for.
  struct SavedEntry {
    uint8_t entry[8], offset;
  };

  // Writes the entries of these buckets, and returns their end. An empty way is written too, but
  // then written over, which spares a branch.
  SavedEntry* save(size_t first_bucket, size_t end_bucket, SavedEntry* end) const {
    const Bucket* const buckets = buckets_;
    const size_t count = count_;
    // Going way by way puts different buckets next to each other in the file, so the processor
    // can restore several entries at once.
    for (int way = 0; way < kWays; way++)
      for (size_t index = first_bucket; index < end_bucket; index++) {
        const uint64_t entry = buckets[index].entries[way].load(kRelaxed);
        std::memcpy(end->entry, &entry, sizeof entry);
        end->offset = uint8_t(index - home(entry >> kStemShift, count));
        end += entry != 0;
      }
    return end;
  }

  void restore(const SavedEntry& saved) {
    uint64_t entry;
    std::memcpy(&entry, saved.entry, sizeof entry);
    merge(buckets_[home(entry >> kStemShift, count_) + saved.offset % kOffsets], entry);
  }

  size_t bucket_count() const { return count_; }
  size_t bytes() const { return sizeof(Bucket) * count_; }
  bool needs_growing_after(uint64_t nodes) const { return nodes > count_ * kWays * 7 / 8; }
  size_t max_bytes() const { return memory_.bytes(); }

  void begin_growing(size_t new_bytes) {
    if (!memory_.will_use(new_bytes)) return;
    const size_t old_count = std::exchange(count_, new_bytes / sizeof(Bucket));
    growth_.begin(old_count, count_, kOffsets);
  }

  void finish_growing(int threads, const Poll& poll) {
    const size_t old_count = growth_.old_count();
    growth_.finish(threads, poll, [&](size_t index) {
      uint64_t entries[kWays];
      for (int way = 0; way < kWays; way++) {
        entries[way] = buckets_[index].entries[way].load(kRelaxed);
        buckets_[index].entries[way].store(0, kRelaxed);
      }
      for (const uint64_t entry : entries) {
        const uint64_t stem = entry >> kStemShift;
        if (entry) put(buckets_[index - home(stem, old_count) + home(stem, count_)], entry);
      }
    });
  }

 private:
  static constexpr size_t kFirstCount = 512, kClearedAtOnce = 16 << 20;
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  static size_t home(uint64_t stem, size_t count) {
    return fibonacci_index(stem, count - kOffsets);
  }

  static uint64_t entry_of(Place place, SureBoxes sure, uint64_t nodes) {
    // Claiming fewer boxes than are sure only weakens a bound.
    const uint64_t mover = std::min(sure.mover, kLargestShare);
    const uint64_t other = std::min(sure.other, kLargestShare);
    const uint64_t work = (nodes > 1) + (nodes > 8) + (nodes > 100);
    return place.stem() | work << kWorkShift | other << 6 | mover;
  }

  // The low bits of the entry with this stem, or 0.
  static int fields_in(const Bucket& bucket, uint64_t stem) {
    return greatest_rating(bucket.entries, [&](auto entry, auto) {
      return entry & ones_if(entry >> kStemShift == stem);
    });
  }

  static void merge(Bucket& bucket, uint64_t entry) {
    const uint64_t old = fields_in(bucket, entry >> kStemShift);
    for (const uint64_t field : {kLargestShare, kLargestShare << 6, 3 << kWorkShift})
      entry = (entry & ~field) | std::max(entry & field, old & field);
    put(bucket, entry);
  }

  // Replaces the entry with the same mask, or else an empty one, or else the one with the least
  // work. The lowest bits of a rating say which of the four it is.
  static void put(Bucket& bucket, uint64_t entry) {
    constexpr uint64_t kWorth = (1 << kStemShift) - kWays, kSameMask = 1 << kStemShift;
    const int rating = greatest_rating(bucket.entries, [&](auto old, auto way) {
      return (ones_if((old ^ entry) >> kStemShift == 0) & kSameMask) | (~old & kWorth) | way;
    });
    bucket.entries[rating & (kWays - 1)].store(entry, kRelaxed);
  }

  ReservedMemory memory_;
  Bucket* buckets_;
  size_t count_ = kFirstCount;
  Growth<Bucket> growth_;
};

}  // namespace doublecross
