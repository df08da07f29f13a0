cmake_minimum_required(VERSION 3.18...3.31)
project(doublecross LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

function(add_kernel name)
  nanobind_add_module(${name} NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN doublecross${name} native/module.cpp)
  target_include_directories(${name} PRIVATE native)
  target_compile_definitions(${name} PRIVATE MODULE_NAME=${name})
  # The ABI note is about vectors passed to functions that never leave the module.
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wno-psabi ${ARGN})
  # Vectorised copies of fields that were just written byte by byte stall the processor.
  target_compile_options(${name} PRIVATE -fno-tree-vectorize)
  target_link_libraries(${name} PRIVATE Threads::Threads)
  install(TARGETS ${name} LIBRARY DESTINATION doublecross)
endfunction()

# Two modules, so that no function compiled for AVX2 can be linked into the one that runs anywhere.
add_kernel(_kernel)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernel(_kernel_avx2 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
  target_compile_definitions(_kernel PRIVATE HAS_AVX2_SIBLING)
endif()
