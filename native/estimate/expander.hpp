// The work that a thread of the tree search does outside the lock: evaluating new nodes, and
// proving them with the exact solver.
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "estimate/network.hpp"
#include "estimate/node.hpp"
#include "exact/solver.hpp"

namespace doublecross {

// About how many seconds it takes to prove who wins. The time grows exponentially with the links.
inline double proof_seconds(int links, bool extra_turn) {
  return extra_turn ? 7e-4 * std::pow(1.68, links - 20) : 0.2 * std::pow(1.8, links - 24);
}

struct State {
  Coins coins;
  int lead;

  int boxes() const {
    int count = 0;
    for (int coin = 1; coin < coins.coin_count(); coin++) count += coins.degree(coin) > 0;
    return count;
  }

  std::string open() const {
    std::string bits((coins.stick_count() + 7) / 8, 0);
    for (int stick = 0; stick < coins.stick_count(); stick++)
      bits[stick / 8] |= char(coins.is_open(stick) << stick % 8);
    return bits;
  }
};

class Expander {
 public:
  Expander(const Network& network, const Coins& board, bool extra_turn, Solver& solver)
      : network_(network), board_(board), extra_turn_(extra_turn), solver_(solver) {}

  State state_of(const Node& node) const {
    State state{board_, node.lead};
    for (int stick = 0; stick < board_.stick_count(); stick++)
      if (!(node.open[stick / 8] >> stick % 8 & 1)) state.coins.cut(stick);
    return state;
  }

  // The state after a move, and after any captures that leave the player no choice.
  State after(State state, int stick, bool passes_turn) const {
    if (extra_turn_ && state.coins.has_capture()) {
      const Captures offer = take_captures(state.coins);
      state.lead += offer.boxes;
      if (passes_turn) state.lead = 2 * offer.decline - state.lead;
      return state;
    }
    state.lead = -(state.lead + state.coins.cut(stick));
    if (extra_turn_ && state.coins.has_capture()) {
      Coins rest = state.coins;
      if (const Captures offer = take_captures(rest); !offer.decline)
        return {std::move(rest), state.lead + offer.boxes};
    }
    return state;
  }

  // The network is not shown classic positions with boxes on offer. Such a node gets its value from
  // its children: taking all, and declining.
  Node node_for(const State& state) const {
    Node node;
    node.open = state.open(), node.lead = state.lead, node.boxes = state.boxes();
    node.value = {0.5f, float(node.lead), {node.lead - node.boxes, node.lead + node.boxes}};
    if (extra_turn_ && state.coins.has_capture()) {
      list_captures(state.coins, node);
    } else if (node.boxes) {
      const Features features(state.coins, extra_turn_, state.lead);
      node.links = features.links;
      extra_turn_ ? list_classic_moves(features, node) : list_alternate_moves(features, node);
    }
    node.value.clamp_to_bounds();
    return node;
  }

  // Tries to prove who wins, within the nodes that this many seconds usually allow.
  Bounds prove(const Node& node, Bounds bounds, double seconds, Limits limits) const {
    const std::vector<Stick> sticks = state_of(node).coins.open_sticks();
    if (sticks.size() > kMaxSticks) return bounds;
    limits.threads = 1,
    limits.nodes = solver_.nodes() + uint64_t(seconds * (extra_turn_ ? 4e6 : 3e5));
    for (const int beta : {1, 0}) {
      if (bounds.decides(beta)) continue;
      const auto answer = solver_.test(sticks, extra_turn_, beta - node.lead, limits);
      if (!answer) break;
      const int bound = node.lead + answer->bound;
      (bound >= beta ? bounds.lower : bounds.upper) = bound;
    }
    return bounds;
  }

 private:
  // With more safe moves than this, it is too early for a sacrifice to be judged.
  static constexpr int kFewSafeMoves = 32;
  // The network was trained on no position with more safe moves than the first of these. Its weight
  // in the evaluation falls from there, and is 0 at the second. Its weight also falls in positions
  // with more links than the third.
  static constexpr int kFamiliarSafeMoves = 32, kMostSafeMoves = 46, kFamiliarLinks = 64;
  static constexpr int kFamiliarAlternateLinks = 144;
  static constexpr float kErrorOfMargin = 0.2f;

  static float chance(float logit) { return 1 / (1 + std::exp(-logit)); }

  static void list_captures(Coins coins, Node& node) {
    const Captures offer = take_captures(coins);
    node.edges.push_back({.stick = int16_t(offer.take_stick), .passes_turn = false});
    if (offer.decline) node.edges.push_back({.stick = int16_t(offer.decline_stick)});
  }

  void list_classic_moves(const Features& features, Node& node) const {
    const Evaluation evaluation = classic_evaluation(features, node.boxes);
    node.value.result = chance(evaluation.result), node.value.margin = evaluation.margin;
    const bool only_safe = features.safe_links > kFewSafeMoves;
    node.lists_every_move = !only_safe;
    for (size_t index = 0; index < features.moves.size(); index++) {
      const Features::Move& move = features.moves[index];
      if (only_safe && move.offered) continue;
      node.edges.push_back({.prior_result = chance(evaluation.policy[index]),
                            .prior_margin = evaluation.margin - move.offered,
                            .stick = int16_t(move.stick)});
    }
    node.value.clamp_to_bounds();
    node.fit_independence();
  }

  // Blends the network's evaluation with one from the score alone, where the network is out of its
  // depth.
  Evaluation classic_evaluation(const Features& features, int boxes) const {
    const float box = 1 / std::sqrt(float(boxes)), score = box * features.base;
    const float early =
        float(kMostSafeMoves - features.safe_links) / (kMostSafeMoves - kFamiliarSafeMoves);
    const float weight =
        std::clamp(early, 0.f, 1.f) * std::min(1.f, float(kFamiliarLinks) / features.links);
    Evaluation evaluation = weight ? network_.evaluate(features)
                                   : Evaluation{0, 0, std::vector<float>(features.moves.size())};
    evaluation.result = std::lerp(score, evaluation.result, weight);
    evaluation.margin = std::lerp(float(features.base), evaluation.margin, weight);
    for (size_t index = 0; index < features.moves.size(); index++) {
      const float cost = features.moves[index].offered > 0;
      evaluation.policy[index] = std::lerp(score - box * cost, evaluation.policy[index], weight);
    }
    return evaluation;
  }

  // Under the alternate rule a game is a sum of small gains, so the expected result follows from
  // the margin and its likely error.
  void list_alternate_moves(const Features& features, Node& node) const {
    const Evaluation evaluation = network_.evaluate(features);
    const float margin = node.lead + evaluation.margin;
    const float unfamiliarity = std::max(1.f, float(features.links) / kFamiliarAlternateLinks);
    const float error = kErrorOfMargin * std::sqrt(float(features.links)) * unfamiliarity;
    node.value.result = chance(margin / error), node.value.margin = margin;
    node.lists_every_move = false;
    const float least_loss = *std::min_element(evaluation.policy.begin(), evaluation.policy.end());
    for (size_t index = 0; index < features.moves.size(); index++) {
      const float kept = margin - evaluation.policy[index] + least_loss;
      node.edges.push_back({.prior_result = chance(kept / error),
                            .prior_margin = kept,
                            .stick = int16_t(features.moves[index].stick)});
    }
  }

  const Network& network_;
  const Coins& board_;
  const bool extra_turn_;
  Solver& solver_;
};

}  // namespace doublecross
