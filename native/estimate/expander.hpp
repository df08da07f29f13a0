// One thread's slow work in the estimating search: making nodes, and proving them.
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "estimate/network.hpp"
#include "estimate/node.hpp"
#include "exact/solver.hpp"

namespace doublecross {

// About how long it takes to prove who wins, in seconds. Each link multiplies it.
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

  // Captures that leave no choice are made at once.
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

  // A node with captures on offer under the classic rule has no belief until it has children.
  Node node_for(const State& state) const {
    Node node;
    node.open = state.open(), node.lead = state.lead, node.boxes = state.boxes();
    node.belief = {0.5f, float(node.lead), {node.lead - node.boxes, node.lead + node.boxes}};
    if (extra_turn_ && state.coins.has_capture()) {
      list_captures(state.coins, node);
    } else if (node.boxes) {
      const Features features(state.coins, extra_turn_, state.lead);
      node.links = features.links;
      extra_turn_ ? list_classic_moves(features, node) : list_alternate_moves(features, node);
    }
    node.belief.keep_within_proof();
    return node;
  }

  // Asks who wins, in about this many seconds' worth of nodes.
  Bounds prove(const Node& node, Bounds bounds, double seconds, Limits limits) const {
    const std::vector<Stick> sticks = state_of(node).coins.open_sticks();
    if (sticks.size() > kMaxSticks) return bounds;
    limits.threads = 1,
    limits.nodes = solver_.nodes() + uint64_t(seconds * (extra_turn_ ? 4e6 : 3e5));
    for (const int beta : {1, 0}) {
      if (bounds.settle(beta)) continue;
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
  // Between these counts of safe moves, the network's say falls to nothing: it has learned from no
  // position so early. Nor has it seen many more links than the third.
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
    const Opinion opinion = classic_opinion(features, node.boxes);
    node.belief.result = chance(opinion.result), node.belief.margin = opinion.margin;
    const bool only_safe = features.safe_links > kFewSafeMoves;
    node.lists_every_move = !only_safe;
    for (size_t index = 0; index < features.moves.size(); index++) {
      const Features::Move& move = features.moves[index];
      if (only_safe && move.offered) continue;
      node.edges.push_back({.first_guess = chance(opinion.ratings[index]),
                            .first_margin = opinion.margin - move.offered,
                            .stick = int16_t(move.stick)});
    }
    node.belief.keep_within_proof();
    node.fit_independence();
  }

  // What the network cannot judge is judged by the score.
  Opinion classic_opinion(const Features& features, int boxes) const {
    const float box = 1 / std::sqrt(float(boxes)), score = box * features.base;
    const float early =
        float(kMostSafeMoves - features.safe_links) / (kMostSafeMoves - kFamiliarSafeMoves);
    const float say =
        std::clamp(early, 0.f, 1.f) * std::min(1.f, float(kFamiliarLinks) / features.links);
    Opinion opinion = say ? network_.evaluate(features)
                          : Opinion{0, 0, std::vector<float>(features.moves.size())};
    opinion.result = std::lerp(score, opinion.result, say);
    opinion.margin = std::lerp(float(features.base), opinion.margin, say);
    for (size_t index = 0; index < features.moves.size(); index++) {
      const float cost = features.moves[index].offered > 0;
      opinion.ratings[index] = std::lerp(score - box * cost, opinion.ratings[index], say);
    }
    return opinion;
  }

  // Here a game is a sum of small gains, so a result follows from the margin and its error.
  void list_alternate_moves(const Features& features, Node& node) const {
    const Opinion opinion = network_.evaluate(features);
    const float margin = node.lead + opinion.margin;
    const float strangeness = std::max(1.f, float(features.links) / kFamiliarAlternateLinks);
    const float error = kErrorOfMargin * std::sqrt(float(features.links)) * strangeness;
    node.belief.result = chance(margin / error), node.belief.margin = margin;
    node.lists_every_move = false;
    const float least_loss = *std::min_element(opinion.ratings.begin(), opinion.ratings.end());
    for (size_t index = 0; index < features.moves.size(); index++) {
      const float kept = margin - opinion.ratings[index] + least_loss;
      node.edges.push_back({.first_guess = chance(kept / error),
                            .first_margin = kept,
                            .stick = int16_t(features.moves[index].stick)});
    }
  }

  const Network& network_;
  const Coins& board_;
  const bool extra_turn_;
  Solver& solver_;
};

}  // namespace doublecross
