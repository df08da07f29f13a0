// Move generation under the classic rule. docs/method/solver.md argues why leaving out the other
// moves changes no value.
//
// A move here is a whole exchange: a link is opened and its coins are captured. So the positions
// that are searched never have a tip.
#pragma once

#include "rules/dominance.hpp"
#include "rules/move.hpp"

namespace doublecross {

struct Classic {
  static constexpr bool kExtraTurn = true;

  // The two lowest bits of a link mask stand for a loose chain of one coin and one of two, wherever
  // on the board it lies. So positions that differ only in that place share an entry.
  static constexpr int kReservedBits = 2;

  // The boxes that are handed back to whoever opens a long link, if it is declined.
  static int decline(const Link& link) { return link.low == kLoop ? 4 : 2; }

  // The most of the open boxes that opening a long link can win. The opponent picks the better of
  // taking and declining, so gets at least their average.
  static int ceiling(const Link& link, int boxes) {
    return (boxes - link.length + decline(link)) >> 1;
  }

  // The counts that limit how many turns are left, a turn being the opening of one link.
  struct Turns {
    int links, joints, loose_loops;
    int cycles;  // At least as many as can still come loose as loops.
  };

  // The most boxes that the mover can win by opening any long link, which hands control to the
  // opponent. The player in control need give up only two boxes a turn, or four for a loop, and
  // none in the last turn.
  static int ceiling(Turns left) {
    const int turns = left.links - left.joints + left.cycles;
    return 2 * (turns - 1) + 2 * (left.loose_loops + left.cycles);
  }

  // A link is cut in its middle, because a chain of two that is opened there cannot be declined.
  static Cut cut_of(const Position& position, int index) {
    return {uint8_t(index), uint8_t(position.links[index].length / 2)};
  }

  static Move opening(const Link& link, int boxes, Cut cut = {}) {
    return {cut, int16_t(-link.length), int16_t(link.length < kLongChain ? 0 : decline(link)),
            int16_t(boxes - link.length)};
  }

  // Writes the moves at `end`, in order. Moves that cannot reach `beta` may be left out: the most
  // that they are worth is returned.
  static int list_moves(const Position& position, int beta, Move*& end) {
    const int boxes = position.boxes;
    for (int index = 0; index < position.size; index++) {
      const Link& link = position.links[index];
      const bool is_long = link.length >= kLongChain;
      // Ranks follow this ceiling, so it holds for all later links too.
      if (const int most = 2 * ceiling(link, boxes) - boxes; is_long && most < beta) return most;
      const auto is_as_good = [&](const Link& earlier) {
        return earlier.low == link.low && earlier.high == link.high &&
               dominates(earlier, link, position);
      };
      if (is_on_stalk(link, position) || std::any_of(position.links, &link, is_as_good)) continue;
      *end++ = opening(link, boxes, cut_of(position, index));
    }
    return -boxes;
  }

  static Bounds bounds_of(const Position& position, int /*beta*/) {
    return {-position.boxes, position.boxes};
  }

  // Makes the move. It returns the mover's margin over the boxes that are taken off, which is 0,
  // because two chains that cancel are shared equally.
  static int apply(const Position& before, const Move& move, Position& next) {
    const int index = move.cut.link, a = before.links[index].low, b = before.links[index].high;
    next.boxes = move.boxes, next.mask = before.mask ^ before.links[index].mask;
    std::memcpy(next.degree, before.degree, sizeof next.degree);
    next.degree[a]--, next.degree[b]--;
    ChangedLinks changed;
    relink(before, index, a, b, changed, next, [&](Link link) { add(next, link); });
    return 0;
  }

  // The mask of a loose chain of one or two coins, and its reserved bit. Both are 0 for any other
  // link.
  struct ShortChain {
    uint64_t mask, reserved;

    // This avoids a branch that is hard to predict.
    ShortChain(uint64_t link_mask, int length, bool is_loose) {
      const uint64_t if_short = -uint64_t(is_loose & (length < kLongChain));
      mask = link_mask & if_short, reserved = length & if_short;
    }

    // Moves the chain to its reserved bit in the position's mask. If a chain is there already, the
    // two cancel, and the boxes that each player gets of them are returned.
    int move_to_reserved_bit(uint64_t& position_mask) const {
      const int shared = int(position_mask & reserved);
      position_mask ^= mask ^ reserved;
      return shared;
    }
  };

  static void add(Position& position, Link link) {
    link.rank = rank_of(link);
    const ShortChain chain(link.mask, link.length, link.is_loose());
    if (chain.reserved) link.mask = chain.reserved;
    if (const int shared = chain.move_to_reserved_bit(position.mask)) {
      int twin = 0;
      while (position.links[twin].mask != chain.reserved) twin++;
      position.erase(twin);
      position.boxes -= 2 * shared;
      return;
    }
    position.insert(link);
  }

  // The cheapest sacrifice comes first. A fixed move order makes different lines of play transpose
  // into the same positions.
  static uint32_t rank_of(const Link& link) {
    const int given =
        link.length < kLongChain ? link.length : link.length + 2 * (link.low != kLoop);
    return given << 24 | link.place();
  }
};

}  // namespace doublecross
