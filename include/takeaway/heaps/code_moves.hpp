// The moves of one heap under an octal code, however large the heap.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/base/octal_code.hpp"
#include "takeaway/heaps/subtraction_moves.hpp"

namespace takeaway::detail {

/// The largest amount that may leave something of a heap.
inline std::uint64_t last_partial_take(const octal_code& code) noexcept {
  for (const unsigned digit : code.tail()) {
    if (digit > leaves_none) return unlimited;
  }
  return code.head().size() - 1;
}

/// Goes through the moves of one heap in the fixed order, and visits those whose parts are wanted.
/// When what is wanted has a period, and a whole period of smaller parts has given no move, no
/// larger one can. So the scan is short even where the heap is not.
template <class IsWanted, class Meter, class Visit>
struct code_scan {
  IsWanted is_wanted;
  const period* cycle;  ///< Or null.
  Meter& meter;
  const Visit& visit;

  TAKEAWAY_ALWAYS_INLINE bool run(const octal_code& code, std::uint64_t heap,
                                  std::uint64_t last_partial) const {
    for (std::uint64_t take = code.head()[0] == 0 ? 1 : 0; take < heap && take <= last_partial;
         ++take) {
      if (!meter.charge(price::tried_amount)) return false;
      const unsigned digit = code.digit(take);
      const std::uint64_t rest = heap - take;
      const std::uint64_t gap = (digit & unequal_parts) != 0 ? 1 : 0;
      if ((digit & leaves_one) != 0 && offer(take, rest) == found::enough) return false;
      if ((digit & leaves_two) != 0 && split(take, rest, 1, gap) == found::enough) return false;
      if ((digit & leaves_three) != 0 && !split_in_three(code_scan(*this), take, rest, gap))
        return false;
    }
    return (code.digit(heap) & leaves_none) == 0 || offer(heap) != found::enough;
  }

 private:
  /// It is enough once the visitor or the meter says so.
  enum class found { none, some, enough };

  /// Splits `rest` in two parts of at least `least` that differ by at least `gap`, after the
  /// `smaller` part if there is one.
  TAKEAWAY_ALWAYS_INLINE found split(std::uint64_t take, std::uint64_t rest, std::uint64_t least,
                                     std::uint64_t gap, auto... smaller) const {
    return scan(least, (rest - gap) / 2,
                [&](std::uint64_t part) { return offer(take, smaller..., part, rest - part); });
  }

  /// It is rare, so it works on a copy, which lets the usual scan stay in registers.
  TAKEAWAY_NOINLINE static bool split_in_three(const code_scan& own, std::uint64_t take,
                                               std::uint64_t rest, std::uint64_t gap) {
    return own.scan(1, rest / 3, [&](std::uint64_t first) {
      return own.split(take, rest - first, first + gap, gap, first);
    }) != found::enough;
  }

  /// Calls `look(size)` from `first` to `last`, unless a whole period passes with no find.
  template <class Look>
  TAKEAWAY_ALWAYS_INLINE found scan(std::uint64_t first, std::uint64_t last,
                                    const Look& look) const {
    constexpr std::uint64_t instalment = 32;
    found so_far = found::none;
    for (std::uint64_t size = first; size <= last;) {
      if (cycle != nullptr && size >= (std::max)(first, cycle->start) + cycle->length) break;
      const std::uint64_t end = (std::min)(last + 1, size + instalment);
      if (!meter.charge(price::tried_split * (end - size))) return found::enough;
      for (; size < end; ++size) {
        const found here = look(size);
        if (here == found::none) continue;
        if (here == found::enough) return here;
        so_far = here;
        first = size + 1;
      }
    }
    return so_far;
  }

  TAKEAWAY_ALWAYS_INLINE found offer(std::uint64_t take, auto... parts) const {
    const std::array<std::uint64_t, sizeof...(parts)> left{parts...};
    if (!is_wanted(std::span<const std::uint64_t>(left))) return found::none;
    return visit(take, std::span<const std::uint64_t>(left)) ? found::some : found::enough;
  }
};

/// Calls `visit(amount, parts)` for each move, in the fixed order, while it returns true.
template <class Visit>
bool for_each_code_move(const octal_code& code, std::uint64_t heap, const Visit& visit) {
  free_meter meter;
  return code_scan<decltype(any_parts), free_meter, Visit>{any_parts, nullptr, meter, visit}.run(
      code, heap, last_partial_take(code));
}

/// The set, if the code is that of a subtraction game with a finite set or all but one.
TAKEAWAY_LAZY
TAKEAWAY_COLD std::optional<amount_set> amounts_in(const octal_code& code) {
  const bool endless = code.tail().size() == 1 && code.tail()[0] == plain_take;
  if (code.all_bits() != plain_take || (!endless && !code.tail().empty())) return std::nullopt;
  std::vector<amount_run> listed;  // those allowed, or with a tail those barred
  for (std::size_t amount = 1; amount < code.head().size(); ++amount) {
    const unsigned digit = code.head()[amount];
    if (digit != 0 && digit != plain_take) return std::nullopt;
    if ((digit == 0) == endless) listed.push_back({amount, amount});
  }
  return endless ? amount_set(listed).complement() : amount_set(listed);
}

class code_moves {
 public:
  explicit code_moves(octal_code code) noexcept : code_(std::move(code)) {}

  template <states_code Rule>
  explicit code_moves(const Rule& rule) : code_(rule.code()) {}

  const octal_code& code() const noexcept { return code_; }

  auto for_heap(const auto& /*heap*/, auto& /*meter*/, const auto& ask) const { return ask(*this); }

  move_shape shape() const noexcept {
    return {code_.bounds(), code_.most_parts() > 1, std::max<std::size_t>(code_.tail().size(), 1)};
  }

  template <class IsWanted, class Meter, class Visit>
  bool for_each(std::uint64_t heap, const IsWanted& is_wanted, const std::optional<period>& cycle,
                Meter& meter, const Visit& visit) const {
    return code_scan<IsWanted, Meter, Visit>{is_wanted, cycle ? &*cycle : nullptr, meter, visit}
        .run(code_, heap, last_partial_take_);
  }

  /// The heap and the meter, which other rules need, make no difference here.
  template <heap_type N>
  const char* why_illegal(const N& take, std::span<const N> parts,
                          const auto&... /*unused*/) const {
    constexpr std::array barred{"that may not empty a heap",
                                "that may not leave the rest as one heap",
                                "that may not leave 2 heaps", "that may not leave 3 heaps"};
    const unsigned digit = code_.digit(take);
    if (digit == 0) return "that amount is not allowed";
    if (parts.size() >= barred.size()) return "that may not leave so many heaps";
    if ((digit & (1U << parts.size())) == 0) return barred[parts.size()];
    return has_barred_pair(digit, parts) ? "the parts must be unequal" : nullptr;
  }

  template <heap_type N>
  void add_boxes(std::size_t index, const N& heap, std::vector<move_box<N>>& boxes, budget&) const {
    if (heap != 0 && (code_.digit(heap) & leaves_none) != 0) boxes.push_back({index, 1, heap});
    for (std::size_t parts = 1; parts <= 3 && parts <= heap; ++parts) {
      // The box holds every amount whose digit has this bit, and starts with one.
      const auto has_bit = [parts](unsigned digit) { return (digit & (1U << parts)) != 0; };
      const std::size_t digits = code_.head().size() + code_.tail().size();
      std::size_t first = 0;
      while (first < digits && !has_bit(code_.digit(first))) ++first;
      const N most = heap - parts;
      if (first == digits || first > most) continue;
      const bool endless = std::any_of(code_.tail().begin(), code_.tail().end(), has_bit);
      const N last = endless || most < code_.head().size() ? most : N(code_.head().size() - 1);
      const std::size_t part_bits = parts < 2 ? 0 : bit_length(N(N(heap - first) / 2));
      boxes.push_back({index, N(last - first + 1), N(first), parts, part_bits});
    }
  }

  template <heap_type N, random_source Source>
  std::optional<heap_move<N>> draw(const N& heap, const move_box<N>& box, Source& source,
                                   budget& /*meter*/) const {
    const N offset = random_bits<N>(box.amount_bits(), source);
    if (offset >= box.count) return std::nullopt;
    const N take = box.first + offset;
    const unsigned digit = code_.digit(take);
    if ((digit & (1U << box.parts)) == 0) return std::nullopt;
    if (box.parts < 2) return plain_move(box.heap, heap, take);
    heap_move<N> move{box.heap, take};
    N rest = heap - take;
    while (move.left.size() + 1 < box.parts) {
      move.left.push_back(random_bits<N>(box.part_bits, source));
      if (move.left.back() == 0 || move.left.back() >= rest) return std::nullopt;
      rest -= move.left.back();
    }
    move.left.push_back(rest);
    if (has_barred_pair<N>(digit, move.left) || move.left[0] > move.left[1] || move.left[1] > rest)
      return std::nullopt;
    return move;
  }

 private:
  /// There are at most three parts, in any order.
  template <heap_type N>
  static bool has_barred_pair(unsigned digit, std::span<const N> parts) {
    if ((digit & unequal_parts) == 0 || parts.size() < 2) return false;
    return parts[0] == parts.back() ||
           (parts.size() == 3 && (parts[1] == parts[0] || parts[1] == parts[2]));
  }

  octal_code code_;
  std::uint64_t last_partial_take_ = last_partial_take(code_);
};

/// The moves of a rule that states its code. One that spells a subtraction game, as 0.333 and 0.[3]
/// do, is played as that game.
class spelt_moves {
 public:
  template <states_code Rule>
  explicit spelt_moves(const Rule& rule) : by_code_(rule) {
    if (auto set = amounts_in(by_code_.code())) by_set_.emplace(std::move(*set));
  }

  auto for_heap(const auto& /*heap*/, auto& /*meter*/, const auto& ask) const {
    return by_set_ ? ask(*by_set_) : ask(by_code_);
  }
  move_shape shape() const { return by_set_ ? by_set_->shape() : by_code_.shape(); }

 private:
  code_moves by_code_;
  std::optional<subtraction_moves<amount_set>> by_set_;
};

}  // namespace takeaway::detail
