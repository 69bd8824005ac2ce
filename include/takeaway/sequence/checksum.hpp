// The checksum of a run of values: h = h * 1000003 + value, in 64 bits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "takeaway/base/powers.hpp"
#include "takeaway/platform/lazy.hpp"
#include "takeaway/platform/vector.hpp"

namespace takeaway::detail {

inline constexpr std::uint64_t checksum_base = 1'000'003;

/// What a checksum has been multiplied by, `count` values later.
TAKEAWAY_LAZY
std::uint64_t checksum_weight(std::uint64_t count) {
  return power(std::uint64_t{1}, checksum_base, count, std::multiplies<>{});
}

/// Horner's rule on pieces. Within a piece the weights are cut into signed 16-bit digits, which
/// turns the sum into four dot products of the kind that compilers vectorise.
struct extend_checksum {
  static constexpr std::size_t piece = 128;

  struct weights {
    std::array<std::array<std::int16_t, piece>, 4> digits{};
    std::array<std::uint64_t, piece> whole{};
    std::uint64_t of_piece = 1;
  };

  static constexpr weights make_weights() noexcept {
    weights made;
    for (std::size_t i = piece; i-- > 0; made.of_piece *= checksum_base) {
      std::uint64_t rest = made.whole[i] = made.of_piece;
      for (auto& digit : made.digits) {
        digit[i] = static_cast<std::int16_t>(rest);
        rest = (rest - static_cast<std::uint64_t>(digit[i])) >> 16;
      }
    }
    return made;
  }

  template <std::size_t Width, class Value>
  TAKEAWAY_VECTOR_BODY static std::uint64_t run(const weights& weight, std::uint64_t sum,
                                                std::span<const Value> values) {
    for (; values.size() >= piece; values = values.subspan(piece)) {
      const Value* value = values.data();
      std::uint64_t part = 0;
      if constexpr (sizeof(Value) == 1 && Width > 8) {
        std::array<std::int32_t, 4> dot{};
        for (std::size_t i = 0; i < piece; ++i) {
          TAKEAWAY_UNROLL(4)
          for (std::size_t d = 0; d < 4; ++d)
            dot[d] += std::int16_t{value[i]} * weight.digits[d][i];
        }
        TAKEAWAY_UNROLL(4)
        for (std::size_t d = 0; d < 4; ++d) part += static_cast<std::uint64_t>(dot[d]) << 16 * d;
      } else {
        TAKEAWAY_UNROLL(8)
        for (std::size_t i = 0; i < piece; ++i) part += value[i] * weight.whole[i];
      }
      sum = sum * weight.of_piece + part;
    }
    for (const Value value : values) sum = sum * checksum_base + value;
    return sum;
  }
};

template <class Value>
std::uint64_t add_to_checksum(std::uint64_t sum, std::span<const Value> values, kernel chosen) {
  static constexpr extend_checksum::weights weights = extend_checksum::make_weights();
  return dispatch<extend_checksum>(sizeof(Value) == 1 ? chosen : kernel::scalar, weights, sum,
                                   values);
}

}  // namespace takeaway::detail
