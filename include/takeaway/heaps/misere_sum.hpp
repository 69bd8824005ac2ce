// The engine for sums of heaps where play may be misère, and Bouton's rule may fail.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "takeaway/base/handles.hpp"
#include "takeaway/heaps/heap_sum.hpp"
#include "takeaway/heaps/read_facts.hpp"
#include "takeaway/misere/form_store.hpp"
#include "takeaway/misere/wild_solver.hpp"

namespace takeaway::detail {

// Quotients and the misère search take the options of single heaps, and number the heaps of several
// rules together: size * rules + the index of the rule.

/// Those of the heap with this number, from `list(size, note)`, which gives the parts of each move.
/// They mean nothing if the meter has stopped.
template <class List>
option_list options_of(std::size_t heap, std::size_t rules, budget& meter, const List& list) {
  option_list options;
  std::vector<std::uint32_t> option;
  const auto keep = [&](std::span<const std::uint64_t> parts) {
    option.resize(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      option[i] = static_cast<std::uint32_t>(parts[i] * rules + heap % rules);
    }
    return meter.charge(price::allocation) && options.add(option, meter);
  };
  if (heap >= rules) list(std::uint64_t{heap / rules}, parts_test<std::uint64_t>(keep));
  return options;
}

template <class Rule>
option_list options_of(const Rule& rule, std::size_t heap, budget& meter) {
  return options_of(heap, 1, meter, [&](std::uint64_t size, auto note) {
    const auto keep = [&](std::uint64_t /*amount*/, auto parts) { return note(parts); };
    const parts_visitor<std::uint64_t> visit = keep;
    visit_heap_rule(rule, [&](const auto& form) { list_moves(form, size, visit); });
  });
}

/// What the period theorem needs to know.
template <class Rule>
std::optional<move_bounds> quotient_bounds(const Rule& rule) {
  return visit_heap_rule(rule, [](const auto& form) { return bounds_of(form); });
}

/// Leaves to `heap_sum` whatever the nim-sum or Bouton's rule decides.
template <class Term>
class misere_sum : public heap_sum<Term> {
  using tame_sum = heap_sum<Term>;

 public:
  using tame_sum::tame_sum;

  template <heap_type N>
  method method_for(const position<N>& at, budget& meter) {
    if (is_tame(at, meter)) return tame_sum::method_for(at, meter);
    return search(at, meter) ? method::search : method::misere_quotient;
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    return is_tame(at, meter) ? tame_sum::outcome_of(at, meter) : wild_outcome(at, meter);
  }

  template <heap_type N>
  bool for_each_move_to(const position<N>& at, const N& value, budget& meter,
                        move_visitor<N> visit) {
    if (is_tame(at, meter)) return tame_sum::for_each_move_to(at, value, meter, visit);
    const std::optional<outcome> searched = search(at, meter);
    if (meter.stopped() || searched == outcome::loss) return true;
    if (!searched) return for_each_move_by_quotient(at, meter, visit);
    return tame_sum::for_each_move(at, meter, [&](heap_move<N>&& move) {
      position<N> next = at;
      tame_sum::apply(next, move);
      const outcome left = wild_outcome(next, meter);
      return !meter.stopped() && (left == outcome::win || visit(std::move(move)));
    });
  }

  /// Each heap's element of the quotient, then their product. None if no quotient decides.
  template <heap_type N>
  std::vector<std::string> quotient_elements(const position<N>& at, budget& meter) {
    std::vector<std::string> names;
    if (method_for(at, meter) != method::misere_quotient || meter.stopped()) return names;
    for (std::size_t i = 0; i < at.heaps.size(); ++i)
      names.push_back(quotient().name(times_heap(0, at, i)));
    names.push_back(quotient().name(product_of(at)));
    return names;
  }

  template <heap_type N>
  std::vector<std::string> losing_products(const position<N>& at, budget& meter) {
    std::vector<std::string> names;
    if (method_for(at, meter) != method::misere_quotient || !meter.charge(quotient().order()))
      return names;
    for (const element each : quotient().p_portion()) {
      if (meter.charge(price::allocation)) names.push_back(quotient().name(each));
    }
    return names;
  }

  template <heap_type N>
  std::uint64_t misere_value(const position<N>& at, budget& meter) {
    const std::vector<std::uint32_t> heaps = numbers_of(at, meter);
    return solver_->misere_value(heaps, meter);
  }

  template <heap_type N>
  stored_form<> misere_form(const position<N>& at, budget& meter) {
    const std::vector<std::uint32_t> heaps = numbers_of(at, meter);
    return solver_->form_of(heaps, meter);
  }

 private:
  using solver = wild_solver<deferred<void, Term>>;
  using element = misere_quotient::element;

  const misere_quotient& quotient() const noexcept { return solver_->quotient(); }

  template <heap_type N>
  bool is_tame(const position<N>& at, budget& meter) {
    return !this->is_misere() || this->obeys_bouton(at, meter);
  }

  /// The period theorem does not apply to several rules.
  TAKEAWAY_COLD void make_solver() {
    const std::size_t rules = this->term_count();
    const auto options = [this, rules](std::size_t heap, budget& meter) {
      return options_of(heap, rules, meter, [&](std::uint64_t size, auto note) {
        this->term(heap % rules).for_each_option(size, meter, note);
      });
    };
    solver_ =
        owned<solver>::make(options, rules == 1 ? this->term(0).shape().bounds : std::nullopt);
  }

  /// The heaps by their numbers, for the solver, which this makes.
  template <heap_type N>
  std::vector<std::uint32_t> numbers_of(const position<N>& at, budget& meter) {
    constexpr std::uint64_t price_a_heap = 10;
    if (!solver_) make_solver();
    std::vector<std::uint32_t> numbers;
    // There must be room for these, their keys, and the position after a move.
    if (!meter.charge(price::allocation + price_a_heap * at.heaps.size()) ||
        !meter.can_hold((sizeof(N) + 4 * sizeof(sum_key)) * std::uint64_t{at.heaps.size()})) {
      return numbers;
    }
    for (std::size_t i = 0; i < at.heaps.size(); ++i) {
      const std::uint64_t first = saturating_product(clamped(at.heaps[i]), this->term_count());
      const std::uint64_t number = saturating_sum(first, at.term(i));
      numbers.push_back(static_cast<std::uint32_t>((std::min)(number, heap_number_bound)));
    }
    return numbers;
  }

  /// The outcome, if the search finishes first. Otherwise the quotient covers the heaps, or the
  /// meter has stopped.
  template <heap_type N>
  std::optional<outcome> search(const position<N>& at, budget& meter) {
    const std::vector<std::uint32_t> heaps = numbers_of(at, meter);
    return solver_->solve(heaps, meter);
  }

  /// Of the images of all the heaps.
  element product_of(const auto& at) const {
    element product = 0;
    for (std::size_t i = 0; i < at.heaps.size(); ++i) product = times_heap(product, at, i);
    return product;
  }

  /// `product` times the image of a heap.
  element times(element product, const auto& size, std::size_t rule) const {
    const std::uint64_t round = quotient().period() ? quotient().period()->length : 0;
    return quotient().product(
        product, quotient().image(folded_heap(size, round) * this->term_count() + rule));
  }

  TAKEAWAY_NOINLINE element times_heap(element product, const auto& at, std::size_t heap) const {
    return times(product, at.heaps[heap], at.term(heap));
  }

  template <heap_type N>
  outcome wild_outcome(const position<N>& at, budget& meter) {
    const std::optional<outcome> searched = search(at, meter);
    if (searched || meter.stopped()) return searched.value_or(outcome::win);
    return loss_if(quotient().is_losing(product_of(at)));
  }

  template <heap_type N>
  bool for_each_move_by_quotient(const position<N>& at, budget& meter, move_visitor<N> visit) {
    std::vector<element> later(at.heaps.size() + 1);  // the product of the heaps from each on
    for (std::size_t i = at.heaps.size(); i-- > 0;) later[i] = times_heap(later[i + 1], at, i);
    if (quotient().is_losing(later[0])) return true;
    element earlier = 0;
    for (std::size_t i = 0; i < at.heaps.size(); ++i) {
      const element others = quotient().product(earlier, later[i + 1]);
      const auto is_loss = [&](auto parts) {
        element product = others;
        for (const auto& part : parts) product = times(product, part, at.term(i));
        return quotient().is_losing(product);
      };
      if (!this->term_of(at, i).for_each_move(at.heaps[i], is_loss, quotient().period(), meter,
                                              this->as_moves_of(at, i, visit))) {
        return false;
      }
      earlier = times_heap(earlier, at, i);
    }
    return true;
  }

  owned<solver> solver_;
};

}  // namespace takeaway::detail
