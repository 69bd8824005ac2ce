#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "takeaway/core/budget.hpp"
#include "takeaway/engine/coded_heaps.hpp"
#include "takeaway/rules/nim.hpp"

namespace takeaway::detail {

/// Single heaps of a subtraction game that has a closed form and is known at compile time. It has
/// the members of `tabled_heaps`, but brings none of the tables into the program.
template <class Rule>
class closed_form_heaps {
 public:
  explicit closed_form_heaps(const Rule& rule) : rule_(rule) {}

  static constexpr bool is_nim() noexcept { return std::is_same_v<Rule, nim>; }

  template <heap_type N>
  N value(const N& heap) const {
    return rule_.grundy(heap);
  }

  template <heap_type N>
  bool for_each_move(const N& heap, budget& /*meter*/, option_visitor<N> visit) const {
    return for_each_coded_move(rule_, heap, visit);
  }

  template <heap_type N>
  bool for_each_move_to(const N& heap, const N& target, budget& /*meter*/,
                        option_visitor<N> visit) const {
    return rule_.for_each_move_to(heap, target, visit);
  }

  template <heap_type N>
  void check_move(const N& heap, const N& take, const std::vector<N>& parts, budget&) const {
    check_coded_move(rule_, heap, take, parts);
  }

  template <heap_type N>
  void add_boxes(std::size_t index, const N& heap, std::vector<move_box<N>>& boxes, budget&) const {
    add_coded_boxes(rule_, index, heap, boxes);
  }

  template <heap_type N, random_source Source>
  std::optional<heap_move<N>> draw(const N& heap, const move_box<N>& box, Source& source,
                                   budget&) const {
    return draw_coded_move(rule_, heap, box, source);
  }

 private:
  Rule rule_;
};

}  // namespace takeaway::detail
