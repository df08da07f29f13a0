// A position as strings and coins, with its chains compressed.
//
// A box is a coin, and an open stick is a string from one coin to another or to the ground. A coin
// with three or four strings is a *joint*. Coins with two strings only add to the length of a
// *link*, each end of which is a joint, the ground, or a *tip*: a coin with one string, which
// counts in the length. A link that touches no joint is *loose*.
//
//     ground --o--o-- J --o-- tip       J has three links: to the ground (length 2),
//                     |                 to a tip (length 2, the tip included),
//                     K ...             and to the joint K (length 0)
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "platform/vectors.hpp"

namespace doublecross {

// With no more sticks than this, a link's length and a vertex's number each fit a byte.
constexpr int kMaxSticks = 180;
constexpr int kMaxVertices = 128;

// Both ends of a loose loop are kLoop.
enum Vertex : uint8_t { kGround, kTip, kLoop, kFirstJoint, kNoVertex = 255 };

struct Link {
  uint64_t mask;  // A bit for each of the root's links that has become part of this one.
  uint32_t rank;  // Its place in the move order. Equal ranks mean equal ends and length.
  uint8_t low, high, length;  // low <= high

  bool is_loose() const { return high < kFirstJoint; }
  bool touches(int vertex) const { return (low == vertex) | (high == vertex); }

  // The low 24 bits of a rank: links between joints first, since cutting them breaks the board into
  // parts, then those to the ground, then loose ones; and within each kind, by the joints' numbers.
  uint32_t place() const {
    const int order = is_loose() ? 1023 : low < kFirstJoint ? 512 + high : low + high;
    return order << 14 | low << 7 | high;
  }

  int across(int vertex) const { return low ^ high ^ vertex; }
};

// One stick: on link number `link`, after `at` coins from its low end.
struct Cut {
  uint8_t link, at;
};

struct Position {
  int boxes, size;  // The size is the number of links.
  // The link mask: the union of its links' masks. It identifies the position among those that
  // follow from one root.
  uint64_t mask;
  uint8_t degree[kMaxVertices];  // Zero below kFirstJoint.
  Link links[kMaxSticks];        // By rank.

  void insert(Link link) {
    int at = size++;
    for (; at && links[at - 1].rank >= link.rank; at--) links[at] = links[at - 1];
    links[at] = link;
  }

  void erase(int index) { std::copy(links + index + 1, links + size--, links + index); }

  int degree_of(int vertex) const { return degree[vertex]; }

  // The coins on all the links that touch either vertex.
  int length_around(int one, int another) const {
    int length = 0;
    for (const Link* link = links; link < links + size; link++)
      length += link->length * (int(link->touches(one)) | link->touches(another));
    return length;
  }

  // The vertex if it is down to two links, so that it is a joint no longer; or else kNoVertex.
  int if_dissolving(int vertex) const { return degree[vertex] == 2 ? vertex : kNoVertex; }
};

// The links that a move changes, until they are ready to go back among the others.
struct ChangedLinks {
  int count = 0;
  Link links[8];

  // Joins the two links of a joint that has only two left. The joint becomes a coin of the new
  // link.
  void dissolve(int joint) {
    int first = 0;
    while (!links[first].touches(joint)) first++;
    Link& merged = links[first];
    merged.length++;
    if (merged.low == merged.high) {
      merged.low = merged.high = kLoop;
      return;
    }
    int second = first + 1;
    while (!links[second].touches(joint)) second++;
    const uint8_t one = merged.across(joint), other = links[second].across(joint);
    merged.low = std::min(one, other), merged.high = std::max(one, other);
    merged.length += links[second].length, merged.mask |= links[second].mask;
    links[second] = links[--count];
  }
};

// Fills `next`, whose degrees are already right, with the links of `before` except number `gone`,
// and with `changed`. The joints `a` and `b` are dissolved if they are down to two links. `add`
// puts each new link in its place.
template <class Add>
void relink(const Position& before, int gone, int a, int b, ChangedLinks& changed, Position& next,
            Add add) {
  std::memset(next.degree, 0, kFirstJoint);
  const int first = next.if_dissolving(a), second = a == b ? kNoVertex : next.if_dissolving(b);
  // Only the joints that dissolve have two links, so their degree picks out the links that merge.
  // Each link is written to both lists and counted in one, because a branch here is hard to
  // predict.
  size_t untouched = 0, merging = changed.count;
  const auto sort_out = [&](const Link* link, const Link* end) {
    for (; link < end; link++) {
      const size_t merges = (next.degree[link->low] == 2) | (next.degree[link->high] == 2);
      const auto whole = std::bit_cast<Bytes>(*link);  // Copied in one instruction.
      std::memcpy(next.links + untouched, &whole, sizeof whole);
      std::memcpy(changed.links + merging, &whole, sizeof whole);
      untouched += 1 - merges, merging += merges;
    }
  };
  sort_out(before.links, before.links + gone);
  sort_out(before.links + gone + 1, before.links + before.size);
  next.size = int(untouched), changed.count = int(merging);
  if (first != kNoVertex) changed.dissolve(first);
  if (second != kNoVertex) changed.dissolve(second);
  for (int index = 0; index < changed.count; index++) add(changed.links[index]);
}

}  // namespace doublecross
