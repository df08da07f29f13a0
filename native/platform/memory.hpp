// Zeroed memory that costs nothing until it is touched.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>

#include "platform/pages.hpp"

namespace doublecross {

// `bytes`, or less where address space is limited, as by `ulimit -v`. The caller may reserve twice
// the answer, and still leave room for threads and for the rest of the program.
inline size_t affordable(size_t bytes) {
  constexpr size_t kLeast = 1 << 20, kAmpleRoom = 256 << 20;
  for (; bytes > kLeast; bytes = std::max(bytes / 4 * 3, kLeast)) {
    const size_t with_room = 2 * bytes + std::min(2 * bytes, kAmpleRoom);
    if (void* const trial = pages::reserve(with_room)) {
      pages::release(trial, with_room);
      break;
    }
  }
  return bytes;
}

class ReservedMemory {
 public:
  // The first `used` bytes are ready at once.
  ReservedMemory(size_t bytes, size_t used)
      : reserved_(bytes + (bytes < pages::kHuge ? 0 : pages::kHuge)),
        mapping_(pages::reserve(reserved_)),
        bytes_(bytes) {
    if (mapping_ && will_use(used)) return;
    if (mapping_) pages::release(mapping_, reserved_);
    throw std::bad_alloc();
  }
  ~ReservedMemory() { pages::release(mapping_, reserved_); }
  ReservedMemory(const ReservedMemory&) = delete;
  ReservedMemory& operator=(const ReservedMemory&) = delete;

  size_t bytes() const { return bytes_; }
  void* start() const {
    if (reserved_ < pages::kHuge) return mapping_;
    return reinterpret_cast<void*>((reinterpret_cast<uintptr_t>(mapping_) + pages::kHuge - 1) &
                                   -pages::kHuge);
  }

  // Asks for the use of the first `bytes`. After a refusal, `bytes()` is what was granted before.
  [[nodiscard]] bool will_use(size_t bytes) {
    const bool is_granted = pages::commit(start(), bytes);
    if (is_granted)
      granted_ = std::max(granted_, bytes);
    else
      bytes_ = granted_;
    return is_granted;
  }

  // If the bytes are many, they go back to the system. `offset` is a multiple of the page size.
  void zero(size_t offset, size_t bytes) const {
    char* const first = static_cast<char*>(start()) + offset;
    if (bytes < pages::kHuge || !pages::replace(first, bytes)) std::memset(first, 0, bytes);
  }

 private:
  const size_t reserved_;
  void* const mapping_;
  size_t bytes_, granted_ = 0;
};

}  // namespace doublecross
