// Proven bounds by a position's name: the set of the root's links that it still holds. A name costs
// one instruction a move where a key costs hundreds, but means something only under one root.
#pragma once

#include <algorithm>
#include <atomic>
#include <utility>

#include "memory.hpp"
#include "move.hpp"

namespace doublecross {

// An entry is one atomic word, so it is never torn:
//
//   | the whole name: 50 | work: 2 | boxes the opponent is sure of: 6 | those the mover is: 6 |
class Cache {
 public:
  static constexpr int kMaxParts = 50;

  explicit Cache(size_t max_bytes)
      : memory_(max_bytes), buckets_(static_cast<Bucket*>(memory_.start())) {}

  void prefetch(uint64_t name) const { __builtin_prefetch(&bucket(name)); }

  Bounds find(uint64_t name, int boxes) const {
    uint64_t nearest = UINT64_MAX;
#pragma GCC unroll 4
    for (const auto& entry : bucket(name).entries)
      nearest = std::min(nearest, entry.load(kRelaxed) ^ name << kNameShift);
    const int found = int(nearest) & -int(nearest >> kNameShift == 0);
    return {2 * (found & kMostSure) - boxes, boxes - 2 * (found >> 6 & kMostSure)};
  }

  // `nodes` is the size of the proof: the cheapest of a bucket's entries gives way.
  void store(uint64_t name, int boxes, Bounds bounds, uint64_t nodes) {
    // Claiming fewer boxes than are sure only weakens a bound.
    const uint64_t mover = std::min((boxes + bounds.lower) / 2, kMostSure);
    const uint64_t opponent = std::min((boxes - bounds.upper) / 2, kMostSure);
    const uint64_t work = (nodes > 1) + (nodes > 8) + (nodes > 100);
    put(name << kNameShift | work << kWorkShift | opponent << 6 | mover);
  }

  // The rest may be called only while no search is running.

  void clear() {
    memory_.zero(bytes());
    count_ = kFirstCount;
  }

  size_t bytes() const { return sizeof(Bucket) * count_; }
  bool is_crowded_by(uint64_t nodes) const { return nodes > count_ * kWays * 3 / 4; }
  size_t max_bytes() const { return memory_.bytes(); }

  void grow_to(size_t new_bytes, int threads) {
    const size_t old_count = std::exchange(count_, new_bytes / sizeof(Bucket));
    memory_.will_use(bytes());
    redistribute(old_count, count_, threads, [&](size_t index) {
      uint64_t entries[kWays];
      for (int way = 0; way < kWays; way++) {
        entries[way] = buckets_[index].entries[way].load(kRelaxed);
        buckets_[index].entries[way].store(0, kRelaxed);
      }
      for (const uint64_t entry : entries)
        if (entry) put(entry);
    });
  }

 private:
  static constexpr int kWays = 4, kNameShift = 14, kWorkShift = 12, kMostSure = 63;
  static constexpr size_t kFirstCount = 512;
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  struct Bucket {
    std::atomic<uint64_t> entries[kWays];
  };

  void put(uint64_t entry) {
    Bucket& home = bucket(entry >> kNameShift);
    // The same name first, then an empty place, then the least work. The low bits carry the way.
    unsigned best = UINT32_MAX;
    uint64_t old[kWays];
#pragma GCC unroll 4
    for (int way = 0; way < kWays; way++) {
      old[way] = home.entries[way].load(kRelaxed);
      const unsigned other = (old[way] ^ entry) >> kNameShift != 0;
      const unsigned worth = 1 + (old[way] != 0) + (old[way] >> kWorkShift & 3);
      best = std::min(best, other * worth * kWays + way);
    }
    const uint64_t same = old[best % kWays] & -uint64_t(best < kWays);
    uint64_t merged = entry >> kNameShift << kNameShift;
#pragma GCC unroll 3
    for (const uint64_t field : {kMostSure, kMostSure << 6, 3 << kWorkShift})
      merged |= std::max(entry & field, same & field);
    home.entries[best % kWays].store(merged, kRelaxed);
  }

  Bucket& bucket(uint64_t name) const { return buckets_[scale(name * 0x9E3779B97F4A7C15, count_)]; }

  Reservation memory_;
  Bucket* buckets_;
  size_t count_ = kFirstCount;
};

}  // namespace doublecross
