// Under the classic rule a player with boxes on offer either takes them all, or takes all but two
// (four, if nothing can be left as two) and hands those over to make the opponent move.
#pragma once

#include <algorithm>
#include <vector>

#include "graph/coins.hpp"

namespace doublecross {

struct Captures {
  int boxes = 0;           // All that can be taken.
  int decline = 0;         // The fewest that can be handed over, or 0 if none can.
  int take_stick = -1;     // The next stick when taking all.
  int decline_stick = -1;  // The next stick when declining: the same, until only those are left.

  bool is_forced() const { return !decline || decline_stick == take_stick; }
};

// Cuts every string that captures, but for the `spared`, and returns them in order.
inline std::vector<int> cut_captures(Coins& coins, const std::vector<int>& spared, int& boxes) {
  std::vector<int> order;
  for (int start = 1; start < coins.coin_count(); start++) {
    for (int coin = start; coins.degree(coin) == 1;) {
      const int stick = coins.string(coin, 0);
      if (std::find(spared.begin(), spared.end(), stick) != spared.end()) break;
      order.push_back(stick);
      boxes += coins.cut(stick);
      coin = coins.across(stick, coin);
    }
  }
  return order;
}

// The sticks to leave for last, the one that hands the boxes over first. The coins on offer form
// trees. One that hangs from the rest can be eaten down to its last two coins; one that hangs from
// nothing, down to a path of four if it has one.
inline std::vector<int> sticks_to_hand_over(const Coins& before, const Coins& after,
                                            const std::vector<int>& captures) {
  const auto is_taken = [&](int coin) { return coin && after.degree(coin) == 0; };
  const auto next_stick = [&](int coin, int stick) {
    return before.degree(coin) < 2 ? -1 : before.other_string(coin, stick);
  };
  for (const int stick : captures) {
    const auto [a, b] = before.ends(stick);
    if (is_taken(a) == is_taken(b)) continue;
    if (const int inner = next_stick(is_taken(a) ? a : b, stick); inner >= 0) return {stick, inner};
  }
  for (const int stick : captures) {
    const auto [a, b] = before.ends(stick);
    if (!is_taken(a) || !is_taken(b)) continue;
    const int left = next_stick(a, stick), right = next_stick(b, stick);
    if (left >= 0 && right >= 0) return {stick, left, right};
  }
  return {};
}

// Takes everything on offer out of `coins`.
inline Captures take_captures(Coins& coins) {
  Coins before = coins;
  Captures found;
  const std::vector<int> captures = cut_captures(coins, {}, found.boxes);
  if (captures.empty()) return found;
  found.take_stick = captures.front();
  const std::vector<int> spared = sticks_to_hand_over(before, coins, captures);
  if (spared.empty()) return found;
  found.decline = spared.size() == 2 ? 2 : 4;
  int unused = 0;
  const std::vector<int> first = cut_captures(before, spared, unused);
  if (!first.empty()) found.take_stick = first.front();
  found.decline_stick = first.empty() ? spared.front() : first.front();
  return found;
}

}  // namespace doublecross
