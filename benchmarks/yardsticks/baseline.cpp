// The textbook solver for the classic rule: null-window alpha-beta with one move a chain, table
// cutoffs, the centre first, and symmetry on boards of up to 64 sticks.
//
//     baseline [TABLE_MEGABYTES]
//
// Reads positions as in board.hpp, in which no box may have three sides. For each it prints a line:
// the mover's margin over the boxes still open, the nodes, and the processor's seconds.

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <memory>
#include <utility>

#include "board.hpp"

namespace {

using Wide = unsigned __int128;

constexpr size_t kMaxSticks = 128;

int count(uint64_t set) { return std::popcount(set); }
int count(Wide set) { return count(uint64_t(set)) + count(uint64_t(set >> 64)); }
int lowest(uint64_t set) { return __builtin_ctzll(set); }
int lowest(Wide set) {
  return uint64_t(set) ? lowest(uint64_t(set)) : 64 + lowest(uint64_t(set >> 64));
}

[[noreturn]] void refuse(const char* reason) {
  std::cerr << reason << '\n';
  std::exit(2);
}

struct Bounds {
  int lower, upper;
};

template <class StickSet>
class Table {
 public:
  explicit Table(size_t megabytes) : count_((megabytes << 20) / sizeof(Bucket)) {
    void* memory =
        mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) refuse("no memory for a table of that size");
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes(), MADV_HUGEPAGE);
#endif
    buckets_ = static_cast<Bucket*>(memory);
  }
  ~Table() { munmap(buckets_, bytes()); }
  Table(const Table&) = delete;

  void prefetch(StickSet key) const { __builtin_prefetch(&bucket(key)); }

  Bounds find(StickSet key, int boxes) const {
    if (key)
      for (const Entry& entry : bucket(key).entries)
        if (entry.key == key) return {entry.lower, entry.upper};
    return {-boxes, boxes};
  }

  // The entry that took the least work gives way.
  void store(StickSet key, Bounds bounds, uint64_t nodes) {
    Entry* slot = bucket(key).entries;
    for (Entry& entry : bucket(key).entries) {
      if (entry.key == key) {
        slot = &entry;
        break;
      }
      if (entry.work < slot->work) slot = &entry;
    }
    const int work = std::max<int>(std::bit_width(nodes), slot->key == key ? slot->work : 0);
    *slot = {key, int8_t(bounds.lower), int8_t(bounds.upper), uint8_t(work)};
  }

 private:
  struct [[gnu::packed]] Entry {
    StickSet key;
    int8_t lower, upper;
    uint8_t work;
  };
  struct alignas(64) Bucket {
    Entry entries[64 / sizeof(Entry)];
  };

  size_t bytes() const { return count_ * sizeof(Bucket); }

  Bucket& bucket(StickSet key) const {
    const uint64_t hash =
        (uint64_t(key) ^ uint64_t(Wide(key) >> 64) * 0xD6E8FEB86659FD93) * 0x9E3779B97F4A7C15;
    return buckets_[Wide((hash ^ hash >> 29) * 0xBF58476D1CE4E5B9) * count_ >> 64];
  }

  uint64_t count_;
  Bucket* buckets_;
};

// Where a stick lies, in half boxes from the centre of the board.
std::pair<int, int> midpoint(const Board& board, const Stick& stick) {
  return {stick[0] + stick[2] - board.rows + 1, stick[1] + stick[3] - board.cols + 1};
}

template <class StickSet>
class Solver {
 public:
  Solver(const Board& board, size_t megabytes) : table_(megabytes) {
    // Symmetry needs a bit for the drawn sticks too.
    const bool symmetric = board.sticks().size() <= 64;
    std::vector<Stick> sticks = symmetric ? board.sticks() : board.open_sticks();
    std::ranges::stable_sort(sticks, {}, [&](const Stick& stick) {
      const auto [y, x] = midpoint(board, stick);
      return y * y + x * x;
    });
    join_boxes(board, sticks);
    if (symmetric && board.rows > 2 && board.cols > 2)
      find_symmetries(board, sticks), find_corners();
  }

  int value() {
    int boxes = 0;
    for (int box = 0; box < outside_; box++) {
      if (degree(root_, box) == 1) refuse("a box has three sides");
      boxes += degree(root_, box) > 0;
    }
    int lower = -boxes, upper = boxes;
    for (int guess = boxes & 1; lower < upper;) {
      const int beta = guess == lower ? guess + 2 : guess;
      guess = search(root_, key_of(root_), boxes, beta);
      (guess >= beta ? lower : upper) = guess;
    }
    return lower;
  }

  uint64_t nodes() const { return nodes_; }

 private:
  // Opens a chain of `given` boxes, of which the opponent may hand back `decline`.
  struct Move {
    StickSet open, key;
    int given, decline, order;
  };

  static StickSet bit(int stick) { return StickSet(1) << stick; }
  int degree(StickSet open, int box) const { return count(open & sides_[box]); }
  int across(int stick, int box) const { return beside_[stick][beside_[stick][0] == box]; }

  void join_boxes(const Board& board, const std::vector<Stick>& sticks) {
    stick_count_ = sticks.size(), outside_ = (board.rows - 1) * (board.cols - 1);
    sides_.assign(outside_ + 1, 0);
    const auto box_at = [&](int r, int c) {
      const bool inside = r >= 0 && c >= 0 && r < board.rows - 1 && c < board.cols - 1;
      return inside ? r * (board.cols - 1) + c : outside_;
    };
    for (int stick = 0; stick < stick_count_; stick++) {
      const auto [r, c, r2, c2] = sticks[stick];
      beside_[stick][0] = box_at(r, c);
      beside_[stick][1] = r == r2 ? box_at(r - 1, c) : box_at(r, c - 1);
      for (const int box : beside_[stick])
        if (box != outside_) sides_[box] |= bit(stick);
      if (!board.drawn.contains(sticks[stick])) root_ |= bit(stick);
    }
  }

  void find_symmetries(const Board& board, const std::vector<Stick>& sticks) {
    const auto place = [&](const Stick& stick) { return midpoint(board, stick); };
    symmetries_ = board.rows == board.cols ? 8 : 4;
    for (int symmetry = 0; symmetry < symmetries_; symmetry++) {
      for (int stick = 0; stick < stick_count_; stick++) {
        auto [y, x] = place(sticks[stick]);
        if (symmetry & 1) y = -y;
        if (symmetry & 2) x = -x;
        if (symmetry & 4) std::swap(y, x);
        const int image = std::ranges::find(sticks, std::pair(y, x), place) - sticks.begin();
        for (int byte = 0; byte < 256; byte++)
          if (byte >> stick % 8 & 1) images_[symmetry][stick / 8][byte] |= uint64_t{1} << image;
      }
    }
  }

  // The two outer sides of a corner box are interchangeable.
  void find_corners() {
    StickSet rim = 0;
    for (int stick = 0; stick < stick_count_; stick++)
      if (beside_[stick][0] == outside_ || beside_[stick][1] == outside_) rim |= bit(stick);
    for (const StickSet sides : sides_)
      if (count(sides & rim) == 2) corners_.push_back(sides & rim);
  }

  // The least of a position's mirror images.
  StickSet key_of(StickSet open) const {
    StickSet least = symmetries_ ? ~StickSet(0) : open;
    for (int symmetry = 0; symmetry < symmetries_; symmetry++) {
      StickSet image = 0;
      for (int byte = 0; byte < (stick_count_ + 7) / 8; byte++)
        image |= images_[symmetry][byte][open >> 8 * byte & 255];
      for (const StickSet corner : corners_)
        if ((image & corner) && (image & corner) != corner)
          image = (image & ~corner) | (corner & -corner);
      least = std::min(least, image);
    }
    return least;
  }

  // Writes one move for each chain, and returns how many.
  int list_moves(StickSet open, Move* moves) const {
    int listed = 0;
    for (StickSet left = open; left;) {
      const int stick = lowest(left);
      StickSet chain = bit(stick);
      int given = 0, ends[2];
      bool loop = false;
      for (int side = 0; side < 2 && !loop; side++) {
        int box = beside_[stick][side];
        for (int at = stick; !loop && degree(open, box) == 2; box = across(at, box)) {
          at = lowest(open & sides_[box] & ~bit(at));
          given++, loop = chain & bit(at), chain |= bit(at);
        }
        ends[side] = box;
      }
      left &= ~chain;
      StickSet rest = open & ~chain;
      int decline = loop ? 4 : given >= 3 ? 2 : 0;
      // A loop on a stalk gives the stalk away too.
      if (!loop && given && ends[0] == ends[1]) {
        for (int box = ends[0]; degree(rest, box) == 1; decline = 2) {
          const int at = lowest(rest & sides_[box]);
          rest &= ~bit(at), given++, box = across(at, box);
        }
      }
      moves[listed] = {rest, key_of(rest), given, decline,
                       stick + given * 1000 + (decline ? 1'000'000 : 0)};
      table_.prefetch(moves[listed++].key);
    }
    return listed;
  }

  Bounds known_worth(const Move& move, int boxes) const {
    const Bounds rest = table_.find(move.key, boxes - move.given);
    const Bounds taken{-move.given - rest.upper, -move.given - rest.lower};
    if (!move.decline) return taken;
    const int declined = 2 * move.decline - move.given, average = move.decline - move.given;
    return {std::min(taken.lower, declined + rest.lower),
            std::min({taken.upper, declined + rest.upper, average})};
  }

  // A lower bound on the value if that is at least `beta`, and otherwise an upper bound.
  int search(StickSet open, StickSet key, int boxes, int beta) {
    if (!open) return 0;
    Bounds known = table_.find(key, boxes);
    if (known.lower >= beta) return known.lower;
    if (known.upper < beta) return known.upper;
    const uint64_t nodes_before = nodes_++;

    Move moves[kMaxSticks];
    int listed = list_moves(open, moves), best = -INT8_MAX;
    for (int index = 0; index < listed && best < beta; index++) {
      const Bounds worth = known_worth(moves[index], boxes);
      if (worth.lower >= beta)
        best = worth.lower;
      else if (worth.upper < beta)
        best = std::max(best, worth.upper), moves[index--] = moves[--listed];
    }
    if (best < beta)
      std::sort(moves, moves + listed,
                [](const Move& a, const Move& b) { return a.order < b.order; });
    for (int index = 0; index < listed && best < beta; index++) {
      const Move move = moves[index];
      const int rest = boxes - move.given, kept = move.given - 2 * move.decline;
      int worth = -move.given - search(move.open, move.key, rest, 1 - beta - move.given);
      if (move.decline && worth >= beta)
        worth = std::min(worth, search(move.open, move.key, rest, beta + kept) - kept);
      best = std::max(best, worth);
    }
    (best >= beta ? known.lower : known.upper) = best;
    table_.store(key, known, nodes_ - nodes_before);
    return best;
  }

  Table<StickSet> table_;
  StickSet root_ = 0;
  int stick_count_, outside_, symmetries_ = 0;
  int beside_[kMaxSticks][2];
  std::vector<StickSet> sides_, corners_;
  uint64_t images_[8][8][256] = {};  // By symmetry, by byte of a set, by that byte's value.
  uint64_t nodes_ = 0;
};

template <class StickSet>
void print_value(const Board& board, size_t megabytes) {
  const std::clock_t start = std::clock();
  auto solver = std::make_unique<Solver<StickSet>>(board, megabytes);
  const int value = solver->value();
  const uint64_t nodes = solver->nodes();
  solver.reset();  // Freeing the table counts towards the time.
  std::cout << value << ' ' << nodes << ' ' << double(std::clock() - start) / CLOCKS_PER_SEC
            << std::endl;
}

}  // namespace

int main(int argc, char** argv) {
  const size_t megabytes = argc > 1 ? std::atoi(argv[1]) : 256;
  for (Board board; std::cin >> board;) {
    const size_t open = board.open_sticks().size();
    if (board.rule != "classic" || open > kMaxSticks)
      refuse("classic rule, 128 open sticks at most");
    if (open <= 64)
      print_value<uint64_t>(board, megabytes);
    else
      print_value<Wide>(board, megabytes);
  }
}
