// How a table grows in place.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "platform/threads.hpp"

namespace doublecross {

// Calls `move` on each bucket of a table that has just grown, to send its entries to their new
// places. Entries only ever move up, so going downwards never meets one that has moved; and the
// buckets whose entries all leave the old part can be shared between threads. An entry may lie
// up to `spread` beyond the place that it hashes to.
template <class MoveBucket>
void redistribute(size_t old_count, size_t new_count, size_t spread, int threads, MoveBucket move) {
  constexpr size_t kBatch = 1 << 13;
  const size_t overlap =
      std::min(old_count, size_t(double(old_count) / new_count * old_count) + 2 * spread + 2);
  std::atomic<size_t> next = overlap;
  const auto work = [&] {
    for (size_t start; (start = next.fetch_add(kBatch)) < old_count;)
      for (size_t index = start; index < std::min(start + kBatch, old_count); index++) move(index);
  };
  {
    std::atomic<bool> unused;
    HelperThreads helpers(unused);
    while (helpers.count() + 1 < threads && helpers.count() + 1 < int(old_count / kBatch))
      helpers.start(work);
    work();
  }
  for (size_t index = overlap; index--;) move(index);
}

}  // namespace doublecross
