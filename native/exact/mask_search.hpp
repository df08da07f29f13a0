// Null-window alpha-beta with enhanced transposition cutoffs (ETC), which probes positions by link
// mask. This is the fast search, for the classic rule and a root whose links fit a mask. Positions
// near the root are probed by canonical key too, so that their bounds outlast the root.
//
// It differs from a textbook search in three ways:
// - Values and beta count the boxes that the mover takes, not the margin. A move captures nothing,
//   so the mover is sure of just the boxes that the waiting player is sure of in the child.
// - A child's own moves are probed before the move to it is made. About half of all nodes end
//   there.
// - While one move is searched, the table entries of the next move's replies are being prefetched.
#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>
#include <vector>

#include "exact/abdada.hpp"
#include "exact/mask/children.hpp"
#include "exact/mask/move_order.hpp"
#include "exact/search.hpp"
#include "platform/compiler.hpp"
#include "tables/canonical_key.hpp"
#include "tables/transposition_tables.hpp"

namespace doublecross {

template <bool kSymmetric>
class MaskSearch {
 public:
  MaskSearch(TranspositionTables& tables, AbdadaTable* abdada, int /*sticks*/, Poll poll)
      : by_key_(tables.by_key()),
        by_mask_(tables.by_mask()),
        symmetry_(tables.symmetry()),
        export_log_(tables.export_log()),
        abdada_(abdada),
        poll_(std::move(poll)),
        keyed_from_(std::max(tables.root_size() - kKeyedLevels, kSmallestKeyed)) {}

  RootResult root(const Position& start, int margin_beta) {
    Children<kSymmetric> children = start_at(start);
    const int beta = (margin_beta + start.boxes) / 2;
    ProbeResult probed = probe_children(children, beta, stack_);
    if (probed.best < beta) probed.best = search(children, probed, beta, stack_);
    const int bound = 2 * probed.best - start.boxes;
    if (export_log_.wants(nodes_))
      export_log_.add(
          start.mask,
          SureBoxes::of_margin(Bounds::proven(bound, margin_beta, start.boxes), start.boxes),
          nodes_);
    if (bound < margin_beta) return {bound, {}};
    int index = 0;
    while (start.links[index].mask != position_[best_slot_].mask) index++;
    return {bound, Classic::cut_of(start, index)};
  }

  // The masks of the links that `root` would open, in its order.
  std::vector<uint64_t> order_of_links(const Position& start, int margin_beta) {
    Children<kSymmetric> children = start_at(start);
    const int beta = (margin_beta + start.boxes) / 2;
    const ProbeResult probed = probe_children(children, beta, stack_);
    if (probed.best >= beta) return {position_[best_slot_].mask};
    MovePicker picker;
    list_moves(children, probed, beta, picker);
    std::vector<uint64_t> order;
    for (int index; (index = take_next(children, picker)) != kNoMove;)
      order.push_back(position_[children.all[index].slot].mask);
    return order;
  }

  uint64_t nodes() const { return nodes_; }

 private:
  // Positions within this many links of the root are also stored by canonical key. They are few,
  // and they are the ones that a search from the next root will need.
  static constexpr int kKeyedLevels = 10, kSmallestKeyed = 12;
  // With fewer links, a position is solved so soon that deferring its moves would not pay.
  static constexpr int kSmallestShared = 18;
  static constexpr int kFewestRated = 11;  // With fewer short links, the look-ahead does not pay.

  // One level of the search's stack: the child that is being searched, and with which beta.
  struct Frame {
    uint64_t mask;
    int boxes, beta;
    Child* room;  // Free space for the children of deeper positions.
  };

  // Thrown to unwind to a frame whose child another thread has solved.
  struct SolvedElsewhere {
    const Frame* frame;
    int bound;
  };

  // What probing the children of the short links has shown.
  struct ProbeResult {
    // A bound that reaches beta, or else the highest upper bound of the moves that fail low.
    int best;
    Slots open;  // A bit for each child that must still be searched.
  };

  Children<kSymmetric> start_at(const Position& start) {
    position_.start_at(start);
    // Each level has fewer links than the one above, and takes room for two sets of replies.
    room_.reset(new Child[start.size * (start.size + 2)]);
    stack_[0].room = room_.get() + start.size;
    Children<kSymmetric> children;
    children.fetch_short(position_, {symmetry_, start.mask}, room_.get(), by_mask_);
    return children;
  }

  // Each function below returns a fail-soft bound on the mover's boxes: a lower bound if it is at
  // least `beta`, and otherwise an upper bound. All but `probe_children` need `position_` to be at
  // the node that they are called for.

  // Step 1. Enhanced transposition cutoff: probe the child of every short link. Any move at all is
  // sure of 0 boxes, so an arbitrary one serves until a better is found.
  ProbeResult probe_children(const Children<kSymmetric>& children, int beta, const Frame* frame) {
    if (++nodes_ % kPollNodes == 0) poll_(), abort_if_solved_elsewhere(frame);
    int surest = children.any_slot, best = 0;
    Slots open = 0;
    for (int index = 0; index < children.shorts; index++) {
      const Child& child = children.all[index];
      const SureBoxes rest = MaskTable::probe(child.place);
      surest = std::max(surest, (child.shared + rest.other) << kSlotBits | child.slot);
      const int ceiling = children.boxes - child.length - child.shared - rest.mover;
      best = std::max(best, ceiling & -int(ceiling < beta));
      open |= Slots(ceiling >= beta) << index;
    }
    best_slot_ = surest % kSlotCount;
    return {surest >> kSlotBits >= beta ? surest >> kSlotBits : best, open};
  }

  // Step 2. Near the root, probe and store by canonical key too.
  int search(Children<kSymmetric>& children, ProbeResult probed, int beta, Frame* frame) {
    return position_.size() < keyed_from_ ? expand(children, probed, beta, frame)
                                          : search_by_key(children, probed, beta, frame);
  }

  NOINLINE int search_by_key(Children<kSymmetric>& children, ProbeResult probed, int beta,
                             Frame* frame) {
    const Key own = key();
    const Bounds mover = SureBoxes::of_margin(by_key_.probe(own), own.boxes).movers(own.boxes);
    // The root takes no cutoff from this table, because it must return a move.
    if (frame != stack_ && mover.decides(beta)) return mover.bound_for(beta);
    const uint64_t nodes_before = nodes_;
    const int bound = expand(children, probed, beta, frame);
    by_key_.store(own, Bounds::proven(2 * bound - own.boxes, 2 * beta - own.boxes, own.boxes),
                  std::bit_width(nodes_ - nodes_before + 1));
    return bound;
  }

  // Step 3. Generate and order the moves, and search them until one causes a cutoff.
  FLATTENED int expand(Children<kSymmetric>& children, ProbeResult probed, int beta, Frame* frame) {
    MovePicker picker;
    int best = list_moves(children, probed, beta, picker);
    int next = take_next(children, picker);

    // The next move's replies are prefetched while this move is searched, so there are two sets.
    const int size = position_.size();
    frame[1].room = frame->room + 2 * size;
    Children<kSymmetric> replies[2];
    int fetched_for[2] = {kNoMove, kNoMove};
    const auto fetch_replies = [&](int index, int side) {
      if (std::exchange(fetched_for[side], index) == index) return;
      const uint64_t mask = position_.mask();
      const InPlacePosition::Opening opening(position_, children.all[index].slot);
      replies[side].fetch_short(position_, children.masks.changed(mask ^ position_.mask()),
                                frame->room + side * size, by_mask_);
    };

    for_each_move_abdada(
        size >= kSmallestShared ? abdada_ : nullptr,
        [&] { return next == kNoMove ? next : std::exchange(next, take_next(children, picker)); },
        [&](int index) { return children.all[index].place.mask; },
        [&](int index) {
          const int value = search_move(children.all[index], beta, frame, [&]() -> auto& {
            const int side = fetched_for[1] == index;
            fetch_replies(index, side);
            if (next != kNoMove) fetch_replies(next, !side);
            return replies[side];
          });
          best = std::max(best, value), best_slot_ = children.all[index].slot;
          return value >= beta;
        });
    return best;
  }

  // Gives the picker every move that is not known to fail low, and returns the highest upper bound
  // of the others. Long links are pruned by the bounds in rules/classic.hpp.
  int list_moves(Children<kSymmetric>& children, ProbeResult probed, int beta, MovePicker& picker) {
    bool is_rated = false;
    if constexpr (!kSymmetric) {
      is_rated = children.shorts >= kFewestRated && std::popcount(probed.open) > 1;
      if (is_rated) look_ahead_.rate(position_, children, probed.open, beta, by_mask_);
    }
    const auto list = [&](int index) {
      const Child& child = children.all[index];
      const Link& link = position_[child.slot];
      picker.add(kSymmetric ? rank_by_mask(child)
                 : is_rated ? look_ahead_.rank_of(child.slot, link)
                            : link.rank,
                 index);
    };
    for (Slots left = probed.open; left; left &= left - 1) list(lowest(left));

    Slots left = position_.long_links();
    const int without_control = Classic::ceiling(position_.turns());
    if (without_control < beta) return std::max(probed.best, left ? without_control : 0);
    for (int index = children.shorts; left; left &= left - 1) {
      const int ceiling = Classic::ceiling(position_[lowest(left)], children.boxes);
      if (ceiling < beta) {
        probed.best = std::max(probed.best, ceiling);
        continue;
      }
      children.all[index] = children.fetch(lowest(left), position_, by_mask_);
      list(index++);
    }
    return probed.best;
  }

  int take_next(const Children<kSymmetric>& children, MovePicker& picker) const {
    for (;;) {
      const int index = picker.take_first();
      if (index == kNoMove || !position_.is_dominated(children.all[index].slot)) return index;
    }
  }

  template <class FetchReplies>
  int search_move(const Child& child, int beta, Frame* frame, FetchReplies fetch_replies) {
    const int total = position_.boxes(), margin_beta = 2 * beta - total;
    const Move move = Classic::opening(position_[child.slot], total);
    const int boxes = move.boxes - 2 * child.shared;
    // Probe again, since the search of an earlier move may have transposed into this one.
    SureBoxes rest = MaskTable::probe(child.place);
    Bounds value = move.value(rest.margin(boxes));
    if (value.decides(margin_beta)) return (total + value.bound_for(margin_beta)) >> 1;

    Children<kSymmetric>& replies = fetch_replies();
    // Chains may have cancelled that `child` did not foresee.
    const int shared = (boxes - replies.boxes) / 2;
    const uint64_t nodes_before = nodes_;
    frame->mask = child.place.mask, frame->boxes = boxes;
    do {
      const int child_beta = (boxes + move.child_beta(rest.margin(boxes), margin_beta)) >> 1;
      frame->beta = child_beta;
      int bound;
      try {
        ProbeResult probed = probe_children(replies, child_beta - shared, frame + 1);
        if (probed.best < child_beta - shared) {
          const InPlacePosition::Opening opening(position_, child.slot);
          probed.best = search(replies, probed, child_beta - shared, frame + 1);
        }
        bound = shared + probed.best;
      } catch (const SolvedElsewhere& solved) {
        if (solved.frame != frame) throw;
        bound = solved.bound;
      }
      rest.record(bound, child_beta, boxes);
      value = move.value(rest.margin(boxes));
    } while (!value.decides(margin_beta));
    // Step 4. Store the child's bounds.
    const uint64_t nodes = nodes_ - nodes_before;
    MaskTable::store(child.place, rest, nodes);
    if (export_log_.wants(nodes)) [[unlikely]]
      export_log_.add(child.place.mask, rest, nodes);
    return (total + value.bound_for(margin_beta)) >> 1;
  }

  NOINLINE void abort_if_solved_elsewhere(const Frame* end) const {
    for (const Frame* frame = stack_; abdada_ && frame < end; frame++) {
      const Bounds mover = MaskTable::probe(by_mask_.place_of(frame->mask)).movers(frame->boxes);
      if (mover.decides(frame->beta)) throw SolvedElsewhere{frame, mover.bound_for(frame->beta)};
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
  const MaskTable& by_mask_;
  const Symmetry* const symmetry_;
  ExportLog& export_log_;
  AbdadaTable* const abdada_;
  const Poll poll_;
  const int keyed_from_;
  std::unique_ptr<Child[]> room_;
  uint64_t nodes_ = 0;
  int best_slot_ = 0;  // The cutoff move of the node that returned last, if that failed high.
  InPlacePosition position_;
  LookAhead look_ahead_;
  Frame stack_[kSlotCount];
};

}  // namespace doublecross
