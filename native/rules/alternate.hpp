// Move generation under the alternate rule. A move is one stick, and the only sticks left out are
// those that lead to the very same graph as another. docs/method/alternate.md argues the
// reductions.
#pragma once

#include "rules/move.hpp"
#include "rules/sure_boxes.hpp"

namespace doublecross {

struct Alternate {
  static constexpr bool kExtraTurn = false;
  static constexpr int kReservedBits = 0;

  // Writes the moves at `end`, in order. Unlike Classic, it prunes none against beta, so it returns
  // the lowest possible value.
  static int list_moves(const Position& position, int /*beta*/, Move*& end) {
    struct Ranked {
      int cost;
      Cut cut;
      int16_t gain;
    } moves[kMaxSticks];
    int count = 0;
    for (int index = 0; index < position.size; index++) {
      const Link& link = position.links[index];
      if (index && link.rank == position.links[index - 1].rank) continue;
      const int last = link.low == kLoop       ? 0
                       : link.low == link.high ? link.length / 2
                                               : link.length - (link.high == kTip);
      for (int at = link.low == kTip; at <= last; at++) {
        const int beyond = link.length - at;
        const int gain = (link.low == kTip && at == 1) + (link.high == kTip && beyond == 1);
        const int new_tips = link.low == kLoop ? 2 : (at > 0) + (beyond > 0) - gain;
        const int dominoes = (link.low == kTip && at == 2) + (link.high == kTip && beyond == 2);
        // Captures first, and last the moves that offer the most.
        const Ranked move{new_tips - 6 * gain + 2 * dominoes - (gain && new_tips),
                          {uint8_t(index), uint8_t(at)},
                          int16_t(gain)};
        int place = count++;
        for (; place && moves[place - 1].cost > move.cost; place--) moves[place] = moves[place - 1];
        moves[place] = move;
      }
    }
    for (const Ranked* move = moves; move < moves + count; move++)
      *end++ = {move->cut, move->gain, 0, int16_t(position.boxes - move->gain)};
    return -position.boxes;
  }

  static Bounds bounds_of(const Position& position, int beta) {
    return strategy_bounds(position, beta);
  }

  // Makes the move. Loose links whose value is known are taken off `next`, and the mover's margin
  // over their boxes is returned.
  static int apply(const Position& before, const Move& move, Position& next) {
    const Link& link = before.links[move.cut.link];
    next.boxes = move.boxes, next.mask = 0;
    std::memcpy(next.degree, before.degree, sizeof next.degree);
    // What stays on each side of the cut ends in a new tip. A tip on its own is captured.
    Link sides[2];
    int side_count = 0;
    const auto leave = [&](uint8_t end, uint8_t coins) {
      if (coins == 0)
        next.degree[end]--;
      else if (end != kTip || coins > 1)
        sides[side_count++] = {0, 0, std::min<uint8_t>(end, kTip), std::max<uint8_t>(end, kTip),
                               coins};
    };
    if (link.low == kLoop) {
      leave(kTip, link.length);
    } else {
      leave(link.low, move.cut.at);
      leave(link.high, link.length - move.cut.at);
    }
    ChangedLinks changed;
    for (int side = 0; side < side_count; side++) changed.links[changed.count++] = sides[side];
    int for_last = 0;
    relink(before, move.cut.link, link.low, link.high, changed, next, [&](Link added) {
      added.is_loose() ? add_loose(next, added, for_last) : add(next, added);
    });
    if (!for_last) return 0;
    int sticks = 0;
    for (int index = 0; index < next.size; index++) sticks += LinkShares(next.links[index]).sticks;
    return sticks % 2 ? -for_last : for_last;
  }

  static void add(Position& position, Link link) {
    link.rank = link.length << 24 | link.place();
    position.insert(link);
  }

 private:
  // A loose link with an even number of sticks has the same value whatever else is on the board, so
  // it is taken off. One with an odd number plays like the shortest of its kind, and two of those
  // cancel.
  static void add_loose(Position& position, Link link, int& for_last) {
    const LinkShares shares(link);
    if (shares.sticks % 2 == 0) {
      position.boxes -= link.length, for_last += shares.last - link.length;
      return;
    }
    if (link.low == kTip && link.length > 2) return add(position, link);
    const int shortest = 2 - link.length % 2;
    position.boxes -= link.length - shortest, link.length = shortest;
    for (int index = 0; index < position.size; index++) {
      const Link& twin = position.links[index];
      if (twin.low != link.low || twin.high != link.high || twin.length != shortest) continue;
      position.boxes -= 2 * shortest;
      return position.erase(index);
    }
    add(position, link);
  }
};

}  // namespace doublecross
