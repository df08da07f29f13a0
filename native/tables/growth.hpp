// Grows a transposition table in place, by rehashing its entries into the larger range.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "platform/limits.hpp"
#include "platform/threads.hpp"

namespace doublecross {

// An entry only ever moves to a higher bucket, so a pass from the top downwards never meets one
// that has moved already. The buckets whose entries all leave the old range can be shared out
// between threads.
//
// A large table takes seconds, so the work can be broken off and taken up again. The table must not
// be used in between.
template <class Bucket>
class Growth {
 public:
  // An entry may lie up to `spread` beyond the place that it hashes to.
  void begin(size_t old_count, size_t new_count, size_t spread) {
    old_count_ = old_count;
    next_shared_ = overlap_left_ =
        std::min(old_count, size_t(double(old_count) / new_count * old_count) + 2 * spread + 2);
  }

  void abandon() { old_count_ = overlap_left_ = 0; }

  size_t old_count() const { return old_count_; }

  // Calls `move` on each old bucket that is left, to send its entries to their new places.
  template <class MoveBucket>
  void finish(int threads, const Poll& poll, MoveBucket move) {
    if (next_shared_ < old_count_) move_shared(threads, poll, move);
    while (overlap_left_) {
      move(--overlap_left_);
      if (overlap_left_ % kBatch == 0) poll();
    }
  }

 private:
  static constexpr size_t kBatch = (512 << 10) / sizeof(Bucket);

  // A batch that a thread has taken is always completed.
  template <class MoveBucket>
  void move_shared(int threads, const Poll& poll, MoveBucket move) {
    const auto move_batch = [&] {
      const size_t start = next_shared_.fetch_add(kBatch),
                   end = std::min(start + kBatch, old_count_);
      for (size_t index = start; index < end; index++) move(index);
      return start < end;
    };
    std::atomic<bool> stop = false;
    HelperThreads helpers(stop);
    while (helpers.count() + 1 < std::min(threads, int(old_count_ / kBatch)))
      helpers.start([&] {
        while (!stop && move_batch()) continue;
      });
    while (move_batch()) poll();
  }

  size_t old_count_ = 0, overlap_left_ = 0;
  std::atomic<size_t> next_shared_ = 0;
};

}  // namespace doublecross
