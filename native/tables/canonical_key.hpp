// The canonical key of a position: its whole graph, written out as bytes.
//
// The joints are numbered from 1 by colour refinement, so their order rarely depends on where they
// lie on the board. That order only decides how often equal positions get equal keys.
//
//   header  a bit for each joint, set if it has four links and not three; above those, a 1 bit
//   rows    one for each joint, from the last to the first: its links to the ground, to a tip, to
//           itself (twice each) and to lower joints, each as a cell (far end, length)
//   loose   the loose links, each as a cell (length, kind), then zeros
//
// A short key spends a byte on each cell, and a long one two.
//
// Equal keys mean equal graphs, because a key can be decoded. The header gives the number of joints
// and their degrees. A joint's links to higher joints are all in the rows before its own, so its
// row has as many cells as its degree still lacks. That fixes where each row ends. The cells after
// the last row are loose links, and none of those is zero. The decoder is in
// native/tests/key_check.hpp.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "graph/position.hpp"
#include "platform/compiler.hpp"
#include "platform/vectors.hpp"

namespace doublecross {

static_assert(std::endian::native == std::endian::little);

struct Key {
  // A key is this many whole words, then three bytes and the rule's bit in one more.
  static constexpr int kShort = 3, kLong = 15, kTailBits = 25;
  static constexpr int capacity(int words) { return 8 * words + 3; }

  int words;  // 0 if the position is too large to have a key.
  int boxes;  // Follows from the key.
  uint64_t hash;
  uint64_t word[kLong + 1 + 4];  // The spare words let the writer overshoot.
};

template <int Words>
uint64_t hash_of(const uint64_t* word) {
  uint64_t hash = 0;
  for (int i = 0; i <= Words; i += 2)
    hash ^= folded_product(word[i] ^ (0x9E3779B97F4A7C15 * (i + 1)),
                           word[i + 1] ^ (0xD1B54A32D192ED03 * (i + 1)));
  return hash * 0x9E3779B97F4A7C15;
}

// Arbitrary constants, mixed so that the result is not linear in the byte.
inline Bytes scramble(Bytes x) {
  constexpr Bytes kLow = {83, 202, 17, 148, 239, 60, 125, 166, 9, 222, 113, 184, 45, 250, 135, 98};
  constexpr Bytes kHigh = {199, 26, 141, 88, 51, 230, 164, 111, 213, 6, 178, 73, 252, 153, 32, 127};
  return shuffle(kLow, x & 15) + shuffle(kHigh, x >> 4);
}

constexpr int kSlots = 4, kNoLink = 0x80;

// The joints of a position side by side, a lane each, from lane 1. Lane 0 is the ground, and the
// last lane is every tip unless a joint needs it.
template <int N>
struct JointLanes {
  static constexpr int kTip = N - 1;
  Lanes<N> end[kSlots];     // Where each joint's links lead, or kNoLink.
  Lanes<N> length[kSlots];  // Zero where there is no link.
  Lanes<N> degree;
};

// A position's joints, numbered from 1 without gaps, and what decides which key it needs.
struct JointCounts {
  uint8_t lane[kMaxVertices];
  int joints = 0, cells = 0, longest_attached = 0, longest_loose = 0;
  bool has_tips = false;

  explicit JointCounts(const Position& position) {
    std::memset(lane, 0, sizeof lane);
    for (const Link* link = position.links; link < position.links + position.size; link++) {
      for (const int end : {link->low, link->high}) {
        const bool is_new = (end >= kFirstJoint) & (lane[end] == 0);
        joints += is_new;
        lane[end] += is_new * joints;
      }
      // A link from a joint to itself is written twice.
      cells += 1 + ((link->low == link->high) & !link->is_loose());
      longest_attached = std::max(longest_attached, link->length * !link->is_loose());
      longest_loose = std::max(longest_loose, link->length * link->is_loose());
      has_tips |= (link->low == kTip) & !link->is_loose();
    }
  }
};

// Numbers the joints from 1 by a colour that sums up their surroundings (colour refinement).
template <int N>
Lanes<N> label_joints(const JointLanes<N>& graph) {
  constexpr int kBlocks = N / kBlock, kRounds = 3;
  Lanes<N> colour, previous, tint[kSlots];
  for (int b = 0; b < kBlocks; b++) {
    colour.block[b] = Bytes{};
    for (int slot = 0; slot < kSlots; slot++) {
      const Bytes far = graph.end[slot].block[b];
      const Bytes kind = (Bytes(far == 0) & 0x50) + graph.degree.gather(far) * 32;
      tint[slot].block[b] = scramble(graph.length[slot].block[b] + kind) & Bytes(far != kNoLink);
      colour.block[b] += tint[slot].block[b];
    }
  }
  for (int round = 0; round < kRounds; round++) {
    for (int b = 0; b < kBlocks; b++) previous.block[b] = scramble(colour.block[b]);
    for (int b = 0; b < kBlocks; b++)
      for (int slot = 0; slot < kSlots; slot++)
        colour.block[b] += previous.gather(graph.end[slot].block[b]) ^ tint[slot].block[b];
  }

  // The lane breaks ties. The ground sorts first, and the other lanes without a joint last.
  Shorts order[kBlocks];
  for (int b = 0; b < kBlocks; b++) {
    const Bytes unused = Bytes(graph.degree.block[b] == 0), ground = Bytes(iota(b) == 0);
    const Bytes high =
        (select(Bytes(colour.block[b] == 255), splat(254), colour.block[b]) | unused);
    const Bytes low = ((previous.block[b] | unused) & splat(256 - N)) | iota(b);
    order[b] =
        convert_lanes<Shorts>(low & ~ground) + (convert_lanes<Shorts>(high & ~ground) - 128) * 256;
  }
  int16_t each[N];
  std::memcpy(each, order, sizeof each);
  Lanes<N> label;
  for (int b = 0; b < kBlocks; b++) {
    Shorts rank{};
    for (int lane = 0; lane < N; lane++) rank -= order[b] > each[lane];
    label.block[b] = convert_lanes<Bytes>(rank);
  }
  return label;
}

// Writes a key whose links each take one `Cell`. The caller has checked that they fit.
template <class Cell, int N>
void write_key(const Position& position, JointCounts& counts, bool extra_turn, Key& key) {
  constexpr bool kIsShort = sizeof(Cell) == 1;
  constexpr int kWords = kIsShort ? Key::kShort : Key::kLong;
  using Cells = std::conditional_t<kIsShort, Bytes, Shorts>;
  constexpr Cell kFarScale = kIsShort ? 16 : 256;

  JointLanes<N> graph{};
  std::memset(graph.end, kNoLink, sizeof graph.end);
  Cell loose[Key::capacity(kWords)];
  int loose_count = 0;
  counts.lane[kTip] = graph.kTip;
  const auto attach = [&](int joint, int far, int length) {
    const int lane = counts.lane[joint], slot = graph.degree[lane]++;
    graph.end[slot][lane] = counts.lane[far], graph.length[slot][lane] = length;
  };
  for (const Link* link = position.links; link < position.links + position.size; link++) {
    if (link->is_loose()) {
      loose[loose_count++] = link->length * 4 + std::min(link->low + link->high, 3);
      continue;
    }
    attach(link->high, link->low, link->length);
    if (link->low >= kFirstJoint) attach(link->low, link->high, link->length);
  }
  const Lanes<N> label = label_joints(graph);

  Cell rows[N][kSlots];
  Lanes<N> kept{};
  for (int b = 0; b < N / kBlock; b++) {
    Cells cell[kSlots];
    for (int slot = 0; slot < kSlots; slot++) {
      const Bytes far = graph.end[slot].block[b];
      // In a long key a tip is the same whatever the graph's width.
      const Bytes to_tip = Bytes(far == graph.kTip) & Bytes(graph.degree.gather(far) == 0);
      const Bytes far_label = label.gather(far) | (to_tip & splat(kIsShort ? 15 : 63));
      const Bytes keep = (Bytes(far_label <= label.block[b]) | to_tip) & Bytes(far != kNoLink);
      kept.block[b] -= keep;
      cell[slot] = convert_lanes<Cells>(far_label & keep) * kFarScale |
                   convert_lanes<Cells>(graph.length[slot].block[b] & keep);
    }
    // Falling order, so that the zeros of the links not kept come last.
    for (const auto& [i, j] : {std::pair{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}})
      sort_lanes(cell[i], cell[j]);
    transpose(cell, rows[kBlock * b]);
  }

  uint8_t lane_with[N];
  for (int lane = 0; lane < N; lane++) lane_with[label[lane]] = lane;
  std::memset(key.word, 0, 8 * (kWords + 1));
  auto* out = reinterpret_cast<uint8_t*>(key.word) + 2 * sizeof(Cell);
  uint64_t header = uint64_t{1} << counts.joints;
  // In rising order the rows could not be told apart.
  for (int rank = N - 1; rank > 0; rank--) {
    const int lane = lane_with[rank];
    std::memcpy(out, rows[lane], sizeof rows[lane]);
    out += kept[lane] * sizeof(Cell);
    header |= uint64_t(graph.degree[lane] / 4) << (rank - 1);
  }
  std::memcpy(key.word, &header, 2 * sizeof(Cell));
  std::memcpy(out, loose, loose_count * sizeof(Cell));
  reinterpret_cast<uint8_t*>(key.word)[Key::capacity(kWords)] = extra_turn;
  key.words = kWords;
  key.hash = hash_of<kWords>(key.word);
}

FLATTENED inline void make_key(const Position& position, bool extra_turn, Key& key) {
  JointCounts counts(position);
  const int lanes = 1 + counts.joints + counts.has_tips, cells = 2 + counts.cells;
  if (lanes <= kBlock && cells <= Key::capacity(Key::kShort) && counts.longest_attached < 16 &&
      counts.longest_loose < 64)
    write_key<uint8_t, kBlock>(position, counts, extra_turn, key);
  else if (lanes <= 2 * kBlock && 2 * cells <= Key::capacity(Key::kLong))
    write_key<int16_t, 2 * kBlock>(position, counts, extra_turn, key);
  else
    key.words = 0, key.hash = 0;
  key.boxes = position.boxes;
}

}  // namespace doublecross
