// The playout policy: random safe sticks while there are any, then the cheapest sacrifices. It
// works stick by stick, on boards of any size.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "graph/coins.hpp"
#include "rules/captures.hpp"

namespace doublecross {

// SplitMix64. The standard library's distributions differ between platforms, and games must repeat.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  int below(size_t count) {
    uint64_t x = state_ += 0x9E3779B97F4A7C15;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return int((x >> 32) * count >> 32);
  }

  void shuffle(std::vector<int>& items) {
    for (size_t size = items.size(); size > 1; size--)
      std::swap(items[size - 1], items[below(size)]);
  }

 private:
  uint64_t state_;
};

// The run of two-string coins that cutting a stick would offer.
struct Chain {
  int coins = 0;
  bool loop = false;
};

// Calls `visit` on the chain's other sticks.
template <class Visit>
Chain chain_at(const Coins& coins, int stick, Visit visit) {
  Chain chain;
  for (int coin : coins.ends(stick)) {
    for (int at = stick; coins.degree(coin) == 2; coin = coins.across(at, coin)) {
      chain.coins++;
      at = coins.other_string(coin, at);
      if (at == stick) return chain.loop = true, chain;
      visit(at);
    }
  }
  return chain;
}

class Playout {
 public:
  explicit Playout(Random& random) : random_(random) {}

  // The mover's margin over the open boxes. The coins are used up.
  int classic(Coins& coins) {
    exchanges_.clear();
    const Captures offer = coins.has_capture() ? take_captures(coins) : Captures{};
    const int safe_moves = play_safe_moves(coins);

    // This is a bucket queue by cost. Chains only grow, so one that has grown since it was queued
    // is queued again.
    for (auto& bucket : by_cost_) bucket.clear();
    by_cost_[0] = sticks_;
    for (int cost = 0; cost < kCosts; cost++) {
      for (const int stick : by_cost_[cost]) {
        if (!coins.is_open(stick)) continue;
        const Chain chain = chain_at(coins, stick, [](int) {});
        const int price = chain.coins < 3 ? chain.coins : chain.coins + (chain.loop ? 0 : 2);
        if (price > cost && cost < kCosts - 1)
          by_cost_[std::min(price, kCosts - 1)].push_back(stick);
        else
          exchanges_.push_back({open_and_capture(coins, stick), chain.loop        ? 4
                                                                : chain.coins < 3 ? 0
                                                                                  : 2});
      }
    }
    // Whether to keep control is decided backwards from the end, so each time perfectly.
    int value = 0;
    for (auto exchange = exchanges_.rbegin(); exchange != exchanges_.rend(); exchange++)
      value = -exchange->for_taker(value);
    return Exchange{offer.boxes, offer.decline}.for_taker(safe_moves % 2 ? -value : value);
  }

  // The side `naive` (1 for the mover, -1 for the other, 0 for neither) opens chains as most people
  // do, the shortest first.
  int alternate(Coins& coins, int naive) {
    int margin = 0, sign = 1;
    tips_.clear();
    for (int coin = 1; coin < coins.coin_count(); coin++)
      if (coins.degree(coin) == 1) tips_.push_back(coin);
    const auto cut = [&](int stick) {
      margin += sign * coins.cut(stick), sign = -sign;
      for (const int coin : coins.ends(stick))
        if (coins.degree(coin) == 1) tips_.push_back(coin);
    };
    const auto capture_in_turns = [&] {
      while (!tips_.empty()) {
        const int tip = tips_.back();
        tips_.pop_back();
        if (coins.degree(tip) == 1) cut(coins.string(tip, 0));
      }
    };
    capture_in_turns();
    if (play_safe_moves(coins) % 2) sign = -sign;
    for (int stick; (stick = chain_to_open(coins, sign == naive)) >= 0;)
      cut(stick), capture_in_turns();
    return margin;
  }

 private:
  static constexpr int kCosts = 24;

  struct Exchange {
    int boxes, decline;

    // `rest` is the value of what remains, for whoever must move in it.
    int for_taker(int rest) const {
      return decline ? std::max(boxes + rest, boxes - 2 * decline - rest) : boxes + rest;
    }
  };

  // Returns how many there were, and leaves all the sticks that were open in sticks_, shuffled.
  int play_safe_moves(Coins& coins) {
    sticks_.clear();
    for (int stick = 0; stick < coins.stick_count(); stick++)
      if (coins.is_open(stick)) sticks_.push_back(stick);
    random_.shuffle(sticks_);
    int played = 0;
    for (const int stick : sticks_) {
      const auto [a, b] = coins.ends(stick);
      if (coins.degree(a) != 2 && coins.degree(b) != 2) coins.cut(stick), played++;
    }
    return played;
  }

  // Under the alternate rule an even chain is shared equally and passes the turn, an odd one costs
  // a box, and a loop two. Returns -1 if no stick is left.
  int chain_to_open(const Coins& coins, bool shortest_first) {
    std::erase_if(sticks_, [&](int stick) { return !coins.is_open(stick); });
    seen_.assign(coins.stick_count(), false);
    std::pair<int, int> least{3, 0};
    int best = -1;
    for (const int stick : sticks_) {
      if (seen_[stick]) continue;
      const Chain chain = chain_at(coins, stick, [&](int other) { seen_[other] = true; });
      const std::pair cost{shortest_first ? 0 : chain.loop ? 2 : chain.coins % 2, chain.coins};
      if (cost < least) least = cost, best = stick;
    }
    return best;
  }

  static int open_and_capture(Coins& coins, int stick) {
    int boxes = coins.cut(stick);
    for (int coin : coins.ends(stick)) {
      while (coins.degree(coin) == 1) {
        const int next = coins.string(coin, 0);
        boxes += coins.cut(next);
        coin = coins.across(next, coin);
      }
    }
    return boxes;
  }

  Random& random_;
  std::vector<int> sticks_, tips_, by_cost_[kCosts];
  std::vector<char> seen_;
  std::vector<Exchange> exchanges_;
};

}  // namespace doublecross
