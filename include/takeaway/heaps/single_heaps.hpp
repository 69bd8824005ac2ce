// All that a sum needs to know about the single heaps of one rule.
//
// `Moves` lists, checks and draws their moves, and `Values` has their Grundy values. The two are
// chosen separately, from the facts that the rule states.
//
// Winning moves are found by one scan for three kinds of label on heaps: Grundy values, elements of
// a misère quotient, and "lost" for a heap that stands alone. `Labels` has `of(heap)`; `join(a, b)`
// for the parts of a split, with the identity 0; `wanted(label)`; and `cycle()`, their period.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "takeaway/base/amounts.hpp"
#include "takeaway/base/budget.hpp"
#include "takeaway/base/move.hpp"
#include "takeaway/base/period.hpp"

namespace takeaway::detail {

/// A heap of at most 63 bits that stands where `heap` does in the period.
template <heap_type N>
std::uint64_t folded_heap(const N& heap, const std::optional<period>& cycle) {
  constexpr std::uint64_t base = std::uint64_t{1} << 62;
  if (!cycle || heap < base) return checked_cast<std::uint64_t>(heap);
  return base + remainder(N(heap - base), cycle->length);
}

template <class Moves, class Values>
class single_heaps {
  static_assert(
      requires { sizeof(Moves) + sizeof(Values); },
      "takeaway: include the header for this kind of rule, or takeaway/game.hpp");

 public:
  template <class Rule>
  explicit single_heaps(const Rule& rule) : moves_(rule), values_(rule) {}

  /// Makes `value` work up to `heap`. `unlimited` stands for any larger one.
  bool cover(std::uint64_t heap, budget& meter) { return values_.cover(heap, meter); }

  template <heap_type N>
  N value(const N& heap) const {
    return values_[heap];
  }

  std::optional<period> cycle() const { return values_.cycle(); }
  std::uint64_t bytes() const noexcept { return values_.bytes(); }

  /// Never for a closed form that is not trusted, which Nim's short cut would pass over.
  bool is_nim() const {
    if constexpr (Moves::is_subtraction && !requires { Values::is_checked; }) {
      return moves_.allows_every_amount();
    }
    return false;
  }

  /// Returns `ask(moves)`, where those have `for_each`, `why_illegal`, `add_boxes` and `draw`.
  template <heap_type N, class Ask>
  auto with_moves(const N& heap, budget& meter, Ask ask) {
    if constexpr (requires { moves_.for_heap(heap, meter, ask); }) {
      return moves_.for_heap(heap, meter, ask);
    } else {
      return ask(moves_);
    }
  }

  /// Calls `visit(amount, parts)` for the moves that leave the value `target`, in the fixed order.
  template <heap_type N, class Visit>
  bool for_each_move_to(const N& heap, const N& target, budget& meter, Visit visit) {
    constexpr bool may_know = requires { values_.for_each_move_to(heap, target, meter, visit); };
    if constexpr (may_know && !requires { values_.knows_moves_to(); }) {
      return values_.for_each_move_to(heap, target, meter, visit);
    } else {
      if constexpr (may_know) {
        if (values_.knows_moves_to()) return values_.for_each_move_to(heap, target, meter, visit);
      }
      return scan_for_value(heap, target, meter, visit);
    }
  }

  /// The same for the moves that leave a wanted label. With a period, a huge heap has the same
  /// moves as a 62-bit heap in the same place of it, but for the size of the largest part.
  template <heap_type N, class Labels, class Visit>
  bool for_each_move_by_label(const N& heap, const Labels& labels, budget& meter, Visit visit) {
    const std::uint64_t folded = folded_heap(heap, labels.cycle());
    const auto unfold = [&](std::uint64_t amount, std::span<const std::uint64_t> parts) {
      return visit_widened<N>(amount, parts, N(heap - folded), visit);
    };
    return with_moves(folded, meter, [&](const auto& moves) {
      return moves.for_each_wanted(folded, labels, meter, unfold);
    });
  }

  /// Tries to decide a heap that stands alone with no Grundy value. If it does, `lost_alone()`
  /// labels that heap and all smaller ones, and wants those that are lost.
  bool decide_alone(std::uint64_t heap, bool last_loses, budget& meter)
    requires requires(Values values) { values.lost_alone(); }
  {
    return values_.decide_alone(heap, last_loses, meter);
  }
  auto lost_alone() const { return values_.lost_alone(); }

  /// Whether the condition of bouton.hpp holds for the heaps up to `heap`.
  bool obeys_bouton(std::uint64_t heap, budget& meter) {
    if constexpr (Moves::is_subtraction) {
      return true;
    } else {
      if (moves_.is_known_to_split()) return false;
      for (; next_unchecked_ <= heap && !has_exception_; ++next_unchecked_) {
        if (!cover(next_unchecked_, meter) || !meter.charge(price::listed_heap)) return false;
        if (repeats_earlier_heap(next_unchecked_)) return true;
        has_exception_ = breaks_bouton(next_unchecked_, meter);
        if (meter.stopped()) return has_exception_ = false;
      }
      return !has_exception_ || heap < next_unchecked_ - 1;
    }
  }

 private:
  struct value_labels {
    const Values& values;
    std::uint64_t target;
    std::optional<period> plain_period;

    std::uint64_t of(std::uint64_t heap) const { return values[heap]; }
    static std::uint64_t join(std::uint64_t a, std::uint64_t b) noexcept { return a ^ b; }
    bool wanted(std::uint64_t value) const noexcept { return value == target; }
    const std::optional<period>& cycle() const noexcept { return plain_period; }
  };

  /// The period, if both the values and the moves repeat with it.
  std::optional<period> plain_period() const {
    const std::optional<period> found = cycle();
    const bool repeats = found && found->saltus == 0 && moves_.most_taken() < largest_amount / 4;
    return repeats ? found : std::nullopt;
  }

  template <heap_type N, class Visit>
  bool scan_for_value(const N& heap, const N& target, budget& meter, Visit& visit) {
    if constexpr (Moves::is_subtraction) {
      if (std::same_as<N, std::uint64_t> || !plain_period()) {
        return moves_.for_each(heap, meter, [&](const N& take, std::span<const N> parts) {
          return value(N(heap - take)) != target || visit(take, parts);
        });
      }
    }
    if constexpr (!Moves::is_subtraction || !std::same_as<N, std::uint64_t>) {
      const value_labels labels{values_, clamped(target), plain_period()};
      if (fits<std::uint64_t>(target)) return for_each_move_by_label(heap, labels, meter, visit);
    }
    return true;
  }

  /// Whether the heap and all its options have the values of those one period before.
  bool repeats_earlier_heap(std::uint64_t heap) const {
    const std::optional<period> found = plain_period();
    return found && heap > found->start + found->length + moves_.most_taken();
  }

  bool breaks_bouton(std::uint64_t heap, budget& meter) const {
    bool splits = false;
    bool moves = false;
    bool reaches_one = false;
    const auto note = [&](std::uint64_t /*amount*/, std::span<const std::uint64_t> parts) {
      moves = true;
      splits = parts.size() > 1;
      reaches_one = reaches_one || (parts.size() == 1 && value(parts[0]) == 1);
      return !splits && meter.charge(price::listed_move);
    };
    if constexpr (requires { moves_.for_each_listed(heap, meter, note); }) {
      moves_.for_each_listed(heap, meter, note);
    } else {
      moves_.for_each(heap, meter, note);
    }
    return splits || (value(heap) == 0 && moves && !reaches_one);
  }

  Moves moves_;
  Values values_;
  std::uint64_t next_unchecked_ = 0;  // for Bouton's rule
  bool has_exception_ = false;        // whether the last heap checked breaks its condition
};

}  // namespace takeaway::detail
