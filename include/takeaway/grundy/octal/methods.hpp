// Chooses the method that extends the sequence of a code, from its form and its values so far.
//
//   split_sets.hpp     any code: the first heaps, tails, splits in three, and very long codes
//   heap_by_heap.hpp   one heap at a time, while rare heaps keep coming
//   candidates.hpp     a chunk of heaps at once, on the guess that none is rare, and then
//   witnesses.hpp      the proof of that guess
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "takeaway/grundy/octal/candidates.hpp"
#include "takeaway/grundy/octal/heap_by_heap.hpp"
#include "takeaway/grundy/octal/split_sets.hpp"
#include "takeaway/grundy/octal/witnesses.hpp"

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
    return (sets_ ? sets_->bytes() : 0) + (space_ ? space_->bytes() + search_->bytes() : 0) +
           (candidates_ ? candidates_->bytes() : 0) + (witnesses_ ? witnesses_->bytes() : 0);
  }

  /// Appends proved values until there are `size`. False if the meter stopped, or if a heap needs
  /// more than the window. Work is charged once it is done, so that every call gets somewhere.
  bool extend(value_store& values, std::size_t size, budget& meter);

  // For runs that forget the middle of the sequence: see runtime/sequence_cursor.hpp.

  /// The rare heaps, unless the method at work knows none.
  const std::optional<sparse_space<Lazy>>& space() const noexcept { return space_; }

  /// No proof that a heap reaches a rare value has gone back further.
  std::size_t longest_proof() const noexcept { return longest_proof_; }

  /// From now on reads only the first `heaps` values and the last as many, of at least twice as
  /// many and two more. The values between may be dropped, `least_chunk` at a time.
  void keep_to_window(std::size_t heaps, const colouring& colours, const value_store& values,
                      const settings& chosen) {
    set_up(chosen);
    adopt(colours, values);
    search_->set_window(heaps);
    windowed_ = true;
    doubted_ = 0;
  }

 private:
  /// The methods work within the cache, so this many of their steps make one of the meter's.
  static constexpr std::uint64_t steps_to_one = 2;

  static constexpr std::size_t most_ceiling_for_chunks = 4096;

  /// Chunks pay once this many heaps pass between rare ones.
  static constexpr std::size_t least_calm = 512;

  /// Setting up chunks does not pay for fewer heaps than this.
  static constexpr std::size_t least_for_chunks = 2048;

  static std::size_t ceiling_of(const value_store& values) noexcept {
    return static_cast<std::size_t>(values.ceiling());
  }

  void set_up(const settings& chosen) {
    if (search_) return;
    amounts_ = move_table(code_);
    kernel_ = resolve(chosen.kernel);
    search_.emplace(amounts_, kernel_);
    threads_.emplace(chosen.threads);
  }

  void adopt(const colouring& colours, const value_store& values) {
    candidates_.reset();
    sets_.reset();
    space_.emplace(amounts_, colours, values);
  }

  /// Chooses the colouring with the fewest rare heaps. No other can overtake it until it has more.
  bool review(const value_store& values, budget& meter) {
    const std::size_t size = values.size();
    const std::size_t first_sparse = 64 + 2 * amounts_.most_taken;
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
      candidates_.reset();
      space_.reset();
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
    if (windowed_) return false;
    if (!space_) return values.size() >= next_review_;
    return values.width() > 2 || space_->rare_count() > reviewed_rare_heaps_;
  }

  /// How many heaps to guess at once from `heap` on, or 0 if they are better solved one by one.
  std::size_t chunk_length(std::size_t heap, std::size_t size, std::size_t ceiling,
                           const budget& meter) const noexcept {
    if (heap % least_chunk != 0 || heap <= space_->longest_move() || heap == doubted_ ||
        ceiling > most_ceiling_for_chunks || size < least_for_chunks) {
      return 0;
    }
    const std::size_t calm =
        windowed_ ? 2 * most_chunk : (std::max)(heap - space_->last_rare(), gap_);
    if (calm < least_calm) return 0;
    const std::uint64_t affordable =
        std::max<std::uint64_t>(meter.work_left() / price_of_heap_, least_chunk);
    const std::size_t length =
        (std::min)({(std::max)(calm * 3 / 4, least_chunk), most_chunk, size - heap, heap});
    return static_cast<std::size_t>(std::min<std::uint64_t>(length, affordable)) / least_chunk *
           least_chunk;
  }

  template <class Value>
  bool solve_chunk(value_store& values, std::size_t length, budget& meter) {
    Value* value = values.template writable<Value>();
    const std::size_t first = values.size();
    const auto ceiling = ceiling_of(values);
    if (ceiling != std::exchange(ceiling_, ceiling)) {
      candidates_.reset();
      witnesses_.reset();
    }
    if (!candidates_ || since_layout_ >= (std::min)(first / 4, 16 * most_chunk)) {
      const plane_layout layout = choose_layout(*space_, value, first, ceiling);
      since_layout_ = 0;
      if (!candidates_ || candidates_->layout() != layout) {
        candidates_.reset();
        const std::uint64_t more =
            chunk_planes<Lazy>::bytes_for(*space_, layout, threads_->size()) +
            (witnesses_ ? 0 : witnesses<Lazy>::bytes_for(ceiling, threads_->size()));
        if (!meter.can_hold(values.bytes() + bytes() + more)) return false;
        candidates_ =
            std::make_unique<candidates<Lazy>>(*space_, layout, ceiling, kernel_, *threads_);
        owed_ += more / 8;
      }
    }
    auto [guessed, steps] = candidates_->generate(value, first, length);
    std::size_t proved = guessed;
    if (!amounts_.splits.empty() && guessed > 0) {
      if (!witnesses_) {
        witnesses_ =
            std::make_unique<witnesses<Lazy>>(amounts_, *search_, ceiling, kernel_, *threads_);
      }
      std::fill(value + first + guessed, value + first + length, Value{0});
      search_->prepare(value, first);
      const auto verdict = witnesses_->verify(space_->colours(), value, first, guessed);
      proved = verdict.proved;
      longest_proof_ = (std::max)(longest_proof_, verdict.distance);
      steps += verdict.steps;
    }
    values.commit(proved);
    if (proved < length) doubted_ = first + proved;
    since_layout_ += proved;
    price_of_heap_ = steps / steps_to_one / length + 1;
    owed_ += steps;
    return true;
  }

  template <class Value>
  bool solve_heap(value_store& values, budget& meter) {
    const Value* value = values.template writable<Value>();
    const std::size_t heap = values.size();
    const auto ceiling = ceiling_of(values);
    if (!amounts_.splits.empty()) search_->prepare(value, heap);
    const auto solution = by_heap_.solve(*space_, *search_, value, heap, ceiling);
    owed_ += solution.steps;
    if (!solution.proved || !values.push_back(solution.value, meter)) return false;
    const std::size_t last_rare = space_->last_rare();
    space_->add_heap(heap, solution.value, ceiling);
    if (space_->last_rare() != last_rare) gap_ = (3 * gap_ + heap - last_rare) / 4;
    longest_proof_ = (std::max)(longest_proof_, solution.distance);
    doubted_ = 0;
    return true;
  }

  template <class Value>
  bool advance(value_store& values, std::size_t size, budget& meter) {
    const std::size_t length = chunk_length(values.size(), size, ceiling_of(values), meter);
    return length == 0 ? solve_heap<Value>(values, meter)
                       : solve_chunk<Value>(values, length, meter);
  }

  octal_code code_;
  move_table amounts_;
  kernel kernel_ = kernel::scalar;
  std::optional<thread_pool<Lazy>> threads_;
  std::uint64_t owed_ = 0;  // steps taken and not yet charged

  std::optional<split_sets<Lazy>> sets_;
  value_counts counts_;
  std::size_t counted_ = 1;              // the first heap that is not in them
  std::size_t next_review_ = 0;          // with no sparse space: the heap at which to look for one
  std::size_t reviewed_rare_heaps_ = 0;  // with one: the most rare heaps that it may have

  std::optional<sparse_space<Lazy>> space_;
  std::optional<split_search<Lazy>> search_;
  heap_by_heap<Lazy> by_heap_;
  std::size_t gap_ = 0;      // a running mean of the distance between rare heaps
  std::size_t doubted_ = 0;  // the heap at which a chunk's proof failed
  std::size_t longest_proof_ = 0;
  bool windowed_ = false;

  std::unique_ptr<candidates<Lazy>> candidates_;
  std::unique_ptr<witnesses<Lazy>> witnesses_;
  std::size_t ceiling_ = 0;       // the one that those two were made for
  std::size_t since_layout_ = 0;  // heaps since the layout of the planes was chosen
  std::uint64_t price_of_heap_ = 1000;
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
    } else if (values.width() == 1) {
      advanced = advance<std::uint8_t>(values, size, meter);
    } else if (values.width() == 2) {  // wider values get here only inside a window, and end it
      advanced = advance<std::uint16_t>(values, size, meter);
    }
    meter.report_heap(values.size());
    if (!meter.charge(std::exchange(owed_, 0) / steps_to_one) || !advanced) return false;
  }
  return true;
}

}  // namespace takeaway::detail
