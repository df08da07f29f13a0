// A move, described without making it.
#pragma once

#include "graph/bounds.hpp"
#include "graph/position.hpp"

namespace doublecross {

// With v the value of the position left behind, for whoever moves in it, the move is worth
//   gain - v                              if `decline` is 0, and otherwise
//   min(gain - v, gain + 2 * decline + v) since the opponent may hand back that many boxes.
struct Move {
  Cut cut;
  int16_t gain, decline;
  int16_t boxes;  // In the position left behind.

  Bounds worth(Bounds rest) const {
    const Bounds taken{gain - rest.upper, gain - rest.lower};
    if (!decline) return taken;
    // The opponent picks the better of two replies, so gets at least their average.
    const int declined = gain + 2 * decline, average = gain + decline - (boxes & 1);
    return {std::min(taken.lower, declined + rest.lower),
            std::min({taken.upper, declined + rest.upper, average})};
  }

  // The move is enough if the rest is worth little enough to take, and too much to decline for. The
  // second is asked first, since keeping control is the likelier way to refute an opening.
  int next_question(Bounds rest, int beta) const {
    const int not_to_decline = beta - gain - 2 * decline;
    return decline && rest.lower < not_to_decline ? not_to_decline : gain - beta + 2;
  }
};

}  // namespace doublecross
