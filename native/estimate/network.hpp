// A message-passing graph network with a value head and a policy head. training/model.py is the
// same network in PyTorch, and writes its weights in the order in which they are read here.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "estimate/features.hpp"
#include "platform/floats.hpp"

namespace doublecross {

// Everything is for the player to move. Under the classic rule, the result and the policy's entry
// for each move are logits of an expected result from 0 to 1. Under the alternate rule, the
// policy's entry is the margin that the move loses, the margin leaves out the lead, and the result
// is not used.
struct Evaluation {
  float result, margin;
  std::vector<float> policy;
};

class Network {
  static constexpr int kWidth = 64, kSent = 32, kRounds = 6, kMoveWidth = 32;
  // A node's row holds its state, and then what its neighbours have sent it.
  static constexpr int kRow = kWidth + Features::kEdgeClasses * kSent;

  // Hands out the weights in turn.
  struct Reader {
    const float* next;

    const float* take(int count) { return (next += count) - count; }

    // Adds a layer's product, without a bias.
    void add(Rows out, Rows in, int rows, int inputs, int outputs) {
      add_product(out, in, rows, take(inputs * outputs), inputs, outputs);
    }

    void layer(float* out, float* in, int inputs, int outputs) {
      std::copy_n(take(outputs), outputs, out);
      add({out, 0}, {in, 0}, 1, inputs, outputs);
    }
  };

 public:
  static constexpr size_t kWeights =
      (Features::kGlobals + 1 + Features::kTags + 1) * kWidth +
      kRounds * (2 * kWidth + 1 + kWidth + 1 + kRow + kWidth) * kWidth + (2 * kWidth + 1) * kWidth +
      2 * (kWidth + 1) + (kWidth + kWidth + 1 + Features::kMoveTags) * kWidth +
      (kWidth + 2) * kMoveWidth + 1;

  explicit Network(std::vector<float> weights) : weights_(std::move(weights)) {
    if (weights_.size() != kWeights) throw std::invalid_argument("weights of another network");
  }

  Evaluation evaluate(const Features& features) const {
    const int count = int(features.nodes.size());
    std::vector<float> memory(count * (kRow + kWidth));
    const Rows nodes{memory.data(), kRow}, hidden{nodes[count], kWidth};
    // The whole position's state, then the pooled nodes'.
    float whole[2 * kWidth], shared[kWidth];
    Reader weights{weights_.data()};

    auto globals = features.globals;
    weights.layer(whole, globals.data(), Features::kGlobals, kWidth);
    const float *tags = weights.take(Features::kTags * kWidth), *by_length = weights.take(kWidth);
    for (int node = 0; node < count; node++) {
      for (const int tag : features.nodes[node].tags)
        add_scaled(nodes[node], tags + tag * kWidth, kWidth);
      add_scaled(nodes[node], by_length, kWidth, std::min(features.nodes[node].length, 64) / 16.f);
    }

    for (int round = 0; round < kRounds; round++) {
      update_whole(whole, nodes, count, weights);
      weights.layer(shared, whole, kWidth, kWidth);
      for (int node = 0; node < count; node++) {
        std::copy_n(shared, kWidth, hidden[node]);
        std::fill(nodes[node] + kWidth, nodes[node] + kRow, 0.f);
        for (const int link : features.nodes[node].neighbour)
          if (link >= 0)
            add_scaled(nodes[node] + kWidth + link % Features::kEdgeClasses * kSent,
                       nodes[link / Features::kEdgeClasses], kSent);
      }
      weights.add(hidden, nodes, count, kRow, kWidth);
      zero_negatives(hidden[0], count * kWidth);
      weights.add(nodes, hidden, count, kWidth, kWidth);
    }
    update_whole(whole, nodes, count, weights);

    Evaluation evaluation;
    evaluation.result = output(whole, weights.take(kWidth + 1), kWidth);
    evaluation.margin = features.base + 4 * output(whole, weights.take(kWidth + 1), kWidth);
    std::fill(hidden[0], hidden[count], 0.f);
    weights.add(hidden, nodes, count, kWidth, kWidth);
    weights.layer(shared, whole, kWidth, kWidth);
    evaluation.policy = policy_head(features, hidden, shared, weights);
    return evaluation;
  }

 private:
  // The bias comes first.
  static float output(const float* in, const float* weights, int inputs) {
    return std::inner_product(in, in + inputs, weights + 1, weights[0]);
  }

  // Margins are sums over the nodes, but a huge board must not swamp the network.
  static void update_whole(float* whole, Rows nodes, int count, Reader& weights) {
    float change[kWidth];
    std::fill_n(whole + kWidth, kWidth, 0.f);
    for (int node = 0; node < count; node++)
      add_scaled(whole + kWidth, nodes[node], kWidth, std::min(count, 40) / (16.f * count));
    weights.layer(change, whole, 2 * kWidth, kWidth);
    zero_negatives(change, kWidth);
    add_scaled(whole, change, kWidth);
  }

  static std::vector<float> policy_head(const Features& features, Rows nodes, const float* shared,
                                        Reader& weights) {
    const int count = int(features.moves.size());
    std::vector<float> memory(count * (kWidth + kMoveWidth)), results(count);
    const Rows first{memory.data(), kWidth}, second{first[count], kMoveWidth};
    const float *tags = weights.take(Features::kMoveTags * kWidth),
                *bias = weights.take(kMoveWidth);
    for (int index = 0; index < count; index++) {
      const Features::Move& move = features.moves[index];
      std::copy_n(shared, kWidth, first[index]), std::copy_n(bias, kMoveWidth, second[index]);
      for (const int tag : move.tags) add_scaled(first[index], tags + tag * kWidth, kWidth);
      for (const int node : move.node)
        if (node >= 0) add_scaled(first[index], nodes[node], kWidth);
    }
    zero_negatives(first[0], count * kWidth);
    weights.add(second, first, count, kWidth, kMoveWidth);
    zero_negatives(second[0], count * kMoveWidth);
    const float* last = weights.take(kMoveWidth + 1);
    for (int index = 0; index < count; index++)
      results[index] = output(second[index], last, kMoveWidth);
    return results;
  }

  const std::vector<float> weights_;
};

}  // namespace doublecross
