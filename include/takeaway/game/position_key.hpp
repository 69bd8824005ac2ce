// Lets a search compare, hash and size the engines' own forms of a position, as tuples.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "takeaway/game/position.hpp"
#include "takeaway/states/state_position.hpp"

namespace takeaway::detail {

template <heap_type N>
bool operator==(const position<N>& a, const position<N>& b) {
  return a.heaps == b.heaps && a.terms == b.terms;
}

template <std::size_t Index, heap_type N>
const auto& get(const position<N>& at) noexcept {
  if constexpr (Index == 0) {
    return at.heaps;
  } else {
    return at.terms;
  }
}

template <class State>
bool operator==(const state_list<State>& a, const state_list<State>& b) {
  return a.terms == b.terms;
}

template <std::size_t Index, class State>
const auto& get(const state_list<State>& at) noexcept {
  return at.terms;
}

}  // namespace takeaway::detail

template <class State>
struct std::tuple_size<takeaway::detail::state_list<State>>
    : std::integral_constant<std::size_t, 1> {};

template <takeaway::heap_type N>
struct std::tuple_size<takeaway::detail::position<N>> : std::integral_constant<std::size_t, 2> {};
