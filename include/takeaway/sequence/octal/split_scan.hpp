// One scan of the splits of a heap for many values at once.
//
// A value is cut into its *bucket*, which is the lowest 4 or 6 bits, and the bytes above those.
// Each of these *digits* has a row of bytes. In a row the first heaps stand in reverse, so the two
// parts of consecutive splits lie side by side, and one xor gives a digit of the value of each.
//
// One value is sought in each bucket, and a table that fits a register has its higher digit. So a
// vector of splits is tested by two xors, a look-up and a comparison.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

/// A scan takes a multiple of this many splits.
inline constexpr std::size_t scan_unit = 128;

/// The splits of `total` with a part from `first` up to `end`, but for that with the part `barred`.
struct split_run {
  std::size_t total;
  std::size_t first;
  std::size_t end;
  std::size_t barred;
};

/// The values that a heap reaches, and in each bucket the least that it is not known to.
struct sought_values {
  /// By digit and bucket. A table of 16 stands there twice, once for each half of a vector.
  alignas(64) std::array<std::array<std::uint8_t, 64>, 2> tables;
  std::uint8_t* reached;  ///< A flag for each value, and then 64 zeros.
  std::size_t bits;       ///< In the number of a bucket.
  std::size_t highest;    ///< The most that the higher digits hold.

  /// Two counts of scanned splits that the owner keeps, and what they were when each bucket began
  /// to seek its value.
  std::array<std::size_t, 2> scanned;
  std::array<std::array<std::size_t, 2>, 64> since;
  std::array<std::uint32_t, 64> values;

  std::size_t hits;
  std::array<std::size_t, 64> witnesses;  ///< Of the latest hits: a smaller part, or a larger.

  std::size_t bucket_of(std::size_t value) const noexcept { return value & ((1U << bits) - 1); }

  /// Seeks the least open value of a bucket, from `value` on.
  TAKEAWAY_ALWAYS_INLINE void seek(std::size_t value) noexcept {
    while (reached[value] != 0) value += std::size_t{1} << bits;
    const std::size_t bucket = bucket_of(value);
    const std::size_t high = (std::min)(value >> bits, highest);
    const std::size_t twin = bits == 4 ? bucket + 16 : bucket;
    tables[0][bucket] = tables[0][twin] = static_cast<std::uint8_t>(high);
    tables[1][bucket] = tables[1][twin] = static_cast<std::uint8_t>(high >> 8);
    since[bucket] = scanned;
    values[bucket] = static_cast<std::uint32_t>(value);
  }

  TAKEAWAY_ALWAYS_INLINE void meet(const split_run& splits, std::size_t part,
                                   std::size_t value) noexcept {
    if (part == splits.barred) return;
    if (reached[value] == 0) {
      witnesses[hits % witnesses.size()] = hits % 2 == 0 ? part : splits.total - part;
      ++hits;
      reached[value] = 1;
    }
    if (values[bucket_of(value)] == value) seek(value);
  }
};

/// Hands to `sought` each split that has one of its values. `one` and `other` are the parts of the
/// last split, in the first of `Digits` rows.
template <std::size_t Digits>
struct scan_splits {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const split_run splits, const std::uint8_t* one,
                                       const std::uint8_t* other, std::size_t stride,
                                       sought_values* sought) {
    if constexpr (Width > 8) {
      lanes<Width, Digits * Width> tables{};
      for (std::size_t start = 0; start < splits.end - splits.first; start += scan_unit) {
        load(tables.part[1], sought->tables[0].data());
        if constexpr (Digits == 3) load(tables.part[2], sought->tables[1].data());
        lanes<Width, scan_unit> is_hit;
        while (!test(one + start, other + start, stride, tables, is_hit)) {
          start += scan_unit;
          if (start == splits.end - splits.first) return;
        }
        for (std::array<std::uint64_t, 2> hits = top_bits(is_hit); (hits[0] | hits[1]) != 0;) {
          const std::size_t half = hits[0] == 0 ? 1 : 0;
          const std::size_t at =
              start + 64 * half + static_cast<std::size_t>(std::countr_zero(hits[half]));
          hits[half] &= hits[half] - 1;
          std::size_t value = 0;
          for (std::size_t digit = Digits; digit-- > 0;) {
            value <<= digit == 0 ? translated_bits(Width) : 8;
            value |= std::size_t{one[digit * stride + at]} ^ other[digit * stride + at];
          }
          sought->meet(splits, splits.end - 1 - at, value);
        }
      }
    }
  }

  /// Sets the byte of each of the next splits that has a value in the tables. False if none has.
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static bool test(const std::uint8_t* one, const std::uint8_t* other,
                                        std::size_t stride,
                                        const lanes<Width, Digits * Width>& tables,
                                        lanes<Width, scan_unit>& is_hit) {
    using vector = typename lanes<Width>::vector;
    vector any{};
    TAKEAWAY_UNROLL(8)
    for (std::size_t i = 0; i < is_hit.count; ++i) {
      lanes<Width, Digits * Width> value;
      is_hit.part[i] = ~vector{};
      TAKEAWAY_UNROLL(3)
      for (std::size_t digit = 0; digit < Digits; ++digit) {
        vector entry;
        load(entry, one + digit * stride + i * Width);
        load(value.part[digit], other + digit * stride + i * Width);
        value.part[digit] ^= entry;
        if (digit == 0) continue;
        entry = tables.part[digit];
        translate(entry, value.part[0]);
        keep_where_equal(is_hit.part[i], value.part[digit], entry);
      }
      any |= is_hit.part[i];
    }
    return Width > 16 ? top_bits(any) != 0 : any_bit(any);
  }
};

/// The digits of the first heaps and of the latest.
TAKEAWAY_LAZY
class digit_rows {
 public:
  explicit digit_rows(kernel chosen) noexcept : kernel_(translating_kernel(chosen)) {}

  /// The scalar kernel cannot.
  bool can_scan() const noexcept { return kernel_ != kernel::scalar; }

  /// The parts below this can be scanned.
  std::size_t reach() const noexcept { return reach_; }

  /// To be called when values are dropped.
  void forget() noexcept { end_ = 0; }

  /// Takes in the values so far, for moves that take up to `most_taken` and set aside a part below
  /// `reach`, a multiple of 64. False if the meter stopped.
  bool update(const value_store& values, std::size_t reach, std::size_t most_taken, budget& meter) {
    if (!can_scan()) return true;
    const std::size_t size = values.size();
    const std::size_t digits = values.ceiling() > 256U << bits() ? 3 : 2;
    if (reach > reach_ || digits != digits_) {
      reach += reach / 256 * 64;
      const std::size_t stride = row_stride(3 * reach + most_taken);
      if (!rows_.resize(digits * std::uint64_t{stride}, meter)) return false;
      digits_ = digits;
      stride_ = stride;
      reach_ = reach;
      end_ = reversed_ = 0;
    }
    if (size > end_) {
      next_ = oldest_ = size - (std::min)(size, reach_ + most_taken);
      end_ = size + reach_;
    }
    for (; reversed_ < (std::min)(reach_, size); ++reversed_)
      write(reach_ - 1 - reversed_, values.narrow_at(reversed_));
    for (; next_ < size; ++next_) write(reach_ + next_ - oldest_, values.narrow_at(next_));
    return true;
  }

  /// Makes each bucket seek its least open value. Those below `least` are all reached.
  void start(sought_values& sought, std::size_t least) const noexcept {
    sought.bits = bits();
    sought.highest = digits_ == 2 ? 0xff : 0xffff;
    const std::size_t buckets = std::size_t{1} << bits();
    for (std::size_t bucket = 0; bucket < buckets; bucket += 8) {
      std::uint64_t full = each_byte(1);  // the next eight buckets, as long as all is reached
      for (std::size_t value = (least & (0 - buckets)) + bucket; full != 0; value += buckets) {
        const std::uint64_t reached = word_at(sought.reached + value);
        for (std::uint64_t open = full & ~reached; open != 0; open &= open - 1)
          sought.seek(value + static_cast<std::size_t>(std::countr_zero(open)) / 8);
        full &= reached;
      }
    }
  }

  void scan(const split_run& splits, sought_values& sought) const noexcept {
    const std::uint8_t* const one = &rows_[reach_ - splits.end];
    const std::uint8_t* const other = &rows_[reach_ + (splits.total + 1 - splits.end) - oldest_];
    if (digits_ == 2) dispatch<scan_splits<2>>(kernel_, splits, one, other, stride_, &sought);
    if (digits_ == 3) dispatch<scan_splits<3>>(kernel_, splits, one, other, stride_, &sought);
  }

 private:
  std::size_t bits() const noexcept { return translated_bits(kernel_ == kernel::avx512 ? 64 : 16); }

  void write(std::size_t place, std::uint64_t value) noexcept {
    rows_[place] = static_cast<std::uint8_t>(value & ((1U << bits()) - 1));
    rows_[place + stride_] = static_cast<std::uint8_t>(value >> bits());
    if (digits_ == 3) rows_[place + 2 * stride_] = static_cast<std::uint8_t>(value >> bits() >> 8);
  }

  kernel kernel_;
  std::size_t digits_ = 0;

  // A row has the heaps below `reach_` in reverse, and then room for those from `oldest_` to
  // `end_`.
  counted_array<std::uint8_t> rows_;
  std::size_t stride_ = 0;
  std::size_t reach_ = 0;
  std::size_t oldest_ = 0;
  std::size_t end_ = 0;
  std::size_t reversed_ = 0;  // the next heap for the first half,
  std::size_t next_ = 0;      // and for the second
};

}  // namespace takeaway::detail
