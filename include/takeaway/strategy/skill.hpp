#pragma once

#include <cstdint>
#include <string>

#include "takeaway/strategy/optimal.hpp"

namespace takeaway {

/// Plays as `optimal` with a given probability. Otherwise it makes a random losing move, if there
/// is one.
class skill {
 public:
  /// The probability is kept to nine decimals, so 0.7 is exactly 7/10 in exact odds.
  constexpr explicit skill(double probability) {
    if (!(probability >= 0) || probability > 1) {
      detail::raise(
          input_error("a skill must be from 0 to 1, but it is " + std::to_string(probability)));
    }
    billionths_ = (static_cast<std::uint64_t>(probability * 2 * billion) + 1) / 2;
  }

  constexpr double probability() const noexcept {
    return static_cast<double>(billionths_) / billion;
  }

  TAKEAWAY_LAZY
  std::string name() const {
    if (billionths_ % billion == 0) return billionths_ == 0 ? "skill:0" : "skill:1";
    const std::string decimals = detail::decimal(billion + billionths_).substr(1);
    return detail::joined({"skill:0.", decimals.substr(0, decimals.find_last_not_of('0') + 1)});
  }

  template <class Game, class Position = detail::braced<Game>, source_or_generator Generator>
  choice<Game, Position> operator()(const Game& played, const Position& at,
                                    Generator& generator) const {
    auto&& source = detail::source_of(generator);
    if (!source.chance(billionths_, billion)) {
      if (auto mistake = detail::random_mistake(played, at, source)) return mistake;
    }
    return optimal{}(played, at, source);
  }

  friend bool operator==(const skill&, const skill&) = default;

 private:
  static constexpr std::uint64_t billion = 1'000'000'000;

  std::uint64_t billionths_ = 0;
};

inline constexpr skill easy{0.3};
inline constexpr skill medium{0.65};
inline constexpr skill hard{0.9};

}  // namespace takeaway
