// Which build of the kernel this is, and which one the processor can run.
#pragma once

namespace doublecross {

#ifdef __AVX2__
constexpr const char* kInstructions = "AVX2";
#else
constexpr const char* kInstructions = "portable";
#endif

inline bool prefers_avx2() {
#ifdef HAS_AVX2_SIBLING
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi2");
#else
  return false;
#endif
}

}  // namespace doublecross
