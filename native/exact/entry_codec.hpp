// The bytes in which one proof's table entries go to a checkpoint or to another machine.
// engine/proof/long/entries.py describes the format.
//
// An entry spells its position out, as a list of links or as a set of the root's sticks. It holds
// no key and no link mask, so it means the same to every release. native/tests/entry_check.hpp
// shows that both spellings are read back as the position that was written.
#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "exact/solver.hpp"

namespace doublecross {

class EntryCodec {
 public:
  using Data = std::span<const uint8_t>;
  // The first two bits each add a loose chain, of one box and of two. The rest are the sticks.
  static constexpr int kFirstStick = Classic::kReservedBits, kHeadBytes = 4;
  using Set = std::bitset<kFirstStick + kMaxSticks>;

  // `quiet` is `all` without the boxes that are on offer under the classic rule.
  EntryCodec(const Coins& all, const Coins& quiet, bool extra_turn) : all_(all) {
    if (!extra_turn) return;
    const CompressedCoins<Classic> root(quiet);
    if (!Solver::fits_mask(root)) return;
    sticks_of_bit_.resize(root.bit_count());
    mask_by_byte_.resize(256 * set_bytes());
    for (int bit = 0; bit < kFirstStick + quiet.stick_count(); bit++) {
      const uint64_t link_bit =
          bit < kFirstStick ? uint64_t{1} << bit : root.mask_of(bit - kFirstStick);
      if (link_bit) sticks_of_bit_[lowest(link_bit)].set(bit);
      for (int byte = 0; byte < 256; byte++)
        if (byte >> bit % 8 & 1)
          mask_by_byte_[bit / 8 * 256 + byte] |= link_bit ? link_bit : kNoLinkBit;
    }
  }

  static void require(bool holds) {
    if (!holds) throw std::invalid_argument("a stored bound is about no position of this proof");
  }

  size_t set_bytes() const { return (kFirstStick + all_.stick_count() + 7) / 8; }

  void write(const ExportLog::Entry& entry, std::vector<uint8_t>& out) const {
    for (const int byte : {entry.work, entry.sure.mover, entry.sure.other, int(entry.links.size())})
      out.push_back(byte);
    for (const Link& link : entry.links)
      for (const uint8_t byte : {link.low, link.high, link.length}) out.push_back(byte);
    if (!entry.links.empty()) return;
    Set set;
    for (uint64_t mask = entry.mask; mask; mask &= mask - 1) set |= sticks_of_bit_[lowest(mask)];
    for (size_t index = 0; index < set_bytes(); index++, set >>= 8)
      out.push_back(uint8_t((set & Set(0xFF)).to_ulong()));
  }

  Coins coins_in(Data bytes) const {
    const Set set = set_in(bytes);
    Coins coins = all_;
    for (int stick = 0; stick < coins.stick_count(); stick++)
      if (!set[kFirstStick + stick]) coins.cut(stick);
    return coins;
  }

  // A set has a link mask if it holds each of the root's links whole or not at all.
  std::optional<uint64_t> mask_in(Data set) const {
    if (mask_by_byte_.empty()) return std::nullopt;
    uint64_t open = 0, drawn = 0;
    for (size_t index = 0; index < set.size(); index++) {
      open |= mask_by_byte_[256 * index + set[index]];
      drawn |= mask_by_byte_[256 * index + 255 - set[index]] & ~kNoLinkBit;
    }
    return open & (drawn | kNoLinkBit) ? std::nullopt : std::optional(open);
  }

  struct Reduced {
    Position position;
    int shared;  // The boxes that each player has of the loose chains that cancelled.
  };

  // Empty if boxes are on offer under the classic rule, since such a position has no key.
  template <class Rule>
  std::optional<Reduced> position_in(Data set, const CompressedCoins<Rule>& root) const {
    const Coins coins = coins_in(set);
    if (Rule::kExtraTurn && coins.has_capture()) return std::nullopt;
    Position position = CompressedCoins<Rule>(coins, &root).position();
    int boxes = coins.box_count();
    for (const uint8_t length : {1, 2}) {
      if (!(set[0] & length)) continue;
      require(position.size < kMaxSticks);
      boxes += length, position.boxes += length;
      Rule::add(position, {0, 0, kGround, kGround, length});
    }
    return Reduced{position, (boxes - position.boxes) / 2};
  }

  template <class Rule>
  static Position graph_in(Data links) {
    require(links.size() <= 3 * kMaxSticks);
    Position position{};
    for (; !links.empty(); links = links.subspan(3)) {
      const Link link{0, 0, links[0], links[1], links[2]};
      require(link.low <= link.high && link.high < kMaxVertices);
      position.boxes += link.length;
      for (const int end : {link.low, link.high})
        if (end >= kFirstJoint) {
          position.boxes += !position.degree[end]++;
          require(position.degree[end] <= 4);
        }
      Rule::add(position, link);
    }
    // A key has no way to spell a joint with fewer than three links.
    for (const int degree : position.degree) require(degree == 0 || degree >= 3);
    return position;
  }

 private:
  static constexpr uint64_t kNoLinkBit = uint64_t{1} << 63;  // Of a stick that was on offer.

  Set set_in(Data bytes) const {
    require(bytes.size() == set_bytes());
    Set set;
    for (size_t index = bytes.size(); index--;) set = set << 8 | Set(bytes[index]);
    return set;
  }

  const Coins all_;
  // Both are empty if the root's links do not fit a mask.
  std::vector<Set> sticks_of_bit_;
  std::vector<uint64_t> mask_by_byte_;  // For each value of each byte of a set.
};

}  // namespace doublecross
