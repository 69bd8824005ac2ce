// Whether any move of one heap has one given value, for the heaps of a chunk that no witness
// covers.
//
// With a reversed copy of the first values, the two parts of consecutive splits lie side by side in
// two arrays, so a vector tests many splits with an xor and a comparison.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/octal/sparse_space.hpp"

namespace takeaway::detail {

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

TAKEAWAY_LAZY
class split_search {
 public:
  struct finding {
    bool found = false;
    std::size_t distance = 0;  ///< How far back the move goes, or else the search went.
    std::uint64_t steps = 0;
  };

  explicit split_search(kernel chosen) noexcept : kernel_(chosen) {}

  /// Makes searches quick for the heaps up to `last`. The values up to half of it must be proved.
  /// A search goes all the way only for a rare heap, so the copy stops growing after the last.
  TAKEAWAY_NOINLINE bool prepare(const sparse_space& space, const value_store& values,
                                 std::size_t last, budget& meter) {
    amounts_ = &space.amounts();
    window_ = space.window();
    const std::size_t wanted =
        (std::min)({last / 2, window_, (std::max)(space.last_rare(), always_reversed)});
    if (wanted * values.width() > reversed_.size() || values.width() != width_) {
      width_ = values.width();
      copied_ = 0;
      if (!reversed_.assign(std::bit_ceil(std::max<std::size_t>(wanted, 64)) * width_, meter))
        return false;
    }
    values.visit_narrow([&]<class Value>(const Value* value) {
      auto* const end = reinterpret_cast<Value*>(reversed_.end());
      if (copied_ < wanted)
        std::reverse_copy(value + copied_ + 1, value + wanted + 1, end - wanted);
    });
    copied_ = (std::max)(copied_, wanted);
    return true;
  }

  /// Looks for an option of `heap` with the value `wanted`, inside the window. Short moves are
  /// tried first.
  TAKEAWAY_NOINLINE finding find(const value_store& values, std::size_t heap,
                                 std::size_t wanted) const noexcept {
    return values.visit_narrow([&](const auto* value) { return find_in(value, heap, wanted); });
  }

 private:
  // Splits beyond the copy are read one by one.
  static constexpr std::size_t always_reversed = std::size_t{1} << 20;

  static constexpr std::uint64_t price_of_scan = 24;
  static constexpr std::size_t bytes_scanned_in_a_step = 48;

  template <class Value>
  finding find_in(const Value* value, std::size_t heap, std::size_t wanted) const {
    finding result{false, amounts_->most_taken, amounts_->shrinks.size()};
    for (const std::size_t take : amounts_->shrinks) {
      if (value[heap - take] == wanted) return {true, take, result.steps};
    }
    const std::size_t end = (std::min)(heap / 2, window_ - amounts_->most_taken) + 1;
    for (std::size_t first = 1, next = 0; first < end && !result.found; first = next) {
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

  const move_table* amounts_ = nullptr;
  kernel kernel_;
  std::size_t window_ = SIZE_MAX;

  // Heap a stands a places before the end, which is the end of a cache line.
  counted_array<std::uint8_t> reversed_;
  std::size_t width_ = 0;  // of a value
  std::size_t copied_ = 0;
};

}  // namespace takeaway::detail
