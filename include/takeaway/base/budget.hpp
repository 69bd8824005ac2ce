// How much a question may spend, what its steps cost, and the meter that enforces that.
//
// A limit never interrupts a computation. The meter stops, and says so from then on; the
// computation returns with its caches sound, and whoever began the question raises the error.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "takeaway/base/heap.hpp"
#include "takeaway/platform/builtins.hpp"

namespace takeaway {

inline constexpr std::uint64_t unlimited = ~std::uint64_t{0};

struct progress {
  std::uint64_t work = 0;   ///< Steps spent on this question so far.
  std::uint64_t heaps = 0;  ///< Heaps solved so far, or 0 for work that does not go heap by heap.
};

using progress_callback = std::function<bool(const progress&)>;

namespace detail {

struct octal_method;

inline constexpr std::uint64_t default_max_work = 5'000'000'000;
inline constexpr std::uint64_t default_max_bytes = std::uint64_t{768} << 20;

}  // namespace detail

struct settings {
  /// Steps allowed for one question. A step takes about a nanosecond on a current desktop, but
  /// steps are counted, not timed: whether a question is answered does not depend on the machine.
  std::uint64_t max_work = detail::default_max_work;

  /// Bytes allowed for tables and caches.
  std::uint64_t max_bytes = detail::default_max_bytes;

  unsigned threads = 1;
  takeaway::kernel kernel = takeaway::kernel::automatic;

  /// Whether a table stops computing once its period is proved.
  bool use_period = true;

  /// Called about every 20 million steps, on the calling thread. Returning false cancels.
  progress_callback on_progress = nullptr;

  /// `fastest_method`, from grundy.hpp, gives a game the method that tables use for an octal code.
  /// The default is quicker to compile.
  const detail::octal_method* method = nullptr;
};

namespace detail::price {

// What common pieces of work cost, in steps of about a nanosecond. A price that only one method
// pays stands beside that method.

inline constexpr std::uint64_t question = 20;      ///< Putting any question to a game.
inline constexpr std::uint64_t heap_read = 3;      ///< Copying a word of a heap, and its look-up.
inline constexpr std::uint64_t table_entry = 4;    ///< Storing one Grundy value.
inline constexpr std::uint64_t listed_heap = 16;   ///< Asking a rule for the moves of a heap.
inline constexpr std::uint64_t listed_move = 4;    ///< Checking one of them, and its value.
inline constexpr std::uint64_t tried_amount = 20;  ///< Looking up one amount of a set or a code.
inline constexpr std::uint64_t tried_split = 6;    ///< The values of the parts of one split.
inline constexpr std::uint64_t sorted_move = 100;  ///< Keeping a listed move, and sorting it.
inline constexpr std::uint64_t random_draw = 30;   ///< One try at a random move.
inline constexpr std::uint64_t allocation = 40;    ///< One small vector on the free store.

inline constexpr std::uint64_t bytes_copied_a_step = 4;

/// The system's work in mapping the whole pages of a large block that is kept.
constexpr std::uint64_t new_pages(std::uint64_t bytes) noexcept { return bytes / 4096 * 4096; }

}  // namespace detail::price
class budget;

namespace detail {

inline constexpr std::uint64_t years_of_work = std::uint64_t{1} << 57;

/// Bytes that stand in a ledger for as long as this lives. It is for memory that a `counted_array`
/// cannot hold, such as what a user's states keep on the free store.
class claim {
 public:
  claim() = default;
  claim(claim&& other) noexcept : total_(other.total_), bytes_(std::exchange(other.bytes_, 0)) {}
  claim& operator=(claim&& other) noexcept {
    std::swap(total_, other.total_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~claim() { release(bytes_); }

  std::uint64_t bytes() const noexcept { return bytes_; }

  /// Stops the meter, and claims nothing, if there is no room for `more`.
  [[nodiscard]] bool add(std::uint64_t more, budget& meter);

  /// For a total that changes too often to enter each change.
  [[nodiscard]] bool set_to(std::uint64_t total, budget& meter) {
    if (total > bytes_) return add(total - bytes_, meter);
    release(bytes_ - total);
    return true;
  }

  void release(std::uint64_t fewer) noexcept {
    if (fewer != 0) enter(0 - fewer);
  }

 private:
  friend class ledger;

  /// The total goes with its last byte, so a table may outlive its builder, on any thread.
  TAKEAWAY_NOINLINE void enter(std::uint64_t change) noexcept {
    bytes_ += change;
    if (total_->add(static_cast<std::size_t>(change)) == 0) delete total_;
  }

  shared_count* total_ = nullptr;  // means nothing while this has no bytes
  std::uint64_t bytes_ = 0;
};

/// The total of the claims of one owner. It is made for the first, and kept by a byte of its own.
class ledger {
 public:
  std::uint64_t bytes() const noexcept { return own_.bytes_ == 0 ? 0 : own_.total_->read() - 1; }

  shared_count* total() {
    if (own_.bytes_ == 0) own_.total_ = new shared_count{1};
    own_.bytes_ = 1;
    return own_.total_;
  }

 private:
  claim own_;
};

}  // namespace detail

class budget {
 public:
  /// How `why_stopped` ends if the question asked for years of work or a petabyte at once.
  static constexpr std::string_view beyond_reach = ", and no machine could go far enough";
  /// How it begins if the rule is proved to have no period.
  static constexpr std::string_view no_period =
      "no period exists, as the set is sparse and has a multiple of every number";

  explicit budget(const takeaway::settings& chosen) noexcept : budget(chosen, chosen.max_work) {}
  budget(const takeaway::settings& chosen, std::uint64_t max_work) noexcept
      : settings_(&chosen), max_work_(max_work) {
    plan_check();
  }
  explicit budget(takeaway::settings&&) = delete;

  /// For an owner whose caches outlive the question. `book` must outlive the budget.
  budget(const takeaway::settings& chosen, std::uint64_t max_work, detail::ledger& book) noexcept
      : budget(chosen, max_work) {
    owners_book_ = &book;
  }

  detail::ledger& book() noexcept { return owners_book_ != nullptr ? *owners_book_ : own_book_; }

  const takeaway::settings& settings() const noexcept { return *settings_; }
  std::uint64_t work_done() const noexcept { return work_; }
  std::uint64_t work_left() const noexcept { return max_work_ - (std::min)(work_, max_work_); }

  // Each of these three returns whether to go on.

  /// Counts `steps`.
  [[nodiscard]] bool charge(std::uint64_t steps) {
    work_ = detail::saturating_sum(work_, steps);
    return work_ < next_check_ || check();
  }

  /// Stops at once if `steps` more are too many. Counts nothing.
  [[nodiscard]] bool can_afford(std::uint64_t steps) {
    return steps > work_left() ? stop(cause::work, steps >= detail::years_of_work) : !stopped();
  }

  /// Stops unless there is room for `bytes` beside what the ledger has. Counts nothing.
  [[nodiscard]] bool can_hold(std::uint64_t bytes) {
    return bytes <= bytes_allowed() ? !stopped() : stop(cause::memory, bytes >= petabyte);
  }

  /// For a table that has found itself full.
  void stop_for_memory() noexcept { stop(cause::memory); }

  /// For a `heap` that no table reaches, once the first `searched` heaps have proved no period.
  /// Unless a lowered limit cut that search short, a higher one is not known to help.
  TAKEAWAY_COLD void stop_for_want_of_period(std::uint64_t searched, std::uint64_t heap) noexcept {
    const bool was_cut_short = cause_ == cause::work
                                   ? max_work_ < detail::default_max_work
                                   : stopped() && settings_->max_bytes < detail::default_max_bytes;
    stop(cause::memory);
    is_beyond_reach_ = !was_cut_short && heap >= petabyte;
    heaps_without_period_ = searched;
  }

  /// For a meter that has stopped on the way to a heap of a set that `has_no_period`.
  void rule_out_period() noexcept { heaps_without_period_ = unlimited; }

  /// The room beside what the ledger has. It is never more than can be addressed, so a count that
  /// `can_hold` has passed fits a `size_t`.
  std::uint64_t bytes_allowed() const noexcept {
    const std::uint64_t most = std::min<std::uint64_t>(settings_->max_bytes, PTRDIFF_MAX);
    const std::uint64_t held = (owners_book_ != nullptr ? *owners_book_ : own_book_).bytes();
    return most - (std::min)(most, held);
  }

  /// Notes how far a heap-by-heap computation has come, for progress reports.
  void report_heap(std::uint64_t heap) noexcept { heaps_ = first_heap_ + heap; }

  /// For a computation that has dropped the heaps before `first`, and numbers the rest from 0.
  void count_heaps_from(std::uint64_t first) noexcept { first_heap_ = first; }

  /// An aside that `why_stopped` adds if the steps were too few.
  void advise(const char* advice) noexcept { advice_ = advice; }

  /// For a question that proves nothing: the moves of a heap or a state past this many are ignored.
  std::uint64_t most_read() const noexcept { return most_read_; }
  void read_at_most(std::uint64_t moves) noexcept { most_read_ = moves == 0 ? 1 : moves; }

  bool stopped() const noexcept { return cause_ != cause::none; }

  /// The limit that was reached. Empty if none was, also after a cancellation.
  std::optional<resource> stopped_by() const noexcept {
    if (cause_ == cause::work) return resource::work;
    if (cause_ == cause::memory) return resource::memory;
    return std::nullopt;
  }

  TAKEAWAY_COLD std::string why_stopped() const {
    if (cause_ == cause::cancelled) return cancelled().what();
    const bool work = cause_ == cause::work;
    const std::string limit =
        detail::joined({work ? "the work limit of " : "the memory limit of ",
                        detail::decimal(work ? max_work_ : settings_->max_bytes),
                        work ? " steps (max_work) was reached" : " bytes (max_bytes) was reached"});
    if (heaps_without_period_ == unlimited) {
      return detail::joined({no_period, "; so a table must reach the heap, but ", limit,
                             is_beyond_reach_ ? beyond_reach : ""});
    }
    if (heaps_without_period_ == 0)
      return detail::joined({limit, work ? advice_ : "", is_beyond_reach_ ? beyond_reach : ""});
    return detail::joined({"no period is known from the first ",
                           detail::decimal(heaps_without_period_), " heaps", advice_,
                           "; without one a table must reach the heap",
                           is_beyond_reach_ ? beyond_reach : detail::joined({", and ", limit})});
  }

  /// Raises `limit_error` or `cancelled`.
  void raise_if_stopped() const {
    if (stopped()) raise_stop();
  }

  /// Goes on after `limit` was reached, for a caller that has its answer all the same or has
  /// another way to it. False if something else stopped the meter.
  bool resume_after(resource limit) noexcept {
    if (stopped_by() == limit) cause_ = cause::none;
    plan_check();
    return !stopped();
  }

  /// Likewise for whichever limit was reached.
  bool resume() noexcept { return resume_after(stopped_by().value_or(resource::work)); }

  /// Runs `attempt` with at most `steps` of the remaining work, and returns whether it finished.
  /// If only that share ran out, the meter goes on.
  template <class Attempt>
  bool try_within(std::uint64_t steps, Attempt&& attempt) {
    if (stopped()) return false;
    const bool is_share = steps < work_left();
    {
      const work_share share(*this, is_share ? work_ + steps : max_work_);
      attempt();
    }
    const bool finished = !stopped();
    if (is_share) resume_after(resource::work);
    return finished;
  }

  /// Returns `task()`, whose steps do not count.
  template <class Task>
  bool free_of_charge(Task&& task) {
    const work_share lifted(*this, unlimited);
    const std::uint64_t before = work_;
    const bool done = task();
    next_report_ -= (std::min)(next_report_, std::exchange(work_, before) - before);
    return done;
  }

 private:
  enum class cause { none, work, memory, cancelled };

  static constexpr std::uint64_t report_interval = 20'000'000;
  static constexpr std::uint64_t petabyte = std::uint64_t{1} << 50;

  /// Lowers the work limit for as long as it lives.
  struct work_share {
    budget& meter;
    std::uint64_t whole;

    work_share(budget& shared, std::uint64_t max_work)
        : meter(shared), whole(std::exchange(shared.max_work_, max_work)) {
      meter.plan_check();
    }
    ~work_share() {
      meter.max_work_ = whole;
      meter.plan_check();
    }
  };

  void plan_check() noexcept { next_check_ = stopped() ? 0 : (std::min)(max_work_, next_report_); }

  bool stop(cause why, bool is_beyond_reach = false) noexcept {
    if (stopped()) return false;
    cause_ = why;
    is_beyond_reach_ = is_beyond_reach;
    heaps_without_period_ = 0;
    plan_check();
    return false;
  }

  TAKEAWAY_COLD bool check() {
    if (stopped() || work_ > max_work_) return stop(cause::work);
    if (work_ < next_report_) return true;
    next_report_ = detail::saturating_sum(work_, report_interval);
    plan_check();
    const progress_callback& report = settings_->on_progress;
    return !report || report({work_, heaps_}) || stop(cause::cancelled);
  }

  [[noreturn]] TAKEAWAY_COLD void raise_stop() const {
    if (const auto limit = stopped_by()) detail::raise(limit_error(*limit, why_stopped()));
    detail::raise(cancelled());
  }

  const takeaway::settings* settings_;
  detail::ledger* owners_book_ = nullptr;
  detail::ledger own_book_;
  std::uint64_t max_work_;
  std::uint64_t work_ = 0;
  std::uint64_t next_check_ = 0;
  std::uint64_t next_report_ = report_interval;
  std::uint64_t most_read_ = unlimited;
  std::uint64_t first_heap_ = 0;
  std::uint64_t heaps_ = 0;
  std::uint64_t heaps_without_period_ = 0;
  const char* advice_ = "";
  cause cause_ = cause::none;
  bool is_beyond_reach_ = false;
};

namespace detail {

TAKEAWAY_NOINLINE inline bool claim::add(std::uint64_t more, budget& meter) {
  // A table that is handed to another owner counts there from its next growth on.
  shared_count* const total = meter.book().total();
  const std::uint64_t moved = total == total_ ? 0 : bytes_;
  release(moved);
  total_ = total;
  if (moved != 0) enter(moved);
  if (more > meter.bytes_allowed()) return meter.can_hold(more);
  enter(more);
  return true;
}

/// For work that is paid for already, or is no question's.
TAKEAWAY_LAZY
budget boundless_budget() noexcept {
  static const settings boundless{.max_work = unlimited, .max_bytes = unlimited};
  return budget(boundless);
}

/// Stands for a meter where the work is too little to count, or is another's to count.
struct free_meter {
  static constexpr bool charge(std::uint64_t /*steps*/) noexcept { return true; }
  static constexpr bool stopped() noexcept { return false; }
};

}  // namespace detail
}  // namespace takeaway
