// The large positions that some thread is in. It only steers threads apart, so it may be wrong.
#pragma once

#include <atomic>
#include <cstdint>

#include "graph/position.hpp"
#include "platform/compiler.hpp"

namespace doublecross {

class BusyPositions {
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
  static size_t index(uint64_t name) { return hash_to_index(name * 0x9E3779B97F4A7C15, kSlots); }

  std::atomic<uint64_t> slots_[kSlots] = {};
};

constexpr int kNoMove = -1;

// Tries the moves that `next` gives, until one `is_enough`. The first is likely to be, so all
// threads help there; after it, a thread puts off the moves that another is in. Without `busy`,
// the order is kept.
template <class Next, class NameAfter, class IsEnough>
void for_each_shared(BusyPositions* busy, Next next, NameAfter name_after, IsEnough is_enough) {
  uint8_t put_off[kMaxSticks];
  int put_off_count = 0, resumed = 0;
  for (bool may_put_off = false;; may_put_off = true) {
    int move = next();
    if (move == kNoMove) {
      if (resumed == put_off_count) return;
      move = put_off[resumed++];
    } else if (busy && may_put_off && busy->contains(name_after(move))) {
      put_off[put_off_count++] = move;
      continue;
    }
    const auto visit = busy ? busy->enter(name_after(move)) : BusyPositions::Visit{};
    if (is_enough(move)) return;
  }
}

}  // namespace doublecross
