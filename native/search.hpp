// One thread's null-window alpha-beta search.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <memory>

#include "key.hpp"
#include "occupied.hpp"
#include "storage.hpp"

namespace doublecross {

// If `bound` is at least the beta asked, the value is at least `bound` and `cut` achieves that.
// Otherwise the value is at most `bound`.
struct Verdict {
  int bound;
  Cut cut;
};

// The search's `poll` is called once in this many nodes, and ends it by throwing.
constexpr uint64_t kPollNodes = 256;

// With kCached, every position is looked up by name in the cache, and only the largest by key in
// the table. Without it there is only the table.
template <class Rule, bool kCached>
class Search {
 public:
  // `occupied` is for several threads, and otherwise null.
  Search(Storage& storage, Occupied* occupied, int sticks, std::function<void()> poll)
      : table_(storage.table()),
        cache_(storage.cache()),
        symmetry_(storage.symmetry()),
        occupied_(occupied),
        poll_(std::move(poll)),
        // Each level has at least one stick fewer than the one above.
        positions_(new Position[sticks + 1]),
        images_(new Symmetry::Images[sticks + 1]),
        moves_(new Move[sticks * (sticks + 1) / 2]),
        keys_(new Key[kCached ? 0 : sticks * (sticks + 1) / 2]) {}

  // Asks whether the mover's margin over the open boxes is at least `beta`, which must have their
  // parity. The position must have a move.
  Verdict root(const Position& position, int beta) {
    positions_[0] = position;
    if (symmetry_) images_[0] = symmetry_->changed({}, position.parts);
    keyed_from_ = std::max(position.size - kKeyedLevels, kSmallestKeyed);
    Key key;
    make_key(position, Rule::kExtraTurn, key);
    const int bound = expand_and_store(positions_.get(), key, beta, moves_.get());
    return {bound, best_cut_};
  }

  uint64_t nodes() const { return nodes_; }

 private:
  // Positions this close to the root in size are few, and are the ones that the next root needs.
  static constexpr int kKeyedLevels = 10, kSmallestKeyed = 12;
  static constexpr int kSmallestShared = 12;  // Smaller ones are solved before a clash matters.
  static constexpr int kKeysAhead = 3;        // Enough to cover the wait for memory.

  Symmetry::Images& images(const Position* position) {
    return images_[position - positions_.get()];
  }
  Key& key_after(const Move* move) { return keys_[move - moves_.get()]; }

  // Each function below returns a bound as in Verdict. `position` is the top of the stack of
  // positions, and `moves` the free part of the stack of moves.

  [[gnu::flatten, gnu::noinline]] int expand(Position* position, int beta, Move* const moves) {
    if (++nodes_ % kPollNodes == 0) poll_();

    // Step 1. List the moves, and start fetching their entries from memory.
    Move* end = moves;
    int best = Rule::for_each_move(*position, beta, end, [&](Move& move) {
      if constexpr (kCached) cache_->prefetch(move.name = name_of(position, move.parts));
    });
    if (best >= beta) return best_cut_ = moves->cut, best;

    // Step 2. One move that is known to be enough settles it without any search, and those known
    // to fall short drop out.
    Move *kept = moves, *keyed = moves;
    for (Move* move = moves; move < end; move++) {
      if constexpr (!kCached) {
        for (; keyed < std::min(end, move + kKeysAhead); keyed++) {
          Rule::apply(*position, *keyed, position[1]);
          make_key(position[1], Rule::kExtraTurn, key_after(keyed));
          table_.prefetch(key_after(keyed));
          keyed->name = key_after(keyed).hash;
        }
        if (kept != move) key_after(kept) = key_after(move);
      }
      const Bounds worth = move->worth(known_after(move));
      if (worth.lower >= beta) return best_cut_ = move->cut, worth.lower;
      const bool falls_short = worth.upper < beta;
      best = std::max(best, falls_short ? worth.upper : best);
      *kept = *move;
      kept += !falls_short;
    }
    end = kept;
    // Mirror images meet only if they are played alike, so go by names, which they share.
    if (kCached && symmetry_)
      std::sort(moves, end, [](const Move& a, const Move& b) {
        return a.gain != b.gain ? a.gain > b.gain : a.name < b.name;
      });

    // Step 3. Search the rest. The first is likely to settle it, so all threads help there; after
    // it, a thread puts off the moves that another is in.
    const auto is_enough = [&](const Move* move) {
      const int worth = worth_of(position, move, beta, end);
      best = std::max(best, worth), best_cut_ = move->cut;
      return worth >= beta;
    };
    const bool shared = occupied_ && position->size >= kSmallestShared;
    uint8_t put_off[kMaxSticks];
    int put_off_count = 0;
    for (const Move* move = moves; move < end; move++) {
      if (shared && move != moves && occupied_->contains(move->name)) {
        put_off[put_off_count++] = move - moves;
        continue;
      }
      const auto visit = shared ? occupied_->enter(move->name) : Occupied::Visit{};
      if (is_enough(move)) return best;
    }
    for (int index = 0; index < put_off_count; index++)
      if (is_enough(moves + put_off[index])) break;
    return best;
  }

  int worth_of(Position* position, const Move* move, int beta, Move* moves) {
    // Searching the earlier moves may have answered for this one.
    Bounds rest = known_after(move), worth = move->worth(rest);
    if (worth.settle(beta)) return worth.bound_for(beta);

    Rule::apply(*position, *move, position[1]);
    const uint64_t nodes_before = nodes_;
    // The move is enough if the rest is worth less than `too_good`, and at least `not_to_decline`.
    // The second is asked first, since keeping control is the likelier way to refute an opening.
    const int too_good = move->gain - beta + 2;
    const int not_to_decline = beta - move->gain - 2 * move->decline;
    do {
      const int question = move->decline && rest.lower < not_to_decline ? not_to_decline : too_good;
      const int bound = value_after(position + 1, move, question, moves);
      (bound >= question ? rest.lower : rest.upper) = bound;
      worth = move->worth(rest);
    } while (!worth.settle(beta));
    if constexpr (kCached) cache_->store(move->name, move->boxes, rest, nodes_ - nodes_before);
    return worth.bound_for(beta);
  }

  int value_after(Position* position, const Move* move, int beta, Move* moves) {
    if constexpr (!kCached) return expand_and_store(position, key_after(move), beta, moves);
    if (symmetry_)
      images(position) =
          symmetry_->changed(images(position - 1), position[-1].parts ^ position->parts);
    if (position->parts == move->parts) return look_up_or_expand(position, beta, moves);

    // The move left a short chain loose, which gives the position a better name than it foresaw.
    const uint64_t name = name_of(position, position->parts), nodes_before = nodes_;
    const Bounds known = cache_->find(name, position->boxes);
    if (known.settle(beta)) return known.bound_for(beta);
    const int bound = look_up_or_expand(position, beta, moves);
    cache_->store(name, position->boxes, Bounds::proven(bound, beta, position->boxes),
                  nodes_ - nodes_before);
    return bound;
  }

  int look_up_or_expand(Position* position, int beta, Move* moves) {
    if (position->size < keyed_from_) return expand(position, beta, moves);
    Key key;
    make_key(*position, Rule::kExtraTurn, key);
    const Bounds known = table_.find(key);
    return known.settle(beta) ? known.bound_for(beta)
                              : expand_and_store(position, key, beta, moves);
  }

  int expand_and_store(Position* position, const Key& key, int beta, Move* moves) {
    const uint64_t nodes_before = nodes_;
    const int bound = expand(position, beta, moves);
    table_.store(key, Bounds::proven(bound, beta, position->boxes),
                 std::bit_width(nodes_ - nodes_before));
    return bound;
  }

  // The name of a position with these parts, which lies at or just below `position`.
  uint64_t name_of(const Position* position, uint64_t parts) {
    return symmetry_ ? symmetry_->name(images(position), position->parts ^ parts) : parts;
  }

  Bounds known_after(const Move* move) {
    return kCached ? cache_->find(move->name, move->boxes) : table_.find(key_after(move));
  }

  Table& table_;
  Cache* const cache_;
  const Symmetry* const symmetry_;
  Occupied* const occupied_;
  const std::function<void()> poll_;
  int keyed_from_ = 0;
  uint64_t nodes_ = 0;
  Cut best_cut_{};  // Of the node that returned last, if it reached its beta.
  const std::unique_ptr<Position[]> positions_;
  const std::unique_ptr<Symmetry::Images[]> images_;  // Beside the positions.
  const std::unique_ptr<Move[]> moves_;
  const std::unique_ptr<Key[]> keys_;  // Beside the moves that lead to them.
};

}  // namespace doublecross
