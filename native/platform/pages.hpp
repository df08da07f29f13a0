// The system's calls for address space, which reads as zeros and costs nothing until it is touched.
#pragma once

#include <cstddef>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// Empty macros, left from 16-bit pointers.
#undef near
#undef far
#else
#include <sys/mman.h>
#endif

namespace doublecross::pages {

constexpr size_t kHuge = 2 << 20;

#ifdef _WIN32

inline void* reserve(size_t bytes) {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE, PAGE_READWRITE);
}

inline void release(void* start, size_t) { VirtualFree(start, 0, MEM_RELEASE); }

inline bool commit(void* start, size_t bytes) {
  return VirtualAlloc(start, bytes, MEM_COMMIT, PAGE_READWRITE);
}

// Pages that were given back might be refused the next time.
inline bool replace(void*, size_t) { return false; }

#else

inline void* map(void* start, size_t bytes, int flags) {
  flags |= MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void* const mapped = mmap(start, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  return mapped == MAP_FAILED ? nullptr : mapped;
}

// Null if the system refuses.
inline void* reserve(size_t bytes) { return map(nullptr, bytes, 0); }

inline void release(void* start, size_t bytes) { munmap(start, bytes); }

// Whether reserved bytes may now be used. Huge pages spare most misses of the TLB.
inline bool commit([[maybe_unused]] void* start, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (bytes >= kHuge) madvise(start, bytes & -kHuge, MADV_HUGEPAGE);
#endif
  return true;
}

// Whether the pages went back to the system, with untouched ones in their place.
inline bool replace(void* start, size_t bytes) { return map(start, bytes, MAP_FIXED); }

#endif

}  // namespace doublecross::pages
