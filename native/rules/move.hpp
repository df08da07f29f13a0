// A move, described without making it, and its value in terms of the position that it leaves.
#pragma once

#include "graph/bounds.hpp"
#include "graph/position.hpp"

namespace doublecross {

// Let v be the value of the position that the move leaves, for whoever moves in it. If `decline` is
// 0, the move is worth gain - v. Otherwise the opponent may instead hand back `decline` boxes to
// stay in control, so it is worth min(gain - v, gain + 2 * decline + v).
struct Move {
  Cut cut;
  int16_t gain, decline;
  int16_t boxes;  // In the position left behind.

  // Bounds on the move's value, given bounds on v.
  Bounds value(Bounds rest) const {
    const Bounds taken{gain - rest.upper, gain - rest.lower};
    if (!decline) return taken;
    // The opponent picks the better of two replies, so gets at least their average.
    const int declined = gain + 2 * decline, average = gain + decline - (boxes & 1);
    return {std::min(taken.lower, declined + rest.lower),
            std::min({taken.upper, declined + rest.upper, average})};
  }

  // The beta with which to search the position that is left. The move reaches `beta` only if v is
  // so low that taking does not refute it, and so high that declining does not. Declining is tested
  // first, since it is the likelier refutation.
  int child_beta(Bounds rest, int beta) const {
    const int not_to_decline = beta - gain - 2 * decline;
    return decline && rest.lower < not_to_decline ? not_to_decline : gain - beta + 2;
  }
};

}  // namespace doublecross
