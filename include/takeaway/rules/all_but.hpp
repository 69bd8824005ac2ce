#pragma once

#include <initializer_list>
#include <string>

#include "takeaway/rules/run_set.hpp"

namespace takeaway {

/// Take any amount from one heap, except those of a finite set.
class all_but : public detail::lists_moves<all_but> {
 public:
  template <heap_type H>
  all_but(std::initializer_list<H> barred) : barred_(barred) {}

  /// From a range of integers, or from a vector of `take_range`.
  template <detail::amount_list Amounts>
  explicit all_but(const Amounts& barred) : barred_(barred) {}

  const detail::run_set<>& barred() const noexcept { return barred_; }
  TAKEAWAY_LAZY
  std::string name() const {
    return barred_.runs().empty() ? "nim" : "allbut:" + barred_.text();
  }

  /// The allowed amounts, as runs. The last one ends at the largest amount there can be.
  TAKEAWAY_LAZY
  std::vector<take_range> allowed_runs() const {
    std::vector<take_range> runs;
    std::uint64_t next = 1;
    for (const take_range& gap : barred_.runs()) {
      if (gap.least() > next) runs.emplace_back(next, gap.least() - 1);
      next = gap.most() + 1;
    }
    if (next <= detail::largest_amount) runs.emplace_back(next, detail::largest_amount);
    return runs;
  }

  template <heap_type N>
  unsigned digit(const N& amount) const {
    return amount == 0 || barred_.contains(detail::clamped(amount)) ? 0 : detail::plain_take;
  }
  template <heap_type N>
  N amounts_up_to(const N& heap) const {
    return heap - barred_.count_up_to(detail::clamped(heap));
  }
  template <heap_type N>
  N amount_at(const N& index) const {
    N amount = index + 1;
    for (const take_range& gap : barred_.runs()) {
      if (amount < gap.least()) break;
      amount += gap.most() - gap.least() + 1;
    }
    return amount;
  }

 private:
  detail::run_set<> barred_;
};

}  // namespace takeaway
