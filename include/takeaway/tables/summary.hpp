// A Grundy sequence in a few numbers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/tables/grundy_stream.hpp"
#include "takeaway/tables/grundy_table.hpp"

namespace takeaway {
namespace detail {

/// `for_each_span` at a price, as a period lets a small table stand for very many heaps.
/// Raises as soon as the meter stops.
template <class Visit>
void read_table(const grundy_table& table, std::uint64_t last, budget& meter, Visit visit) {
  constexpr std::uint64_t price_of_value = 2;
  const std::uint64_t stored = table_access::values(table).size();
  if (!meter.can_afford(saturating_product(last - (std::min)(last, stored), price_of_value))) {
    meter.raise_if_stopped();
  }
  std::uint64_t done = 0;
  table.for_each_span(last, [&](auto values) {
    visit(values);
    if (!meter.charge(done == 0 ? 0 : price_of_value * values.size())) meter.raise_if_stopped();
    meter.report_heap(done += values.size());
  });
}

}  // namespace detail

/// h = h * 1000003 + G(n) in 64 bits, from h = 0, over the heaps 0..last.
TAKEAWAY_LAZY
std::uint64_t checksum(const grundy_table& table, std::uint64_t last, const settings& chosen = {}) {
  budget meter(chosen);
  const kernel best = detail::resolve(kernel::automatic);
  std::uint64_t sum = 0;
  detail::read_table(table, last, meter,
                     [&](auto values) { sum = detail::add_to_checksum(sum, values, best); });
  return sum;
}

/// The same with no table to keep.
TAKEAWAY_LAZY
std::uint64_t checksum(const any_heap_rule& rule, std::uint64_t last, const settings& chosen = {}) {
  return detail::value_stream<Lazy>(rule, chosen).checksum(last);
}

TAKEAWAY_LAZY
statistics statistics_of(const grundy_table& table, std::uint64_t last,
                         const settings& chosen = {}) {
  budget meter(chosen);
  const std::vector<std::size_t> splits = detail::splitting_amounts(table.rule());
  detail::value_tally<Lazy> tally;
  detail::read_table(table, last, meter,
                     [&](auto values) { tally.add(values, !splits.empty(), meter); });
  return tally.summary(splits);
}

}  // namespace takeaway
