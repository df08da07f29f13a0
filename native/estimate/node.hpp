// A node of the tree search, with its proven bounds and its estimated value.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "graph/bounds.hpp"

namespace doublecross {

struct Node;

// A node's value for the player to move: the expected result from 0 to 1, the expected final
// margin, and proven bounds on that margin.
struct Value {
  float result, margin;
  Bounds proven;

  bool is_decided() const {
    return (proven.lower > 0) | (proven.upper < 0) | (proven.lower == proven.upper);
  }

  Value flipped() const { return {1 - result, -margin, {-proven.upper, -proven.lower}}; }

  // Only a proof makes a result certain.
  void clamp_to_bounds() {
    constexpr float kDoubt = 1e-4f;
    const auto result_of = [](int margin) { return margin > 0 ? 1.f : margin < 0 ? 0.f : 0.5f; };
    result = std::clamp(std::clamp(result, kDoubt, 1 - kDoubt), result_of(proven.lower),
                        result_of(proven.upper));
    margin = std::clamp(margin, float(proven.lower), float(proven.upper));
  }

  // What the search maximises. It is mostly the result, with a little of the margin so that play
  // stays sensible in a decided game.
  float utility() const { return result + 0.02f * margin / (std::abs(margin) + 12); }
};

// A move: one stick or, under the classic rule, the run of captures that the stick begins.
struct Edge {
  Node* child = nullptr;
  float prior_result = 0.5f, prior_margin = 0;
  int visits = 0;
  int16_t stick = 0, virtual_loss = 0;
  bool passes_turn = true;
};

struct Node {
  // A parent reads the first two for each of its children, so they share a cache line.
  Value value{};
  int visits = 0, proofs_tried = 0;
  std::string open;  // A bit for each stick of the board.
  int lead = 0, boxes = 0, links = 0;
  std::vector<Edge> edges;
  // The edges before this one have been tried. This one is the best of the others, so the search
  // need look no further.
  size_t first_untried = 0;
  bool lists_every_move = true;

  // How far the moves' chances add up, from 0 (only the best counts) to 1 (they are independent).
  float independence = 0;

  std::span<Edge> contenders() { return {edges.data(), std::min(first_untried + 1, edges.size())}; }

  // Counts this many edges as tried, and moves the best of the others up behind them.
  void set_tried(size_t count) {
    first_untried = count, untried_fail_ = 1;
    if (count == edges.size()) return;
    const auto untried = std::span(edges).subspan(count);
    std::swap(untried[0], *std::ranges::max_element(untried, {}, &Edge::prior_result));
    for (const Edge& edge : untried.subspan(1)) untried_fail_ *= chance_to_fail(edge.prior_result);
  }

  // The search compares very many edges, so this leaves out the clamping that `value_of` does.
  Value rough_value_of(const Edge& edge) const {
    if (!edge.child) return {edge.prior_result, edge.prior_margin, {lead - boxes, lead + boxes}};
    Value found = edge.passes_turn ? edge.child->value.flipped() : edge.child->value;
    // The policy's estimate of the move is mixed in, with a weight that falls as the child is
    // visited.
    const bool mixes = (edges.size() > 2) & !found.is_decided();
    const float trust = kTrustInPolicy * mixes / (1 + edge.child->visits);
    found.result += trust * (edge.prior_result - found.result);
    return found;
  }

  Value value_of(const Edge& edge) const {
    Value found = rough_value_of(edge);
    found.proven.upper = std::min(found.proven.upper, value.proven.upper);
    found.clamp_to_bounds();
    return found;
  }

  // Sets the independence at which the policy's estimates of the moves combine to the network's
  // value of the position. It is then scaled down, because searched moves turn out more alike than
  // that. Late in the game some is added, since a search there finds wins that the network misses.
  void fit_independence() {
    constexpr float kShareOfFit = 0.7f, kAddedLate = 0.15f, kEarlyLinks = 32, kLateLinks = 22;
    const Chances chances = chances_of_moves();
    const float needed = std::log((1 - value.result) / (1 - chances.best.result));
    const float fit = chances.others_fail < 0 ? needed / chances.others_fail : 0;
    const float lateness = std::clamp((kEarlyLinks - links) / (kEarlyLinks - kLateLinks), 0.f, 1.f);
    independence = kShareOfFit * std::clamp(fit, 0.f, 1.f) + kAddedLate * lateness;
  }

  // Recomputes the node's value from its children's. A position is won if any move wins, so its
  // chance is higher than that of its best move.
  void back_up() {
    const Chances chances = chances_of_moves();
    value.proven.lower = std::max(value.proven.lower, chances.proven.lower);
    if (lists_every_move) value.proven.upper = std::min(value.proven.upper, chances.proven.upper);
    value.result = 1 - (1 - chances.best.result) * std::exp(independence * chances.others_fail);
    value.margin = chances.best.margin;
    value.clamp_to_bounds();
  }

 private:
  static constexpr float kTrustInPolicy = 0.3f;

  struct Chances {
    Value best;
    float others_fail;  // The logarithm of the chance that no other move wins.
    Bounds proven;
  };

  double untried_fail_ = 1;  // The chance that no edge after `first_untried` wins.

  static float chance_to_fail(float result) { return std::max(1 - result, 1e-4f); }

  Chances chances_of_moves() {
    const auto chance_of_no_win = [](const Value& move) {
      return chance_to_fail(move.result * (move.proven.upper > 0));
    };
    Bounds proven{lead - boxes, lead - boxes};
    double all_fail = untried_fail_;
    const Edge* best = edges.data();
    float most = -INFINITY;
    for (const Edge& edge : contenders()) {
      const Value move = rough_value_of(edge);
      proven.lower = std::max(proven.lower, move.proven.lower);
      proven.upper = std::max(proven.upper, move.proven.upper);
      best = move.utility() > most ? &edge : best, most = std::max(most, move.utility());
      all_fail *= chance_of_no_win(move);
    }
    const double others_fail = std::max(all_fail, 1e-300) / chance_of_no_win(rough_value_of(*best));
    return {value_of(*best), value.proven.upper > 0 ? float(std::log(others_fail)) : 0, proven};
  }
};

}  // namespace doublecross
