// The play conventions, and the outcome of a position.
#pragma once

#include <concepts>
#include <iosfwd>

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
}  // namespace takeaway
