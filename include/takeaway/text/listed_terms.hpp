// The terms of a sum that is chosen at run time, for `game_sum`. A position has one list of heaps
// for each, and a move's heaps count through all the lists.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/move_fault.hpp"
#include "takeaway/game/position.hpp"

namespace takeaway::detail {

template <class Engine>
class listed_terms : public heap_engine_base {
 public:
  template <class Position>
  using number = typename decltype(Position::heaps)::value_type;
  template <class Position>
  using move = heap_move<number<Position>>;

  template <class Rule>
  listed_terms(const Rule& rule, const settings& chosen) {
    engines_.reserve(rule.terms().size());
    for (const auto& term : rule.terms()) engines_.emplace_back(term, false, chosen);
  }

  std::size_t size() const noexcept { return engines_.size(); }
  std::size_t term_count() const noexcept { return size(); }

  template <heap_type N, class Visit>
  bool for_each_term(const position<N>& at, const Visit& visit) {
    for (std::size_t term = 0; term < engines_.size(); ++term) {
      const slice<N> own = slice_of(at, term);
      const auto lift = [&own](heap_move<N> found) {
        return renumbered(std::move(found), 0, own.first);
      };
      if (!visit(term, engines_[term], own.part, lift)) return false;
    }
    return true;
  }

  template <heap_type N>
  std::string why_illegal(const position<N>& at, const heap_move<N>& given, budget& meter) {
    if (std::string fault = why_malformed(at.heaps, given); !fault.empty()) return fault;
    const std::size_t term = at.term(given.heap);
    for (const heap_take<N>& more : given.also) {
      if (at.term(more.heap) != term) return "a move is made in only one game of a sum";
    }
    const slice<N> own = slice_of(at, term);
    return engines_[term].why_illegal(own.part, renumbered(given, own.first, 0), meter);
  }

  template <heap_type N>
  void apply(position<N>& at, const heap_move<N>& legal) {
    const std::size_t moved = at.term(legal.heap);
    change_terms(at, [&](std::size_t term, slice<N>& own) {
      if (term == moved) engines_[term].apply(own.part, renumbered(legal, own.first, 0));
    });
  }

  template <heap_type N>
  void simplify(position<N>& at) {
    change_terms(at, [&](std::size_t term, slice<N>& own) { engines_[term].simplify(own.part); });
  }

 private:
  /// One term's position, and where its heaps begin among all.
  template <heap_type N>
  struct slice {
    position<N> part;
    std::size_t first;
  };

  template <heap_type N>
  static slice<N> slice_of(const position<N>& at, std::size_t term) {
    const auto [from, to] = std::equal_range(at.terms.begin(), at.terms.end(), term);
    const auto first = at.heaps.begin() + (from - at.terms.begin());
    return {{std::vector<N>(first, first + (to - from))},
            static_cast<std::size_t>(from - at.terms.begin())};
  }

  template <heap_type N>
  static heap_move<N> renumbered(heap_move<N> made, std::size_t old_first, std::size_t new_first) {
    made.heap = made.heap - old_first + new_first;
    for (heap_take<N>& more : made.also) more.heap = more.heap - old_first + new_first;
    return made;
  }

  template <heap_type N, class Change>
  void change_terms(position<N>& at, const Change& change) const {
    position<N> changed;
    for (std::size_t term = 0; term < engines_.size(); ++term) {
      slice<N> own = slice_of(at, term);
      change(term, own);
      for (N& heap : own.part.heaps) changed.heaps.push_back(std::move(heap));
      changed.terms.resize(changed.heaps.size(), term);
    }
    at = std::move(changed);
  }

  std::vector<Engine> engines_;
};

}  // namespace takeaway::detail
