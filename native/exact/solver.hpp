// The kernel's one question, asked of any position on any number of threads.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "exact/keyed_search.hpp"
#include "exact/named_search.hpp"
#include "graph/compress.hpp"
#include "platform/limits.hpp"
#include "platform/threads.hpp"
#include "rules/alternate.hpp"
#include "rules/captures.hpp"
#include "rules/classic.hpp"

namespace doublecross {

// If `bound` is at least the beta asked, the value is at least `bound` and `stick` achieves that.
// Otherwise the value is at most `bound`.
struct Answer {
  int bound, stick;
};

// Where a question stands in a longer proof.
struct Context {
  const Coins* root = nullptr;  // What the position is left of, with nothing on offer if classic.
  bool needs_stick = true;      // Otherwise the answer's stick may mean nothing.
};

// Holds the tables from one question to the next. One question at a time.
class Solver {
 public:
  explicit Solver(size_t memory_bytes) : tables_(memory_bytes) {}

  // Is the mover's margin over the open boxes at least `beta`? Empty if a limit came first.
  // The limit on nodes is on the running count. Sticks come in the order that is best to try.
  std::optional<Answer> test(const std::vector<Stick>& sticks, bool extra_turn, int beta,
                             const Limits& limits) {
    return test(Coins(sticks), extra_turn, beta, limits, {});
  }

  // The same once the sticks at these indices are drawn, under the names of the position before.
  std::optional<Answer> test_after(const std::vector<Stick>& sticks,
                                   const std::vector<size_t>& drawn, bool extra_turn, int beta,
                                   const Limits& limits) {
    if (drawn.empty()) return test(sticks, extra_turn, beta, limits);
    Coins root(sticks), coins = root;
    if (extra_turn) take_captures(root);
    for (const size_t stick : drawn) coins.cut(int(stick));
    return test(coins, extra_turn, beta, limits, {&root});
  }

  std::optional<Answer> test(Coins coins, bool extra_turn, int beta, const Limits& limits,
                             Context context) {
    if (!extra_turn) return test_quiet<Alternate>(coins, beta, limits, context);
    const Captures offer = take_captures(coins);
    if (context.root && offer.boxes) context.needs_stick = false;
    auto rest = test_quiet<Classic>(coins, beta - offer.boxes, limits, context);
    if (!rest || !offer.boxes) return rest;
    const Answer taking{offer.boxes + rest->bound, offer.take_stick};
    if (taking.bound >= beta || !offer.decline) return taking;
    const int kept = offer.boxes - 2 * offer.decline;
    rest = test_quiet<Classic>(coins, kept - beta + 1, limits, context);
    if (!rest) return rest;
    const Answer declining{kept - rest->bound, offer.decline_stick};
    return declining.bound > taking.bound ? declining : taking;
  }

  uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

  Tables& tables() { return tables_; }

  // Under the alternate rule a cut splits a link, so a position is no set of the root's links.
  template <class Rule>
  static bool is_nameable(const CompressedCoins<Rule>& root) {
    return Rule::kExtraTurn && root.part_count() <= NameTable::kMaxParts;
  }

  template <class Rule>
  void enter(const CompressedCoins<Rule>& root, const Poll& poll) {
    tables_.set_root(root.coins(), root.position(), is_nameable(root), nodes(), poll);
  }

  // An earlier question may have left a table half grown.
  void make_room(const Limits& limits, const Poll& poll) {
    for (;; tables_.begin_growing(nodes())) {
      tables_.finish_growing(limits.threads, poll);
      poll();
      if (!should_grow(limits)) return;
    }
  }

 private:
  template <class Rule>
  std::optional<Answer> test_quiet(const Coins& coins, int beta, const Limits& limits,
                                   Context context) {
    std::optional<CompressedCoins<Rule>> above;
    if (context.root) above.emplace(*context.root);
    const CompressedCoins<Rule> compressed(coins, above ? &*above : nullptr);
    const CompressedCoins<Rule>& root = above ? *above : compressed;
    const Position& position = compressed.position();
    if (!position.boxes) return Answer{0, compressed.cancelled_stick()};
    beta += (beta + position.boxes) & 1;
    const bool nameable = is_nameable(root);
    const Poll poll = [&] {
      heartbeat_.if_due(limits);
      if (reached(limits)) throw Stopped{};
    };
    try {
      enter(root, poll);
      // Growing stops the search, which then finds its way back through what it has stored.
      for (;;) {
        make_room(limits, poll);
        if (!context.needs_stick) {
          const Bounds known = look_up(position, Rule::kExtraTurn, nameable);
          if (known.settle(beta)) return Answer{known.bound_for(beta), 0};
        }
        const auto run = !nameable            ? &Solver::run_threads<KeyedSearch<Rule>>
                         : tables_.symmetry() ? &Solver::run_threads<NamedSearch<true>>
                                              : &Solver::run_threads<NamedSearch<false>>;
        const auto found = (this->*run)(position, coins.stick_count(), beta, limits);
        if (found && found->bound < beta) return Answer{found->bound, 0};
        if (found) return Answer{found->bound, compressed.stick_of(found->cut, context.root)};
      }
    } catch (const Stopped&) {
      return std::nullopt;
    }
  }

  Bounds look_up(const Position& position, bool extra_turn, bool nameable) {
    Key key;
    make_key(position, extra_turn, key);
    const Bounds keyed = tables_.by_key().find(key);
    if (!nameable) return keyed;
    const Bounds named = NameTable::find(tables_.fetch(position.parts)).margin(position.boxes);
    return {std::max(keyed.lower, named.lower), std::min(keyed.upper, named.upper)};
  }

  // Every thread searches from the root, and the first to finish has the answer.
  template <class Searcher>
  std::optional<RootBound> run_threads(const Position& position, int sticks, int beta,
                                       const Limits& limits) {
    std::optional<RootBound> found;
    std::atomic<bool> stop = false;
    std::once_flag first_to_finish;

    const auto work = [&](const std::function<void()>& between_polls) {
      Searcher search(tables_, limits.threads > 1 ? &busy_ : nullptr, sticks, [&] {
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
      // Helpers start one at each poll, so a small search never pays for them.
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

  Tables tables_;
  BusyPositions busy_;
  std::atomic<uint64_t> nodes_ = 0;
  Heartbeat heartbeat_;
};

}  // namespace doublecross
