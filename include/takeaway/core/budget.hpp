// The meter that enforces `settings` during one question.
#pragma once

#include <cstdint>

#include "takeaway/core/heap.hpp"
#include "takeaway/core/settings.hpp"

namespace takeaway::detail {

/// `std::min`, without the compile time of <algorithm>.
template <class T>
constexpr T lesser(const T& a, const T& b) {
  return b < a ? b : a;
}

class budget {
 public:
  explicit budget(const takeaway::settings& chosen) noexcept
      : settings_(&chosen),
        max_work_(chosen.max_work),
        next_check_(lesser(max_work_, report_interval)) {}
  explicit budget(takeaway::settings&&) = delete;

  const takeaway::settings& settings() const noexcept { return *settings_; }
  std::uint64_t work_done() const noexcept { return work_; }
  std::uint64_t work_left() const noexcept { return max_work_ - lesser(work_, max_work_); }

  /// Counts `steps`. Throws `limit_error` or `cancelled`, so call it only where stopping is safe.
  void spend(std::uint64_t steps) {
    work_ += lesser(steps, unlimited - work_);
    if (work_ > next_check_) check();
  }

  /// Refuses at once if `steps` more cannot be afforded. Counts nothing.
  void foresee(std::uint64_t steps) const {
    if (steps > work_left()) refuse(resource::work);
  }

  /// Throws `limit_error` unless the caller may hold `bytes` in all.
  void hold(std::uint64_t bytes) const {
    if (bytes > settings_->max_bytes - lesser(held_elsewhere_, settings_->max_bytes)) {
      refuse(resource::memory);
    }
  }

  /// Sets aside what the caches other than the next caller's hold.
  void set_held_elsewhere(std::uint64_t bytes) noexcept { held_elsewhere_ = bytes; }

  /// Notes how far a heap-by-heap computation has come, for progress reports.
  void reach(std::uint64_t heaps) noexcept { heaps_ = first_heap_ + heaps; }

  /// For a computation that has dropped the heaps before `first`, and numbers the rest from 0.
  void count_heaps_from(std::uint64_t first) noexcept { first_heap_ = first; }

  /// Runs `attempt` with at most `steps` of the remaining work. False if those ran out.
  template <class Attempt>
  bool try_within(std::uint64_t steps, Attempt&& attempt) {
    if (steps >= work_left()) return attempt(), true;
    const std::uint64_t whole = max_work_;
    set_max_work(work_ + steps);
    try {
      attempt();
    } catch (const limit_error& stop) {
      set_max_work(whole);
      if (stop.spent() == resource::work) return false;
      throw;
    } catch (...) {
      set_max_work(whole);
      throw;
    }
    set_max_work(whole);
    return true;
  }

 private:
  static constexpr std::uint64_t report_interval = 20'000'000;

  void set_max_work(std::uint64_t steps) noexcept {
    max_work_ = steps;
    next_check_ = lesser(max_work_, next_report_);
  }

  [[noreturn, gnu::cold]] void refuse(resource spent) const {
    const bool work = spent == resource::work;
    throw limit_error(
        spent, joined({work ? "the work limit of " : "the memory limit of ",
                       decimal(work ? settings_->max_work : settings_->max_bytes),
                       work ? " steps (max_work) was reached" : " bytes (max_bytes) was reached"}));
  }

  [[gnu::cold]] void check() {
    if (work_ > max_work_) refuse(resource::work);
    next_report_ = work_ + lesser(report_interval, unlimited - work_);
    set_max_work(max_work_);
    if (!settings_->on_progress({work_, heaps_})) throw cancelled();
  }

  const takeaway::settings* settings_;
  std::uint64_t max_work_;
  std::uint64_t next_check_;
  std::uint64_t next_report_ = report_interval;
  std::uint64_t work_ = 0;
  std::uint64_t first_heap_ = 0;
  std::uint64_t heaps_ = 0;
  std::uint64_t held_elsewhere_ = 0;
};

/// a * b, or `unlimited` if that does not fit.
constexpr std::uint64_t saturating_product(std::uint64_t a, std::uint64_t b) noexcept {
  return b != 0 && a > unlimited / b ? unlimited : a * b;
}

}  // namespace takeaway::detail
