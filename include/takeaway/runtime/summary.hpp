// A Grundy sequence in a few numbers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/runtime/grundy_table.hpp"

namespace takeaway {
namespace detail {

/// Horner's rule, 16 values at a time so that the products do not wait for each other.
template <class Value>
std::uint64_t add_to_checksum(std::uint64_t sum, std::span<const Value> values) noexcept {
  static constexpr auto powers = [] {
    std::array<std::uint64_t, 17> power{1};
    for (std::size_t i = 1; i < power.size(); ++i) power[i] = power[i - 1] * 1'000'003;
    return power;
  }();
  for (; values.size() >= 16; values = values.subspan(16)) {
    std::uint64_t part = 0;
    TAKEAWAY_UNROLL(16)
    for (std::size_t i = 0; i < 16; ++i) part += values[i] * powers[15 - i];
    sum = sum * powers[16] + part;
  }
  for (const Value value : values) sum = sum * powers[1] + value;
  return sum;
}

/// `for_each_span` at a price, as a period lets a small table stand for very many heaps.
template <class Visit>
void read_table(const grundy_table& table, std::uint64_t last, budget& meter, Visit visit) {
  const std::uint64_t stored = table_access::values(table).size();
  meter.foresee(saturating_product(last - std::min(last, stored), 2));
  std::uint64_t done = 0;
  table.for_each_span(last, [&](auto values) {
    if (done != 0) meter.spend(2 * values.size());
    visit(done, values);
    meter.report_heap(done += values.size());
  });
}

}  // namespace detail

/// h = h * 1000003 + G(n) in 64 bits, from h = 0, over the heaps 0..last.
TAKEAWAY_LAZY
std::uint64_t checksum(const grundy_table& table, std::uint64_t last, const settings& chosen = {}) {
  budget meter(chosen);
  std::uint64_t sum = 0;
  detail::read_table(table, last, meter, [&](std::uint64_t /*first*/, auto values) {
    sum = detail::add_to_checksum(sum, values);
  });
  return sum;
}

/// The same with no table to keep. In a finite subtraction game a value depends only on the last
/// few, wherever they stand, so a long run goes window by window and forgets the older ones.
TAKEAWAY_LAZY
std::uint64_t checksum(const any_heap_rule& rule, std::uint64_t last, const settings& chosen = {}) {
  const auto* set = rule.as<subtraction>();
  const std::uint64_t memory = set == nullptr ? unlimited : set->amounts().largest();
  // Long enough to pay for starting the method anew.
  const auto window = std::max<std::uint64_t>(1 << 21, detail::saturating_product(memory, 16));
  if (chosen.use_period || last <= window) {
    return checksum(grundy_table(rule, last, chosen), last, chosen);
  }
  detail::check_hardware(chosen);
  budget meter(chosen);
  meter.foresee(last);
  detail::value_store values;
  std::uint64_t sum = 0;
  for (std::uint64_t done = 0; done <= last; done += window) {
    values.keep_last(memory);
    const std::size_t kept = values.size();
    const std::size_t count = std::min(window - 1, last - done) + 1;
    meter.count_heaps_from(done - kept);
    if (values.reserve(kept + count, meter))
      detail::any_generator<Lazy>(rule).extend(values, kept + count, meter);
    meter.raise_if_stopped();
    sum = values.visit([&](const auto* value) {
      return detail::add_to_checksum(sum, std::span(value + kept, count));
    });
  }
  return sum;
}

/// The largest value, and the sparse space: the mask that leaves the fewest heaps rare.
struct statistics {
  std::uint64_t largest = 0;
  std::uint64_t largest_at = 0;  ///< The first heap with that value.

  /// 0 if the rule never splits a heap. Then no heap is rare.
  std::uint64_t mask = 0;
  /// What is added to the number of mask bits in G(n): 0, or else n for 1, or n + 1 for 2.
  unsigned heap_parity = 0;

  std::uint64_t rare_count = 0;  ///< With heap 0, if that is rare.
  std::uint64_t last_rare = 0;

  constexpr bool is_rare(std::uint64_t heap, std::uint64_t value) const noexcept {
    const std::uint64_t added = heap_parity == 0 ? 0 : heap + heap_parity - 1;
    return mask != 0 && (static_cast<unsigned>(__builtin_parityll(value & mask)) + added) % 2 == 0;
  }
};

TAKEAWAY_LAZY
statistics statistics_of(const grundy_table& table, std::uint64_t last,
                         const settings& chosen = {}) {
  budget meter(chosen);
  std::vector<std::size_t> splits;
  if (const auto* code = table.rule().as<octal>(); code != nullptr && code->tail().empty()) {
    splits = detail::move_table(*code).splits;
  } else if (!detail::is_subtraction_game(table.rule())) {
    splits = {0, 1};  // nothing is known of their parity
  }
  statistics found;
  detail::value_census<> census;
  detail::read_table(table, last, meter, [&](std::uint64_t heap, auto values) {
    for (const std::uint64_t value : values) {
      if (value > found.largest) {
        found.largest = value;
        found.largest_at = heap;
        if (!splits.empty()) meter.hold(detail::saturating_product(value, 48));
      }
      if (heap != 0 && !splits.empty()) census.add(value, heap);
      ++heap;
    }
  });
  const detail::colouring colours = census.best(splits).colours;
  found.mask = colours.mask;
  found.heap_parity = static_cast<unsigned>(colours.by_heap + colours.phase);
  if (found.mask == 0) return found;
  detail::read_table(table, last, meter, [&](std::uint64_t heap, auto values) {
    for (const std::uint64_t value : values) {
      if (found.is_rare(heap++, value)) {
        ++found.rare_count;
        found.last_rare = heap - 1;
      }
    }
  });
  return found;
}

}  // namespace takeaway
