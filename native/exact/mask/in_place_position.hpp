// A classic position with make and unmake, for MaskSearch. It keeps its links in slots, one for
// each link of the root, and sets of them as bitboards. So a move touches only the links that it
// changes.
#pragma once

#include <bit>

#include "rules/classic.hpp"

namespace doublecross {

using Slots = uint64_t;

constexpr int kSlotCount = 64;

// The set must not be empty.
inline size_t lowest(Slots slots) { return unsigned(__builtin_ctzll(slots)); }
inline Slots without_lowest(Slots slots) { return slots & (slots - 1); }

// The slot of the root's link with this bit of the link mask. The highest bit has the lowest slot,
// so slots are in the order in which their sticks were given.
inline Slots slot_of(uint64_t bit) { return Slots{1} << (63 - lowest(bit)); }

class InPlacePosition {
  struct Sets {
    uint64_t mask;
    Slots alive;
    // `longer_than[n]` holds the links with more than n coins. These sets and `closed` may include
    // slots that are no longer alive.
    Slots longer_than[kLongChain];
    Slots closed;  // The links with the same vertex at both ends.
    // A bit for each vertex that has had two links to the ground with at most one coin each.
    uint64_t twice_grounded;
    int boxes, joints;
  };

  // What dissolving a joint overwrote, for unmaking the move. If no joint dissolved, it names a
  // slot and a vertex that are never used. Restoring those costs less than a branch would.
  struct Overwritten {
    Link link = {};
    Slots around_far = 0;
    int slot = 0, far = kTip;
  };

 public:
  // Makes the move that opens a link and captures its coins. The destructor unmakes it.
  class Opening {
   public:
    Opening(InPlacePosition& position, int slot)
        : position_(position),
          before_(position.sets_),
          low_(position[slot].low),
          high_(position[slot].high) {
      position.sets_.mask ^= position[slot].mask, position.sets_.alive ^= Slots{1} << slot;
      position.sets_.boxes -= position[slot].length;
      position.degree_[low_]--, position.degree_[high_]--;
      if (position.degree_[high_] == 2) position.dissolve(high_, overwritten_[0]);
      if ((low_ != high_) & (position.degree_[low_] == 2)) position.dissolve(low_, overwritten_[1]);
    }
    ~Opening() {
      UNROLLED
      for (const Overwritten* old : {overwritten_ + 1, overwritten_}) {
        std::memcpy(position_.links_ + old->slot, &old->link, sizeof(Link));
        position_.around_[old->far] = old->around_far;
      }
      position_.degree_[low_]++, position_.degree_[high_]++;
      position_.sets_ = before_;
    }
    Opening(const Opening&) = delete;

   private:
    InPlacePosition& position_;
    const Sets before_;
    const int low_, high_;
    Overwritten overwritten_[2];
  };

  void start_at(const Position& root) {
    sets_ = {};
    sets_.mask = root.mask, sets_.boxes = root.boxes;
    for (int vertex = 0; vertex < kSlotCount; vertex++) {
      around_[vertex] = 0, degree_[vertex] = vertex < kFirstJoint ? kNoJoint : root.degree[vertex];
      sets_.joints += root.degree[vertex] >= 3;
    }
    // The two reserved bits have their slots even while no such chain is loose.
    for (const uint8_t length : {1, 2}) place({length, 0, kGround, kGround, length});
    sets_.alive = 0;
    for (int index = 0; index < root.size; index++) place(root.links[index]);
  }

  void copy_to(Position& position) const {
    position.boxes = boxes(), position.size = 0;
    for (Slots left = sets_.alive; left; left = without_lowest(left)) {
      Link link = links_[lowest(left)];
      link.rank = Classic::rank_of(link);
      position.insert(link);
    }
  }

  uint64_t mask() const { return sets_.mask; }
  int boxes() const { return sets_.boxes; }
  int size() const { return std::popcount(sets_.alive); }
  Slots alive() const { return sets_.alive; }
  Slots longer_than(int coins) const { return sets_.alive & sets_.longer_than[coins]; }
  Slots long_links() const { return longer_than(kLongChain - 1); }
  Slots short_links() const { return sets_.alive ^ long_links(); }
  Slots around(int vertex) const { return around_[vertex] & sets_.alive; }
  const Link& operator[](size_t slot) const { return links_[slot]; }

  // These two serve rules/dominance.hpp, as Position's do.
  int degree_of(int vertex) const { return degree_[vertex]; }
  int length_around(int one, int another) const {
    const auto at = [&](int vertex) { return vertex == kNoVertex ? 0 : around(vertex); };
    int length = 0;
    for (Slots left = at(one) | at(another); left; left = without_lowest(left))
      length += links_[lowest(left)].length;
    return length;
  }

  Classic::Turns turns() const {
    const Slots inner = sets_.alive & ~around_[kGround] & ~around_[kLoop];
    return {size(), sets_.joints, std::popcount(around(kLoop)),
            (std::popcount(inner) + std::popcount(inner & sets_.closed)) / 2};
  }

  // The two links that merge at this end when the link is opened, or none if the end stays a joint.
  Slots merging_at(int end, int slot) const {
    return around(end) & ~(Slots{1} << slot) & -Slots(degree_[end] == 3);
  }

  // Calls `use(slot, chain)` for each link whose opening may leave a short chain loose. Such a link
  // is the third at a joint with two short links to the ground.
  void for_each_loosening(auto use) const {
    uint64_t joints = sets_.twice_grounded >> kFirstJoint << kFirstJoint;
    for (; joints; joints = without_lowest(joints)) {
      const Slots own = around(lowest(joints)), grounded = own & short_to_ground();
      if (degree_[lowest(joints)] != 3 || !without_lowest(grounded)) continue;
      for (Slots thirds = grounded == own ? own : own ^ grounded; thirds;
           thirds = without_lowest(thirds)) {
        const Slots both = own ^ (thirds & -thirds);
        const Link &one = links_[lowest(both)], &other = links_[lowest(without_lowest(both))];
        use(lowest(thirds),
            Classic::ShortChain(one.mask | other.mask, one.length + other.length + 1, true));
      }
    }
  }

  // Is another link at least as good to open? Of equal twins, only the first is not dominated.
  bool is_dominated(int slot) const {
    const Link& link = links_[slot];
    if (is_on_stalk(link, *this)) return true;
    Slots parallel = around(link.low) & around(link.high) & ~(Slots{1} << slot);
    parallel &= link.low == link.high ? sets_.closed : parallel;
    for (; parallel; parallel = without_lowest(parallel)) {
      const Link& other = links_[lowest(parallel)];
      if (other.length < link.length + (int(lowest(parallel)) < slot) &&
          dominates(other, link, *this))
        return true;
    }
    return false;
  }

 private:
  // The degree of a vertex that is no joint. No run of moves brings it down to a joint's.
  static constexpr int kNoJoint = 4 * kSlotCount;

  Slots short_to_ground() const { return around_[kGround] & ~sets_.longer_than[1]; }

  void place(const Link& link) {
    const Slots slot = slot_of(std::bit_floor(link.mask));
    sets_.alive |= slot, around_[link.low] |= slot, around_[link.high] |= slot;
    links_[lowest(slot)] = link;
    if (link.length) sets_.longer_than[0] |= slot;
    add_to_sets(slot, link.low, link.high, link.length);
  }

  // A slot's link only ever grows, so it never leaves a set.
  void add_to_sets(Slots slot, int low, int high, int length) {
    sets_.longer_than[1] |= slot & -Slots(length > 1);
    sets_.longer_than[2] |= slot & -Slots(length > 2);
    sets_.closed |= slot & -Slots(low == high);
    sets_.twice_grounded |= uint64_t(without_lowest(around(high) & short_to_ground()) != 0) << high;
  }

  // Joins the two links of a joint that has only two left. The joint becomes a coin of the new
  // link.
  void dissolve(int joint, Overwritten& overwritten) {
    const Slots both = around(joint), second = without_lowest(both), first = both ^ second;
    Link& link = links_[lowest(both)];
    std::memcpy(&overwritten.link, &link, sizeof link);
    uint64_t mask = link.mask;
    int near = kLoop, far = kLoop, length = link.length + 1;
    if (second) [[likely]] {
      const Link& other = links_[lowest(second)];
      near = link.across(joint), far = other.across(joint);
      length += other.length, mask |= other.mask;
    }
    overwritten.slot = lowest(both), overwritten.far = far, overwritten.around_far = around_[far];
    around_[far] |= first, sets_.alive ^= second, sets_.joints--;
    sets_.longer_than[0] |= first, sets_.twice_grounded &= ~(uint64_t{1} << joint);
    const int low = std::min(near, far), high = std::max(near, far);
    add_to_sets(first, low, high, length);
    if ((high == kGround) & (length < kLongChain)) {
      const Classic::ShortChain chain(mask, length, true);
      sets_.boxes -= 2 * chain.move_to_reserved_bit(sets_.mask);
      sets_.alive ^= first ^ slot_of(chain.reserved);
    }
    link.mask = mask, link.low = low, link.high = high, link.length = length;
  }

  Sets sets_;
  Link links_[kSlotCount] = {};
  // These two are by vertex. A root whose links fit a mask has fewer than 40 vertices.
  Slots around_[kSlotCount];  // The links there, and perhaps dead slots.
  int degree_[kSlotCount];
};

}  // namespace doublecross
