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
#include <utility>
#include <vector>

#include "exact/abdada.hpp"
#include "exact/mask/children.hpp"
#include "exact/mask/move_picker.hpp"
#include "exact/search.hpp"
#include "platform/compiler.hpp"
#include "tables/canonical_key.hpp"
#include "tables/transposition_tables.hpp"

namespace doublecross {

// `Masks` is PlainMasks or SymmetricMasks.
template <class Masks>
class MaskSearch {
 public:
  MaskSearch(TranspositionTables& tables, AbdadaTable* abdada, int /*sticks*/, Poll poll)
      : by_key_(tables.by_key()),
        by_mask_(tables.by_mask().index()),
        mask_cache_(tables.symmetry()),
        export_log_(tables.export_log()),
        abdada_(abdada),
        poll_(std::move(poll)),
        keyed_from_(std::max(tables.root_size() - kKeyedLevels, kSmallestKeyed)) {}

  RootResult root(const Position& start, int margin_beta) {
    Children<Masks> children = start_at(start);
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
    Children<Masks> children = start_at(start);
    const int beta = (margin_beta + start.boxes) / 2;
    ProbeResult probed = probe_children(children, beta, stack_);
    if (probed.best >= beta) return {position_[best_slot_].mask};
    MovePicker<Masks> picker(position_, children, probed.open, beta, by_mask_, look_ahead_);
    std::vector<uint64_t> order;
    for (int slot;
         (slot = picker.next(position_, children, beta, by_mask_, probed.best)) != kNoMove;)
      order.push_back(position_[slot].mask);
    return order;
  }

  uint64_t nodes() const { return nodes_; }

 private:
  // Positions within this many links of the root are also stored by canonical key. They are few,
  // and they are the ones that a search from the next root will need.
  static constexpr int kKeyedLevels = 10, kSmallestKeyed = 12;
  // With fewer links, a position is solved so soon that deferring its moves would not pay.
  static constexpr int kSmallestShared = 18;

  // One level of the search's stack: the child that is being searched, and with which beta.
  struct Frame {
    uint64_t mask;
    int boxes, beta;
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
    Slots open;  // The short links that must still be searched.
  };

  Children<Masks> start_at(const Position& start) {
    position_.start_at(start);
    // Any move at all is sure of 0 boxes, so an arbitrary one serves if no more is asked.
    best_slot_ = std::countr_zero(position_.alive()) % kSlotCount;
    Children<Masks> children;
    children.fetch_short(position_, {mask_cache_, start.mask}, by_mask_);
    return children;
  }

  // Each function below returns a fail-soft bound on the mover's boxes: a lower bound if it is at
  // least `beta`, and otherwise an upper bound. All but `probe_children` need `position_` to be at
  // the node that they are called for.

  // Step 1. Enhanced transposition cutoff: probe the children of the short links.
  ProbeResult probe_children(const Children<Masks>& children, int beta, const Frame* frame) {
    if (++nodes_ % kPollNodes == 0) poll_(), abort_if_solved_elsewhere(frame);
    if (beta <= 0) return {0, 0};
    // How far the best move that fails low stays under beta - 1. For any other move the difference
    // wraps round to a huge number, which spares a branch.
    unsigned shortfall = beta - 1;
    Slots open = 0;
    for (Slots left = children.shorts; left; left = without_lowest(left)) {
      const Child& child = children.of[lowest(left)];
      const SureBoxes rest = MaskTable::probe(child.place);
      if (child.shared + rest.other >= beta) {
        best_slot_ = lowest(left);
        return {child.shared + rest.other, 0};
      }
      const int ceiling = child.shared + child.boxes - rest.mover;
      shortfall = std::min(shortfall, unsigned(beta - 1 - ceiling));
      open |= left & -left & -Slots(ceiling >= beta);
    }
    return {beta - 1 - int(shortfall), open};
  }

  // Step 2. Near the root, probe and store by canonical key too.
  int search(Children<Masks>& children, ProbeResult probed, int beta, Frame* frame) {
    return position_.size() < keyed_from_ ? expand(children, probed, beta, frame)
                                          : search_by_key(children, probed, beta, frame);
  }

  NOINLINE int search_by_key(Children<Masks>& children, ProbeResult probed, int beta,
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
  FLATTENED int expand(Children<Masks>& children, ProbeResult probed, int beta, Frame* frame) {
    MovePicker<Masks> picker(position_, children, probed.open, beta, by_mask_, look_ahead_);
    int best = probed.best;
    const auto pick = [&] { return picker.next(position_, children, beta, by_mask_, best); };
    int next = pick();

    // The next move's replies are prefetched while this move is searched, so there are two sets.
    Children<Masks> replies[2];
    int fetched_for[2] = {kNoMove, kNoMove};
    const auto fetch_replies = [&](int slot, int side) {
      if (std::exchange(fetched_for[side], slot) == slot) return;
      const uint64_t mask = position_.mask();
      const InPlacePosition::Opening opening(position_, slot);
      replies[side].fetch_short(position_, children.masks.changed(mask ^ position_.mask()),
                                by_mask_);
    };

    for_each_move_abdada(
        position_.size() >= kSmallestShared ? abdada_ : nullptr,
        [&] { return next == kNoMove ? next : std::exchange(next, pick()); },
        [&](int slot) { return children.of[slot].place.mask; },
        [&](int slot) {
          const int value = search_move(slot, children.of[slot], beta, frame, [&]() -> auto& {
            const int side = fetched_for[1] == slot;
            fetch_replies(slot, side);
            if (next != kNoMove) fetch_replies(next, !side);
            return replies[side];
          });
          best = std::max(best, value), best_slot_ = slot;
          return value >= beta;
        });
    return best;
  }

  template <class FetchReplies>
  int search_move(int slot, const Child& child, int beta, Frame* frame,
                  FetchReplies fetch_replies) {
    const int boxes = child.boxes, wanted = beta - child.shared;
    // This is Move::value in boxes. The opponent takes the link and moves next, or hands back
    // `decline` boxes and waits. A short link cannot be declined, so it is given a `decline` too
    // large ever to be chosen.
    const Link& link = position_[slot];
    const int decline = link.length < kLongChain ? kMaxSticks : Classic::decline(link);
    // Probe again, since the search of an earlier move may have transposed into this one.
    SureBoxes rest = MaskTable::probe(child.place);
    const auto gain = [&] {
      return Bounds{std::min(rest.other, decline + rest.mover),
                    boxes - std::max(rest.mover, rest.other - decline)};
    };
    if (gain().decides(wanted)) return child.shared + gain().bound_for(wanted);

    Children<Masks>& replies = fetch_replies();
    // Chains may have cancelled that `child` did not foresee.
    const int shared = (boxes - replies.boxes) >> 1;
    const uint64_t nodes_before = nodes_;
    frame->mask = child.place.mask, frame->boxes = boxes;
    do {
      // Declining is tested first, since it is the likelier refutation.
      const int child_beta = decline + rest.mover < wanted ? wanted - decline : boxes - wanted + 1;
      frame->beta = child_beta;
      int bound;
      try {
        ProbeResult probed = probe_children(replies, child_beta - shared, frame + 1);
        if (probed.best < child_beta - shared) {
          const InPlacePosition::Opening opening(position_, slot);
          probed.best = search(replies, probed, child_beta - shared, frame + 1);
        }
        bound = shared + probed.best;
      } catch (const SolvedElsewhere& solved) {
        if (solved.frame != frame) throw;
        bound = solved.bound;
      }
      rest.record(bound, child_beta, boxes);
    } while (!gain().decides(wanted));
    // Step 4. Store the child's bounds.
    const uint64_t nodes = nodes_ - nodes_before;
    MaskTable::store(child.place, rest, nodes);
    if (export_log_.wants(nodes)) [[unlikely]]
      export_log_.add(child.place.mask, rest, nodes);
    return child.shared + gain().bound_for(wanted);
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
  const MaskTable::Index by_mask_;
  typename Masks::Cache mask_cache_;
  ExportLog& export_log_;
  AbdadaTable* const abdada_;
  const Poll poll_;
  const int keyed_from_;
  uint64_t nodes_ = 0;
  int best_slot_ = 0;  // The cutoff move of the node that returned last, if that failed high.
  InPlacePosition position_;
  LookAhead look_ahead_;
  Frame stack_[kSlotCount];
};

}  // namespace doublecross
