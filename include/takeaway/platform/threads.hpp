// Threads that share a batch of tasks with their caller.
#pragma once

#include <cstddef>

#include "takeaway/platform/config.hpp"
#include "takeaway/platform/exceptions.hpp"

// Where there are no threads, or TAKEAWAY_NO_THREADS is defined, the caller does every task.
#if !defined(TAKEAWAY_NO_THREADS) && ((defined(__wasm__) && !defined(_REENTRANT)) || \
                                      (defined(__GLIBCXX__) && !defined(_GLIBCXX_HAS_GTHREADS)))
#define TAKEAWAY_NO_THREADS
#endif

#if !defined(TAKEAWAY_NO_THREADS)
#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <thread>
#include <vector>
#endif

namespace takeaway::detail {

#if defined(TAKEAWAY_NO_THREADS)

template <class Team>
using with_threads = Team;

#else

/// Gives threads to a `Team`, whose own `run` does every task on the calling thread.
template <class Team>
class with_threads : public Team {
 public:
  /// `size` counts the caller. The other threads start with a batch, and end when none has come for
  /// a while. They spin, so there are never more of them than processors.
  explicit with_threads(std::size_t size)
      : Team(size),
        helpers_(size == 1 ? 0 : (std::min)(size, processors()) - 1),
        startable_(helpers_.size()) {}
  ~with_threads() override {
    unclaimed_ = closed;
    for (helper& each : helpers_) {
      if (each.thread.joinable()) each.thread.join();
    }
  }

  std::size_t threads() const noexcept override { return helpers_.size() + 1; }

  /// A thread that the system has put aside holds up nobody, unless it is in a task.
  void run(std::size_t count, const typename Team::task& each, bool shares) override {
    if (!shares || helpers_.empty() || count <= 1 || unfinished_ != 0)
      return Team::run(count, each, false);
    start_helpers();
    task_ = &each;
    count_ = count;
    unfinished_ = count;
    unclaimed_ = static_cast<int>(count - 1);
    perform(0, 0);
    claim_tasks(0);
    for (std::size_t spins = 0; unfinished_ != 0; ++spins) {
      relax();
      if (spins > patience) std::this_thread::yield();
    }
  }

 private:
  static constexpr int closed = -1;

  // Batches follow each other faster than a thread can be woken, so waiters spin this often.
  static constexpr std::size_t patience = 200'000;
  static constexpr std::size_t spared_bytes = std::size_t{32} << 20;

  static std::size_t processors() noexcept {
    const std::size_t count = std::thread::hardware_concurrency();
    return count == 0 ? SIZE_MAX : count;
  }

  /// A thread that spins would otherwise slow the one with which it shares a core.
  static void relax() noexcept {
#if !defined(TAKEAWAY_ISO_CPP) && (defined(__x86_64__) || defined(__i386__))
    __builtin_ia32_pause();
#endif
  }

  struct helper {
    std::thread thread;
    std::atomic<bool> is_serving = false;
  };

  /// Those that the system refuses leave the work to the others, and are not tried again.
  void start_helpers() {
    for (std::size_t i = 0; i < startable_; ++i) {
      helper& next = helpers_[i];
      if (next.is_serving) continue;
      if (next.thread.joinable()) next.thread.join();
      next.is_serving = true;
      // Where address space is short, stacks must not take the last of it.
      void* volatile spared = std::malloc(spared_bytes);
      if (spared != nullptr) {
        run_until_thrown<std::exception>(
            [&] { next.thread = std::thread([this, i] { serve(i + 1); }); });
      }
      std::free(spared);
      if (!next.thread.joinable()) startable_ = i;
    }
  }

  void perform(std::size_t i, std::size_t thread) noexcept {
    (*task_)(i, thread);
    --unfinished_;
  }

  void claim_tasks(std::size_t thread) noexcept {
    for (int left = unclaimed_; left > 0; left = unclaimed_) {
      if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
      perform(count_ - static_cast<std::size_t>(left), thread);
    }
  }

  void serve(std::size_t thread) noexcept {
    for (std::size_t spins = 0; spins < patience && unclaimed_ != closed; ++spins) {
      if (unclaimed_ > 0) {
        claim_tasks(thread);
        spins = 0;
      }
      relax();
    }
    helpers_[thread - 1].is_serving = false;
  }

  std::vector<helper> helpers_;
  std::size_t startable_;

  // These two change only while no task is claimed or left to claim.
  const typename Team::task* task_ = nullptr;
  std::size_t count_ = 0;

  std::atomic<int> unclaimed_ = 0;
  std::atomic<std::size_t> unfinished_ = 0;
};

#endif

}  // namespace takeaway::detail
