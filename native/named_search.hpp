// The fast search: for the classic rule, from a root whose links fit a name. Every position is
// looked up by name in the cache, and only the largest by key in the table too.
//
// It counts the boxes that the mover takes, not the margin. Whoever opens a link takes nothing by
// it, so is sure of just the boxes that the other player is sure of in what is left.
#pragma once

#include <algorithm>
#include <bit>

#include "key.hpp"
#include "occupied.hpp"
#include "search.hpp"
#include "storage.hpp"
#include "web.hpp"

namespace doublecross {

template <bool kSymmetric>
class NamedSearch {
 public:
  NamedSearch(Storage& storage, Occupied* occupied, int /*sticks*/, Poll poll)
      : table_(storage.table()),
        cache_(storage.cache()),
        symmetry_(storage.symmetry()),
        occupied_(occupied),
        poll_(std::move(poll)) {}

  Verdict root(const Position& position, int beta) {
    web_.start_at(position);
    if constexpr (kSymmetric) path_[0].images = symmetry_->changed({}, position.parts);
    keyed_from_ = std::max(position.size - kKeyedLevels, kSmallestKeyed);
    const int bound =
        2 * expand_and_store(key(), (beta + position.boxes) / 2, path_) - web_.boxes();
    if (bound < beta) return {bound, {}};
    int index = 0;
    while (position.links[index].parts != web_[best_slot_].parts) index++;
    return {bound, Classic::cut_of(position, index)};
  }

  uint64_t nodes() const { return nodes_; }

 private:
  // Positions this close to the root in size are few, and are the ones that the next root needs.
  static constexpr int kKeyedLevels = 10, kSmallestKeyed = 12;
  static constexpr int kSmallestShared = 18;  // Smaller ones are solved before a clash matters.
  static constexpr int kSlotBits = 6, kSlots = 1 << kSlotBits;

  // A position on the way down from the root, and what is being asked of the one that its move
  // left.
  struct Step {
    Symmetry::Images images;
    uint64_t name;
    int boxes, question;
  };

  // Thrown when another thread has answered a step's question.
  struct Overtaken {
    const Step* step;
    int bound;
  };

  // The moves still to search, as their place in the order above their slot.
  struct Agenda {
    uint64_t moves[kSlots];
    int count = 0;

    // Few are ever taken, so sorting them all would cost more.
    int take_first() {
      int at = 0;
      uint64_t first = moves[0];
      for (int index = 1; index < count; index++)
        at = moves[index] < first ? index : at, first = std::min(first, moves[index]);
      moves[at] = moves[--count];
      return first % kSlots;
    }
  };

  // Each function below is about the web as it stands, which is at `step`. It returns a number of
  // boxes: a lower bound on the mover's if that is at least `need`, and otherwise an upper bound.

  [[gnu::flatten, gnu::noinline]] int expand(int need, Step* step) {
    if (++nodes_ % kPollNodes == 0) poll_(), leave_if_overtaken(step);
    const int boxes = web_.boxes();

    // Step 1. Start fetching what is known of each short link's opening, to wait only once.
    struct {
      Cache::Place place;
      int slot, given;
    } probes[kSlots], *end = probes;
    for (Slots left = web_.short_links(); left; left &= left - 1, end++) {
      end->slot = lowest(left);
      end->place = cache_.prefetch(name_after(end->slot, step));
    }

    // Step 2. One move that is known to be enough settles it without any search. Any move is enough
    // for no boxes.
    int surest = lowest(web_.alive()) % kSlots;
    for (auto* probe = probes; probe < end; probe++) {
      const Shares rest = Cache::find(probe->place);
      surest = std::max(surest, rest.other << kSlotBits | probe->slot);
      probe->given = rest.mover;
    }
    if (surest >> kSlotBits >= need) return best_slot_ = surest % kSlots, surest >> kSlotBits;

    // Step 3. List the moves that are not known to fall short.
    Agenda agenda;
    int best = 0;
    const auto list = [&](int slot, uint64_t name, int ceiling) {
      const bool falls_short = ceiling < need;
      best = std::max(best, ceiling & -int(falls_short));
      agenda.moves[agenda.count] = order_of(web_[slot], name) << kSlotBits | slot;
      agenda.count += !falls_short;
    };
    for (Slots left = web_.long_links(); left; left &= left - 1) {
      const int slot = lowest(left);
      list(slot, name_after(slot, step), Classic::ceiling(web_[slot], boxes));
    }
    for (const auto* probe = probes; probe < end; probe++)
      list(probe->slot, probe->place.name, boxes - web_[probe->slot].length - probe->given);

    // Step 4. Search them.
    for_each_shared(
        web_.size() >= kSmallestShared ? occupied_ : nullptr,
        [&] {
          while (agenda.count)
            if (const int slot = agenda.take_first(); !web_.is_dominated(slot)) return slot;
          return kNoMove;
        },
        [&](int slot) { return name_after(slot, step); },
        [&](int slot) {
          const int worth = worth_of(slot, need, step);
          best = std::max(best, worth), best_slot_ = slot;
          return worth >= need;
        });
    return best;
  }

  // As Move::worth and Move::next_question, in boxes.
  int worth_of(int slot, int need, Step* step) {
    const Link& link = web_[slot];
    const uint64_t parts = web_.parts(), foreseen = parts ^ link.parts;
    const int boxes = web_.boxes() - link.length;
    const int decline = link.length < kLongChain ? kMaxSticks : Classic::decline(link);
    // Searching the earlier moves may have answered for this one.
    const Cache::Place place = cache_.place_of(name_after(slot, step));
    Shares rest = Cache::find(place);
    const auto worth = [&] {
      return Bounds{std::min(rest.other, decline + rest.mover),
                    std::min(boxes - rest.mover, decline + boxes - rest.other)};
    };
    if (worth().settle(need)) return worth().bound_for(need);

    const Web::Opening opening(web_, slot);
    if constexpr (kSymmetric)
      step[1].images = symmetry_->changed(step->images, parts ^ web_.parts());
    // Of two loose chains that cancelled, each player has one.
    const int shared = (boxes - web_.boxes()) / 2;
    const uint64_t nodes_before = nodes_;
    step->name = place.name, step->boxes = boxes;
    do {
      const int question = decline + rest.mover < need ? need - decline : boxes - need + 1;
      step->question = question;
      int bound;
      try {
        bound = shared + (web_.parts() == foreseen ? look_up_or_expand(question - shared, step + 1)
                                                   : rename(question - shared, step + 1));
      } catch (const Overtaken& overtaken) {
        if (overtaken.step != step) throw;
        bound = overtaken.bound;
      }
      rest.learn(bound, question, boxes);
    } while (!worth().settle(need));
    Cache::store(place, rest, nodes_ - nodes_before);
    return worth().bound_for(need);
  }

  // The move left a short chain loose, which gives the position a better name than it foresaw.
  int rename(int need, Step* step) {
    const Cache::Place place = cache_.prefetch(name_with(0, step));
    for (Slots left = web_.short_links(); left; left &= left - 1)
      cache_.prefetch(name_after(lowest(left), step));
    Shares known = Cache::find(place);
    if (const Bounds mover = known.movers(web_.boxes()); mover.settle(need))
      return mover.bound_for(need);
    const uint64_t nodes_before = nodes_;
    const int bound = look_up_or_expand(need, step);
    known.learn(bound, need, web_.boxes());
    Cache::store(place, known, nodes_ - nodes_before);
    return bound;
  }

  int look_up_or_expand(int need, Step* step) {
    return web_.size() < keyed_from_ ? expand(need, step) : look_up_key(need, step);
  }

  [[gnu::noinline]] int look_up_key(int need, Step* step) {
    const Key own = key();
    const Bounds margin = table_.find(own);
    const Bounds mover{(own.boxes + margin.lower) / 2, (own.boxes + margin.upper) / 2};
    return mover.settle(need) ? mover.bound_for(need) : expand_and_store(own, need, step);
  }

  int expand_and_store(const Key& key, int need, Step* step) {
    const uint64_t nodes_before = nodes_;
    const int bound = expand(need, step);
    table_.store(key, Bounds::proven(2 * bound - key.boxes, 2 * need - key.boxes, key.boxes),
                 std::bit_width(nodes_ - nodes_before));
    return bound;
  }

  [[gnu::noinline]] void leave_if_overtaken(const Step* end) const {
    for (const Step* step = path_; occupied_ && step < end; step++) {
      const Bounds mover = Cache::find(cache_.place_of(step->name)).movers(step->boxes);
      if (mover.settle(step->question)) throw Overtaken{step, mover.bound_for(step->question)};
    }
  }

  [[gnu::noinline]] Key key() const {
    Position position;
    web_.copy_to(position);
    Key key;
    make_key(position, true, key);
    return key;
  }

  // The name of a position that differs from this one by these parts.
  uint64_t name_with(uint64_t difference, const Step* step) const {
    return kSymmetric ? symmetry_->name(step->images, difference) : web_.parts() ^ difference;
  }
  uint64_t name_after(int slot, const Step* step) const {
    return name_with(web_[slot].parts, step);
  }

  // Mirror images meet only if they are played alike, so they go by names, which they share.
  static uint64_t order_of(const Link& link, uint64_t name) {
    if (!kSymmetric) return link.rank;
    return uint64_t(std::min<int>(link.length, kLongChain)) << Cache::kMaxParts | name;
  }

  Table& table_;
  const Cache& cache_;
  const Symmetry* const symmetry_;
  Occupied* const occupied_;
  const Poll poll_;
  int keyed_from_ = 0;
  uint64_t nodes_ = 0;
  int best_slot_ = 0;  // Of the node that returned last, if it reached its need.
  Web web_;
  Step path_[kSlots];
};

}  // namespace doublecross
