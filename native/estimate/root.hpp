// The position that the estimating search was asked about, and the answer.
//
// A result of a half may be an even chance or a sure tie. The chances of several moves add up in
// the first case and not in the second. So under the classic rule a position that can end in a tie
// is searched as two games that cannot: with a box more for the mover, and with a box less.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "estimate/expander.hpp"

namespace doublecross {

struct Candidate {
  int stick, visits;
  Belief belief;
  float rank;
};

struct Estimate {
  Belief belief;
  std::vector<Candidate> candidates;  // The best first.
};

class Root {
 public:
  struct Game {
    Node* node;
    int handicap;
  };

  std::vector<Game> games;  // They have the same moves, in the same order.

  static std::vector<int> handicaps(const State& state, bool extra_turn) {
    if (extra_turn && (state.lead + state.boxes()) % 2 == 0) return {-1, 1};
    return {0};
  }

  // The second is null if it is not worth a visit.
  std::array<Node*, 2> most_doubtful_first() const {
    Node *to_win = games.front().node, *to_tie = games.back().node;
    if (to_win == to_tie || to_win->belief.proven.lower > 0) return {to_win};
    if (to_tie->belief.proven.upper < 0) return {to_tie};
    const auto doubt = [](const Node* node) {
      return (variance(node->belief) + kLeastVariance) / (node->visits + 1);
    };
    if (doubt(to_win) > doubt(to_tie)) return {to_win, to_tie};
    return {to_tie, to_win};
  }

  // A proof outranks any belief, and a belief that was searched one that was not.
  Estimate estimate(const std::vector<int>& order) const {
    Estimate estimate{combined([](const Node& node) { return node.belief; }), {}};
    for (const int index : order) estimate.candidates.push_back(candidate(index));
    auto& moves = estimate.candidates;
    std::stable_sort(moves.begin(), moves.end(),
                     [](const Candidate& a, const Candidate& b) { return a.rank > b.rank; });
    // Taking a whole chain and declining its end can begin with the same stick.
    if (moves.size() == 2 && moves[0].stick == moves[1].stick)
      moves = {{moves[0].stick, moves[0].visits + moves[1].visits, estimate.belief, 0}};
    return estimate;
  }

 private:
  static constexpr float kCaution = 0.6f, kLeastVariance = 0.03f;

  static float variance(const Belief& belief) { return belief.result * (1 - belief.result); }

  template <class BeliefOf>
  Belief combined(BeliefOf belief_of) const {
    const Node& any = *games[0].node;
    const int lead = any.lead - games[0].handicap;
    Belief all{0, 0, {lead - any.boxes, lead + any.boxes}};
    for (const auto& [node, handicap] : games) {
      const Belief one = belief_of(*node);
      all.result += one.result / games.size(), all.margin += one.margin / games.size();
      all.proven.lower = std::max(all.proven.lower, one.proven.lower - handicap);
      all.proven.upper = std::min(all.proven.upper, one.proven.upper - handicap);
    }
    all.keep_within_proof();
    return all;
  }

  Candidate candidate(int index) const {
    const auto belief_of = [&](const Node& node) { return node.belief_in(node.edges[index]); };
    Candidate move{games[0].node->edges[index].stick, 0, combined(belief_of), 0};
    float spread = 0;
    for (const Game& game : games) {
      const int visits = game.node->edges[index].visits;
      move.visits += visits;
      spread += std::sqrt(variance(belief_of(*game.node)) / (visits + 1)) / games.size();
    }
    const Bounds proven = move.belief.proven;
    const int tier = proven.lower > 0 ? 2 : proven.upper < 0 ? -2 : 0;
    move.rank = tier + move.belief.worth() - kCaution * spread * !move.belief.is_decided();
    return move;
  }
};

}  // namespace doublecross
