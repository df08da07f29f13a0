// The exact solver's entry point. `test` is one null-window search (the "memory-enhanced test" of
// MTD(f)) of any position. It plays out the captures on offer, picks the search that fits, runs it
// on any number of threads, and grows the tables when they fill.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "exact/key_search.hpp"
#include "exact/mask_search.hpp"
#include "graph/compress.hpp"
#include "platform/limits.hpp"
#include "platform/threads.hpp"
#include "rules/alternate.hpp"
#include "rules/captures.hpp"
#include "rules/classic.hpp"

namespace doublecross {

// If `bound` is at least beta, the value is at least `bound`, and `stick` achieves that. Otherwise
// the value is at most `bound`.
struct SearchResult {
  int bound, stick;
};

// How a search belongs to a longer proof.
struct Context {
  // An earlier position whose link masks are to be used. Under the classic rule it must have
  // nothing on offer.
  const Coins* root = nullptr;
  // If false, the root may take a cutoff from the table, and the result's stick means nothing.
  bool needs_stick = true;
};

// Keeps its transposition tables from one search to the next. It runs one search at a time.
class Solver {
 public:
  explicit Solver(size_t memory_bytes) : tables_(memory_bytes) {}

  // Tests whether the mover's margin over the open boxes is at least `beta`. The result is empty if
  // a limit is reached first. The limit on nodes applies to the running count, `nodes()`. The order
  // of the sticks sets the move order.
  std::optional<SearchResult> test(const std::vector<Stick>& sticks, bool extra_turn, int beta,
                                   const Limits& limits) {
    return test(Coins(sticks), extra_turn, beta, limits, {});
  }

  // The same test, after the sticks at these indices are drawn. It keeps the link masks of the
  // position before, so the entries from solving that one still serve.
  std::optional<SearchResult> test_after(const std::vector<Stick>& sticks,
                                         const std::vector<size_t>& drawn, bool extra_turn,
                                         int beta, const Limits& limits) {
    if (drawn.empty()) return test(sticks, extra_turn, beta, limits);
    Coins root(sticks), coins = root;
    if (extra_turn) take_captures(root);
    for (const size_t stick : drawn) coins.cut(int(stick));
    return test(coins, extra_turn, beta, limits, {&root});
  }

  std::optional<SearchResult> test(Coins coins, bool extra_turn, int beta, const Limits& limits,
                                   Context context) {
    if (!extra_turn) return test_quiet<Alternate>(coins, beta, limits, context);
    const Captures offer = take_captures(coins);
    if (context.root && offer.boxes) context.needs_stick = false;
    auto rest = test_quiet<Classic>(coins, beta - offer.boxes, limits, context);
    if (!rest || !offer.boxes) return rest;
    const SearchResult taking{offer.boxes + rest->bound, offer.take_stick};
    if (taking.bound >= beta || !offer.decline) return taking;
    const int kept = offer.boxes - 2 * offer.decline;
    rest = test_quiet<Classic>(coins, kept - beta + 1, limits, context);
    if (!rest) return rest;
    const SearchResult declining{kept - rest->bound, offer.decline_stick};
    return declining.bound > taking.bound ? declining : taking;
  }

  uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

  TranspositionTables& tables() { return tables_; }

  // Under the alternate rule a move splits a link, so a position is not a set of the root's links.
  template <class Rule>
  static bool fits_mask(const CompressedCoins<Rule>& root) {
    return Rule::kExtraTurn && root.bit_count() <= MaskTable::kMaxBits;
  }

  template <class Rule>
  void enter(const CompressedCoins<Rule>& root, const Poll& poll) {
    tables_.set_root(root.coins(), root.position(), fits_mask(root), nodes(), poll);
  }

  // Grows the tables until they have room. An interrupted search may have left one half grown.
  void make_room(const Limits& limits, const Poll& poll) {
    for (;; tables_.begin_growing(nodes())) {
      tables_.finish_growing(limits.threads, poll);
      poll();
      if (!should_grow(limits)) return;
    }
  }

 private:
  template <class Rule>
  std::optional<SearchResult> test_quiet(const Coins& coins, int beta, const Limits& limits,
                                         Context context) {
    std::optional<CompressedCoins<Rule>> above;
    if (context.root) above.emplace(*context.root);
    const CompressedCoins<Rule> compressed(coins, above ? &*above : nullptr);
    const CompressedCoins<Rule>& root = above ? *above : compressed;
    const Position& position = compressed.position();
    if (!position.boxes) return SearchResult{0, compressed.cancelled_stick()};
    beta += (beta + position.boxes) & 1;
    const bool has_masks = fits_mask(root);
    const Poll poll = [&] {
      heartbeat_.if_due(limits);
      if (reached(limits)) throw Stopped{};
    };
    try {
      enter(root, poll);
      // A table that must grow stops the search. It then starts again from the root, and the
      // table's entries soon lead it back to where it was.
      for (;;) {
        make_room(limits, poll);
        if (!context.needs_stick) {
          const Bounds known = look_up(position, Rule::kExtraTurn, has_masks);
          if (known.decides(beta)) return SearchResult{known.bound_for(beta), 0};
        }
        const auto run = !has_masks           ? &Solver::run_threads<KeySearch<Rule>>
                         : tables_.symmetry() ? &Solver::run_threads<MaskSearch<SymmetricMasks>>
                                              : &Solver::run_threads<MaskSearch<PlainMasks>>;
        const auto found = (this->*run)(position, coins.stick_count(), beta, limits);
        if (found && found->bound < beta) return SearchResult{found->bound, 0};
        if (found) return SearchResult{found->bound, compressed.stick_of(found->cut, context.root)};
      }
    } catch (const Stopped&) {
      return std::nullopt;
    }
  }

  Bounds look_up(const Position& position, bool extra_turn, bool has_masks) {
    Key key;
    make_key(position, extra_turn, key);
    const Bounds by_key = tables_.by_key().probe(key);
    if (!has_masks) return by_key;
    const Bounds by_mask = MaskTable::probe(tables_.prefetch(position.mask)).margin(position.boxes);
    return {std::max(by_key.lower, by_mask.lower), std::min(by_key.upper, by_mask.upper)};
  }

  // Every thread searches from the root, and the first to finish gives the result.
  template <class Searcher>
  std::optional<RootResult> run_threads(const Position& position, int sticks, int beta,
                                        const Limits& limits) {
    std::optional<RootResult> found;
    std::atomic<bool> stop = false;
    std::once_flag first_to_finish;

    const auto work = [&](const std::function<void()>& between_polls) {
      Searcher search(tables_, limits.threads > 1 ? &abdada_ : nullptr, sticks, [&] {
        nodes_.fetch_add(kPollNodes, std::memory_order_relaxed);
        if (reached(limits) || should_grow(limits)) stop = true;
        if (stop) throw Stopped{};
        between_polls();
      });
      try {
        const auto result = search.root(position, beta);
        std::call_once(first_to_finish, [&] { found = result; });
        nodes_.fetch_add(search.nodes() % kPollNodes, std::memory_order_relaxed);
        stop = true;
      } catch (const Stopped&) {
      }
    };

    {
      // One helper thread starts at each poll, so a small search never pays for them.
      HelperThreads helpers(stop);
      work([&] {
        if (helpers.count() + 1 < limits.threads) helpers.start([&] { work([] {}); });
        heartbeat_.if_due(limits);
      });
    }
    return found;
  }

  bool reached(const Limits& limits) const {
    return nodes() >= limits.nodes || Clock::now() >= limits.deadline;
  }

  // Close to the deadline, the time is better spent on searching.
  bool should_grow(const Limits& limits) const {
    constexpr int kNanosecondsPerByte = 8;
    const size_t bytes = tables_.bytes_to_move(nodes());
    return bytes &&
           limits.deadline - Clock::now() > std::chrono::nanoseconds(kNanosecondsPerByte * bytes);
  }

  TranspositionTables tables_;
  AbdadaTable abdada_;
  std::atomic<uint64_t> nodes_ = 0;
  Heartbeat heartbeat_;
};

}  // namespace doublecross
