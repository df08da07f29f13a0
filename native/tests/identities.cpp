// Shows that each identity which a proof rests on can be decoded: canonical keys, link masks and a
// checkpoint's entries. An identity that decodes to its own position cannot belong to two.
//
//     identities STICKS
//
// Every graph of up to that many sticks is tried. Each further stick takes about ten times as long.

#include "tests/entry_check.hpp"
#include "tests/key_check.hpp"
#include "tests/mask_check.hpp"

using namespace doublecross;

namespace {

std::vector<Stick> quiet(const std::vector<Stick>& sticks) {
  Coins coins(sticks);
  take_captures(coins);
  return coins.open_sticks();
}

// Sticks are drawn in pairs that a half turn of the board exchanges.
std::vector<Stick> symmetric_position(int rows, int cols, int pairs) {
  Coins coins(board_sticks(rows, cols));
  const auto turned = [&](int box) { return box ? rows * cols + 1 - box : 0; };
  for (; pairs; pairs--) {
    const int stick = between(0, coins.stick_count() - 1);
    const auto [a, b] = coins.ends(stick);
    if (!coins.is_open(stick) || coins.degree(a) == 2 || coins.degree(b) == 2) continue;
    coins.cut(stick);
    for (int other = 0; other < coins.stick_count(); other++)
      if (coins.is_open(other) && coins.ends(other) == Stick{turned(b), turned(a)}) {
        coins.cut(other);
        break;
      }
  }
  return quiet(coins.open_sticks());
}

int link_count(const std::vector<Stick>& sticks) { return int(graph_of(sticks).size()); }

void check_graphs(int most_sticks) {
  size_t count = 0;
  EveryGraph(most_sticks, [&](const Graph& graph) {
    require(check_key(graph), "a small graph has a key");
    check_graph_entry(graph);
    count++;
  });
  std::printf("keys and entries: all %zu graphs of up to %d sticks\n", count, most_sticks);
}

void check_masks(int size, int rounds) {
  size_t count = MaskCheck(board_sticks(2, 2)).check_all();
  // The smallest boards whose symmetries the search uses.
  if (size > 8) count += MaskCheck(board_sticks(1, 5)).check_all();
  if (size > 8) count += MaskCheck(board_sticks(2, 3)).check_all();
  for (int roots = 0; roots < rounds;) {
    const auto sticks = quiet(random_position(between(2, 6), between(3, 6), between(10, 45)));
    if (link_count(sticks) > size + 2) continue;
    count += MaskCheck(sticks).check_all(), roots++;
  }
  std::printf("masks: all %zu positions below %d small roots\n", count, rounds);

  for (int symmetric = 0; symmetric < rounds / 10;) {
    const auto sticks = symmetric_position(between(2, 7), between(3, 7), between(0, 60));
    if (link_count(sticks) + Classic::kReservedBits > MaskTable::kMaxBits) continue;
    MaskCheck check(sticks);
    check.check_a_game();
    symmetric += check.is_symmetric();
  }
  std::printf("masks: a game from each of %d large symmetric roots\n", rounds / 10);
}

void check_sets(int size, int rounds) {
  for (int round = 0; round < rounds; round++) {
    const auto sticks = random_position(between(2, 4), between(2, 4), size + 2);
    check_set_entries<Classic>(sticks);
    check_set_entries<Alternate>(sticks);
  }
  std::printf("entries: every set of %d roots of up to %d sticks\n", rounds, size + 2);
}

}  // namespace

int main(int argc, char** argv) {
  const int size = argc > 1 ? std::atoi(argv[1]) : 7, rounds = size > 8 ? 1000 : 50;
  check_graphs(size);
  check_keys_at_limits(2 * rounds);
  std::printf("keys: %d graphs on each side of each limit\n", 2 * rounds);
  check_masks(size, rounds);
  check_sets(size, rounds / 10);
}
