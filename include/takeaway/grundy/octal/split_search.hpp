// Whether any move of one heap has one given value.
//
// With a reversed copy of the first values, the two parts of consecutive splits lie side by side
// in two arrays, so a vector tests many splits with an xor and a comparison.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "takeaway/grundy/octal/colouring.hpp"
#include "takeaway/platform/vector.hpp"

namespace takeaway::detail {

/// Scans `count` pairs, at least a piece of them, backwards from two ends. Returns how many it read
/// up to the end of the first piece in which the xor of a pair is `wanted`, or 0 if there is none.
struct scan_pairs {
  static constexpr std::size_t piece_bytes = 128;

  template <std::size_t Width, class Value>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const Value* a, const Value* b, std::size_t count,
                                              Value wanted) {
    for (std::size_t read = 0; read < count;) {
      read = (std::min)(read + piece_bytes / sizeof(Value), count);
      if (any_xor_is<Width, piece_bytes>(a - read, b - read, wanted)) return read;
    }
    return 0;
  }
};

TAKEAWAY_LAZY
class split_search {
 public:
  struct finding {
    bool found = false;
    std::size_t distance = 0;  ///< No heap further back than this was needed.
    std::uint64_t steps = 0;
  };

  /// `amounts` must outlive this.
  split_search(const move_table& amounts, kernel chosen) : amounts_(&amounts), kernel_(chosen) {}

  std::uint64_t bytes() const noexcept { return narrow_.size() + 2 * wide_.size(); }

  /// Moves that go back further than this are left untried.
  std::size_t window() const noexcept { return window_; }
  void set_window(std::size_t heaps) noexcept { window_ = heaps; }

  /// Makes searches quick for the heaps up to `last`. The values up to half of it must be proved.
  template <class Value>
  void prepare(const Value* value, std::size_t last) {
    std::vector<Value>& copy = reversed<Value>(*this);
    const std::size_t wanted = (std::min)({last / 2, window_, most_reversed});
    std::size_t& copied = copied_[sizeof(Value) - 1];
    if (wanted > copy.size()) {
      copy.resize(std::bit_ceil(wanted));
      copied = 0;
    }
    for (; copied < wanted; ++copied) copy[copy.size() - 1 - copied] = value[copied + 1];
  }

  /// Looks for an option of `heap` with the value `wanted`, but at no split whose smaller part is
  /// below `least_part`. Short moves are tried first.
  template <class Value>
  finding find(const Value* value, std::size_t heap, std::size_t wanted,
               std::size_t least_part = 1) const {
    finding result{false, amounts_->most_taken, amounts_->shrinks.size()};
    for (const std::size_t take : amounts_->shrinks) result.found |= value[heap - take] == wanted;
    const std::size_t end = (std::min)(heap / 2, window_ - amounts_->most_taken) + 1;
    for (std::size_t first = least_part, next = 0; first < end && !result.found; first = next) {
      next = first + (std::min)(end - first, 3 * first + 1021);
      for (const std::size_t take : amounts_->splits) {
        const std::size_t last = (std::min)(next - 1, amounts_->largest_part(heap, take));
        if (first > last || result.found) continue;
        scan(value, heap - take, first, last, static_cast<Value>(wanted), result);
      }
    }
    return result;
  }

 private:
  // Splits beyond this are read one by one, which bounds the memory for the copy.
  static constexpr std::size_t most_reversed = std::size_t{1} << 20;

  static constexpr std::uint64_t price_of_scan = 16;
  static constexpr std::size_t bytes_scanned_in_a_step = 64;

  template <class Value, class Self>
  static auto& reversed(Self& self) noexcept {
    if constexpr (sizeof(Value) == 1) {
      return self.narrow_;
    } else {
      return self.wide_;
    }
  }

  /// Tries the splits (a, total - a) with first <= a <= last.
  template <class Value>
  void scan(const Value* value, std::size_t total, std::size_t first, std::size_t last,
            Value wanted, finding& result) const {
    const std::vector<Value>& copy = reversed<Value>(*this);
    const std::size_t end = (std::min)(last, copied_[sizeof(Value) - 1]) + 1;
    std::size_t part = first;
    if (end >= first + scan_pairs::piece_bytes / sizeof(Value)) {
      const std::size_t read =
          dispatch<scan_pairs>(kernel_, copy.data() + (copy.size() + 1 - first),
                               value + (total + 1 - first), end - first, wanted);
      result.found = read != 0;
      part = result.found ? first + read : end;
    }
    const std::size_t scanned = part;
    for (; part <= last && !result.found; ++part) {
      result.found = (value[part] ^ value[total - part]) == wanted;
    }
    result.distance = part - 1 + amounts_->most_taken;
    result.steps += price_of_scan + (scanned - first) * sizeof(Value) / bytes_scanned_in_a_step +
                    (part - scanned) / 2;
  }

  const move_table* amounts_;
  kernel kernel_;
  std::size_t window_ = ~std::size_t{0};

  // One copy for each width of the values. Heap a stands a places before the end.
  std::vector<std::uint8_t> narrow_;
  std::vector<std::uint16_t> wide_;
  std::array<std::size_t, 2> copied_{};
};

}  // namespace takeaway::detail
