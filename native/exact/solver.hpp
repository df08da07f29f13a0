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

// Holds the tables from one question to the next. One question at a time.
class Solver {
 public:
  explicit Solver(size_t memory_bytes) : tables_(memory_bytes) {}

  // Is the mover's margin over the open boxes at least `beta`? Empty if a limit came first.
  // The limit on nodes is on the running count. Sticks come in the order that is best to try.
  std::optional<Answer> test(const std::vector<Stick>& sticks, bool extra_turn, int beta,
                             const Limits& limits) {
    Coins coins(sticks);
    if (!extra_turn) return test_quiet<Alternate>(coins, beta, limits);
    const Captures offer = take_captures(coins);
    auto rest = test_quiet<Classic>(coins, beta - offer.boxes, limits);
    if (!rest || !offer.boxes) return rest;
    const Answer taking{offer.boxes + rest->bound, offer.take_stick};
    if (taking.bound >= beta || !offer.decline) return taking;
    const int kept = offer.boxes - 2 * offer.decline;
    rest = test_quiet<Classic>(coins, kept - beta + 1, limits);
    if (!rest) return rest;
    const Answer declining{kept - rest->bound, offer.decline_stick};
    return declining.bound > taking.bound ? declining : taking;
  }

  uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

 private:
  template <class Rule>
  std::optional<Answer> test_quiet(const Coins& coins, int beta, const Limits& limits) {
    const CompressedCoins<Rule> compressed(coins);
    const Position& position = compressed.position();
    if (!position.boxes) return Answer{0, compressed.cancelled_stick()};
    beta += (beta + position.boxes) & 1;
    // Under the alternate rule a cut splits a link, so a position is no set of the root's links.
    const bool nameable = Rule::kExtraTurn && compressed.part_count() <= NameTable::kMaxParts;
    const Poll poll = [&] {
      heartbeat_.if_due(limits);
      if (reached(limits)) throw Stopped{};
    };
    try {
      tables_.set_root(coins, position, nameable, nodes(), poll);
      // Growing stops the search, which then finds its way back through what it has stored.
      for (;;) {
        make_room(limits, poll);
        const auto run = !nameable            ? &Solver::run_threads<KeyedSearch<Rule>>
                         : tables_.symmetry() ? &Solver::run_threads<NamedSearch<true>>
                                              : &Solver::run_threads<NamedSearch<false>>;
        const auto found = (this->*run)(position, coins.stick_count(), beta, limits);
        if (found)
          return Answer{found->bound, found->bound >= beta ? compressed.stick_of(found->cut) : 0};
      }
    } catch (const Stopped&) {
      return std::nullopt;
    }
  }

  // An earlier question may have left a table half grown.
  void make_room(const Limits& limits, const Poll& poll) {
    for (;; tables_.begin_growing(nodes())) {
      tables_.finish_growing(limits.threads, poll);
      poll();
      if (!should_grow(limits)) return;
    }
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
