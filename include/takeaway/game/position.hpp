// The positions that users give, and the one form in which the engines see them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/base/move.hpp"
#include "takeaway/base/nimber.hpp"

namespace takeaway::detail {

template <heap_type N>
struct position {
  std::vector<N> heaps;
  std::vector<std::size_t> terms = {};  ///< In a sum of rules, the rule of each heap. Else empty.

  std::size_t term(std::size_t heap) const noexcept { return terms.empty() ? 0 : terms[heap]; }
  bool operator==(const position& other) const {
    return heaps == other.heaps && terms == other.terms;
  }
};

/// One range of heaps for each rule of a sum.
template <class Range>
concept nested_heap_range = heap_range<element_of<Range>>;

/// A view converts positions and moves between the user's types and an engine's: `read` goes to
/// the engine, and `write` comes back. This one is for ranges of heaps.
template <heap_type H, bool Nested>
struct heap_view {
  using number = working_type<H>;
  using inner_move = heap_move<number>;
  using move = heap_move<H>;
  using owned = std::conditional_t<Nested, std::vector<std::vector<H>>, std::vector<H>>;

  template <class Heaps>
  static position<number> read(const Heaps& heaps, std::size_t terms) {
    if constexpr (Nested) {
      position<number> found;
      std::size_t lists = 0;
      for (const auto& list : heaps) {
        if constexpr (requires { list.size(); }) {
          if (lists == 0) found.heaps.reserve(list.size());
        }
        for (const H& heap : list) found.heaps.push_back(checked_cast<number>(heap));
        if (terms > 1) found.terms.resize(found.heaps.size(), lists);
        ++lists;
      }
      if (lists != terms) reject_lists(lists, terms);
      return found;
    } else {
      if (terms != 1) reject_lists(1, terms);
      position<number> found{std::vector<number>(count_of(heaps))};
      number* next = found.heaps.data();
      for (const H& heap : heaps) *next++ = checked_cast<number>(heap);
      return found;
    }
  }

  static owned write(const position<number>& from, [[maybe_unused]] std::size_t terms) {
    owned heaps;
    if constexpr (Nested) {
      heaps.resize(terms);
      for (std::size_t i = 0; i < from.heaps.size(); ++i)
        heaps[from.term(i)].push_back(checked_cast<H>(from.heaps[i]));
    } else {
      heaps.reserve(from.heaps.size());
      for (const number& heap : from.heaps) heaps.push_back(checked_cast<H>(heap));
    }
    return heaps;
  }

  static move write_move(inner_move&& found) { return convert_move<H>(std::move(found)); }

  /// The size of a position, by which a question is priced for reading it.
  static std::uint64_t words(const position<number>& at) { return words(at.heaps); }

  template <heap_range Heaps>
  static std::uint64_t words(const Heaps& heaps) {
    constexpr std::uint64_t big_number_overhead = 2;  // copying one takes a call
    std::uint64_t count = count_of(heaps);
    if constexpr (multiprecision_integer<number>) {
      for (const number& heap : heaps) count += big_number_overhead + words_in(heap) / 8;
    }
    return count;
  }

  /// Roughly what a move holds on the free store.
  static std::uint64_t move_bytes(const inner_move& found) {
    const std::uint64_t each = 8 * words_in(found.left.empty() ? found.take : found.left.back());
    return 24 + (each + sizeof(number)) * (found.left.size() + 2 * found.also.size());
  }

  /// If it sets `fault`, the move is illegal, and what it returns means nothing.
  template <heap_type Other>
  static inner_move read_move(const heap_move<Other>& given, std::string& fault) {
    return convert_move<number>(given, [&](const Other& each, const char* what) {
      if (fits<number>(each)) return static_cast<number>(each);
      if (fault.empty()) fault = why_misfit(each, what, bit_capacity<number>());
      return number(0);
    });
  }

  template <class Heaps>
  static void assign(Heaps& heaps, owned next) {
    if constexpr (std::is_same_v<Heaps, owned>) {
      heaps = std::move(next);
    } else if constexpr (requires {
                           heaps = Heaps(next.begin(), next.end());
                           heaps.clear();
                         }) {
      heaps = Heaps(next.begin(), next.end());
    } else {
      if (next.size() != std::size(heaps)) {
        raise(input_error("this move changes the number of heaps, so keep them in a std::vector"));
      }
      auto from = next.begin();
      for (auto& heap : heaps) heap = std::move(*from++);
    }
  }

 private:
  template <class Heaps>
  static std::size_t count_of(const Heaps& heaps) {
    std::size_t count = 0;
    if constexpr (requires { std::size(heaps); }) {
      count = static_cast<std::size_t>(std::size(heaps));
    } else {
      for (auto heap = std::begin(heaps); heap != std::end(heaps); ++heap) ++count;
    }
    return count;
  }

  [[noreturn]] TAKEAWAY_COLD static void reject_lists(std::size_t lists, std::size_t terms) {
    raise(input_error(joined({"a position needs one list of heaps for each rule: there are ",
                              decimal(terms), " rules and ", decimal(lists), " lists"})));
  }
};

/// Stands in for a wrong type, so that its assertion is the only error.
struct wrong_view : heap_view<int, false> {
  template <class Heaps>
  static position<std::uint64_t> read(const Heaps& heaps, std::size_t terms);
};

template <class Heaps>
constexpr auto view_for() {
  if constexpr (heap_range<Heaps>) {
    return heap_view<element_of<Heaps>, false>{};
  } else if constexpr (nested_heap_range<Heaps>) {
    return heap_view<element_of<element_of<Heaps>>, true>{};
  } else if constexpr (requires(Heaps at) { at.heaps, at.term(0); }) {
    return view_for<decltype(Heaps::heaps)>();
  } else {
    static_assert(heap_range<Heaps>, "takeaway: a position must be a range of integers");
    return wrong_view{};
  }
}

}  // namespace takeaway::detail
