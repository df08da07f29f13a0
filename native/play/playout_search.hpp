// Chooses a stick by UCT with root parallelisation: each thread grows a tree of its own, and their
// visits are added up.
#pragma once

#include <mutex>

#include "platform/limits.hpp"
#include "platform/threads.hpp"
#include "play/mcts.hpp"

namespace doublecross {

// Under the classic rule, a capture that is provably a best move whatever follows; or else -1.
inline int free_capture(const std::vector<Stick>& sticks) {
  Coins coins(sticks);
  const Captures offer = take_captures(coins);
  return offer.is_forced() ? offer.take_stick : -1;
}

// `limits.nodes` counts playouts here. If the heartbeat throws Stopped, the result is the best
// stick so far.
inline int playout_search(const std::vector<Stick>& sticks, bool extra_turn, int lead,
                          uint64_t seed, const Limits& limits) {
  const Coins coins(sticks);
  Random random(seed);
  const std::vector<int> options = candidate_sticks(coins, extra_turn, random);
  if (options.size() == 1) return options[0];

  std::vector<double> votes(sticks.size());
  std::mutex voting;
  std::atomic<bool> stop = false;
  const auto grow_tree = [&](int thread) {
    MonteCarloTree tree(coins, options, extra_turn, lead, seed + thread);
    Heartbeat heartbeat;
    const auto run = [&](uint64_t playouts, Clock::time_point deadline) {
      do {
        tree.run_playout();
        if (thread == 0) heartbeat.if_due(limits);
      } while (playouts-- > 1 && !stop && Clock::now() < deadline);
    };
    // The alternate rule often leaves one side lost from the start. Playing on as if the opponent
    // were perfect would then give up every chance.
    try {
      const auto now = Clock::now();
      run(limits.nodes / 4, now + (limits.deadline - now) / 4);
      if (!extra_turn && tree.looks_lost()) tree.assume_naive_opponent();
      run(limits.nodes - limits.nodes / 4, limits.deadline);
    } catch (const Stopped&) {
    }
    const std::lock_guard lock(voting);
    tree.vote(votes);
  };
  {
    HelperThreads helpers(stop);
    for (int thread = 1; thread < limits.threads; thread++)
      helpers.start([&, thread] { grow_tree(thread); });
    grow_tree(0);
  }
  return int(std::max_element(votes.begin(), votes.end()) - votes.begin());
}

}  // namespace doublecross
