// The engines for rules that are chosen at run time.
//
// Rules on heaps get the engine of a rule of known type, with one class for the values of all: a
// closed form, or a table behind its generator. An `any_rule` picks among engines once a question,
// not once a heap, so it is as fast as they are.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/game/game_sum.hpp"
#include "takeaway/heaps/any_heap_rule.hpp"
#include "takeaway/heaps/misere_sum.hpp"
#include "takeaway/heaps/subtraction_values.hpp"
#include "takeaway/positions/whole_position.hpp"
#include "takeaway/sequence/code_generator.hpp"
#include "takeaway/text/any_rule.hpp"

namespace takeaway::detail {

/// Four classes serve all the forms of a rule. A code is already in its simplest form.
class any_moves {
 public:
  using forms = one_of<subtraction_moves<amount_set>, subtraction_moves<infinite_subtraction>,
                       code_moves, user_rule>;

  explicit any_moves(const std::same_as<any_heap_rule> auto& rule)
      : form_(rule.visit([](const auto& held) { return form_of(held); })) {}

  auto for_heap(const auto& heap, budget& meter, const auto& ask) {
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

/// A sum that is chosen at run time shares the misère search of all games on lists of numbers. A
/// state is the heaps, and then the term of each.
template <>
struct search_form<position<std::uint64_t>> {
  using state = std::string;

  TAKEAWAY_LAZY
  static state store(position<std::uint64_t>& at) {
    for (const std::size_t term : at.terms) at.heaps.push_back(term);
    return packed<std::uint64_t>(at.heaps);
  }

  TAKEAWAY_LAZY
  static position<std::uint64_t> load(const state& kept) {
    position<std::uint64_t> at{unpacked<std::uint64_t>(kept)};
    at.terms.resize(at.heaps.size() / 2);
    for (std::size_t i = at.terms.size(); i-- > 0; at.heaps.pop_back()) {
      at.terms[i] = static_cast<std::size_t>(at.heaps.back());
    }
    return at;
  }
};

/// The terms of a sum that is chosen at run time, for `game_sum`. A position has one list of heaps
/// for each, and a move's heaps count through all the lists.
template <class Engine>
class listed_terms : public heap_engine_base {
 public:
  template <class Rule>
  listed_terms(const Rule& rule, const settings& chosen) {
    for (const auto& term : rule.terms()) engines_.emplace_back(term, false, chosen);
  }

  std::size_t term_count() const noexcept { return engines_.size(); }

  template <heap_type N, class Visit>
  bool for_each_term(const position<N>& at, const Visit& visit) {
    for (std::size_t term = 0; term < engines_.size(); ++term) {
      const slice<N> own = slice_of(at, term);
      const auto lift = [&own](heap_move<N>&& found) {
        return renumbered(std::move(found), 0, own.first);
      };
      if (!visit(engines_[term], own.part, lift)) return false;
    }
    return true;
  }

  template <heap_type N>
  std::string why_illegal(const position<N>& at, const heap_move<N>& given, budget& meter) {
    if (!meter.charge(price::allocation * term_count())) return {};  // to make the move
    if (std::string fault = why_malformed(at.heaps, given); !fault.empty()) return fault;
    const std::size_t term = at.term(given.heap);
    for (const heap_take<N>& more : given.also) {
      if (at.term(more.heap) != term) return "a move is made in only one game of a sum";
    }
    const slice<N> own = slice_of(at, term);
    return answer::why_illegal(engines_[term], own.part, renumbered(given, own.first, 0), meter);
  }

  template <heap_type N>
  void apply(position<N>& at, const heap_move<N>& legal) {
    const std::size_t moved = at.term(legal.heap);
    change_terms<N>(at, [&](std::size_t term, slice<N>& own) {
      if (term == moved) answer::apply(engines_[term], own.part, renumbered(legal, own.first, 0));
    });
  }

  template <heap_type N>
  void simplify(position<N>& at) {
    change_terms<N>(
        at, [&](std::size_t term, slice<N>& own) { answer::simplify(engines_[term], own.part); });
  }

 private:
  /// One term's position, and where its heaps begin among all.
  template <heap_type N>
  struct slice {
    position<N> part;
    std::size_t first;
  };

  template <heap_type N>
  static slice<N> slice_of(const position<N>& at, std::size_t term) {
    const auto [from, to] = std::equal_range(at.terms.begin(), at.terms.end(), term);
    const auto first = at.heaps.begin() + (from - at.terms.begin());
    return {{std::vector<N>(first, first + (to - from))},
            static_cast<std::size_t>(from - at.terms.begin())};
  }

  template <heap_type N>
  static heap_move<N> renumbered(heap_move<N> made, std::size_t old_first, std::size_t new_first) {
    made.heap = made.heap - old_first + new_first;
    for (heap_take<N>& more : made.also) more.heap = more.heap - old_first + new_first;
    return made;
  }

  template <heap_type N>
  void change_terms(position<N>& at, function_ref<void(std::size_t, slice<N>&)> change) const {
    position<N> changed;
    for (std::size_t term = 0; term < engines_.size(); ++term) {
      slice<N> own = slice_of(at, term);
      change(term, own);
      for (const N& heap : own.part.heaps) {
        changed.heaps.push_back(heap);
        changed.terms.push_back(term);
      }
    }
    at = std::move(changed);
  }

  std::vector<Engine> engines_;
};

template <bool MayBeMisere>
class any_engine : public heap_engine_base {
  using on_heaps = any_sum<MayBeMisere>;
  using on_terms = game_sum<listed_terms<any_engine>, MayBeMisere>;

  template <class... Rules>
  using engines = one_of<on_heaps, on_terms, whole_position<Rules>...>;

 public:
  static constexpr bool is_always_at_hand = false;

  position_forms::into<engines> chosen;

  any_engine(const any_rule& rule, bool last_loses, const settings& limits)
      : chosen(rule.visit([&]<class Rule>(const Rule& form) {
          using several = std::conditional_t<std::same_as<Rule, sum>, on_heaps, on_terms>;
          using engine = std::conditional_t<position_rule<Rule>, whole_position<Rule>, several>;
          return position_forms::into<engines>(std::in_place_type<engine>, form, last_loses,
                                               limits);
        })) {}

  std::size_t term_count() const {
    return chosen.visit([](auto& engine) -> std::size_t { return engine.term_count(); });
  }

  auto* plain_sum() noexcept {
    on_heaps* const sum = chosen.template get_if<on_heaps>();
    return sum != nullptr ? sum->plain_sum() : nullptr;
  }
};

template <bool MayBeMisere>
struct engine_choice<any_rule, MayBeMisere> {
  using type = any_engine<MayBeMisere>;
};

}  // namespace takeaway::detail
