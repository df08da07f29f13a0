// What the kernel's checks share: seeded positions, and their values by exhaustive search.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include "graph/coins.hpp"

namespace doublecross {

inline std::mt19937 rng(1);

inline int between(int low, int high) { return std::uniform_int_distribution(low, high)(rng); }

inline void require(bool condition, const char* what) {
  if (condition) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::exit(1);
}

// Half the positions are played safely for as long as possible, which makes chains and loops.
inline std::vector<Stick> random_position(int rows, int cols, size_t open) {
  std::vector<Stick> all = board_sticks(rows, cols);
  std::shuffle(all.begin(), all.end(), rng);
  Coins coins(all);
  size_t left = all.size();
  for (int pass = between(0, 1); pass < 2; pass++) {
    for (int stick = 0; stick < coins.stick_count() && left > open; stick++) {
      const auto [a, b] = coins.ends(stick);
      if (!coins.is_open(stick) || (pass == 0 && (coins.degree(a) == 2 || coins.degree(b) == 2)))
        continue;
      coins.cut(stick), left--;
    }
  }
  return coins.open_sticks();
}

// The value of each stick as the first move.
inline std::vector<int> exhaustive(const std::vector<Stick>& sticks, bool extra_turn) {
  std::vector<unsigned> sides(Coins(sticks).coin_count());
  for (size_t stick = 0; stick < sticks.size(); stick++)
    for (const int box : sticks[stick]) sides[box] |= (box != 0) << stick;
  std::vector<int> value(1u << sticks.size()), by_stick(sticks.size());
  for (unsigned open = 1; open < value.size(); open++) {
    value[open] = -1000;
    for (size_t stick = 0; stick < sticks.size(); stick++) {
      if (!(open >> stick & 1)) continue;
      int gain = 0;
      for (const int box : sticks[stick]) gain += (sides[box] & open) == 1u << stick;
      by_stick[stick] = gain + (gain && extra_turn ? 1 : -1) * value[open ^ 1u << stick];
      value[open] = std::max(value[open], by_stick[stick]);
    }
  }
  return by_stick;
}

}  // namespace doublecross
