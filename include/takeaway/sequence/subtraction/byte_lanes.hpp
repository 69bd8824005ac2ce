// Subtraction games with at most seven amounts, eight heaps to a machine word.
//
// Values are then below 8, so a heap is a byte with one bit set, its options are the or of a few
// such bytes, and their mex is the lowest clear bit: ~x & (x + 1), for eight heaps at once.
// Amounts below 8 make a word depend on itself. Each round of recomputing it settles as many more
// bytes as the least amount, so a fixed number of rounds settles them all.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "takeaway/platform/vector.hpp"
#include "takeaway/sequence/value_store.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class byte_lanes {
 public:
  /// `amounts` is in rising order.
  static bool suits(std::span<const std::uint64_t> amounts, const value_store& values) noexcept {
    return !amounts.empty() && amounts.size() < 8 && amounts.back() <= chunk &&
           values.ceiling() <= 8;
  }

  /// Appends values until there are `size` or the meter stops.
  static void extend(std::span<const std::uint64_t> amounts, value_store& values, std::size_t size,
                     budget& meter) {
    const std::size_t history = std::max<std::size_t>(static_cast<std::size_t>(amounts.back()), 8);
    const std::size_t room = (std::min)(chunk, size - values.size() + 7);
    std::vector<std::uint8_t> buffer(history + 2 * room);
    std::uint8_t* bits = buffer.data() + history;
    std::uint8_t* numbers = bits + room;
    for (std::size_t back = 1; back <= (std::min)(history, values.size()); ++back) {
      *(bits - back) = static_cast<std::uint8_t>(1U << values[values.size() - back]);
    }
    std::size_t in_word = 0;
    while (in_word < amounts.size() && amounts[in_word] < 8) ++in_word;
    constexpr std::array<solver*, 8> routines{&solve<0>, &solve<1>, &solve<2>, &solve<3>,
                                              &solve<4>, &solve<5>, &solve<6>, &solve<7>};
    while (values.size() < size) {
      const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(
          {chunk, size - values.size(), meter.work_left() / heap_price + 1}));
      meter.report_heap(values.size());
      routines[in_word](amounts, bits, numbers, count);
      if (!values.append(numbers, count, meter) || !meter.charge(heap_price * count)) return;
      std::memmove(buffer.data(), buffer.data() + count, history);
    }
  }

 private:
  using solver = void(std::span<const std::uint64_t>, std::uint8_t*, std::uint8_t*, std::size_t);

  static constexpr std::size_t chunk = 8192;
  static constexpr std::uint64_t heap_price = 2;

  static constexpr std::uint64_t lowest_clear_bits(std::uint64_t word) noexcept {
    return ~word & (word + each_byte(1));
  }

  /// 1 in each byte whose one set bit is among `bits`.
  static constexpr std::uint64_t among(std::uint64_t word, std::uint64_t bits) noexcept {
    return (((word & each_byte(bits)) + each_byte(0x7f)) >> 7) & each_byte(1);
  }

  /// The first `InWord` amounts are those below 8.
  template <std::size_t InWord>
  static void solve(std::span<const std::uint64_t> amounts, std::uint8_t* bits,
                    std::uint8_t* numbers, std::size_t count) noexcept {
    const std::uint64_t least = amounts[0];
    std::array<std::uint64_t, InWord> shifts{};
    for (std::size_t i = 0; i != InWord; ++i) shifts[i] = 8 * amounts[i];
    std::uint64_t word = 0;
    load(word, bits - 8);
    for (std::size_t at = 0; at < count; at += 8) {
      std::uint64_t earlier = 0;
      for (const std::uint64_t amount : amounts.subspan(InWord))
        or_into(earlier, bits + at - amount);
      TAKEAWAY_UNROLL(8)
      for (const std::uint64_t shift : shifts) earlier |= word >> (64 - shift);
      word = lowest_clear_bits(earlier);
      for (std::uint64_t settled = least; InWord != 0 && settled < 8; settled += least) {
        std::uint64_t options = earlier;
        TAKEAWAY_UNROLL(8)
        for (const std::uint64_t shift : shifts) options |= word << shift;
        word = lowest_clear_bits(options);
      }
      store(bits + at, word);
      store(numbers + at, among(word, 0xaa) + 2 * among(word, 0xcc) + 4 * among(word, 0xf0));
    }
  }
};

}  // namespace takeaway::detail
