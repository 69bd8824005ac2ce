// The lost positions up to a bound.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/ledger.hpp"
#include "takeaway/game/game.hpp"
#include "takeaway/heaps/read_facts.hpp"
#include "takeaway/positions/position_rule.hpp"
#include "takeaway/search/state_rule.hpp"

namespace takeaway {
namespace detail {

/// The lists of a position, which is a vector of heaps or a vector of those.
template <class Position>
auto lists_of(Position& at) {
  if constexpr (heap_range<Position>) {
    return std::span(&at, 1);
  } else {
    return std::span(at);
  }
}

/// Counts through the positions up to a bound, as a number whose digits are the heaps. If the order
/// within a list does not matter, only the lists in falling order come: some order of a list fits a
/// bound just when that one fits the sorted bound.
template <class Position>
struct odometer {
  Position bound;
  bool is_unordered;
  Position at = bound;
  std::uint64_t count = 1;  ///< How many come, or fewer if the bounds of an unordered list differ.

  odometer(Position most, bool in_any_order) : bound(std::move(most)), is_unordered(in_any_order) {
    for (auto& list : lists_of(at)) std::fill(list.begin(), list.end(), 0);
    for (auto& list : lists_of(bound)) {
      if (is_unordered) lean_sort(list, std::greater<>());
      for (std::size_t i = 0; i < list.size(); ++i) {
        const std::uint64_t rank = is_unordered ? i + 1 : 1;
        count = saturating_product(count, saturating_sum(clamped(list[i]), rank)) / rank;
      }
    }
  }

  /// False after the last.
  bool advance() {
    for (std::size_t term = lists_of(at).size(); term-- > 0;) {
      auto& list = lists_of(at)[term];
      for (std::size_t i = list.size(); i-- > 0; list[i] = 0) {
        if (list[i] < lists_of(bound)[term][i] &&
            (!is_unordered || i == 0 || list[i] < list[i - 1])) {
          ++list[i];
          return true;
        }
      }
    }
    return false;
  }
};

template <class Game>
using rule_of = std::remove_cvref_t<decltype(std::declval<Game>().rule())>;

template <class Game>
concept is_played_on_heaps = !state_rule<rule_of<Game>>;

enum class cell_mark : std::uint8_t { unseen, on_path, outside, won, lost };

/// Goes through the options of a position in an array of marks, up to the first that is not won.
/// `Count` is the number of heaps, or 0 for any.
template <class Rule, std::size_t Count>
struct option_scan {
  using move = heap_move<std::uint64_t>;

  const Rule& rule;
  const std::uint64_t* sides;
  const cell_mark* marks;
  const std::vector<std::uint64_t>& at;
  std::vector<std::uint64_t>& next;
  move& of_two_heaps;
  std::uint64_t moves = 0;
  cell_mark last_mark = cell_mark::won;
  std::uint64_t last_cell = 0;

  TAKEAWAY_ALWAYS_INLINE TAKEAWAY_FLATTEN bool look(const move& made) {
    constexpr std::uint64_t most_moves = 1 << 24;  // between two looks at the meter
    const std::size_t count = Count != 0 ? Count : at.size();
    bool is_inside = ++moves < most_moves && made.heap < count && next.size() == count;
    for (const auto& more : made.also) is_inside = is_inside && more.heap < count;
    std::uint64_t cell = 0;
    if (is_inside) {
      for (std::size_t i = 0; i < count; ++i) next[i] = at[i];
      rule.apply(next, made);
      is_inside = next.size() == count;
      TAKEAWAY_UNROLL(2)
      for (std::size_t i = 0; i < count; ++i) {
        is_inside = is_inside && next[i] < sides[i];
        if (is_inside) cell = cell * sides[i] + next[i];
      }
    }
    if (is_inside && marks[cell] == cell_mark::won) [[likely]]
      return true;
    last_mark = is_inside ? marks[cell] : cell_mark::outside;
    last_cell = cell;
    return false;
  }

  /// The rule's `visit`. Braces prefer the call that is no template, which spares the allocation
  /// of a move that takes from two heaps.
  struct visitor {
    struct in_braces {
      std::size_t heap = 0;
      std::uint64_t take = 0;
      std::initializer_list<std::uint64_t> left = {};
      std::initializer_list<heap_take<std::uint64_t>> also = {};
    };
    option_scan& scan;

    TAKEAWAY_ALWAYS_INLINE TAKEAWAY_FLATTEN bool operator()(const in_braces& made) const {
      if (made.left.size() != 0 || made.also.size() > 1)
        return scan.look({made.heap, made.take, made.left, made.also});
      if (made.also.size() == 0) return scan.look({made.heap, made.take});
      scan.of_two_heaps.heap = made.heap;
      scan.of_two_heaps.take = made.take;
      scan.of_two_heaps.also[0] = *made.also.begin();
      return scan.look(scan.of_two_heaps);
    }
    TAKEAWAY_LAZY
    bool operator()(const move& made) const {
      return scan.look(made);
    }
  };
};

/// Says who wins many positions within a bound.
///
/// A search would pack and hash each option of a rule on a whole position. Here an option is a cell
/// of an array, and mostly one that is settled. The game is asked about a position that leads far
/// out of the array or round in a circle, and about all those of other rules.
template <class Game, class Position>
class outcome_grid {
 public:
  /// At least so many positions will be `asked` about. If those are too many, the meter stops.
  outcome_grid(const Game& played, Position bound, std::uint64_t asked, budget& meter)
      : played_(played), bound_(std::move(bound)), asked_(asked), meter_(meter) {
    static_cast<void>(meter.can_afford(saturating_product(asked, price::question)));
  }

  bool is_lost(const Position& at) {
    if constexpr (position_rule<rule_of<Game>> && heap_range<Position>) {
      if (std::exchange(is_new_, false) && played_.method_for(at) == method::search) {
        heaps sides;
        for (const auto& heap : bound_) sides.push_back(saturating_sum(clamped(heap), 1));
        start_anew(sides);
      }
      while (!marks_.empty()) {
        std::size_t cell = 0;
        for (std::size_t i = 0; i < at.size(); ++i)
          cell = static_cast<std::size_t>(cell * sides_[i] + clamped(at[i]));
        if (marks_[cell] >= mark::won) return marks_[cell] == mark::lost;
        if (!path_.push_back(cell, meter_)) return false;
        while (!path_.empty() && !meter_.stopped()) at.size() == 2 ? step<2>() : step<0>();
        if (meter_.stopped()) return false;
      }
    }
    return asks_if_lost(at);
  }

 private:
  using heaps = std::vector<std::uint64_t>;
  using mark = cell_mark;

  /// Changes nothing if the array would be too large, or if few of its cells would be asked about.
  TAKEAWAY_NOINLINE bool start_anew(const heaps& sides) {
    std::uint64_t cells = 1;
    for (const std::uint64_t side : sides) cells = saturating_product(cells, side);
    if (cells / 64 > asked_ || cells > meter_.bytes_allowed() / 2) return false;
    sides_ = sides;
    path_.cut_to(0);
    return marks_.assign(cells, meter_) || meter_.stopped();
  }

  /// Settles the last cell of the path, or goes on to its first option that is unseen. `Count` is
  /// the number of heaps, or 0 for any. The rule's loops are compiled into this.
  template <std::size_t Count>
  TAKEAWAY_FLATTEN TAKEAWAY_NOINLINE void step() {
    const std::size_t cell = path_.back();
    marks_[cell] = mark::on_path;
    heaps at(Count != 0 ? Count : sides_.size());
    std::uint64_t rest = cell;
    for (std::size_t i = at.size(); i-- > 0; rest /= sides_[i]) at[i] = rest % sides_[i];
    check_shape(played_.rule(), at);
    heaps next(at.size());
    heap_move<std::uint64_t> spare{0, 0, {}, {{0, 0}}};
    using scan_type = option_scan<rule_of<Game>, Count>;
    scan_type scan{played_.rule(), sides_.data(), marks_.data(), at, next, spare};
    played_.rule().for_each_move(std::as_const(at), typename scan_type::visitor{scan});

    const mark last = scan.last_mark;
    if (!meter_.charge(3 * price::allocation + scan.moves * price::listed_move)) return;
    if (last == mark::unseen) {
      static_cast<void>(path_.push_back(static_cast<std::size_t>(scan.last_cell), meter_));
    } else if (last != mark::outside || !grows_for(heaps(next))) {
      const bool loses = last == mark::won ? scan.moves != 0 || !played_.play().is_misere()
                                           : last != mark::lost && asks_if_lost(heaps(at));
      marks_[cell] = loses ? mark::lost : mark::won;
      path_.pop_back();
    }
  }

  /// Doubles the sides that the option lies beyond.
  TAKEAWAY_NOINLINE bool grows_for(const heaps& option) {
    heaps sides = sides_;
    for (std::size_t i = 0; i < sides.size() && option.size() == sides.size(); ++i) {
      if (option[i] >= sides[i]) sides[i] = saturating_product(option[i], 2);
    }
    return sides != sides_ && start_anew(sides);
  }

  TAKEAWAY_NOINLINE bool asks_if_lost(const auto& at) const {
    return played_.outcome(at) == outcome::loss;
  }

  const Game& played_;
  Position bound_;
  std::uint64_t asked_;
  budget& meter_;
  bool is_new_ = true;
  heaps sides_;
  counted_array<mark> marks_;
  counted_array<std::size_t> path_;  // each cell waits for the next, which is an option of it
};

/// Fewer heaps, then more of them in the earlier lists, then smaller heaps.
template <class Position>
bool is_listed_before(const Position& a, const Position& b) {
  std::ptrdiff_t surplus = 0;
  std::ptrdiff_t first_surplus = 0;
  for (std::size_t i = 0; i < lists_of(a).size(); ++i) {
    surplus += std::ssize(lists_of(a)[i]) - std::ssize(lists_of(b)[i]);
    if (first_surplus == 0) first_surplus = surplus;
  }
  return surplus != 0 ? surplus < 0 : first_surplus != 0 ? first_surplus > 0 : a < b;
}

template <class Game, class Position>
void for_each_lost(const Game& played, Position bound, bool is_unordered, budget& meter,
                   std::type_identity_t<function_ref<void(const Position&)>> visit) {
  odometer each(std::move(bound), is_unordered);
  outcome_grid grid(played, each.bound, each.count, meter);
  for (bool more = true; more && !meter.stopped(); more = each.advance()) {
    if (grid.is_lost(each.at) && !meter.stopped()) visit(each.at);
  }
}

}  // namespace detail

/// The lost positions in which no heap is larger than its counterpart in `bound`, fewest heaps and
/// then smallest first. Where order and empty heaps do not matter, each comes once, sorted and
/// without them.
template <class Game, class Position = detail::braced<Game>>
  requires detail::is_played_on_heaps<Game>
auto losing_positions(const Game& played, const Position& bound) {
  using position = typename Game::template position_type<Position>;
  constexpr std::uint64_t price_of_sorting = 500;
  return played.as_one_question([&](budget& meter) {
    std::vector<position> lost;
    if constexpr (position_facts::standard_form<detail::rule_of<Game>>)
      played.moves(bound, 1);  // has that fact checked, as the list relies on it
    detail::claim held;        // the list is the caller's afterwards
    const auto keep = [&](const position& at) {
      const std::uint64_t bytes = 3 * sizeof(position) + 2 * detail::bytes_behind(at);
      if (meter.charge(price_of_sorting) && held.add(bytes, meter))
        lost.push_back(played.simplified(at));
    };
    detail::for_each_lost(played, played.copy_of(bound), detail::is_sum_of_heaps(played.rule()),
                          meter, keep);
    std::sort(lost.begin(), lost.end(), detail::is_listed_before<position>);
    lost.erase(std::unique(lost.begin(), lost.end()), lost.end());
    return lost;
  });
}

/// Calls `visit` with each of them as it stands in the bound, so in every order, and keeps none.
template <class Game, class Position = detail::braced<Game>>
  requires detail::is_played_on_heaps<Game>
void losing_positions(const Game& played, const Position& bound, const auto& visit) {
  played.as_one_question([&](budget& meter) {
    detail::for_each_lost(played, played.copy_of(bound), false, meter, visit);
    return true;
  });
}

}  // namespace takeaway
