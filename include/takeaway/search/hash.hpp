// Hashes and sizes of the states that searches remember.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "takeaway/base/heap.hpp"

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

/// The same on every platform for integers, and for ranges and tuples of them.
template <class T>
std::uint64_t hash_of(const T& state) {
  std::uint64_t hash = 1;
  const auto mix = [&hash](std::uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  };
  const auto mix_member = [&]<class Member>(const Member& member) {
    if constexpr (std::is_integral_v<Member> && sizeof(Member) <= 8) {
      mix(static_cast<std::uint64_t>(member));  // NOLINT(bugprone-signed-char-misuse)
    } else {
      mix(hash_of(member));
    }
  };
  if constexpr (builtin_integer<T>) {
    mix(static_cast<std::uint64_t>(state));  // NOLINT(bugprone-signed-char-misuse)
    if constexpr (sizeof state > 8) mix(static_cast<std::uint64_t>(state >> 64));
  } else if constexpr (std::is_default_constructible_v<std::hash<T>>) {
    mix(std::hash<T>{}(state));
  } else if constexpr (iterable<T>) {
    for (const auto& element : state) mix_member(element);
  } else {
    for_each_member(state, mix_member);
  }
  return hash * 0xbf58476d1ce4e5b9;  // a table goes by the high bits
}

/// Roughly what `state` holds on the free store.
template <class T>
std::uint64_t bytes_behind(const T& state) {
  constexpr std::uint64_t allocation = 24;
  std::uint64_t bytes = 0;
  if constexpr (multiprecision_integer<T>) {
    bytes = 8 * words_in(state);
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    bytes = 0;
  } else if constexpr (requires { state.take, state.left, state.also; }) {  // a heap_move
    bytes = bytes_behind(state.take) * (1 + state.also.size()) + bytes_behind(state.left) +
            16 * state.also.size();
  } else if constexpr (std::is_same_v<T, std::string>) {
    bytes = state.size() < 16 ? 0 : allocation + state.size();  // a short one is kept in place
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
