// The lost positions up to a bound.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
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

/// Counts through the positions up to a bound, as through a number whose digits are the heaps.
/// `Position` is a vector of heaps, or a vector of those.
template <class Position>
class odometer {
  using list = std::conditional_t<heap_range<Position>, Position, typename Position::value_type>;
  using heap = typename list::value_type;

 public:
  /// Starts with every heap at 0. If the order within a list does not matter, only the lists
  /// in falling order come. Some order of a list fits the bound just when that one fits it, sorted.
  odometer(Position bound, bool is_unordered) : at_(std::move(bound)) {
    if constexpr (heap_range<Position>) {
      add_list(at_, is_unordered);
    } else {
      for (list& heaps : at_) add_list(heaps, is_unordered);
    }
  }
  odometer(const odometer&) = delete;
  odometer& operator=(const odometer&) = delete;

  /// Calls `visit` with each position, until the meter stops.
  template <class Visit>
  void for_each(budget& meter, Visit visit) {
    if (!meter.can_afford(saturating_product(least_count(), price::question))) return;
    do {
      visit(at_);
    } while (!meter.stopped() && advance());
  }

  /// How many positions come. More do if the bounds of an unordered list differ.
  std::uint64_t least_count() const {
    std::uint64_t count = 1;
    for (const digit& each : digits_) {
      const std::uint64_t sizes = saturating_sum(clamped(each.bound), each.rank);
      count = saturating_product(count, sizes) / each.rank;
    }
    return count;
  }

 private:
  /// False after the last position.
  bool advance() {
    for (std::size_t i = digits_.size(); i-- > 0;) {
      heap& size = *digits_[i].size;
      if (size < digits_[i].bound && (digits_[i].rank == 1 || size < *digits_[i - 1].size)) {
        ++size;
        return true;
      }
      size = 0;
    }
    return false;
  }

  struct digit {
    heap* size;
    heap bound;
    std::size_t rank;  // from 1, among the heaps that are kept in falling order
  };

  void add_list(list& heaps, bool is_unordered) {
    if (is_unordered) std::sort(heaps.rbegin(), heaps.rend());
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      digits_.push_back({&heaps[i], std::exchange(heaps[i], 0), is_unordered ? i + 1 : 1});
    }
  }

  Position at_;
  std::vector<digit> digits_;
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
  /// About so many positions will be `asked` about.
  outcome_grid(const Game& played, Position bound, std::uint64_t asked, budget& meter)
      : played_(played), bound_(std::move(bound)), asked_(asked), meter_(meter) {}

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
  if constexpr (heap_range<Position>) {
    if (a.size() != b.size()) return a.size() < b.size();
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
  } else {
    std::ptrdiff_t surplus = 0;
    for (std::size_t i = 0; i < a.size(); ++i) surplus += std::ssize(a[i]) - std::ssize(b[i]);
    if (surplus != 0) return surplus < 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (a[i].size() != b[i].size()) return a[i].size() > b[i].size();
    }
    const auto differ = std::mismatch(a.begin(), a.end(), b.begin());
    return differ.first != a.end() && is_listed_before(*differ.first, *differ.second);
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
    const position most = played.copy_of(bound);
    detail::odometer positions(most, detail::is_sum_of_heaps(played.rule()));
    detail::outcome_grid grid(played, most, positions.least_count(), meter);
    if constexpr (position_facts::standard_form<detail::rule_of<Game>>)
      played.moves(most, 1);  // has that fact checked, as the list relies on it
    detail::claim held;       // the list is the caller's afterwards
    positions.for_each(meter, [&](const position& at) {
      if (!grid.is_lost(at)) return;
      const std::uint64_t bytes = 3 * sizeof(position) + 2 * detail::bytes_behind(at);
      if (meter.charge(price_of_sorting) && held.add(bytes, meter))
        lost.push_back(played.simplified(at));
    });
    std::sort(lost.begin(), lost.end(), detail::is_listed_before<position>);
    lost.erase(std::unique(lost.begin(), lost.end()), lost.end());
    return lost;
  });
}

}  // namespace takeaway
