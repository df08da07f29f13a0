// The threads that share a search with its caller.
#pragma once

#include <atomic>
#include <functional>
#include <new>
#include <system_error>
#include <thread>
#include <vector>

namespace doublecross {

// For sections of a few microseconds, which is less than it takes to sleep and be woken.
class SpinLock {
 public:
  void lock() {
    constexpr int kSpinsBeforeYielding = 20'000;
    for (int spins = 0; is_held_.exchange(true, std::memory_order_acquire);)
      while (is_held_.load(std::memory_order_relaxed))
        if (++spins > kSpinsBeforeYielding) std::this_thread::yield(), spins = kSpinsBeforeYielding;
  }
  void unlock() { is_held_.store(false, std::memory_order_release); }

 private:
  alignas(64) std::atomic<bool> is_held_ = false;
};

// Threads that are told to stop, and waited for, however the scope that holds this is left.
class HelperThreads {
 public:
  explicit HelperThreads(std::atomic<bool>& stop) : stop_(stop) {}
  ~HelperThreads() {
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
    } catch (const std::bad_alloc&) {
    }
  }

 private:
  std::atomic<bool>& stop_;
  std::vector<std::thread> threads_;
  int asked_ = 0;
};

}  // namespace doublecross
