// The one product that the network spends its time in.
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
  for (int at = 0; at < count; at += kFloats)
    store_floats(to + at, multiply_add(factor, load_floats(from + at), load_floats(to + at)));
}

inline void zero_negatives(float* values, int count) {
  for (int at = 0; at < count; at += kFloats) {
    const Floats floats = load_floats(values + at);
    store_floats(values + at, floats > 0 ? floats : Floats{});
  }
}

// Rows of numbers, which need not be next to each other.
struct Rows {
  float* first;
  int stride;

  float* operator[](int row) const { return first + row * stride; }
};

// Twelve sums fit the processor's registers beside what they are made of.
template <int kRows>
void add_product_of_rows(Rows out, Rows in, const float* weights, int inputs, int outputs) {
  for (int column = 0; column < outputs; column += 4 * kFloats) {
    Floats sum[kRows][4];
    UNROLLED for (int row = 0; row < kRows; row++) {
      UNROLLED for (int i = 0; i < 4; i++) sum[row][i] =
          load_floats(out[row] + column + i * kFloats);
    }
    const float* weight = weights + column;
    for (int input = 0; input < inputs; input++, weight += outputs) {
      UNROLLED for (int i = 0; i < 4; i++) {
        const Floats some = load_floats(weight + i * kFloats);
        UNROLLED for (int row = 0; row < kRows; row++) {
          sum[row][i] = multiply_add(in[row][input], some, sum[row][i]);
        }
      }
    }
    UNROLLED for (int row = 0; row < kRows; row++) {
      UNROLLED for (int i = 0; i < 4; i++)
          store_floats(out[row] + column + i * kFloats, sum[row][i]);
    }
  }
}

// out += in * weights, where `weights` has a row for each input.
inline void add_product(Rows out, Rows in, int rows, const float* weights, int inputs,
                        int outputs) {
  for (int row = 0; row < rows;) {
    const int left = rows - row, some = left == 4 ? 2 : left < 3 ? left : 3;
    const auto add = some == 3   ? add_product_of_rows<3>
                     : some == 2 ? add_product_of_rows<2>
                                 : add_product_of_rows<1>;
    add({out[row], out.stride}, {in[row], in.stride}, weights, inputs, outputs);
    row += some;
  }
}

}  // namespace doublecross
