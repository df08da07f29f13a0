// What ends a search early: the clock, a count of nodes, or its caller.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace doublecross {

using Clock = std::chrono::steady_clock;

// Thrown to end a search early, which then returns what it has.
struct Stopped {};

// Called often during long work, which it ends by throwing.
using Poll = std::function<void()>;

struct Limits {
  Clock::time_point deadline = Clock::time_point::max();
  uint64_t nodes = UINT64_MAX;
  int threads = 1;
  // Called on the calling thread about every 20 ms. It may throw, which ends the search.
  std::function<void()> heartbeat;
};

class Heartbeat {
 public:
  void if_due(const Limits& limits) {
    if (!limits.heartbeat || Clock::now() < due_) return;
    limits.heartbeat();
    due_ = Clock::now() + kPeriod;
  }

 private:
  static constexpr std::chrono::milliseconds kPeriod{20};
  Clock::time_point due_ = Clock::now() + kPeriod;
};

}  // namespace doublecross
