// Static bounds under the alternate rule: the boxes that each player is sure of by following a
// fixed strategy. docs/method/alternate.md proves both strategies. Boxes are counted in halves,
// since a box that may be taken at once goes to whichever player comes to it first.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "graph/bounds.hpp"
#include "graph/position.hpp"

namespace doublecross {

// What one link adds to the position's sticks, and to the halves that each strategy is sure of.
struct LinkShares {
  int sticks;
  int greedy;  // For either player, who takes whatever is offered.
  int last;    // For the player with the last stick, if the joints at its ends are not dark.

  explicit LinkShares(const Link& link)
      : LinkShares(link.length, (link.low == kTip) + (link.high == kTip), link.low == kLoop) {}

  LinkShares(int length, int tips, int loop) {
    const int odd = length & 1;
    sticks = length + 1 - tips - loop;
    greedy = length - 2 * loop - (tips == 2) - (tips + loop == 0) * odd;
    last = length + 2 * loop + (tips == 2) * (2 * odd - 1) + (tips + loop == 0) * odd;
  }
};

// What the last player gains by making joints dark too. A dark joint costs a link with a tip half
// a box, an odd link a box if either end is dark, and an even link a box if both are.
//
// Any choice is sound. This one takes whatever rules out least, which is best where there is no
// cycle. An odd link between joints is a candidate of its own, which rules out both.
class DarkJoints {
 public:
  explicit DarkJoints(const Position& position) {
    for (const Link* link = position.links; link < position.links + position.size; link++) {
      if (link->is_loose()) continue;
      if (count_ + 3 > kMost) {
        candidates_ = 0, halves_ = 0;
        return;
      }
      add(*link);
    }
  }

  int halves() {
    while (candidates_) {
      const int chosen = fewest_conflicts();
      halves_ += 2 - int(halved_ >> chosen & 1);
      candidates_ &= ~(rules_out_[chosen] | bit(chosen));
    }
    return halves_;
  }

 private:
  static constexpr int kMost = 64;

  static uint64_t bit(int candidate) { return uint64_t{1} << candidate; }

  int new_candidate() {
    rules_out_[count_] = 0, candidates_ |= bit(count_);
    return count_++;
  }

  int candidate_of(int joint) {
    if (!number_[joint]) number_[joint] = uint8_t(new_candidate() + 1);
    return number_[joint] - 1;
  }

  void conflict(int one, int other) {
    rules_out_[one] |= bit(other), rules_out_[other] |= bit(one);
  }

  void add(const Link& link) {
    const int high = candidate_of(link.high);
    if (link.low == kTip) {
      candidates_ &= ~(halved_ & bit(high)), halved_ |= bit(high);
    } else if (link.low == kGround) {
      candidates_ &= ~(uint64_t(link.length & 1) << high);
    } else if (link.low == link.high) {
      candidates_ &= ~bit(high);
    } else if (const int low = candidate_of(link.low); link.length % 2 == 0) {
      conflict(low, high);
    } else {
      const int middle = new_candidate();
      conflict(middle, low), conflict(middle, high), halves_ -= 2;
    }
  }

  int fewest_conflicts() const {
    int best = 0, least = 8 * kMost;
    for (uint64_t left = candidates_; left && least > 2; left &= left - 1) {
      const int candidate = std::countr_zero(left), halved = int(halved_ >> candidate & 1);
      const int cost = (2 * std::popcount(rules_out_[candidate] & candidates_) << halved) + halved;
      if (cost < least) least = cost, best = candidate;
    }
    return best;
  }

  uint8_t number_[kMaxVertices] = {};
  uint64_t rules_out_[kMost], candidates_ = 0, halved_ = 0;
  int count_ = 0, halves_ = 0;
};

inline int last_players_halves(const Position& position) {
  int halves = DarkJoints(position).halves();
  for (int index = 0; index < position.size; index++)
    halves += LinkShares(position.links[index]).last;
  return halves;
}

// Bounds on the mover's margin. Dark joints are costly to choose, so they are chosen only where
// they might decide `beta`.
inline Bounds strategy_bounds(const Position& position, int beta) {
  int sticks = 0, greedy = 0, last = 0, coins = 0;
  for (const Link* link = position.links; link < position.links + position.size; link++) {
    const LinkShares shares(*link);
    sticks += shares.sticks, greedy += shares.greedy, last += shares.last, coins += link->length;
  }
  const auto bounds_with = [&](int joints) {
    const int most = std::max(greedy, last + joints);
    const int mover = ((sticks % 2 ? most : greedy) + 1) / 2;
    const int other = (sticks % 2 ? greedy : most) / 2;
    return Bounds{2 * mover - position.boxes, position.boxes - 2 * other};
  };
  const Bounds quick = bounds_with(0);
  if (quick.decides(beta) || !bounds_with(2 * (position.boxes - coins)).decides(beta)) return quick;
  return bounds_with(DarkJoints(position).halves());
}

}  // namespace doublecross
