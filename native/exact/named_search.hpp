// The fast search: for the classic rule, from a root whose links fit a name. Every position is
// looked up by name, and only the largest by key too.
//
// It counts the boxes that the mover takes, not the margin. Whoever opens a link takes nothing by
// it, so is sure of just the boxes that the other player is sure of in what is left.
#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>
#include <vector>

#include "exact/busy_positions.hpp"
#include "exact/named/move_order.hpp"
#include "exact/named/options.hpp"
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
    Options<kSymmetric> options = start_at(start);
    const int need = (beta + start.boxes) / 2;
    Glance known = glance(options, need, path_);
    if (known.best < need) known.best = search(options, known, need, path_);
    const int bound = 2 * known.best - start.boxes;
    if (notebook_.wants(nodes_))
      notebook_.add(start.parts,
                    SureBoxes::of_margin(Bounds::proven(bound, beta, start.boxes), start.boxes),
                    nodes_);
    if (bound < beta) return {bound, {}};
    int index = 0;
    while (start.links[index].parts != position_[best_slot_].parts) index++;
    return {bound, Classic::cut_of(start, index)};
  }

  // The parts of the links that `root` would search, in its order.
  std::vector<uint64_t> order_of_links(const Position& start, int beta) {
    Options<kSymmetric> options = start_at(start);
    const int need = (beta + start.boxes) / 2;
    const Glance known = glance(options, need, path_);
    if (known.best >= need) return {position_[best_slot_].parts};
    PendingMoves pending;
    list_moves(options, known, need, pending);
    std::vector<uint64_t> order;
    for (int index; (index = take_next(options, pending)) != kNoMove;)
      order.push_back(position_[options.all[index].slot].parts);
    return order;
  }

  uint64_t nodes() const { return nodes_; }

 private:
  // Positions this close to the root in size are few, and are the ones that the next root needs.
  static constexpr int kKeyedLevels = 10, kSmallestKeyed = 12;
  static constexpr int kSmallestShared = 18;  // Smaller ones are solved before a clash matters.
  static constexpr int kFewestRated = 11;     // With fewer short links, rating them does not pay.

  // A position on the way down from the root, and what is being asked of the one that its move
  // left.
  struct Step {
    uint64_t name;
    int boxes, question;
    Option* room;  // For the options of the positions below.
  };

  // Thrown when another thread has answered a step's question.
  struct Overtaken {
    const Step* step;
    int bound;
  };

  // What the table shows of the short moves.
  struct Glance {
    int best;    // Of one that is enough, or else the most that those which fall short can win.
    Slots open;  // The indices of the others.
  };

  Options<kSymmetric> start_at(const Position& start) {
    position_.start_at(start);
    // Each level has fewer links than the one above, and takes room for two sets of replies.
    room_.reset(new Option[start.size * (start.size + 2)]);
    path_[0].room = room_.get() + start.size;
    Options<kSymmetric> options;
    options.fetch_short(position_, {symmetry_, start.parts}, room_.get(), by_name_);
    return options;
  }

  // Each function below gives a number of boxes: a lower bound on the mover's if that is at least
  // `need`, and otherwise an upper bound. `step` is the position's place on the path. All but the
  // first are about `position_` as it stands.

  // Half of all positions end here, as one move is known to be enough. Any move is, for no boxes.
  Glance glance(const Options<kSymmetric>& options, int need, const Step* step) {
    if (++nodes_ % kPollNodes == 0) poll_(), leave_if_overtaken(step);
    int surest = options.any_slot, best = 0;
    Slots open = 0;
    for (int index = 0; index < options.shorts; index++) {
      const Option& option = options.all[index];
      const SureBoxes rest = NameTable::find(option.place);
      surest = std::max(surest, (option.shared + rest.other) << kSlotBits | option.slot);
      const int ceiling = options.boxes - option.length - option.shared - rest.mover;
      best = std::max(best, ceiling & -int(ceiling < need));
      open |= Slots(ceiling >= need) << index;
    }
    best_slot_ = surest % kSlotCount;
    return {surest >> kSlotBits >= need ? surest >> kSlotBits : best, open};
  }

  int search(Options<kSymmetric>& options, Glance known, int need, Step* step) {
    return position_.size() < keyed_from_ ? expand(options, known, need, step)
                                          : search_by_key(options, known, need, step);
  }

  NOINLINE int search_by_key(Options<kSymmetric>& options, Glance known, int need, Step* step) {
    const Key own = key();
    const Bounds mover = SureBoxes::of_margin(by_key_.find(own), own.boxes).movers(own.boxes);
    // The root needs a move too.
    if (step != path_ && mover.settle(need)) return mover.bound_for(need);
    const uint64_t nodes_before = nodes_;
    const int bound = expand(options, known, need, step);
    by_key_.store(own, Bounds::proven(2 * bound - own.boxes, 2 * need - own.boxes, own.boxes),
                  std::bit_width(nodes_ - nodes_before + 1));
    return bound;
  }

  FLATTENED int expand(Options<kSymmetric>& options, Glance known, int need, Step* step) {
    PendingMoves pending;
    int best = list_moves(options, known, need, pending);
    int next = take_next(options, pending);

    // The next move's replies come from memory while this one's are searched.
    const int size = position_.size();
    step[1].room = step->room + 2 * size;
    Options<kSymmetric> replies[2];
    int fetched_for[2] = {kNoMove, kNoMove};
    const auto fetch_replies = [&](int index, int side) {
      if (std::exchange(fetched_for[side], index) == index) return;
      const uint64_t parts = position_.parts();
      const InPlacePosition::Opening opening(position_, options.all[index].slot);
      replies[side].fetch_short(position_, options.names.changed(parts ^ position_.parts()),
                                step->room + side * size, by_name_);
    };

    for_each_shared(
        size >= kSmallestShared ? busy_ : nullptr,
        [&] { return next == kNoMove ? next : std::exchange(next, take_next(options, pending)); },
        [&](int index) { return options.all[index].place.name; },
        [&](int index) {
          const int worth = worth_of(options.all[index], need, step, [&]() -> auto& {
            const int side = fetched_for[1] == index;
            fetch_replies(index, side);
            if (next != kNoMove) fetch_replies(next, !side);
            return replies[side];
          });
          best = std::max(best, worth), best_slot_ = options.all[index].slot;
          return worth >= need;
        });
    return best;
  }

  // Lists those that are not known to fall short, and gives the most that any other can win.
  int list_moves(Options<kSymmetric>& options, Glance known, int need, PendingMoves& pending) {
    bool is_rated = false;
    if constexpr (!kSymmetric) {
      is_rated = options.shorts >= kFewestRated && std::popcount(known.open) > 1;
      if (is_rated) look_ahead_.rate(position_, options, known.open, need, by_name_);
    }
    const auto list = [&](int index) {
      const Option& option = options.all[index];
      const Link& link = position_[option.slot];
      pending.add(kSymmetric ? rank_by_name(option)
                  : is_rated ? look_ahead_.rank_of(option.slot, link)
                             : link.rank,
                  index);
    };
    for (Slots left = known.open; left; left &= left - 1) list(lowest(left));

    Slots left = position_.long_links();
    const int without_control = Classic::ceiling(position_.turns());
    if (without_control < need) return std::max(known.best, left ? without_control : 0);
    for (int index = options.shorts; left; left &= left - 1) {
      const int ceiling = Classic::ceiling(position_[lowest(left)], options.boxes);
      if (ceiling < need) {
        known.best = std::max(known.best, ceiling);
        continue;
      }
      options.all[index] = options.fetch(lowest(left), position_, by_name_);
      list(index++);
    }
    return known.best;
  }

  int take_next(const Options<kSymmetric>& options, PendingMoves& pending) const {
    for (;;) {
      const int index = pending.take_first();
      if (index == kNoMove || !position_.is_dominated(options.all[index].slot)) return index;
    }
  }

  template <class FetchReplies>
  int worth_of(const Option& option, int need, Step* step, FetchReplies fetch_replies) {
    const int total = position_.boxes(), beta = 2 * need - total;
    const Move move = Classic::opening(position_[option.slot], total);
    const int boxes = move.boxes - 2 * option.shared;
    // Searching the earlier moves may have answered for this one.
    SureBoxes rest = NameTable::find(option.place);
    Bounds worth = move.worth(rest.margin(boxes));
    if (worth.settle(beta)) return (total + worth.bound_for(beta)) >> 1;

    Options<kSymmetric>& replies = fetch_replies();
    const int shared = (boxes - replies.boxes) / 2;  // Beyond what the option foresaw.
    const uint64_t nodes_before = nodes_;
    step->name = option.place.name, step->boxes = boxes;
    do {
      const int question = (boxes + move.next_question(rest.margin(boxes), beta)) >> 1;
      step->question = question;
      int bound;
      try {
        Glance known = glance(replies, question - shared, step + 1);
        if (known.best < question - shared) {
          const InPlacePosition::Opening opening(position_, option.slot);
          known.best = search(replies, known, question - shared, step + 1);
        }
        bound = shared + known.best;
      } catch (const Overtaken& overtaken) {
        if (overtaken.step != step) throw;
        bound = overtaken.bound;
      }
      rest.learn(bound, question, boxes);
      worth = move.worth(rest.margin(boxes));
    } while (!worth.settle(beta));
    const uint64_t nodes = nodes_ - nodes_before;
    NameTable::store(option.place, rest, nodes);
    if (notebook_.wants(nodes)) [[unlikely]]
      notebook_.add(option.place.name, rest, nodes);
    return (total + worth.bound_for(beta)) >> 1;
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

  KeyTable& by_key_;
  const NameTable& by_name_;
  const Symmetry* const symmetry_;
  Notebook& notebook_;
  BusyPositions* const busy_;
  const Poll poll_;
  const int keyed_from_;
  std::unique_ptr<Option[]> room_;
  uint64_t nodes_ = 0;
  int best_slot_ = 0;  // Of the node that returned last, if it reached its need.
  InPlacePosition position_;
  LookAhead look_ahead_;
  Step path_[kSlotCount];
};

}  // namespace doublecross
