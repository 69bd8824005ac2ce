// The plain data that the builder, the solver and the checker of misère quotients pass around.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "takeaway/base/budget.hpp"

namespace takeaway::detail {

/// The options of one heap. Each lists the non-empty heaps left, all smaller than that heap.
/// An option may occur more than once.
using option_list = std::vector<std::vector<std::size_t>>;

/// Lists the options of a heap, and charges for that. They mean nothing if the meter stops.
using option_source = std::function<option_list(std::size_t heap, budget&)>;

/// A commutative monoid with a marked subset, the P-portion. By default the trivial one.
struct bipartite_monoid {
  using element = std::uint32_t;
  static constexpr element identity = 0;

  std::vector<element> table{identity};  ///< The products, row by row.
  std::vector<bool> losing{false};       ///< Membership of the P-portion.

  std::size_t order() const noexcept { return losing.size(); }
  element product(std::size_t x, std::size_t y) const noexcept { return table[x * order() + y]; }

  static constexpr std::uint64_t bytes_for(std::uint64_t order) noexcept {
    return order * order * sizeof(element) + order / 8;
  }
};

namespace price {
inline constexpr std::uint64_t monoid_product = 4;  ///< Making or checking one entry of the table.
inline constexpr std::uint64_t new_bit_set = 80;
}  // namespace price

/// A budget as one part of a computation sees it: the other parts hold memory too.
struct budget_share {
  budget* whole;
  std::uint64_t held_by_others = 0;

  [[nodiscard]] bool charge(std::uint64_t steps) const { return whole->charge(steps); }
  [[nodiscard]] bool can_hold(std::uint64_t own_bytes) const {
    return whole->can_hold(held_by_others + own_bytes);
  }
  bool stopped() const noexcept { return whole->stopped(); }
};

/// The memory behind a vector of plain values, with the allocator's overhead.
template <class Value>
std::uint64_t bytes_of(const std::vector<Value>& values) noexcept {
  return 16 + std::uint64_t{values.capacity()} * sizeof(Value);
}

}  // namespace takeaway::detail
