#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/engine/game.hpp"

namespace takeaway {
namespace detail {

template <class Game>
concept is_played_on_heaps =
    !state_rule<std::remove_cvref_t<decltype(std::declval<Game>().rule())>>;

/// The heaps of a position in the order in which a move counts them, each with its list's index.
template <class Position>
auto heaps_by_list(Position& at) {
  if constexpr (heap_range<Position>) {
    std::vector<std::pair<std::size_t, decltype(at.data())>> heaps;
    heaps.reserve(at.size());
    for (auto& heap : at) heaps.emplace_back(0, &heap);
    return heaps;
  } else {
    std::vector<std::pair<std::size_t, decltype(at[0].data())>> heaps;
    for (std::size_t list = 0; list < at.size(); ++list) {
      for (auto& heap : at[list]) heaps.emplace_back(list, &heap);
    }
    return heaps;
  }
}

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
    position at = most;
    const auto limits = detail::heaps_by_list(most);
    const auto heaps = detail::heaps_by_list(at);
    std::uint64_t count = 1;
    for (const auto& each : heaps) {
      const std::uint64_t sizes = detail::saturating_sum(detail::clamped(*each.second), 1);
      count = detail::saturating_product(count, sizes);
      *each.second = 0;
    }
    if (!meter.can_afford(detail::saturating_product(count, detail::price::question))) return lost;
    const std::uint64_t bytes_each =
        3 * sizeof at + 48 + 2 * heaps.size() * sizeof *heaps[0].second;
    for (; count > 0 && !meter.stopped(); --count) {
      if (played.outcome(at) == outcome::loss && meter.charge(price_of_sorting) &&
          meter.can_hold(lost.size() * bytes_each)) {
        lost.push_back(played.simplified(at));
      }
      // Counts upwards, with the first heap as the lowest digit.
      std::size_t digit = 0;
      for (; digit < heaps.size() && *heaps[digit].second == *limits[digit].second; ++digit) {
        *heaps[digit].second = 0;
      }
      if (digit < heaps.size()) ++*heaps[digit].second;
    }
    std::sort(lost.begin(), lost.end(), detail::is_listed_before<position>);
    lost.erase(std::unique(lost.begin(), lost.end()), lost.end());
    return lost;
  });
}

}  // namespace takeaway
