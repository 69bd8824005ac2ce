// Threads that run one job at a time, together with their caller.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <thread>
#include <vector>

#include "takeaway/platform/lazy.hpp"

namespace takeaway::detail {

/// One thread's part of a job.
struct share {
  std::size_t member = 0;
  std::size_t members = 1;

  std::size_t first_of(std::size_t count) const noexcept { return count * member / members; }
  std::size_t end_of(std::size_t count) const noexcept { return count * (member + 1) / members; }
};

TAKEAWAY_LAZY
class team {
 public:
  explicit team(std::size_t size) : size_(size) {}
  team(const team&) = delete;
  team& operator=(const team&) = delete;
  ~team() {
    start(nullptr);
    for (std::thread& helper : helpers_) helper.join();
  }

  std::size_t size() const noexcept { return size_; }

  /// Calls `job` once for each member, and returns when all are done. `job` must not throw.
  void run(const std::function<void(share)>& job) {
    while (helpers_.size() + 1 < size_) {
      helpers_.emplace_back([this, member = helpers_.size() + 1] { serve({member, size_}); });
    }
    busy_ = helpers_.size();
    start(&job);
    job({0, size_});
    for (int spins = 0; busy_ != 0; ++spins) {
      if (spins > patience) std::this_thread::yield();
    }
  }

 private:
  // Jobs last tens of microseconds, less than it takes to wake a thread, so waiters spin first.
  static constexpr int patience = 400'000;

  void start(const std::function<void(share)>* job) {
    job_ = job;
    ++round_;
    round_.notify_all();
  }

  void serve(share part) {
    for (unsigned served = 0;; ++served) {
      for (int spins = 0; round_ == served; ++spins) {
        if (spins > patience) round_.wait(served);
      }
      if (job_ == nullptr) return;
      (*job_)(part);
      --busy_;
    }
  }

  std::size_t size_;
  std::vector<std::thread> helpers_;

  const std::function<void(share)>* job_ = nullptr;
  std::atomic<unsigned> round_ = 0;
  std::atomic<std::size_t> busy_ = 0;
};

}  // namespace takeaway::detail
