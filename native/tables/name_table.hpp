// Proven bounds by a position's name: the set of the root's links that it still holds. A name costs
// one instruction a move where a key costs hundreds, but means something only under one root.
#pragma once

#include <algorithm>
#include <atomic>
#include <utility>

#include "graph/bounds.hpp"
#include "platform/compiler.hpp"
#include "platform/memory.hpp"
#include "platform/vectors.hpp"
#include "tables/growth.hpp"

namespace doublecross {

// The boxes that each player is sure of.
struct SureBoxes {
  int mover, other;

  static SureBoxes of_margin(Bounds margin, int boxes) {
    return {(boxes + margin.lower) / 2, (boxes - margin.upper) / 2};
  }

  Bounds margin(int boxes) const { return {2 * mover - boxes, boxes - 2 * other}; }
  Bounds movers(int boxes) const { return {mover, boxes - other}; }

  // Takes in a search's answer to "does the mover take at least `need` of these boxes?".
  void learn(int bound, int need, int boxes) {
    mover = bound >= need ? bound : mover, other = bound >= need ? other : boxes - bound;
  }
};

// An entry is one atomic word, so it is never torn:
//
//   | the name's stem: 50 | work: 2 | the other player's share: 6 | the mover's: 6 |
//
// The stem is all but the name's last six bits. Those say how far its bucket lies beyond the one
// that the stem hashes to, so an entry with the right stem has the right name.
class NameTable {
  static constexpr int kWays = 4, kOffsetBits = 6, kOffsets = 1 << kOffsetBits;
  static constexpr int kStemShift = 14, kWorkShift = 12, kLargestShare = 63;

  struct alignas(32) Bucket {
    std::atomic<uint64_t> entries[kWays];
  };

 public:
  static constexpr int kMaxParts = 64 - kStemShift + kOffsetBits;

  // Good until the table grows.
  struct Place {
    Bucket* bucket;
    uint64_t name;

    uint64_t stem() const { return name >> kOffsetBits << kStemShift; }
  };

  explicit NameTable(size_t max_bytes)
      : memory_(max_bytes, kFirstCount * sizeof(Bucket)),
        buckets_(static_cast<Bucket*>(memory_.start())) {}

  Place place_of(uint64_t name) const {
    return {buckets_ + home(name >> kOffsetBits, count_) + name % kOffsets, name};
  }

  Place prefetch(uint64_t name) const {
    const Place place = place_of(name);
    prefetch_line(place.bucket);
    return place;
  }

  static SureBoxes find(Place place) {
    const int found = low_bits_tagged<kStemShift>(place.bucket->entries, place.name >> kOffsetBits);
    return {found & kLargestShare, found >> 6 & kLargestShare};
  }

  // `nodes` is the size of the proof: the cheapest of a bucket's entries gives way.
  static void store(Place place, SureBoxes sure, uint64_t nodes) {
    // Claiming fewer boxes than are sure only weakens a bound.
    const uint64_t mover = std::min(sure.mover, kLargestShare);
    const uint64_t other = std::min(sure.other, kLargestShare);
    const uint64_t work = (nodes > 1) + (nodes > 8) + (nodes > 100);
    put(*place.bucket, place.stem() | work << kWorkShift | other << 6 | mover);
  }

  // The rest may be called only while no search is running.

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

  size_t bytes() const { return sizeof(Bucket) * count_; }
  bool is_crowded_by(uint64_t nodes) const { return nodes > count_ * kWays * 7 / 8; }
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
    return hash_to_index(stem * 0x9E3779B97F4A7C15, count - kOffsets);
  }

  static void put(Bucket& bucket, uint64_t entry) {
    // The same name first, then an empty place, then the least work. The low bits carry the way.
    unsigned best = UINT32_MAX;
    uint64_t old[kWays];
    UNROLLED
    for (int way = 0; way < kWays; way++) {
      old[way] = bucket.entries[way].load(kRelaxed);
      const unsigned other = (old[way] ^ entry) >> kStemShift != 0;
      const unsigned worth = 1 + (old[way] != 0) + (old[way] >> kWorkShift & 3);
      best = std::min(best, other * worth * kWays + way);
    }
    const uint64_t same = old[best % kWays] & -uint64_t(best < kWays);
    uint64_t merged = entry >> kStemShift << kStemShift;
    UNROLLED
    for (const uint64_t field : {kLargestShare, kLargestShare << 6, 3 << kWorkShift})
      merged |= std::max(entry & field, same & field);
    bucket.entries[best % kWays].store(merged, kRelaxed);
  }

  ReservedMemory memory_;
  Bucket* buckets_;
  size_t count_ = kFirstCount;
  Growth<Bucket> growth_;
};

}  // namespace doublecross
