// A position's joints and links, as in graph/position.hpp, but on a board of any size and with
// each link's sticks.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "graph/coins.hpp"

namespace doublecross {

struct LinkGraph {
  // An end of a link is a joint's number from 0, or one of these.
  static constexpr int kGround = -1, kTip = -2, kLoop = -3;

  struct Link {
    int end[2], length;
    int stick[2], middle;  // The sticks at its ends, and the one that halves it.

    int across(int joint) const { return end[end[0] == joint]; }
    int tips() const { return (end[0] == kTip) + (end[1] == kTip); }
    bool is_loop() const { return end[0] == kLoop; }
    bool is_loose() const { return end[0] < 0 && end[1] < 0; }
  };

  struct Joint {
    int coin, degree = 0;
    std::array<int, 4> link;  // A link to itself is here twice.
  };

  std::vector<Link> links;
  std::vector<Joint> joints;
  int boxes = 0, sticks = 0;

  // Takes the place of the position that it held, whose memory it uses again.
  void set(const Coins& coins) {
    links.clear(), joints.clear(), boxes = sticks = 0;
    end_at_.assign(coins.coin_count(), kGround);
    for (int coin = 1; coin < coins.coin_count(); coin++) {
      const int degree = coins.degree(coin);
      boxes += degree > 0;
      end_at_[coin] = degree == 1 ? kTip : degree == 2 ? kLoop : int(joints.size());
      if (degree >= 3) joints.push_back({coin, 0, {}});
    }
    seen_.assign(coins.stick_count(), false);
    const auto walk = [&](int start, int stick) {
      int coin = start;
      for (path_.clear();; stick = coins.other_string(coin, stick)) {
        seen_[stick] = true, path_.push_back(stick);
        coin = coins.across(stick, coin);
        if (coins.degree(coin) != 2 || coin == start) break;
      }
      add({{end_at_[start], end_at_[coin]},
           0,
           {path_.front(), path_.back()},
           path_[path_.size() / 2]},
          int(path_.size()));
    };
    // Walks start from the ends of links. A loop has no end, so the sticks that are left after that
    // are loops.
    int open = 0;
    for (int stick = 0; stick < coins.stick_count(); stick++) {
      open += coins.is_open(stick);
      if (!coins.is_open(stick) || seen_[stick]) continue;
      const auto [one, other] = coins.ends(stick);
      if (const int start = coins.degree(one) != 2 ? one : other; coins.degree(start) != 2)
        walk(start, stick);
    }
    for (int stick = 0; sticks < open; stick++)
      if (coins.is_open(stick) && !seen_[stick]) walk(coins.ends(stick)[0], stick);
  }

 private:
  void add(Link link, int stick_count) {
    link.length = stick_count - 1 + link.tips() + link.is_loop();
    for (const int end : link.end)
      if (end >= 0) joints[end].link[joints[end].degree++] = int(links.size());
    links.push_back(link), sticks += stick_count;
  }

  std::vector<int> end_at_, path_;
  std::vector<char> seen_;
};

}  // namespace doublecross
