// The engine for a `position_rule`: it uses the facts that the rule states, and searches for the
// rest. The search is on packed 64-bit heaps, so one copy serves every rule and type of heap.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/game/engine.hpp"
#include "takeaway/positions/position_rule.hpp"
#include "takeaway/search/audit.hpp"
#include "takeaway/search/winning_moves.hpp"

namespace takeaway::detail {

/// Checks a move that a rule gives. The rule need not say what is left of a heap that stays whole.
template <heap_type N>
TAKEAWAY_NOINLINE void complete_move(const std::vector<N>& heaps, heap_move<N>& move) {
  const bool is_plain = move.left.empty() && move.also.empty();
  if (!is_plain || move.heap >= heaps.size() || move.take > heaps[move.heap]) {
    const std::string fault = why_malformed(heaps, move);
    if (!fault.empty()) raise(input_error(joined({"the rule lists an unsound move: ", fault})));
  }
  const N& size = heaps[move.heap];
  if (move.left.empty() && move.take != size) move.left.push_back(size - move.take);
}

/// Stands between a rule's listing and `visit`: it pays for each move, and completes it.
template <heap_type N>
auto completing(const std::vector<N>& heaps, budget& meter, move_visitor<N> visit) {
  return [&heaps, &meter, visit](heap_move<N> move) {
    const std::uint64_t heaps_named = move.also.empty() ? 1 : heaps.size();
    if (!meter.charge(price::allocation + heaps_named + words_in(move.take))) return false;
    complete_move(heaps, move);
    return visit(std::move(move));
  };
}

/// The heaps in 64 bits. A larger one stops the meter, as no memory holds the positions below it.
template <heap_type N>
TAKEAWAY_NOINLINE std::vector<std::uint64_t> searchable_heaps(const std::vector<N>& heaps,
                                                              budget& meter) {
  std::vector<std::uint64_t> narrow(heaps.size());
  for (std::size_t i = 0; i < heaps.size(); ++i) {
    if (bit_length(heaps[i]) > 63 && !meter.can_hold(unlimited)) break;
    narrow[i] = clamped(heaps[i]);
  }
  return narrow;
}

/// A game's own copy of the rule's `table`, if it has one.
template <class Rule>
auto table_for([[maybe_unused]] const Rule& rule) {
  if constexpr (!position_facts::value_table<Rule>) {
    return nullptr;
  } else if constexpr (std::default_initializable<typename Rule::table>) {
    return typename Rule::table();
  } else {
    return typename Rule::table(rule);
  }
}

template <class Rule>
class whole_position : public heap_engine_base {
  static_assert(
      position_facts::closed_form<Rule> ||
          !requires(const Rule& rule) { rule.has_closed_form(true); },
      "takeaway: a rule with has_closed_form needs a const bool is_loss(heaps, last_loses, meter)");

  using numbers = std::vector<std::uint64_t>;

  static constexpr bool is_checked = !is_trusted<Rule>;

 public:
  static constexpr bool may_have_cycles = is_checked;

  whole_position(Rule rule, bool last_loses, const settings& /*chosen*/)
      : rule_(std::move(rule)), misere_(last_loses) {}

  static constexpr std::size_t term_count() noexcept { return 1; }

  template <heap_type N>
  method method_for(const position<N>& at, budget& /*meter*/) const {
    check_shape(rule_, at.heaps);
    return has_formula<N>() ? method::closed_form : method::search;
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    admit(at.heaps, meter);
    return loss_if(is_lost(at.heaps, meter));
  }

  template <heap_type N>
  N grundy(const position<N>& at, budget& meter) {
    admit(at.heaps, meter);
    return value_of(at.heaps, meter);
  }

  template <heap_type N>
  bool has_move(const position<N>& at, budget& /*meter*/) const {
    check_shape(rule_, at.heaps);
    const auto stop = [](const heap_move<N>& /*move*/) { return false; };
    return !rule_.for_each_move(at.heaps, move_visitor<N>(stop));
  }

  /// Whoever searches by these moves relies on `simplify`.
  template <heap_type N>
  bool for_each_move(const position<N>& at, budget& meter, move_visitor<N> visit) {
    position_facts::standard_form<Rule> ? admit(at.heaps, meter) : check_shape(rule_, at.heaps);
    return list_moves(at.heaps, meter, visit);
  }

  template <heap_type N>
  bool for_each_move_to(const position<N>& at, const N& value, budget& meter,
                        move_visitor<N> visit) {
    admit(at.heaps, meter);
    if constexpr (is_checked) return check_moves_to(at, value, meter, visit);
    return list_moves_to(at.heaps, value, meter, visit);
  }

  template <heap_type N>
  std::string why_illegal(const position<N>& at, const heap_move<N>& move, budget& meter) {
    check_shape(rule_, at.heaps);
    if (std::string fault = why_malformed(at.heaps, move); !fault.empty()) return fault;
    if constexpr (position_facts::legality<Rule, N>) {
      std::string fault = rule_.why_illegal(at.heaps, move);
      if constexpr (is_checked) check_move(at.heaps, move, fault.empty(), "why_illegal", meter);
      return fault;
    } else {
      return is_listed(at.heaps, move, meter) ? "" : "the rule does not list that move";
    }
  }

  template <heap_type N>
  void apply(position<N>& at, const heap_move<N>& move) const {
    rule_.apply(at.heaps, move);
  }

  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) {
    if constexpr (position_facts::uniform_draw<Rule, N>) {
      heap_move<N> drawn = rule_.random_move(at.heaps, source, meter);
      if (meter.stopped()) return drawn;
      complete_move(at.heaps, drawn);
      if constexpr (is_checked) check_move(at.heaps, drawn, true, "random_move", meter);
      return drawn;
    } else {
      return draw_by_counting<heap_move<N>>(*this, at, source, meter);
    }
  }

  template <heap_type N>
  void simplify(position<N>& at) const {
    check_shape(rule_, at.heaps);
    if constexpr (position_facts::standard_form<Rule, N>) rule_.simplify(at.heaps);
  }

 private:
  template <heap_type N>
  void admit(const std::vector<N>& heaps, [[maybe_unused]] budget& meter) {
    check_shape(rule_, heaps);
    if constexpr (is_checked) check_values(heaps, meter);
  }

  template <heap_type N>
  bool is_decided() const {
    if constexpr (position_facts::closed_form<Rule, N>) return rule_.has_closed_form(misere_);
    return false;
  }

  template <heap_type N>
  bool has_formula() const {
    return is_decided<N>() || (position_facts::grundy_value<Rule, N> && !misere_);
  }

  template <heap_type N>
  bool list_moves(const std::vector<N>& heaps, budget& meter, move_visitor<N> visit) const {
    return rule_.for_each_move(heaps, move_visitor<N>(completing(heaps, meter, visit)));
  }

  template <heap_type N>
  bool list_moves_to(const std::vector<N>& heaps, const N& value, budget& meter,
                     move_visitor<N> visit) {
    [[maybe_unused]] const auto complete = completing(heaps, meter, visit);
    if constexpr (position_facts::winning_moves<Rule, N>) {
      if (value == 0 && is_decided<N>())
        return rule_.for_each_winning_move(heaps, misere_, meter, move_visitor<N>(complete));
    }
    if constexpr (position_facts::moves_to_value<Rule, N>) {
      if (!misere_) return rule_.for_each_move_to(heaps, value, move_visitor<N>(complete));
    }
    return (value == 0 && is_lost(heaps, meter)) || try_each_move(heaps, value, meter, visit);
  }

  template <heap_type N>
  bool is_listed(const std::vector<N>& heaps, heap_move<N> move, budget& meter) const {
    complete_move(heaps, move);
    return !list_moves(heaps, meter, [&](const heap_move<N>& listed) { return listed != move; });
  }

  template <heap_type N>
  void standardise([[maybe_unused]] std::vector<N>& heaps) const {
    if constexpr (position_facts::idle_numbers<Rule, N>) rule_.clear_idle(heaps);
    if constexpr (position_facts::standard_form<Rule, N>) rule_.simplify(heaps);
  }

  /// Gives a `move_search` the options of a packed position, as they are or in standard form.
  auto packed_options(bool are_standard) const {
    return [this, are_standard](const std::string& from, move_search<std::string>::visitor visit) {
      const numbers heaps = unpacked<std::uint64_t>(from);
      numbers next;
      const auto make = [&](heap_move<std::uint64_t>&& move) {
        complete_move(heaps, move);
        rule_.apply(next = heaps, move);
        if (are_standard) standardise(next);
        return visit(packed(next), unsized);
      };
      rule_.for_each_move(heaps, move_visitor<std::uint64_t>(make));
    };
  }

  template <heap_type N>
  numbers search_root(const std::vector<N>& heaps, budget& meter) const {
    if (!meter.can_hold(2 * sizeof(N) * std::uint64_t{heaps.size()})) return {};
    std::vector<N> standard = heaps;
    standardise(standard);
    return searchable_heaps(standard, meter);
  }

  template <heap_type N>
  TAKEAWAY_NOINLINE bool is_lost(const std::vector<N>& heaps, budget& meter) {
    if constexpr (position_facts::closed_form<Rule, N>) {
      if (is_decided<N>()) return rule_.is_loss(heaps, misere_, meter);
    }
    if constexpr (position_facts::grundy_value<Rule, N> || position_facts::value_table<Rule>) {
      if (!misere_) return value_of(heaps, meter) == 0;
    }
    const std::string root = packed(search_root(heaps, meter));
    return search_.is_lost(root, packed_options(true), misere_, meter);
  }

  template <heap_type N>
  TAKEAWAY_NOINLINE N value_of(const std::vector<N>& heaps, budget& meter) {
    if constexpr (position_facts::grundy_value<Rule, N>) {
      return static_cast<N>(rule_.grundy(heaps));
    } else if (is_decided<N>() && is_lost(heaps, meter)) {
      return 0;
    } else if constexpr (position_facts::value_table<Rule>) {
      const numbers narrow = searchable_heaps(heaps, meter);
      if (meter.stopped()) return 0;
      table_bytes_ = {};  // it asks the meter for all that it will hold
      const std::uint64_t value = table_.grundy(narrow, meter);
      if constexpr (requires { table_.bytes(); })
        static_cast<void>(table_bytes_.add(table_.bytes(), meter));
      return N(value);
    } else {
      const numbers root = search_root(heaps, meter);
      if constexpr (position_facts::search_size<Rule>) {
        constexpr std::uint64_t bytes_a_position = 32;
        const std::uint64_t count = meter.stopped() ? 0 : rule_.fewest_positions(root);
        const std::uint64_t bytes = saturating_product(count, bytes_a_position);
        if (bytes > meter.settings().max_bytes && !meter.can_hold(bytes)) return 0;
      }
      return N(search_.grundy(packed(root), packed_options(true), false, meter));
    }
  }

  template <heap_type N>
  bool has_value(const std::vector<N>& heaps, const N& value, budget& meter) {
    if (!meter.charge(price::heap_read * heaps.size())) return false;
    return value == 0 ? is_lost(heaps, meter) : value_of(heaps, meter) == value;
  }

  template <heap_type N>
  bool try_each_move(const std::vector<N>& heaps, const N& value, budget& meter,
                     move_visitor<N> visit) {
    if (!meter.can_hold(2 * sizeof(N) * std::uint64_t{heaps.size()})) return false;
    std::vector<N> next;
    return list_moves(heaps, meter, [&](heap_move<N> move) {
      rule_.apply(next = heaps, move);
      const bool is_wanted = has_value(next, value, meter);
      return !meter.stopped() && (!is_wanted || visit(std::move(move)));
    });
  }

  // The rest compares a user's facts with the moves. An outcome or a value is right if it follows
  // from those of the options, and they are right. So those facts are compared at all that a walk
  // can reach, at the position of the question, and at a spread of smaller ones like it. A fact
  // that gives moves matters only where it is asked.

  using key = deferred<std::string, Rule>;

  struct checks : audit<key> {
    audit<key> of_play;  ///< Each move that is played draws on it, so it is apart.
    std::size_t spread_bits = 1;
    cycle_watch<key> cycles;

    checks() : audit<key>(10'000'000) {}
  };

  static constexpr bool has_values =
      position_facts::grundy_value<Rule> || position_facts::value_table<Rule>;
  static constexpr bool has_forms =
      position_facts::standard_form<Rule> || position_facts::idle_numbers<Rule>;
  static constexpr std::size_t listed_bits = bit_length(largest_listed_number);
  static constexpr std::size_t last_walked_bits = 4;

  template <heap_type N>
  static bool may_list(const std::vector<N>& heaps) {
    return std::all_of(heaps.begin(), heaps.end(),
                       [](const N& heap) { return heap <= largest_listed_number; });
  }

  /// Each number that has more than `bits` bits keeps its last ones, behind a 1.
  template <heap_type N>
  static numbers shrunk(const std::vector<N>& heaps, std::size_t bits) {
    const std::uint64_t top = std::uint64_t{1} << (bits - 1);
    numbers smaller(heaps.size());
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      smaller[i] =
          bit_length(heaps[i]) <= bits ? clamped(heaps[i]) : top + remainder(heaps[i], top);
    }
    return smaller;
  }

  template <heap_type N>
  bool may_be_legal([[maybe_unused]] const std::vector<N>& heaps,
                    [[maybe_unused]] const heap_move<N>& move) const {
    if constexpr (position_facts::legality<Rule, N>) {
      return std::string(rule_.why_illegal(heaps, move)).empty();
    }
    return true;
  }

  /// For a fact that has called a well-formed move legal, or not.
  template <heap_type N>
  void check_move(const std::vector<N>& heaps, const heap_move<N>& move, bool is_legal,
                  const char* fact, budget& meter) {
    checks_.of_play.begin();
    checks_.of_play.expect(!is_legal || may_be_legal(heaps, move), fact, heaps, meter);
    if (!may_list(heaps)) return;
    checks_.of_play.spend(meter, [&](budget& own) {
      checks_.of_play.expect(is_listed(heaps, move, own) == is_legal, fact, heaps, own);
    });
  }

  /// If a fact lists the moves and a formula decides, each of them is tested at any size.
  template <heap_type N>
  bool check_moves_to(const position<N>& at, const N& value, budget& meter, move_visitor<N> visit) {
    const std::vector<N>& heaps = at.heaps;
    watch(heaps, true, meter);
    const bool gives_wins = position_facts::winning_moves<Rule, N> && value == 0 && is_decided<N>();
    const bool is_stated = gives_wins || (position_facts::moves_to_value<Rule, N> && !misere_);
    const char* const fact = gives_wins ? "for_each_winning_move" : "for_each_move_to";
    const auto list = [&](budget& payer, move_visitor<N> each) {
      return list_moves_to(heaps, value, payer, each);
    };
    if (is_stated && may_list(heaps)) {
      numbers asked = shrunk(heaps, listed_bits);
      asked.push_back(clamped(value));
      const auto by_trying = [&](budget& payer, move_visitor<N> each) {
        try_each_move(heaps, value, payer, each);
      };
      const key name = packed(asked) + '\x80';  // no packed position ends so
      checks_.template compare_moves<heap_move<N>>(name, by_trying, list, fact, heaps, meter);
    }
    const bool is_tested =
        is_stated && (value == 0 ? has_formula<N>() : position_facts::grundy_value<Rule, N>);
    bool is_owed = is_tested && (!misere_ || has_move(at, meter)) &&
                   (value == 0 ? !is_lost(heaps, meter) : value < value_of(heaps, meter));
    const bool is_whole = list(meter, [&](heap_move<N> move) {
      is_owed = false;
      checks_.expect(!is_stated || may_be_legal(heaps, move), fact, heaps, meter);
      std::vector<N> next = heaps;
      rule_.apply(next, move);
      checks_.expect(!is_tested || has_value(next, value, meter), fact, heaps, meter);
      check_values(next, meter);
      watch(next, false, meter);
      return !meter.stopped() && visit(std::move(move));
    });
    checks_.expect(!is_owed, fact, heaps, meter);
    return is_whole;
  }

  /// For the facts that give outcomes, values and standard forms.
  template <heap_type N>
  void check_values(const std::vector<N>& heaps, budget& meter) {
    checks_.begin();
    if (!(position_facts::closed_form<Rule> || has_values || has_forms)) return;
    if (!why_invalid(rule_, heaps).empty()) return;
    std::size_t bits = 0;
    for (const N& heap : heaps) bits = (std::max)(bits, bit_length(heap));
    for (; checks_.spread_bits < (std::min)(bits, listed_bits) && !meter.stopped();
         ++checks_.spread_bits) {
      const numbers smaller = shrunk(heaps, checks_.spread_bits);
      if (why_invalid(rule_, smaller).empty())
        check_from(smaller, checks_.spread_bits <= last_walked_bits, meter);
    }
    if (may_list(heaps)) check_from(shrunk(heaps, listed_bits), true, meter);
  }

  void check_from(const numbers& heaps, bool walks, budget& meter) {
    const key name = packed(heaps);
    if (checks_.has_run(name)) return;
    const auto solve = [&](const numbers& at, budget& own) {
      return checks_.search().grundy(packed(at), packed_options(false), misere_, own);
    };
    const auto test = [&](const std::string& solved, budget& own) {
      const numbers at = unpacked<std::uint64_t>(solved);
      compare_with_options(at, own);
      if constexpr (position_facts::idle_numbers<Rule>) {
        numbers same = at;
        rule_.clear_idle(same);
        checks_.expect(solve(same, own) == solve(at, own), "clear_idle", at, own);
      }
      if constexpr (position_facts::standard_form<Rule>) {
        numbers same = at;
        standardise(same);
        checks_.expect(solve(same, own) == solve(at, own), "simplify", at, own);
      }
    };
    if (walks) checks_.walk(meter, [&](budget& own) { solve(heaps, own); }, test);
    checks_.spend_once(name, meter, [&](budget& own) { compare_with_options(heaps, own); });
  }

  void compare_with_options(const numbers& heaps, budget& own) {
    std::vector<numbers> options;
    list_moves(heaps, own, [&](const heap_move<std::uint64_t>& move) {
      checks_.expect(may_be_legal(heaps, move), "why_illegal", heaps, own);
      rule_.apply(options.emplace_back(heaps), move);
      return own.charge(price::allocation + sizeof(std::uint64_t) * heaps.size());
    });
    if (own.stopped()) return;
    if (is_decided<std::uint64_t>()) {
      const auto is_loss = [&](const numbers& at) { return is_lost(at, own); };
      const bool loses =
          options.empty() ? !misere_ : std::none_of(options.begin(), options.end(), is_loss);
      checks_.expect(is_loss(heaps) == loses, "is_loss", heaps, own);
    }
    if (!has_values || misere_) return;
    const std::uint64_t stated = value_of(heaps, own);
    numbers values;
    for (const numbers& at : options) values.push_back(value_of(at, own));
    const char* const fact = position_facts::grundy_value<Rule> ? "grundy" : "table";
    checks_.expect(mex_of<std::uint64_t>(values) == stated, fact, heaps, own);
  }

  /// Follows play by winning moves, for a cycle. A position too large to list is not watched.
  template <heap_type N>
  void watch(const std::vector<N>& heaps, bool is_asked, budget& meter) {
    const bool is_searched =
        !has_formula<N>() && (misere_ || !position_facts::moves_to_value<Rule, N>);
    if (!is_searched && !may_list(heaps)) return;
    const auto list = [&](const std::string& from, move_search<std::string>::visitor visit) {
      budget own(meter.settings(), listing_steps / 4);
      packed_options(true)(from, [&](std::string&& option, std::uint64_t size) {
        return (is_searched ? meter : own).charge(100 + option.size()) &&
               visit(std::move(option), size);
      });
    };
    const key name = packed(search_root(heaps, meter));
    is_asked ? checks_.cycles.start_at(std::span(&name, 1), list, meter)
             : checks_.cycles.pass(name, list, meter);
  }

  Rule rule_;
  bool misere_;
  move_search<std::string> search_;
  decltype(table_for(rule_)) table_ = table_for(rule_);
  claim table_bytes_;
  std::conditional_t<is_checked, checks, bool> checks_ = {};
};

template <position_rule Rule, bool MayBeMisere>
struct engine_choice<Rule, MayBeMisere, rule_kind::position> {
  using type = whole_position<Rule>;
};

}  // namespace takeaway::detail
