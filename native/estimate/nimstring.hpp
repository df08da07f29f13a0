// Nimstring is the fight for control: whoever must first open a long chain or a loop loses. Nobody
// cuts a long link, so the short links fall into regions, and a position's value is the exclusive
// or of theirs (Berlekamp, Conway and Guy, Winning Ways, chapter 16).
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "estimate/link_graph.hpp"
#include "rules/dominance.hpp"

namespace doublecross {

// Of a position with nothing to take.
class Nimstring {
 public:
  static constexpr int kUnknown = -1;

  struct Region {
    std::span<const int> links;
    int value = kUnknown;
  };

  std::vector<Region> regions;
  std::vector<int> region_of;    // By link; -1 for a long one.
  std::vector<int> value_after;  // By link: its region's value once it is opened, if known.

  // Regions with more than `most_links` are left unknown. Time and memory double with each.
  void set(const LinkGraph& graph, int most_links) {
    const size_t count = graph.links.size();
    graph_ = &graph;
    regions.clear(), region_of.assign(count, -1), value_after.assign(count, kUnknown);
    place_.resize(count), members_.clear(), members_.reserve(count);
    for (size_t first = 0; first < count; first++) {
      const size_t start = members_.size();
      join(int(first), start);
      if (members_.size() == start) continue;
      for (size_t at = start; at < members_.size(); at++)
        for (const int end : graph.links[members_[at]].end)
          for (int way = 0; end >= 0 && way < graph.joints[end].degree; way++)
            join(graph.joints[end].link[way], start);
      regions.push_back({std::span(members_).subspan(start)});
      if (int(regions.back().links.size()) <= most_links) solve(regions.back());
    }
  }

 private:
  static constexpr uint8_t kNotYet = 255;

  // What lies at one end of a short link.
  struct End {
    uint32_t others = 0;  // The joint's other short links.
    int long_links = 3;   // As many as keep it a joint for good, if it is none.
  };

  // Adds a short link to the region that is being listed, from `start` in `members_`.
  void join(int link, size_t start) {
    if (region_of[link] >= 0 || graph_->links[link].length >= kLongChain) return;
    region_of[link] = int(regions.size()), place_[link] = int(members_.size() - start);
    members_.push_back(link);
  }

  void solve(Region& region) {
    links_ = region.links;
    ends_.assign(region.links.size(), {});
    for (const int link : region.links) {
      for (const int side : {0, 1}) {
        const int joint = graph_->links[link].end[side];
        if (joint < 0) continue;
        End& end = ends_[place_[link]][side] = {0, 0};
        for (int way = 0; way < graph_->joints[joint].degree; way++) {
          const int other = graph_->joints[joint].link[way];
          end.long_links += region_of[other] < 0;
          if (region_of[other] >= 0 && other != link) end.others |= 1u << place_[other];
        }
      }
    }
    const uint32_t all = (1u << region.links.size()) - 1;
    known_.assign(all + 1, kNotYet);
    region.value = value_of(all);
    for (const int link : region.links) value_after[link] = value_of(all ^ 1u << place_[link]);
  }

  // The links of the chain that one now lies on, or 0 if that is long.
  uint32_t short_chain(uint32_t left, int first) const {
    uint32_t chain = 1u << first;
    int length = graph_->links[links_[first]].length;
    for (int side : {0, 1}) {
      for (int at = first;;) {
        const End& end = ends_[at][side];
        const uint32_t others = end.others & left;
        if (std::popcount(others) + end.long_links > 1) break;
        if (end.long_links) return 0;
        const int joint = graph_->links[links_[at]].end[side];
        at = std::countr_zero(others), chain |= others;
        const LinkGraph::Link& next = graph_->links[links_[at]];
        side = next.end[0] == joint;
        if ((length += 1 + next.length) >= kLongChain) return 0;
      }
    }
    return chain;
  }

  int value_of(uint32_t left) {
    if (known_[left] != kNotYet) return known_[left];
    uint32_t reached = 0;
    for (uint32_t untried = left; untried;) {
      const uint32_t chain = short_chain(left, std::countr_zero(untried));
      untried &= (untried - 1) & ~chain;
      if (chain) reached |= 1u << value_of(left ^ chain);
    }
    return known_[left] = uint8_t(std::countr_one(reached));
  }

  const LinkGraph* graph_ = nullptr;
  std::vector<int> members_;    // The links of every region, one region after another.
  std::vector<int> place_;      // By link: its bit in its region.
  std::span<const int> links_;  // Of the region that is being solved.
  std::vector<std::array<End, 2>> ends_;
  std::vector<uint8_t> known_;
};

}  // namespace doublecross
