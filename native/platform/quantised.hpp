// A matrix product in small integers, which is where the network spends its time.
//
// Weights and inputs are both rounded to bytes, as in NNUE. Unlike there, the products are summed
// in 16 bits to the end, which saves a third of the instructions. The inputs are split into two
// *halves*, alternate pairs, with a sum for each. Each half of the inputs and of an output's
// weights is scaled to a Euclidean length such that, by the Cauchy-Schwarz inequality, no sum can
// overflow. Rounding changes an output by about a fiftieth of its usual size.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "platform/byte_products.hpp"
#include "platform/compiler.hpp"
#include "platform/floats.hpp"
#include "platform/processor.hpp"

namespace doublecross {

// Inputs come in blocks of this many. A block of zeros can be left out.
constexpr int kInputBlock = 32, kMostInputs = 160;

// Rounding lengthens a half by at most sqrt(80) / 2, and (127 + 4.5) * (244 + 4.5) is below 2^15.
constexpr float kInputLength = 127, kWeightLength = 244;

constexpr int half_of(int input) { return input / 2 % 2; }

// One row of inputs. It has only the blocks whose bits are set in `blocks`.
//
// It is set in three steps: `measure` each block, `choose_scale`, and `round` each block. Each step
// has a long latency, so a caller with many rows does one step for all of them before the next.
struct QuantisedRow {
#ifdef __AVX2__
  // Each is 128 too high, since one factor must be unsigned.
  alignas(32) uint8_t values[kMostInputs];
#else
  alignas(16) int16_t values[kMostInputs];
#endif
  LaneSums squares;
  float scale, factor;  // Each is the other's inverse.
  unsigned blocks;

  // Does all three steps, for the first `count` blocks.
  void set(const float* inputs, int count) {
    measure_first(inputs, count), choose_scale(), round_first(inputs, count);
  }

  // Empties the row, and measures its first `count` blocks.
  void measure_first(const float* inputs, int count) {
    squares = squares_of(inputs), blocks = 1;
    UNROLLED for (int block = 1; block < count; block++)
        measure(inputs + block * kInputBlock, block);
  }

  void measure(const float* inputs, int block) {
    squares.add(squares_of(inputs)), blocks |= 1 << block;
  }

  void choose_scale() {
    const FourFloats four = squares.folded();
    scale = std::sqrt(std::max(four[0] + four[1], four[2] + four[3]) + 1e-20f) * (1 / kInputLength);
    factor = 1 / scale;
  }

  void round_first(const float* inputs, int count) {
    UNROLLED for (int block = 0; block < count; block++) round(inputs + block * kInputBlock, block);
  }

#ifdef __AVX2__
  void round(const float* inputs, int block) {
    const auto whole = [&](int at) {
      return _mm256_cvtps_epi32(load_floats(inputs + at) * factor);
    };
    const __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(whole(0), whole(8)),
                                             _mm256_packs_epi32(whole(16), whole(24)));
    // Packing interleaves groups of four, which the permutation undoes.
    const __m256i ordered =
        _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    _mm256_store_si256(reinterpret_cast<__m256i*>(values + block * kInputBlock),
                       _mm256_xor_si256(ordered, _mm256_set1_epi8(-128)));
  }
#else
  void round(const float* inputs, int block) {
    using Ints = int32_t __attribute__((vector_size(16)));
    using FourShorts = int16_t __attribute__((vector_size(8)));
    // Adding this rounds a float to the nearest integer, and leaves that integer in the low bits.
    constexpr float kRounding = 0x1.8p23f;
    for (int at = 0; at < kInputBlock; at += kFloats) {
      const Ints whole = Ints(load_floats(inputs + at) * factor + kRounding);
      const FourShorts shorts = __builtin_convertvector(whole, FourShorts);
      std::memcpy(values + block * kInputBlock + at, &shorts, sizeof shorts);
    }
  }
#endif

 private:
  static LaneSums squares_of(const float* inputs) {
    LaneSums sums;
    UNROLLED for (int at = 0; at < kInputBlock; at += kFloats) {
      const Floats some = load_floats(inputs + at);
      if (at < 8)
        sums.parts[at / kFloats] = some * some;
      else
        sums.add(at, some * some);
    }
    return sums;
  }
};

template <int kInputs, int kOutputs>
class QuantisedMatrix {
  static_assert(kInputs % kInputBlock == 0 && kInputs <= kMostInputs && kOutputs <= 64);

 public:
  // `weights` has a row for each input.
  void set(const float* weights) {
    for (int output = 0; output < kOutputs; output++) {
      const auto weight = [&](int input) { return weights[input * kOutputs + output]; };
      float halves[2] = {1e-20f, 1e-20f}, largest_pair = 0;
      for (int input = 0; input < kInputs; input++) {
        halves[half_of(input)] += weight(input) * weight(input);
        largest_pair =
            std::max(largest_pair, std::abs(weight(input)) + std::abs(weight(input ^ 1)));
      }
      // AVX2 saturates the sum of two neighbouring products, each of an input of up to 255.
      scales_[output] =
          std::max(std::sqrt(std::max(halves[0], halves[1])) / kWeightLength, largest_pair / 127);
      for (int input = 0; input < kInputs; input++)
        store(input, output, int(std::lround(weight(input) / scales_[output])));
    }
  }

  // out = start + row * weights. The first two may be the same.
  void multiply(float* out, const float* start, const QuantisedRow& row) const;

 private:
  alignas(64) float scales_[kOutputs];

#ifdef __AVX2__
  template <class Products>
  ALWAYS_INLINE inline void multiply_with(float* out, const float* start,
                                          const QuantisedRow& row) const;

  WITH_AVX512 FLATTENED void multiply_with_avx512(float* out, const float* start,
                                                  const QuantisedRow& row) const {
    multiply_with<Avx512Products>(out, start, row);
  }

  void store(int input, int output, int weight) {
    weights_[input / 4][output][input % 4] = int8_t(weight);
    offsets_[input / kInputBlock][output][half_of(input)] -= uint16_t(128 * weight);
  }

  alignas(64) int8_t weights_[kInputs / 4][kOutputs][4];
  // What takes the inputs' 128 out again. Sums may wrap around on the way, but not at the end.
  alignas(64) uint16_t offsets_[kInputs / kInputBlock][kOutputs][2] = {};
#else
  void store(int input, int output, int weight) { weights_[input][output] = int16_t(weight); }

  alignas(16) int16_t weights_[kInputs][kOutputs];
#endif
};

#ifdef __AVX2__
template <int kInputs, int kOutputs>
void QuantisedMatrix<kInputs, kOutputs>::multiply(float* out, const float* start,
                                                  const QuantisedRow& row) const {
  // A smaller matrix has too few sums to keep the wider registers busy.
  if (kOutputs == 64 && kPrefersAvx512) return multiply_with_avx512(out, start, row);
  multiply_with<Avx2Products>(out, start, row);
}

template <int kInputs, int kOutputs>
template <class Products>
void QuantisedMatrix<kInputs, kOutputs>::multiply_with(float* out, const float* start,
                                                       const QuantisedRow& row) const {
  constexpr int kStep = Products::kOutputs;
  typename Products::Sums sums[kOutputs / kStep] = {}, offsets;
  for (unsigned left = row.blocks; left; left &= left - 1) {
    const int block = std::countr_zero(left);
    UNROLLED for (int at = 0; at < kOutputs; at += kStep) {
      std::memcpy(&offsets, offsets_[block] + at, sizeof offsets);
      sums[at / kStep] += offsets;
    }
    const auto* weights = weights_ + block * (kInputBlock / 4);
    UNROLLED for (int group = 0; group < kInputBlock / 4; group++) {
      int32_t inputs;
      std::memcpy(&inputs, row.values + block * kInputBlock + 4 * group, sizeof inputs);
      UNROLLED for (int at = 0; at < kOutputs; at += kStep)
          Products::add_products(sums[at / kStep], inputs, weights[group] + at);
    }
  }
  const float scale = row.scale;
  UNROLLED for (int at = 0; at < kOutputs; at += kStep) {
    typename Products::Totals totals;
    typename Products::Floats scales, result;
    Products::add_pairs(totals, sums[at / kStep]);
    std::memcpy(&scales, scales_ + at, sizeof scales);
    std::memcpy(&result, start + at, sizeof result);
    result += __builtin_convertvector(totals, decltype(result)) * scales * scale;
    std::memcpy(out + at, &result, sizeof result);
  }
}
#else
template <int kInputs, int kOutputs>
void QuantisedMatrix<kInputs, kOutputs>::multiply(float* out, const float* start,
                                                  const QuantisedRow& row) const {
  constexpr int kVectors = kOutputs / 8;
  using Sums = int16_t __attribute__((vector_size(16)));
  using Ints = int32_t __attribute__((vector_size(32)));
  using EightFloats = float __attribute__((vector_size(32)));
  Ints totals[kVectors] = {};
  for (int half = 0; half < 2; half++) {
    Sums sums[kVectors] = {};
    for (unsigned left = row.blocks; left; left &= left - 1) {
      const int first = std::countr_zero(left) * kInputBlock + 2 * half;
      for (int pair = first; pair < first + kInputBlock; pair += 4) {
        UNROLLED for (int at = 0; at < kVectors; at++) {
          Sums one, other;
          std::memcpy(&one, weights_[pair] + 8 * at, sizeof one);
          std::memcpy(&other, weights_[pair + 1] + 8 * at, sizeof other);
          sums[at] += one * row.values[pair] + other * row.values[pair + 1];
        }
      }
    }
    UNROLLED for (int at = 0; at < kVectors; at++) totals[at] +=
        __builtin_convertvector(sums[at], Ints);
  }
  for (int at = 0; at < kVectors; at++) {
    EightFloats scales, result;
    std::memcpy(&scales, scales_ + 8 * at, sizeof scales);
    std::memcpy(&result, start + 8 * at, sizeof result);
    result += __builtin_convertvector(totals[at], EightFloats) * scales * row.scale;
    std::memcpy(out + 8 * at, &result, sizeof result);
  }
}
#endif

}  // namespace doublecross
