// Which build of the kernel this is, and which instructions the processor can run.
#pragma once

#if defined(HAS_AVX2_SIBLING) || defined(__AVX2__)
#include <cpuid.h>
#endif

namespace doublecross {

#ifdef __AVX2__
constexpr const char* kInstructions = "AVX2";
#else
constexpr const char* kInstructions = "portable";
#endif

#if defined(HAS_AVX2_SIBLING) || defined(__AVX2__)
// Whether the processor has AVX with these bits of CPUID's leaf 7, and the system saves these
// registers. Not by `__builtin_cpu_supports`, which needs a library that Clang does not link on
// Windows.
inline bool has_extensions(unsigned in_ebx, unsigned in_ecx, unsigned saved_registers) {
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !has(c, bit_OSXSAVE | bit_AVX | bit_FMA | bit_POPCNT))
    return false;
  __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  return has(a, saved_registers) && __get_cpuid_count(7, 0, &a, &b, &c, &d) && has(b, in_ebx) &&
         has(c, in_ecx);
}
#endif

inline bool prefers_avx2() {
#ifdef HAS_AVX2_SIBLING
  return has_extensions(bit_AVX2 | bit_BMI | bit_BMI2, 0, 0b110);
#else
  return false;
#endif
}

#ifdef __AVX2__
// Intel's first processors with AVX-512 lower their clock to run it. They lack VBMI2, so asking for
// that too leaves them out.
inline const bool kPrefersAvx512 =
    has_extensions(bit_AVX512F | bit_AVX512BW, bit_AVX512VBMI2, 0b11100110);
#endif

}  // namespace doublecross
