// Parallel search by simplified ABDADA. Every thread searches from the root, and they share the
// transposition tables. A thread defers a move that another thread is searching, and comes back to
// it last, when its value is likely to be in the table.
//
// The original algorithm counts the threads in each table entry. Here a small table of its own
// holds the positions being searched. It only steers threads apart, so a collision in it is
// harmless.
#pragma once

#include <atomic>
#include <cstdint>

#include "graph/position.hpp"
#include "platform/compiler.hpp"

namespace doublecross {

class AbdadaTable {
 public:
  // Marks a position as being searched, for as long as this exists.
  struct Visit {
    std::atomic<uint64_t>* slot = nullptr;
    ~Visit() {
      if (slot) slot->store(0, std::memory_order_relaxed);
    }
  };

  bool contains(uint64_t hash) const {
    return slots_[index(hash)].load(std::memory_order_relaxed) == hash;
  }

  Visit enter(uint64_t hash) {
    slots_[index(hash)].store(hash, std::memory_order_relaxed);
    return {&slots_[index(hash)]};
  }

 private:
  static constexpr size_t kSlots = 2048;
  static size_t index(uint64_t hash) { return fibonacci_index(hash, kSlots); }

  std::atomic<uint64_t> slots_[kSlots] = {};
};

constexpr int kNoMove = -1;

// Searches the moves that `next` gives, until one causes a cutoff. The first move is likely to, so
// it is never deferred, and all threads help with it. If `abdada` is null, no move is deferred.
template <class Next, class HashAfter, class CausesCutoff>
void for_each_move_abdada(AbdadaTable* abdada, Next next, HashAfter hash_after,
                          CausesCutoff causes_cutoff) {
  uint8_t deferred[kMaxSticks];
  int deferred_count = 0, resumed = 0;
  for (bool may_defer = false;; may_defer = true) {
    int move = next();
    if (move == kNoMove) {
      if (resumed == deferred_count) return;
      move = deferred[resumed++];
    } else if (abdada && may_defer && abdada->contains(hash_after(move))) {
      deferred[deferred_count++] = move;
      continue;
    }
    const auto visit = abdada ? abdada->enter(hash_after(move)) : AbdadaTable::Visit{};
    if (causes_cutoff(move)) return;
  }
}

}  // namespace doublecross
