// The lost positions up to a bound.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/ledger.hpp"
#include "takeaway/game/game.hpp"
#include "takeaway/heaps/read_facts.hpp"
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
  /// Starts with every heap at `least`. If the order within a list does not matter, only the lists
  /// in falling order come. Some order of a list fits the bound just when that one fits it, sorted.
  odometer(Position bound, bool is_unordered, const heap& least = 0)
      : at_(std::move(bound)), least_(least) {
    if constexpr (heap_range<Position>) {
      add_list(at_, is_unordered);
    } else {
      for (list& heaps : at_) add_list(heaps, is_unordered);
    }
  }
  odometer(const odometer&) = delete;
  odometer& operator=(const odometer&) = delete;

  /// Calls `visit` with each lost position, until the meter stops.
  template <class Game, class Visit>
  void for_each_lost(const Game& played, budget& meter, Visit visit) {
    if (!meter.can_afford(saturating_product(least_count(), price::question))) return;
    do {
      if (played.outcome(at_) == outcome::loss) visit(at_);
    } while (!meter.stopped() && advance());
  }

 private:
  /// How many positions come. More do if the bounds of an unordered list differ.
  std::uint64_t least_count() const {
    std::uint64_t count = 1;
    for (const digit& each : digits_) {
      const std::uint64_t sizes = saturating_sum(clamped(heap(each.bound - least_)), each.rank);
      count = saturating_product(count, sizes) / each.rank;
    }
    return count;
  }

  /// False after the last position.
  bool advance() {
    for (std::size_t i = digits_.size(); i-- > 0;) {
      heap& size = *digits_[i].size;
      if (size < digits_[i].bound && (digits_[i].rank == 1 || size < *digits_[i - 1].size)) {
        ++size;
        return true;
      }
      size = least_;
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
      digits_.push_back({&heaps[i], std::exchange(heaps[i], least_), is_unordered ? i + 1 : 1});
    }
  }

  Position at_;
  heap least_;
  std::vector<digit> digits_;
};

template <class Game>
concept is_played_on_heaps =
    !state_rule<std::remove_cvref_t<decltype(std::declval<Game>().rule())>>;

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
    detail::odometer positions(played.copy_of(bound), detail::is_sum_of_heaps(played.rule()));
    detail::claim held;  // the list is the caller's afterwards
    positions.for_each_lost(played, meter, [&](const position& at) {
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
