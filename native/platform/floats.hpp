// Vectors of floats, for the parts of the network that are not matrix products.
#pragma once

#include <cstring>

#include "platform/compiler.hpp"

#ifdef __FMA__
#include <immintrin.h>
#endif

namespace doublecross {

#ifdef __FMA__
using Floats = float __attribute__((vector_size(32)));
inline Floats multiply_add(float a, Floats b, Floats c) {
  return _mm256_fmadd_ps(_mm256_set1_ps(a), b, c);
}
#else
using Floats = float __attribute__((vector_size(16)));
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
  float sum = 0;
  UNROLLED for (int lane = 0; lane < kFloats; lane++) sum += sums[lane];
  return sum;
}

inline void zero_negatives(float* values, int count) {
  UNROLLED for (int at = 0; at < count; at += kFloats) {
    const Floats floats = load_floats(values + at);
    store_floats(values + at, floats > 0 ? floats : Floats{});
  }
}

}  // namespace doublecross
