// Values by trying every subset of the open sticks, with no pruning and no theory to get wrong.
//
// Reads positions as in board.hpp. For each it prints a line: the value, then "r1 c1 r2 c2 value"
// for every open stick. A value is the mover's margin over the boxes still open.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iostream>

#include "board.hpp"

namespace {

constexpr size_t kMaxOpenSticks = 32;

using StickSet = uint64_t;
using BoxesBeside = std::array<StickSet, 2>;  // The open sides of each; none for the outside.

std::vector<BoxesBeside> boxes_beside(const Board& board, const std::vector<Stick>& sticks) {
  std::vector<BoxesBeside> beside(sticks.size());
  for (int r = 0; r + 1 < board.rows; r++) {
    for (int c = 0; c + 1 < board.cols; c++) {
      StickSet sides = 0;
      for (const Stick side : {Stick{r, c, r, c + 1}, Stick{r + 1, c, r + 1, c + 1},
                               Stick{r, c, r + 1, c}, Stick{r, c + 1, r + 1, c + 1}})
        if (const auto at = std::ranges::find(sticks, side); at != sticks.end())
          sides |= StickSet{1} << (at - sticks.begin());
      for (size_t stick = 0; stick < sticks.size(); stick++)
        if (sides >> stick & 1) beside[stick][beside[stick][0] != 0] = sides;
    }
  }
  return beside;
}

void print_values(const Board& board, const std::vector<Stick>& sticks) {
  const std::vector<BoxesBeside> beside = boxes_beside(board, sticks);
  const bool extra_turn = board.rule == "classic";
  std::vector<int8_t> value(StickSet{1} << sticks.size());
  const auto worth = [&](StickSet open, int stick) {
    const StickSet bit = StickSet{1} << stick;
    const int gain = ((open & beside[stick][0]) == bit) + ((open & beside[stick][1]) == bit);
    const int rest = value[open ^ bit];
    return extra_turn && gain ? gain + rest : gain - rest;
  };
  for (StickSet open = 1; open < value.size(); open++) {
    int best = -INT8_MAX;
    for (StickSet left = open; left; left &= left - 1)
      best = std::max(best, worth(open, std::countr_zero(left)));
    value[open] = best;
  }
  std::cout << int(value.back());
  for (size_t stick = 0; stick < sticks.size(); stick++) {
    for (const int number : sticks[stick]) std::cout << ' ' << number;
    std::cout << ' ' << worth(value.size() - 1, stick);
  }
  std::cout << std::endl;
}

}  // namespace

int main() {
  for (Board board; std::cin >> board;) {
    const std::vector<Stick> sticks = board.open_sticks();
    if (sticks.size() > kMaxOpenSticks) {
      std::cerr << "more than " << kMaxOpenSticks << " open sticks\n";
      return 2;
    }
    print_values(board, sticks);
  }
}
