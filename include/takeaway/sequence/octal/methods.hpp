// Chooses the method that extends the sequence of a code, from its form and its values so far.
//
//   split_sets.hpp     any code: the first heaps, tails, splits in three, and very dense games
//   chunk_method.hpp   thousands of heaps at once, where most heaps are common (sparse_space.hpp)
//   heap_by_heap.hpp   the heaps between chunks, and codes with too many values for them
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "takeaway/sequence/octal/chunk_method.hpp"
#include "takeaway/sequence/octal/heap_by_heap.hpp"
#include "takeaway/sequence/octal/split_sets.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class octal_methods {
 public:
  explicit octal_methods(octal_code code) : code_(std::move(code)) {}
  octal_methods(const octal_methods&) = delete;
  octal_methods& operator=(const octal_methods&) = delete;

  static bool may_be_sparse(const octal_code& code) noexcept {
    return code.tail().empty() && code.most_parts() < 3;
  }

  /// Working memory, apart from the values.
  std::uint64_t bytes() const noexcept {
    return (sets_ ? sets_->bytes() : 0) + (space_ ? space_->bytes() : 0) +
           (search_ ? search_->bytes() + chunks_->bytes() : 0);
  }

  /// Appends proved values until there are `size`. False if the meter stopped, or if a heap needs
  /// more than the window. Work is charged once it is done, so that every call gets somewhere.
  bool extend(value_store& values, std::size_t size, budget& meter);

  // For runs that forget the middle of the sequence: see tables/sequence_cursor.hpp.

  /// The rare heaps, unless the method at work knows none.
  const std::optional<sparse_space<Lazy>>& space() const noexcept { return space_; }

  /// No proof that a heap reaches a rare value has gone back further.
  std::size_t longest_proof() const noexcept {
    return (std::max)(longest_proof_, chunks_ ? chunks_->longest_proof() : 0);
  }

  /// Goes on from values that it has not seen, with this colouring.
  void resume(const colouring& colours, const value_store& values, const settings& chosen) {
    set_up(chosen);
    adopt(colours, values);
  }

  /// From now on reads only the first `heaps` values and the last as many, of at least twice as
  /// many and two more. The values between may be dropped, `least_chunk` at a time. Needs
  /// `space()`.
  void keep_to_window(std::size_t heaps) noexcept { search_->set_window(heaps); }

 private:
  /// The methods work within the cache, so this many of their steps make one of the meter's.
  static constexpr std::uint64_t steps_to_one = 2;

  /// For fewer heaps, listing every split is quicker than setting up the other methods.
  static constexpr std::size_t least_sparse = 2048;

  static std::size_t ceiling_of(const value_store& values) noexcept {
    return static_cast<std::size_t>(values.ceiling());
  }

  TAKEAWAY_COLD void set_up(const settings& chosen) {
    if (search_) return;
    amounts_ = move_table(code_);
    search_.emplace(amounts_, resolve(chosen.kernel));
    chunks_.emplace(amounts_, *search_, chosen);
  }

  void adopt(const colouring& colours, const value_store& values) {
    chunks_->forget_space();
    sets_.reset();
    space_.emplace(amounts_, colours, values);
  }

  void drop_space() noexcept {
    chunks_->forget_space();
    space_.reset();
  }

  /// Chooses the colouring with the fewest rare heaps. No other can overtake it until it has more.
  TAKEAWAY_NOINLINE bool review(const value_store& values, budget& meter) {
    const std::size_t size = values.size();
    const std::size_t first_sparse = (std::max)(least_sparse, 64 + 2 * amounts_.most_taken);
    next_review_ = size < first_sparse ? first_sparse : size + size / 2;
    if (size < first_sparse) return true;
    std::uint64_t steps = 0;
    colouring colours;
    std::size_t rare_heaps = 0;
    if (values.width() <= 2 && !amounts_.splits.empty()) {
      steps = 2 * (size - counted_) + 16 * values.ceiling();
      for (auto& each : counts_) each.resize(std::max<std::size_t>(ceiling_of(values), 2));
      values.visit_narrow([&](const auto* value) {
        for (std::size_t heap = counted_; heap < size; ++heap) ++counts_[heap % 2][value[heap]];
      });
      counted_ = size;
      const scored_colouring best = best_colouring(counts_, amounts_.splits);
      colours = best.colours;
      rare_heaps = static_cast<std::size_t>(best.rare_heaps);
    }
    reviewed_rare_heaps_ = rare_heaps + rare_heaps / 4 + 4;
    // Each amount that splits adds to the work of the sparse methods, but not to that of the sets.
    const std::uint64_t moves = std::uint64_t{rare_heaps} * amounts_.splits.size();
    if (values.width() > 2 || (amounts_.splits.size() > 8 && moves > 4 * std::uint64_t{size})) {
      drop_space();
    } else if (!space_ || space_->colours() != colours) {
      if (!meter.can_hold(values.bytes() + bytes() + 2 * sizeof(xor_move) * moves)) {
        next_review_ = 0;
        return false;
      }
      adopt(colours, values);
      steps += 2 * size + price_of_planned_move * moves;
    }
    owed_ += steps;
    return true;
  }

  bool is_due_for_review(const value_store& values) const noexcept {
    if (search_->has_window()) return false;
    if (!space_) return values.size() >= next_review_;
    return values.width() > 2 || space_->rare_count() > reviewed_rare_heaps_;
  }

  /// With thousands of values, the sets may be quicker than going heap by heap. If they would have
  /// saved enough, they take over for a while.
  void weigh_against_sets(std::size_t heap, std::uint64_t steps) noexcept {
    excess_ += steps;
    excess_ -= (std::min)(excess_, split_sets<Lazy>::price_of_two_parts(heap));
    if (excess_ < 32 * split_sets<Lazy>::price_of_two_parts(heap)) return;
    excess_ = 0;
    next_review_ = heap + heap / 4;
    drop_space();
  }

  bool solve_heap(value_store& values, budget& meter) {
    const std::size_t heap = values.size();
    const auto ceiling = ceiling_of(values);
    if (!amounts_.splits.empty()) search_->prepare(values, heap, space_->last_rare());
    const auto solution = by_heap_.solve(*space_, *search_, values, heap, ceiling);
    owed_ += solution.steps;
    if (!solution.proved || !values.push_back(solution.value, meter)) return false;
    space_->add_heap(heap, solution.value, ceiling);
    longest_proof_ = (std::max)(longest_proof_, solution.distance);
    if (!search_->has_window()) weigh_against_sets(heap, solution.steps);
    return true;
  }

  bool advance(value_store& values, std::size_t size, budget& meter) {
    const auto next = chunks_->plan_for(*space_, values, size, meter);
    if (next.length == 0) return solve_heap(values, meter);
    const std::uint64_t held = values.bytes() + bytes() - chunks_->bytes();
    owed_ += chunks_->solve(*space_, values, next, held, meter);
    return meter.can_hold(values.bytes() + bytes());
  }

  octal_code code_;
  move_table amounts_;
  std::uint64_t owed_ = 0;  // steps taken and not yet charged

  std::optional<split_sets<Lazy>> sets_;
  value_counts counts_;
  std::size_t counted_ = 1;              // the first heap that is not in them
  std::size_t next_review_ = 0;          // with no sparse space: the heap at which to look for one
  std::size_t reviewed_rare_heaps_ = 0;  // with one: the most rare heaps that it may have

  std::optional<sparse_space<Lazy>> space_;
  std::optional<split_search<Lazy>> search_;
  std::optional<chunk_method<Lazy>> chunks_;
  heap_by_heap<Lazy> by_heap_;
  std::uint64_t excess_ = 0;       // the steps that it has taken lately beyond those of the sets
  std::size_t longest_proof_ = 0;  // of the heaps that were solved one by one
};

template <class Lazy>
bool octal_methods<Lazy>::extend(value_store& values, std::size_t size, budget& meter) {
  const bool is_plain = may_be_sparse(code_);
  if (is_plain) set_up(meter.settings());
  while (values.size() < size) {
    if (meter.stopped()) return false;
    if (is_plain && is_due_for_review(values) && !review(values, meter)) return false;
    bool advanced = false;
    if (!space_) {
      if (!sets_) sets_.emplace(code_, values.size());
      advanced = sets_->extend(values, is_plain ? (std::min)(size, next_review_) : size, meter);
    } else if (values.width() <= 2) {  // wider values get here only inside a window, and end it
      advanced = advance(values, size, meter);
    }
    meter.report_heap(values.size());
    if (!meter.charge(std::exchange(owed_, 0) / steps_to_one) || !advanced) return false;
  }
  return true;
}

}  // namespace takeaway::detail
