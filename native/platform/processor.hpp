// Which build of the kernel this is, and which one the processor can run.
#pragma once

#ifdef HAS_AVX2_SIBLING
#include <cpuid.h>
#endif

namespace doublecross {

#ifdef __AVX2__
constexpr const char* kInstructions = "AVX2";
#else
constexpr const char* kInstructions = "portable";
#endif

// Not by `__builtin_cpu_supports`, which needs a library that Clang does not link on Windows.
inline bool prefers_avx2() {
#ifdef HAS_AVX2_SIBLING
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !has(c, bit_OSXSAVE | bit_AVX | bit_FMA | bit_POPCNT))
    return false;
  // The system must save both halves of the wide registers.
  __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  return has(a, 0b110) && __get_cpuid_count(7, 0, &a, &b, &c, &d) &&
         has(b, bit_AVX2 | bit_BMI | bit_BMI2);
#else
  return false;
#endif
}

}  // namespace doublecross
