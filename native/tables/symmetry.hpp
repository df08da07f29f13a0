// Symmetry reduction for link masks. It finds the automorphisms of the root's graph by
// backtracking. Each permutes the bits of a mask, and the least of a mask's images is its canonical
// mask, which mirror-image positions share.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "graph/position.hpp"
#include "platform/vectors.hpp"

namespace doublecross {

class Symmetry {
 public:
  // As many as a square has. Using only some of a graph's symmetries is sound too.
  static constexpr int kMost = 8;

  // A link mask under each symmetry. The first is the identity.
  struct Images {
    FourWords half[2];

    uint64_t least() const { return least_word(half[0], half[1]); }
  };

  explicit Symmetry(const Position& root) : root_(root) {
    for (const Link* link = root.links; link < root.links + root.size; link++)
      for (const int end : {link->low, link->high})
        if (end >= kFirstJoint && std::find(joints_.begin(), joints_.end(), end) == joints_.end())
          joints_.push_back(end);
    std::fill(std::begin(image_of_), std::end(image_of_), kNoVertex);
    for (int vertex = 0; vertex < kFirstJoint; vertex++) image_of_[vertex] = vertex;
    for (int bit = 0; bit < 64; bit++)
      for (int s = 0; s < kMost; s++) of_bit_[bit].half[s / 4][s % 4] = uint64_t{1} << bit;
    if (root.size >= kSmallestRoot) extend(0);
  }

  // Canonical masks cost more than plain ones. A symmetry that moves only a few links does not
  // repay that.
  bool is_worthwhile() const { return 2 * std::popcount(moved_) > root_.size; }

  Images images_of(uint64_t mask) const {
    Images images{};
    for (; mask; mask &= mask - 1)
      for (int h = 0; h < 2; h++) images.half[h] ^= of_bit_[std::countr_zero(mask)].half[h];
    return images;
  }

  uint64_t canonical(uint64_t mask) const { return images_of(mask).least(); }

 private:
  // A smaller root is solved in less time than it takes to find its symmetries.
  static constexpr int kSmallestRoot = 16;

  // Tries every image for each joint in turn.
  void extend(size_t mapped) {
    if (count_ == kMost || steps_left_ <= 0 || !links_match(mapped == joints_.size())) return;
    if (mapped == joints_.size()) return;
    const int joint = joints_[mapped];
    for (size_t shift = 0; shift < joints_.size(); shift++) {
      const int image = joints_[(mapped + shift) % joints_.size()];
      if (root_.degree[image] != root_.degree[joint] || taken_[image]) continue;
      image_of_[joint] = image, taken_[image] = true;
      extend(mapped + 1);
      image_of_[joint] = kNoVertex, taken_[image] = false;
    }
  }

  // Whether each link with both ends mapped has an image of its own. Twin links keep their order,
  // since the search always cuts the same one of two twins. A map of all the joints is recorded as
  // a symmetry.
  bool links_match(bool complete) {
    steps_left_--;
    uint64_t used = 0, images[64];
    for (int index = 0; index < root_.size; index++) {
      const Link& link = root_.links[index];
      const int one = image_of_[link.low], another = image_of_[link.high];
      const int low = std::min(one, another), high = std::max(one, another);
      if (high == kNoVertex) continue;
      const Link* image =
          std::find_if(root_.links, root_.links + root_.size, [&](const Link& other) {
            return other.low == low && other.high == high && other.length == link.length &&
                   !(used & other.mask);
          });
      if (image == root_.links + root_.size) return false;
      used |= images[index] = image->mask;
    }
    for (int index = 0; complete && index < root_.size; index++) {
      const uint64_t link_bit = root_.links[index].mask;
      of_bit_[std::countr_zero(link_bit)].half[count_ / 4][count_ % 4] = images[index];
      moved_ |= link_bit & ~images[index];
    }
    count_ += complete;
    return true;
  }

  const Position root_;
  std::vector<int> joints_;
  uint8_t image_of_[kMaxVertices];
  bool taken_[kMaxVertices] = {};
  uint64_t moved_ = 0;
  int count_ = 0, steps_left_ = 5'000;
  Images of_bit_[64];
};

}  // namespace doublecross
