// Decodes link masks. A mask stands for the sticks of the root's links whose bits it has, beside a
// loose chain for each reserved bit. Every way of deriving a mask must agree with that.
#pragma once

#include <unordered_set>

#include "exact/mask/children.hpp"
#include "graph/compress.hpp"
#include "rules/captures.hpp"
#include "tables/symmetry.hpp"
#include "tests/graphs.hpp"
#include "tests/support.hpp"

namespace doublecross {

// Adds loose chains of one box and of two, as the two low bits say.
inline std::vector<Stick> with_loose_chains(std::vector<Stick> sticks, uint64_t bits) {
  const int box = Coins(sticks).coin_count();
  if (bits & 1) sticks.insert(sticks.end(), {{0, box}, {box, 0}});
  if (bits & 2) sticks.insert(sticks.end(), {{0, box + 1}, {box + 1, box + 2}, {box + 2, 0}});
  return sticks;
}

class MaskCheck {
 public:
  // Nothing may be on offer.
  explicit MaskCheck(const std::vector<Stick>& sticks)
      : coins_(sticks), root_(coins_), symmetry_(root_.position()), cache_(&symmetry_) {
    position_.start_at(root_.position());
    check_mask(position_.mask(), graph_of(sticks), (coins_.box_count() - position_.boxes()) / 2);
  }

  // Checks every move of every position that the search can reach, and returns their number.
  size_t check_all() {
    if (!seen_.insert(position_.mask()).second) return seen_.size();
    for (const int slot : checked_moves()) {
      const InPlacePosition::Opening opening(position_, slot);
      check_all();
    }
    return seen_.size();
  }

  // Checks every move along one random game.
  void check_a_game() {
    const std::vector<int> slots = checked_moves();
    if (slots.empty()) return;
    const InPlacePosition::Opening opening(position_, slots[between(0, slots.size() - 1)]);
    check_a_game();
  }

  bool is_symmetric() const { return symmetry_.is_worthwhile(); }

 private:
  std::vector<Stick> decode(uint64_t mask) const {
    std::vector<Stick> sticks;
    for (int stick = 0; stick < coins_.stick_count(); stick++)
      if (root_.mask_of(stick) & mask) sticks.push_back(coins_.ends(stick));
    return with_loose_chains(sticks, mask);
  }

  // What is left when that link of `mask` is opened, and every box on offer is taken.
  Coins after_opening(uint64_t mask, uint64_t link_mask) const {
    Coins coins(decode(mask));
    int index = 0;
    for (int stick = 0; stick < coins_.stick_count() && !(root_.mask_of(stick) & link_mask);
         stick++)
      index += (root_.mask_of(stick) & mask) != 0;
    coins.cut(index + (link_mask == 2 && mask & 1 ? 2 : 0));
    take_captures(coins);
    return coins;
  }

  void check_mask(uint64_t mask, const Graph& truth, int shared) const {
    require(is_reduction(graph_of(decode(mask)), truth, shared), "a mask decodes to its position");
  }

  void check_images(uint64_t mask, const Graph& graph) const {
    const Symmetry::Images images = symmetry_.images_of(mask);
    for (int index = 0; index < Symmetry::kMost; index++)
      if (const uint64_t image = images.half[index / 4][index % 4]; image != mask)
        require(is_isomorphic(graph_of(decode(image)), graph), "a mirror image is the same graph");
    require(images.half[0][0] == mask, "the first image is the mask itself");
    uint64_t least = mask;
    for (int index = 0; index < Symmetry::kMost; index++)
      least = std::min<uint64_t>(least, images.half[index / 4][index % 4]);
    require(symmetry_.canonical(mask) == least, "the canonical mask is the least image");
  }

  template <class Masks>
  Children<Masks> children_with(const Masks& masks) const {
    static const MaskTable table(1 << 20);
    Children<Masks> children;
    children.fetch_short(position_, masks, table.index());
    children.fetch(position_.long_links(), position_, table.index());
    return children;
  }

  std::vector<int> checked_moves() {
    const uint64_t mask = position_.mask();
    const Graph graph = graph_of(decode(mask));
    Position copy{};
    position_.copy_to(copy);
    require(is_isomorphic(graph_of(copy), graph) && copy.boxes == boxes_of(graph),
            "the position that is searched is the one that its mask stands for");
    check_images(mask, graph);
    check_compressed(mask & ~uint64_t{3});

    const auto children = children_with<PlainMasks>({plain_cache_, mask});
    const auto mirrored = children_with<SymmetricMasks>({cache_, mask});
    std::vector<int> slots;
    for (Slots left = position_.alive(); left; left &= left - 1) {
      const int slot = lowest(left);
      const Link link = position_[slot];
      if (is_on_stalk(link, position_)) continue;  // The search never opens it.
      const Coins rest = after_opening(mask, link.mask);
      const Graph truth = graph_of(rest.open_sticks());
      require(rest.box_count() == copy.boxes - link.length, "an opening gives its link's boxes");
      const Child& child = children.of[slot];
      check_mask(child.place.mask, truth, child.shared);
      require(child.boxes + 2 * child.shared == rest.box_count(), "a child has the boxes left");
      require(mirrored.of[slot].place.mask == symmetry_.canonical(child.place.mask),
              "a child's canonical mask follows from its parent's images");
      const InPlacePosition::Opening opening(position_, slot);
      check_mask(position_.mask(), truth, (rest.box_count() - position_.boxes()) / 2);
      slots.push_back(slot);
    }
    return slots;
  }

  // A position of best play or of a long proof gets its mask from its sticks.
  void check_compressed(uint64_t mask) const {
    Coins coins = coins_;
    for (int stick = 0; stick < coins.stick_count(); stick++)
      if (!(root_.mask_of(stick) & mask)) coins.cut(stick);
    const Position position = CompressedCoins<Classic>(coins, &root_).position();
    check_mask(position.mask, graph_of(coins.open_sticks()),
               (coins.box_count() - position.boxes) / 2);
  }

  const Coins coins_;
  const CompressedCoins<Classic> root_;
  const Symmetry symmetry_;
  SymmetricMasks::Cache cache_;
  PlainMasks::Cache plain_cache_{nullptr};
  InPlacePosition position_;
  std::unordered_set<uint64_t> seen_;
};

}  // namespace doublecross
