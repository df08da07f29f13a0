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
};

class Expander {
 public:
  // The classic network has seen no position with many more links, so it is not asked about one.
  static constexpr int kMostLinks = 160;

  Expander(const Network& network, const Coins& board, bool extra_turn, size_t table_bytes)
      : network_(network), extra_turn_(extra_turn), solver_(table_bytes), state_{board, 0} {}

  // The result lasts until the next call.
  State& state_of(const Node& node) {
    state_.coins.set_open(node.open), state_.lead = node.lead;
    return state_;
  }

  // Makes a move, and then any captures that leave the player no choice.
  void play(State& state, const Edge& edge) const {
    if (extra_turn_ && state.coins.has_capture()) {
      const Captures offer = take_captures(state.coins);
      state.lead += offer.boxes;
      if (edge.passes_turn) state.lead = 2 * offer.decline - state.lead;
      return;
    }
    state.lead = -(state.lead + state.coins.cut(edge.stick));
    if (extra_turn_ && state.coins.has_capture()) {
      Coins rest = state.coins;
      if (const Captures offer = take_captures(rest); !offer.decline)
        state = {std::move(rest), state.lead + offer.boxes};
    }
  }

  // The network is not shown classic positions with boxes on offer. Such a node gets its value from
  // its children: taking all, and declining.
  Node node_for(const State& state, std::string open) {
    Node node;
    node.open = std::move(open), node.lead = state.lead, node.boxes = state.coins.box_count();
    node.value = {0.5f, float(node.lead), {node.lead - node.boxes, node.lead + node.boxes}};
    if (extra_turn_ && state.coins.has_capture()) {
      list_captures(state.coins, node);
    } else if (node.boxes) {
      features_.set(state.coins, extra_turn_, state.lead);
      node.links = features_.links, node.edges.reserve(features_.moves.size());
      extra_turn_ ? list_classic_moves(features_, node) : list_alternate_moves(features_, node);
    }
    node.value.clamp_to_bounds();
    return node;
  }

  // The proofs below one root have many positions in common. If the root's links fit a mask, they
  // all use its masks, and so each proof finds the table as the earlier ones left it.
  void set_root(Coins root) {
    mask_root_.reset();
    if (!extra_turn_) return;
    take_captures(root);
    if (root.open_sticks().size() <= kMaxSticks &&
        Solver::fits_mask(CompressedCoins<Classic>(root)))
      mask_root_ = std::move(root);
  }

  // Tries to prove who wins, within the nodes that this many seconds usually allow. The node must
  // follow from the root.
  Bounds prove(const Node& node, Bounds bounds, double seconds, Limits limits) {
    const Coins& coins = state_of(node).coins;
    const std::vector<Stick> sticks = coins.open_sticks();
    if (sticks.size() > kMaxSticks) return bounds;
    limits.threads = 1,
    limits.nodes = solver_.nodes() + uint64_t(seconds * (extra_turn_ ? 4e6 : 3e5));
    for (const int beta : {1, 0}) {
      if (bounds.decides(beta)) continue;
      const auto answer =
          mask_root_ ? solver_.test(coins, true, beta - node.lead, limits, {&*mask_root_, false})
                     : solver_.test(sticks, extra_turn_, beta - node.lead, limits);
      if (!answer) break;
      const int bound = node.lead + answer->bound;
      (bound >= beta ? bounds.lower : bounds.upper) = bound;
    }
    return bounds;
  }

 private:
  // With more safe moves than this, it is too early for a sacrifice to be judged.
  static constexpr int kFewSafeMoves = 32;
  static constexpr int kFamiliarAlternateLinks = 144;
  static constexpr float kErrorOfMargin = 0.2f;

  static float chance(float logit) { return 1 / (1 + std::exp(-logit)); }

  static void list_captures(Coins coins, Node& node) {
    const Captures offer = take_captures(coins);
    node.edges.push_back({.stick = int16_t(offer.take_stick), .passes_turn = false});
    if (offer.decline) node.edges.push_back({.stick = int16_t(offer.decline_stick)});
    node.set_tried(node.edges.size());
  }

  void list_classic_moves(const Features& features, Node& node) {
    const Evaluation& evaluation = features.links > kMostLinks
                                       ? by_score(features, node.boxes)
                                       : network_.evaluate(features, workspace_);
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
    node.set_tried(0), node.fit_independence();
  }

  // A lead counts for more as fewer boxes are left, and a sacrifice costs a box.
  const Evaluation& by_score(const Features& features, int boxes) {
    const float box = 1 / std::sqrt(float(boxes));
    by_score_.result = box * features.base, by_score_.margin = float(features.base);
    by_score_.policy.clear();
    for (const Features::Move& move : features.moves)
      by_score_.policy.push_back(by_score_.result - box * (move.offered > 0));
    return by_score_;
  }

  // Under the alternate rule a game is a sum of small gains, so the expected result follows from
  // the margin and its likely error.
  void list_alternate_moves(const Features& features, Node& node) {
    const Evaluation& evaluation = network_.evaluate(features, workspace_);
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
    node.set_tried(0);
  }

  const Network& network_;
  const bool extra_turn_;
  Solver solver_;
  std::optional<Coins> mask_root_;
  State state_;
  Features features_;
  Network::Workspace workspace_;
  Evaluation by_score_;
};

}  // namespace doublecross
