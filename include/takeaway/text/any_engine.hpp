// The engine for an `any_rule`. It picks another engine once a question, not once a heap, so it is
// as fast as they are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/game/answers.hpp"
#include "takeaway/game/game_sum.hpp"
#include "takeaway/heaps/any_heaps.hpp"
#include "takeaway/positions/whole_position.hpp"
#include "takeaway/text/any_rule.hpp"
#include "takeaway/text/listed_terms.hpp"

namespace takeaway::detail {

template <bool MayBeMisere>
class any_engine : public heap_engine_base {
  using on_heaps = any_sum<MayBeMisere>;
  using on_terms = game_sum<listed_terms<any_engine>, MayBeMisere>;

  template <class... Rules>
  using engines = one_of<on_heaps, on_terms, whole_position<Rules>...>;

  template <class Ask>
  auto ask(const Ask& with_engine) const {
    return chosen_.visit(with_engine);
  }

 public:
  static constexpr bool is_always_at_hand = false;

  any_engine(const any_rule& rule, bool last_loses, const settings& chosen)
      : chosen_(rule.visit([&]<class Rule>(const Rule& form) {
          using several = std::conditional_t<std::same_as<Rule, sum>, on_heaps, on_terms>;
          using engine = std::conditional_t<position_rule<Rule>, whole_position<Rule>, several>;
          return position_forms::into<engines>(std::in_place_type<engine>, form, last_loses, chosen);
        })),
        term_count_(ask([](auto& engine) -> std::size_t { return engine.term_count(); })) {}

  std::size_t term_count() const noexcept { return term_count_; }

  auto* plain_sum() noexcept {
    on_heaps* const sum = chosen_.template get_if<on_heaps>();
    return sum != nullptr ? sum->plain_sum() : nullptr;
  }

  std::optional<period> known_period() {
    return ask([](auto& engine) { return answer::known_period(engine); });
  }

  template <heap_type N>
  method method_for(const position<N>& at, budget& meter) {
    return ask([&](auto& engine) { return engine.method_for(at, meter); });
  }

  template <heap_type N>
  N grundy(const position<N>& at, budget& meter) {
    return ask([&](auto& engine) { return engine.grundy(at, meter); });
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    return ask([&](auto& engine) { return engine.outcome_of(at, meter); });
  }

  template <heap_type N>
  bool for_each_winning_move(const position<N>& at, budget& meter, move_visitor<N> visit) {
    return ask([&](auto& engine) { return engine.for_each_winning_move(at, meter, visit); });
  }

  template <heap_type N>
  bool for_each_move(const position<N>& at, budget& meter, move_visitor<N> visit) {
    return ask([&](auto& engine) { return engine.for_each_move(at, meter, visit); });
  }

  template <heap_type N>
  bool for_each_move_to(const position<N>& at, const N& value, budget& meter, move_visitor<N> visit) {
    return ask([&](auto& engine) { return engine.for_each_move_to(at, value, meter, visit); });
  }

  template <heap_type N>
  bool has_move(const position<N>& at, budget& meter) {
    return ask([&](auto& engine) { return engine.has_move(at, meter); });
  }

  template <heap_type N>
  std::string why_illegal(const position<N>& at, const heap_move<N>& move, budget& meter) {
    return ask([&](auto& engine) { return engine.why_illegal(at, move, meter); });
  }

  template <heap_type N>
  void apply(position<N>& at, const heap_move<N>& move) {
    ask([&](auto& engine) { engine.apply(at, move); });
  }

  template <heap_type N>
  void simplify(position<N>& at) {
    ask([&](auto& engine) { engine.simplify(at); });
  }

  template <heap_type N>
  std::vector<N> heap_values(const position<N>& at, budget& meter) {
    return ask([&](auto& engine) { return answer::heap_values<N>(engine, at, meter); });
  }

  template <heap_type N>
  bool obeys_bouton(const position<N>& at, budget& meter) {
    return ask([&](auto& engine) { return answer::obeys_bouton(engine, at, meter); });
  }

  template <heap_type N>
  std::vector<std::string> quotient_elements(const position<N>& at, budget& meter) {
    return ask([&](auto& engine) { return answer::quotient_elements(engine, at, meter); });
  }

  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) {
    return ask([&](auto& engine) { return engine.random_move(at, source, meter); });
  }

 private:
  position_forms::into<engines> chosen_;
  std::size_t term_count_;
};

template <bool MayBeMisere>
struct engine_choice<any_rule, MayBeMisere> {
  using type = any_engine<MayBeMisere>;
};

}  // namespace takeaway::detail
