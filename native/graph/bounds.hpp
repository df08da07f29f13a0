// What is proven of a position's value.
#pragma once

namespace doublecross {

struct Bounds {
  int lower, upper;

  // The bounds that a null-window search proves by returning `bound`, with this many boxes open.
  static Bounds proven(int bound, int beta, int boxes) {
    return bound >= beta ? Bounds{bound, boxes} : Bounds{-boxes, bound};
  }

  // Whether these bounds already answer "is the value at least beta?", and with which bound.
  bool decides(int beta) const { return (lower >= beta) | (upper < beta); }
  int bound_for(int beta) const { return lower >= beta ? lower : upper; }
};

}  // namespace doublecross
