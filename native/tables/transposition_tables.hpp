// The solver's transposition tables, within one limit on memory. Each starts tiny and grows in
// place as it fills, so a small search stays within the processor's caches.
#pragma once

#include <optional>

#include "graph/coins.hpp"
#include "tables/export_log.hpp"
#include "tables/key_table.hpp"
#include "tables/mask_table.hpp"
#include "tables/symmetry.hpp"

namespace doublecross {

class TranspositionTables {
 public:
  // Each table may take most of the memory, but never so much that another is left with nothing.
  explicit TranspositionTables(size_t bytes)
      : limit_(affordable(bytes)), by_key_(limit_ / 4 * 3, limit_ / 8), by_mask_(limit_ / 8 * 7) {}

  KeyTable& by_key() { return by_key_; }
  MaskTable& by_mask() { return by_mask_; }
  ExportLog& export_log() { return export_log_; }
  int root_size() const { return root_size_; }
  const Symmetry* symmetry() const {
    return mask_root_ && symmetry_->is_worthwhile() ? &*symmetry_ : nullptr;
  }

  // Clears the entries by link mask, unless the root is the same as before. `nodes` is the solver's
  // running count.
  void set_root(const Coins& coins, const Position& root, bool has_masks, uint64_t nodes,
                const Poll& poll) {
    if (has_masks && mask_root_ == coins) return;
    mask_root_.reset();
    if (holds_masks_) by_mask_.clear(poll);
    holds_masks_ = has_masks, root_size_ = root.size;
    if (has_masks) mask_root_ = coins, symmetry_.emplace(root), nodes_before_root_ = nodes;
  }

  // Starts loading the bucket of the position with this link mask.
  MaskTable::Place prefetch(uint64_t mask) const {
    return by_mask_.index().prefetch(symmetry() ? symmetry()->canonical(mask) : mask);
  }

  // The table by mask grows with the nodes searched, so imported entries count as three nodes each.
  void expect_entries(uint64_t count) { nodes_before_root_ -= 3 * count; }

  // The counts by which the three tables grow.
  struct Demand {
    uint64_t short_keys, long_keys, nodes_under_root;
  };

  Demand demand(uint64_t nodes) const {
    return {by_key_.short_keys.filled(), by_key_.long_keys.filled(), nodes - nodes_before_root_};
  }

  // Makes the tables ask for at least the room that they had with those counts.
  void expect_demand(const Demand& wanted, uint64_t nodes) {
    const Demand now = demand(nodes);
    const auto lack = [&](auto count) {
      return wanted.*count - std::min(wanted.*count, now.*count);
    };
    by_key_.short_keys.count_filled(lack(&Demand::short_keys));
    by_key_.long_keys.count_filled(lack(&Demand::long_keys));
    nodes_before_root_ -= lack(&Demand::nodes_under_root);
  }

  // The size of the table that should grow next, or 0.
  size_t bytes_to_move(uint64_t nodes) const {
    size_t bytes = 0;
    with_table_to_grow(*this, nodes, [&](const auto& table, size_t) { bytes = table.bytes(); });
    return bytes;
  }

  // No search may be running, nor start until `finish_growing` has returned.
  void begin_growing(uint64_t nodes) {
    with_table_to_grow(*this, nodes, [](auto& table, size_t bytes) { table.begin_growing(bytes); });
  }

  // If `poll` throws, the next call goes on from there.
  void finish_growing(int threads, const Poll& poll) {
    by_key_.short_keys.finish_growing(threads, poll);
    by_key_.long_keys.finish_growing(threads, poll);
    by_mask_.finish_growing(threads, poll);
  }

 private:
  static constexpr size_t kGrowth = 3;

  template <class Self, class Use>
  static void with_table_to_grow(Self& self, uint64_t nodes, Use use) {
    auto& short_keys = self.by_key_.short_keys;
    auto& long_keys = self.by_key_.long_keys;
    const size_t spare =
        self.limit_ - short_keys.bytes() - long_keys.bytes() - self.by_mask_.bytes();
    const auto offer = [&](auto& table, bool is_full) {
      const size_t bytes =
          std::min({table.bytes() * kGrowth, table.bytes() + spare, table.max_bytes()});
      const bool worthwhile = is_full && bytes > table.bytes() / 4 * 5;
      if (worthwhile) use(table, bytes);
      return worthwhile;
    };
    offer(short_keys, short_keys.needs_growing()) || offer(long_keys, long_keys.needs_growing()) ||
        offer(self.by_mask_, self.mask_root_ && self.by_mask_.needs_growing_after(
                                                    nodes - self.nodes_before_root_));
  }

  size_t limit_;
  KeyTable by_key_;
  MaskTable by_mask_;
  ExportLog export_log_;
  std::optional<Coins> mask_root_;
  int root_size_ = 0;
  bool holds_masks_ = false;  // This stays set if clearing is interrupted.
  std::optional<Symmetry> symmetry_;
  uint64_t nodes_before_root_ = 0;
};

}  // namespace doublecross
