// The transposition table that is probed by canonical key. It holds proven bounds, which are true
// for any root, board and size, so it is never cleared.
//
// Unlike a chess engine's table, it stores each key whole instead of a hash of it, so a hit is
// never a false one. An entry has no depth, since every search goes to the end of the game. A
// bucket has two entries under a sequence lock, and the one whose proof was smaller is replaced.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <utility>

#include "graph/bounds.hpp"
#include "platform/compiler.hpp"
#include "platform/memory.hpp"
#include "tables/canonical_key.hpp"
#include "tables/growth.hpp"

namespace doublecross {

// The table for keys of one length: `Words` whole words, and a tail.
template <int Words>
class FixedKeyTable {
 public:
  explicit FixedKeyTable(size_t max_bytes)
      : memory_(max_bytes, kFirstBytes), buckets_(static_cast<Bucket*>(memory_.start())) {}

  void prefetch(uint64_t hash) const {
    const char* start = reinterpret_cast<const char*>(&bucket(hash));
    for (size_t offset = 0; offset < sizeof(Bucket); offset += 64) prefetch_line(start + offset);
  }

  // Returns the trivial bounds if the key is absent, or its bucket is being written.
  Bounds probe(const Key& key) const {
    const Bucket& home = bucket(key.hash);
    const uint32_t version = home.version.load(kAcquire);
    const bool first = home.holds(0, key.word), second = home.holds(1, key.word);
    const unsigned packed = home.bounds[second].load(kAcquire);
    const bool intact = (version % 2 == 0) & (version == home.version.load(kRelaxed));
    return unpack(((first | second) & intact) ? packed : 0, key.boxes);
  }

  // `work` is the logarithm of the nodes that the proof took. Returns whether an empty entry was
  // filled.
  bool store(const Key& key, Bounds bounds, int work) {
    return bucket(key.hash).put_if_free(key.word, pack(bounds, key.boxes), work);
  }

  void count_filled(size_t entries) { filled_.fetch_add(entries, kRelaxed); }
  size_t filled() const { return filled_.load(kRelaxed); }
  bool needs_growing() const { return filled() > count_ * 3 / 4; }
  size_t bucket_count() const { return count_; }
  size_t max_bytes() const { return memory_.bytes(); }
  size_t bytes() const { return count_ * sizeof(Bucket); }

  // No search may run between the start of `begin_growing` and the end of `finish_growing`.
  void begin_growing(size_t new_bytes) {
    if (!memory_.will_use(new_bytes)) return;
    const size_t old_count = std::exchange(count_, new_bytes / sizeof(Bucket));
    growth_.begin(old_count, count_, 0);
  }

  void finish_growing(int threads, const Poll& poll) {
    growth_.finish(threads, poll, [&](size_t index) {
      Bucket& old = buckets_[index];
      const SavedEntry entries[] = {old.saved(0), old.saved(1)};
      for (int way = 0; way < 2; way++)
        old.word[way][0].store(0, kRelaxed), old.tail[way].store(0, kRelaxed);
      for (const SavedEntry& entry : entries)
        if (entry.tail >> Key::kTailBits) restore(entry);
    });
  }

  // An entry outside the table: in a file, or on its way to another bucket.
  struct SavedEntry {
    uint64_t word[Words];
    uint32_t tail, bounds;
  };

  // Writes the entries of these buckets, and returns their end. Those that took a single node to
  // prove are left out.
  SavedEntry* save(size_t first_bucket, size_t end_bucket, SavedEntry* end) const {
    for (size_t index = first_bucket; index < end_bucket; index++)
      for (int way = 0; way < 2; way++)
        if (buckets_[index].work(way) > 1) *end++ = buckets_[index].saved(way);
    return end;
  }

  void restore(const SavedEntry& entry) {
    uint64_t key[Words + 1];
    std::copy_n(entry.word, Words, key);
    key[Words] = entry.tail & kTailMask;
    bucket(hash_of<Words>(key)).put_if_free(key, entry.bounds, entry.tail >> Key::kTailBits);
  }

 private:
  static constexpr size_t kFirstBytes = 32 << 10;
  static constexpr uint32_t kTailMask = (1 << Key::kTailBits) - 1;
  static constexpr auto kRelaxed = std::memory_order_relaxed, kAcquire = std::memory_order_acquire,
                        kRelease = std::memory_order_release;

  // Two entries under a sequence lock: `version` is odd while one is written, and a reader that
  // sees it change discards what it read. All zeros is empty, since no key's header is zero.
  struct alignas(64) Bucket {
    std::atomic<uint32_t> version;
    std::atomic<uint16_t> bounds[2];
    std::atomic<uint32_t> tail[2];  // The key's last bits, and above them the work.
    std::atomic<uint64_t> word[2][Words];

    int work(int way) const { return tail[way].load(kRelaxed) >> Key::kTailBits; }

    SavedEntry saved(int way) const {
      SavedEntry entry{{}, tail[way].load(kRelaxed), bounds[way].load(kRelaxed)};
      for (int i = 0; i < Words; i++) entry.word[i] = word[way][i].load(kRelaxed);
      return entry;
    }

    bool holds(int way, const uint64_t* key) const {
      uint64_t difference = (tail[way].load(kAcquire) & kTailMask) ^ key[Words];
      for (int i = 0; i < Words; i++) difference |= word[way][i].load(kAcquire) ^ key[i];
      return difference == 0;
    }

    // Does nothing while another thread is writing.
    bool put_if_free(const uint64_t* key, unsigned packed, int new_work) {
      uint32_t before = version.load(kRelaxed);
      if (before % 2 || !version.compare_exchange_strong(before, before + 1, kAcquire))
        return false;
      const bool filled = put(key, packed, new_work);
      version.store(before + 2, kRelease);
      return filled;
    }

    bool put(const uint64_t* key, unsigned packed, int new_work) {
      const bool first = holds(0, key), second = holds(1, key);
      const int way = (first | second) ? second : work(1) < work(0);
      const bool was_empty = work(way) == 0;
      if (first | second) {
        const unsigned old = bounds[way].load(kRelaxed);
        packed = std::max(packed & 0xFF, old & 0xFF) | std::max(packed & 0xFF00, old & 0xFF00);
        new_work = std::max(new_work, work(way));
      }
      for (int i = 0; i < Words; i++) word[way][i].store(key[i], kRelease);
      tail[way].store(uint32_t(key[Words]) | uint32_t(new_work) << Key::kTailBits, kRelease);
      bounds[way].store(packed, kRelease);
      return was_empty;
    }
  };

  // Bounds are kept as the boxes that each player is sure of, which fit a byte each.
  static unsigned pack(Bounds bounds, int boxes) {
    return (boxes + bounds.lower) / 2 | (boxes - bounds.upper) / 2 << 8;
  }
  static Bounds unpack(unsigned packed, int boxes) {
    return {2 * int(packed & 0xFF) - boxes, boxes - 2 * int(packed >> 8)};
  }

  Bucket& bucket(uint64_t hash) const { return buckets_[hash_to_index(hash, count_)]; }

  ReservedMemory memory_;
  Bucket* buckets_;
  size_t count_ = kFirstBytes / sizeof(Bucket);
  Growth<Bucket> growth_;
  alignas(64) std::atomic<size_t> filled_ = 0;
};

// Sends each key to the table for its length.
struct KeyTable {
  FixedKeyTable<Key::kShort> short_keys;
  FixedKeyTable<Key::kLong> long_keys;

  KeyTable(size_t short_bytes, size_t long_bytes)
      : short_keys(short_bytes), long_keys(long_bytes) {}

  void prefetch(const Key& key) const {
    if (key.words == Key::kShort) short_keys.prefetch(key.hash);
    if (key.words == Key::kLong) long_keys.prefetch(key.hash);
  }

  Bounds probe(const Key& key) const {
    if (key.words == Key::kShort) return short_keys.probe(key);
    return key.words ? long_keys.probe(key) : Bounds{-key.boxes, key.boxes};
  }

  void store(const Key& key, Bounds bounds, int work) {
    // One entry in sixteen is counted, so that threads seldom fight over the counter.
    constexpr int kSample = 16;
    const bool sampled = (key.hash >> 20) % kSample == 0;
    if (key.words == Key::kShort && short_keys.store(key, bounds, work) && sampled)
      short_keys.count_filled(kSample);
    if (key.words == Key::kLong && long_keys.store(key, bounds, work) && sampled)
      long_keys.count_filled(kSample);
  }
};

}  // namespace doublecross
