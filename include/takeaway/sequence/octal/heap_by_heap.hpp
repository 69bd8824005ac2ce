// One heap at a time: between chunks, and where there are too many values or rare heaps for them.
//
// The values are tried in rising order. Marking the value of a split settles any value for one
// step, and a search settles one value for a small part of a step a split. Marking is the better
// while many values are open, and which is the case shows only afterwards. So each search is
// followed by marking for about as long as it took.
//
// Where the rare heaps are few, marking their splits first spares the search for common values.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/octal/sparse_space.hpp"
#include "takeaway/sequence/octal/split_sets.hpp"

namespace takeaway::detail {

inline constexpr std::size_t splits_marked_a_step = 2;

/// Scans `count` pairs, at least `scanned_bytes` of them, backwards from two ends. Returns how far
/// back a pair stands whose xor is `wanted`, or 0 if there is none.
struct scan_pairs {
  static constexpr std::size_t scanned_bytes = 128;

  template <std::size_t Width, class Value>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const Value* a, const Value* b, std::size_t count,
                                              Value wanted) {
    for (std::size_t read = 0; read < count;) {
      read = (std::min)(read + scanned_bytes / sizeof(Value), count);
      const std::size_t place = find_xor<Width, scanned_bytes>(a - read, b - read, wanted);
      if (place < scanned_bytes / sizeof(Value)) return read - place;
    }
    return 0;
  }
};

/// Whether any move of one heap has one given value.
///
/// With a reversed copy of the first values, the two parts of consecutive splits lie side by side
/// in two arrays, so a vector tests many splits with an xor and a comparison.
TAKEAWAY_LAZY
class split_search {
 public:
  struct finding {
    bool found = false;
    std::size_t distance = 0;  ///< How far back the move goes, or else the search went.
    std::uint64_t steps = 0;
  };

  /// `amounts` must outlive this.
  split_search(const move_table& amounts, kernel chosen) : amounts_(&amounts), kernel_(chosen) {}

  /// Moves that go back further than this are left untried.
  std::size_t window() const noexcept { return window_; }
  bool has_window() const noexcept { return window_ != SIZE_MAX; }
  void set_window(std::size_t heaps) noexcept { window_ = heaps; }

  /// Makes searches quick for the heaps up to `last`. The values up to half of it must be proved.
  /// A search goes all the way only for a rare heap, so the copy stops growing after the last.
  TAKEAWAY_NOINLINE bool prepare(const value_store& values, std::size_t last, std::size_t last_rare,
                                 budget& meter) {
    const std::size_t wanted =
        (std::min)({last / 2, window_, (std::max)(last_rare, always_reversed)});
    if (wanted * values.width() > reversed_.size() || values.width() != width_) {
      width_ = values.width();
      copied_ = 0;
      if (!reversed_.assign(std::bit_ceil(std::max<std::size_t>(wanted, 64)) * width_, meter))
        return false;
    }
    values.visit_narrow([&](const auto* value) {
      for (; copied_ < wanted; ++copied_) {
        std::memcpy(reversed_.end() - (copied_ + 1) * sizeof *value, value + copied_ + 1,
                    sizeof *value);
      }
    });
    return true;
  }

  /// Looks for an option of `heap` with the value `wanted`, but at no split whose smaller part is
  /// below `least_part`. Short moves are tried first.
  TAKEAWAY_NOINLINE finding find(const value_store& values, std::size_t heap, std::size_t wanted,
                                 std::size_t least_part = 1) const noexcept {
    return values.visit_narrow(
        [&](const auto* value) { return find_in(value, heap, wanted, least_part); });
  }

 private:
  // Splits beyond the copy are read one by one.
  static constexpr std::size_t always_reversed = std::size_t{1} << 20;

  static constexpr std::uint64_t price_of_scan = 24;
  static constexpr std::size_t bytes_scanned_in_a_step = 48;

  template <class Value>
  finding find_in(const Value* value, std::size_t heap, std::size_t wanted,
                  std::size_t least_part) const {
    finding result{false, amounts_->most_taken, amounts_->shrinks.size()};
    for (const std::size_t take : amounts_->shrinks) {
      if (value[heap - take] == wanted) return {true, take, result.steps};
    }
    const std::size_t end = (std::min)(heap / 2, window_ - amounts_->most_taken) + 1;
    for (std::size_t first = least_part, next = 0; first < end && !result.found; first = next) {
      next = first + (std::min)(end - first, 3 * first + 1021);
      for (const std::size_t take : amounts_->splits) {
        const std::size_t last = (std::min)(next - 1, amounts_->largest_part(heap, take));
        if (first > last || result.found) continue;
        scan(value, heap, take, first, last, static_cast<Value>(wanted), result);
      }
    }
    return result;
  }

  /// Tries the splits (a, heap - take - a) with first <= a <= last.
  template <class Value>
  void scan(const Value* value, std::size_t heap, std::size_t take, std::size_t first,
            std::size_t last, Value wanted, finding& result) const {
    const std::size_t total = heap - take;
    const auto* before_heap_1 = reinterpret_cast<const Value*>(reversed_.end());
    const std::size_t end = (std::min)(last, copied_) + 1;
    std::size_t part = first;
    if (end >= first + scan_pairs::scanned_bytes / sizeof(Value)) {
      const std::size_t read = dispatch<scan_pairs>(
          kernel_, before_heap_1 - (first - 1), value + (total + 1 - first), end - first, wanted);
      result.found = read != 0;
      part = result.found ? first + read : end;
    }
    const std::size_t scanned = part;
    for (; part <= last && !result.found; ++part) {
      result.found = (value[part] ^ value[total - part]) == wanted;
    }
    result.distance = part - 1 + take;
    result.steps += price_of_scan + (scanned - first) * sizeof(Value) / bytes_scanned_in_a_step +
                    (part - scanned) / 2;
  }

  const move_table* amounts_;
  kernel kernel_;
  std::size_t window_ = SIZE_MAX;

  // Heap a stands a places before the end, which is the end of a cache line.
  counted_array<std::uint8_t> reversed_;
  std::size_t width_ = 0;  // of a value
  std::size_t copied_ = 0;
};

TAKEAWAY_LAZY
class heap_by_heap {
 public:
  struct solution {
    std::size_t value = 0;
    bool proved = true;  ///< False if the meter stopped, or no move in the window reaches `value`.
    std::size_t distance = 0;  ///< No rare value needed a longer move.
    std::uint64_t steps = 0;
  };

  /// The value of `heap`, which must be above every amount. Earlier values are below `ceiling`.
  solution solve(const sparse_space& space, const split_search<Lazy>& search,
                 const value_store& values, std::size_t heap, std::size_t ceiling, budget& meter) {
    const move_table& amounts = space.amounts();
    solution result{.steps = price_of_heap + ceiling / 4 + amounts.shrinks.size()};
    if (!reached_.assign(ceiling + 1, meter)) return {.proved = false};
    const bool is_windowed = search.window() <= heap / 2;
    const bool knows_common = is_windowed || space.rare_count() <= heap / heaps_to_a_rare_one;
    if (knows_common) {
      space.mark_moves(values, heap, reached_.data());
      if (!space.colours().is_common(0, heap)) reached_[0] = 0;  // equal halves may be barred
      result.steps += space.move_count() / splits_marked_a_step;
    }
    for (const std::size_t take : amounts.shrinks)
      reached_[static_cast<std::size_t>(values[heap - take])] = 1;

    // Up to this smaller part, every amount gives a split into two unequal heaps.
    const std::size_t most_marked =
        (std::min)((heap - amounts.most_taken - 1) / 2, search.window() - amounts.most_taken);
    std::size_t marked = 0;
    for (std::uint64_t credit = ceiling / 2 + 8;; ++result.value) {
      const std::size_t more = static_cast<std::size_t>(std::min<std::uint64_t>(
          most_marked - marked,
          splits_marked_a_step * credit / std::max<std::size_t>(amounts.splits.size(), 1)));
      for (const std::size_t take : amounts.splits) {
        mark_split_values<Lazy>(values, heap - take, marked + 1, marked + more + 1, 0,
                                reached_.data());
      }
      marked += more;
      result.steps += more * amounts.splits.size() / splits_marked_a_step;
      result.distance = (std::max)(result.distance, marked + amounts.most_taken);

      while (reached_[result.value] != 0) ++result.value;
      if (result.value == ceiling) return result;
      if (knows_common && space.colours().is_common(result.value, heap)) return result;
      const auto finding = search.find(values, heap, result.value, marked + 1);
      result.steps += finding.steps;
      if (!finding.found) {
        result.proved = !is_windowed;
        return result;
      }
      result.distance = (std::max)(result.distance, finding.distance);
      credit = finding.steps;
    }
  }

 private:
  static constexpr std::uint64_t price_of_heap = 30;

  /// With fewer, a search for a common value is quicker than marking the splits with a rare part.
  static constexpr std::size_t heaps_to_a_rare_one = 16;

  counted_array<std::uint8_t> reached_;
};

}  // namespace takeaway::detail
