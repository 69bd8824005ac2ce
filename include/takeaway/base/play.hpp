// The play conventions, and what is proved under them: outcomes and periods.
#pragma once

#include <concepts>
#include <cstdint>
#include <iosfwd>

#include "takeaway/base/heap.hpp"

namespace takeaway {

/// With best play, for the player to move.
enum class outcome { loss, win };

template <class Char, class Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             outcome result) {
  return out << (result == outcome::win ? "win" : "loss");
}

/// The player who makes the last move wins.
struct normal_play {
  static constexpr bool is_misere() noexcept { return false; }
};

/// The player who makes the last move loses.
struct misere_play {
  static constexpr bool is_misere() noexcept { return true; }
};

inline constexpr normal_play normal{};
inline constexpr misere_play misere{};

/// A convention chosen at run time.
class any_play {
 public:
  constexpr any_play() noexcept = default;
  constexpr any_play(normal_play /*play*/) noexcept {}
  constexpr any_play(misere_play /*play*/) noexcept : misere_(true) {}

  constexpr bool is_misere() const noexcept { return misere_; }

 private:
  bool misere_ = false;
};

template <class T>
concept play_convention =
    std::same_as<T, normal_play> || std::same_as<T, misere_play> || std::same_as<T, any_play>;

/// What proved an answer.
enum class method {
  nim_sum,          ///< Sprague-Grundy: the exclusive or of the heaps' values.
  bouton_rule,      ///< The misère form of the nim-sum, for rules where it is proved.
  misere_quotient,  ///< A checked misère quotient.
  closed_form,      ///< A theorem about this game.
  search,           ///< Exhaustive search.
};

namespace detail {

constexpr outcome loss_if(bool lost) noexcept { return lost ? outcome::loss : outcome::win; }

}  // namespace detail

/// X(n + length) = X(n) + saltus for every heap n >= start. Both `start`, the preperiod, and
/// `length` are the least that hold, with heaps counted from 0.
struct period {
  std::uint64_t start = 0;
  std::uint64_t length = 1;
  std::uint64_t saltus = 0;

  /// The heap below start + length that stands where `heap` does in the period.
  constexpr std::uint64_t fold(std::uint64_t heap) const noexcept {
    return heap < start ? heap : start + (heap - start) % length;
  }

  friend constexpr bool operator==(const period&, const period&) = default;
};

namespace detail {

/// G(heap), given `value(n)` for the heaps below the end of the period's first round.
template <heap_type N, class Value>
constexpr N value_through(const period& cycle, const N& heap, Value value) {
  if (heap < cycle.start) return N(value(clamped(heap)));
  const N past = heap - cycle.start;
  const N first(value(cycle.start + remainder(past, cycle.length)));
  return cycle.saltus == 0 ? first : N(first + past / cycle.length * cycle.saltus);
}

}  // namespace detail
}  // namespace takeaway
