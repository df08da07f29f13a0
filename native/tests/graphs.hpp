// A plain model of a position's graph, which shares no code with the searches: how to read one off
// the sticks, how to compare two, and how to list every one up to a size.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

#include "graph/coins.hpp"
#include "graph/position.hpp"

namespace doublecross {

struct Edge {
  int low, high, length;  // As in Link.

  Edge(int one, int other, int coins)
      : low(std::min(one, other)), high(std::max(one, other)), length(coins) {}
  auto operator<=>(const Edge&) const = default;

  int sticks() const { return length + 1 - (low == kTip) - (high == kTip) - (low == kLoop); }
};

using Graph = std::vector<Edge>;

// Each joint comes after one of its neighbours, unless it is the first of its region.
inline std::vector<int> joints_of(const Graph& graph) {
  std::vector<int> joints;
  const auto add = [&](int end) {
    if (end >= kFirstJoint && !std::ranges::count(joints, end)) joints.push_back(end);
  };
  size_t followed = 0;
  for (const Edge& start : graph)
    for (add(start.high); followed < joints.size(); followed++)
      for (const Edge& edge : graph)
        if (edge.low == joints[followed] || edge.high == joints[followed])
          add(edge.low), add(edge.high);
  return joints;
}

inline int boxes_of(const Graph& graph) {
  int boxes = int(joints_of(graph).size());
  for (const Edge& edge : graph) boxes += edge.length;
  return boxes;
}

inline Graph graph_of(const Position& position) {
  Graph graph;
  for (const Link* link = position.links; link < position.links + position.size; link++)
    graph.emplace_back(link->low, link->high, link->length);
  return graph;
}

// Starts with an edge for each stick, and joins the two edges at each box with two open sides.
inline Graph graph_of(const std::vector<Stick>& sticks) {
  const Coins coins(sticks);
  const auto end_at = [&](int box) {
    return box == 0 ? kGround : coins.degree(box) == 1 ? kTip : kFirstJoint + box;
  };
  Graph graph;
  for (const auto& [a, b] : sticks)
    graph.emplace_back(end_at(a), end_at(b), (coins.degree(a) == 1) + (coins.degree(b) == 1));
  for (int box = 1; box < coins.coin_count(); box++) {
    if (coins.degree(box) != 2) continue;
    const int middle = end_at(box);
    std::vector<int> ends;
    int length = 1;
    std::erase_if(graph, [&](const Edge& edge) {
      if (edge.low != middle && edge.high != middle) return false;
      ends.push_back(edge.low + edge.high - middle), length += edge.length;
      return true;
    });
    if (ends.size() == 1) ends = {kLoop, kLoop};
    graph.emplace_back(ends[0], ends[1], length);
  }
  return graph;
}

// Whether some renumbering of its joints turns one graph into the other.
inline bool is_isomorphic(const Graph& one, const Graph& other) {
  const std::vector<int> joints = joints_of(one), images = joints_of(other);
  if (one.size() != other.size() || joints.size() != images.size()) return false;
  std::array<int, 256> image;
  image.fill(-1);
  for (int end = 0; end < kFirstJoint; end++) image[end] = end;
  // The edges with an end at `joint` and an image at the other end must be in `other` as often.
  const auto fits_at = [&](int joint) {
    return std::ranges::all_of(one, [&](const Edge& edge) {
      if ((edge.low != joint && edge.high != joint) || image[edge.low] < 0 || image[edge.high] < 0)
        return true;
      const Edge mapped(image[edge.low], image[edge.high], edge.length);
      return std::ranges::count(other, mapped) == std::ranges::count(one, edge);
    });
  };
  const std::function<bool(size_t)> extend = [&](size_t mapped) {
    if (mapped == joints.size()) return true;
    for (const int candidate : images) {
      if (std::ranges::any_of(joints, [&](int joint) { return image[joint] == candidate; }))
        continue;
      image[joints[mapped]] = candidate;
      if (fits_at(joints[mapped]) && extend(mapped + 1)) return true;
      image[joints[mapped]] = -1;
    }
    return false;
  };
  return fits_at(kGround) && fits_at(kTip) && fits_at(kLoop) && extend(0);
}

// The classic rule's cancelling: loose chains of one box go in pairs, and so do those of two.
inline Graph without_pairs(Graph graph) {
  for (const int length : {1, 2}) {
    const Edge chain(kGround, kGround, length);
    if (std::erase(graph, chain) % 2) graph.push_back(chain);
  }
  return graph;
}

// Whether `reduced` is `whole`, less some cancelled pairs of which each player has `shared` boxes.
inline bool is_reduction(const Graph& reduced, const Graph& whole, int shared) {
  return boxes_of(reduced) + 2 * shared == boxes_of(whole) &&
         is_isomorphic(without_pairs(reduced), without_pairs(whole));
}

// Calls `visit` on every graph of at most `most_sticks` sticks, under every numbering of its
// joints. That includes graphs which fit no board.
class EveryGraph {
 public:
  EveryGraph(int most_sticks, std::function<void(const Graph&)> visit) : visit_(std::move(visit)) {
    for (int joints = 0; 3 * joints <= 2 * most_sticks; joints++) {
      end_ = kFirstJoint + joints;
      attach(kFirstJoint, kGround, 0, most_sticks);
    }
  }

 private:
  // Gives `joint` more links, in rising order from (far, length) so that each set comes once.
  void attach(int joint, int far, int length, int sticks) {
    if (joint == end_) return add_loose(0, 1, sticks);
    int lacking = 0;
    for (int later = joint; later < end_; later++) lacking += std::max(3 - degree_[later], 0);
    if (lacking > 2 * sticks) return;
    if (degree_[joint] >= 3) attach(joint + 1, kGround, 0, sticks);
    for (; far < end_; far = far == kTip ? joint : far + 1, length = 0) {
      const int to_joint = far >= kFirstJoint;
      degree_[joint]++, degree_[far] += to_joint;
      length = std::max<int>(length, far == kTip || far == joint);
      for (; degree_[joint] <= 4 && degree_[far] <= 4; length++) {
        const Edge edge(joint, far, length);
        if (edge.sticks() > sticks) break;
        graph_.push_back(edge);
        attach(joint, far, length, sticks - edge.sticks());
        graph_.pop_back();
      }
      degree_[joint]--, degree_[far] -= to_joint;
    }
  }

  void add_loose(int kind, int length, int sticks) {
    constexpr int kKinds[4][2] = {
        {kGround, kGround}, {kGround, kTip}, {kTip, kTip}, {kLoop, kLoop}};
    visit_(graph_);
    for (; kind < 4; kind++, length = kind < 2 ? 1 : 2) {
      for (;; length++) {
        const Edge edge(kKinds[kind][0], kKinds[kind][1], length);
        if (edge.sticks() > sticks) break;
        graph_.push_back(edge);
        add_loose(kind, length, sticks - edge.sticks());
        graph_.pop_back();
      }
    }
  }

  const std::function<void(const Graph&)> visit_;
  Graph graph_;
  int degree_[kMaxVertices] = {}, end_ = 0;
};

}  // namespace doublecross
