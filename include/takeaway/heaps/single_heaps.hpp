// All that a sum needs to know about the single heaps of one rule.
//
// `Moves` lists, checks and draws their moves, `Values` has their Grundy values, and `Checks`
// compares a user's facts with the moves. The facts that the rule states choose each of the three.
//
// Winning moves are found by one scan for three kinds of label on heaps: Grundy values, elements of
// a misère quotient, and "lost" for a heap that stands alone. `Labels` has `of(heap)`; `join(a, b)`
// for the parts of a split, with the identity 0; `wanted(label)`; and `cycle()`, their period.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/heaps/read_facts.hpp"
#include "takeaway/heaps/subtraction_moves.hpp"

namespace takeaway {

class take_range;
struct lasker;

namespace detail {

// The front header of a rule that needs one of these includes it.
class spelt_moves;
template <class Rule>
class listed_moves;
template <heap_type N>
bool in_fixed_order(function_ref<void(parts_visitor<N>)> list, budget& meter,
                    parts_visitor<N> visit);
template <class Formula>
class tabled_values;
template <class Formula>
class sieved_values;
class fact_checks;
struct no_formula;

/// The values of single heaps by the rule's closed form. No table is built.
template <class Rule>
class formula_values {
 public:
  static constexpr bool knows_moves_to = states_moves_to_value<Rule>;

  explicit formula_values(Rule rule) : rule_(std::move(rule)) {}

  static bool cover(std::uint64_t /*heap*/, budget& /*meter*/) noexcept { return true; }
  static bool covers(std::uint64_t /*heap*/) noexcept { return true; }

  std::optional<period> cycle() const {
    return visit_heap_rule(rule_, [](const auto& form) { return stated_period(form); });
  }

  template <heap_type N>
  N operator[](const N& heap) const {
    return visit_heap_rule(rule_, [&]<class Form>(const Form& form) -> N {
      if constexpr (states_closed_form<Form>) return closed_form(form, heap);
      return 0;
    });
  }

  /// Empty if the rule does not say which moves leave a value.
  template <heap_type N, class Visit>
  std::optional<bool> for_each_move_to(const N& heap, const N& target, budget& meter,
                                       const Visit& visit) const {
    return visit_heap_rule(rule_, [&]<class Form>(const Form& form) -> std::optional<bool> {
      if constexpr (!states_moves_to_value<Form>) {
        return std::nullopt;
      } else if constexpr (is_trusted<Form>) {
        const auto list = [&](auto& take) { form.for_each_move_to(heap, target, take); };
        return receive_moves<false>(heap, list, visit);
      } else {
        return for_each_sorted_move_to<N>(form, heap, target, meter, visit);
      }
    });
  }

 private:
  /// A user's rule may list other moves too, and in any order.
  template <heap_type N, class Form>
  static bool for_each_sorted_move_to(const Form& form, const N& heap, const N& target,
                                      budget& meter, parts_visitor<N> visit) {
    constexpr bool is_wide =
        requires(typed_sink<const N&, void (*)(const N&, std::span<const N>)> take) {
          form.template for_each_move_to<N>(heap, target, take);
        };
    if constexpr (is_wide || std::same_as<N, std::uint64_t>) {
      const auto list = [&](parts_visitor<N> offer) {
        const auto sift = [&](const N& amount, std::span<const N> parts) {
          return meter.charge(price::listed_move) &&
                 (closed_form_of(form, parts) != target || offer(amount, parts));
        };
        const auto tell = [&](auto& take) { form.for_each_move_to(heap, target, take); };
        receive_moves<true>(heap, tell, sift);
      };
      return in_fixed_order<N>(list, meter, visit);
    } else {
      return !fits<std::uint64_t>(target) ||
             for_each_sorted_move_to<std::uint64_t>(form, checked_cast<std::uint64_t>(heap),
                                                    clamped(target), meter, widening(N(0), visit));
    }
  }

  Rule rule_;
};

/// The `Checks` of a rule that has no fact to doubt. fact_check.hpp has the others.
struct no_checks {
  explicit no_checks(const auto& /*rule*/) noexcept {}

  static constexpr bool any() noexcept { return false; }
  static void on_heaps(const auto& /*sizes*/, bool /*uses_values*/) noexcept {}
  static void on_moves_to(const auto& /*heap*/, const auto& /*target*/) noexcept {}
  static void on_move(const auto& /*heap*/, const auto& /*amount*/, const auto& /*parts*/,
                      bool /*is_answer*/) noexcept {}
};

/// A heap of at most 63 bits that stands where `heap` does in the period.
template <heap_type N>
std::uint64_t folded_heap(const N& heap, const std::optional<period>& cycle) {
  constexpr std::uint64_t base = std::uint64_t{1} << 62;
  if (!cycle || heap < base) return checked_cast<std::uint64_t>(heap);
  return base + remainder(N(heap - base), cycle->length);
}

/// Grundy values as `Labels`, of which one is wanted. Those of small heaps need no `Period`.
template <class Table, class Period = std::nullopt_t>
struct value_labels {
  Table values;
  std::uint64_t target;
  Period plain_period = std::nullopt;

  std::uint64_t of(std::uint64_t heap) const { return values[heap]; }
  static std::uint64_t join(std::uint64_t a, std::uint64_t b) noexcept { return a ^ b; }
  bool wanted(std::uint64_t value) const noexcept { return value == target; }
  std::optional<period> cycle() const noexcept { return plain_period; }
};

template <class Moves, class Values, class Checks>
class single_heaps {
  static_assert(
      requires { sizeof(Moves) + sizeof(Values) + sizeof(Checks); },
      "takeaway: include the header for this kind of rule, or takeaway/game.hpp");

 public:
  /// Whether a nim-sum decides every position in both conventions, with no table and no check.
  static constexpr bool is_solved =
      takes_from_set<Moves> && std::same_as<Checks, no_checks> && requires { Values::covers(0); };

  static constexpr bool is_nim = is_solved && std::same_as<Moves, subtraction_moves<every_amount>>;
  static constexpr bool is_chosen_at_run_time = requires { typename Moves::forms; };

  /// Whether `outcome_alone` and `for_each_win_alone` are there.
  static constexpr bool has_sieve = requires(Values values) { values.lost_alone(); };

  template <class Rule>
  TAKEAWAY_COLD explicit single_heaps(const Rule& rule)
      : checks_(rule), moves_(rule), values_(rule) {}

  Checks& checks() noexcept { return checks_; }

  /// Makes `value` work up to `heap`. `unlimited` stands for any larger one.
  bool cover(std::uint64_t heap, budget& meter) { return values_.cover(heap, meter); }
  bool covers(std::uint64_t heap) const noexcept { return values_.covers(heap); }

  template <heap_type N>
  N value(const N& heap) const {
    return values_[heap];
  }

  std::optional<period> cycle() const { return values_.cycle(); }

  /// Returns `ask(moves)`, where those have `for_each`, `why_illegal`, `add_boxes` and `draw`.
  template <heap_type N, class Ask>
  auto with_moves(const N& heap, budget& meter, const Ask& ask) {
    return moves_.for_heap(heap, meter, ask);
  }

  /// Calls `visit(amount, parts)` for the moves that leave the value `target`, in the fixed order.
  template <heap_type N, class Visit>
  bool for_each_move_to(const N& heap, const N& target, budget& meter, const Visit& visit) {
    checks_.on_moves_to(heap, target);
    if constexpr (requires { requires Values::knows_moves_to; }) {
      return *values_.for_each_move_to(heap, target, meter, visit);
    } else {
      return scan_for_value<N>(heap, target, meter, visit);
    }
  }

  /// The same with no fact in doubt, and with no call between a small heap and its values.
  template <heap_type N, class Visit>
  TAKEAWAY_ALWAYS_INLINE bool for_each_quick_move_to(const N& heap, const N& target, budget& meter,
                                                     const Visit& visit) {
    if constexpr (std::same_as<N, std::uint64_t> && !is_chosen_at_run_time &&
                  requires { values_.small_values(); }) {
      if (heap < values_.small_values().size()) {
        const value_labels<const std::uint8_t*> labels{values_.small_values().data(), target};
        return with_moves(heap, meter, [&](const auto& moves) {
          return moves.for_each_wanted(heap, labels, meter, visit);
        });
      }
      // Copies, so that the originals can stay in registers.
      return for_each_move_to(N(heap), N(target), meter, Visit(visit));
    } else {
      return for_each_move_to(heap, target, meter, visit);
    }
  }

  /// Likewise for the moves that leave a wanted label. With a period, a huge heap has the same
  /// moves as a 62-bit heap in the same place of it, but for the size of the largest part.
  template <heap_type N, class Labels>
  bool for_each_move_by_label(const N& heap, const Labels& labels, budget& meter,
                              parts_visitor<N> visit) {
    const std::uint64_t folded = folded_heap(heap, labels.cycle());
    const auto unfold = widening(N(heap - folded), visit);
    return with_moves(folded, meter, [&](const auto& moves) {
      return moves.for_each_wanted(folded, labels, meter, unfold);
    });
  }

  /// Tries to decide a heap that stands alone with no Grundy value. If it does,
  /// `for_each_win_alone` has that heap's winning moves.
  std::optional<outcome> outcome_alone(std::uint64_t heap, bool last_loses, budget& meter) {
    const bool is_decided = with_moves(heap, meter, [&]<class Form>(const Form& moves) {
      if constexpr (takes_from_set<Form>) {
        return values_.decide_alone(moves.amounts(), heap, last_loses, meter);
      }
      return false;
    });
    if (!is_decided) return std::nullopt;
    return loss_if(values_.lost_alone().contains(heap));
  }

  bool for_each_win_alone(std::uint64_t heap, budget& meter, parts_visitor<std::uint64_t> visit) {
    return with_moves(heap, meter, [&]<class Form>(const Form& moves) {
      if constexpr (takes_from_set<Form>) {
        return moves.for_each_wanted(heap, values_.lost_alone(), meter, visit);
      }
      return true;
    });
  }

  /// Whether the condition of bouton.hpp holds for the heaps up to `heap`.
  bool obeys_bouton(std::uint64_t heap, budget& meter) {
    return with_moves(std::uint64_t{0}, meter, [&]<class Form>(const Form& moves) {
      if constexpr (takes_from_set<Form>) {
        return true;
      } else {
        return !moves.is_known_to_split() && finds_no_exception(moves, heap, meter);
      }
    });
  }

 private:
  /// The period, if both the values and the moves repeat with it.
  template <class Form>
  std::optional<period> plain_period(const Form& moves) const {
    const std::optional<period> found = cycle();
    const bool repeats = found && found->saltus == 0 && moves.most_taken() < largest_amount / 4;
    return repeats ? found : std::nullopt;
  }

  template <heap_type N>
  TAKEAWAY_NOINLINE bool scan_for_value(const N& heap, const N& target, budget& meter,
                                        parts_visitor<N> visit) {
    if (const auto stated = values_.for_each_move_to(heap, target, meter, visit)) return *stated;
    return with_moves(heap, meter, [&]<class Form>(const Form& moves) {
      const value_labels<const Values&, std::optional<period>> labels{values_, clamped(target),
                                                                      plain_period(moves)};
      if constexpr (takes_from_set<Form>) {
        const std::optional<period> found = cycle();
        if (found && found->saltus != 0) {
          return moves.for_each_to_rising(heap, *found, values_, target, meter, visit);
        }
        if constexpr (!std::same_as<N, std::uint64_t> || has_residues<decltype(moves.amounts())>) {
          const auto is_wanted = [&](const N& rest) { return values_[rest] == target; };
          if (!labels.plain_period)
            return moves.for_each_leaving(heap, is_wanted, meter, visit, found ? &*found : nullptr);
        }
      }
      if constexpr (std::same_as<N, std::uint64_t>) {
        return moves.for_each_wanted(heap, labels, meter, visit);
      } else {
        return !fits<std::uint64_t>(target) ||
               for_each_move_by_label<N>(heap, labels, meter, visit);
      }
    });
  }

  template <class Form>
  bool finds_no_exception(const Form& moves, std::uint64_t heap, budget& meter) {
    for (; next_unchecked_ <= heap && !has_exception_; ++next_unchecked_) {
      if (!cover(next_unchecked_, meter) || !meter.charge(price::listed_heap)) return false;
      // From here on, a heap and all its options have the values of those one period before.
      const std::optional<period> found = plain_period(moves);
      if (found && next_unchecked_ > found->start + found->length + moves.most_taken()) return true;
      has_exception_ = breaks_bouton(moves, next_unchecked_, meter);
      if (meter.stopped()) return has_exception_ = false;
    }
    return !has_exception_ || heap < next_unchecked_ - 1;
  }

  template <class Form>
  bool breaks_bouton(const Form& moves, std::uint64_t heap, budget& meter) const {
    bool splits = false;
    bool has_move = false;
    bool reaches_one = false;
    moves.for_each_listed(heap, meter, [&](std::uint64_t, std::span<const std::uint64_t> parts) {
      has_move = true;
      splits = parts.size() > 1;
      reaches_one = reaches_one || (parts.size() == 1 && value(parts[0]) == 1);
      return !splits;
    });
    return splits || (value(heap) == 0 && has_move && !reaches_one);
  }

  Checks checks_;
  Moves moves_;
  Values values_;
  std::uint64_t next_unchecked_ = 0;  // for Bouton's rule
  bool has_exception_ = false;        // whether the last heap checked breaks its condition
};

/// Lets a function return a type, so that a choice reads as a chain of `if`s.
template <class Type>
inline constexpr std::type_identity<Type> selected{};

template <heap_rule Rule>
constexpr auto select_moves() {
  if constexpr (states_amounts<Rule>) {
    return selected<subtraction_moves<amounts_of<Rule>>>;
  } else if constexpr (states_code<Rule>) {
    return selected<spelt_moves>;
  } else {
    return selected<listed_moves<Rule>>;
  }
}

/// From the strongest fact. A set may turn out to be a range, and a code to be Lasker's Nim.
template <heap_rule Rule>
constexpr auto select_values() {
  if constexpr (states_closed_form<Rule>) {
    return selected<formula_values<Rule>>;
  } else if constexpr (states_amounts<Rule>) {
    return selected<sieved_values<take_range>>;
  } else if constexpr (states_code<Rule>) {
    return selected<tabled_values<lasker>>;
  } else {
    return selected<tabled_values<no_formula>>;
  }
}

template <heap_rule Rule>
using heaps_for =
    single_heaps<typename decltype(select_moves<Rule>())::type,
                 typename decltype(select_values<Rule>())::type,
                 std::conditional_t<has_doubtful_facts<Rule>, fact_checks, no_checks>>;

}  // namespace detail
}  // namespace takeaway

/// Names the single heaps whose scan takeaway::compiled holds. Use it in `detail`.
#define TAKEAWAY_COMPILED_HEAPS(...)                                      \
  TAKEAWAY_COMPILED_ONCE(bool __VA_ARGS__::scan_for_value<std::uint64_t>( \
      const std::uint64_t&, const std::uint64_t&, budget&, parts_visitor<std::uint64_t>))
