// The bounds that were costly to prove, as a search finds them, for a checkpoint or another solver.
#pragma once

#include <bit>
#include <cstdint>
#include <mutex>
#include <vector>

#include "graph/position.hpp"
#include "platform/compiler.hpp"
#include "tables/name_table.hpp"

namespace doublecross {

class Notebook {
 public:
  // About the position with these links, or if there are none, the one of this name.
  struct Note {
    int work;  // The logarithm of the proof's size.
    SureBoxes sure;
    uint64_t name;
    std::vector<Link> links;
  };

  // No search may be running during these two.
  void open(uint64_t least_nodes) { least_nodes_ = least_nodes, notes_.clear(); }
  std::vector<Note> close() { return least_nodes_ = UINT64_MAX, std::move(notes_); }

  bool wants(uint64_t nodes) const { return nodes >= least_nodes_; }

  NOINLINE void add(uint64_t name, SureBoxes sure, uint64_t nodes) {
    const std::lock_guard lock(mutex_);
    notes_.push_back({int(std::bit_width(nodes)), sure, name, {}});
  }

  NOINLINE void add(const Position& position, Bounds margin, uint64_t nodes) {
    if (!position.size) return;
    const std::lock_guard lock(mutex_);
    notes_.push_back({int(std::bit_width(nodes)),
                      SureBoxes::of_margin(margin, position.boxes),
                      0,
                      {position.links, position.links + position.size}});
  }

 private:
  uint64_t least_nodes_ = UINT64_MAX;
  std::mutex mutex_;
  std::vector<Note> notes_;
};

}  // namespace doublecross
