// What KeySearch and MaskSearch have in common. Both are fail-soft null-window alpha-beta searches
// to the end of the game, so there is no depth and no evaluation function. Each thread has a search
// of its own, made from the shared tables, the AbdadaTable (null for a lone thread), the root's
// count of sticks, and a function to poll.
//
// `root(position, beta)` tests whether the mover's margin over the open boxes is at least `beta`,
// which must have the parity of their number. The position must have a move.
#pragma once

#include <cstdint>

#include "graph/position.hpp"
#include "platform/limits.hpp"

namespace doublecross {

// If `bound` is at least beta, the search failed high: the value is at least `bound`, and `cut`
// achieves that. Otherwise it failed low, and the value is at most `bound`.
struct RootResult {
  int bound;
  Cut cut;
};

// A search polls once in this many nodes.
constexpr uint64_t kPollNodes = 256;

}  // namespace doublecross
