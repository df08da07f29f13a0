// Decodes canonical keys. If every key decodes to its own graph, no two graphs share a key.
#pragma once

#include <bit>
#include <cstring>
#include <numeric>

#include "rules/alternate.hpp"
#include "tables/canonical_key.hpp"
#include "tests/graphs.hpp"
#include "tests/support.hpp"

namespace doublecross {

// Reads only the bytes that a table compares.
inline Graph decode(const Key& key, bool& extra_turn) {
  const int width = key.words == Key::kShort ? 1 : 2, capacity = Key::capacity(key.words);
  const auto* bytes = reinterpret_cast<const uint8_t*>(key.word);
  require(key.word[key.words] >> Key::kTailBits == 0, "a key ends where its entry does");
  extra_turn = bytes[capacity];
  int at = 0;
  const auto read = [&](int count) {
    uint32_t value = 0;
    require(at + count <= capacity, "a key's rows end within it");
    std::memcpy(&value, bytes + at, count);
    return at += count, value;
  };

  const uint32_t header = read(2 * width);
  const int joints = std::bit_width(header) - 1, far_shift = 4 * width;
  const auto vertex = [&](int label) {
    return label == 0 ? kGround : label > joints ? kTip : kFirstJoint + label;
  };
  Graph graph;
  int known_links[64] = {};
  for (int joint = joints; joint > 0; joint--) {
    bool is_repeat = false;
    for (int lacking = 3 + (header >> (joint - 1) & 1) - known_links[joint]; lacking > 0;
         lacking--) {
      const int cell = read(width), far = cell >> far_shift, length = cell % (1 << far_shift);
      if (!(far == joint && is_repeat)) graph.emplace_back(vertex(joint), vertex(far), length);
      is_repeat = far == joint && !is_repeat;
      known_links[far % 64]++;
    }
  }
  while (at + width <= capacity) {
    const int cell = read(width), kind = cell % 4;
    const int low = kind == 3 ? kLoop : kind == 2 ? kTip : kGround;
    if (cell) graph.emplace_back(low, kind == 1 ? kTip : low, cell / 4);
  }
  return graph;
}

inline Position position_of(const Graph& graph) {
  Position position{};
  position.boxes = boxes_of(graph);
  for (const Edge& edge : graph)
    Alternate::add(position, {0, 0, uint8_t(edge.low), uint8_t(edge.high), uint8_t(edge.length)});
  return position;
}

// Returns the key's words.
inline int check_key(const Graph& graph) {
  const bool extra_turn = between(0, 1);
  Key key;
  make_key(position_of(graph), extra_turn, key);
  if (!key.words) return 0;
  bool decoded_rule;
  require(is_isomorphic(graph, decode(key, decoded_rule)), "a key decodes to its graph");
  require(decoded_rule == extra_turn, "a key holds its rule");
  return key.words;
}

// What decides a key's form. A link from a joint to itself takes two cells.
struct GraphSize {
  int joints, cells, longest_attached, longest_loose;
  bool has_tips;
};

// A random graph of exactly this size, with self-links and twins; or an empty one if its joints
// took too many cells.
inline Graph random_graph(GraphSize size) {
  std::vector<int> numbers(kMaxVertices - kFirstJoint), ends;
  std::iota(numbers.begin(), numbers.end(), int{kFirstJoint});
  std::ranges::shuffle(numbers, rng);
  const int four_in = between(2, 12), outward_in = between(3, 30), reach = between(1, 12);
  for (int joint = 0; joint < size.joints; joint++)
    ends.insert(ends.end(), 3 + (between(1, four_in) == 1), numbers[joint]);
  Graph graph;
  int cells = 0;
  for (bool needs_tip = size.has_tips; !ends.empty(); needs_tip = false) {
    const int near = ends.back();
    ends.pop_back();
    int far = needs_tip || (size.has_tips && between(0, 1)) ? kTip : kGround;
    if (!needs_tip && !ends.empty() && between(1, outward_in) > 1) {
      const auto other = ends.end() - between(1, std::min<int>(reach, ends.size()));
      far = *other, ends.erase(other);
    }
    const int length = graph.empty()   ? size.longest_attached
                       : between(0, 1) ? between(0, 3)
                                       : between(0, size.longest_attached);
    graph.emplace_back(near, far, std::max<int>(length, far == kTip || far == near));
    cells += 1 + (far == near);
  }
  if (cells > size.cells) return {};
  for (bool is_first = true; cells < size.cells; cells++, is_first = false) {
    const int low = between(kGround, kLoop), high = low == kGround ? between(kGround, kTip) : low;
    const int least = low == kGround ? 1 : 2;
    graph.emplace_back(low, high,
                       is_first ? size.longest_loose : between(least, size.longest_loose));
  }
  return graph;
}

// Tries `count` random graphs on each side of each limit of the short and long forms.
inline void check_keys_at_limits(int count) {
  constexpr int kShort = Key::kShort, kLong = Key::kLong, kNone = 0;
  const std::pair<GraphSize, int> cases[] = {
      {{15, 25, 15, 63, false}, kShort}, {{14, 25, 15, 63, true}, kShort},
      {{6, 25, 15, 63, true}, kShort},   {{0, 25, 15, 63, false}, kShort},
      {{16, 25, 15, 63, false}, kLong},  {{15, 25, 15, 63, true}, kLong},
      {{6, 26, 15, 63, true}, kLong},    {{6, 25, 16, 63, true}, kLong},
      {{4, 25, 15, 64, true}, kLong},    {{31, 59, 179, 179, false}, kLong},
      {{30, 59, 179, 179, true}, kLong}, {{0, 59, 179, 179, false}, kLong},
      {{32, 59, 15, 63, false}, kNone},  {{31, 59, 15, 63, true}, kNone},
      {{20, 60, 15, 63, true}, kNone}};
  for (const auto& [size, words] : cases) {
    for (int found = 0; found < count;) {
      const Graph graph = random_graph(size);
      if (graph.empty()) continue;
      require(check_key(graph) == words, "a graph gets the shortest form that it fits");
      found++;
    }
  }
}

}  // namespace doublecross
