// The moves worth searching under the classic rule. docs/solver.md argues why leaving out the
// others changes no value.
//
// A move here is a whole exchange: a link is opened and its coins are captured. So there is never a
// tip.
#pragma once

#include "move.hpp"

namespace doublecross {

struct Classic {
  static constexpr bool kExtraTurn = true;
  static constexpr int kLongChain = 3;

  // Loose chains of one or two coins are named by these bits, wherever they lie.
  static constexpr int kReservedParts = 2;

  // Writes the moves at `end`, in order, calling `visit` on each. Moves that cannot reach `beta`
  // may be left out: the most that they are worth is returned.
  template <class Visit>
  static int for_each_move(const Position& position, int beta, Move*& end, Visit visit) {
    unsigned families_seen = 0;
    uint32_t previous_rank = UINT32_MAX;
    // Copies, since the compiler must assume that writing a move changes the position.
    const uint64_t parts = position.parts;
    const int size = position.size, boxes = position.boxes;
    for (int index = 0; index < size; index++) {
      const Link link = position.links[index];
      if ((link.rank == previous_rank) | (families_seen & link.family)) continue;
      previous_rank = link.rank, families_seen |= link.family;

      Move& move = *end;
      // The middle, because a chain of two opened there cannot be declined.
      move.cut = {uint8_t(index), uint8_t(link.length / 2)};
      move.parts = parts ^ link.parts, move.gain = -link.length, move.decline = 0;
      if (link.length >= kLongChain) {
        move.decline = link.low == kLoop ? 4 : 2;
        // Ranks follow this ceiling, so it holds for all later links too.
        const int ceiling = move.gain + move.decline - ((position.boxes + move.gain) & 1);
        if (ceiling < beta) return ceiling;
        if (const int stalk = stalk_of(position, index); stalk != index) {
          move.gain -= 1 + position.links[stalk].length;
          move.parts &= ~position.links[stalk].parts;
        }
      }
      move.boxes = boxes + move.gain;
      visit(*end++);
    }
    return -position.boxes;
  }

  static void apply(const Position& before, const Move& move, Position& next) {
    const int index = move.cut.link, stalk = stalk_of(before, index);
    if (stalk == index) return remove(before, index, move, next);
    // Without its loop, the stalk might as well lead to the ground.
    Position plucked;
    plucked.size = before.size;
    std::memcpy(plucked.degree, before.degree, sizeof plucked.degree);
    std::copy_n(before.links, before.size, plucked.links);
    Link& link = plucked.links[stalk];
    link.high = link.across(before.links[index].low), link.low = kGround;
    plucked.erase(index);
    remove(plucked, stalk - (index < stalk), move, next);
  }

  static void add(Position& position, Link link) {
    link.rank = rank_of(link);
    // Among loose short chains, long chains and loops, the shortest is the best to open.
    link.family = link.is_loose() << ((link.length >= kLongChain) + (link.low == kLoop));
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
  static void remove(const Position& before, int index, const Move& move, Position& next) {
    const int a = before.links[index].low, b = before.links[index].high;
    next.boxes = move.boxes, next.parts = move.parts;
    std::memcpy(next.degree, before.degree, sizeof next.degree);
    next.degree[a]--, next.degree[b]--;
    Changed changed;
    relink(before, index, a, b, changed, next, [&](Link link) { add(next, link); });
  }

  // The cheapest sacrifice first. A fixed order makes different lines of play meet in the same
  // positions, which saves more than a cleverer one does.
  static uint32_t rank_of(const Link& link) {
    const int given =
        link.length < kLongChain ? link.length : link.length + 2 * (link.low != kLoop);
    return given << 24 | link.place();
  }

  // Opening a loop that hangs from a joint of three links also gives away that joint and its third
  // link, whose number is returned. For any other link, its own.
  static int stalk_of(const Position& position, int index) {
    const Link& link = position.links[index];
    if (link.low != link.high || link.is_loose() || position.degree[link.low] != 3) return index;
    int stalk = 0;
    while (stalk == index || !position.links[stalk].touches(link.low)) stalk++;
    return stalk;
  }
};

}  // namespace doublecross
