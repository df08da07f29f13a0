// Writes and reads a checkpoint's entries, and holds both against a plain reading of the format.
#pragma once

#include "exact/entry_codec.hpp"
#include "tests/key_check.hpp"
#include "tests/mask_check.hpp"

namespace doublecross {

inline void check_graph_entry(const Graph& graph) {
  if (graph.empty()) return;
  static const EntryCodec codec(Coins({}), Coins({}), false);
  const Position position = position_of(graph);
  std::vector<uint8_t> bytes;
  codec.write({1, {0, 0}, 0, {position.links, position.links + position.size}}, bytes);
  const auto body = EntryCodec::Data(bytes).subspan(EntryCodec::kHeadBytes);
  const Position read = EntryCodec::graph_in<Alternate>(body);
  require(body.size() == 3 * size_t{bytes[3]}, "an entry's head gives its length");
  require(graph_of(read) == graph_of(position) && read.boxes == position.boxes,
          "an entry's links are read back");
}

// Tries every set of these sticks, with and without each loose chain.
template <class Rule>
void check_set_entries(const std::vector<Stick>& sticks) {
  const Coins all(sticks);
  Coins quiet = all;
  if (Rule::kExtraTurn) take_captures(quiet);
  const CompressedCoins<Rule> root(quiet);
  const EntryCodec codec(all, quiet, Rule::kExtraTurn);
  const auto open_in = [&](uint64_t set, auto is_open) {
    std::vector<Stick> open;
    for (int stick = 0; stick < all.stick_count(); stick++)
      if (is_open(stick)) open.push_back(sticks[stick]);
    return graph_of(with_loose_chains(open, set));
  };

  for (uint64_t set = 0; set < uint64_t{4} << sticks.size(); set++) {
    const EntryCodec::Data bytes(reinterpret_cast<const uint8_t*>(&set), codec.set_bytes());
    const Graph truth = open_in(set, [&](int stick) { return set >> (stick + 2) & 1; });
    if (const auto read = codec.position_in(bytes, root))
      require(is_reduction(graph_of(read->position), truth, read->shared) &&
                  read->position.boxes == boxes_of(truth) - 2 * read->shared,
              "a set is read as its graph");
    const std::optional<uint64_t> mask = codec.mask_in(bytes);
    if (!mask) continue;
    const Graph decoded = open_in(*mask, [&](int stick) { return root.mask_of(stick) & *mask; });
    require(decoded == truth, "a set is read as its mask");
    std::vector<uint8_t> written;
    codec.write({1, {0, 0}, *mask, {}}, written);
    require(std::ranges::equal(std::span(written).subspan(EntryCodec::kHeadBytes), bytes),
            "a mask is written as its set");
  }
}

}  // namespace doublecross
