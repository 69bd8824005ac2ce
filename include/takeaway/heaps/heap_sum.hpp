// The engine for sums of heaps, by the Sprague-Grundy theorem and Bouton's rule.
//
// Ferguson carried that rule over from misère Nim to sums of heaps that never split, provided that
// every heap of value 0 that has a move has one to value 1. Every subtraction game qualifies.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/game/engine.hpp"
#include "takeaway/heaps/single_heaps.hpp"

namespace takeaway::detail {

/// `Term` is the `single_heaps` of one rule. Only those of a rule chosen at run time can be
/// several. In misère play they must obey Bouton's rule; `misere_sum` covers those that do not.
template <class Term>
class heap_sum : public heap_engine_base {
 public:
  static constexpr bool is_always_at_hand = Term::is_solved;

  template <class Rule>
  heap_sum(const Rule& rule, bool last_loses, const settings& /*chosen*/)
      : terms_(terms_for(rule)), misere_(last_loses) {}

  std::size_t term_count() const noexcept { return terms_.size(); }

  std::optional<period> known_period() {
    if (terms_.size() != 1 || !terms_[0].cycle()) return std::nullopt;
    terms_[0].checks().on_heaps(std::span(&unlimited, 1), true);
    return terms_[0].cycle();
  }

  // Most questions need only values that are already known. `game` puts those to the next three,
  // which read the caller's own range and allocate nothing.

  /// This engine, if a nim-sum decides and no fact is in doubt. Otherwise null.
  heap_sum* plain_sum() noexcept { return is_plain_ ? this : nullptr; }

  /// Empty unless every heap's value is known.
  template <heap_range Heaps, heap_type N = working_type<element_of<Heaps>>>
  TAKEAWAY_ALWAYS_INLINE std::optional<nim_totals<N>> totals_at_hand(const Heaps& heaps) const {
    if constexpr (Term::is_nim || may_be_several) {
      if (Term::is_nim || is_nim_) return total_nim_heaps(heaps);
    }
    nim_totals<N> values;
    for (const auto& each : heaps) {
      const N heap = checked_cast<N>(each);
      if (!terms_[0].covers(clamped(heap))) return std::nullopt;
      values.add(terms_[0][heap]);
    }
    return values;
  }

  /// `last_loses` is this engine's own convention, which the caller may know at compile time.
  template <heap_range Heaps, heap_type N, heap_type H = element_of<Heaps>>
  TAKEAWAY_ALWAYS_INLINE std::optional<heap_move<H>> first_winning_move(const Heaps& heaps,
                                                                        const nim_totals<N>& known,
                                                                        bool last_loses,
                                                                        const settings& chosen) {
    std::optional<heap_move<H>> found;
    if (known.is_lost(last_loses)) return found;
    const auto look = [&](std::size_t index, const N& heap, const N& target, auto& meter) {
      const auto keep = [&found, index](const N& take, std::span<const N> parts) {
        heap_move<H>& move = found.emplace();
        move.heap = index;
        move.take = static_cast<H>(take);
        if (!parts.empty()) move.left.push_back(static_cast<H>(parts[0]));  // mostly the only one
        for (std::size_t i = 1; i < parts.size(); ++i)
          move.left.push_back(static_cast<H>(parts[i]));
        return false;
      };
      return terms_[0].for_each_move_to(heap, target, meter, keep);
    };
    const auto only_term = [this](std::size_t /*heap*/) -> Term& { return terms_[0]; };
    if constexpr (Term::has_small_heaps && std::same_as<N, std::uint64_t>) {
      // The first few heaps need no meter, for as long as they are small.
      const auto look_if_small = [&](std::size_t index, N heap, N target) {
        free_meter none;
        return index < 8 && heap < terms_[0].small_count() && look(index, heap, target, none);
      };
      for_each_aim(heaps, only_term, known.sum, last_loses, look_if_small);
      if (found) [[likely]]
        return found;
    }
    budget meter(chosen);
    for_each_aim(heaps, only_term, known.sum, last_loses,
                 [&](const auto&... aim) { return look(aim..., meter); });
    meter.raise_if_stopped();
    return found;
  }

  template <heap_type N>
  method method_for(const position<N>& /*at*/, budget& /*meter*/) const {
    return misere_ ? method::bouton_rule : method::nim_sum;
  }

  template <heap_type N>
  bool obeys_bouton(const position<N>& at, budget& meter) {
    return holds_for_each_term(
        at, [&](Term& heaps, std::uint64_t largest) { return heaps.obeys_bouton(largest, meter); });
  }

  template <heap_type N>
  std::vector<N> heap_values(const position<N>& at, budget& meter) {
    std::vector<N> values(cover(at, meter) ? at.heaps.size() : 0);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = term_of(at, i)[at.heaps[i]];
    return values;
  }

  template <heap_type N>
  N grundy(const position<N>& at, budget& meter) {
    return total(at, meter).sum;
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    if constexpr (Term::has_sieve) {
      if (const auto lone = sieved_heap(at, meter)) {
        return loss_if(term_of(at, *lone).is_lost_alone(clamped(at.heaps[*lone])));
      }
    }
    return loss_if(total(at, meter).is_lost(misere_));
  }

  /// The moves that leave a Grundy value are those that would win beside a Nim heap of that size.
  template <heap_type N>
  bool for_each_move_to(const position<N>& at, const N& value, budget& meter,
                        move_visitor<N> visit) {
    if constexpr (Term::has_sieve) {
      if (const auto lone = value == 0 ? sieved_heap(at, meter) : std::nullopt) {
        Term& heaps = term_of(at, *lone);
        const auto is_loss = [&](auto left) { return heaps.is_lost_alone(clamped(left[0])); };
        return heaps.is_lost_alone(clamped(at.heaps[*lone])) ||
               heaps.for_each_move(at.heaps[*lone], is_loss, {}, meter,
                                   as_moves_of(at, *lone, visit));
      }
    }
    nim_totals<N> all = total(at, meter);
    all.add(value);
    if (meter.stopped() || all.is_lost(misere_)) return true;
    const auto term_at = [&](std::size_t heap) -> Term& { return term_of(at, heap); };
    return for_each_aim(
        at.heaps, term_at, all.sum, misere_, [&](std::size_t i, const N& heap, const N& target) {
          return term_at(i).for_each_move_to(heap, target, meter, as_moves_of(at, i, visit));
        });
  }

  template <heap_type N>
  bool for_each_move(const position<N>& at, budget& meter, move_visitor<N> visit) {
    check_facts(at, false);
    for (std::size_t i = 0; i < at.heaps.size(); ++i) {
      std::uint64_t read = 0;
      const auto list = as_moves_of(at, i, visit);
      const auto count = [&](const N& take, std::span<const N> parts) {
        return list(take, parts) && ++read < meter.most_read();
      };
      const bool is_whole = term_of(at, i).for_each_move(at.heaps[i], meter, count);
      if (!is_whole && read != meter.most_read()) return false;
    }
    return true;
  }

  template <heap_type N>
  bool has_move(const position<N>& at, budget& meter) {
    check_facts(at, false);
    for (std::size_t i = 0; i < at.heaps.size(); ++i) {
      if (term_of(at, i).has_move(at.heaps[i], meter)) return true;
    }
    return false;
  }

  template <heap_type N>
  std::string why_illegal(const position<N>& at, const heap_move<N>& move, budget& meter) {
    if (!move.also.empty()) return "a move may take from only one heap";
    if (std::string fault = why_malformed(at.heaps, move); !fault.empty()) return fault;
    const N& heap = at.heaps[move.heap];
    heap_parts<N> left = move.left.empty() ? plain_move(0, heap, move.take).left : move.left;
    lean_sort(left, std::less<>());
    const std::span<const N> parts = left;
    Term& rule = term_of(at, move.heap);
    rule.checks().on_heaps(std::span(&heap, 1), false);
    if (move.take != 0 || parts.size() > 1) rule.checks().on_move(heap, move.take, parts, false);
    const char* cause = rule.with_moves(heap, meter, [&](const auto& moves) {
      return moves.why_illegal(move.take, parts, heap, meter);
    });
    if (cause == nullptr) return {};
    return joined({"cannot take ", short_decimal(move.take), " from a heap of ",
                   short_decimal(heap), ": ", cause});
  }

  template <heap_type N>
  static void apply(position<N>& at, const heap_move<N>& move) {
    at.heaps[move.heap] -= move.take;
    for (std::size_t i = move.left.size(); i-- > 1;) {
      const auto after = static_cast<std::ptrdiff_t>(move.heap + 1);
      at.heaps[move.heap] -= move.left[i];
      at.heaps.insert(at.heaps.begin() + after, N(move.left[i]));
      if (!at.terms.empty()) at.terms.insert(at.terms.begin() + after, at.term(move.heap));
    }
  }

  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) {
    std::vector<move_box<N>> boxes;
    for (std::size_t i = 0; i < at.heaps.size() && meter.charge(price::random_draw); ++i) {
      term_of(at, i).with_moves(at.heaps[i], meter, [&](const auto& moves) {
        moves.add_boxes(i, at.heaps[i], boxes, meter);
      });
    }
    std::size_t most_bits = 0;
    for (const move_box<N>& box : boxes) most_bits = (std::max)(most_bits, box.bits());
    while (meter.charge(price::random_draw)) {
      const move_box<N>& box = boxes[static_cast<std::size_t>(source.below(boxes.size()))];
      if (!draws_all_zeros(most_bits - box.bits(), source)) continue;
      const N& heap = at.heaps[box.heap];
      Term& rule = term_of(at, box.heap);
      auto move = rule.with_moves(
          heap, meter, [&](const auto& moves) { return moves.draw(heap, box, source, meter); });
      if (!move) continue;
      rule.checks().on_move(heap, move->take, std::span<const N>(move->left), true);
      return std::move(*move);
    }
    return {};
  }

  /// The same game with the heaps of each rule in order and none empty.
  template <heap_type N>
  void simplify(position<N>& at) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < at.heaps.size(); ++i) {
      if (at.heaps[i] == 0) continue;
      if (!at.terms.empty()) at.terms[kept] = at.terms[i];
      std::swap(at.heaps[kept++], at.heaps[i]);
    }
    at.heaps.erase(at.heaps.begin() + static_cast<std::ptrdiff_t>(kept), at.heaps.end());
    while (at.terms.size() > kept) at.terms.pop_back();
    auto next = at.heaps.begin();
    for_each_term(at, [&](Term& /*heaps*/, std::span<const N> sizes) {
      next += std::ssize(sizes);
      std::sort(next - std::ssize(sizes), next);
      return true;
    });
  }

 protected:
  bool is_misere() const noexcept { return misere_; }

  Term& term(std::size_t index) noexcept { return terms_[may_be_several ? index : 0]; }
  Term& term_of(const auto& at, std::size_t heap) noexcept { return term(at.term(heap)); }

  /// Turns the amounts and parts of the heap with this index into moves for `visit`.
  template <heap_type N>
  auto as_moves_of(const position<N>& at, std::size_t heap, move_visitor<N> visit) {
    return [this, &at, heap, visit](const N& take, std::span<const N> parts) {
      term_of(at, heap).checks().on_move(at.heaps[heap], take, parts, true);
      return visit(heap_move<N>{heap, take, {parts.begin(), parts.end()}});
    };
  }

 private:
  static constexpr bool may_be_several = Term::is_chosen_at_run_time;
  using term_list = std::conditional_t<may_be_several, std::vector<Term>, std::array<Term, 1>>;

  /// Made in place, as the code to move a term would be compiled for nothing.
  template <class Rule>
  static term_list terms_for(const Rule& rule) {
    if constexpr (!may_be_several) {
      return {Term(rule)};
    } else if constexpr (requires { rule.terms(); }) {
      return term_list(rule.terms().begin(), rule.terms().end());
    } else {
      return term_list(&rule, &rule + 1);
    }
  }

  /// Calls `aim(index, heap, value)` while it returns true, with the value that each heap must be
  /// given for the position to be lost. Their values add up to `sum`.
  template <heap_type N>
  TAKEAWAY_ALWAYS_INLINE static bool for_each_aim(const auto& heaps, const auto& term_at,
                                                  const N& sum, bool last_loses, const auto& aim) {
    std::size_t index = 0;
    std::size_t large = 0;  // values above 1
    if (last_loses) {
      for (const auto& each : heaps) large += term_at(index++)[static_cast<N>(each)] > 1 ? 1U : 0U;
    }
    index = 0;
    for (const auto& each : heaps) {
      const auto heap = static_cast<N>(each);  // NOLINT(bugprone-signed-char-misuse): it is checked
      const N own = term_at(index)[heap];
      const bool needs_one = last_loses && large == (own > 1 ? 1U : 0U);
      if (!aim(index++, heap, N(sum ^ own ^ (needs_one ? 1U : 0U)))) return false;
    }
    return true;
  }

  /// Calls `visit(term, sizes)` for each rule that has heaps, while it returns true.
  bool for_each_term(const auto& at, const auto& visit) {
    for (std::size_t first = 0, end = 0; first < at.heaps.size(); first = end) {
      end = at.terms.empty() ? at.heaps.size() : first;
      while (end < at.heaps.size() && at.terms[end] == at.terms[first]) ++end;
      if (!visit(term_of(at, first), std::span(at.heaps).subspan(first, end - first))) return false;
    }
    return true;
  }

  template <heap_type N>
  TAKEAWAY_NOINLINE void check_facts(const position<N>& at, bool uses_values) {
    for_each_term(at, [&](Term& heaps, std::span<const N> sizes) {
      heaps.checks().on_heaps(sizes, uses_values);
      return true;
    });
  }

  /// The index of the only heap that is not empty, if its rule decides it with no Grundy value.
  template <heap_type N>
  std::optional<std::size_t> sieved_heap(const position<N>& at, budget& meter) {
    constexpr std::uint64_t least_heap = 2048;  // the values below cost next to nothing
    std::size_t index = 0;
    while (index < at.heaps.size() && at.heaps[index] == 0) ++index;
    if (index == at.heaps.size() || at.heaps[index] < least_heap) return std::nullopt;
    for (std::size_t other = index + 1; other < at.heaps.size(); ++other) {
      if (at.heaps[other] != 0) return std::nullopt;
    }
    check_facts(at, true);
    const bool is_decided =
        term_of(at, index).decide_alone(clamped(at.heaps[index]), misere_, meter);
    return is_decided ? std::optional(index) : std::nullopt;
  }

  /// Whether `holds(term, its largest heap)` for each rule, whose facts are checked first.
  template <heap_type N>
  bool holds_for_each_term(const position<N>& at, const auto& holds) {
    check_facts(at, true);
    return for_each_term(at, [&](Term& heaps, std::span<const N> sizes) {
      return holds(heaps, clamped(*std::max_element(sizes.begin(), sizes.end())));
    });
  }

  /// Makes the values of all the heaps known. False if the meter stopped.
  bool cover(const auto& at, budget& meter) {
    return holds_for_each_term(
        at, [&](Term& heaps, std::uint64_t largest) { return heaps.cover(largest, meter); });
  }

  template <heap_type N>
  TAKEAWAY_NOINLINE nim_totals<N> total(const position<N>& at, budget& meter) {
    nim_totals<N> all;
    if (!cover(at, meter)) return all;
    for (std::size_t i = 0; i < at.heaps.size(); ++i) all.add(term_of(at, i)[at.heaps[i]]);
    return all;
  }

  term_list terms_;
  bool misere_;
  bool is_plain_ = terms_.size() == 1 && !terms_[0].checks().any() &&
                   (!misere_ || terms_[0].shape().is_subtraction);
  bool is_nim_ = may_be_several && terms_[0].cycle() == period{0, 1, 1};
};

template <class Term>
class misere_sum;

/// Every subtraction game obeys Bouton's rule, and so needs no more in misère play.
template <heap_rule Rule, bool MayBeMisere>
struct engine_choice<Rule, MayBeMisere, rule_kind::heaps> {
  using type = std::conditional_t<MayBeMisere && !states_amounts<Rule>, misere_sum<heaps_for<Rule>>,
                                  heap_sum<heaps_for<Rule>>>;
};

}  // namespace takeaway::detail
