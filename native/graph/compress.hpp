// From sticks to links, and from a cut of a link back to a stick.
#pragma once

#include <algorithm>
#include <vector>

#include "graph/coins.hpp"
#include "graph/position.hpp"

namespace doublecross {

template <class Rule>
class CompressedCoins {
 public:
  // Joints are numbered in the order of their boxes, and the first sticks get the highest bits.
  // Both set the order of the search. With a `root` that these coins are left of, both are its.
  explicit CompressedCoins(const Coins& coins, const CompressedCoins* root = nullptr)
      : coins_(coins),
        root_(root),
        vertex_of_(coins.coin_count(), kGround),
        seen_(coins.stick_count()),
        part_of_(coins.stick_count()) {
    position_.boxes = position_.size = 0, position_.parts = 0;
    std::memset(position_.degree, 0, sizeof position_.degree);
    for (int coin = 1, joint = kFirstJoint; coin < coins.coin_count(); coin++) {
      const int degree = coins.degree(coin);
      position_.boxes += degree > 0;
      vertex_of_[coin] = degree == 1 ? kTip : degree == 2 ? kLoop : degree ? joint++ : kGround;
      if (degree >= 3 && root) vertex_of_[coin] = root->vertex_of_[coin];
      if (degree >= 3) position_.degree[vertex_of_[coin]] = degree;
    }
    // Only when all else is done does a walk start from a coin of two strings: those are loops.
    for (const bool loops : {false, true})
      for (int stick = coins.stick_count(); stick--;)
        for (const int coin : coins.ends(stick))
          if (coins.is_open(stick) && !seen_[stick] && (coins.degree(coin) == 2) == loops)
            add_link(coin, stick);
  }

  const Coins& coins() const { return coins_; }
  const Position& position() const { return position_; }
  uint64_t part_of(int stick) const { return part_of_[stick]; }

  // How many bits its parts need. Past 64 they are meaningless.
  int part_count() const { return Rule::kReservedParts + int(paths_.size()); }

  // It may lie on a twin of the link, unless `by_parts`.
  int stick_of(Cut cut, bool by_parts = false) const {
    const Link& link = position_.links[cut.link];
    const Path& path = *std::find_if(paths_.begin(), paths_.end(), [&](const Path& p) {
      return p.link.low == link.low && p.link.high == link.high && p.link.length == link.length &&
             (!by_parts || link.is_loose() || p.link.parts == link.parts);
    });
    return sticks_[path.first + cut.at - (link.low == kTip)];
  }

  // A best move where no link is left because short chains have cancelled, or else -1.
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
    uint64_t parts = !root_ && part_count() < 64 ? uint64_t{1} << part_count() : 0;
    for (size_t at = first; at < sticks_.size(); at++) {
      if (root_) parts |= root_->part_of(sticks_[at]);
      part_of_[sticks_[at]] = parts;
    }
    const Link link{parts, 0, low, high, uint8_t(length)};
    paths_.push_back({link, first});
    position_.parts |= link.parts;
    Rule::add(position_, link);
  }

  const Coins& coins_;
  const CompressedCoins* const root_;
  Position position_;
  std::vector<uint8_t> vertex_of_, seen_;
  std::vector<uint64_t> part_of_;
  std::vector<Path> paths_;
  std::vector<int> sticks_;
};

}  // namespace doublecross
