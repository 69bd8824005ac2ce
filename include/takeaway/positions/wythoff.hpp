// Wythoff's game, and the table of its Grundy values.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "takeaway/base/heap.hpp"
#include "takeaway/base/ledger.hpp"
#include "takeaway/base/nimber.hpp"
#include "takeaway/positions/fibonacci_nim.hpp"

namespace takeaway {
namespace detail {

/// The Grundy values of Wythoff's game, which have no known closed form.
///
/// The options of (a, b) are the earlier cells of its row, its column and its diagonal. Each of
/// those lines keeps a bitset of its values so far, so a mex is a scan of three bitsets.
///
/// A rectangle of them is filled row by row. After a limit it goes on from the row that it reached.
TAKEAWAY_LAZY
class wythoff_values {
 public:
  /// It has no value once the meter has stopped.
  std::uint64_t grundy(const std::vector<std::uint64_t>& heaps, budget& meter) {
    return cover(heaps[0], heaps[1], meter) ? at(heaps[0], heaps[1]) : 0;
  }

  bool spans(std::uint64_t a, std::uint64_t b) const noexcept { return a < rows_ && b < columns_; }

  /// Computes the values up to (a, b).
  [[nodiscard]] bool cover(std::uint64_t a, std::uint64_t b, budget& meter) {
    if (!spans(a, b) && !start_anew(a, b, meter)) return false;
    while (rows_done_ <= a) {
      meter.report_heap(rows_done_);
      const std::uint64_t price_of_cell = 10 + (rows_done_ + columns_) / 100;
      if (!meter.charge(columns_ * price_of_cell)) return false;
      add_row();
    }
    return true;
  }

  std::uint64_t at(std::uint64_t a, std::uint64_t b) const noexcept {
    return values_[static_cast<std::size_t>(a * columns_ + b)];
  }

 private:
  using value = std::uint32_t;
  using word = std::uint64_t;

  /// G(a, b) is at most a + b.
  static std::uint64_t words_in_line(std::uint64_t rows, std::uint64_t columns) noexcept {
    return (rows + columns) / 64 + 1;
  }

  static std::uint64_t bytes_for(std::uint64_t rows, std::uint64_t columns) noexcept {
    return sizeof(value) * rows * columns +
           sizeof(word) * (rows + 2 * columns) * words_in_line(rows, columns);
  }

  /// Keeps the old extent too if that costs little, or the options of one position would each
  /// throw away the rectangle of the last.
  TAKEAWAY_COLD bool start_anew(std::uint64_t a, std::uint64_t b, budget& meter) {
    if ((a | b) >> 30 != 0) return meter.can_hold(unlimited);  // the lines alone take petabytes
    std::uint64_t rows = a + 1;
    std::uint64_t columns = b + 1;
    const std::uint64_t needed = bytes_for(rows, columns);
    const std::uint64_t all_rows = std::max<std::uint64_t>(rows, rows_);
    const std::uint64_t all_columns = std::max<std::uint64_t>(columns, columns_);
    if (needed > meter.settings().max_bytes) return meter.can_hold(needed);
    *this = {};
    if (bytes_for(all_rows, all_columns) <=
        (std::min)(needed + needed / 4, meter.bytes_allowed())) {
      rows = all_rows;
      columns = all_columns;
    }
    const std::uint64_t words = words_in_line(rows, columns);
    if (!meter.can_hold(needed) || !meter.charge(needed / 16) ||
        !values_.resize(rows * columns, meter) ||
        !lines_.resize((rows + 2 * columns) * words, meter)) {
      return false;
    }
    words_ = static_cast<std::size_t>(words);
    rows_ = static_cast<std::size_t>(rows);
    columns_ = static_cast<std::size_t>(columns);
    return true;
  }

  void add_row() {
    value* const values = values_.data() + rows_done_ * columns_;
    word* const row = lines_.data();
    word* column = row + words_;
    word* diagonal = column + (columns_ + rows_ - 1 - rows_done_) * words_;
    std::fill_n(row, words_, 0);
    for (std::size_t b = 0; b < columns_; ++b, column += words_, diagonal += words_) {
      std::size_t index = 0;
      while (~(row[index] | column[index] | diagonal[index]) == 0) ++index;
      const int bit = std::countr_one(row[index] | column[index] | diagonal[index]);
      for (word* line : {row, column, diagonal}) line[index] |= word{1} << bit;
      values[b] = static_cast<value>(64 * index) + static_cast<value>(bit);
    }
    if (++rows_done_ == rows_) lines_ = {};
  }

  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::size_t rows_done_ = 0;
  std::size_t words_ = 0;
  counted_array<value> values_;
  counted_array<word> lines_;  // the bitsets of the current row, the columns and the diagonals
};

}  // namespace detail

/// Wythoff's game, on two heaps: take any amount from one, or the same amount from both.
///
/// The lost pairs are (a, a + d) with a = floor(d * phi). In misère play (0, 1) and (2, 2) replace
/// (0, 0) and (1, 2). No floating point is used.
struct wythoff {
  using trusted_rule = wythoff;
  using table = detail::wythoff_values<>;

  static std::string name() { return "wythoff"; }
  static constexpr bool has_closed_form(bool /*last_loses*/) { return true; }

  template <heap_type N>
  static std::string why_invalid(const std::vector<N>& heaps) {
    if (heaps.size() == 2) return {};
    return detail::joined({"Wythoff's game has 2 heaps, not ", detail::decimal(heaps.size())});
  }

  template <heap_type N, class Visit>
  static bool for_each_move(const std::vector<N>& heaps, Visit visit) {
    const auto with_diagonal = [&](const heap_move<N>& move) {
      return visit(move) && (move.take > heaps[1] || visit(from_both(move.take)));
    };
    return detail::for_each_take(0, heaps[0], with_diagonal) &&
           detail::for_each_take(1, heaps[1], visit);
  }

  template <heap_type N>
  static std::string why_illegal(const std::vector<N>& /*heaps*/, const heap_move<N>& move) {
    if (move.also.empty() || move.also[0].take == move.take) return detail::why_not_plain(move, 2);
    return detail::joined({"a move on both heaps takes the same from each, not ",
                           detail::short_decimal(move.take), " and ",
                           detail::short_decimal(move.also[0].take)});
  }

  template <heap_type N>
  static void apply(std::vector<N>& heaps, const heap_move<N>& move) {
    detail::take_from_heaps(heaps, move);
  }

  /// The diagonal is drawn as a third heap.
  template <heap_type N, random_source Source>
  static heap_move<N> random_move(const std::vector<N>& heaps, Source& source, budget& meter) {
    const heap_move<N> drawn =
        detail::random_take<N>({heaps[0], heaps[1], (std::min)(heaps[0], heaps[1])}, source, meter);
    return drawn.heap == 2 ? from_both(drawn.take) : drawn;
  }

  template <heap_type N>
  static bool is_loss(const std::vector<N>& heaps, bool last_loses, budget& meter) {
    return take_from_both(heaps, last_loses, meter) == N(0);
  }

  template <heap_type N, class Visit>
  static bool for_each_winning_move(const std::vector<N>& heaps, bool last_loses, budget& meter,
                                    Visit visit) {
    const N both = take_from_both(heaps, last_loses, meter).value_or(N(0));
    const N first = take_from_one(heaps[0], heaps[1], last_loses, meter);
    const N second = take_from_one(heaps[1], heaps[0], last_loses, meter);
    const auto offer = [&](std::size_t heap, const N& take) {
      return take == 0 || visit(heap_move<N>{heap, take});
    };
    return (first > both || offer(0, first)) && (both == 0 || visit(from_both(both))) &&
           (first <= both || offer(0, first)) && offer(1, second);
  }

 private:
  template <heap_type N>
  static heap_move<N> from_both(const N& take) {
    heap_move<N> move{0, take};
    move.also.push_back({1, take});
    return move;
  }

  /// floor((n + 1) / phi). That is n with each of its Fibonacci terms moved one place down.
  template <heap_type N>
  TAKEAWAY_NOINLINE static N next_over_phi(const N& n, budget& meter) {
    if constexpr (detail::multiprecision_integer<N> && !std::numeric_limits<N>::is_bounded) {
      constexpr std::uint64_t price_of_word_product = 4;
      const std::uint64_t words = detail::words_in(n);
      if (!meter.charge(detail::saturating_product(price_of_word_product * words, words))) return 0;
      const N next = n + 1;
      return (detail::floor_root(N(5 * next * next)) - next) / 2;
    } else {
      N total = 0;
      detail::for_each_fibonacci_term(n, meter, [&](const auto& term) { total += term.before; });
      return total;
    }
  }

  /// floor(d * phi) - d.
  template <heap_type N>
  static N over_phi(const N& d, budget& meter) {
    return d == 0 ? d : next_over_phi(N(d - 1), meter);
  }

  /// Taking from both heaps keeps their difference, and each difference has one lost pair. This is
  /// the take that reaches it: 0 if the heaps are that pair, and empty if they are below it.
  template <heap_type N>
  TAKEAWAY_NOINLINE static std::optional<N> take_from_both(const std::vector<N>& heaps,
                                                           bool last_loses, budget& meter) {
    const N& low = (std::min)(heaps[0], heaps[1]);
    const N difference = (std::max)(heaps[0], heaps[1]) - low;
    if (last_loses && difference == 1) return low;
    const N excess = last_loses && difference == 0 ? N(2) : over_phi(difference, meter);
    if (low < difference || low - difference < excess) return std::nullopt;
    return N(low - difference - excess);
  }

  /// `other` is in exactly one lost pair. This is the take from `heap` that leaves the other number
  /// of that pair, or 0 if the heap is not above it.
  template <heap_type N>
  TAKEAWAY_NOINLINE static N take_from_one(const N& heap, const N& other, bool last_loses,
                                           budget& meter) {
    const auto down_to = [](const N& from, const N& to) { return from > to ? N(from - to) : N(0); };
    if (last_loses && other <= 2) return down_to(heap, other == 2 ? other : N(1 - other));
    // Of the numbers up to `other`, this many are the smaller of a pair. If `other` is one of them
    // that is its pair's difference, and otherwise its partner.
    const N count = next_over_phi(other, meter);
    const bool is_smaller = over_phi(count, meter) == other - count;
    return down_to(is_smaller ? down_to(heap, other) : heap, count);
  }
};

/// The Grundy values of Wythoff's game. Immutable, and so safe to share between threads.
class wythoff_table {
 public:
  /// The positions (a, b) with a up to `last_a` and b up to `last_b`.
  template <heap_type A, heap_type B>
  wythoff_table(const A& last_a, const B& last_b, const settings& chosen = {}) {
    budget meter(chosen);
    detail::deferred<detail::wythoff_values<>, A> values;
    const std::uint64_t a = detail::clamped(detail::checked_cast<A>(last_a));
    const std::uint64_t b = detail::clamped(detail::checked_cast<B>(last_b));
    if (!values.cover(a, b, meter)) meter.raise_if_stopped();
    values_ = decltype(values_)::make(std::move(values));
  }

  bool covers(std::uint64_t a, std::uint64_t b) const noexcept { return values_->spans(a, b); }

  nimber operator()(std::uint64_t a, std::uint64_t b) const {
    if (!covers(a, b)) {
      detail::raise(input_error(detail::joined(
          {"(", detail::decimal(a), ", ", detail::decimal(b), ") is past the table"})));
    }
    return nimber{values_->at(a, b)};
  }

 private:
  detail::shared<const detail::wythoff_values<>> values_;
};

}  // namespace takeaway
