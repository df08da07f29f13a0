// Null-window alpha-beta with enhanced transposition cutoffs (ETC), which probes every position by
// its canonical key. It serves the alternate rule, and classic positions with too many links for a
// mask.
//
// It copies the position for each move. Moves go in a fixed order, with no killer or history
// heuristic, because that makes most lines transpose.
#pragma once

#include <algorithm>
#include <bit>
#include <memory>

#include "exact/abdada.hpp"
#include "exact/search.hpp"
#include "platform/compiler.hpp"
#include "rules/move.hpp"
#include "tables/canonical_key.hpp"
#include "tables/transposition_tables.hpp"

namespace doublecross {

template <class Rule>
class KeySearch {
 public:
  KeySearch(TranspositionTables& tables, AbdadaTable* abdada, int sticks, Poll poll)
      : by_key_(tables.by_key()),
        export_log_(tables.export_log()),
        abdada_(abdada),
        poll_(std::move(poll)),
        // Each level has at least one stick fewer than the one above.
        positions_(new Position[sticks + 1]),
        moves_(new Move[sticks * (sticks + 1) / 2]),
        keys_(new Key[sticks * (sticks + 1) / 2]) {}

  RootResult root(const Position& position, int beta) {
    positions_[0] = position;
    Key key;
    make_key(position, Rule::kExtraTurn, key);
    const int bound = expand_and_store(positions_.get(), key, beta, moves_.get());
    return {bound, best_cut_};
  }

  uint64_t nodes() const { return nodes_; }

 private:
  // With fewer links, a position is solved so soon that deferring its moves would not pay.
  static constexpr int kSmallestShared = 12;
  static constexpr int kKeysAhead = 3;  // Prefetching this far ahead hides the wait for memory.

  Key& key_after(const Move* move) { return keys_[move - moves_.get()]; }

  // Each function below returns a fail-soft bound, as in RootResult. `position` is the top of the
  // stack of positions, and `moves` the free part of the stack of moves.

  FLATTENED int expand(Position* position, int beta, Move* const moves) {
    if (++nodes_ % kPollNodes == 0) poll_();

    // Step 1. Move generation.
    Move* end = moves;
    int best = Rule::list_moves(*position, beta, end);
    if (best >= beta) return best_cut_ = moves->cut, best;

    // Step 2. Enhanced transposition cutoff. Before any move is searched, each is tested against
    // the rule's static bounds and then probed in the table. One that is known to reach beta is a
    // cutoff, and those known to fail low are dropped.
    Move *listed = moves, *keyed = moves, *kept = moves;
    for (Move* move = moves;; move++) {
      for (; listed < end && keyed < move + kKeysAhead; listed++) {
        listed->gain += Rule::apply(*position, *listed, position[1]);
        const Bounds value = listed->value(Rule::bounds_of(position[1], listed->gain - beta + 2));
        if (value.lower >= beta) return best_cut_ = listed->cut, value.lower;
        if (value.upper < beta) {
          best = std::max(best, value.upper);
          continue;
        }
        make_key(position[1], Rule::kExtraTurn, key_after(keyed));
        by_key_.prefetch(key_after(keyed));
        *keyed++ = *listed;
      }
      if (move == keyed) break;
      if (kept != move) key_after(kept) = key_after(move);
      const Bounds value = move->value(by_key_.probe(key_after(move)));
      if (value.lower >= beta) return best_cut_ = move->cut, value.lower;
      const bool falls_short = value.upper < beta;
      best = std::max(best, falls_short ? value.upper : best);
      *kept = *move;
      kept += !falls_short;
    }
    end = kept;

    // Step 3. Search the other moves, sharing them between threads by ABDADA.
    const Move* next = moves;
    for_each_move_abdada(
        position->size >= kSmallestShared ? abdada_ : nullptr,
        [&] { return next < end ? int(next++ - moves) : kNoMove; },
        [&](int index) { return key_after(moves + index).hash; },
        [&](int index) {
          const int value = search_move(position, moves + index, beta, end);
          best = std::max(best, value), best_cut_ = moves[index].cut;
          return value >= beta;
        });
    return best;
  }

  int search_move(Position* position, const Move* move, int beta, Move* moves) {
    // Probe again, since the search of an earlier move may have transposed into this one.
    Bounds rest = by_key_.probe(key_after(move)), value = move->value(rest);
    if (value.decides(beta)) return value.bound_for(beta);

    Rule::apply(*position, *move, position[1]);
    do {
      const int child_beta = move->child_beta(rest, beta);
      const int bound = expand_and_store(position + 1, key_after(move), child_beta, moves);
      (bound >= child_beta ? rest.lower : rest.upper) = bound;
      value = move->value(rest);
    } while (!value.decides(beta));
    return value.bound_for(beta);
  }

  int expand_and_store(Position* position, const Key& key, int beta, Move* moves) {
    const uint64_t nodes_before = nodes_;
    const int bound = expand(position, beta, moves);
    const Bounds proven = Bounds::proven(bound, beta, position->boxes);
    const uint64_t nodes = nodes_ - nodes_before;
    by_key_.store(key, proven, std::bit_width(nodes));
    if (export_log_.wants(nodes)) [[unlikely]]
      export_log_.add(*position, proven, nodes);
    return bound;
  }

  KeyTable& by_key_;
  ExportLog& export_log_;
  AbdadaTable* const abdada_;
  const Poll poll_;
  uint64_t nodes_ = 0;
  Cut best_cut_{};  // The cutoff move of the node that returned last, if that failed high.
  const std::unique_ptr<Position[]> positions_;
  const std::unique_ptr<Move[]> moves_;
  const std::unique_ptr<Key[]> keys_;  // Beside the moves that lead to them.
};

}  // namespace doublecross
