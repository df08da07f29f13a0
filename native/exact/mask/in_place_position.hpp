// A classic position with make and unmake, for MaskSearch. It keeps its links in slots, one for
// each link of the root, and sets of them as bitboards. So a move touches only the links that it
// changes.
#pragma once

#include <bit>

#include "rules/classic.hpp"

namespace doublecross {

using Slots = uint64_t;

inline int lowest(Slots slots) { return std::countr_zero(slots); }
inline int highest(Slots slots) { return 63 - std::countl_zero(slots); }

class InPlacePosition {
  struct Sets {
    uint64_t mask;
    Slots alive;
    // A closed link has the same vertex at both ends, and an inner one has a joint at each end.
    // These sets may include slots that are no longer alive.
    Slots long_links, closed, inner, loops;
    Slots short_to_ground;  // Links to the ground with at most one coin.
    int boxes, joints;
  };

  // What dissolving a joint overwrote, for unmaking the move.
  struct Overwritten {
    Link link;
    Slots around_far;
    int slot, far;
  };

 public:
  // Makes the move that opens a link and captures its coins. The destructor unmakes it.
  class Opening {
   public:
    Opening(InPlacePosition& position, int slot) : position_(position), before_(position.sets_) {
      const Link& link = position.links_[slot];
      const int low = link.low, high = link.high;
      position.sets_.mask ^= link.mask, position.sets_.alive ^= Slots{1} << slot;
      position.sets_.boxes -= link.length;
      if (position.degree_of(high) == 2) overwritten_[count_++] = position.dissolve(high);
      if ((low != high) & (position.degree_of(low) == 2))
        overwritten_[count_++] = position.dissolve(low);
    }
    ~Opening() {
      while (count_--) {
        const Overwritten& old = overwritten_[count_];
        position_.links_[old.slot] = old.link, position_.around_[old.far] = old.around_far;
      }
      position_.sets_ = before_;
    }
    Opening(const Opening&) = delete;

   private:
    InPlacePosition& position_;
    const Sets before_;
    Overwritten overwritten_[2];
    int count_ = 0;
  };

  void start_at(const Position& root) {
    sets_ = {};
    sets_.mask = root.mask, sets_.boxes = root.boxes;
    for (const int degree : root.degree) sets_.joints += degree >= 3;
    std::memset(around_, 0, sizeof around_);
    // The two reserved bits have their slots even while no such chain is loose.
    for (const uint8_t length : {1, 2}) place({length, 0, kGround, kGround, length});
    for (int index = 0; index < root.size; index++) sets_.alive |= place(root.links[index]);
  }

  void copy_to(Position& position) const {
    position.boxes = boxes(), position.size = 0;
    for (Slots left = sets_.alive; left; left &= left - 1) position.insert(links_[lowest(left)]);
  }

  uint64_t mask() const { return sets_.mask; }
  int boxes() const { return sets_.boxes; }
  int size() const { return std::popcount(sets_.alive); }
  Slots alive() const { return sets_.alive; }
  Slots short_links() const { return sets_.alive & ~sets_.long_links; }
  Slots long_links() const { return sets_.alive & sets_.long_links; }
  const Link& operator[](int slot) const { return links_[slot]; }

  // These two are the same as Position's, for rules/dominance.hpp.
  int degree_of(int vertex) const {
    const Slots own = around(vertex) & -Slots(vertex >= kFirstJoint);
    return std::popcount(own) + std::popcount(own & sets_.closed);
  }
  int length_around(int one, int another) const {
    int length = 0;
    for (Slots left = around(one) | around(another); left; left &= left - 1)
      length += links_[lowest(left)].length;
    return length;
  }

  Classic::Turns turns() const {
    const Slots inner = sets_.inner & sets_.alive;
    return {size(), sets_.joints, std::popcount(sets_.loops & sets_.alive),
            (std::popcount(inner) + std::popcount(inner & sets_.closed)) / 2};
  }

  // The two links that merge at this end when the link is opened, or none if the end stays a joint.
  Slots merging_at(int end, int slot) const {
    return around(end) & ~(Slots{1} << slot) & -Slots(degree_of(end) == 3);
  }

  // The links whose opening may leave a short chain loose: the third at a joint with two short
  // links to the ground.
  Slots loosening() const {
    Slots found = 0;
    for (Slots left = sets_.short_to_ground & sets_.alive; left; left &= left - 1) {
      const Slots others = around(links_[lowest(left)].high) & ~(left & -left);
      const Slots grounded = others & sets_.short_to_ground;
      const Slots third = grounded == others ? others : others ^ grounded;
      found |= third & -Slots((grounded != 0) & (std::popcount(others) == 2));
    }
    return found;
  }

  struct Outcome {
    uint64_t mask;
    int shared;  // The boxes that each player has of the loose chains that cancel.
  };

  // The mask that an Opening would leave. A short chain that is formed at both ends of the link at
  // once keeps its own bits instead of moving to a reserved one. That mask is as true, and only
  // misses a transposition.
  Outcome outcome_of(int slot) const {
    const Link& link = links_[slot];
    Outcome outcome{mask() ^ link.mask, 0};
    for (const int end : {link.high, link.low}) {
      const Slots both = merging_at(end, slot);
      const Link &one = links_[lowest(both) % 64], &other = links_[highest(both) & 63];
      const Classic::ShortChain chain(one.mask | other.mask, one.length + other.length + 1,
                                      std::popcount(both & sets_.short_to_ground) == 2);
      outcome.shared += chain.move_to_reserved_bit(outcome.mask);
    }
    return outcome;
  }

  // Is another link at least as good to open? Of twins, only the last is not dominated.
  bool is_dominated(int slot) const {
    const Link& link = links_[slot];
    if (is_on_stalk(link, *this)) return true;
    Slots parallel = around(link.low) & around(link.high) & ~(Slots{1} << slot);
    if (link.low == link.high) parallel &= sets_.closed;
    for (; parallel; parallel &= parallel - 1) {
      const Link& other = links_[lowest(parallel)];
      if (other.length < link.length + (lowest(parallel) > slot) && dominates(other, link, *this))
        return true;
    }
    return false;
  }

 private:
  Slots around(int vertex) const { return around_[vertex] & sets_.alive; }

  // A link lies in the slot of its mask's lowest bit. The caller updates `around_` and `alive`.
  void write(Link link, Slots slot) {
    link.rank = Classic::rank_of(link);
    links_[lowest(slot)] = link;
    sets_.long_links |= slot & -Slots(link.length >= kLongChain);
    const auto mark = [&](Slots& set, bool is_in) { set = (set & ~slot) | (slot & -Slots(is_in)); };
    sets_.closed |= slot & -Slots(link.low == link.high);
    sets_.loops |= slot & -Slots(link.low == kLoop);
    mark(sets_.inner, link.low >= kFirstJoint);
    mark(sets_.short_to_ground, (link.low == kGround) & (link.length <= 1));
  }

  Slots place(const Link& link) {
    const Slots slot = link.mask & -link.mask;
    write(link, slot);
    around_[link.low] |= slot, around_[link.high] |= slot;
    return slot;
  }

  // Joins the two links of a joint that has only two left. The joint becomes a coin of the new
  // link.
  Overwritten dissolve(int joint) {
    const Slots both = around(joint), first = both & -both, second = both ^ first;
    const Link kept = links_[lowest(both)];
    uint64_t mask = kept.mask;
    int near = kLoop, far = kLoop, length = kept.length + 1;
    if (second) [[likely]] {
      const Link& other = links_[lowest(second)];
      near = kept.across(joint), far = other.across(joint);
      length += other.length, mask |= other.mask;
    }
    const Overwritten overwritten{kept, around_[far], lowest(both), far};
    around_[far] |= first, sets_.alive ^= second;
    write({mask, 0, uint8_t(std::min(near, far)), uint8_t(std::max(near, far)), uint8_t(length)},
          first);

    const Classic::ShortChain chain(mask, length, (near | far) == kGround);
    sets_.boxes -= 2 * chain.move_to_reserved_bit(sets_.mask), sets_.joints--;
    sets_.alive ^= (first & chain.mask) ^ chain.reserved;
    return overwritten;
  }

  Sets sets_;
  Link links_[64] = {};
  Slots around_[kNoVertex + 1];  // The links at each vertex, and perhaps dead slots.
};

}  // namespace doublecross
