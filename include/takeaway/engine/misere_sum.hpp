// The engine for sums of heaps under any rules, where play may be misère.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "takeaway/engine/heap_sum.hpp"
#include "takeaway/engine/tabled_heaps.hpp"
#include "takeaway/misere/wild_solver.hpp"
#include "takeaway/runtime/find_quotient.hpp"

namespace takeaway::detail {

/// Leaves to its base whatever the nim-sum or Bouton's rule decides.
template <class Base>
class misere_sum : public Base {
 public:
  using Base::Base;

  template <heap_type N>
  method method_for(const position<N>& at, budget& meter) {
    if (is_tame(at, meter)) return Base::method_for(at, meter);
    return solve(at, meter) ? method::search : method::misere_quotient;
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    return is_tame(at, meter) ? Base::outcome_of(at, meter) : wild_outcome(at, meter);
  }

  template <heap_type N>
  bool for_each_winning_move(const position<N>& at, budget& meter,
                             std::type_identity_t<move_visitor<N>> visit) {
    if (is_tame(at, meter)) return Base::for_each_winning_move(at, meter, visit);
    const std::optional<outcome> searched = solve(at, meter);
    if (!searched) return for_each_move_by_quotient(at, meter, visit);
    const auto visit_if_winning = [&](heap_move<N> move) {
      position<N> next = at;
      Base::replace(next, move.heap, move.left);
      return wild_outcome(next, meter) == outcome::win || visit(std::move(move));
    };
    return searched == outcome::loss ||
           Base::template for_each_move<N>(at, meter, visit_if_winning);
  }

  /// Each heap's element of the quotient, then their product. The quotient must cover them.
  template <heap_type N>
  std::vector<std::string> quotient_elements(const position<N>& at, budget& meter) {
    if (method_for(at, meter) != method::misere_quotient) return {};
    std::vector<std::string> names;
    names.reserve(at.heaps.size() + 1);
    for (std::size_t i = 0; i < at.heaps.size(); ++i) {
      names.push_back(solver().quotient().name(image(at, i)));
    }
    names.push_back(solver().quotient().name(products_from(at)[0]));
    return names;
  }

 private:
  using element = misere_quotient::element;

  struct quotient_labels {
    const misere_quotient& quotient;
    std::size_t terms;
    std::size_t term;
    element others;

    std::uint64_t of(std::uint64_t heap) const { return quotient.image(heap * terms + term); }
    element join(std::uint64_t a, std::uint64_t b) const {
      return quotient.product(static_cast<element>(a), static_cast<element>(b));
    }
    bool wanted(std::uint64_t label) const { return quotient.is_losing(join(label, others)); }
    const std::optional<period>& cycle() const noexcept { return quotient.period(); }
  };

  template <heap_type N>
  bool is_tame(const position<N>& at, budget& meter) {
    return !this->is_misere() || this->obeys_bouton(at, meter);
  }

  wild_solver<>& solver() {
    if (!solver_) {
      std::vector<any_heap_rule> rules;
      rules.reserve(this->term_count());
      for (std::size_t i = 0; i < this->term_count(); ++i) rules.push_back(this->term(i).rule());
      const auto options = [rules](std::size_t heap, budget& meter) {
        return options_among(rules, heap, meter);
      };
      solver_ = std::make_unique<wild_solver<>>(
          options, rules.size() == 1 ? bounds_of(rules[0]) : std::nullopt);
    }
    return *solver_;
  }

  template <heap_type N>
  std::optional<outcome> solve(const position<N>& at, budget& meter) {
    const std::optional<outcome> searched = solver().solve(numbered(at), meter);
    meter.raise_if_stopped();
    return searched;
  }

  template <heap_type N>
  std::vector<std::size_t> numbered(const position<N>& at) const {
    std::vector<std::size_t> heaps;
    for (std::size_t i = 0; i < at.heaps.size(); ++i) {
      const std::uint64_t first = saturating_product(clamped(at.heaps[i]), this->term_count());
      heaps.push_back(first + std::min(at.term(i), unlimited - first));
    }
    return heaps;
  }

  /// For each i, the product of the images of the heaps from i on.
  template <heap_type N>
  std::vector<element> products_from(const position<N>& at) {
    const misere_quotient& quotient = solver().quotient();
    std::vector<element> products(at.heaps.size() + 1);
    for (std::size_t i = at.heaps.size(); i-- > 0;) {
      products[i] = quotient.product(image(at, i), products[i + 1]);
    }
    return products;
  }

  template <heap_type N>
  element image(const position<N>& at, std::size_t heap) {
    const misere_quotient& quotient = solver().quotient();
    return quotient.image(folded_heap(at.heaps[heap], quotient.period()) * this->term_count() +
                          at.term(heap));
  }

  template <heap_type N>
  outcome wild_outcome(const position<N>& at, budget& meter) {
    meter.spend(50 + 10 * at.heaps.size());
    if (const auto searched = solve(at, meter)) return *searched;
    return loss_if(solver().quotient().is_losing(products_from(at)[0]));
  }

  template <heap_type N>
  bool for_each_move_by_quotient(const position<N>& at, budget& meter, move_visitor<N> visit) {
    const misere_quotient& quotient = solver().quotient();
    const std::vector<element> later = products_from(at);
    if (quotient.is_losing(later[0])) return true;
    element earlier = 0;
    return Base::for_each_heap(at, visit, [&](std::size_t i, option_visitor<N> visit_option) {
      const quotient_labels labels{quotient, this->term_count(), at.term(i),
                                   quotient.product(earlier, later[i + 1])};
      earlier = quotient.product(earlier, image(at, i));
      return for_each_move_by_label(this->term(at.term(i)).rule(), at.heaps[i], labels, meter,
                                    visit_option);
    });
  }

  std::unique_ptr<wild_solver<>> solver_;
};

}  // namespace takeaway::detail
