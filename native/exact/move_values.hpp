// The exact value of every move in a position, each found by MTD(f).
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "exact/solver.hpp"
#include "graph/bounds.hpp"

namespace doublecross {

// For each stick, the mover's margin over the open boxes if it is played. Empty until proven.
using MoveValues = std::vector<std::optional<int>>;

// A stick and the captures that follow from it. Its value follows from that of the *rest*: the
// position that is left once those are made. Under the classic rule all the sticks of a chain leave
// the same rest, so it is searched once.
class Exchange {
 public:
  Exchange(Coins coins, int stick, bool extra_turn) : gain_(coins.cut(stick)) {
    if (extra_turn) offer_ = take_captures(coins), sign_ = gain_ ? 1 : -1;
    rest_ = coins.open_sticks();
    for (int coin = 1; coin < coins.coin_count(); coin++) boxes_left_ += coins.degree(coin) > 0;
  }

  const std::vector<Stick>& rest() const { return rest_; }

  int value_given(int rest) const {
    const int taking = offer_.boxes + rest, declining = offer_.boxes - 2 * offer_.decline - rest;
    return gain_ + sign_ * (offer_.decline ? std::max(taking, declining) : taking);
  }

  // The value that the rest must have for the stick to have this one, if all that is on offer is
  // taken.
  int rest_for(int value) const { return sign_ * (value - gain_) - offer_.boxes; }

  // Bounds on the rest, given that no stick is worth more than `best`.
  Bounds bounds_on_rest(std::optional<int> best) const {
    Bounds rest{-boxes_left_, boxes_left_};
    if (best && sign_ > 0) rest.upper = std::min(rest.upper, rest_for(*best));
    if (best && sign_ < 0 && !offer_.decline) rest.lower = std::max(rest.lower, rest_for(*best));
    return rest;
  }

 private:
  int gain_, sign_ = -1, boxes_left_ = 0;
  Captures offer_;
  std::vector<Stick> rest_;
};

// MTD(f): null-window searches, starting at `guess`, until the bounds meet. The result is empty if
// a limit is reached first. Python has the same loop for a single value; this copy spares a call
// into the kernel for each search, which would cost more than most of them do.
inline std::optional<int> mtdf(Solver& solver, const std::vector<Stick>& sticks, bool extra_turn,
                               Bounds value, int guess, const Limits& limits) {
  while (value.lower < value.upper) {
    int beta = std::clamp(guess, value.lower + 2, value.upper);
    beta += (beta - value.lower) & 1;
    const auto answer = solver.test(sticks, extra_turn, beta, limits);
    if (!answer) return std::nullopt;
    guess = (answer->bound >= beta ? value.lower : value.upper) = answer->bound;
  }
  return value.lower;
}

// Fills in what `values` lacks, until a limit is reached. So that a caller can show progress, it
// also returns with the first value that it finds after `pause_nodes` nodes. `best` is the value of
// the position, if that is known.
inline void value_moves(Solver& solver, const std::vector<Stick>& sticks, bool extra_turn,
                        std::optional<int> best, uint64_t pause_nodes, const Limits& limits,
                        MoveValues& values) {
  const Coins coins(sticks);
  std::vector<Exchange> exchanges;
  for (int stick = 0; stick < coins.stick_count(); stick++)
    exchanges.emplace_back(coins, stick, extra_turn);

  const uint64_t nodes_before = solver.nodes();
  for (size_t stick = 0; stick < sticks.size(); stick++) {
    if (values[stick]) continue;
    const Exchange& exchange = exchanges[stick];
    const int likely = best.value_or(std::ranges::max(values).value_or(0));
    const auto rest = mtdf(solver, exchange.rest(), extra_turn, exchange.bounds_on_rest(best),
                           exchange.rest_for(likely), limits);
    if (!rest) return;
    for (size_t other = stick; other < sticks.size(); other++)
      if (exchanges[other].rest() == exchange.rest())
        values[other] = exchanges[other].value_given(*rest);
    if (solver.nodes() - nodes_before >= pause_nodes) return;
  }
}

}  // namespace doublecross
