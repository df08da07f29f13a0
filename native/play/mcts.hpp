// Monte Carlo tree search with UCB1 and random playouts (UCT), which needs no network. It proves
// nothing. It differs from the textbook in that a node is expanded only after several visits, and
// only with sensible moves.
#pragma once

#include <cmath>
#include <vector>

#include "platform/memory.hpp"
#include "play/playout.hpp"

namespace doublecross {

// The sticks worth trying, the cheapest first. Just one means that the move is forced.
inline std::vector<int> candidate_sticks(const Coins& coins, bool extra_turn, Random& random) {
  // With more safe moves than this, it is too early for a sacrifice to be judged.
  constexpr size_t kFewSafeMoves = 24;
  const bool has_capture = coins.has_capture();
  if (extra_turn && has_capture) {
    Coins rest = coins;
    const Captures offer = take_captures(rest);
    if (offer.is_forced()) return {offer.take_stick};
    return {offer.take_stick, offer.decline_stick};
  }
  std::vector<int> captures, safe;
  std::vector<std::pair<int, int>> sacrifices;
  std::vector<char> seen(coins.stick_count());
  for (int stick = 0; stick < coins.stick_count(); stick++) {
    if (!coins.is_open(stick)) continue;
    const auto [a, b] = coins.ends(stick);
    if (coins.degree(a) == 1 || coins.degree(b) == 1) {
      captures.push_back(stick);
    } else if (coins.degree(a) != 2 && coins.degree(b) != 2) {
      safe.push_back(stick);
    } else if (!seen[stick]) {
      // A chain of two is opened in the middle, where it cannot be declined.
      int middle = stick;
      const Chain chain = chain_at(coins, stick, [&](int other) {
        seen[other] = true;
        if (coins.degree(coins.ends(other)[0]) == 2 && coins.degree(coins.ends(other)[1]) == 2)
          middle = other;
      });
      sacrifices.push_back({chain.coins, middle});
    }
  }
  random.shuffle(safe);
  std::sort(sacrifices.begin(), sacrifices.end());
  if (has_capture) {
    if (!safe.empty()) captures.push_back(safe[0]);
    return captures;
  }
  const size_t safe_count = safe.size();
  for (const auto& [boxes, stick] : sacrifices)
    if (safe_count <= kFewSafeMoves && (boxes < 3 || !extra_turn || safe_count == 0))
      safe.push_back(stick);
  return safe;
}

class MonteCarloTree {
 public:
  // `lead` is how many boxes the mover is ahead, and `options` are the sticks to choose among.
  MonteCarloTree(const Coins& root, const std::vector<int>& options, bool extra_turn, int lead,
                 uint64_t seed)
      : root_(root),
        options_(options),
        coins_(root),
        extra_turn_(extra_turn),
        lead_(lead),
        random_(seed),
        nodes_(1) {
    // Copying a large tree would hold up the heartbeat. Memory costs nothing until it is touched.
    nodes_.reserve(max_nodes_ + root.stick_count());
    expand(0);
  }

  void run_playout() {
    coins_ = root_;
    path_.clear();
    // The margin and sign are from the side of the root's mover.
    int index = 0, margin = lead_, sign = 1;
    while (nodes_[index].child_count) {
      index = select_child(nodes_[index]);
      path_.push_back({index, sign});
      const int gain = coins_.cut(nodes_[index].stick);
      margin += sign * gain;
      if (!(gain && extra_turn_)) sign = -sign;
      if (!is_opponent_naive_ && nodes_[index].visits == kVisitsToExpand &&
          nodes_.size() < max_nodes_)
        expand(index);
    }
    margin += sign * (extra_turn_ ? playout_.classic(coins_)
                                  : playout_.alternate(coins_, is_opponent_naive_ ? -sign : 0));
    // Mostly the result, and a little the margin so that play stays sensible in a decided game.
    const float result = (margin > 0) - (margin < 0);
    const float reward = 0.8f * result + 0.2f * margin / (std::abs(margin) + 6.f);
    nodes_[0].visits++;
    for (const auto& [visited, side] : path_)
      nodes_[visited].visits++, nodes_[visited].reward += side * reward;
  }

  bool looks_lost() const {
    return std::all_of(&nodes_[1], &nodes_[1] + nodes_[0].child_count,
                       [](const Node& child) { return child.reward <= 0; });
  }

  // Starts again, to find the move that does best against an opponent who opens the shortest chain
  // first, as most people do.
  void assume_naive_opponent() {
    is_opponent_naive_ = true, coins_ = root_;
    nodes_.assign(1, {});
    expand(0);
  }

  // Adds each root move's visits and reward to its place in `votes`. The reward breaks ties.
  void vote(std::vector<double>& votes) const {
    for (const Node* child = &nodes_[1]; child <= &nodes_[nodes_[0].child_count]; child++)
      if (child->visits) votes[child->stick] += child->visits + 0.4 * child->reward / child->visits;
  }

 private:
  static constexpr int kVisitsToExpand = 6;
  static constexpr size_t kMaxNodes = 1 << 22;
  static constexpr float kExploration = 0.7f;

  struct Node {
    int stick = -1, first_child = 0, child_count = 0, visits = 0;
    float reward = 0;  // In all, for the player who drew the stick.
  };

  void expand(int index) {
    const std::vector<int> sticks =
        index ? candidate_sticks(coins_, extra_turn_, random_) : options_;
    nodes_[index].first_child = int(nodes_.size()), nodes_[index].child_count = int(sticks.size());
    for (const int stick : sticks) nodes_.push_back({stick});
  }

  // UCB1.
  int select_child(const Node& parent) const {
    const float exploration = kExploration * std::sqrt(std::log(float(parent.visits + 1)));
    int best = parent.first_child;
    float most = -INFINITY;
    for (int index = best; index < parent.first_child + parent.child_count; index++) {
      const Node& child = nodes_[index];
      if (!child.visits) return index;
      const float score =
          child.reward / child.visits + exploration / std::sqrt(float(child.visits));
      if (score > most) most = score, best = index;
    }
    return best;
  }

  const Coins root_;
  const std::vector<int> options_;
  Coins coins_;
  const bool extra_turn_;
  const int lead_;
  const size_t max_nodes_ = affordable(kMaxNodes * sizeof(Node)) / sizeof(Node);
  bool is_opponent_naive_ = false;
  Random random_;
  Playout playout_{random_};
  std::vector<Node> nodes_;
  std::vector<std::pair<int, int>> path_;
};

}  // namespace doublecross
