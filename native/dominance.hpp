// Under the classic rule, which of two links with the same ends need not be opened.
//
// Opening either leaves the same graph, but for the length of the one link that the other has
// become part of. If that link is long either way, k more coins on it change the value by at most
// k. Opening the longer link gives k more away, so it is never the better move.
#pragma once

#include <utility>

#include "position.hpp"

namespace doublecross {

constexpr int kLongChain = 3;

class Dominance {
 public:
  explicit Dominance(const Position& position) : position_(position) {
    std::memset(earlier_, 0xFF, sizeof earlier_);
  }

  // Is a link that was asked about before at least as good to open? Ask in the order of rank.
  bool rules_out(const Link& link) {
    const uint32_t ends = link.low | link.high << 8;
    uint32_t& slot = earlier_[ends * 0x9E3779B1 >> (32 - kSlotBits)];
    const uint32_t earlier = std::exchange(slot, ends | link.length << 16);
    if (uint16_t(earlier) != ends) return false;
    const int shorter = earlier >> 16;
    if ((shorter == link.length) | (shorter >= kLongChain)) return true;
    // Loose chains of one and two coins also differ in value by no more than that coin.
    if (link.is_loose()) return link.length < kLongChain;

    // The move spends each end that has three links, which joins the shorter link to its third.
    const int low = position_.degree[link.low] == 3 ? link.low : -1;
    const int high = position_.degree[link.high] == 3 ? link.high : -1;
    const int spent = (low >= 0) + (high >= 0);
    if (!spent) return false;
    int remaining = spent - link.length;
    for (const Link* other = position_.links; other < position_.links + position_.size; other++)
      remaining += other->length * (other->touches(low) | other->touches(high));
    return remaining >= kLongChain;
  }

 private:
  static constexpr int kSlotBits = 6;

  const Position& position_;
  uint32_t earlier_[1 << kSlotBits];  // Ends and length. A clash only leaves a move in.
};

}  // namespace doublecross
