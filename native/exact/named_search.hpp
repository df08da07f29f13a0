// The fast search: for the classic rule, from a root whose links fit a name. Every position is
// looked up by name, and only the largest by key too.
//
// It counts the boxes that the mover takes, not the margin. Whoever opens a link takes nothing by
// it, so is sure of just the boxes that the other player is sure of in what is left.
#pragma once

#include <algorithm>
#include <bit>

#include "exact/busy_positions.hpp"
#include "exact/in_place_position.hpp"
#include "exact/search.hpp"
#include "platform/compiler.hpp"
#include "tables/key.hpp"
#include "tables/tables.hpp"

namespace doublecross {

template <bool kSymmetric>
class NamedSearch {
 public:
  NamedSearch(Tables& tables, BusyPositions* busy, int /*sticks*/, Poll poll)
      : by_key_(tables.by_key()),
        by_name_(tables.by_name()),
        symmetry_(tables.symmetry()),
        notebook_(tables.notebook()),
        busy_(busy),
        poll_(std::move(poll)),
        keyed_from_(std::max(tables.root_size() - kKeyedLevels, kSmallestKeyed)) {}

  RootBound root(const Position& start, int beta) {
    position_.start_at(start);
    if constexpr (kSymmetric) path_[0].images = symmetry_->changed({}, start.parts);
    const int bound =
        2 * expand_and_store(key(), (beta + start.boxes) / 2, path_) - position_.boxes();
    if (notebook_.wants(nodes_))
      notebook_.add(start.parts,
                    SureBoxes::of_margin(Bounds::proven(bound, beta, start.boxes), start.boxes),
                    nodes_);
    if (bound < beta) return {bound, {}};
    int index = 0;
    while (start.links[index].parts != position_[best_slot_].parts) index++;
    return {bound, Classic::cut_of(start, index)};
  }

  uint64_t nodes() const { return nodes_; }

  // Mirror images meet only if they are played alike, so they go by names, which they share.
  static uint64_t order_of(const Link& link, uint64_t name) {
    if (!kSymmetric) return link.rank;
    return uint64_t(std::min<int>(link.length, kLongChain)) << NameTable::kMaxParts | name;
  }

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
  struct PendingMoves {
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

  // Each function below is about `position_` as it stands, which is at `step`. It returns a number
  // of boxes: a lower bound on the mover's if that is at least `need`, and otherwise an upper
  // bound.

  FLATTENED int expand(int need, Step* step) {
    if (++nodes_ % kPollNodes == 0) poll_(), leave_if_overtaken(step);
    const int boxes = position_.boxes();

    // Step 1. Start fetching what is known of each short link's opening, to wait only once.
    struct {
      NameTable::Place place;
      int slot, given;
    } probes[kSlots], *end = probes;
    for (Slots left = position_.short_links(); left; left &= left - 1, end++) {
      end->slot = lowest(left);
      end->place = by_name_.prefetch(name_after(end->slot, step));
    }

    // Step 2. One move that is known to be enough settles it without any search. Any move is enough
    // for no boxes.
    int surest = lowest(position_.alive()) % kSlots;
    for (auto* probe = probes; probe < end; probe++) {
      const SureBoxes rest = NameTable::find(probe->place);
      surest = std::max(surest, rest.other << kSlotBits | probe->slot);
      probe->given = rest.mover;
    }
    if (surest >> kSlotBits >= need) return best_slot_ = surest % kSlots, surest >> kSlotBits;

    // Step 3. List the moves that are not known to fall short.
    PendingMoves pending;
    int best = 0;
    const auto list = [&](int slot, uint64_t name, int ceiling) {
      const bool falls_short = ceiling < need;
      best = std::max(best, ceiling & -int(falls_short));
      pending.moves[pending.count] = order_of(position_[slot], name) << kSlotBits | slot;
      pending.count += !falls_short;
    };
    for (Slots left = position_.long_links(); left; left &= left - 1) {
      const int slot = lowest(left);
      list(slot, name_after(slot, step), Classic::ceiling(position_[slot], boxes));
    }
    for (const auto* probe = probes; probe < end; probe++)
      list(probe->slot, probe->place.name, boxes - position_[probe->slot].length - probe->given);

    // Step 4. Search them.
    for_each_shared(
        position_.size() >= kSmallestShared ? busy_ : nullptr,
        [&] {
          while (pending.count)
            if (const int slot = pending.take_first(); !position_.is_dominated(slot)) return slot;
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
    const Link& link = position_[slot];
    const uint64_t parts = position_.parts(), foreseen = parts ^ link.parts;
    const int boxes = position_.boxes() - link.length;
    const int decline = link.length < kLongChain ? kMaxSticks : Classic::decline(link);
    // Searching the earlier moves may have answered for this one.
    const NameTable::Place place = by_name_.place_of(name_after(slot, step));
    SureBoxes rest = NameTable::find(place);
    const auto worth = [&] {
      return Bounds{std::min(rest.other, decline + rest.mover),
                    std::min(boxes - rest.mover, decline + boxes - rest.other)};
    };
    if (worth().settle(need)) return worth().bound_for(need);

    const InPlacePosition::Opening opening(position_, slot);
    if constexpr (kSymmetric)
      step[1].images = symmetry_->changed(step->images, parts ^ position_.parts());
    // Of two loose chains that cancelled, each player has one.
    const int shared = (boxes - position_.boxes()) / 2;
    const uint64_t nodes_before = nodes_;
    step->name = place.name, step->boxes = boxes;
    do {
      const int question = decline + rest.mover < need ? need - decline : boxes - need + 1;
      step->question = question;
      int bound;
      try {
        bound = shared + (position_.parts() == foreseen
                              ? look_up_or_expand(question - shared, step + 1)
                              : look_up_by_better_name(question - shared, step + 1));
      } catch (const Overtaken& overtaken) {
        if (overtaken.step != step) throw;
        bound = overtaken.bound;
      }
      rest.learn(bound, question, boxes);
    } while (!worth().settle(need));
    const uint64_t nodes = nodes_ - nodes_before;
    NameTable::store(place, rest, nodes);
    if (notebook_.wants(nodes)) [[unlikely]]
      notebook_.add(place.name, rest, nodes);
    return worth().bound_for(need);
  }

  // The move left a short chain loose, which gives the position a better name than it foresaw.
  int look_up_by_better_name(int need, Step* step) {
    const NameTable::Place place = by_name_.prefetch(name_with(0, step));
    for (Slots left = position_.short_links(); left; left &= left - 1)
      by_name_.prefetch(name_after(lowest(left), step));
    SureBoxes known = NameTable::find(place);
    if (const Bounds mover = known.movers(position_.boxes()); mover.settle(need))
      return mover.bound_for(need);
    const uint64_t nodes_before = nodes_;
    const int bound = look_up_or_expand(need, step);
    known.learn(bound, need, position_.boxes());
    NameTable::store(place, known, nodes_ - nodes_before);
    return bound;
  }

  int look_up_or_expand(int need, Step* step) {
    return position_.size() < keyed_from_ ? expand(need, step) : look_up_key(need, step);
  }

  NOINLINE int look_up_key(int need, Step* step) {
    const Key own = key();
    const Bounds margin = by_key_.find(own);
    const Bounds mover{(own.boxes + margin.lower) / 2, (own.boxes + margin.upper) / 2};
    return mover.settle(need) ? mover.bound_for(need) : expand_and_store(own, need, step);
  }

  int expand_and_store(const Key& key, int need, Step* step) {
    const uint64_t nodes_before = nodes_;
    const int bound = expand(need, step);
    by_key_.store(key, Bounds::proven(2 * bound - key.boxes, 2 * need - key.boxes, key.boxes),
                  std::bit_width(nodes_ - nodes_before));
    return bound;
  }

  NOINLINE void leave_if_overtaken(const Step* end) const {
    for (const Step* step = path_; busy_ && step < end; step++) {
      const Bounds mover = NameTable::find(by_name_.place_of(step->name)).movers(step->boxes);
      if (mover.settle(step->question)) throw Overtaken{step, mover.bound_for(step->question)};
    }
  }

  NOINLINE Key key() const {
    Position position;
    position_.copy_to(position);
    Key key;
    make_key(position, true, key);
    return key;
  }

  // The name of a position that differs from this one by these parts.
  uint64_t name_with(uint64_t difference, const Step* step) const {
    return kSymmetric ? symmetry_->name(step->images, difference) : position_.parts() ^ difference;
  }
  uint64_t name_after(int slot, const Step* step) const {
    return name_with(position_[slot].parts, step);
  }

  KeyTable& by_key_;
  const NameTable& by_name_;
  const Symmetry* const symmetry_;
  Notebook& notebook_;
  BusyPositions* const busy_;
  const Poll poll_;
  const int keyed_from_;
  uint64_t nodes_ = 0;
  int best_slot_ = 0;  // Of the node that returned last, if it reached its need.
  InPlacePosition position_;
  Step path_[kSlots];
};

}  // namespace doublecross
