// The network's input features. Training reads the same numbers through the module.
//
// The network's nodes are the position's joints and loose links. A *tag* is the index of a learned
// embedding. Under the classic rule the position must have no box on offer.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "estimate/link_graph.hpp"
#include "estimate/matching.hpp"
#include "estimate/nimstring.hpp"
#include "rules/sure_boxes.hpp"

namespace doublecross {

class Features {
 public:
  static constexpr int kLengths = 12, kLinkKinds = 9 * kLengths, kTags = kLinkKinds + 8;
  static constexpr int kNoTag = kTags - 1, kEdgeClasses = 3, kMoveTags = kLinkKinds + 20;
  static constexpr int kGlobals = 48;

  struct Node {
    std::array<int, 5> tags;       // Its own kind, and its links'.
    std::array<int, 4> neighbour;  // kEdgeClasses * its number + the link's class, or -1.
    int length;                    // Of all its links.
  };

  struct Move {
    int stick;
    std::array<int, 2> node;  // Or -1.
    std::array<int, 2> tags;
    int offered;  // The boxes on its link.
  };

  std::vector<Node> nodes;
  std::vector<Move> moves;
  std::array<float, kGlobals> globals{};
  int links = 0, safe_links = 0;
  int base = 0;  // The network estimates what the margin adds to this.

  // Under the alternate rule the network estimates margins alone, so it is not told the lead.
  void set(const Coins& coins, bool extra_turn, int lead) {
    graph_.set(coins), extra_turn_ = extra_turn;
    nodes.clear(), moves.clear(), globals = {}, safe_links = nim_sum_ = 0;
    links = int(graph_.links.size()), base = extra_turn ? lead : 0;
    if (extra_turn) {
      nim_.set(graph_, kLargestSolvedRegion), describe_control();
    } else {
      matching_.emplace(coins), describe_strategy();
    }
    for (size_t joint = 0; joint < graph_.joints.size(); joint++) add_joint(int(joint));
    for (int link = 0; link < links; link++) add_link(link);
    describe_whole();
  }

 private:
  static constexpr int kLargestSolvedRegion = 9;
  static constexpr int kTakes = 5 - LinkGraph::kTip;  // The tag of a move that cuts at a tip.
  static constexpr int kHalves = 11;                  // And of one in a link's middle.

  static float sign_of_parity(int count) { return count % 2 ? 1 : -1; }

  bool is_solved(int link) const {
    return extra_turn_ &&
           (nim_.region_of[link] < 0 || nim_.value_after[link] != Nimstring::kUnknown);
  }

  // Under the alternate rule, what counts of a link is the parity of its length and its part in the
  // matching.
  int length_tag(const LinkGraph::Link& link, int near) const {
    if (extra_turn_) return std::min(link.length, kLengths - 2 + link.length % 2);
    const int use = matching_->use_of(link.stick[link.end[0] != near]);
    return 4 * use + std::min(link.length, 2 + link.length % 2);
  }

  int kind_of(int index, int near) const {
    const LinkGraph::Link& link = graph_.links[index];
    const int length = length_tag(link, near);
    if (link.is_loose()) return (link.is_loop() ? 8 : 5 + link.tips()) * kLengths + length;
    const int far = link.across(near);
    int kind = far == LinkGraph::kGround ? 0 : far == LinkGraph::kTip ? 1 : far == near ? 2 : 3;
    const LinkGraph::Joint& joint = graph_.joints[near];
    for (int way = 0; kind == 3 && way < joint.degree; way++)
      kind += joint.link[way] != index && graph_.links[joint.link[way]].across(near) == far;
    return kind * kLengths + length;
  }

  void add_joint(int number) {
    const LinkGraph::Joint& joint = graph_.joints[number];
    Node node{{0, kNoTag, kNoTag, kNoTag, kNoTag}, {-1, -1, -1, -1}, 0};
    bool solved = true;
    for (int way = 0; way < joint.degree; way++) {
      const LinkGraph::Link& link = graph_.links[joint.link[way]];
      const int length = link.length, far = link.across(number);
      const int edge_class = extra_turn_ ? std::min(length, 2) : length ? 2 - length % 2 : 0;
      node.tags[1 + way] = kind_of(joint.link[way], number), node.length += length;
      if (far >= 0) node.neighbour[way] = kEdgeClasses * far + edge_class;
      solved &= is_solved(joint.link[way]);
    }
    const bool is_marked = extra_turn_ ? solved : matching_->can_be_unmatched(joint.coin);
    node.tags[0] = kLinkKinds + 2 * (joint.degree - 3) + is_marked;
    nodes.push_back(node);
  }

  // The two outer sticks of a corner box leave the same graph, so only the first is a move.
  bool repeats_a_move(int index) const {
    const auto is_outer_stick = [](const LinkGraph::Link& link) {
      return link.length == 0 && std::min(link.end[0], link.end[1]) == LinkGraph::kGround;
    };
    const LinkGraph::Link& link = graph_.links[index];
    if (!is_outer_stick(link)) return false;
    const LinkGraph::Joint& joint = graph_.joints[link.across(LinkGraph::kGround)];
    for (int way = 0; joint.link[way] != index; way++)
      if (is_outer_stick(graph_.links[joint.link[way]])) return true;
    return false;
  }

  void add_link(int index) {
    const LinkGraph::Link& link = graph_.links[index];
    std::array<int, 2> ends{std::max(link.end[0], -1), std::max(link.end[1], -1)};
    const int kind = kind_of(index, std::max(ends[0], ends[1]));
    if (link.is_loose()) {
      ends[0] = int(nodes.size());
      nodes.push_back(
          {{kLinkKinds + 4, kind, kNoTag, kNoTag, kNoTag}, {-1, -1, -1, -1}, link.length});
    }
    safe_links += link.length == 0;
    const auto add = [&](int stick, int tag) {
      moves.push_back({stick, ends, {kind, kLinkKinds + tag}, link.length});
    };
    if (extra_turn_) {
      if (repeats_a_move(index)) return;
      if (link.length >= kLongChain || !is_solved(index)) return add(link.middle, 0);
      const int after =
          nim_sum_ ^ nim_.regions[nim_.region_of[index]].value ^ nim_.value_after[index];
      return add(link.middle, 1 + std::min(after, 4));
    }
    // Only the sticks in a link's middle and at its ends are rated. A stick at an end is described
    // by the joint at that end.
    if (link.middle != link.stick[0] && link.middle != link.stick[1] && !link.is_loop())
      add(link.middle, kHalves);
    for (int side = 0; side < (link.end[0] == link.end[1] || link.length == 0 ? 1 : 2); side++) {
      const int end = link.end[side];
      if (side && link.stick[0] == link.stick[1]) break;
      const bool takes = link.tips() && link.stick[0] == link.stick[1];
      add(link.stick[side], takes ? kTakes : end >= 0 ? 6 + graph_.joints[end].degree : 5 - end);
      if (end < 0 || link.stick[0] == link.stick[1]) continue;
      moves.back().node = {end, -1}, moves.back().tags[0] = kind_of(index, end);
    }
  }

  void describe_control() {
    int short_links = 0, open_regions = 0;
    for (const Nimstring::Region& region : nim_.regions) {
      if (region.value != Nimstring::kUnknown) {
        nim_sum_ ^= region.value;
        continue;
      }
      open_regions++, short_links += int(region.links.size());
    }
    // Each turn uses up a link, and so does each joint as it dissolves.
    const int turns =
        short_links + int(std::ranges::count_if(graph_.joints, [&](const LinkGraph::Joint& joint) {
          return !std::all_of(joint.link.begin(), joint.link.begin() + joint.degree,
                              [&](int link) { return is_solved(link); });
        }));
    globals[std::min(nim_sum_, 4)] = 1;
    globals[5] = sign_of_parity(turns), globals[6] = sign_of_parity(turns + nim_sum_);
    globals[7] = sign_of_parity(short_links + nim_sum_);
    globals[8] = open_regions ? 0 : nim_sum_ ? 1 : -1;
    globals[9] = open_regions == 0, globals[10] = open_regions > 1;
    globals[11] = std::min(short_links, 64) / 16.f;
  }

  // The value is seldom far from what the last player's strategy is sure of.
  void describe_strategy() {
    int tips = 0, greedy = 0;
    for (const LinkGraph::Link& link : graph_.links)
      tips += link.tips(), greedy += LinkShares(link.length, link.tips(), link.is_loop()).greedy;
    const int halves = matching_->last_players_halves;
    const bool is_last = graph_.sticks % 2;
    const int sure = (halves + is_last) / 2, margin = 2 * sure - graph_.boxes;
    base += is_last ? margin : -margin;
    globals[0] = sign_of_parity(is_last), globals[1] = sign_of_parity(halves);
    globals[2 + std::clamp(graph_.boxes - sure - (greedy + !is_last) / 2, 0, 6)] = 1;
    globals[9] = std::min(tips, 8) / 4.f, globals[10] = sign_of_parity(tips);
  }

  void describe_whole() {
    int long_links = 0, long_boxes = 0, loops = 0;
    for (const LinkGraph::Link& link : graph_.links)
      if (link.length >= kLongChain)
        long_links++, long_boxes += link.length, loops += link.is_loop();
    const auto scaled = [](int count, int most) {
      return 4.f * std::clamp(count, -most, most) / most;
    };
    const int boxes = graph_.boxes;
    const float values[] = {
        scaled(boxes, 64),          scaled(links, 96),
        scaled(safe_links, 64),     scaled(long_links, 16),
        scaled(long_boxes, 64),     scaled(long_boxes - 4 * long_links - 4 * loops, 32),
        scaled(base, 24),           4.f * std::clamp(float(base) / boxes, -1.f, 1.f),
        sign_of_parity(safe_links), sign_of_parity(long_links),
        sign_of_parity(boxes),      sign_of_parity(std::abs(extra_turn_ ? base + boxes : base))};
    std::copy(std::begin(values), std::end(values), globals.begin() + 12);
    // The lead has a thermometer encoding, so that neighbouring leads look alike.
    for (int step = 0; step < 24; step++) globals[24 + step] = base > step - 12 ? 0.5f : -0.5f;
  }

  LinkGraph graph_;
  bool extra_turn_ = true;
  Nimstring nim_;
  std::optional<Matching> matching_;
  int nim_sum_ = 0;
};

}  // namespace doublecross
