// All that a sum needs to know about the single heaps of one rule.
//
// `Values` has their Grundy values, `Moves` lists, checks and draws their moves, and `Checks`
// compares a user's facts with the moves. The facts that the rule states choose each of the three.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "takeaway/heaps/subtraction_moves.hpp"

namespace takeaway {

class take_range;
struct lasker;

namespace detail {

// The front header of a rule that needs one of these includes it.
class spelt_moves;
template <class Held>
class listed_moves;
template <heap_rule Rule>
struct typed_rule;
template <class Formula>
class tabled_values;
template <class Formula>
class sieved_values;
class fact_checks;
struct no_formula;

template <class Moves>
concept asks_the_rule = requires(const Moves& moves) { moves.has_move(0); };

/// The values of single heaps by the rule's closed form. No table is built.
template <class Rule>
class formula_values {
 public:
  static constexpr bool knows_moves_to = states_moves_to_value<Rule>;

  explicit formula_values(Rule rule) : rule_(std::move(rule)) {}

  /// Makes the values up to `heap` known. `unlimited` stands for any larger one.
  static bool cover(std::uint64_t /*heap*/, budget& /*meter*/) noexcept { return true; }
  static bool covers(std::uint64_t /*heap*/) noexcept { return true; }

  std::optional<period> cycle() const {
    return visit_heap_rule(rule_, [](const auto& form) { return stated_period(form); });
  }

  template <heap_type N>
  N operator[](const N& heap) const {
    return visit_heap_rule(rule_, [&](const auto& form) { return closed_form(form, heap); });
  }

  template <heap_type N, class Visit>
  std::optional<bool> stated_moves(const N& heap, const N& target, budget& meter,
                                   const Visit& visit) const {
    return visit_heap_rule(
        rule_, [&](const auto& form) { return stated_moves_to(form, heap, target, meter, visit); });
  }

 private:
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

/// A heap of at most 63 bits that is smaller by a multiple of `round`. With a round of 0, it is the
/// heap itself.
template <heap_type N>
std::uint64_t folded_heap(const N& heap, std::uint64_t round) {
  constexpr std::uint64_t base = std::uint64_t{1} << 62;
  if (round == 0 || heap < base) return checked_cast<std::uint64_t>(heap);
  return base + remainder(N(heap - base), round);
}

template <class Moves, class Values, class Checks>
class single_heaps : public Values {
 public:
  /// Whether a nim-sum decides every position in both conventions, with no table and no check.
  static constexpr bool is_solved =
      takes_from_set<Moves> && std::same_as<Checks, no_checks> && requires { Values::covers(0); };

  static constexpr bool is_nim = is_solved && std::same_as<Moves, subtraction_moves<every_amount>>;
  static constexpr bool is_chosen_at_run_time = requires { typename Moves::forms; };

  /// Whether a scan of a small heap can do without the meter.
  static constexpr bool has_small_heaps = !is_chosen_at_run_time && !asks_the_rule<Moves> &&
                                          requires(Values values) { values.small_values(); };

  /// Whether `decide_alone` and `is_lost_alone` are there.
  static constexpr bool has_sieve = requires(Values values) { values.is_lost_alone(0); };

  template <class Rule>
  TAKEAWAY_COLD explicit single_heaps(const Rule& rule)
      : Values(rule), checks_(rule), moves_(rule) {}

  Checks& checks() noexcept { return checks_; }
  const move_shape& shape() const noexcept { return shape_; }

  /// Returns `ask(moves)`, where those have `for_each`, `why_illegal`, `add_boxes` and `draw`.
  template <heap_type N, class Ask>
  auto with_moves(const N& heap, budget& meter, const Ask& ask) {
    return moves_.for_heap(heap, meter, ask);
  }

  /// Calls `visit(amount, parts)` in the fixed order for the moves whose parts `is_wanted`. If that
  /// repeats as `cycle` does, a huge heap has the same moves as a 62-bit heap in the same place of
  /// the period, but for the size of the largest part.
  template <heap_type N>
  bool for_each_move(const N& heap, const auto& is_wanted, const std::optional<period>& cycle,
                     budget& meter, parts_visitor<N> visit) {
    if constexpr (std::same_as<N, std::uint64_t>) {
      return scan(heap, is_wanted, cycle, meter, visit);
    } else {
      const std::uint64_t round = cycle ? cycle->length * shape_.repeat : 0;
      if (round == 0 && shape_.is_subtraction && !fits<std::uint64_t>(heap))
        return scan(heap, is_wanted, cycle, meter, visit);
      const std::uint64_t folded = folded_heap(heap, round);
      return scan(folded, is_wanted, cycle, meter, widening(N(heap - folded), visit));
    }
  }

  /// Likewise for all the moves.
  template <heap_type N>
  bool for_each_move(const N& heap, budget& meter, parts_visitor<N> visit) {
    return for_each_move(heap, any_parts, period{}, meter, visit);
  }

  /// Likewise for those that leave the value `target`.
  template <heap_type N, class Visit>
  bool for_each_move_to(const N& heap, const N& target, budget& meter, const Visit& visit) {
    checks_.on_moves_to(heap, target);
    if constexpr (requires { requires Values::knows_moves_to; }) {
      return *this->stated_moves(heap, target, meter, visit);
    } else {
      return scan_for_value<N>(heap, target, meter, visit);
    }
  }

  /// The same for a heap that has too few moves to be worth counting, with no call between it and
  /// its `small_values`.
  template <class Visit>
  TAKEAWAY_ALWAYS_INLINE bool for_each_move_to(std::uint64_t heap, std::uint64_t target,
                                               free_meter& meter, const Visit& visit) const {
    const auto has_target = [target, values = this->small_values()](auto parts) {
      return add_up_to(target, values, parts);
    };
    return moves_.for_heap(heap, meter, [&](const auto& moves) {
      return moves.for_each(heap, has_target, std::nullopt, meter, visit);
    });
  }

  template <heap_type N>
  bool has_move(const N& heap, budget& meter) {
    const auto stop = [](auto&&... /*move*/) { return false; };
    return with_moves(heap, meter, [&]<class Form>(const Form& moves) {
      if constexpr (asks_the_rule<Form>) {
        return moves.has_move(heap);
      } else if constexpr (takes_from_set<Form> || std::same_as<N, std::uint64_t>) {
        return !moves.for_each(heap, any_parts, std::nullopt, meter, stop);
      } else {
        return !for_each_move(heap, meter, stop);
      }
    });
  }

  /// Calls `note(parts)` for each move, in any order while that returns true. Moves that a test has
  /// seen need no sorting, but in a subtraction game it also sees amounts that are not allowed.
  void for_each_option(std::uint64_t heap, budget& meter, parts_test<std::uint64_t> note) {
    const auto test = [&](auto parts) { return shape_.is_subtraction || !note(parts); };
    scan(heap, test, {}, meter,
         [&](auto, auto parts) { return shape_.is_subtraction && note(parts); });
  }

  /// Tries to decide a heap that stands alone with no Grundy value. If it does, `is_lost_alone`
  /// knows that heap and all smaller ones.
  bool decide_alone(std::uint64_t heap, bool last_loses, budget& meter) {
    return with_moves(heap, meter, [&]<class Form>(const Form& moves) {
      if constexpr (takes_from_set<Form>) {
        return this->sieve_to(moves.amounts(), heap, last_loses, meter);
      }
      return false;
    });
  }

  /// Whether the condition in heap_sum.hpp holds for the heaps up to `heap`.
  bool obeys_bouton(std::uint64_t heap, budget& meter) {
    if (shape_.is_subtraction || shape_.splits) return shape_.is_subtraction;
    for (; next_unchecked_ <= heap && !has_exception_; ++next_unchecked_) {
      if (!this->cover(next_unchecked_, meter) || !meter.charge(price::listed_heap)) return false;
      // From here on, a heap and all its options have the values of those one period before.
      const std::optional<period> found = this->cycle();
      if (found && found->saltus == 0 && shape_.bounds &&
          next_unchecked_ > saturating_sum(found->start + found->length, shape_.bounds->most_taken))
        return true;
      has_exception_ = breaks_bouton(next_unchecked_, meter);
      if (meter.stopped()) return has_exception_ = false;
    }
    return !has_exception_ || heap < next_unchecked_ - 1;
  }

 private:
  /// Whether the `values` of these parts add up to `target`.
  template <heap_type Part>
  TAKEAWAY_ALWAYS_INLINE static bool add_up_to(const auto& target, const auto& values,
                                               std::span<const Part> parts) {
    Part total = 0;
    TAKEAWAY_UNROLL(2)
    for (const Part& part : parts) total ^= values[part];
    return total == target;
  }

  /// Only a subtraction game is asked about a heap that is wider than 64 bits.
  template <heap_type N>
  TAKEAWAY_NOINLINE bool scan(const N& heap, parts_test<N> is_wanted,
                              const std::optional<period>& cycle, budget& meter,
                              parts_visitor<N> visit) {
    return with_moves(heap, meter, [&]<class Form>(const Form& moves) {
      if constexpr (std::same_as<N, std::uint64_t> || takes_from_set<Form>) {
        return moves.for_each(heap, is_wanted, cycle, meter, visit);
      }
      return true;
    });
  }

  template <heap_type N>
  TAKEAWAY_NOINLINE bool scan_for_value(const N& heap, const N& target, budget& meter,
                                        parts_visitor<N> visit) {
    if (const auto stated = this->stated_moves(heap, target, meter, visit)) return *stated;
    const std::optional<period> found = this->cycle();
    const bool rises = found && found->saltus != 0;
    const std::optional<period> repeat = rises ? std::nullopt : found;
    const auto has_target = [this, target](auto parts) { return add_up_to(target, *this, parts); };
    return with_moves(heap, meter, [&]<class Form>(const Form& moves) {
      if constexpr (takes_from_set<Form>) {
        if (rises) return moves.for_each_to_rising(heap, *found, *this, target, meter, visit);
      }
      if constexpr (std::same_as<N, std::uint64_t>) {  // the test is then compiled into the scan
        return moves.for_each(heap, has_target, repeat, meter, visit);
      } else {
        return for_each_move(heap, has_target, repeat, meter, visit);
      }
    });
  }

  bool breaks_bouton(std::uint64_t heap, budget& meter) {
    bool has_option = false;
    bool reaches_one = false;
    bool splits = false;
    for_each_option(heap, meter, [&](std::span<const std::uint64_t> parts) {
      has_option = true;
      splits = splits || parts.size() > 1;
      reaches_one = reaches_one || (parts.size() == 1 && (*this)[parts[0]] == 1);
      return true;
    });
    return splits || ((*this)[heap] == 0 && has_option && !reaches_one);
  }

  Checks checks_;
  Moves moves_;
  move_shape shape_ = moves_.shape();
  std::uint64_t next_unchecked_ = 0;  // for Bouton's rule
  bool has_exception_ = false;        // whether the last heap checked breaks its condition
};

/// A closed form takes the place of the `Table`.
template <class Rule, class Moves, class Table>
struct heaps_with {
  using values = std::conditional_t<states_closed_form<Rule>, formula_values<Rule>, Table>;
  using checks = std::conditional_t<has_doubtful_facts<Rule>, fact_checks, no_checks>;
  static_assert(
      requires { sizeof(Moves) + sizeof(values) + sizeof(checks); },
      "takeaway: include the header for this kind of rule, or takeaway/game.hpp");
  using type = single_heaps<Moves, values, checks>;
};

/// From the strongest fact. A set may turn out to be a range, and a code to be Lasker's Nim.
template <heap_rule Rule>
constexpr auto select_heaps() {
  if constexpr (states_amounts<Rule>) {
    return heaps_with<Rule, subtraction_moves<amounts_of<Rule>>, sieved_values<take_range>>{};
  } else if constexpr (states_code<Rule>) {
    return heaps_with<Rule, spelt_moves, tabled_values<lasker>>{};
  } else {
    return heaps_with<Rule, listed_moves<typed_rule<Rule>>, tabled_values<no_formula>>{};
  }
}

template <heap_rule Rule>
using heaps_for = typename decltype(select_heaps<Rule>())::type;

}  // namespace detail
}  // namespace takeaway

/// Names the single heaps whose scan takeaway::compiled holds. Use it in `detail`.
#define TAKEAWAY_COMPILED_HEAPS(...)                                      \
  TAKEAWAY_COMPILED_ONCE(bool __VA_ARGS__::scan_for_value<std::uint64_t>( \
      const std::uint64_t&, const std::uint64_t&, budget&, parts_visitor<std::uint64_t>))
