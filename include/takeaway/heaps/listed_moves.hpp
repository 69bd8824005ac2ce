// The moves of one heap under a rule that only lists them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/base/move.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/heaps/fixed_order.hpp"
#include "takeaway/heaps/move_box.hpp"
#include "takeaway/heaps/read_facts.hpp"

namespace takeaway::detail {

template <class Rule>
class listed_moves {
  using parts_view = std::span<const std::uint64_t>;

 public:
  static constexpr bool is_subtraction = false;

  explicit listed_moves(Rule rule) : rule_(std::move(rule)) {}

  static bool is_known_to_split() noexcept { return false; }
  std::uint64_t most_taken() const {
    return bounds_of(rule_).value_or(move_bounds{unlimited}).most_taken;
  }

  /// In the rule's own order, which costs no sorting.
  template <class Visit>
  bool for_each_listed(std::uint64_t heap, budget& meter, Visit visit) const {
    return list_moves(rule_, heap, [&](std::uint64_t amount, parts_view parts) {
      return meter.charge(price::listed_move) && visit(amount, parts);
    });
  }

  bool lists(std::uint64_t heap, const listed_move<std::uint64_t>& move, budget& meter) const {
    return !for_each_listed(heap, meter, [&](std::uint64_t amount, parts_view parts) {
      return move.compare(amount, parts) != 0;
    });
  }

  template <heap_type N>
  bool has_move(const N& heap, budget& meter) const {
    return !for_each_listed(checked_cast<std::uint64_t>(heap), meter,
                            [](std::uint64_t, parts_view) { return false; });
  }

  template <heap_type N, class Visit>
  bool for_each(const N& heap, budget& meter, Visit visit) const {
    const auto size = checked_cast<std::uint64_t>(heap);
    const auto list = [&](const auto& offer) { for_each_listed(size, meter, offer); };
    auto widen = [&](std::uint64_t amount, parts_view parts) {
      return visit_widened<N>(amount, parts, N(0), visit);
    };
    return in_fixed_order<std::uint64_t>(list, meter, widen);
  }

  template <class Labels, class Visit>
  bool for_each_wanted(std::uint64_t heap, const Labels& labels, budget& meter, Visit visit) const {
    const auto list = [&](const auto& offer) {
      for_each_listed(heap, meter, [&](std::uint64_t amount, parts_view parts) {
        std::uint64_t label = 0;
        for (const std::uint64_t part : parts) label = labels.join(label, labels.of(part));
        return !labels.wanted(label) || offer(amount, parts);
      });
    };
    return in_fixed_order<std::uint64_t>(list, meter, visit);
  }

  template <heap_type N>
  const char* why_illegal(const N& heap, const N& take, const std::vector<N>& given,
                          budget& meter) const {
    const auto size = checked_cast<std::uint64_t>(heap);
    listed_move<std::uint64_t> move{clamped(take), {}};
    for (const N& part : given) move.parts.push_back(clamped(part));
    lean_sort(move.parts, std::less<>());
    if (move.amount == 0 && move.parts.size() < 2) return "a move must change the heap";
    if constexpr (states_legality<Rule>) {
      if (const std::optional<bool> legal =
              rule_.is_legal(size, move.amount, parts_view(move.parts))) {
        return *legal ? nullptr : "the rule does not allow it";
      }
    }
    return lists(size, move, meter) ? nullptr : "the rule lists no such move";
  }

  /// The box holds the places of the moves in the fixed order.
  template <heap_type N>
  void add_boxes(std::size_t index, const N& heap, std::vector<move_box<N>>& boxes,
                 budget& meter) const {
    std::uint64_t count = 0;
    for_each(heap, meter, [&](const N&, std::span<const N>) { return ++count != 0; });
    if (count != 0) boxes.push_back({index, N(count)});
  }

  template <heap_type N, random_source Source>
  std::optional<heap_move<N>> draw(const N& heap, const move_box<N>& box, Source& source,
                                   budget& meter) const {
    auto skipped = random_bits<std::uint64_t>(box.amount_bits(), source);
    std::optional<heap_move<N>> move;
    if (skipped >= box.count) return move;
    for_each(heap, meter, [&](const N& take, std::span<const N> parts) {
      if (skipped-- == 0) move = {box.heap, take, {parts.begin(), parts.end()}};
      return !move;
    });
    return move;
  }

 protected:
  const Rule& rule() const noexcept { return rule_; }

 private:
  Rule rule_;
};

}  // namespace takeaway::detail
