// A classic position that is played on in place. It keeps its links in slots, one for each link of
// the search's root, and sets of them as bits. So a move touches only the links that it changes.
#pragma once

#include <bit>

#include "rules/classic.hpp"

namespace doublecross {

using Slots = uint64_t;

inline int lowest(Slots slots) { return std::countr_zero(slots); }
inline int highest(Slots slots) { return 63 - std::countl_zero(slots); }

class InPlacePosition {
  struct Sets {
    uint64_t parts;
    Slots alive;
    // Closed links have equal ends, and inner ones two joints. These may include dead slots.
    Slots long_links, closed, inner, loops;
    Slots short_to_ground;  // Of at most one coin.
    int boxes, joints;
  };

  // What dissolving a joint overwrote.
  struct Overwritten {
    Link link;
    Slots around_far;
    int slot, far;
  };

 public:
  // Lasts while a link is open and its coins are captured.
  class Opening {
   public:
    Opening(InPlacePosition& position, int slot) : position_(position), before_(position.sets_) {
      const Link& link = position.links_[slot];
      const int low = link.low, high = link.high;
      position.sets_.parts ^= link.parts, position.sets_.alive ^= Slots{1} << slot;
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
    sets_.parts = root.parts, sets_.boxes = root.boxes;
    for (const int degree : root.degree) sets_.joints += degree >= 3;
    std::memset(around_, 0, sizeof around_);
    // The reserved parts have their slots even while no such chain is loose.
    for (const uint8_t length : {1, 2}) place({length, 0, kGround, kGround, length});
    for (int index = 0; index < root.size; index++) sets_.alive |= place(root.links[index]);
  }

  void copy_to(Position& position) const {
    position.boxes = boxes(), position.size = 0;
    for (Slots left = sets_.alive; left; left &= left - 1) position.insert(links_[lowest(left)]);
  }

  uint64_t parts() const { return sets_.parts; }
  int boxes() const { return sets_.boxes; }
  int size() const { return std::popcount(sets_.alive); }
  Slots alive() const { return sets_.alive; }
  Slots short_links() const { return sets_.alive & ~sets_.long_links; }
  Slots long_links() const { return sets_.alive & sets_.long_links; }
  const Link& operator[](int slot) const { return links_[slot]; }

  // These two are as in Position.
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

  // The two links that opening this one joins at that end of it, if any.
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
    uint64_t parts;
    int shared;  // The boxes that each player has of the loose chains that cancel.
  };

  // What an Opening would leave. A chain that comes loose through both its ends is not renamed.
  Outcome outcome_of(int slot) const {
    const Link& link = links_[slot];
    Outcome outcome{parts() ^ link.parts, 0};
    for (const int end : {link.high, link.low}) {
      const Slots both = merging_at(end, slot);
      const Link &one = links_[lowest(both) % 64], &other = links_[highest(both) & 63];
      const Classic::ShortChain chain(one.parts | other.parts, one.length + other.length + 1,
                                      std::popcount(both & sets_.short_to_ground) == 2);
      outcome.shared += chain.rename_in(outcome.parts);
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

  // A link lies in the slot of its lowest part. Its caller sees to `around_` and `alive`.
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
    const Slots slot = link.parts & -link.parts;
    write(link, slot);
    around_[link.low] |= slot, around_[link.high] |= slot;
    return slot;
  }

  // Turns a spent joint into a coin of the one link that its two links then form.
  Overwritten dissolve(int joint) {
    const Slots both = around(joint), first = both & -both, second = both ^ first;
    const Link kept = links_[lowest(both)];
    uint64_t parts = kept.parts;
    int near = kLoop, far = kLoop, length = kept.length + 1;
    if (second) [[likely]] {
      const Link& other = links_[lowest(second)];
      near = kept.across(joint), far = other.across(joint);
      length += other.length, parts |= other.parts;
    }
    const Overwritten overwritten{kept, around_[far], lowest(both), far};
    around_[far] |= first, sets_.alive ^= second;
    write({parts, 0, uint8_t(std::min(near, far)), uint8_t(std::max(near, far)), uint8_t(length)},
          first);

    const Classic::ShortChain chain(parts, length, (near | far) == kGround);
    sets_.boxes -= 2 * chain.rename_in(sets_.parts), sets_.joints--;
    sets_.alive ^= (first & chain.parts) ^ chain.reserved;
    return overwritten;
  }

  Sets sets_;
  Link links_[64] = {};
  Slots around_[kNoVertex + 1];  // The links at each vertex, and perhaps dead slots.
};

}  // namespace doublecross
