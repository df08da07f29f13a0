// The root of the tree search, and the ranking of its moves.
//
// An expected result of 0.5 may mean an even chance or a sure tie. Several even chances add up to a
// better one, but several sure ties do not. So under the classic rule a position that can end in a
// tie is searched as two games that cannot: with a handicap of one box for the mover, and of one
// box against.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "estimate/expander.hpp"

namespace doublecross {

struct Candidate {
  int stick, visits;
  Value value;
  float rank;
};

struct Estimate {
  Value value;
  std::vector<Candidate> candidates;  // The best first.
  bool uses_network = true;           // Otherwise the values come from the score alone.

  // The classic search tries only one of a joint's sticks to the ground. The others are worth the
  // same, and are listed after it.
  void add_repeated_moves(const Coins& coins) {
    for (auto move = candidates.begin(); move != candidates.end(); move++) {
      const Candidate searched = *move;
      const auto [ground, coin] = std::ranges::minmax(coins.ends(searched.stick));
      if (ground || coins.degree(coin) < 3) continue;
      for (int index = 0; index < coins.degree(coin); index++)
        if (const int stick = coins.string(coin, index);
            stick != searched.stick && !coins.across(stick, coin))
          move = candidates.insert(move + 1, {stick, 0, searched.value, searched.rank});
    }
  }
};

class Root {
 public:
  struct Game {
    Node* node;
    int handicap;
  };

  std::vector<Game> games;

  // Every move of a root is a contender, and both games list them in the same order.
  void add(Node& node, int handicap) {
    std::ranges::sort(node.edges, {},
                      [](const Edge& edge) { return std::pair(edge.stick, edge.passes_turn); });
    node.set_tried(node.edges.size());
    games.push_back({&node, handicap});
  }

  static std::vector<int> handicaps(const State& state, bool extra_turn) {
    if (extra_turn && (state.lead + state.coins.box_count()) % 2 == 0) return {-1, 1};
    return {0};
  }

  // The games in the order in which to try a simulation. The second is null if it is not worth one.
  std::array<Node*, 2> least_certain_first() const {
    Node *to_win = games.front().node, *to_tie = games.back().node;
    if (to_win == to_tie || to_win->value.proven.lower > 0) return {to_win};
    if (to_tie->value.proven.upper < 0) return {to_tie};
    const auto uncertainty = [](const Node* node) {
      return (variance(node->value) + kLeastVariance) / (node->visits + 1);
    };
    if (uncertainty(to_win) > uncertainty(to_tie)) return {to_win, to_tie};
    return {to_tie, to_win};
  }

  // Moves are ranked by a lower confidence bound on their utility, except that a proven win comes
  // first and a proven loss last.
  Estimate estimate(const std::vector<int>& order) const {
    Estimate estimate{combined([](const Node& node) { return node.value; }), {}};
    for (const int index : order) estimate.candidates.push_back(candidate(index));
    auto& moves = estimate.candidates;
    std::stable_sort(moves.begin(), moves.end(),
                     [](const Candidate& a, const Candidate& b) { return a.rank > b.rank; });
    // Taking a whole chain and declining its end can begin with the same stick.
    if (moves.size() == 2 && moves[0].stick == moves[1].stick)
      moves = {{moves[0].stick, moves[0].visits + moves[1].visits, estimate.value, 0}};
    return estimate;
  }

 private:
  static constexpr float kCaution = 0.6f, kLeastVariance = 0.03f;

  static float variance(const Value& value) { return value.result * (1 - value.result); }

  template <class ValueOf>
  Value combined(ValueOf get_value) const {
    const Node& any = *games[0].node;
    const int lead = any.lead - games[0].handicap;
    Value all{0, 0, {lead - any.boxes, lead + any.boxes}};
    for (const auto& [node, handicap] : games) {
      const Value one = get_value(*node);
      all.result += one.result / games.size(), all.margin += one.margin / games.size();
      all.proven.lower = std::max(all.proven.lower, one.proven.lower - handicap);
      all.proven.upper = std::min(all.proven.upper, one.proven.upper - handicap);
    }
    all.clamp_to_bounds();
    return all;
  }

  Candidate candidate(int index) const {
    const auto get_value = [&](const Node& node) { return node.value_of(node.edges[index]); };
    Candidate move{games[0].node->edges[index].stick, 0, combined(get_value), 0};
    float spread = 0;
    for (const Game& game : games) {
      const int visits = game.node->edges[index].visits;
      move.visits += visits;
      spread += std::sqrt(variance(get_value(*game.node)) / (visits + 1)) / games.size();
    }
    const Bounds proven = move.value.proven;
    const int tier = proven.lower > 0 ? 2 : proven.upper < 0 ? -2 : 0;
    move.rank = tier + move.value.utility() - kCaution * spread * !move.value.is_decided();
    return move;
  }
};

}  // namespace doublecross
