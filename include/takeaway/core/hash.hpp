// Hashes and sizes of the states that searches remember.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>  // for std::hash
#include <type_traits>
#include <utility>

#include "takeaway/core/checked.hpp"

namespace takeaway::detail {

template <class T>
concept iterable = requires(const T& range) { std::begin(range) != std::end(range); };

template <class T>
concept tuple_like = requires { std::tuple_size<T>::value; };

template <tuple_like T, class Visit>
void for_each_member(const T& tuple, Visit visit) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (visit(get<Index>(tuple)), ...);
  }(std::make_index_sequence<std::tuple_size_v<T>>{});
}

/// Whether T has a `std::hash`, or is a range, pair or tuple of such types.
template <class T>
constexpr bool is_hashable() {
  if constexpr (builtin_integer<T> || std::is_default_constructible_v<std::hash<T>>) {
    return true;
  } else if constexpr (iterable<T>) {
    return is_hashable<std::remove_cvref_t<decltype(*std::begin(std::declval<const T&>()))>>();
  } else if constexpr (tuple_like<T>) {
    return []<std::size_t... Index>(std::index_sequence<Index...>) {
      return (is_hashable<std::remove_cvref_t<std::tuple_element_t<Index, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else {
    return false;
  }
}

struct state_hash {
  template <class T>
  std::size_t operator()(const T& state) const {
    std::uint64_t hash = 1;
    const auto mix = [&hash](std::uint64_t word) {
      hash = (hash ^ word) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 32;
    };
    if constexpr (builtin_integer<T>) {
      mix(static_cast<std::uint64_t>(state));
    } else if constexpr (std::is_default_constructible_v<std::hash<T>>) {
      mix(std::hash<T>{}(state));
    } else if constexpr (iterable<T>) {
      for (const auto& element : state) mix((*this)(element));
    } else {
      for_each_member(state, [&](const auto& member) { mix((*this)(member)); });
    }
    return hash;
  }
};

/// Roughly what `state` holds on the free store.
template <class T>
std::uint64_t bytes_behind(const T& state) {
  constexpr std::uint64_t allocation = 24;
  std::uint64_t bytes = 0;
  if constexpr (multiprecision_integer<T>) {
    bytes = 8 * words_in(state);
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    bytes = 0;
  } else if constexpr (requires { state.take, state.left, state.also; }) {
    bytes = bytes_behind(state.take) * (1 + state.also.size()) + bytes_behind(state.left) +
            16 * state.also.size();
  } else if constexpr (iterable<T>) {
    bytes = allocation;
    for (const auto& element : state) bytes += sizeof(element) + bytes_behind(element);
  } else if constexpr (tuple_like<T>) {
    for_each_member(state, [&](const auto& member) { bytes += bytes_behind(member); });
  } else {
    bytes = 4 * allocation;
  }
  return bytes;
}

}  // namespace takeaway::detail
