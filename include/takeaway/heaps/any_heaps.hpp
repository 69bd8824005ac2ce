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

/// One class serves all the sets that know their runs. A code is already in its simplest form.
template <heap_rule Rule>
using moves_at_run_time = std::conditional_t<
    has_listed_amounts<Rule>, subtraction_moves<amount_set>,
    std::conditional_t<states_code<Rule>, code_moves,
                       std::conditional_t<std::derived_from<Rule, user_rule>,
                                          listed_moves<user_rule>, moves_for<Rule>>>>;

template <class... Rules>
class any_moves {
 public:
  using forms = typename type_set_of<moves_at_run_time<Rules>...>::template into<one_of>;

  explicit any_moves(const any_heap_rule& rule)
      : form_(rule.visit([]<class Rule>(const Rule& held) {
          return forms(std::in_place_type<moves_at_run_time<Rule>>, held);
        })) {}

  auto for_heap(const auto& heap, budget& meter, const auto& ask) const {
    return form_.visit([&](auto& moves) { return moves.for_heap(heap, meter, ask); });
  }

 private:
  forms form_;
};

using any_heaps =
    single_heaps<all_heap_forms::into<any_moves>, sieved_values<any_heap_rule>, fact_checks>;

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
