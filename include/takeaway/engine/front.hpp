// `game`, the one front door. It converts positions and moves, and leaves the rest to the engine
// that suits its rule. This header knows only the engine for closed forms; game.hpp adds the
// others.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/core/budget.hpp"
#include "takeaway/core/hash.hpp"
#include "takeaway/core/play.hpp"
#include "takeaway/engine/closed_form_heaps.hpp"
#include "takeaway/engine/heap_sum.hpp"
#include "takeaway/rules/nim.hpp"
#include "takeaway/rules/take_range.hpp"

namespace takeaway {
namespace detail {

/// Names the engine for a rule, and makes it. `braced` is what a position in braces becomes.
template <class Rule, class Play>
struct engine_for {
  static_assert(sizeof(Rule) == 0,
                "takeaway: a rule needs a const for_each_move(heap, take), or a type `state` and a "
                "const for_each_option(state, visit); rules beyond Nim need takeaway/takeaway.hpp");
  using type = heap_sum<closed_form_heaps<nim>>;
  using braced = std::vector<std::int64_t>;
  static type make(const Rule& rule, bool last_loses, const settings& chosen);
};

template <class Rule>
concept needs_no_table =
    std::same_as<Rule, nim> || std::same_as<Rule, take_range> || std::same_as<Rule, take_up_to>;

template <needs_no_table Rule, class Play>
struct engine_for<Rule, Play> {
  using type = heap_sum<closed_form_heaps<Rule>>;
  using braced = std::vector<std::int64_t>;
  static type make(const Rule& rule, bool last_loses, const settings& /*chosen*/) {
    return {{closed_form_heaps<Rule>(rule)}, last_loses};
  }
};

template <class Play>
concept grundy_values_need_normal_play = !std::same_as<Play, misere_play>;

struct game_access;

}  // namespace detail

/// A rule under a play convention.
///
/// A position is any range of integers, a range of those for a `sum`, or the `state` of a user's
/// own game. Every answer is exact. A question that needs more than the settings allow throws
/// `limit_error`, and the game stays usable. A game owns its caches, so even its const members
/// belong to one thread at a time.
template <class Rule, class Play = normal_play>
class game {
  static_assert(
      play_convention<Play>,
      "takeaway: the convention must be takeaway::normal, takeaway::misere or an any_play");

  using maker = detail::engine_for<Rule, Play>;
  using engine_type = typename maker::type;
  using braced = typename maker::braced;
  template <class Position>
  using view = typename engine_type::template view<Position>;
  static constexpr bool on_heaps = std::derived_from<engine_type, detail::heap_engine_base>;

 public:
  /// A `heap_move`, or the next state in a user's own game.
  template <class Position>
  using move_type = typename view<Position>::move;

  /// What `after` returns: a `std::vector` of heaps, of lists of heaps, or a state.
  template <class Position>
  using position_type = typename view<Position>::owned;

  explicit game(Rule rule = {}, Play play = {}, takeaway::settings chosen = {})
      : rule_(std::move(rule)), play_(play), settings_(std::move(chosen)) {}

  /// A copy starts with empty caches.
  game(const game& other) : game(other.rule_, other.play_, other.settings_) {}
  game(game&&) noexcept = default;
  game& operator=(const game& other) { return this == &other ? *this : *this = game(other); }
  game& operator=(game&&) noexcept = default;
  ~game() = default;

  const Rule& rule() const noexcept { return rule_; }
  Play play() const noexcept { return play_; }
  const takeaway::settings& settings() const noexcept { return settings_; }

  /// Raises or lowers the limits, and keeps what is computed so far.
  void set_limits(std::uint64_t max_work, std::uint64_t max_bytes) noexcept {
    settings_.max_work = max_work;
    settings_.max_bytes = max_bytes;
  }

  /// Who wins with best play, for the player to move.
  template <class Position = braced>
  takeaway::outcome outcome(const Position& at) const {
    if constexpr (may_be_nim<Position>) {
      if (engine().is_nim()) {
        return detail::loss_if(detail::is_lost(detail::total_nim_heaps(at), is_misere()));
      }
    }
    question meter(*this);
    return engine().outcome_of(read(at), meter);
  }

  /// The Grundy value. Misère play has none: this does not compile for `misere`, and throws
  /// `input_error` if an `any_play` turns out to be misère.
  template <class Position = braced>
    requires detail::grundy_values_need_normal_play<Play>
  basic_nimber<typename view<Position>::number> grundy(const Position& at) const {
    if (is_misere()) {
      throw input_error("Grundy values belong to normal play, and this game is misère");
    }
    if constexpr (may_be_nim<Position>) {
      if (engine().is_nim()) return nim_sum(at);
    }
    question meter(*this);
    return basic_nimber<typename view<Position>::number>(engine().grundy(read(at), meter));
  }

  /// The first winning move in the fixed order. Empty only if there is none.
  template <class Position = braced>
  std::optional<move_type<Position>> winning_move(const Position& at) const {
    using inner_move = typename view<Position>::inner_move;
    std::optional<move_type<Position>> first;
    const auto keep = [&](inner_move move) {
      first = view<Position>::write_move(std::move(move));
      return false;
    };
    question meter(*this);
    engine().for_each_winning_move(read(at), meter, detail::function_ref<bool(inner_move)>(keep));
    return first;
  }

  /// The first `cap` winning moves. A huge heap can have astronomically many.
  template <class Position = braced>
  move_list<move_type<Position>> winning_moves(const Position& at,
                                               std::size_t cap = default_move_cap) const {
    return list<Position>(cap, [&](detail::budget& meter, auto visit) {
      return engine().for_each_winning_move(read(at), meter, visit);
    });
  }

  /// The first `cap` legal moves.
  template <class Position = braced>
  move_list<move_type<Position>> moves(const Position& at,
                                       std::size_t cap = default_move_cap) const {
    return list<Position>(cap, [&](detail::budget& meter, auto visit) {
      return engine().for_each_move(read(at), meter, visit);
    });
  }

  /// Whether no move is legal.
  template <class Position = braced>
  bool is_over(const Position& at) const {
    return !moves(at, 0).truncated;
  }

  /// The position after `move`. Throws `illegal_move`, with the reason, if the rule forbids it.
  template <class Position = braced, class Move = move_type<Position>>
  position_type<Position> after(const Position& at, const Move& move) const {
    auto next = read(at);
    question meter(*this);
    engine().apply(next, view<Position>::read_move(move), meter);
    return view<Position>::write(std::move(next), engine().term_count());
  }

  /// `after`, in place. If it throws, the position is as it was.
  template <class Position, class Move = move_type<Position>>
  void apply(Position& at, const Move& move) const {
    view<Position>::assign(at, after(at, move));
  }

  // Heaps in braces keep their own type when they all have the same.
  template <heap_type H>
    requires on_heaps
  auto outcome(std::initializer_list<H> heaps) const {
    return outcome(std::span<const H>(heaps));
  }
  template <heap_type H>
    requires on_heaps && detail::grundy_values_need_normal_play<Play>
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

 private:
  friend struct detail::game_access;

  /// The budget of one question. It adds what it spent to the game's total.
  struct question : detail::budget {
    std::uint64_t& total;

    explicit question(const game& asked) : budget(asked.settings_), total(asked.work_done_) {}
    question(const question&) = delete;
    question& operator=(const question&) = delete;
    ~question() { total += 100 + work_done(); }
  };

  template <class Position>
  static constexpr bool may_be_nim =
      detail::heap_range<Position> && requires(engine_type& each) { each.is_nim(); };

  bool is_misere() const noexcept {
    if constexpr (play_convention<Play>) return play_.is_misere();
    return false;
  }

  engine_type& engine() const {
    if (!engine_) engine_.emplace(maker::make(rule_, is_misere(), settings_));
    return *engine_;
  }

  template <class Position>
  auto read(const Position& at) const {
    return view<Position>::read(at, engine().term_count());
  }

  template <class Position, class Scan>
  move_list<move_type<Position>> list(std::size_t cap, Scan scan) const {
    using inner_move = typename view<Position>::inner_move;
    move_list<move_type<Position>> found;
    question meter(*this);
    std::uint64_t bytes = 0;
    const auto keep = [&](inner_move move) {
      if (found.size() == cap) return false;
      const std::uint64_t size = 2 * sizeof move + detail::bytes_behind(move);
      meter.spend(size / 4);
      meter.hold(bytes += size);
      found.push_back(view<Position>::write_move(std::move(move)));
      return true;
    };
    found.truncated = !scan(meter, detail::function_ref<bool(inner_move)>(keep));
    return found;
  }

  Rule rule_;
  Play play_;
  takeaway::settings settings_;
  mutable std::optional<engine_type> engine_;
  mutable std::uint64_t work_done_ = 0;
};

}  // namespace takeaway
