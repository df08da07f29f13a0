// A position in the estimating search, with what is proven of it and what is only believed.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "graph/bounds.hpp"

namespace doublecross {

struct Node;

// Values are for the player to move: a result from 0 to 1, and the final margin.
struct Belief {
  float result, margin;
  Bounds proven;

  bool is_decided() const {
    return proven.lower > 0 || proven.upper < 0 || proven.lower == proven.upper;
  }

  Belief for_the_other() const { return {1 - result, -margin, {-proven.upper, -proven.lower}}; }

  // Only a proof makes a result certain.
  void keep_within_proof() {
    constexpr float kDoubt = 1e-4f;
    const auto result_of = [](int margin) { return margin > 0 ? 1.f : margin < 0 ? 0.f : 0.5f; };
    result = std::clamp(std::clamp(result, kDoubt, 1 - kDoubt), result_of(proven.lower),
                        result_of(proven.upper));
    margin = std::clamp(margin, float(proven.lower), float(proven.upper));
  }

  // Mostly the result, and a little the margin so that play stays sensible in a decided game.
  float worth() const { return result + 0.02f * margin / (std::abs(margin) + 12); }
};

// A stick or, under the classic rule, all the captures that it starts.
struct Edge {
  Node* child = nullptr;
  float first_guess = 0.5f, first_margin = 0;
  int visits = 0;
  int16_t stick = 0, threads_inside = 0;
  bool passes_turn = true;
};

struct Node {
  std::string open;  // A bit for each stick of the board.
  int lead = 0, boxes = 0, links = 0;
  Belief belief{};
  std::vector<Edge> edges;
  bool lists_every_move = true;
  int visits = 0, proofs_tried = 0;

  // How far the moves' chances add up, from 0 (only the best counts) to 1 (they are independent).
  float independence = 0;

  Belief belief_in(const Edge& edge) const {
    Belief found{edge.first_guess, edge.first_margin, {lead - boxes, lead + boxes}};
    if (edge.child) {
      found = edge.passes_turn ? edge.child->belief.for_the_other() : edge.child->belief;
      // Two opinions are better than one, until a search has outgrown the first.
      const float trust = edges.size() > 2 ? 0.3f / (1 + edge.child->visits) : 0;
      found.result += trust * (edge.first_guess - found.result);
    }
    found.proven.upper = std::min(found.proven.upper, belief.proven.upper);
    found.keep_within_proof();
    return found;
  }

  // Finds the independence at which the moves' first guesses give the network's own result. Moves
  // that have been searched turn out more alike than that.
  void fit_independence() {
    constexpr float kShareOfFit = 0.7f;
    const Chances chances = chances_of_moves();
    const float needed = std::log((1 - belief.result) / (1 - chances.best.result));
    const float fit = chances.others_fail < 0 ? needed / chances.others_fail : 0;
    independence = kShareOfFit * std::clamp(fit, 0.f, 1.f);
  }

  // A position is won if any move wins, so its chance is more than its best move's.
  void take_in_moves() {
    const Chances chances = chances_of_moves();
    belief.proven.lower = std::max(belief.proven.lower, chances.proven.lower);
    if (lists_every_move) belief.proven.upper = std::min(belief.proven.upper, chances.proven.upper);
    belief.result = 1 - (1 - chances.best.result) * std::exp(independence * chances.others_fail);
    belief.margin = chances.best.margin;
    belief.keep_within_proof();
  }

 private:
  struct Chances {
    Belief best;
    float others_fail;  // The logarithm of the chance that no other move wins.
    Bounds proven;
  };

  Chances chances_of_moves() const {
    Chances chances{{-1, 0, {}}, 0, {lead - boxes, lead - boxes}};
    double all_fail = 1;
    const auto count = [&](const Belief& move) {
      if (move.proven.upper > 0 && move.result > 0) all_fail *= std::max(1 - move.result, 1e-4f);
    };
    for (const Edge& edge : edges) {
      Belief move = belief_in(edge);
      chances.proven.lower = std::max(chances.proven.lower, move.proven.lower);
      chances.proven.upper = std::max(chances.proven.upper, move.proven.upper);
      if (move.worth() > chances.best.worth()) std::swap(move, chances.best);
      count(move);
    }
    chances.others_fail = float(std::log(std::max(all_fail, 1e-300)));
    return chances;
  }
};

}  // namespace doublecross
