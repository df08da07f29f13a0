// Zeroed memory that costs nothing until it is touched.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>

#include "limits.hpp"

namespace doublecross {

// A place below `count`, from the high bits of a hash. It never falls when `count` rises.
inline size_t scale(uint64_t hash, size_t count) {
  return size_t(static_cast<unsigned __int128>(hash) * count >> 64);
}

// Calls `move` on each bucket of a store that has just grown, to send its entries to their new
// places. Entries only ever move up, so going downwards never meets one that has moved; and the
// buckets whose entries all leave the old part can be shared between threads. An entry may lie
// up to `spread` beyond the place that it hashes to.
template <class MoveBucket>
void redistribute(size_t old_count, size_t new_count, size_t spread, int threads, MoveBucket move) {
  constexpr size_t kBatch = 1 << 13;
  const size_t overlap =
      std::min(old_count, size_t(double(old_count) / new_count * old_count) + 2 * spread + 2);
  std::atomic<size_t> next = overlap;
  const auto work = [&] {
    for (size_t start; (start = next.fetch_add(kBatch)) < old_count;)
      for (size_t index = start; index < std::min(start + kBatch, old_count); index++) move(index);
  };
  {
    std::atomic<bool> unused;
    Helpers helpers(unused);
    while (helpers.count() + 1 < threads && helpers.count() + 1 < int(old_count / kBatch))
      helpers.start(work);
    work();
  }
  for (size_t index = overlap; index--;) move(index);
}

class Reservation {
 public:
  // If the system refuses that much address space, the reservation is smaller.
  explicit Reservation(size_t bytes) {
    for (bytes_ = bytes;; bytes_ /= 2) {
      mapping_ = mmap(nullptr, bytes_ + kHugePage, PROT_READ | PROT_WRITE, kFlags, -1, 0);
      if (mapping_ != MAP_FAILED) break;
      if (bytes_ < kHugePage) throw std::bad_alloc();
    }
  }
  ~Reservation() { munmap(mapping_, bytes_ + kHugePage); }
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;

  size_t bytes() const { return bytes_; }
  void* start() const {
    return reinterpret_cast<void*>((reinterpret_cast<uintptr_t>(mapping_) + kHugePage - 1) &
                                   -kHugePage);
  }

  // Announces that the first `bytes` will all be used. Huge pages then spare most misses of the
  // TLB.
  void will_use([[maybe_unused]] size_t bytes) const {
#ifdef MADV_HUGEPAGE
    if (bytes >= kHugePage) madvise(start(), bytes & -kHugePage, MADV_HUGEPAGE);
#endif
  }

  // Zeroes the first `bytes`. If they are many, they go back to the system.
  void zero(size_t bytes) const {
    if (bytes < kHugePage ||
        mmap(start(), bytes, PROT_READ | PROT_WRITE, kFlags | MAP_FIXED, -1, 0) == MAP_FAILED)
      std::memset(start(), 0, bytes);
  }

 private:
  static constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  static constexpr size_t kHugePage = 2 << 20;
  void* mapping_;
  size_t bytes_;
};

}  // namespace doublecross
