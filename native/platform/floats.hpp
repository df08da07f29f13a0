// Vectors of floats, for the parts of the network that are not matrix products.
#pragma once

#include <cstring>

#include "platform/compiler.hpp"

#ifdef __FMA__
#include <immintrin.h>
#endif

namespace doublecross {

using FourFloats = float __attribute__((vector_size(16)));

#ifdef __FMA__
using Floats = float __attribute__((vector_size(32)));
inline Floats multiply_add(float a, Floats b, Floats c) {
  return _mm256_fmadd_ps(_mm256_set1_ps(a), b, c);
}
// Adds up the lanes that are four apart.
inline FourFloats folded(Floats floats) {
  return _mm256_castps256_ps128(floats) + _mm256_extractf128_ps(floats, 1);
}
#else
using Floats = FourFloats;
inline FourFloats folded(Floats floats) { return floats; }
inline Floats multiply_add(float a, Floats b, Floats c) { return a * b + c; }
#endif

constexpr int kFloats = sizeof(Floats) / sizeof(float);

inline Floats load_floats(const float* from) {
  Floats floats;
  std::memcpy(&floats, from, sizeof floats);
  return floats;
}

inline void store_floats(float* to, Floats floats) { std::memcpy(to, &floats, sizeof floats); }

// Every count below is a multiple of 32.

inline void add_scaled(float* to, const float* from, int count, float factor = 1) {
  UNROLLED for (int at = 0; at < count; at += kFloats)
      store_floats(to + at, multiply_add(factor, load_floats(from + at), load_floats(to + at)));
}

inline void copy_floats(float* to, const float* from, int count) {
  UNROLLED for (int at = 0; at < count; at += kFloats)
      store_floats(to + at, load_floats(from + at));
}

inline float dot(const float* one, const float* other, int count) {
  Floats sums{};
  UNROLLED for (int at = 0; at < count; at += kFloats) sums +=
      load_floats(one + at) * load_floats(other + at);
  const FourFloats four = folded(sums);
  return (four[0] + four[1]) + (four[2] + four[3]);
}

inline void zero_negatives(float* values, int count) {
  UNROLLED for (int at = 0; at < count; at += kFloats) {
    const Floats floats = load_floats(values + at);
    store_floats(values + at, floats > 0 ? floats : Floats{});
  }
}

}  // namespace doublecross
