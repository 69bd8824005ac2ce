#pragma once

#include <cstddef>
#include <utility>
#include <variant>

#include "takeaway/engine/whole_position.hpp"
#include "takeaway/rules/any_rule.hpp"

namespace takeaway::detail {

/// The engine for a rule chosen at run time. It picks another engine once a question, not once a
/// heap, so it is as fast as they are.
template <class SumEngine>
class any_engine : public heap_engine_base {
 public:
  template <class Engine>
  explicit any_engine(std::in_place_t /*tag*/, Engine engine) : engine_(std::move(engine)) {}

  /// Null for a game on a whole position.
  SumEngine* as_sum() noexcept { return std::get_if<SumEngine>(&engine_); }

  std::size_t term_count() noexcept { return as_sum() != nullptr ? as_sum()->term_count() : 1; }
  bool is_nim() noexcept { return as_sum() != nullptr && as_sum()->is_nim(); }

  template <heap_type N>
  method method_for(const position<N>& at, budget& meter) {
    return std::visit([&](auto& each) { return each.method_for(at, meter); }, engine_);
  }

  template <heap_type N>
  N grundy(const position<N>& at, budget& meter) {
    return std::visit([&](auto& each) { return each.grundy(at, meter); }, engine_);
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    return std::visit([&](auto& each) { return each.outcome_of(at, meter); }, engine_);
  }

  template <heap_type N>
  bool for_each_winning_move(const position<N>& at, budget& meter, move_visitor<N> visit) {
    return std::visit([&](auto& each) { return each.for_each_winning_move(at, meter, visit); },
                      engine_);
  }

  template <heap_type N>
  bool for_each_move(const position<N>& at, budget& meter, move_visitor<N> visit) {
    return std::visit([&](auto& each) { return each.for_each_move(at, meter, visit); }, engine_);
  }

  template <heap_type N>
  void apply(position<N>& at, const heap_move<N>& move, budget& meter) {
    std::visit([&](auto& each) { each.apply(at, move, meter); }, engine_);
  }

  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) {
    return std::visit([&](auto& each) { return each.random_move(at, source, meter); }, engine_);
  }

  template <heap_type N>
  void simplify(position<N>& at) {
    std::visit([&](auto& each) { each.simplify(at); }, engine_);
  }

 private:
  std::variant<SumEngine, whole_position<wythoff>, whole_position<fibonacci_nim>,
               whole_position<moore>, whole_position<staircase>>
      engine_;
};

}  // namespace takeaway::detail
