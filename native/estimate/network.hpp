// A message-passing graph network with a value head and a policy head. training/model.py is the
// same network in PyTorch, and writes its weights in the order in which they are read here.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include "estimate/features.hpp"
#include "platform/quantised.hpp"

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
  static constexpr int kWidth = 64, kSent = kInputBlock, kRounds = 6, kMoveWidth = 32;
  // A node's input is its own state, and the sum of what its neighbours send over each class of
  // link.
  static constexpr int kMixed = kWidth + Features::kEdgeClasses * kSent;
  static constexpr unsigned kStateBlocks = 0b11;

  template <int kSize>
  struct alignas(32) Vector : std::array<float, kSize> {
    operator float*() { return this->data(); }
    operator const float*() const { return this->data(); }
  };
  using State = Vector<kWidth>;

 public:
  static constexpr size_t kWeights =
      (Features::kGlobals + 1 + Features::kTags + 1) * kWidth +
      kRounds * (2 * kWidth + 1 + kWidth + 1 + kMixed + kWidth) * kWidth +
      (2 * kWidth + 1) * kWidth + 2 * (kWidth + 1) +
      (kWidth + kWidth + 1 + Features::kMoveTags) * kWidth + (kWidth + 2) * kMoveWidth + 1;

  // The memory for one thread's evaluations, which is kept from one to the next.
  class Workspace {
    friend Network;
    std::vector<State> nodes, hidden;
    std::vector<QuantisedRow> rows;
    Evaluation evaluation;
  };

  explicit Network(std::span<const float> weights) : weights_(std::make_unique<Weights>()) {
    if (weights.size() != kWeights) throw std::invalid_argument("weights of another network");
    weights_->read(weights.data());
  }

  // The result lasts until the workspace is used again.
  const Evaluation& evaluate(const Features& features, Workspace& work) const {
    const Weights& weights = *weights_;
    const size_t most = std::max(features.nodes.size(), features.moves.size());
    if (work.rows.size() < most)
      work.nodes.resize(most), work.hidden.resize(most), work.rows.resize(most);
    const std::span<State> nodes(work.nodes.data(), features.nodes.size());

    State whole = embed(features, nodes);
    for (const Round& round : weights.rounds) {
      pool(round.pool, nodes, whole);
      pass_messages(round, features, round.share(whole, kStateBlocks), work);
    }
    pool(weights.pool, nodes, whole);

    work.evaluation.result = weights.result(whole);
    work.evaluation.margin = features.base + 4 * weights.margin(whole);
    policy_head(features, weights.move_share(whole, kStateBlocks), work);
    return work.evaluation;
  }

 private:
  template <int kInputs, int kOutputs>
  struct Layer {
    Vector<kOutputs> bias;
    QuantisedMatrix<kInputs, kOutputs> matrix;

    Vector<kOutputs> operator()(const float* inputs, unsigned blocks) const {
      QuantisedRow row;
      row.set(inputs, blocks);
      Vector<kOutputs> outputs;
      matrix.multiply(outputs, bias, row);
      return outputs;
    }
  };

  template <int kInputs>
  struct Output {
    float bias;
    Vector<kInputs> weights;

    float operator()(const float* inputs) const { return bias + dot(inputs, weights, kInputs); }
  };

  struct Round {
    Layer<2 * kWidth, kWidth> pool;
    Layer<kWidth, kWidth> share;
    QuantisedMatrix<kMixed, kWidth> mix;
    QuantisedMatrix<kWidth, kWidth> change;
  };

  struct Weights {
    State start_bias, start[Features::kGlobals], tags[Features::kTags], by_length;
    Round rounds[kRounds];
    Layer<2 * kWidth, kWidth> pool;
    Output<kWidth> result, margin;
    QuantisedMatrix<kWidth, kWidth> move_ends;
    Layer<kWidth, kWidth> move_share;
    State move_tags[Features::kMoveTags];
    Layer<kWidth, kMoveWidth> move_mix;
    Output<kMoveWidth> move_result;

    void read(const float* next) {
      constexpr size_t kFloatBytes = sizeof(float);
      const auto floats = [&](auto&... targets) {
        ((std::memcpy(&targets, next, sizeof targets), next += sizeof targets / kFloatBytes), ...);
      };
      const auto matrix = [&]<int kInputs, int kOutputs>(QuantisedMatrix<kInputs, kOutputs>& to) {
        to.set(next), next += kInputs * kOutputs;
      };
      const auto layer = [&](auto& to) { floats(to.bias), matrix(to.matrix); };
      floats(start_bias, start, tags, by_length);
      for (Round& round : rounds)
        layer(round.pool), layer(round.share), matrix(round.mix), matrix(round.change);
      layer(pool), floats(result.bias, result.weights, margin.bias, margin.weights);
      matrix(move_ends), layer(move_share), floats(move_tags), layer(move_mix);
      floats(move_result.bias, move_result.weights);
    }
  };

  // Gives each node its first state, and returns that of the whole position.
  State embed(const Features& features, std::span<State> nodes) const {
    State whole = weights_->start_bias;
    for (int index = 0; index < Features::kGlobals; index++)
      add_scaled(whole, weights_->start[index], kWidth, features.globals[index]);
    for (size_t index = 0; index < nodes.size(); index++) {
      const Features::Node& node = features.nodes[index];
      State state{};
      for (const int tag : node.tags) add_scaled(state, weights_->tags[tag], kWidth);
      add_scaled(state, weights_->by_length, kWidth, std::min(node.length, 64) / 16.f);
      nodes[index] = state;
    }
    return whole;
  }

  // Margins are sums over the nodes, but a huge board must not swamp the network.
  static void pool(const Layer<2 * kWidth, kWidth>& layer, std::span<const State> nodes,
                   State& whole) {
    State sum{};
    for (const State& node : nodes) add_scaled(sum, node, kWidth);
    Vector<2 * kWidth> both{};
    add_scaled(both, whole, kWidth);
    add_scaled(both + kWidth, sum, kWidth, std::min<int>(nodes.size(), 40) / (16.f * nodes.size()));
    State change = layer(both, layer.matrix.kAllBlocks);
    zero_negatives(change, kWidth);
    add_scaled(whole, change, kWidth);
  }

  // Each step is done for all the nodes before the next, so that the processor can overlap them.
  static void pass_messages(const Round& round, const Features& features, const State& shared,
                            Workspace& work) {
    const size_t count = features.nodes.size();
    for (size_t node = 0; node < count; node++) {
      Vector<kMixed> mixed;
      copy_floats(mixed, work.nodes[node], kWidth);
      UNROLLED for (int at = kWidth; at < kMixed; at += kFloats) store_floats(mixed + at, Floats{});
      unsigned blocks = kStateBlocks;
      for (const int link : features.nodes[node].neighbour) {
        if (link < 0) continue;
        const int block = kWidth / kSent + link % Features::kEdgeClasses;
        add_scaled(mixed + block * kSent, work.nodes[link / Features::kEdgeClasses], kSent);
        blocks |= 1 << block;
      }
      work.rows[node].set(mixed, blocks);
    }
    for (size_t node = 0; node < count; node++) {
      round.mix.multiply(work.hidden[node], shared, work.rows[node]);
      zero_negatives(work.hidden[node], kWidth);
    }
    for (size_t node = 0; node < count; node++)
      work.rows[node].set(work.hidden[node], kStateBlocks);
    for (size_t node = 0; node < count; node++)
      round.change.multiply(work.nodes[node], work.nodes[node], work.rows[node]);
  }

  void policy_head(const Features& features, const State& shared, Workspace& work) const {
    const Weights& weights = *weights_;
    const State zeros{};
    const size_t nodes = features.nodes.size(), moves = features.moves.size();
    for (size_t node = 0; node < nodes; node++) work.rows[node].set(work.nodes[node], kStateBlocks);
    for (size_t node = 0; node < nodes; node++)
      weights.move_ends.multiply(work.hidden[node], zeros, work.rows[node]);
    for (size_t index = 0; index < moves; index++) {
      const Features::Move& move = features.moves[index];
      State state = shared;
      for (const int tag : move.tags) add_scaled(state, weights.move_tags[tag], kWidth);
      for (const int node : move.node)
        add_scaled(state, node < 0 ? zeros : work.hidden[node], kWidth);
      zero_negatives(state, kWidth);
      work.rows[index].set(state, kStateBlocks);
    }
    work.evaluation.policy.resize(moves);
    for (size_t index = 0; index < moves; index++) {
      Vector<kMoveWidth> mixed;
      weights.move_mix.matrix.multiply(mixed, weights.move_mix.bias, work.rows[index]);
      zero_negatives(mixed, kMoveWidth);
      work.evaluation.policy[index] = weights.move_result(mixed);
    }
  }

  std::unique_ptr<Weights> weights_;
};

}  // namespace doublecross
