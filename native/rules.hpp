// The moves worth searching under each rule, and what they do to a graph. docs/solver.md argues
// why leaving out the others changes no value.
#pragma once

#include "graph.hpp"

namespace doublecross {

// With v the value of the position left behind, for whoever moves in it, the move is worth
//   gain - v                              if `decline` is 0, and otherwise
//   min(gain - v, gain + 2 * decline + v) since the opponent may hand back that many boxes.
struct Outcome {
  int gain, decline;
};

// A move here is a whole exchange: a link or piece is opened and its coins are captured. So the
// graph never has a tip.
struct Classic {
  static constexpr bool kExtraTurn = true;
  static constexpr int kLongChain = 3;

  template <int N, class Visit>
  static void for_each_cut(const Graph<N>& graph, Visit visit) {
    // The middle, because a chain of two opened there cannot be declined.
    graph.for_each_link([&](int joint, int slot) {
      visit(Cut{uint8_t(joint), uint8_t(slot), uint8_t(graph.length[slot][joint] / 2)});
    });
    // Among short chains, among long chains and among loops, the shortest is the best to open.
    unsigned seen = 0;
    for (int index = 0; index < graph.piece_count; index++) {
      const Piece p = graph.pieces[index];
      const unsigned kind = shape_of(p) == kLoop ? 1 : length_of(p) < kLongChain ? 2 : 4;
      if (!(seen & kind)) visit(Cut{kGround, uint8_t(index), uint8_t(length_of(p) / 2)});
      seen |= kind;
    }
  }

  // The most that a cut can be worth. Whoever is offered a long chain can have all but two of its
  // boxes and the better side of the rest.
  template <int N>
  static int ceiling(const Graph<N>& graph, Cut cut) {
    const int coins = cut.joint == kGround ? 0 : graph.length[cut.slot][cut.joint];
    return coins < kLongChain ? graph.boxes - 2 * coins : 2 - coins - ((graph.boxes - coins) & 1);
  }

  template <int N>
  static Outcome apply(Graph<N>& graph, Cut cut) {
    if (cut.joint == kGround) {
      const Piece opened = graph.pieces[cut.slot];
      graph.remove_piece(cut.slot);
      return give(graph, length_of(opened), shape_of(opened) == kLoop);
    }
    const int joint = cut.joint;
    int far = graph.end[cut.slot][joint], given = graph.length[cut.slot][joint];
    graph.remove_link(joint, cut.slot);
    if (graph.degree[joint] == 1) {
      // The link was a loop on a stalk, and the capture runs on down the stalk.
      int stalk = 0;
      while (graph.end[stalk][joint] == kNoLink) stalk++;
      far = graph.end[stalk][joint], given += 1 + graph.length[stalk][joint];
      graph.remove_link(joint, stalk);
      graph.joints--;
    }
    add(graph, graph.settle(joint));
    add(graph, graph.settle(far));
    return give(graph, given, false);
  }

  // Two loose chains of one coin cancel each other, and so do two of two coins.
  template <int N>
  static void add(Graph<N>& graph, Piece added) {
    if (!added) return;
    if (length_of(added) < kLongChain) {
      for (int index = 0; index < std::min<int>(graph.piece_count, 2); index++) {
        if (graph.pieces[index] != added) continue;
        graph.remove_piece(index);
        graph.boxes -= 2 * length_of(added);
        return;
      }
    }
    graph.add_piece(added);
  }

 private:
  template <int N>
  static Outcome give(Graph<N>& graph, int coins, bool loop) {
    graph.boxes -= coins;
    return {-coins, loop ? 4 : coins >= kLongChain ? 2 : 0};
  }
};

// A move is one stick, and only sticks that lead to the very same graph are left out.
struct Alternate {
  static constexpr bool kExtraTurn = false;

  template <int N, class Visit>
  static void for_each_cut(const Graph<N>& graph, Visit visit) {
    graph.for_each_link([&](int joint, int slot) {
      const int far = graph.end[slot][joint], coins = graph.length[slot][joint];
      const int last = far == joint ? coins / 2 : coins - (far == graph.kTip);
      for (int at = 0; at <= last; at++) visit(Cut{uint8_t(joint), uint8_t(slot), uint8_t(at)});
    });
    for (int index = 0; index < graph.piece_count; index++) {
      const Piece p = graph.pieces[index];
      if (index && p == graph.pieces[index - 1]) continue;
      const int shape = shape_of(p), coins = length_of(p);
      const int last = shape == kLoop ? 0 : shape == kOneTip ? coins - 1 : coins / 2;
      for (int at = shape == kTwoTips; at <= last; at++)
        visit(Cut{kGround, uint8_t(index), uint8_t(at)});
    }
  }

  template <int N>
  static int ceiling(const Graph<N>& graph, Cut) {
    return graph.boxes;
  }

  template <int N>
  static Outcome apply(Graph<N>& graph, Cut cut) {
    const int boxes_before = graph.boxes;
    if (cut.joint == kGround) {
      const Piece p = graph.pieces[cut.slot];
      graph.remove_piece(cut.slot);
      if (shape_of(p) == kLoop) {
        graph.add_piece(piece(kTwoTips, length_of(p)));
      } else {
        leave_loose(graph, shape_of(p) == kTwoTips, cut.at);
        leave_loose(graph, shape_of(p) != kChain, length_of(p) - cut.at);
      }
    } else {
      const int joint = cut.joint, far = graph.end[cut.slot][joint];
      const int coins = graph.length[cut.slot][joint];
      leave_hanging(graph, joint, cut.slot, cut.at);
      if (graph.is_joint(far))
        leave_hanging(graph, far, graph.slot_to(far, joint, coins), coins - cut.at);
      else
        leave_loose(graph, far == graph.kTip, coins - cut.at);
      graph.links--;
      add(graph, graph.settle(joint));
      add(graph, graph.settle(far));
    }
    return {boxes_before - graph.boxes, 0};
  }

  template <int N>
  static void add(Graph<N>& graph, Piece added) {
    if (added) graph.add_piece(added);
  }

 private:
  // What lies between a cut and the ground, or a tip. A tip on its own is captured.
  template <int N>
  static void leave_loose(Graph<N>& graph, bool to_tip, int coins) {
    if (to_tip && coins == 1)
      graph.boxes--;
    else if (coins)
      graph.add_piece(piece(to_tip ? kTwoTips : kOneTip, coins));
  }

  // What lies between a cut and a joint.
  template <int N>
  static void leave_hanging(Graph<N>& graph, int joint, int slot, int coins) {
    if (!coins) return graph.clear_slot(joint, slot);
    graph.set_slot(joint, slot, graph.kTip, coins);
    graph.links++;
  }
};

}  // namespace doublecross
