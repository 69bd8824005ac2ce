// The moves of one heap in a subtraction game, however large the heap.
//
// This is the first of three classes of moves. code_moves.hpp and user_rule.hpp have the others,
// with the same members.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/base/rng.hpp"
#include "takeaway/heaps/read_facts.hpp"

namespace takeaway::detail {

/// A set of 2^bits() tuples (amount, part, part) that holds all the moves of one heap that leave a
/// given number of heaps. Drawing a box by its size, then a tuple, and starting again if that is
/// no move, is uniform over the moves. It needs neither their list nor their number.
template <heap_type N>
struct move_box {
  std::size_t heap = 0;
  N count = 0;  ///< Of amounts, from `first` on.
  N first = 0;
  std::size_t parts = 0;
  std::size_t part_bits = 0;

  std::size_t amount_bits() const { return bit_length(N(count - 1)); }
  std::size_t bits() const { return amount_bits() + (parts < 2 ? 0 : (parts - 1) * part_bits); }
};

/// What the moves of all heaps have in common.
struct move_shape {
  std::optional<move_bounds> bounds;
  bool splits = bounds && bounds->most_parts > 1;  ///< False if that is not known.

  /// Huge heaps this far apart have the same first moves, but for the largest part. 0 if none do.
  std::uint64_t repeat = bounds && bounds->most_taken < largest_amount / 4 ? 1 : 0;

  bool is_subtraction = false;
};

template <amount_source Amounts>
class subtraction_moves {
 public:
  explicit subtraction_moves(std::same_as<Amounts> auto amounts) : amounts_(std::move(amounts)) {}

  template <heap_rule Rule>
    requires(!std::same_as<Rule, Amounts>)
  explicit subtraction_moves(const Rule& rule) : amounts_(rule.amounts()) {}

  const Amounts& amounts() const noexcept { return amounts_; }

  /// Returns `ask(moves)`, with the class that serves this heap.
  auto for_heap(const auto& /*heap*/, auto& /*meter*/, const auto& ask) const { return ask(*this); }

  move_shape shape() const {
    move_shape found{bounds_in(amounts_)};
    found.is_subtraction = true;
    return found;
  }

  /// Calls `visit(amount, parts)` in the fixed order for the moves whose parts `is_wanted`, until
  /// that returns false. If what is wanted repeats as `cycle` does, hopeless moves are passed over.
  /// The parts are tested first, as the test of an amount may be a proof that it is prime.
  template <heap_type N>
  bool for_each(const N& heap, const auto& is_wanted,
                [[maybe_unused]] const std::optional<period>& cycle, auto& meter,
                const auto& visit) const {
    const auto may_leave = [&](const N& rest) { return is_wanted(std::span<const N>(&rest, 1)); };
    if constexpr (requires { amounts_.is_endless(); }) {
      for (const amount_run& run : amounts_.runs()) {
        if (run.least > heap) break;
        const auto goes_on = [&] {
          return amounts_.is_endless() && &run == &amounts_.runs().back();
        };
        for (N take = run.least; take <= heap && (take <= run.most || goes_on()); ++take) {
          if (!meter.charge(price::tried_amount)) return false;
          const N rest = heap - take;
          if (may_leave(rest) && !visit(take, as_parts(rest))) return false;
        }
      }
    } else {
      const N count = pay(heap, meter) ? amounts_.count_up_to(heap) : N(0);
      for (N index = 0; index < count && meter.charge(price::tried_amount); ++index) {
        const N take = amounts_.at(index);
        const N rest = heap - take;
        const bool is_move = may_leave(rest) && pay(take, meter) && amounts_.contains(take);
        if (is_move && !visit(take, as_parts(rest))) return false;
        if constexpr (has_residues<Amounts>) {
          if (cycle && cycle->length > 1)
            amounts_.template pass_hopeless<N>(index, heap, *cycle, may_leave, meter);
        }
      }
    }
    return !meter.stopped();
  }

  /// The moves that leave the value `target`, where the values have a saltus. Then each place in
  /// the period has any one value at most once, and each pass over those finds the next move.
  template <heap_type N, class Values>
  TAKEAWAY_COLD bool for_each_to_rising(const N& heap, const period& rising, const Values& values,
                                        const N& target, budget& meter,
                                        parts_visitor<N> visit) const {
    const std::uint64_t end = (std::min)(rising.start + rising.length, clamped(heap));
    const std::uint64_t place = remainder(target, rising.saltus);
    for (N last = 0; meter.charge(price::tried_split * end);) {
      N least = 0;
      for (std::uint64_t first = 0; first < end; ++first) {
        const std::uint64_t lowest = values[first];
        if (lowest % rising.saltus != place || lowest > target) continue;
        const N rounds = (target - lowest) / rising.saltus;
        if (rounds > (first < rising.start ? N(0) : N((heap - first) / rising.length))) continue;
        const N take = heap - first - rounds * rising.length;
        if (take > last && (least == 0 || take < least) && amounts_.contains(take)) least = take;
      }
      if (least == 0) return true;
      last = least;
      const N rest = heap - last;
      if (!visit(last, as_parts(rest))) break;
    }
    return false;
  }

  template <heap_type N>
  const char* why_illegal(const N& take, std::span<const N> parts, const N& /*heap*/,
                          budget& meter) const {
    if (!pay(take, meter)) return nullptr;
    if (take == 0 || !amounts_.contains(take)) return "that amount is not allowed";
    return parts.size() > 1 ? "that may not split the heap" : nullptr;
  }

  template <heap_type N>
  void add_boxes(std::size_t index, const N& heap, std::vector<move_box<N>>& boxes,
                 budget& meter) const {
    if (!pay(heap, meter)) return;
    // Whoever does not need all the moves does without those that cannot be told.
    bool is_cut = false;
    if constexpr (requires { amounts_.is_tested(); }) {
      is_cut = meter.most_read() != unlimited && amounts_.is_tested();
    }
    if (N count = amounts_.count_up_to(is_cut ? N(clamped(heap)) : heap); count != 0)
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
  bool pay([[maybe_unused]] const auto& size, [[maybe_unused]] auto& meter) const {
    if constexpr (requires { amounts_.price_at(size); })
      return meter.charge(amounts_.price_at(size));
    return true;
  }

  Amounts amounts_;
};

template <class Moves>
concept takes_from_set = requires(const Moves& moves) { moves.amounts(); };

}  // namespace takeaway::detail
