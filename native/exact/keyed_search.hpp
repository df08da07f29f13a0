// The search that knows every position by its key. It serves either rule, at any size.
#pragma once

#include <algorithm>
#include <bit>
#include <memory>

#include "exact/busy_positions.hpp"
#include "exact/search.hpp"
#include "platform/compiler.hpp"
#include "rules/move.hpp"
#include "tables/key.hpp"
#include "tables/tables.hpp"

namespace doublecross {

template <class Rule>
class KeyedSearch {
 public:
  KeyedSearch(Tables& tables, BusyPositions* busy, int sticks, Poll poll)
      : by_key_(tables.by_key()),
        notebook_(tables.notebook()),
        busy_(busy),
        poll_(std::move(poll)),
        // Each level has at least one stick fewer than the one above.
        positions_(new Position[sticks + 1]),
        moves_(new Move[sticks * (sticks + 1) / 2]),
        keys_(new Key[sticks * (sticks + 1) / 2]) {}

  RootBound root(const Position& position, int beta) {
    positions_[0] = position;
    Key key;
    make_key(position, Rule::kExtraTurn, key);
    const int bound = expand_and_store(positions_.get(), key, beta, moves_.get());
    return {bound, best_cut_};
  }

  uint64_t nodes() const { return nodes_; }

 private:
  static constexpr int kSmallestShared = 12;  // Smaller ones are solved before a clash matters.
  static constexpr int kKeysAhead = 3;        // Enough to cover the wait for memory.

  Key& key_after(const Move* move) { return keys_[move - moves_.get()]; }

  // Each function below returns a bound as in RootBound. `position` is the top of the stack of
  // positions, and `moves` the free part of the stack of moves.

  FLATTENED int expand(Position* position, int beta, Move* const moves) {
    if (++nodes_ % kPollNodes == 0) poll_();

    // Step 1. List the moves.
    Move* end = moves;
    int best = Rule::list_moves(*position, beta, end);
    if (best >= beta) return best_cut_ = moves->cut, best;

    // Step 2. One move that is known to be enough settles it without any search, and those known
    // to fall short drop out. The rule's own bounds come first, as they need no key.
    Move *listed = moves, *keyed = moves, *kept = moves;
    for (Move* move = moves;; move++) {
      for (; listed < end && keyed < move + kKeysAhead; listed++) {
        listed->gain += Rule::apply(*position, *listed, position[1]);
        const Bounds worth = listed->worth(Rule::bounds_of(position[1], listed->gain - beta + 2));
        if (worth.lower >= beta) return best_cut_ = listed->cut, worth.lower;
        if (worth.upper < beta) {
          best = std::max(best, worth.upper);
          continue;
        }
        make_key(position[1], Rule::kExtraTurn, key_after(keyed));
        by_key_.prefetch(key_after(keyed));
        *keyed++ = *listed;
      }
      if (move == keyed) break;
      if (kept != move) key_after(kept) = key_after(move);
      const Bounds worth = move->worth(by_key_.find(key_after(move)));
      if (worth.lower >= beta) return best_cut_ = move->cut, worth.lower;
      const bool falls_short = worth.upper < beta;
      best = std::max(best, falls_short ? worth.upper : best);
      *kept = *move;
      kept += !falls_short;
    }
    end = kept;

    // Step 3. Search the rest.
    const Move* next = moves;
    for_each_shared(
        position->size >= kSmallestShared ? busy_ : nullptr,
        [&] { return next < end ? int(next++ - moves) : kNoMove; },
        [&](int index) { return key_after(moves + index).hash; },
        [&](int index) {
          const int worth = worth_of(position, moves + index, beta, end);
          best = std::max(best, worth), best_cut_ = moves[index].cut;
          return worth >= beta;
        });
    return best;
  }

  int worth_of(Position* position, const Move* move, int beta, Move* moves) {
    // Searching the earlier moves may have answered for this one.
    Bounds rest = by_key_.find(key_after(move)), worth = move->worth(rest);
    if (worth.settle(beta)) return worth.bound_for(beta);

    Rule::apply(*position, *move, position[1]);
    do {
      const int question = move->next_question(rest, beta);
      const int bound = expand_and_store(position + 1, key_after(move), question, moves);
      (bound >= question ? rest.lower : rest.upper) = bound;
      worth = move->worth(rest);
    } while (!worth.settle(beta));
    return worth.bound_for(beta);
  }

  int expand_and_store(Position* position, const Key& key, int beta, Move* moves) {
    const uint64_t nodes_before = nodes_;
    const int bound = expand(position, beta, moves);
    const Bounds proven = Bounds::proven(bound, beta, position->boxes);
    const uint64_t nodes = nodes_ - nodes_before;
    by_key_.store(key, proven, std::bit_width(nodes));
    if (notebook_.wants(nodes)) [[unlikely]]
      notebook_.add(*position, proven, nodes);
    return bound;
  }

  KeyTable& by_key_;
  Notebook& notebook_;
  BusyPositions* const busy_;
  const Poll poll_;
  uint64_t nodes_ = 0;
  Cut best_cut_{};  // Of the node that returned last, if it reached its beta.
  const std::unique_ptr<Position[]> positions_;
  const std::unique_ptr<Move[]> moves_;
  const std::unique_ptr<Key[]> keys_;  // Beside the moves that lead to them.
};

}  // namespace doublecross
