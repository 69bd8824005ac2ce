// Moves on heaps, lists of moves, and positions that print.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/handles.hpp"
#include "takeaway/base/heap.hpp"
#include "takeaway/platform/config.hpp"

namespace takeaway {

/// The heaps that a move leaves. Up to two are kept in place, so that making a move allocates
/// nothing. It converts to and from a `std::vector`, and compares with one.
template <heap_type H>
class heap_parts {
 public:
  using value_type = H;
  using iterator = H*;
  using const_iterator = const H*;

  heap_parts() = default;
  heap_parts(const heap_parts& other) : heap_parts(other.begin(), other.end()) {}
  heap_parts(heap_parts&& other) noexcept
      : few_(std::move(other.few_)),
        size_(std::exchange(other.size_, 0)),
        many_(std::exchange(other.many_, nullptr)) {}
  heap_parts& operator=(heap_parts other) noexcept {
    std::swap(few_, other.few_);
    std::swap(size_, other.size_);
    std::swap(many_, other.many_);
    return *this;
  }
  ~heap_parts() { delete[] many_; }

  heap_parts(std::initializer_list<H> parts) : heap_parts(parts.begin(), parts.end()) {}
  heap_parts(const std::vector<H>& parts) : heap_parts(parts.begin(), parts.end()) {}

  template <class Iterator>
    requires requires(Iterator each) { *++each; }
  heap_parts(Iterator first, Iterator last) : heap_parts() {
    for (; first != last; ++first) push_back(static_cast<H>(*first));
  }

  operator std::vector<H>() const { return std::vector<H>(begin(), end()); }

  std::size_t size() const noexcept { return size_; }
  bool empty() const noexcept { return size() == 0; }
  H* data() noexcept { return many_ == nullptr ? few_.data() : many_; }
  const H* data() const noexcept { return many_ == nullptr ? few_.data() : many_; }
  H* begin() noexcept { return data(); }
  const H* begin() const noexcept { return data(); }
  H* end() noexcept { return data() + size(); }
  const H* end() const noexcept { return data() + size(); }
  H& operator[](std::size_t index) noexcept { return data()[index]; }
  const H& operator[](std::size_t index) const noexcept { return data()[index]; }
  H& front() noexcept { return *begin(); }
  const H& front() const noexcept { return *begin(); }
  H& back() noexcept { return *(end() - 1); }
  const H& back() const noexcept { return *(end() - 1); }

  void push_back(H part) {
    if (size_ < few_.size()) {
      few_[size_++] = std::move(part);
    } else {
      add_to_many(std::move(part));
    }
  }

  void clear() noexcept { *this = {}; }

  friend bool operator==(const heap_parts& a, const heap_parts& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  TAKEAWAY_COLD void add_to_many(H part) {
    if (std::has_single_bit(size_)) {
      H* const larger = new H[2 * size_];
      std::move(begin(), end(), larger);
      delete[] std::exchange(many_, larger);
    }
    many_[size_++] = std::move(part);
  }

  std::array<H, 2> few_{};
  std::size_t size_ = 0;
  H* many_ = nullptr;  // all of them, once there are more; the room is a power of two
};

template <heap_type H>
struct heap_take {
  std::size_t heap = 0;
  H take = 0;

  friend constexpr bool operator==(const heap_take&, const heap_take&) = default;
};

template <heap_type H>
struct heap_move {
  std::size_t heap = 0;  ///< Which heap, counted from 0.
  H take = 0;            ///< How much leaves it.

  /// The non-empty heaps that remain of it, smallest first. A move that you write yourself needs
  /// them only for a split.
  heap_parts<H> left = {};

  /// What is taken from later heaps in the same move, in games that allow it.
  std::vector<heap_take<H>> also = {};

  friend bool operator==(const heap_move&, const heap_move&) = default;
};

/// Prints "take 2 from heap 1, leaving 3 and 5", as `parse_move` reads it. Text counts heaps
/// from 1.
template <class Char, class Traits, heap_type H>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             const heap_move<H>& move) {
  const auto take_text = [](std::size_t heap, const H& take) {
    return detail::decimal(take) + " from heap " + detail::decimal(heap + 1);
  };
  std::string text = "take " + take_text(move.heap, move.take);
  for (const heap_take<H>& more : move.also) text += " and " + take_text(more.heap, more.take);
  for (std::size_t i = 0; move.left.size() > 1 && i < move.left.size(); ++i) {
    text += (i == 0 ? ", leaving " : " and ") + detail::decimal(move.left[i]);
  }
  return out << text.c_str();
}

/// One list of heaps for each rule of a sum. Unlike a plain vector, it prints: "9 | 14 3".
template <heap_type H>
struct heap_position : std::vector<std::vector<H>> {
  using lists = std::vector<std::vector<H>>;
  using lists::lists;

  heap_position(lists heaps) : lists(std::move(heaps)) {}
  explicit heap_position(std::vector<H> heaps) : lists(1, std::move(heaps)) {}

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const heap_position& at) {
    std::string text;
    for (const std::vector<H>& list : at) {
      text += &list == at.data() ? "" : " | ";
      if (list.empty()) text += "[]";
      for (const H& heap : list) text += (&heap == list.data() ? "" : " ") + detail::decimal(heap);
    }
    return out << text.c_str();
  }
};

/// The first moves of a position, in the fixed order.
template <class Move>
struct move_list : std::vector<Move> {
  bool truncated = false;  ///< Whether there are more moves than the cap let in.
};

inline constexpr std::size_t default_move_cap = 1000;

namespace detail {

/// The parts that a move leaves if it does not split the heap. `rest` must outlive them.
template <heap_type N>
std::span<const N> as_parts(const N& rest) {
  return {&rest, rest == 0 ? 0U : 1U};
}

/// The move that takes `take` from a heap of `size` and leaves the rest whole.
template <heap_type N>
heap_move<N> plain_move(std::size_t heap, const N& size, const N& take) {
  heap_move<N> move{heap, take};
  if (take != size) move.left.push_back(size - take);
  return move;
}

/// With `cast(number, what it is)` for each of its numbers.
template <heap_type To, heap_type From>
heap_move<To> convert_move(const heap_move<From>& move, const auto& cast) {
  heap_move<To> converted{
      move.heap, cast(move.take, "an amount"), {}, std::vector<heap_take<To>>(move.also.size())};
  for (const From& part : move.left) converted.left.push_back(cast(part, "a heap"));
  for (std::size_t i = 0; i < move.also.size(); ++i) {
    converted.also[i] = {move.also[i].heap, cast(move.also[i].take, "an amount")};
  }
  return converted;
}

template <heap_type To, heap_type From>
heap_move<To> convert_move(heap_move<From>&& move) {
  if constexpr (std::same_as<To, From>) {
    return std::move(move);
  } else {
    return convert_move<To>(
        move, [](const From& each, const char* what) { return checked_cast<To>(each, what); });
  }
}

/// Is given each move of a position, and returns whether it wants more.
template <heap_type N>
using move_visitor = std::type_identity_t<function_ref<bool(heap_move<N>)>>;

/// Is given the amount and the parts of each move of one heap, and returns whether it wants more.
template <heap_type N>
using parts_visitor = std::type_identity_t<function_ref<bool(const N&, std::span<const N>)>>;

/// Says whether a move that leaves these parts is wanted. A part may be 0.
template <heap_type N>
using parts_test = std::type_identity_t<function_ref<bool(std::span<const N>)>>;

inline constexpr auto any_parts = [](const auto& /*parts*/) { return true; };

/// Passes on the moves of a 64-bit heap as those of a heap of type N that is larger by `surplus`.
/// That goes to the largest part, or else to the amount.
template <heap_type N, class Visit>
auto widening(N surplus, const Visit& visit) {
  return [surplus = std::move(surplus), &visit](std::uint64_t amount,
                                                std::span<const std::uint64_t> parts) {
    heap_parts<N> left(parts.begin(), parts.end());
    N take(amount);
    (left.empty() ? take : left.back()) += surplus;
    return visit(take, std::span<const N>(left));
  };
}

// What is wrong with a move under any rule. Each function gives the reason, or nothing.

template <heap_type N>
std::string why_cannot_take(const std::vector<N>& heaps, std::size_t heap, const N& take) {
  if (heap >= heaps.size()) {
    return joined({"there is no heap with index ", decimal(heap), " among ", decimal(heaps.size()),
                   " heaps"});
  }
  if (take <= heaps[heap]) return {};
  return joined(
      {"cannot take ", short_decimal(take), " from a heap of ", short_decimal(heaps[heap])});
}

template <heap_type N>
std::string why_cannot_leave(const N& size, const heap_move<N>& move) {
  N rest = size - move.take;
  bool adds_up = true;
  for (const N& part : move.left) {
    if (part == 0) return "a heap that is left cannot be 0";
    adds_up = adds_up && part <= rest;
    if (adds_up) rest -= part;
  }
  if (move.left.empty() || (adds_up && rest == 0)) return {};
  return joined({"taking ", short_decimal(move.take), " from ", short_decimal(size), " leaves ",
                 short_decimal(N(size - move.take)), ", but the heaps left do not add up to that"});
}

/// A sound move names heaps that exist, each once, takes no more than is there, and leaves the
/// rest.
template <heap_type N>
std::string why_malformed(const std::vector<N>& heaps, const heap_move<N>& move) {
  std::string fault = why_cannot_take(heaps, move.heap, move.take);
  if (fault.empty()) fault = why_cannot_leave(heaps[move.heap], move);
  if (!fault.empty() || move.also.empty()) return fault;
  std::vector<std::uint8_t> named(heaps.size());
  named[move.heap] = 1;
  for (const heap_take<N>& more : move.also) {
    fault = why_cannot_take(heaps, more.heap, more.take);
    if (!fault.empty()) break;
    if (named[more.heap]++ != 0) return "a move cannot name one heap twice";
  }
  return fault;
}

}  // namespace detail
}  // namespace takeaway
