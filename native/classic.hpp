// The moves worth searching under the classic rule. docs/solver.md argues why leaving out the
// others changes no value.
//
// A move here is a whole exchange: a link is opened and its coins are captured. So there is never a
// tip.
#pragma once

#include "dominance.hpp"
#include "move.hpp"

namespace doublecross {

struct Classic {
  static constexpr bool kExtraTurn = true;

  // Loose chains of one or two coins are named by these bits, wherever they lie.
  static constexpr int kReservedParts = 2;

  // Writes the moves at `end`, in order, calling `visit` on each. Moves that cannot reach `beta`
  // may be left out: the most that they are worth is returned.
  template <class Visit>
  static int for_each_move(const Position& position, int beta, Move*& end, Visit visit) {
    Dominance dominance(position);
    // Copies, since the compiler must assume that writing a move changes the position.
    const uint64_t parts = position.parts;
    const int size = position.size, boxes = position.boxes;
    for (int index = 0; index < size; index++) {
      const Link link = position.links[index];
      Move& move = *end;
      move.gain = -link.length, move.decline = 0, move.boxes = boxes - link.length;
      if (link.length >= kLongChain) {
        move.decline = link.low == kLoop ? 4 : 2;
        // Ranks follow this ceiling, so it holds for all later links too.
        const int ceiling = move.gain + move.decline - (move.boxes & 1);
        if (ceiling < beta) return ceiling;
        // A loop on a stalk is never better to open than its stalk.
        if (link.low == link.high && position.degree[link.low] == 3) continue;
      }
      if (dominance.rules_out(link)) continue;
      // The middle, because a chain of two opened there cannot be declined.
      move.cut = {uint8_t(index), uint8_t(link.length / 2)};
      move.parts = parts ^ link.parts;
      visit(*end++);
    }
    return -boxes;
  }

  static void apply(const Position& before, const Move& move, Position& next) {
    const int index = move.cut.link, a = before.links[index].low, b = before.links[index].high;
    next.boxes = move.boxes, next.parts = move.parts;
    std::memcpy(next.degree, before.degree, sizeof next.degree);
    next.degree[a]--, next.degree[b]--;
    Changed changed;
    relink(before, index, a, b, changed, next, [&](Link link) { add(next, link); });
  }

  static void add(Position& position, Link link) {
    link.rank = rank_of(link);
    if (link.is_loose() && link.length < kLongChain) {
      const uint64_t name = link.length;
      const bool has_twin = position.parts & name;
      position.parts = (position.parts & ~link.parts) ^ name;
      link.parts = name;
      // Two such chains of one length cancel each other.
      if (has_twin) {
        int twin = 0;
        while (position.links[twin].parts != name) twin++;
        position.erase(twin);
        position.boxes -= 2 * link.length;
        return;
      }
    }
    position.insert(link);
  }

 private:
  // The cheapest sacrifice first. A fixed order makes different lines of play meet in the same
  // positions, which saves more than a cleverer one does.
  static uint32_t rank_of(const Link& link) {
    const int given =
        link.length < kLongChain ? link.length : link.length + 2 * (link.low != kLoop);
    return given << 24 | link.place();
  }
};

}  // namespace doublecross
