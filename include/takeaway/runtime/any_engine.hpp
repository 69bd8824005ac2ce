#pragma once

#include <cstddef>
#include <utility>
#include <variant>

#include "takeaway/engine/closed_form_heaps.hpp"
#include "takeaway/engine/heap_sum.hpp"
#include "takeaway/engine/whole_position.hpp"
#include "takeaway/runtime/any_rule.hpp"

namespace takeaway::detail {

/// The engine for a rule chosen at run time. It picks another engine once a question, not once a
/// heap, so it is as fast as they are.
template <class SumEngine>
class any_engine : public heap_engine_base {
 public:
  using chosen_at_run_time = void;

  template <class Engine>
  explicit any_engine(std::in_place_t /*tag*/, Engine engine) : engine_(std::move(engine)) {}

  /// Calls `with_engine` with the engine that was chosen.
  template <class Visit>
  auto with_chosen(Visit with_engine) {
    return std::visit(with_engine, engine_);
  }

  std::size_t term_count() {
    return with_chosen([](auto& each) { return each.term_count(); });
  }
  bool is_nim() const noexcept { return engine_.index() == 0; }

  template <heap_type N>
  method method_for(const position<N>& at, budget& meter) {
    return with_chosen([&](auto& each) { return each.method_for(at, meter); });
  }

  template <heap_type N>
  N grundy(const position<N>& at, budget& meter) {
    return with_chosen([&](auto& each) { return each.grundy(at, meter); });
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    return with_chosen([&](auto& each) { return each.outcome_of(at, meter); });
  }

  template <heap_type N>
  bool for_each_winning_move(const position<N>& at, budget& meter,
                             std::type_identity_t<move_visitor<N>> visit) {
    return with_chosen([&](auto& each) { return each.for_each_winning_move(at, meter, visit); });
  }

  template <heap_type N>
  bool for_each_move(const position<N>& at, budget& meter,
                     std::type_identity_t<move_visitor<N>> visit) {
    return with_chosen([&](auto& each) { return each.for_each_move(at, meter, visit); });
  }

  template <heap_type N>
  void apply(position<N>& at, const heap_move<N>& move, budget& meter) {
    with_chosen([&](auto& each) {
      if constexpr (requires { each.why_illegal(at, move, meter); }) {
        const std::string fault = each.why_illegal(at, move, meter);
        if (!fault.empty()) raise(illegal_move(fault));
        each.apply(at, move);
      } else {
        each.apply(at, move, meter);
      }
    });
  }

  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) {
    return with_chosen([&](auto& each) { return each.random_move(at, source, meter); });
  }

  template <heap_type N>
  void simplify(position<N>& at) {
    with_chosen([&](auto& each) { each.simplify(at); });
  }

  template <heap_type N>
  std::vector<N> heap_values(const position<N>& at, budget& meter) {
    return with_chosen([&](auto& each) -> std::vector<N> {
      if constexpr (requires { each.heap_values(at, meter); }) return each.heap_values(at, meter);
      return {};
    });
  }

  template <heap_type N>
  bool obeys_bouton(const position<N>& at, budget& meter) {
    return with_chosen([&](auto& each) -> bool {
      if constexpr (requires { each.obeys_bouton(at, meter); }) return each.obeys_bouton(at, meter);
      return {};
    });
  }

  template <heap_type N>
  std::vector<std::string> quotient_elements(const position<N>& at, budget& meter) {
    return with_chosen([&](auto& each) -> std::vector<std::string> {
      if constexpr (requires { each.quotient_elements(at, meter); })
        return each.quotient_elements(at, meter);
      return {};
    });
  }

 private:
  std::variant<heap_sum<closed_form_heaps<nim>>, heap_sum<closed_form_heaps<take_range>>, SumEngine,
               whole_position<wythoff>, whole_position<fibonacci_nim>, whole_position<moore>,
               whole_position<staircase>>
      engine_;
};

}  // namespace takeaway::detail
