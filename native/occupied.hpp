// The large positions that some thread is in. It only steers threads apart, so it may be wrong.
#pragma once

#include <atomic>
#include <cstdint>

#include "memory.hpp"

namespace doublecross {

class Occupied {
 public:
  // Lasts while a thread is in a position.
  struct Visit {
    std::atomic<uint64_t>* slot = nullptr;
    ~Visit() {
      if (slot) slot->store(0, std::memory_order_relaxed);
    }
  };

  bool contains(uint64_t name) const {
    return slots_[index(name)].load(std::memory_order_relaxed) == name;
  }

  Visit enter(uint64_t name) {
    slots_[index(name)].store(name, std::memory_order_relaxed);
    return {&slots_[index(name)]};
  }

 private:
  static constexpr size_t kSlots = 2048;
  static size_t index(uint64_t name) { return scale(name * 0x9E3779B97F4A7C15, kSlots); }

  std::atomic<uint64_t> slots_[kSlots] = {};
};

}  // namespace doublecross
