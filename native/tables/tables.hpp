// Everything that a solver remembers, within one limit on memory. Each table starts tiny and grows
// in place as it fills, so a small search touches little memory, all of it close to the processor.
#pragma once

#include <optional>

#include "graph/coins.hpp"
#include "tables/key_table.hpp"
#include "tables/name_table.hpp"
#include "tables/notebook.hpp"
#include "tables/symmetry.hpp"

namespace doublecross {

class Tables {
 public:
  // The limits of the tables overlap, but none can leave another with nothing.
  explicit Tables(size_t bytes)
      : limit_(affordable(bytes)), by_key_(limit_ / 4 * 3, limit_ / 8), by_name_(limit_ / 8 * 7) {}

  KeyTable& by_key() { return by_key_; }
  NameTable& by_name() { return by_name_; }
  Notebook& notebook() { return notebook_; }
  int root_size() const { return root_size_; }
  const Symmetry* symmetry() const {
    return named_root_ && symmetry_->is_worthwhile() ? &*symmetry_ : nullptr;
  }

  // Names last for as long as the root stays the same. `nodes` is the solver's running count.
  void set_root(const Coins& coins, const Position& root, bool nameable, uint64_t nodes,
                const Poll& poll) {
    if (nameable && named_root_ == coins) return;
    named_root_.reset();
    if (has_names_) by_name_.clear(poll);
    has_names_ = nameable, root_size_ = root.size;
    if (nameable) named_root_ = coins, symmetry_.emplace(root), nodes_before_root_ = nodes;
  }

  // The place of the position with these parts of the named root.
  NameTable::Place fetch(uint64_t parts) const {
    return by_name_.prefetch(symmetry() ? symmetry()->name({}, parts) : parts);
  }

  // Names that come from elsewhere count as several nodes each, to be sure of room.
  void expect_names(uint64_t count) { nodes_before_root_ -= 3 * count; }

  // The size of the table that should grow next, or 0.
  size_t bytes_to_move(uint64_t nodes) const {
    size_t bytes = 0;
    with_crowded(*this, nodes, [&](const auto& part, size_t) { bytes = part.bytes(); });
    return bytes;
  }

  // No search may be running, nor start until `finish_growing` has returned.
  void begin_growing(uint64_t nodes) {
    with_crowded(*this, nodes, [](auto& part, size_t bytes) { part.begin_growing(bytes); });
  }

  // If `poll` throws, the next call goes on from there.
  void finish_growing(int threads, const Poll& poll) {
    by_key_.short_keys.finish_growing(threads, poll);
    by_key_.long_keys.finish_growing(threads, poll);
    by_name_.finish_growing(threads, poll);
  }

 private:
  static constexpr size_t kGrowth = 3;

  template <class Self, class Use>
  static void with_crowded(Self& self, uint64_t nodes, Use use) {
    auto& short_keys = self.by_key_.short_keys;
    auto& long_keys = self.by_key_.long_keys;
    const size_t spare =
        self.limit_ - short_keys.bytes() - long_keys.bytes() - self.by_name_.bytes();
    const auto offer = [&](auto& part, bool crowded) {
      const size_t bytes =
          std::min({part.bytes() * kGrowth, part.bytes() + spare, part.max_bytes()});
      const bool worthwhile = crowded && bytes > part.bytes() / 4 * 5;
      if (worthwhile) use(part, bytes);
      return worthwhile;
    };
    offer(short_keys, short_keys.is_crowded()) || offer(long_keys, long_keys.is_crowded()) ||
        offer(self.by_name_,
              self.named_root_ && self.by_name_.is_crowded_by(nodes - self.nodes_before_root_));
  }

  size_t limit_;
  KeyTable by_key_;
  NameTable by_name_;
  Notebook notebook_;
  std::optional<Coins> named_root_;
  int root_size_ = 0;
  bool has_names_ = false;  // Outlasts their root if clearing is broken off.
  std::optional<Symmetry> symmetry_;
  uint64_t nodes_before_root_ = 0;
};

}  // namespace doublecross
