// Zeroed memory that costs nothing until it is touched.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>

namespace doublecross {

class ReservedMemory {
 public:
  // If the system refuses that much address space, the reservation is smaller.
  explicit ReservedMemory(size_t bytes) {
    for (bytes_ = bytes;; bytes_ /= 2) {
      mapping_ = mmap(nullptr, bytes_ + kHugePage, PROT_READ | PROT_WRITE, kFlags, -1, 0);
      if (mapping_ != MAP_FAILED) break;
      if (bytes_ < kHugePage) throw std::bad_alloc();
    }
  }
  ~ReservedMemory() { munmap(mapping_, bytes_ + kHugePage); }
  ReservedMemory(const ReservedMemory&) = delete;
  ReservedMemory& operator=(const ReservedMemory&) = delete;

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

  // If the bytes are many, they go back to the system. `offset` is a multiple of the page size.
  void zero(size_t offset, size_t bytes) const {
    char* const first = static_cast<char*>(start()) + offset;
    if (bytes < kHugePage ||
        mmap(first, bytes, PROT_READ | PROT_WRITE, kFlags | MAP_FIXED, -1, 0) == MAP_FAILED)
      std::memset(first, 0, bytes);
  }

 private:
  static constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  static constexpr size_t kHugePage = 2 << 20;
  void* mapping_;
  size_t bytes_;
};

}  // namespace doublecross
