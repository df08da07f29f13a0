// Hints and arithmetic that standard C++ lacks, as GCC and Clang spell them.
#pragma once

#include <cstddef>
#include <cstdint>

#define NOINLINE [[gnu::noinline]]
#define ALWAYS_INLINE [[gnu::always_inline]]
// Everything that such a function calls is inlined into it, unless that is marked too.
#ifdef __clang__
#define FLATTENED [[gnu::flatten, gnu::noinline]]
#else  // GCC would call a specialised clone of the function, which it does not flatten.
#define FLATTENED [[gnu::flatten, gnu::noinline, gnu::noclone]]
#endif
// Before a loop of at most eight rounds.
#define UNROLLED _Pragma("GCC unroll 8")

namespace doublecross {

inline void prefetch_line(const void* address) { __builtin_prefetch(address); }

// The two halves of the 128-bit product, combined by exclusive or.
inline uint64_t folded_product(uint64_t a, uint64_t b) {
  const auto product = static_cast<unsigned __int128>(a) * b;
  return uint64_t(product) ^ uint64_t(product >> 64);
}

// A place below `count`, from the high bits of a hash. It never falls when `count` rises.
inline size_t hash_to_index(uint64_t hash, size_t count) {
  return size_t(static_cast<unsigned __int128>(hash) * count >> 64);
}

// A place below `count` for a word, by Fibonacci hashing.
inline size_t fibonacci_index(uint64_t word, size_t count) {
  return hash_to_index(word * 0x9E3779B97F4A7C15, count);
}

}  // namespace doublecross
