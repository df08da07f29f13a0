// The x86 instructions that multiply bytes, for registers of 256 bits and of 512. Both widths give
// the same sums.
//
// Vectors are passed by reference, because the code that calls these functions is compiled for AVX2
// and may not pass a 512-bit vector by value.
#pragma once

#ifdef __AVX2__

#include <immintrin.h>

#include <cstdint>

#define WITH_AVX512 [[gnu::target("avx512bw")]]

namespace doublecross {

struct Avx2Products {
  // Each output has two sums of 16 bits in a register.
  static constexpr int kOutputs = 8;
  using Sums = uint16_t __attribute__((vector_size(32)));
  using Totals = int32_t __attribute__((vector_size(32)));
  using Floats = float __attribute__((vector_size(32)));

  // Adds the products of four unsigned inputs with each output's four signed weights.
  static void add_products(Sums& sums, int32_t inputs, const void* weights) {
    sums += Sums(_mm256_maddubs_epi16(_mm256_set1_epi32(inputs),
                                      _mm256_load_si256(static_cast<const __m256i*>(weights))));
    // Otherwise the compiler reorders the additions, and runs out of registers.
    __asm__("" : "+x"(sums));
  }

  static void add_pairs(Totals& totals, const Sums& sums) {
    totals = Totals(_mm256_madd_epi16(__m256i(sums), _mm256_set1_epi16(1)));
  }
};

struct Avx512Products {
  static constexpr int kOutputs = 16;
  using Sums = uint16_t __attribute__((vector_size(64)));
  using Totals = int32_t __attribute__((vector_size(64)));
  using Floats = float __attribute__((vector_size(64)));

  WITH_AVX512 static void add_products(Sums& sums, int32_t inputs, const void* weights) {
    sums += Sums(_mm512_maddubs_epi16(_mm512_set1_epi32(inputs), _mm512_load_si512(weights)));
    __asm__("" : "+x"(sums));
  }

  WITH_AVX512 static void add_pairs(Totals& totals, const Sums& sums) {
    totals = Totals(_mm512_madd_epi16(__m512i(sums), _mm512_set1_epi16(1)));
  }
};

}  // namespace doublecross

#endif
