#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "takeaway/base/amounts.hpp"
#include "takeaway/base/nimber.hpp"

namespace takeaway {
namespace detail {

template <class Range>
concept run_range = requires(const element_of<Range>& run) {
  { run.amounts() } -> std::same_as<amount_run>;
} || std::same_as<element_of<Range>, amount_run>;

/// A range of integers, or of `take_range` or `amount_run`.
template <class Range>
concept amount_list = heap_range<Range> || run_range<Range>;

template <class Given>
amount_run as_run(const Given& given) {
  if constexpr (heap_type<Given>) {
    return checked_run(given, given);
  } else if constexpr (requires { given.amounts(); }) {
    return given.amounts();
  } else {
    return checked_run(given.least, given.most);
  }
}

TAKEAWAY_LAZY
TAKEAWAY_NOINLINE void sort_runs(std::span<amount_run> runs) {
  lean_sort(runs, [](const amount_run& a, const amount_run& b) { return a.least < b.least; });
}

TAKEAWAY_COMPILED_ONCE(void sort_runs<>(std::span<amount_run>));

}  // namespace detail

/// A finite set of amounts, or all amounts but such a set. It is kept as runs of consecutive ones.
class amount_set {
 public:
  template <heap_type H>
  amount_set(std::initializer_list<H> amounts) : amount_set(std::span<const H>(amounts)) {}

  /// They may come in any order, and may overlap.
  template <detail::amount_list Amounts>
  TAKEAWAY_ENTRY explicit amount_set(const Amounts& amounts) {
    std::vector<amount_run> given;
    for (const auto& each : amounts) {
      const amount_run run = detail::as_run(each);
      given.push_back(run);
    }
    detail::sort_runs(given);
    for (const amount_run& run : given) append(run);
  }

  explicit amount_set(amount_run run) : runs_(1), size_(run.most - run.least + 1) {
    runs_[0] = run;
  }
  explicit amount_set(every_amount /*all*/) : amount_set(amount_run{1, detail::largest_amount}) {
    endless_ = true;
  }

  /// The amounts that are not in this set.
  TAKEAWAY_LAZY
  amount_set complement() const {
    amount_set others;
    std::uint64_t next = 1;
    for (const amount_run& gap : runs_) {
      if (gap.least > next) others.append({next, gap.least - 1});
      next = gap.most + 1;
    }
    if (!endless_) others.append({next, (std::max)(next, detail::largest_amount)});
    others.endless_ = !endless_;
    return others;
  }

  /// In rising order, with a gap between any two.
  const std::vector<amount_run>& runs() const noexcept { return runs_; }

  /// Whether the last run goes on for ever, whatever its `most` says.
  bool is_endless() const noexcept { return endless_; }

  /// For a set that is not endless.
  std::uint64_t largest() const noexcept { return runs_.empty() ? 0 : runs_.back().most; }

  std::optional<move_bounds> bounds() const noexcept {
    if (endless_) return std::nullopt;
    return move_bounds{largest(), 1};
  }

  template <heap_type N>
  bool contains(const N& amount) const {
    if (amount > largest()) return endless_;
    return amount != 0 && runs_[run_reaching(detail::clamped(amount))].contains(amount);
  }

  template <heap_type N>
  N count_up_to(const N& heap) const {
    if (heap >= largest()) return endless_ ? N(heap - (largest() - size_)) : N(size_);
    const std::size_t run = run_reaching(detail::clamped(heap));
    return runs_[run].count_up_to(heap) + count_before(run);
  }

  template <heap_type N>
  N at(const N& index) const {
    if (index >= size_) return index + (largest() - size_ + 1);
    const std::uint64_t place = detail::clamped(index);
    const auto run = static_cast<std::size_t>(
        std::upper_bound(counts_.begin(), counts_.end(), place) - counts_.begin());
    return N(runs_[run].least + (place - count_before(run)));
  }

  /// "2..5,9", for a set that is not endless.
  TAKEAWAY_LAZY
  std::string text() const {
    std::string listed;
    for (const amount_run& run : runs_) {
      const bool is_pair = run.most == run.least + 1;
      listed += listed.empty() ? "" : ",";
      listed += is_pair ? detail::decimal(run.least) + ',' + detail::decimal(run.most) : run.text();
    }
    return listed;
  }

 private:
  amount_set() = default;

  std::uint64_t count_before(std::size_t run) const { return run == 0 ? 0 : counts_[run - 1]; }

  /// `run` starts no earlier than the last one.
  TAKEAWAY_LAZY
  TAKEAWAY_COLD void append(amount_run run) {
    if (runs_.empty() || run.least > largest() + 1) {
      if (!runs_.empty()) counts_.push_back(size_);
      size_ += run.most - run.least + 1;
      runs_.push_back(run);
    } else if (run.most > largest()) {
      size_ += run.most - largest();
      runs_.back().most = run.most;
    }
  }

  /// The first run that ends at or after `amount`.
  TAKEAWAY_LAZY
  std::size_t run_reaching(std::uint64_t amount) const {
    const auto ends_before = [amount](const amount_run& run) { return run.most < amount; };
    return static_cast<std::size_t>(std::partition_point(runs_.begin(), runs_.end(), ends_before) -
                                    runs_.begin());
  }

  std::vector<amount_run> runs_;
  std::vector<std::uint64_t> counts_;  // amounts up to the end of each run but the last
  std::uint64_t size_ = 0;
  bool endless_ = false;
};

}  // namespace takeaway
