// The moves of one heap in a subtraction game, however large the heap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/move.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/heaps/heap_rule.hpp"
#include "takeaway/heaps/move_box.hpp"

namespace takeaway::detail {

template <amount_source Amounts>
class subtraction_moves {
 public:
  static constexpr bool is_subtraction = true;

  template <class Rule>
  explicit subtraction_moves(const Rule& rule) : amounts_(rule.amounts()) {}

  std::uint64_t most_taken() const {
    std::optional<move_bounds> bounds;
    if constexpr (requires { amounts_.bounds(); }) bounds = amounts_.bounds();
    return bounds ? bounds->most_taken : unlimited;
  }

  bool allows_every_amount() const {
    if constexpr (requires { amounts_.is_endless(); }) {
      return amounts_.is_endless() && amounts_.runs().back().least == 1;
    }
    return std::same_as<Amounts, every_amount>;
  }

  template <heap_type N, class Visit>
  bool for_each(const N& heap, budget& meter, Visit visit) const {
    if (!pay(heap, meter)) return false;
    const N count = amounts_.count_up_to(heap);
    for (N index = 0; index < count; ++index) {
      const N take = amounts_.at(index);
      if (!meter.charge(price::tried_amount) || !pay(take, meter)) return false;
      const N rest = heap - take;
      if (amounts_.contains(take) && !visit(take, as_parts(rest))) return false;
    }
    return true;
  }

  template <class Labels, class Visit>
  bool for_each_wanted(std::uint64_t heap, const Labels& labels, budget& meter, Visit visit) const {
    const std::uint64_t count = amounts_.count_up_to(heap);
    for (std::uint64_t index = 0; index < count; ++index) {
      if (!meter.charge(price::tried_amount)) return false;
      const std::uint64_t take = amounts_.at(index);
      const std::uint64_t rest = heap - take;
      // The label comes first, as the test of an amount may be a proof that it is prime.
      if (!labels.wanted(labels.of(rest)) || !amounts_.contains(take)) continue;
      if (!visit(take, as_parts(rest))) return false;
    }
    return true;
  }

  template <heap_type N>
  const char* why_illegal(const N& /*heap*/, const N& take, const std::vector<N>& parts,
                          budget& meter) const {
    if (!pay(take, meter)) return nullptr;
    if (take == 0 || !amounts_.contains(take)) return "that amount is not allowed";
    return parts.size() > 1 ? "that may not split the heap" : nullptr;
  }

  template <heap_type N>
  void add_boxes(std::size_t index, const N& heap, std::vector<move_box<N>>& boxes,
                 budget& meter) const {
    if (!pay(heap, meter)) return;
    if (N count = amounts_.count_up_to(heap); count != 0)
      boxes.push_back({index, std::move(count)});
  }

  template <heap_type N, random_source Source>
  std::optional<heap_move<N>> draw(const N& heap, const move_box<N>& box, Source& source,
                                   budget& meter) const {
    const N index = random_bits<N>(box.amount_bits(), source);
    if (index >= box.count || !pay(heap, meter)) return std::nullopt;
    const N take = amounts_.at(index);
    if (!amounts_.contains(take)) return std::nullopt;
    return plain_move(box.heap, heap, take);
  }

 private:
  /// A set may say that looking up an amount of this size costs extra steps.
  template <heap_type N>
  bool pay(const N& size, budget& meter) const {
    if constexpr (requires { amounts_.price_at(size); })
      return meter.charge(amounts_.price_at(size));
    return true;
  }

  Amounts amounts_;
};

}  // namespace takeaway::detail
