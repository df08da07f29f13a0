// What is proven of a position's value.
#pragma once

namespace doublecross {

struct Bounds {
  int lower, upper;

  // What a search's answer to "at least beta?" proves, with this many boxes open.
  static Bounds proven(int bound, int beta, int boxes) {
    return bound >= beta ? Bounds{bound, boxes} : Bounds{-boxes, bound};
  }

  bool settle(int beta) const { return (lower >= beta) | (upper < beta); }
  int bound_for(int beta) const { return lower >= beta ? lower : upper; }
};

}  // namespace doublecross
