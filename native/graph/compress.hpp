// Compresses strings and coins into the links that the search plays on, and translates a move on a
// link back into a stick.
#pragma once

#include <algorithm>
#include <vector>

#include "graph/coins.hpp"
#include "graph/position.hpp"

namespace doublecross {

template <class Rule>
class CompressedCoins {
 public:
  // Joints are numbered in the order of their boxes, and each link gets one bit of the link mask,
  // the highest bits going to the first sticks. Both numberings set the move order. If these coins
  // follow from an earlier `root`, its numbers and bits are used, so that the two positions can
  // share a transposition table.
  explicit CompressedCoins(const Coins& coins, const CompressedCoins* root = nullptr)
      : coins_(coins),
        root_(root),
        vertex_of_(coins.coin_count(), kGround),
        seen_(coins.stick_count()),
        mask_of_(coins.stick_count()) {
    position_.boxes = position_.size = 0, position_.mask = 0;
    std::memset(position_.degree, 0, sizeof position_.degree);
    for (int coin = 1, joint = kFirstJoint; coin < coins.coin_count(); coin++) {
      const int degree = coins.degree(coin);
      position_.boxes += degree > 0;
      vertex_of_[coin] = degree == 1 ? kTip : degree == 2 ? kLoop : degree ? joint++ : kGround;
      if (degree >= 3 && root) vertex_of_[coin] = root->vertex_of_[coin];
      if (degree >= 3) position_.degree[vertex_of_[coin]] = degree;
    }
    // Walks start from the ends of links. A loop has no end, so the sticks that are left after that
    // are loops.
    for (const bool loops : {false, true})
      for (int stick = coins.stick_count(); stick--;)
        for (const int coin : coins.ends(stick))
          if (coins.is_open(stick) && !seen_[stick] && (coins.degree(coin) == 2) == loops)
            add_link(coin, stick);
  }

  const Coins& coins() const { return coins_; }
  const Position& position() const { return position_; }
  uint64_t mask_of(int stick) const { return mask_of_[stick]; }

  // How many bits its link mask needs. If that is over 64, the masks mean nothing.
  int bit_count() const { return Rule::kReservedBits + int(paths_.size()); }

  // The stick that makes this cut. Without `same_mask` it may lie on another link with the same
  // ends and length, which is the same move.
  int stick_of(Cut cut, bool same_mask = false) const {
    const Link& link = position_.links[cut.link];
    const Path& path = *std::find_if(paths_.begin(), paths_.end(), [&](const Path& p) {
      return p.link.low == link.low && p.link.high == link.high && p.link.length == link.length &&
             (!same_mask || link.is_loose() || p.link.mask == link.mask);
    });
    return sticks_[path.first + cut.at - (link.low == kTip)];
  }

  // A best move in a position that was nothing but pairs of short chains, all of which have
  // cancelled. It is -1 if the position had no stick at all.
  int cancelled_stick() const { return paths_.empty() ? -1 : sticks_[paths_[0].link.length / 2]; }

 private:
  struct Path {
    Link link;
    int first;  // Where its sticks start in sticks_, from its low end.
  };

  void add_link(int start, int stick) {
    const int first = int(sticks_.size());
    int coin = start;
    for (;; stick = coins_.other_string(coin, stick)) {
      seen_[stick] = true;
      sticks_.push_back(stick);
      coin = coins_.across(stick, coin);
      if (coins_.degree(coin) != 2 || coin == start) break;
    }
    uint8_t low = vertex_of_[start], high = vertex_of_[coin];
    const int length =
        int(sticks_.size()) - first - 1 + (low == kTip) + (high == kTip) + (low == kLoop);
    if (low > high) std::swap(low, high), std::reverse(sticks_.begin() + first, sticks_.end());
    uint64_t mask = !root_ && bit_count() < 64 ? uint64_t{1} << bit_count() : 0;
    for (size_t at = first; at < sticks_.size(); at++) {
      if (root_) mask |= root_->mask_of(sticks_[at]);
      mask_of_[sticks_[at]] = mask;
    }
    const Link link{mask, 0, low, high, uint8_t(length)};
    paths_.push_back({link, first});
    position_.mask |= link.mask;
    Rule::add(position_, link);
  }

  const Coins& coins_;
  const CompressedCoins* const root_;
  Position position_;
  std::vector<uint8_t> vertex_of_, seen_;
  std::vector<uint64_t> mask_of_;
  std::vector<Path> paths_;
  std::vector<int> sticks_;
};

}  // namespace doublecross
