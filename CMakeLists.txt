cmake_minimum_required(VERSION 3.18...3.31)
project(doublecross LANGUAGES CXX)

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "The kernel needs the vector types of GCC or Clang, which "
    "${CMAKE_CXX_COMPILER_ID} lacks. Visual Studio offers Clang as 'C++ Clang tools for Windows'.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# The ABI note is about vectors passed to functions that never leave the module.
set(kernel_options -Wall -Wextra -Wno-psabi)
# Vectorised copies of fields that were just written byte by byte stall the processor.
list(APPEND kernel_options -fno-tree-vectorize)
# Fused multiplications round differently, and every build must choose the same moves.
list(APPEND kernel_options -ffp-contract=off)
set(avx2_options -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # On Windows, GCC does not align its stack for the wide vectors that it puts there.
  list(APPEND avx2_options -Wa,-muse-unaligned-vector-move)
endif()

function(add_kernel name)
  nanobind_add_module(${name} NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN doublecross${name} native/module.cpp)
  target_include_directories(${name} PRIVATE native)
  target_compile_definitions(${name} PRIVATE MODULE_NAME=${name})
  set(options ${kernel_options} ${ARGN})
  if(MSVC)  # clang-cl
    list(TRANSFORM options PREPEND /clang:)
  elseif(MINGW)  # Python would not find the compiler's own DLLs.
    target_link_options(${name} PRIVATE -static)
  endif()
  target_compile_options(${name} PRIVATE ${options})
  target_link_libraries(${name} PRIVATE Threads::Threads)
  install(TARGETS ${name} LIBRARY DESTINATION doublecross)
endfunction()

# Two modules, so that no function compiled for AVX2 can be linked into the one that runs anywhere.
add_kernel(_kernel)
# The compiler is asked, since the machine that builds may have another processor.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "cstddef" BUILDS_FOR_X86_64)
if(BUILDS_FOR_X86_64)
  add_kernel(_kernel_avx2 ${avx2_options})
  target_compile_definitions(_kernel PRIVATE HAS_AVX2_SIBLING)
endif()
