// The engine for a rule chosen at run time. It picks another engine once a question, not once a
// heap, so it is as fast as they are.
//
// This is where visitors and sources of chance are erased, so each question is compiled once for a
// heap type, whoever asks it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "takeaway/base/function_ref.hpp"
#include "takeaway/game/game.hpp"

namespace takeaway::detail {

struct any_source {
  function_ref<std::uint64_t(std::uint64_t)> below;
  function_ref<bool(std::uint64_t, std::uint64_t)> chance;
};

/// `Choice::make(rule, last_loses, settings)` gives a variant of engines, for a `Choice::rule`.
template <class Choice>
class any_engine : public heap_engine_base {
  template <heap_type N>
  using visitor = std::type_identity_t<function_ref<bool(heap_move<N>)>>;

  /// Behind a pointer, as the engine of a sum holds an `any_engine` for each of its terms.
  struct holder {
    decltype(Choice::make(std::declval<const typename Choice::rule&>(), false, settings{})) chosen;
  };

  template <class Ask>
  auto ask(Ask with_engine) {
    return std::visit(with_engine, held_->chosen);
  }

 public:
  any_engine(const typename Choice::rule& rule, bool last_loses, const settings& chosen)
      : held_(new holder{Choice::make(rule, last_loses, chosen)}) {
    ask([this](auto& engine) {
      term_count_ = engine.term_count();
      if constexpr (requires { engine.is_nim(); }) is_nim_ = engine.is_nim();
    });
  }

  std::size_t term_count() const noexcept { return term_count_; }
  bool is_nim() const noexcept { return is_nim_; }

  std::uint64_t bytes() const {
    return std::visit([](const auto& engine) { return engine.bytes(); }, held_->chosen);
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
  bool for_each_winning_move(const position<N>& at, budget& meter, visitor<N> visit) {
    return ask([&](auto& engine) { return engine.for_each_winning_move(at, meter, visit); });
  }

  template <heap_type N>
  bool for_each_move(const position<N>& at, budget& meter, visitor<N> visit) {
    return ask([&](auto& engine) { return engine.for_each_move(at, meter, visit); });
  }

  template <heap_type N>
  bool for_each_move_to(const position<N>& at, const N& value, budget& meter, visitor<N> visit) {
    return ask([&](auto& engine) { return engine.for_each_move_to(at, value, meter, visit); });
  }

  template <heap_type N>
  bool has_move(const position<N>& at, budget& meter) {
    return ask([&](auto& engine) { return answer::has_move(engine, at, meter); });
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
    const auto below = [&](std::uint64_t bound) { return source.below(bound); };
    const auto chance = [&](std::uint64_t a, std::uint64_t b) { return source.chance(a, b); };
    any_source erased{below, chance};
    return draw_move(at, erased, meter);
  }

 private:
  template <heap_type N>
  heap_move<N> draw_move(const position<N>& at, any_source& source, budget& meter) {
    return ask([&](auto& engine) { return engine.random_move(at, source, meter); });
  }

  std::unique_ptr<holder> held_;
  std::size_t term_count_ = 1;
  bool is_nim_ = false;
};

}  // namespace takeaway::detail
