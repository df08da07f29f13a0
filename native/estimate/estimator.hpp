// A best-first search over the network's opinions, which proves whatever is cheap to prove.
// Positions reached in different orders are one node, and nodes last from move to move.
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

// For one board and rule. One search at a time.
class Estimator {
 public:
  Estimator(const Network& network, const std::vector<Stick>& board, bool extra_turn, size_t bytes)
      : network_(network), board_(board), extra_turn_(extra_turn), bytes_(bytes) {}

  // The position must have a move. A node is one visit here. If the heartbeat throws Stopped, the
  // answer is what is known so far.
  Estimate search(const std::vector<int>& drawn, int lead, uint64_t seed, const Limits& limits) {
    if (is_full(2)) nodes_.clear(), used_bytes_ = 0;
    while (int(solvers_.size()) < limits.threads)
      solvers_.emplace_back(std::max(bytes_ / 2 / limits.threads, kLeastTableBytes));
    State state{board_, lead};
    for (const int stick : drawn) state.coins.cut(stick);
    Root root;
    for (const int handicap : Root::handicaps(state, extra_turn_))
      root.games.push_back({&node_for({state.coins, lead + handicap}, expander_for(0)), handicap});
    root_order_.resize(root.games[0].node->edges.size());
    std::iota(root_order_.begin(), root_order_.end(), 0);
    Random(seed).shuffle(root_order_);

    std::atomic<bool> stop = false;
    std::atomic<uint64_t> visits = 0;
    const auto work = [&](int thread, const Poll& poll) {
      const Expander expander = expander_for(thread);
      Limits own = limits;
      own.heartbeat = poll;
      try {
        while (visits++ < limits.nodes && Clock::now() < limits.deadline &&
               visit(root, expander, own))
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
    return root.estimate(root_order_);
  }

 private:
  static constexpr size_t kLeastTableBytes = 1 << 20;
  static constexpr double kSecondsAVisit = 4e-5;
  static constexpr float kExploration = 0.6f, kProofShare = 0.5f;
  static constexpr int kMostFirstLooks = 64, kVisitsOnceWon = 200;

  struct Step {
    Node* node;
    Edge* edge;
  };

  Expander expander_for(int thread) { return {network_, board_, extra_turn_, solvers_[thread]}; }

  bool is_full(int times = 1) const { return times * used_bytes_ > bytes_ / 2; }

  // Must be called without the lock.
  Node& node_for(const State& state, const Expander& expander) {
    const std::string key = state.open() + std::to_string(state.lead);
    {
      const std::lock_guard lock(lock_);
      if (const auto found = nodes_.find(key); found != nodes_.end()) return found->second;
    }
    Node node = expander.node_for(state);
    const bool has_offer = node.boxes && !node.links;
    if (has_offer)
      for (Edge& edge : node.edges)
        edge.child = &node_for(expander.after(state, edge.stick, edge.passes_turn), expander);
    const std::lock_guard lock(lock_);
    if (has_offer) node.take_in_moves();
    used_bytes_ += 2 * (sizeof node + key.size()) + sizeof(Edge) * node.edges.capacity();
    return nodes_.try_emplace(key, std::move(node)).first->second;
  }

  // False if nothing is left to find out.
  bool visit(const Root& root, const Expander& expander, const Limits& limits) {
    std::unique_lock lock(lock_);
    if (is_full()) return false;
    for (Node* game : root.most_doubtful_first())
      if (game && descend(*game, lock, expander, limits)) return true;
    return false;
  }

  // Goes down to a new position or a proof, and takes in what it shows.
  bool descend(Node& root, std::unique_lock<std::mutex>& lock, const Expander& expander,
               const Limits& limits) {
    std::vector<Step> path;
    Node* node = &root;
    double proof = 0;
    while (node && !(node != &root && (proof = proof_due(*node)))) {
      Edge* edge = most_urgent(*node, node == &root);
      if (!edge) break;
      node->visits++, edge->visits++, edge->threads_inside++;
      path.push_back({node, edge});
      node = edge->child;
    }
    if (path.empty()) return false;

    struct Leaving {
      std::unique_lock<std::mutex>& lock;
      const std::vector<Step>& path;
      ~Leaving() {
        if (!lock) lock.lock();
        for (auto step = path.rbegin(); step != path.rend(); step++)
          step->edge->threads_inside--, step->node->take_in_moves();
      }
    } leaving{lock, path};

    if (!node) {
      const auto [parent, edge] = path.back();
      lock.unlock();
      node = &node_for(expander.after(expander.state_of(*parent), edge->stick, edge->passes_turn),
                       expander);
      lock.lock();
      edge->child = node, proof = proof_due(*node);
    } else if (!proof) {
      node->take_in_moves();  // Its moves were all decided by way of other positions.
    }
    if (proof) {
      node->proofs_tried++;
      Bounds bounds = node->belief.proven;
      lock.unlock();
      bounds = expander.prove(*node, bounds, proof, limits);
      lock.lock();
      Bounds& proven = node->belief.proven;
      proven = {std::max(proven.lower, bounds.lower), std::min(proven.upper, bounds.upper)};
      node->belief.keep_within_proof();
    }
    return true;
  }

  // The seconds to spend on a proof, once the visits to a position have cost about as much; or 0.
  double proof_due(const Node& node) const {
    if (!node.links || node.belief.is_decided()) return 0;
    const double cost = std::ldexp(std::max(proof_seconds(node.links, extra_turn_), kSecondsAVisit),
                                   2 * node.proofs_tried);
    return cost <= kSecondsAVisit * (3 + kProofShare * node.visits) ? 2 * cost : 0;
  }

  // The most promising move that is still in doubt. The root's are each tried early on.
  Edge* most_urgent(Node& node, bool is_root) {
    const float doubt = kExploration * std::sqrt(std::log(node.visits + 2.f));
    Edge* best = nullptr;
    float most = -INFINITY;
    const int count = int(node.edges.size());
    for (int index = 0; index < count; index++) {
      Edge& edge = node.edges[is_root ? root_order_[index] : index];
      if (edge.child && edge.child->belief.is_decided()) continue;
      const Belief move = node.belief_in(edge);
      const float spread = std::sqrt((move.result * (1 - move.result) + 1e-3f) / (edge.visits + 1));
      const bool is_first_look = is_root && !edge.visits && count <= kMostFirstLooks;
      const float urgency =
          move.worth() + doubt * spread - 0.25f * edge.threads_inside + 2 * is_first_look;
      if (urgency > most) most = urgency, best = &edge;
    }
    const bool is_done =
        is_root && node.belief.proven.lower > 0 && best && best->visits > kVisitsOnceWon;
    return is_done ? nullptr : best;
  }

  const Network& network_;
  const Coins board_;
  const bool extra_turn_;
  const size_t bytes_;
  std::unordered_map<std::string, Node> nodes_;
  size_t used_bytes_ = 0;
  std::deque<Solver> solvers_;   // One for each thread.
  std::vector<int> root_order_;  // Breaks ties between the root's edges.
  std::mutex lock_;
};

}  // namespace doublecross
