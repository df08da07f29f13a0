// What bounds a search, and the threads that share it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <system_error>
#include <thread>
#include <vector>

namespace doublecross {

using Clock = std::chrono::steady_clock;

// Thrown to end a search early, which then returns what it has.
struct Stopped {};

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

// Threads that are told to stop, and waited for, however the scope that holds this is left.
class Helpers {
 public:
  explicit Helpers(std::atomic<bool>& stop) : stop_(stop) {}
  ~Helpers() {
    stop_ = true;
    for (auto& thread : threads_) thread.join();
  }

  int count() const { return asked_; }

  // A helper that cannot get a thread or memory is merely missed.
  void start(std::function<void()> work) {
    asked_++;
    try {
      threads_.emplace_back([work] {
        try {
          work();
        } catch (const std::bad_alloc&) {
        }
      });
    } catch (const std::system_error&) {
    }
  }

 private:
  std::atomic<bool>& stop_;
  std::vector<std::thread> threads_;
  int asked_ = 0;
};

}  // namespace doublecross
