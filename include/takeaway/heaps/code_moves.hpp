// The moves of one heap under an octal code, however large the heap.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "takeaway/base/move.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/heaps/move_box.hpp"
#include "takeaway/heaps/split_scan.hpp"

namespace takeaway::detail {

class code_moves {
 public:
  static constexpr bool is_subtraction = false;

  template <states_code Rule>
  explicit code_moves(const Rule& rule) : code_(rule.code()) {}
  explicit code_moves(octal_code code) noexcept : code_(std::move(code)) {}

  bool is_known_to_split() const noexcept { return code_.most_parts() > 1; }
  std::uint64_t most_taken() const noexcept {
    return code_.tail().empty() ? code_.head().size() - 1 : unlimited;
  }

  template <heap_type N, class Visit>
  bool for_each(const N& heap, budget& meter, Visit visit) const {
    return meter.charge(code_.head().size() + code_.tail().size()) &&
           for_each_code_move(code_, heap, visit);
  }

  template <class Labels, class Visit>
  bool for_each_wanted(std::uint64_t heap, const Labels& labels, budget& meter, Visit visit) const {
    return split_scan<Labels, Visit>(labels, meter, visit).run(code_, heap);
  }

  template <heap_type N>
  const char* why_illegal(const N& /*heap*/, const N& take, const std::vector<N>& parts,
                          budget& /*meter*/) const {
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
    if (has_barred_pair(digit, move.left) || move.left[0] > move.left[1] || move.left[1] > rest)
      return std::nullopt;
    return move;
  }

 private:
  /// There are at most three parts, in any order.
  template <heap_type N>
  static bool has_barred_pair(unsigned digit, const std::vector<N>& parts) {
    if ((digit & unequal_parts) == 0 || parts.size() < 2) return false;
    return parts[0] == parts.back() ||
           (parts.size() == 3 && (parts[1] == parts[0] || parts[1] == parts[2]));
  }

  octal_code code_;
};

}  // namespace takeaway::detail
