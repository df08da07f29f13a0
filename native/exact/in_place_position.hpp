// A classic position that is played on in place. It keeps its links in slots, one for each link of
// the search's root, and sets of them as bits. So a move touches only the links that it changes.
#pragma once

#include <bit>

#include "rules/classic.hpp"

namespace doublecross {

using Slots = uint64_t;

inline int lowest(Slots slots) { return std::countr_zero(slots); }

class InPlacePosition {
  struct Sets {
    uint64_t parts;
    Slots alive;
    Slots long_links, closed;  // Closed links have equal ends. Both may include dead slots.
    int boxes;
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
    sets_ = {root.parts, 0, 0, 0, root.boxes};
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
    sets_.closed |= slot & -Slots(link.low == link.high);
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

    // A short chain that comes loose moves to its reserved part, or cancels the one that is there.
    // Masks stand in for a branch that is hard to predict.
    const uint64_t if_loose = -uint64_t(((near | far) == kGround) & (length < kLongChain));
    const uint64_t reserved = length & if_loose;
    sets_.boxes -= 2 * int(sets_.parts & reserved);
    sets_.parts ^= (parts & if_loose) ^ reserved;
    sets_.alive ^= (first & if_loose) ^ reserved;
    return overwritten;
  }

  Sets sets_;
  Link links_[64];
  Slots around_[kNoVertex + 1];  // The links at each vertex, and perhaps dead slots.
};

}  // namespace doublecross
