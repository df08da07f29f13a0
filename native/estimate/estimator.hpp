// Monte Carlo tree search with a network's evaluations in place of playouts, as in AlphaZero. It
// differs in four ways:
// - It is a graph search. Positions reached in different orders are one node, and nodes last from
//   move to move.
// - The policy head gives each move's expected result, not a prior probability. So a child is
//   selected by an upper confidence bound on its result, and not by PUCT.
// - A node's value is backed up from its best child and the chance that another wins, not as the
//   mean of its visits.
// - As in MCTS-Solver, nodes carry proven bounds. The exact solver is called on a node once its
//   visits have cost about as much as a proof would.
#pragma once

#include <cmath>
#include <deque>
#include <mutex>
#include <numeric>
#include <unordered_map>
#include <vector>

#include "estimate/expander.hpp"
#include "estimate/root.hpp"
#include "platform/threads.hpp"
#include "play/playout.hpp"

namespace doublecross {

// It serves one board and rule, and runs one search at a time.
class Estimator {
 public:
  Estimator(const Network& network, const std::vector<Stick>& board, bool extra_turn, size_t bytes)
      : network_(network), board_(board), extra_turn_(extra_turn), bytes_(bytes) {
    for (int links = 0; links <= kMaxSticks; links++)
      first_proof_seconds_[links] = std::max(
          proof_seconds(links, extra_turn) * (extra_turn ? kCostInTree : 1), kSecondsAVisit);
  }

  size_t stick_count() const { return board_.stick_count(); }

  // The position must have a move. `limits.nodes` counts visits here. If the heartbeat throws
  // Stopped, the result is what is known so far.
  Estimate search(const std::vector<int>& drawn, int lead, uint64_t seed, const Limits& limits) {
    if (is_full(2)) nodes_.clear(), used_bytes_ = 0;
    while (int(expanders_.size()) < limits.threads)
      expanders_.emplace_back(network_, board_, extra_turn_,
                              std::max(bytes_ / 2 / limits.threads, kLeastTableBytes));
    State state{board_, lead};
    for (const int stick : drawn) state.coins.cut(stick);
    // Only a visit can start a proof, and `evaluate` makes none.
    if (limits.nodes)
      for (Expander& expander : expanders_) expander.set_root(state.coins);
    Root root;
    for (const int handicap : Root::handicaps(state, extra_turn_))
      root.add(node_for({state.coins, lead + handicap}, expanders_[0]), handicap);
    root_order_.resize(root.games[0].node->edges.size());
    std::iota(root_order_.begin(), root_order_.end(), 0);
    Random(seed).shuffle(root_order_);

    std::atomic<bool> stop = false;
    std::atomic<uint64_t> visits = 0;
    const auto work = [&](int thread, const Poll& poll) {
      Limits own = limits;
      own.heartbeat = poll;
      try {
        while (visits++ < limits.nodes && Clock::now() < limits.deadline &&
               visit(root, expanders_[thread], own))
          poll();
      } catch (const Stopped&) {
      }
    };
    {
      HelperThreads helpers(stop);
      for (int thread = 1; thread < limits.threads; thread++)
        helpers.start([&, thread] {
          work(thread, [&] {
            if (stop) throw Stopped{};
          });
        });
      Heartbeat heartbeat;
      work(0, [&] { heartbeat.if_due(limits); });
    }
    Estimate estimate = root.estimate(root_order_);
    if (extra_turn_) estimate.add_repeated_moves(state.coins);
    estimate.uses_network = !extra_turn_ || state.coins.link_count() <= Expander::kMostLinks;
    return estimate;
  }

  // The network's own estimate, with no search. `open` has a byte for each stick, and `policy` gets
  // a probability for each, in proportion to the odds that the network gives the move.
  Value evaluate(std::span<const int8_t> open, int lead, std::span<float> policy) {
    nodes_.clear(), used_bytes_ = 0;
    std::vector<int> drawn;
    for (size_t stick = 0; stick < open.size(); stick++)
      if (!open[stick]) drawn.push_back(int(stick));
    Limits no_visits;
    no_visits.nodes = 0;
    const Estimate estimate = search(drawn, lead, 0, no_visits);
    float total = 0;
    for (const Candidate& move : estimate.candidates) {
      const float result = std::clamp(move.value.result, 1e-5f, 1 - 1e-5f);
      total += policy[move.stick] = result / (1 - result);
    }
    for (const Candidate& move : estimate.candidates) policy[move.stick] /= total;
    return estimate.value;
  }

 private:
  static constexpr size_t kLeastTableBytes = 1 << 20;
  static constexpr double kSecondsAVisit = 1.5e-5;
  // A classic proof in the tree costs about this share of one that starts from an empty table.
  static constexpr double kCostInTree = 0.2;
  static constexpr float kExploration = 0.35f, kRootExploration = 0.45f;
  static constexpr int kUsualDepth = 32, kMostFirstLooks = 64, kVisitsOnceWon = 200;

  struct Step {
    Node* node;
    Edge* edge;
  };

  bool is_full(int times = 1) const { return times * used_bytes_ > bytes_ / 2; }

  // Must be called without the lock.
  Node& node_for(const State& state, Expander& expander) {
    const std::string open = state.coins.open_bits();
    std::string key = open + char(state.lead) + char(state.lead >> 8);
    {
      const std::lock_guard lock(lock_);
      if (const auto found = nodes_.find(key); found != nodes_.end()) return found->second;
    }
    Node node = expander.node_for(state, open);
    const bool has_offer = node.boxes && !node.links;
    if (has_offer) {
      for (Edge& edge : node.edges) {
        State later = state;
        expander.play(later, edge);
        edge.child = &node_for(later, expander);
      }
    }
    const std::lock_guard lock(lock_);
    if (has_offer) node.back_up();
    used_bytes_ += 2 * (sizeof node + key.size()) + sizeof(Edge) * node.edges.capacity();
    return nodes_.try_emplace(std::move(key), std::move(node)).first->second;
  }

  // Runs one simulation. Returns false if every move is decided, or memory is full.
  bool visit(const Root& root, Expander& expander, const Limits& limits) {
    std::unique_lock lock(lock_);
    if (is_full()) return false;
    for (Node* game : root.least_certain_first())
      if (game && simulate(*game, lock, expander, limits)) return true;
    return false;
  }

  // Selects down to a leaf, or to a node that is due a proof. Then expands or proves that node, and
  // backs the result up.
  bool simulate(Node& root, std::unique_lock<SpinLock>& lock, Expander& expander,
                const Limits& limits) {
    std::vector<Step> path;
    path.reserve(kUsualDepth);
    Node* node = &root;
    double proof = 0;
    while (node && !(node != &root && (proof = proof_due(*node)))) {
      Edge* edge = select_child(*node, node == &root);
      if (!edge) break;
      node->visits++, edge->visits++, edge->virtual_loss++;
      if (edge == node->edges.data() + node->first_untried)
        node->set_tried(node->first_untried + 1);
      path.push_back({node, edge});
      node = edge->child;
    }
    if (path.empty()) return false;

    struct Leaving {
      std::unique_lock<SpinLock>& lock;
      const std::vector<Step>& path;
      ~Leaving() {
        if (!lock) lock.lock();
        for (auto step = path.rbegin(); step != path.rend(); step++)
          step->edge->virtual_loss--, step->node->back_up();
      }
    } leaving{lock, path};

    if (!node) {
      const auto [parent, edge] = path.back();
      lock.unlock();
      State& state = expander.state_of(*parent);
      expander.play(state, *edge);
      node = &node_for(state, expander);
      lock.lock();
      edge->child = node, proof = proof_due(*node);
    } else if (!proof) {
      node->back_up();  // Its moves were all decided through transpositions.
    }
    if (proof) {
      node->proofs_tried++;
      Bounds bounds = node->value.proven;
      lock.unlock();
      bounds = expander.prove(*node, bounds, proof, limits);
      lock.lock();
      Bounds& proven = node->value.proven;
      proven = {std::max(proven.lower, bounds.lower), std::min(proven.upper, bounds.upper)};
      node->value.clamp_to_bounds();
    }
    return true;
  }

  // The seconds to spend on proving this node, or 0 until its visits have cost about that much.
  double proof_due(const Node& node) const {
    if (!node.links || node.links > kMaxSticks || node.value.is_decided()) return 0;
    const double cost = std::ldexp(first_proof_seconds_[node.links], 2 * node.proofs_tried);
    return cost <= kSecondsAVisit * (3 + node.visits) ? 3 * cost : 0;
  }

  // The undecided move with the highest upper confidence bound. Virtual loss steers threads apart,
  // and each of the root's moves gets an early first visit.
  Edge* select_child(Node& node, bool is_root) {
    const float exploration =
        (is_root ? kRootExploration : kExploration) * std::sqrt(std::log(node.visits + 2.f));
    Edge* best = nullptr;
    float most = -INFINITY;
    const int count = int(node.contenders().size());
    for (int index = 0; index < count; index++) {
      Edge& edge = node.edges[is_root ? root_order_[index] : index];
      const Value move = node.rough_value_of(edge);
      if (move.is_decided() & (edge.child != nullptr)) continue;
      const float spread = std::sqrt((move.result * (1 - move.result) + 1e-3f) / (edge.visits + 1));
      const bool is_first_look = is_root && !edge.visits && count <= kMostFirstLooks;
      const float score =
          move.utility() + exploration * spread - 0.25f * edge.virtual_loss + 2 * is_first_look;
      best = score > most ? &edge : best, most = std::max(most, score);
    }
    const bool is_done =
        is_root && node.value.proven.lower > 0 && best && best->visits > kVisitsOnceWon;
    return is_done ? nullptr : best;
  }

  const Network& network_;
  const Coins board_;
  const bool extra_turn_;
  const size_t bytes_;
  std::unordered_map<std::string, Node> nodes_;
  size_t used_bytes_ = 0;
  double first_proof_seconds_[kMaxSticks + 1];  // By the number of links.
  std::deque<Expander> expanders_;              // One for each thread.
  std::vector<int> root_order_;                 // Breaks ties between the root's edges.
  SpinLock lock_;
};

}  // namespace doublecross
