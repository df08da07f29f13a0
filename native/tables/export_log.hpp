// Collects the table entries that were costly to prove, as a search stores them. They are exported
// to a checkpoint, or to the other machines of a cluster.
#pragma once

#include <bit>
#include <cstdint>
#include <mutex>
#include <vector>

#include "graph/position.hpp"
#include "platform/compiler.hpp"
#include "tables/mask_table.hpp"

namespace doublecross {

class ExportLog {
 public:
  // Bounds on the position with these links or, if there are none, the one with this link mask.
  struct Entry {
    int work;  // The logarithm of the proof's size.
    SureBoxes sure;
    uint64_t mask;
    std::vector<Link> links;
  };

  // Between these two calls, every proof of at least `least_nodes` nodes is logged. No search may
  // be running during either.
  void open(uint64_t least_nodes) { least_nodes_ = least_nodes, entries_.clear(); }
  std::vector<Entry> close() { return least_nodes_ = UINT64_MAX, std::move(entries_); }

  bool wants(uint64_t nodes) const { return nodes >= least_nodes_; }

  NOINLINE void add(uint64_t mask, SureBoxes sure, uint64_t nodes) {
    const std::lock_guard lock(mutex_);
    entries_.push_back({int(std::bit_width(nodes)), sure, mask, {}});
  }

  NOINLINE void add(const Position& position, Bounds margin, uint64_t nodes) {
    if (!position.size) return;
    const std::lock_guard lock(mutex_);
    entries_.push_back({int(std::bit_width(nodes)),
                        SureBoxes::of_margin(margin, position.boxes),
                        0,
                        {position.links, position.links + position.size}});
  }

 private:
  uint64_t least_nodes_ = UINT64_MAX;
  std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace doublecross
