// The yardsticks' input, a position a line. Rows and columns count dots.
//
//     ROWS COLS classic|alternate COUNT  r1 c1 r2 c2  r1 c1 r2 c2 ...
//
// The yardsticks share no code with the kernel, so that they are a second opinion on it.
#pragma once

#include <algorithm>
#include <array>
#include <istream>
#include <set>
#include <string>
#include <vector>

using Stick = std::array<int, 4>;  // The row and column of each end, the upper or left one first.

struct Board {
  int rows, cols;
  std::string rule;
  std::set<Stick> drawn;

  // In reading order.
  std::vector<Stick> sticks() const {
    std::vector<Stick> all;
    for (int r = 0; r < rows; r++)
      for (int c = 0; c < cols; c++)
        for (const Stick stick : {Stick{r, c, r, c + 1}, Stick{r, c, r + 1, c}})
          if (stick[2] < rows && stick[3] < cols) all.push_back(stick);
    return all;
  }

  std::vector<Stick> open_sticks() const {
    std::vector<Stick> open = sticks();
    std::erase_if(open, [&](const Stick& stick) { return drawn.contains(stick); });
    return open;
  }
};

inline std::istream& operator>>(std::istream& in, Board& board) {
  int count = 0;
  in >> board.rows >> board.cols >> board.rule >> count;
  board.drawn.clear();
  for (int r1, c1, r2, c2; count-- && in >> r1 >> c1 >> r2 >> c2;)
    board.drawn.insert(std::min(Stick{r1, c1, r2, c2}, Stick{r2, c2, r1, c1}));
  return in;
}
