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
  static constexpr int kStateBlocks = kWidth / kInputBlock;

  template <int kSize>
  struct alignas(64) Vector : std::array<float, kSize> {
    operator float*() { return this->data(); }
    operator const float*() const { return this->data(); }
  };
  using State = Vector<kWidth>;

  // What a node's neighbours send it over one class of link.
  struct Message {
    Vector<kSent> sum;
    QuantisedRow* row;
    int block;
    // The neighbours' states. A missing one is `kZeros`, since adding is quicker than a branch.
    std::array<const float*, 4> senders;
  };

  static constexpr State kZeros{};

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
    std::vector<Message> messages;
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
      work.nodes.resize(most), work.hidden.resize(most), work.rows.resize(most),
          work.messages.resize(most * Features::kEdgeClasses);
    const std::span<State> nodes(work.nodes.data(), features.nodes.size());

    State whole = embed(features, nodes);
    const std::span<Message> messages = list_messages(features, work);
    for (const Round& round : weights.rounds) {
      pool(round.pool, nodes, whole);
      pass_messages(round, nodes, messages, round.share(whole), work);
    }
    pool(weights.pool, nodes, whole);

    work.evaluation.result = weights.result(whole);
    work.evaluation.margin = features.base + 4 * weights.margin(whole);
    policy_head(features, weights.move_share(whole), work);
    return work.evaluation;
  }

 private:
  template <int kInputs, int kOutputs>
  struct Layer {
    Vector<kOutputs> bias;
    QuantisedMatrix<kInputs, kOutputs> matrix;

    Vector<kOutputs> operator()(const float* inputs) const {
      QuantisedRow row;
      row.set(inputs, kInputs / kInputBlock);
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
    State change = layer(both);
    zero_negatives(change, kWidth);
    add_scaled(whole, change, kWidth);
  }

  static std::span<Message> list_messages(const Features& features, Workspace& work) {
    Message* next = work.messages.data();
    for (size_t node = 0; node < features.nodes.size(); node++) {
      for (int link_class = 0; link_class < Features::kEdgeClasses; link_class++) {
        bool is_sent = false;
        for (int way = 0; way < 4; way++) {
          const int link = features.nodes[node].neighbour[way];
          const bool sends = link % Features::kEdgeClasses == link_class;
          const float* const choices[] = {kZeros, work.nodes[link / Features::kEdgeClasses]};
          next->senders[way] = choices[sends], is_sent |= sends;
        }
        next->row = &work.rows[node], next->block = kStateBlocks + link_class;
        next += is_sent;
      }
    }
    return {work.messages.data(), next};
  }

  // Quantises each state into its row. With `kRectifies`, ReLU is applied to the state first.
  template <bool kRectifies>
  static void quantise(std::span<State> states, QuantisedRow* rows) {
    for (size_t at = 0; at < states.size(); at++) {
      if (kRectifies) zero_negatives(states[at], kWidth);
      rows[at].measure_first(states[at], kStateBlocks);
    }
    for (size_t at = 0; at < states.size(); at++) rows[at].choose_scale();
    for (size_t at = 0; at < states.size(); at++) rows[at].round_first(states[at], kStateBlocks);
  }

  // Each step is done for all the nodes before the next, so that the processor can overlap them.
  static void pass_messages(const Round& round, std::span<State> nodes, std::span<Message> messages,
                            const State& shared, Workspace& work) {
    const size_t count = nodes.size();
    QuantisedRow* const rows = work.rows.data();
    for (size_t node = 0; node < count; node++) rows[node].measure_first(nodes[node], kStateBlocks);
    for (Message& message : messages) {
      const auto [a, b, c, d] = message.senders;
      Vector<kSent> sum;
      UNROLLED for (int at = 0; at < kSent; at += kFloats)
          store_floats(sum + at, load_floats(a + at) + load_floats(b + at) + load_floats(c + at) +
                                     load_floats(d + at));
      message.row->measure(sum, message.block);
      copy_floats(message.sum, sum, kSent);
    }
    for (size_t node = 0; node < count; node++) rows[node].choose_scale();
    for (size_t node = 0; node < count; node++) rows[node].round_first(nodes[node], kStateBlocks);
    for (const Message& message : messages) message.row->round(message.sum, message.block);

    const std::span<State> hidden(work.hidden.data(), count);
    for (size_t node = 0; node < count; node++)
      round.mix.multiply(hidden[node], shared, rows[node]);
    quantise<true>(hidden, rows);
    for (size_t node = 0; node < count; node++)
      round.change.multiply(nodes[node], nodes[node], rows[node]);
  }

  // It overwrites `work.nodes`, which are no longer needed, with a state for each move.
  void policy_head(const Features& features, const State& shared, Workspace& work) const {
    const Weights& weights = *weights_;
    const size_t nodes = features.nodes.size(), moves = features.moves.size();
    quantise<false>({work.nodes.data(), nodes}, work.rows.data());
    for (size_t node = 0; node < nodes; node++)
      weights.move_ends.multiply(work.hidden[node], kZeros, work.rows[node]);
    for (size_t index = 0; index < moves; index++) {
      const Features::Move& move = features.moves[index];
      const float* const parts[] = {weights.move_tags[move.tags[0]],
                                    weights.move_tags[move.tags[1]],
                                    move.node[0] < 0 ? kZeros : work.hidden[move.node[0]],
                                    move.node[1] < 0 ? kZeros : work.hidden[move.node[1]]};
      float* const state = work.nodes[index];
      UNROLLED for (int at = 0; at < kWidth; at += kFloats) {
        Floats sum = load_floats(shared + at);
        UNROLLED for (const float* part : parts) sum += load_floats(part + at);
        store_floats(state + at, sum);
      }
    }
    quantise<true>({work.nodes.data(), moves}, work.rows.data());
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
