// Copies the transposition tables out and back in, as blocks of bytes, so that a long proof can
// keep them in a file between runs.
//
// A block is a heading and then entries of one table. An entry carries its whole key or link mask,
// so it can go back into a table of any size, beside what is already there. The bytes mean
// something only to the same build under the same root, which the caller must make sure of.
#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include "tables/transposition_tables.hpp"

namespace doublecross {

// No search may be running, and no table half grown. `nodes` is the solver's running count.
class SavedBlocks {
 public:
  SavedBlocks(TranspositionTables& tables, uint64_t nodes) : tables_(tables), nodes_(nodes) {}

  size_t total_bytes() const {
    size_t total = 0;
    for_each_table([&](const auto& table, uint64_t) {
      for (size_t index = 0; index < blocks_in(table); index++)
        with_entries(table, index,
                     [&](auto entries) { total += sizeof(Heading) + entries.size_bytes(); });
    });
    return total;
  }

  // Empty if `index` is past the last block.
  std::vector<uint8_t> block(size_t index) const {
    std::vector<uint8_t> bytes;
    const auto append = [&](auto values) {
      const auto* const start = reinterpret_cast<const uint8_t*>(values.data());
      bytes.insert(bytes.end(), start, start + values.size_bytes());
    };
    size_t before = 0;
    for_each_table([&](const auto& table, uint64_t number) {
      if (index >= before && index < before + blocks_in(table)) {
        const Heading heading{number, tables_.demand(nodes_)};
        append(std::span(&heading, 1));
        with_entries(table, index - before, append);
      }
      before += blocks_in(table);
    });
    return bytes;
  }

  // `make_room` must grow the tables for as long as they ask to.
  template <class MakeRoom>
  void restore(std::span<const uint8_t> bytes, MakeRoom make_room) const {
    const auto heading = take<Heading>(bytes);
    tables_.expect_demand(heading.demand, nodes_);
    make_room();
    for_each_table([&]<class Table>(Table& table, uint64_t number) {
      while (number == heading.table && !bytes.empty())
        table.restore(take<typename Table::SavedEntry>(bytes));
    });
  }

 private:
  static constexpr size_t kBuckets = 1 << 13, kMostWays = 4;

  struct Heading {
    uint64_t table;
    TranspositionTables::Demand demand;
  };

  template <class Value>
  static Value take(std::span<const uint8_t>& bytes) {
    if (bytes.size() < sizeof(Value)) throw std::invalid_argument("a saved block is cut short");
    Value value;
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes = bytes.subspan(sizeof value);
    return value;
  }

  // Calls `use` with a span of the entries in one of the table's blocks.
  template <class Table>
  static void with_entries(const Table& table, size_t block, auto use) {
    using Entry = typename Table::SavedEntry;
    const std::unique_ptr<Entry[]> entries(new Entry[kBuckets * kMostWays]);
    const size_t first = block * kBuckets, end = std::min(first + kBuckets, table.bucket_count());
    use(std::span(entries.get(), table.save(first, end, entries.get())));
  }

  static size_t blocks_in(const auto& table) {
    return (table.bucket_count() + kBuckets - 1) / kBuckets;
  }

  void for_each_table(auto use) const {
    use(tables_.by_key().short_keys, 0);
    use(tables_.by_key().long_keys, 1);
    use(tables_.by_mask(), 2);
  }

  TranspositionTables& tables_;
  const uint64_t nodes_;
};

}  // namespace doublecross
