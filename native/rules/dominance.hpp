// Dominance pruning under the classic rule: the links that need not be opened, because another is
// at least as good. A `Graph` is a Position or an InPlacePosition.
#pragma once

#include "graph/position.hpp"

namespace doublecross {

constexpr int kLongChain = 3;

// Whether the link is a loop that hangs from the rest by one other link, its stalk. Opening the
// stalk is never worse than opening such a loop.
template <class Graph>
bool is_on_stalk(const Link& link, const Graph& graph) {
  return link.low == link.high && graph.degree_of(link.low) == 3;
}

// Is `shorter`, which has the same ends as `link` and is no longer, at least as good to open?
//
// Opening either leaves the same graph, but for the length of the one link that the other has
// become part of. If that link is long either way, k more coins on it change the value by at most
// k. Opening the longer link gives k more away, so it is never the better move.
template <class Graph>
bool dominates(const Link& shorter, const Link& link, const Graph& graph) {
  if ((shorter.length == link.length) | (shorter.length >= kLongChain)) return true;
  // Loose chains of one and two coins also differ in value by no more than that coin.
  if (link.is_loose()) return link.length < kLongChain;

  // The move dissolves each end that has three links, which joins the shorter link to that end's
  // third.
  const auto if_dissolving = [&](int end) {
    return graph.degree_of(end) == 3 ? end : int{kNoVertex};
  };
  const int low = if_dissolving(link.low), high = if_dissolving(link.high);
  const int dissolving = (low != kNoVertex) + (high != kNoVertex);
  return dissolving && dissolving + graph.length_around(low, high) - link.length >= kLongChain;
}

}  // namespace doublecross
