// Vectors of floats, for the parts of the network that are not matrix products.
//
// Every build does the same operations in the same order, so that a search limited by nodes gives
// the same result on any processor. That is why no multiplication is fused with an addition.
#pragma once

#include <cstring>

#include "platform/compiler.hpp"

namespace doublecross {

using FourFloats = float __attribute__((vector_size(16)));

#ifdef __AVX2__
using Floats = float __attribute__((vector_size(32)));
#else
using Floats = FourFloats;
#endif

constexpr int kFloats = sizeof(Floats) / sizeof(float);

// Eight running sums, whatever the width of a vector.
struct LaneSums {
  Floats parts[8 / kFloats] = {};

  // `at` is the index of the first of these floats in their array.
  void add(int at, Floats floats) { parts[at % 8 / kFloats] += floats; }

  void add(const LaneSums& other) {
    UNROLLED for (int at = 0; at < 8; at += kFloats) add(at, other.parts[at / kFloats]);
  }

  // Adds up the sums that are four apart.
  FourFloats folded() const {
    FourFloats halves[2];
    std::memcpy(halves, parts, sizeof halves);
    return halves[0] + halves[1];
  }
};

inline Floats load_floats(const float* from) {
  Floats floats;
  std::memcpy(&floats, from, sizeof floats);
  return floats;
}

inline void store_floats(float* to, Floats floats) { std::memcpy(to, &floats, sizeof floats); }

// Every count below is a multiple of 32.

inline void add_scaled(float* to, const float* from, int count, float factor = 1) {
  UNROLLED for (int at = 0; at < count; at += kFloats)
      store_floats(to + at, factor * load_floats(from + at) + load_floats(to + at));
}

inline void copy_floats(float* to, const float* from, int count) {
  UNROLLED for (int at = 0; at < count; at += kFloats)
      store_floats(to + at, load_floats(from + at));
}

inline float dot(const float* one, const float* other, int count) {
  LaneSums sums;
  UNROLLED for (int at = 0; at < count; at += kFloats)
      sums.add(at, load_floats(one + at) * load_floats(other + at));
  const FourFloats four = sums.folded();
  return (four[0] + four[1]) + (four[2] + four[3]);
}

inline void zero_negatives(float* values, int count) {
  UNROLLED for (int at = 0; at < count; at += kFloats) {
    const Floats floats = load_floats(values + at);
    store_floats(values + at, floats > 0 ? floats : Floats{});
  }
}

}  // namespace doublecross
