// Everything that a solver remembers, within one limit on memory. Each store starts tiny and grows
// in place as it fills, so a small search touches little memory, all of it close to the processor.
#pragma once

#include <optional>

#include "cache.hpp"
#include "coins.hpp"
#include "symmetry.hpp"
#include "table.hpp"

namespace doublecross {

class Storage {
 public:
  // The limits of the stores overlap, but none can leave another with nothing.
  explicit Storage(size_t bytes)
      : table_(bytes / 4 * 3, bytes / 8), cache_(bytes / 8 * 7), limit_(bytes) {}

  Table& table() { return table_; }
  Cache& cache() { return cache_; }
  const Symmetry* symmetry() const {
    return cached_root_ && symmetry_->is_worthwhile() ? &*symmetry_ : nullptr;
  }

  // The cache lasts for as long as the root stays the same. `nodes` is the solver's running count.
  void set_root(const Coins& coins, const Position& root, bool cacheable, uint64_t nodes) {
    if (cacheable && cached_root_ == coins) return;
    if (cached_root_) cache_.clear(), cached_root_.reset();
    if (cacheable) cached_root_ = coins, symmetry_.emplace(root), nodes_before_root_ = nodes;
  }

  // The size of the store that should grow next, or 0.
  size_t bytes_to_move(uint64_t nodes) const {
    size_t bytes = 0;
    with_crowded(*this, nodes, [&](const auto& store, size_t) { bytes = store.bytes(); });
    return bytes;
  }

  // No search may be running.
  void grow(uint64_t nodes, int threads) {
    with_crowded(*this, nodes, [&](auto& store, size_t bytes) { store.grow_to(bytes, threads); });
  }

 private:
  static constexpr size_t kGrowth = 4;

  template <class Self, class Use>
  static void with_crowded(Self& self, uint64_t nodes, Use use) {
    auto& short_keys = self.table_.short_keys;
    auto& long_keys = self.table_.long_keys;
    const size_t spare = self.limit_ - short_keys.bytes() - long_keys.bytes() - self.cache_.bytes();
    const auto offer = [&](auto& store, bool crowded) {
      const size_t bytes =
          std::min({store.bytes() * kGrowth, store.bytes() + spare, store.max_bytes()});
      const bool worthwhile = crowded && bytes > store.bytes() / 4 * 5;
      if (worthwhile) use(store, bytes);
      return worthwhile;
    };
    offer(short_keys, short_keys.is_crowded()) || offer(long_keys, long_keys.is_crowded()) ||
        offer(self.cache_,
              self.cached_root_ && self.cache_.is_crowded_by(nodes - self.nodes_before_root_));
  }

  Table table_;
  Cache cache_;
  size_t limit_;
  std::optional<Coins> cached_root_;
  std::optional<Symmetry> symmetry_;
  uint64_t nodes_before_root_ = 0;
};

}  // namespace doublecross
