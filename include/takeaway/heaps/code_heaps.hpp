// The single heaps of a rule that states its code. Some codes spell a simpler game, such as 0.333
// or 0.[3], and are solved as that game.
#pragma once

#include <optional>
#include <utility>
#include <variant>

#include "takeaway/heaps/code_moves.hpp"
#include "takeaway/heaps/lasker.hpp"
#include "takeaway/heaps/octal.hpp"
#include "takeaway/heaps/single_heaps.hpp"
#include "takeaway/heaps/subtraction_moves.hpp"
#include "takeaway/heaps/subtraction_values.hpp"
#include "takeaway/sequence/code_generator.hpp"

namespace takeaway::detail {

/// The single heaps of a rule whose form is known only at run time.
template <class... Heaps>
class one_of {
 public:
  template <class Chosen, class Rule>
  one_of(std::in_place_type_t<Chosen> type, const Rule& rule) : chosen_(type, rule) {}

  template <class Visit>
  auto visit_chosen(Visit with_heaps) {
    return std::visit(with_heaps, chosen_);
  }

 private:
  std::variant<Heaps...> chosen_;
};

using lasker_heaps = single_heaps<code_moves, formula_values<lasker>>;
using set_heaps = single_heaps<subtraction_moves<amount_set>, subtraction_values<amount_set>>;

template <class Lazy>
class code_heaps
    : public one_of<lasker_heaps, set_heaps, single_heaps<code_moves, generated_values>> {
 public:
  template <states_code Rule>
  explicit code_heaps(const Rule& rule) : code_heaps::one_of(simplest(rule)) {}

 private:
  struct subtraction_game : moves_from_amounts<subtraction_game> {
    const amount_set& set;
    const amount_set& amounts() const noexcept { return set; }
  };

  template <class Rule>
  static typename code_heaps::one_of simplest(const Rule& rule) {
    const octal_code& code = rule.code();
    if (code == lasker::code()) return {std::in_place_type<lasker_heaps>, lasker{}};
    if (const std::optional<amount_set> set = amounts_in(code)) {
      return {std::in_place_type<set_heaps>, subtraction_game{{}, *set}};
    }
    return {std::in_place_type<single_heaps<code_moves, generated_values>>, octal(code)};
  }
};

}  // namespace takeaway::detail
