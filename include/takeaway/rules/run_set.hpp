// A finite set of amounts, kept as runs of consecutive numbers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/core/nimber.hpp"
#include "takeaway/rules/take_range.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class run_set {
 public:
  /// The runs may come in any order, and may overlap.
  explicit run_set(std::vector<take_range> runs) {
    std::sort(runs.begin(), runs.end(),
              [](const take_range& a, const take_range& b) { return a.least() < b.least(); });
    for (const take_range& run : runs) {
      if (runs_.empty() || run.least() > runs_.back().most() + 1) {
        runs_.push_back(run);
      } else if (run.most() > runs_.back().most()) {
        runs_.back() = {runs_.back().least(), run.most()};
      }
    }
    std::uint64_t count = 0;
    for (const take_range& run : runs_) counts_.push_back(count += run.most() - run.least() + 1);
  }

  template <heap_range Amounts>
  explicit run_set(const Amounts& amounts) : run_set(singles(amounts)) {}

  /// In rising order, with a gap between any two.
  const std::vector<take_range>& runs() const noexcept { return runs_; }
  std::uint64_t largest() const noexcept { return runs_.empty() ? 0 : runs_.back().most(); }

  bool contains(std::uint64_t amount) const {
    const std::size_t run = run_reaching(amount);
    return run < runs_.size() && runs_[run].least() <= amount;
  }

  std::uint64_t count_up_to(std::uint64_t amount) const {
    const std::size_t run = run_reaching(amount);
    return (run == 0 ? 0 : counts_[run - 1]) +
           (run < runs_.size() ? runs_[run].amounts_up_to(amount) : 0);
  }

  std::uint64_t at(std::uint64_t index) const {
    const auto after = std::upper_bound(counts_.begin(), counts_.end(), index);
    return runs_[static_cast<std::size_t>(after - counts_.begin())].most() + 1 - (*after - index);
  }

  /// "2..5,9"
  std::string text() const {
    std::string listed;
    for (const take_range& run : runs_) {
      const bool pair = run.most() == run.least() + 1;
      listed += listed.empty() ? "" : ",";
      listed += pair ? std::to_string(run.least()) + ',' + std::to_string(run.most()) : run.text();
    }
    return listed;
  }

 private:
  template <class Amounts>
  static std::vector<take_range> singles(const Amounts& amounts) {
    std::vector<take_range> runs;
    runs.reserve(8);
    for (const auto& amount : amounts) runs.emplace_back(amount, amount);
    return runs;
  }

  /// The first run that ends at or after `amount`.
  std::size_t run_reaching(std::uint64_t amount) const {
    const auto ends_before = [amount](const take_range& run) { return run.most() < amount; };
    return static_cast<std::size_t>(std::partition_point(runs_.begin(), runs_.end(), ends_before) -
                                    runs_.begin());
  }

  std::vector<take_range> runs_;
  std::vector<std::uint64_t> counts_;  // amounts up to the end of each run
};

}  // namespace takeaway::detail
