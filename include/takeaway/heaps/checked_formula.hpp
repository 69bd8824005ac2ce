// Compares the closed form that a rule states with the moves that it lists, on small heaps. That
// catches most slips. Beyond those heaps the closed form is trusted.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "takeaway/base/mex.hpp"
#include "takeaway/heaps/formula_values.hpp"
#include "takeaway/heaps/listed_moves.hpp"

namespace takeaway::detail {

/// The moves that `list(visit)` gives, as one list of numbers that can be compared: for each its
/// amount, how many parts it leaves, and those.
template <class List>
std::vector<std::uint64_t> flattened_moves(const List& list) {
  std::vector<std::uint64_t> numbers;
  list([&](std::uint64_t amount, std::span<const std::uint64_t> parts) {
    numbers.insert(numbers.end(), {amount, parts.size()});
    numbers.insert(numbers.end(), parts.begin(), parts.end());
    return true;
  });
  return numbers;
}

/// A closed form that is not trusted. No heap is checked before one as large is asked about.
template <class Rule>
class checked_formula : public formula_values<Rule> {
  using parts_view = std::span<const std::uint64_t>;

 public:
  using formula_values<Rule>::formula_values;
  static constexpr bool is_checked = true;

  bool cover(std::uint64_t heap, budget& meter) {
    for (; next_unchecked_ <= (std::min)(heap, last_checked_heap); ++next_unchecked_) {
      check(next_unchecked_, meter);
      if (meter.stopped()) return false;
    }
    return true;
  }

  template <heap_type N, class Visit>
    requires states_moves_to_value<Rule>
  bool for_each_move_to(const N& heap, const N& target, budget& meter, Visit visit) const {
    constexpr bool is_wide = requires(typed_sink<N, void (*)(const N&, std::span<const N>)> take) {
      this->rule().template for_each_move_to<N>(heap, target, take);
    };
    if constexpr (is_wide || std::same_as<N, std::uint64_t>) {
      const auto list = [&](const auto& offer) {
        formula_values<Rule>::for_each_move_to(
            heap, target, meter, [&](const N& amount, std::span<const N> parts) {
              return meter.charge(price::listed_move) &&
                     (value_of(parts) != target || offer(amount, parts));
            });
      };
      return in_fixed_order<N>(list, meter, visit);
    } else {
      return !fits<std::uint64_t>(target) ||
             for_each_move_to(checked_cast<std::uint64_t>(heap), clamped(target), meter,
                              [&](std::uint64_t amount, parts_view parts) {
                                return visit_widened<N>(amount, parts, N(0), visit);
                              });
    }
  }

 private:
  template <heap_type N>
  N value_of(std::span<const N> parts) const {
    N value = 0;
    for (const N& part : parts) value ^= (*this)[part];
    return value;
  }

  /// The smaller heaps are right, so this one is if it is the mex of its options.
  void check(std::uint64_t heap, budget& meter) const {
    option_values options;
    std::uint64_t largest = 0;
    if (heap != 0) {
      list_moves(this->rule(), heap, [&](std::uint64_t /*amount*/, parts_view parts) {
        options.insert(static_cast<std::size_t>(value_of(parts)));
        largest = (std::max)(largest, value_of(parts));
        return meter.charge(price::listed_move);
      });
    }
    if (meter.stopped()) return;
    const std::uint64_t value = (*this)[heap];
    if (value != options.take_mex()) reject_fact("grundy()", heap);
    const std::optional<period> cycle = this->cycle();
    if (cycle && heap >= cycle->start && heap - cycle->start >= cycle->length &&
        value != (*this)[heap - cycle->length] + cycle->saltus) {
      reject_fact("period()", heap);
    }
    if constexpr (states_moves_to_value<Rule>) {
      for (std::uint64_t target = 0; heap != 0 && target <= largest; ++target) {
        check_moves_to(heap, target, meter);
      }
    }
  }

  void check_moves_to(std::uint64_t heap, std::uint64_t target, budget& meter) const {
    const auto by_scan = [&](auto visit) {
      listed_moves<Rule>(this->rule())
          .for_each(heap, meter, [&](std::uint64_t take, parts_view left) {
            return value_of(left) != target || visit(take, left);
          });
    };
    const bool agree = flattened_moves(by_scan) == flattened_moves([&](auto visit) {
                         for_each_move_to(heap, target, meter, visit);
                       });
    if (!agree && !meter.stopped()) reject_fact("for_each_move_to()", heap);
  }

  std::uint64_t next_unchecked_ = 0;
};

}  // namespace takeaway::detail
