// What the two searches have in common. Both are fail-soft null-window alpha-beta, one to a thread,
// and are made from the tables, the BusyPositions (null for a lone thread), a count of sticks and a
// poll.
//
// `root(position, beta)` asks whether the mover's margin over the open boxes is at least `beta`,
// which must have their parity. The position must have a move.
#pragma once

#include <cstdint>

#include "graph/position.hpp"
#include "platform/limits.hpp"

namespace doublecross {

// If `bound` is at least the beta asked, the value is at least `bound` and `cut` achieves that.
// Otherwise the value is at most `bound`.
struct RootBound {
  int bound;
  Cut cut;
};

// A search polls once in this many nodes.
constexpr uint64_t kPollNodes = 256;

}  // namespace doublecross
