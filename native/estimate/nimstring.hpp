// Nimstring is the fight for control: whoever must first open a long chain or a loop loses. Nobody
// cuts a long link, so the short links fall into regions, and a position's value is the exclusive
// or of theirs (Berlekamp, Conway and Guy, Winning Ways, chapter 16).
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "estimate/link_graph.hpp"
#include "rules/dominance.hpp"

namespace doublecross {

// Of a position with nothing to take.
class Nimstring {
 public:
  static constexpr int kUnknown = -1;

  struct Region {
    std::vector<int> links;
    int value = kUnknown;
  };

  std::vector<Region> regions;
  std::vector<int> region_of;    // By link; -1 for a long one.
  std::vector<int> value_after;  // By link: its region's value once it is opened, if known.

  // Regions with more than `most_links` are left unknown. Time and memory double with each.
  Nimstring(const LinkGraph& graph, int most_links)
      : region_of(graph.links.size(), -1),
        value_after(graph.links.size(), kUnknown),
        graph_(graph),
        place_(graph.links.size()) {
    for (size_t first = 0; first < graph.links.size(); first++) {
      if (!join(int(first), true)) continue;
      std::vector<int>& links = regions.back().links;
      for (size_t at = 0; at < links.size(); at++)
        for (const int end : graph.links[links[at]].end)
          for (int way = 0; end >= 0 && way < graph.joints[end].degree; way++)
            join(graph.joints[end].link[way], false);
      if (int(links.size()) <= most_links) solve(regions.back());
    }
  }

 private:
  static constexpr uint8_t kNotYet = 255;

  // What lies at one end of a short link.
  struct End {
    uint32_t others = 0;  // The joint's other short links.
    int long_links = 3;   // As many as keep it a joint for good, if it is none.
  };

  bool join(int link, bool starts_region) {
    if (region_of[link] >= 0 || graph_.links[link].length >= kLongChain) return false;
    if (starts_region) regions.emplace_back();
    region_of[link] = int(regions.size()) - 1, place_[link] = int(regions.back().links.size());
    regions.back().links.push_back(link);
    return true;
  }

  void solve(Region& region) {
    links_ = &region.links;
    ends_.assign(region.links.size(), {});
    for (const int link : region.links) {
      for (const int side : {0, 1}) {
        const int joint = graph_.links[link].end[side];
        if (joint < 0) continue;
        End& end = ends_[place_[link]][side] = {0, 0};
        for (int way = 0; way < graph_.joints[joint].degree; way++) {
          const int other = graph_.joints[joint].link[way];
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
    int length = graph_.links[(*links_)[first]].length;
    for (int side : {0, 1}) {
      for (int at = first;;) {
        const End& end = ends_[at][side];
        const uint32_t others = end.others & left;
        if (std::popcount(others) + end.long_links > 1) break;
        if (end.long_links) return 0;
        const int joint = graph_.links[(*links_)[at]].end[side];
        at = std::countr_zero(others), chain |= others;
        const LinkGraph::Link& next = graph_.links[(*links_)[at]];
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

  const LinkGraph& graph_;
  std::vector<int> place_;  // By link: its bit in its region.
  const std::vector<int>* links_ = nullptr;
  std::vector<std::array<End, 2>> ends_;
  std::vector<uint8_t> known_;
};

}  // namespace doublecross
