// The Grundy value of a sum of states, or only whether it is a given one (see nimber_method.hpp).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/search/nimber_method.hpp"

namespace takeaway::detail {

/// Once the meter has stopped, what it returns means nothing. Raises `cycle_error`.
template <state_rule Rule>
class nimber_search {
  using state = typename Rule::state;
  using method = nimber_method<Rule>;

 public:
  nimber_search(const Rule& rule, bool last_loses) : method_(rule, last_loses) {}

  const Rule& rule() const noexcept { return method_.rule(); }
  std::uint64_t bytes() const noexcept { return method_.bytes(); }

  /// Whether misère play has met an option that is a sum. Its answers mean nothing from then on.
  bool has_met_sum() const noexcept { return method_.has_met_sum(); }

  template <class Terms>
  std::uint64_t value_of(const Terms& at, budget& meter) {
    std::uint64_t total = set_aside_unsolved(at, meter);
    for (const auto& part : unsolved_) total ^= value_of_part(part.at, meter);
    return total;
  }

  /// In misère play the value must be 0, which is a loss.
  template <class Terms>
  bool has_value(const Terms& at, std::uint64_t value, budget& meter) {
    value ^= set_aside_unsolved(at, meter);
    if (unsolved_.empty()) return value == 0;
    const state* hardest = &unsolved_[0].at;
    for (std::size_t i = 1; i < unsolved_.size() && !meter.stopped(); ++i) {
      const state* easier = &unsolved_[i].at;
      const std::uint64_t greatest = difficulty_of(rule(), *hardest, meter);
      if (difficulty_of(rule(), *easier, meter) > greatest) std::swap(easier, hardest);
      value ^= value_of_part(*easier, meter);
    }
    const nimber_record record = method_.recall(*hardest);
    if (record.is_exact()) return record.value() == value;
    return !record.rules_out(value) && ask(*hardest, value, meter) == value;
  }

 private:
  static constexpr std::uint64_t part_price = 30;

  struct unsolved_part {
    state at;
  };

  /// Puts the parts whose values are not known in `unsolved_`, and returns the nim-sum of the rest.
  template <class Terms>
  std::uint64_t set_aside_unsolved(const Terms& terms, budget& meter) {
    std::uint64_t solved = 0;
    empty_stack(unsolved_);
    const auto sort_out = [&](state part) {
      if (!meter.charge(part_price + bytes_behind(part) / 4)) return;
      if (const auto known = known_value_of(rule(), part, method_.is_misere())) {
        solved ^= *known;
      } else if (const nimber_record record = method_.recall(part); record.is_exact()) {
        solved ^= record.value();
      } else {
        unsolved_.push_back({std::move(part)});
      }
    };
    for (const state& term : terms) {
      for_each_reduced_part(rule(), state(term), method_.is_misere(), sort_out);
    }
    return solved;
  }

  std::uint64_t value_of_part(const state& part, budget& meter) {
    const nimber_record record = method_.recall(part);
    return record.is_exact() ? record.value() : ask(part, any_value, meter).value_or(0);
  }

  typename method::answer ask(const state& part, std::uint64_t value, budget& meter) {
    method_.start_question();
    typename method::answer found;
    for (bool is_open = true; is_open && !meter.stopped() && !has_met_sum();) {
      const auto solved = engine_.solve({part, method_.question_for(value)}, method_, meter);
      is_open = !solved;
      if (solved) found = *solved;
    }
    return found;
  }

  method method_;
  depth_first<typename method::frame> engine_;
  std::vector<unsolved_part> unsolved_;
};

}  // namespace takeaway::detail
