// `game`, the one front door. It converts positions and moves, gives each question a budget, and
// leaves the rest to the engine that the rule gets (see engine.hpp).
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/ledger.hpp"
#include "takeaway/game/engine.hpp"
#include "takeaway/game/question.hpp"

namespace takeaway {
namespace detail {

/// What a position in braces becomes for `Game`.
template <class Game>
using braced = typename Game::default_position;

}  // namespace detail

/// A rule under a play convention.
///
/// A position is any range of heaps, a range of those for a `sum`, the coins that show heads, the
/// `state` of a user's own game, or a tuple of positions for a `compound`. Every answer is exact. A
/// question that needs more than the settings allow raises `limit_error`, and the game stays
/// usable. A game owns its caches, so even its const members belong to one thread at a time.
template <class Rule, class Play = normal_play>
class game : public detail::questions {
  static_assert(
      play_convention<Play>,
      "takeaway: the convention must be takeaway::normal, takeaway::misere or an any_play");

  using engine_type = detail::engine_for<Rule, Play>;
  static_assert(
      requires { sizeof(engine_type); },
      "takeaway: include the header for this kind of rule, or takeaway/game.hpp");
  template <class Position>
  using view = typename engine_type::template view<Position>;
  static constexpr bool on_heaps = std::derived_from<engine_type, detail::heap_engine_base>;

 public:
  /// What a position in braces becomes.
  using default_position = typename engine_type::braced;

  /// A `heap_move`, or the next state in a user's own game.
  template <class Position>
  using move_type = typename view<Position>::move;

  /// What `after` returns: a `std::vector` of heaps, of lists of heaps, or a state.
  template <class Position>
  using position_type = typename view<Position>::owned;

  /// The integer type of a position's Grundy values.
  template <class Position>
  using value_type = typename view<Position>::number;

  explicit game()
    requires std::default_initializable<Rule>
      : game(Rule{}) {}
  explicit game(Rule rule, Play play = {}, takeaway::settings chosen = {})
      : questions(std::move(chosen)), rule_(std::move(rule)), play_(play) {}

  /// A copy starts with empty caches.
  game(const game& other) : game(other.rule_, other.play_, other.settings()) {}
  game(game&&) noexcept = default;
  game& operator=(const game& other) { return this == &other ? *this : *this = game(other); }
  game& operator=(game&&) noexcept = default;
  ~game() = default;

  const Rule& rule() const noexcept { return rule_; }
  Play play() const noexcept { return play_; }

  /// Who wins with best play, for the player to move.
  template <class Position = default_position>
  takeaway::outcome outcome(const Position& at) const {
    return at_hand_or(
        at,
        [&](auto& /*sum*/, const auto& totals) {
          return detail::loss_if(totals.is_lost(is_misere()));
        },
        [&](auto& inner, budget& meter) {
          return detail::answer::outcome_of(engine(), inner, meter);
        });
  }

  /// The Grundy value. Misère play has none: this does not compile for `misere`, and raises
  /// `input_error` if an `any_play` turns out to be misère.
  template <class Position = default_position>
  basic_nimber<value_type<Position>> grundy(const Position& at) const {
    static_assert(!std::same_as<Play, misere_play>,
                  "takeaway: misere play has no Grundy values, so ask for outcome or winning_move");
    if (is_misere()) {
      detail::raise(input_error("Grundy values belong to normal play, and this game is misère"));
    }
    return basic_nimber<value_type<Position>>(at_hand_or(
        at, [](auto& /*sum*/, const auto& totals) { return totals.sum; },
        [&](auto& inner, budget& meter) {
          return detail::answer::grundy(engine(), inner, meter);
        }));
  }

  /// The first winning move in the fixed order. Empty only if there is none.
  template <class Position = default_position>
  std::optional<move_type<Position>> winning_move(const Position& at) const {
    return at_hand_or(
        at,
        [&](auto& sum, const auto& totals) {
          return sum.first_winning_move(at, totals, is_misere(), settings());
        },
        [&](auto& inner, budget& meter) {
          std::optional<move_type<Position>> first;
          detail::answer::for_each_move_to(engine(), inner, 0, meter, [&]<class Move>(Move&& move) {
            first.emplace(view<Position>::write_move(std::forward<Move>(move)));
            return false;
          });
          return first;
        });
  }

  /// The first `cap` winning moves. A huge heap can have astronomically many.
  template <class Position = default_position>
  move_list<move_type<Position>> winning_moves(const Position& at,
                                               std::size_t cap = default_move_cap) const {
    return collect(at, cap, [&](auto& inner, budget& meter, const auto& keep) {
      return detail::answer::for_each_move_to(engine(), inner, 0, meter, keep);
    });
  }

  /// The first `cap` legal moves. Those of a heap or a state past `most_read` are ignored.
  template <class Position = default_position>
  move_list<move_type<Position>> moves(const Position& at, std::size_t cap = default_move_cap,
                                       std::uint64_t most_read = unlimited) const {
    return collect(at, cap, [&](auto& inner, budget& meter, const auto& keep) {
      meter.read_at_most(most_read);
      return detail::answer::for_each_move(engine(), inner, meter, keep);
    });
  }

  /// Whether no move is legal.
  template <class Position = default_position>
  bool is_over(const Position& at) const {
    return !ask(at, [&](auto& inner, budget& meter) {
      return detail::answer::has_move(engine(), inner, meter);
    });
  }

  /// Whether `after` would accept the move.
  template <class Position = default_position, class Move = move_type<Position>>
  bool is_legal(const Position& at, const Move& move) const {
    return ask(at, [&](auto& inner, budget& meter) {
      return why_illegal<Position>(inner, move, meter, [](const auto& /*legal*/) {}).empty();
    });
  }

  /// The position after `move`. Raises `illegal_move`, with the reason, if the rule forbids it.
  template <class Position = default_position, class Move = move_type<Position>>
  position_type<Position> after(const Position& at, const Move& move) const {
    auto next = read(at);
    questions::ask(price_of<Position>(next), [&](budget& meter) {
      const std::string fault = why_illegal<Position>(next, move, meter, [&](const auto& legal) {
        detail::answer::apply(engine(), next, legal);
      });
      if (!fault.empty() && !meter.stopped()) detail::raise(illegal_move(fault));
      return true;
    });
    return write<Position>(std::move(next));
  }

  /// `after`, in place. After an error the position is as it was.
  template <class Position, class Move = move_type<Position>>
  void apply(Position& at, const Move& move) const {
    constexpr bool is_const = std::same_as<Position, const position_type<Position>>;
    static_assert(!is_const, "takeaway: apply changes the position, so for a const one use after");
    if constexpr (!is_const) view<Position>::assign(at, after(at, move));
  }

  /// Uniform over the legal moves, mostly without listing them. Empty only if there is none.
  /// Where they must be listed, `most_read` is as for `moves`.
  template <class Position = default_position, random_source Source>
  std::optional<move_type<Position>> random_move(const Position& at, Source& source,
                                                 std::uint64_t most_read = unlimited) const {
    return ask(at, [&](auto& inner, budget& meter) -> std::optional<move_type<Position>> {
      meter.read_at_most(most_read);
      if (!detail::answer::has_move(engine(), inner, meter) || meter.stopped()) return std::nullopt;
      return view<Position>::write_move(
          detail::answer::random_move(engine(), inner, source, meter));
    });
  }

  /// The position as the type that `after` returns.
  template <class Position = default_position>
  position_type<Position> copy_of(const Position& at) const {
    return write<Position>(read(at));
  }

  /// The same game in a standard form, such as with the heaps sorted and none empty.
  template <class Position = default_position>
  position_type<Position> simplified(const Position& at) const {
    auto inner = read(at);
    detail::answer::simplify(engine(), inner);
    return write<Position>(std::move(inner));
  }

  /// What proves the answers for this position.
  template <class Position = default_position>
  takeaway::method method_for(const Position& at) const {
    return ask(at, [&](auto& inner, budget& meter) {
      return detail::answer::method_for(engine(), inner, meter);
    });
  }

  /// The Grundy value in normal play of each heap, of each coin that shows heads, or of each term
  /// of a compound. Empty for other games.
  template <class Position = default_position>
  std::vector<value_type<Position>> heap_values(const Position& at) const {
    return ask_if_known<std::vector<value_type<Position>>>(
        at, [](auto& of, auto&... given) { return of.heap_values(given...); });
  }

  /// The period of the Grundy values of single heaps, if the questions so far have proved one.
  std::optional<period> known_period() const {
    return detail::answer::put_to<std::optional<period>>(
        engine(), [](auto& of) { return of.known_period(); });
  }

  /// Whether the game is a sum of heaps for which Bouton's rule of misère Nim is proved.
  template <class Position = default_position>
  bool obeys_bouton(const Position& at) const {
    return ask_if_known<bool>(at,
                              [](auto& of, auto&... given) { return of.obeys_bouton(given...); });
  }

  /// The name of each heap's element, and last of their product. Empty unless a quotient decides.
  template <class Position = default_position>
  std::vector<std::string> quotient_elements(const Position& at) const {
    return ask_if_known<std::vector<std::string>>(
        at, [](auto& of, auto&... given) { return of.quotient_elements(given...); });
  }

  /// The names of the products that lose. Empty unless a quotient decides.
  template <class Position = default_position>
  std::vector<std::string> losing_products(const Position& at) const {
    return ask_if_known<std::vector<std::string>>(
        at, [](auto& of, auto&... given) { return of.losing_products(given...); });
  }

  /// For the library's own use: what an analysis keeps from one question to the next.
  detail::any_owned& notes() const noexcept { return notes_; }

  // Heaps in braces keep their own type when they all have the same.
  template <heap_type H>
    requires on_heaps
  auto outcome(std::initializer_list<H> heaps) const {
    return outcome(std::span<const H>(heaps));
  }
  template <heap_type H>
    requires on_heaps
  auto grundy(std::initializer_list<H> heaps) const {
    return grundy(std::span<const H>(heaps));
  }
  template <heap_type H>
    requires on_heaps
  auto winning_move(std::initializer_list<H> heaps) const {
    return winning_move(std::span<const H>(heaps));
  }
  template <heap_type H>
    requires on_heaps
  auto winning_moves(std::initializer_list<H> heaps, std::size_t cap = default_move_cap) const {
    return winning_moves(std::span<const H>(heaps), cap);
  }
  template <heap_type H>
    requires on_heaps
  auto moves(std::initializer_list<H> heaps, std::size_t cap = default_move_cap) const {
    return moves(std::span<const H>(heaps), cap);
  }
  template <heap_type H>
    requires on_heaps
  bool is_over(std::initializer_list<H> heaps) const {
    return is_over(std::span<const H>(heaps));
  }
  template <heap_type H, class Move = heap_move<H>>
    requires on_heaps
  bool is_legal(std::initializer_list<H> heaps, const Move& move) const {
    return is_legal(std::span<const H>(heaps), move);
  }

 private:
  bool is_misere() const noexcept {
    if constexpr (play_convention<Play>) return play_.is_misere();
    return false;
  }

  engine_type& engine() const {
    if (!engine_) [[unlikely]]
      detail::answer::start(engine_, rule_, is_misere(), settings());
    return *engine_;
  }

  template <class Position>
  auto read(const Position& at) const {
    static_assert(std::same_as<engine_type, detail::no_engine> ||
                  detail::stands_for_others<engine_type> ||
                  detail::engine_on<engine_type, Position>);
    return view<Position>::read(at, engine().term_count());
  }

  template <class Position, class Inner>
  position_type<Position> write(Inner&& inner) const {
    return view<Position>::write(std::forward<Inner>(inner), engine().term_count());
  }

  template <class Position, class Inner>
  static std::uint64_t price_of(const Inner& inner) {
    return detail::price::question + detail::price::heap_read * view<Position>::words(inner);
  }

  /// Returns `answer(position in the engine's form, budget)`.
  template <class Position, class Answer>
  TAKEAWAY_NOINLINE auto ask(const Position& at, Answer answer) const {
    auto inner = read(at);
    return questions::ask(price_of<Position>(inner),
                          [&](budget& meter) { return answer(inner, meter); });
  }

  /// The first `cap` moves that `list(position, budget, visitor)` gives.
  template <class Position, class List>
  move_list<move_type<Position>> collect(const Position& at, std::size_t cap,
                                         const List& list) const {
    return ask(at, [&](auto& inner, budget& meter) {
      move_list<move_type<Position>> found;
      detail::claim held;
      found.truncated = !list(inner, meter, [&]<class Move>(Move&& move) {
        const std::uint64_t size = 2 * sizeof move + view<Position>::move_bytes(move);
        // A long list lies in memory that the system has yet to hand out.
        const bool is_long = found.size() >= 4096;
        const std::uint64_t steps = is_long ? size : size / detail::price::bytes_copied_a_step;
        if (found.size() == cap || !meter.charge(steps) || !held.add(size, meter)) return false;
        found.push_back(view<Position>::write_move(std::forward<Move>(move)));
        return true;
      });
      return found;
    });
  }

  template <class Reply, class Position>
  Reply ask_if_known(const Position& at, const auto& question) const {
    return ask(at, [&](auto& inner, budget& meter) {
      return detail::answer::put_to<Reply>(engine(), question, inner, meter);
    });
  }

  /// Returns `by_totals(sum of heaps, its totals)` if the values that are already known decide,
  /// which takes no copy of the position. Otherwise it is `ask(at, answer)`.
  template <class Position, class ByTotals, class Answer>
  TAKEAWAY_ALWAYS_INLINE auto at_hand_or(const Position& at, const ByTotals& by_totals,
                                         const Answer& answer) const {
    if constexpr (!detail::heap_range<Position> || !requires { engine().plain_sum(); }) {
      return ask(at, answer);
    } else if constexpr (engine_type::is_always_at_hand) {
      const auto totals = engine().totals_at_hand(at);
      if (!is_shared() || pay(price_of<Position>(at))) {
        return by_totals(engine(), *totals);
      }
      return decltype(by_totals(engine(), *totals)){};
    } else {
      auto* const sum = is_shared() ? nullptr : engine().plain_sum();
      const auto totals = sum != nullptr ? sum->totals_at_hand(at) : std::nullopt;
      return totals ? by_totals(*sum, *totals) : ask(at, answer);
    }
  }

  /// Empty for a legal move, which `use` is then given in the engine's form.
  template <class Position, class Inner, class Move>
  std::string why_illegal(const Inner& inner, const Move& move, budget& meter,
                          const auto& use) const {
    std::string fault;
    if constexpr (detail::check_move<view<Position>, Move>()) {
      const auto own = view<Position>::read_move(move, fault);
      if (fault.empty()) fault = detail::answer::why_illegal(engine(), inner, own, meter);
      if (fault.empty() && !meter.stopped()) use(own);
    }
    return fault;
  }

  Rule rule_;
  Play play_;
  mutable detail::owned<engine_type> engine_;
  mutable detail::any_owned notes_;
};

}  // namespace takeaway
