// The compiler's vector types. Operators work on them lane by lane, and a comparison gives a mask.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "platform/compiler.hpp"

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace doublecross {

constexpr int kBlock = 16;
using Bytes = uint8_t __attribute__((vector_size(kBlock)));
using Shorts = int16_t __attribute__((vector_size(2 * kBlock)));
using FourWords = uint64_t __attribute__((vector_size(32)));

template <class To, class From>
To convert_lanes(From from) {
  return __builtin_convertvector(from, To);
}

// Leaves the larger value of each lane in `high`, and the smaller in `low`.
template <class Vector>
void sort_lanes(Vector& high, Vector& low) {
  const Vector larger = high > low ? high : low;
  low = high > low ? low : high;
  high = larger;
}

// The least of eight words below 2^61. AVX2 has a minimum of doubles but not of words. With bit 61
// set, the words read as ordinary positive doubles, which are in the same order.
inline uint64_t least_word(FourWords a, FourWords b) {
  using Four = double __attribute__((vector_size(32)));
  using Two = double __attribute__((vector_size(16)));
  constexpr uint64_t kNormal = uint64_t{1} << 61;
  const auto lesser = [](auto one, auto other) { return one < other ? one : other; };
  const Four four = lesser(Four(a | kNormal), Four(b | kNormal));
  const Two two = lesser(Two{four[0], four[1]}, Two{four[2], four[3]});
  return std::bit_cast<uint64_t>(lesser(two[0], two[1])) ^ kNormal;
}

// The greatest low 16 bits that `rate(word, index)` gives for any of the words. It may be called
// with vectors of both instead. Other threads may be writing the words, which are aligned to 32
// bytes.
inline int greatest_rating(const std::atomic<uint64_t> (&words)[4], auto rate) {
#if defined(__AVX2__) && !defined(__SANITIZE_THREAD__)
  // The processor may split a vector's load, but never within an aligned word.
  const FourWords all = *reinterpret_cast<const volatile FourWords*>(words);
  const auto four = __m256i(rate(all, FourWords{0, 1, 2, 3}));
  const __m128i two =
      _mm_max_epu16(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
  return uint16_t(_mm_cvtsi128_si32(_mm_max_epu16(two, _mm_unpackhi_epi64(two, two))));
#else
  uint16_t greatest = 0;
  UNROLLED
  for (uint64_t index = 0; index < 4; index++)
    greatest =
        std::max<uint16_t>(greatest, rate(words[index].load(std::memory_order_relaxed), index));
  return greatest;
#endif
}

// All ones where a comparison holds, for a word or for each lane of a vector.
inline uint64_t ones_if(bool holds) { return -uint64_t(holds); }
inline FourWords ones_if(decltype(FourWords{} == 0) holds) { return FourWords(holds); }

inline Bytes splat(int value) { return Bytes{} + static_cast<uint8_t>(value); }

inline Bytes select(Bytes mask, Bytes yes, Bytes no) { return (mask & yes) | (~mask & no); }

// The lane numbers of a block.
inline Bytes iota(int block) {
  return Bytes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + splat(kBlock * block);
}

// table[index] in each lane. An index is below 16, or else at least 128 and gives 0.
inline Bytes shuffle(Bytes table, Bytes index) {
#if defined(__SSSE3__)
  return Bytes(_mm_shuffle_epi8(__m128i(table), __m128i(index)));
#elif defined(__aarch64__)
  return Bytes(vqtbl1q_u8(uint8x16_t(table), uint8x16_t(index)));
#else
  Bytes found;
  for (int i = 0; i < kBlock; i++) found[i] = index[i] < kBlock ? table[index[i] % kBlock] : 0;
  return found;
#endif
}

// Lanes of `a` and `b` by turns, starting from lane `kFirst` of each.
template <int kFirst, class Vector, size_t... kLane>
Vector zip(Vector a, Vector b, std::index_sequence<kLane...>) {
#if __has_builtin(__builtin_shufflevector)
  return __builtin_shufflevector(a, b, (kFirst + kLane / 2 + kLane % 2 * kBlock)...);
#else
  return __builtin_shuffle(a, b, Vector{(kFirst + kLane / 2 + kLane % 2 * kBlock)...});
#endif
}

// Writes four vectors lane by lane: a0 b0 c0 d0 a1 b1 ...
template <class Vector, class Cell>
void transpose(const Vector (&in)[4], Cell* out) {
  Vector v[4] = {in[0], in[1], in[2], in[3]};
  for (int pass = 0; pass < 2; pass++) {
    Vector zipped[4];
    for (int i = 0; i < 2; i++) {
      zipped[2 * i] = zip<0>(v[i], v[i + 2], std::make_index_sequence<kBlock>());
      zipped[2 * i + 1] = zip<kBlock / 2>(v[i], v[i + 2], std::make_index_sequence<kBlock>());
    }
    std::memcpy(v, zipped, sizeof v);
  }
  std::memcpy(out, v, sizeof v);
}

// A byte for each vertex of a small graph, worked on sixteen at a time.
template <int N>
struct Lanes {
  static constexpr int kBlocks = N / kBlock;
  Bytes block[kBlocks];

  uint8_t operator[](int lane) const { return reinterpret_cast<const uint8_t*>(block)[lane]; }
  uint8_t& operator[](int lane) { return reinterpret_cast<uint8_t*>(block)[lane]; }

  // (*this)[index] in each lane. An index is below N, or else at least 128 and gives 0.
  Bytes gather(Bytes index) const {
    if (kBlocks == 1) return shuffle(block[0], index);
    Bytes found{};
    for (int b = 0; b < kBlocks; b++)
      found |= shuffle(block[b], index & 0x8F) & Bytes((index & 0x70) == splat(kBlock * b));
    return found;
  }
};

}  // namespace doublecross
