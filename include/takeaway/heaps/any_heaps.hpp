// The engine for rules on heaps that are chosen at run time. It is the engine of a rule of known
// type, with one class for the values of all: a closed form, or a table behind its generator.
#pragma once

#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/heaps/any_heap_rule.hpp"
#include "takeaway/heaps/misere_sum.hpp"
#include "takeaway/heaps/subtraction_values.hpp"
#include "takeaway/sequence/code_generator.hpp"

namespace takeaway::detail {

/// Four classes serve all the forms of a rule. A code is already in its simplest form.
class any_moves {
 public:
  using forms = one_of<subtraction_moves<amount_set>, subtraction_moves<infinite_subtraction>,
                       code_moves, user_rule>;

  explicit any_moves(const std::same_as<any_heap_rule> auto& rule)
      : form_(rule.visit([](const auto& held) { return form_of(held); })) {}

  auto for_heap(const auto& heap, budget& meter, const auto& ask) const {
    return form_.visit([&](auto& moves) { return moves.for_heap(heap, meter, ask); });
  }
  move_shape shape() const {
    return form_.visit([](const auto& moves) { return moves.shape(); });
  }

 private:
  template <heap_rule Rule>
  static forms form_of(const Rule& rule) {
    if constexpr (has_listed_amounts<Rule>) {
      return forms(std::in_place_type<subtraction_moves<amount_set>>, rule);
    } else if constexpr (std::same_as<Rule, infinite_subtraction>) {
      return forms(std::in_place_type<subtraction_moves<Rule>>, rule);
    } else if constexpr (states_code<Rule>) {
      return forms(std::in_place_type<code_moves>, rule);
    } else {
      return forms(std::in_place_type<user_rule>, rule);
    }
  }

  forms form_;
};

using any_heaps = single_heaps<any_moves, sieved_values<any_heap_rule>, fact_checks>;

template <bool MayBeMisere>
using any_sum = std::conditional_t<MayBeMisere, misere_sum<any_heaps>, heap_sum<any_heaps>>;

template <bool MayBeMisere>
struct engine_choice<any_heap_rule, MayBeMisere> {
  using type = any_sum<MayBeMisere>;
};

template <bool MayBeMisere>
struct engine_choice<sum, MayBeMisere> {
  struct type : any_sum<MayBeMisere> {
    using braced = std::vector<heap_engine_base::braced>;

    type(const sum& rules, bool last_loses, const settings& chosen)
        : any_sum<MayBeMisere>(rules, last_loses, chosen) {}
  };
};

}  // namespace takeaway::detail
