// Why a position is won or lost, and what to leave in order to win: as data, and in words.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/analysis/losing_positions.hpp"
#include "takeaway/base/reading.hpp"
#include "takeaway/positions/fibonacci_nim.hpp"

namespace takeaway {

// A program that plays one of these has its header, and no other needs it.
class moore;
class sum;
class take_range;
struct lasker;
struct nim;
struct staircase;
struct take_up_to;
struct wythoff;

/// The table with which Marienbad is taught. Each heap's value is cut into blocks of 1, 2, 4, ...,
/// one column a size. A position is lost just when every column is balanced.
template <heap_type N>
struct block_table {
  std::vector<N> values;            ///< One row a heap: its Grundy value.
  std::vector<std::size_t> counts;  ///< For the block of 2^column, how many rows have it.
  std::uint64_t modulus;            ///< One more than the rows that a move may change.
  bool last_loses;

  explicit block_table(std::vector<N> rows, std::uint64_t count_modulus = 2, bool is_misere = false)
      : values(std::move(rows)), modulus(count_modulus), last_loses(is_misere) {
    for (const N& value : values) {
      const std::size_t bits = detail::bit_length(value);
      counts.resize((std::max)(counts.size(), bits));
      for (std::size_t column = 0; column < bits; ++column) {
        counts[column] += detail::has_bit(value, column) ? 1U : 0U;
      }
    }
  }

  bool has_block(std::size_t row, std::size_t column) const {
    return detail::has_bit(values.at(row), column);
  }

  /// Misère play wants one block more in the column of ones, once there is no other column.
  bool is_balanced(std::size_t column) const {
    const std::size_t count = column < counts.size() ? counts[column] : 0;
    return count % modulus == (last_loses && counts.size() <= 1 && column == 0 ? 1U : 0U);
  }
};

template <class Move, heap_type N>
struct explanation {
  takeaway::outcome outcome = takeaway::outcome::loss;
  takeaway::method method = takeaway::method::search;
  std::optional<Move> move = {};  ///< The first winning move.

  std::string theorem = {};  ///< What decides this game, in whole sentences.
  std::string advice = {};   ///< What a move from here must do to win. Empty if no move is legal.

  /// Where a table of blocks decides: the table now, and after the move.
  std::optional<block_table<N>> before = {};
  std::optional<block_table<N>> after = {};

  /// Whether misère play parts from normal play here: one move can bring every value down to 1 or
  /// 0, so balancing the columns as in normal play may lose.
  bool endgame_switch = false;

  /// Where a misère quotient decides: the name of each heap's element, and of their product.
  std::vector<std::string> images = {};
  std::string product = {};
};

namespace detail {

/// Calls `visit` with each rule that `rule` holds at run time, or else with the rule itself.
template <class Rule, class Visit>
void for_each_form(const Rule& rule, const Visit& visit) {
  if constexpr (std::same_as<Rule, sum>) {
    for (const auto& term : rule.terms()) for_each_form(term, visit);
  } else if constexpr (requires { typename Rule::chosen_at_run_time; }) {
    rule.visit([&](const auto& held) { for_each_form(held, visit); });
  } else {
    visit(rule);
  }
}

/// The closed form of a rule's Grundy values in words, after a space. Empty if it has none.
template <class Rule>
std::string formula_of([[maybe_unused]] const Rule& rule, [[maybe_unused]] bool last_loses) {
  if constexpr (std::same_as<Rule, lasker>) {
    return " In lasker, a heap's value is its size, except that 3 and 4, 7 and 8, ... swap.";
  } else if constexpr (std::same_as<Rule, take_range> || std::same_as<Rule, take_up_to>) {
    const std::string rest =
        rule.least() == 1
            ? phrase(". A lone heap is lost when that remainder is {}", {last_loses ? "1" : "0"})
            : phrase(", divided by {} and rounded down", {rule.least()});
    return phrase(" In {}, a heap's value is its remainder modulo {}{}.",
                  {rule.name(), rule.least() + rule.most(), rest});
  }
  return {};
}

template <class Game, class Position>
struct explainer {
  using number = typename Game::template value_type<Position>;
  using numbers = std::vector<number>;

  const Game& played;
  const Position at;
  budget& meter;
  bool last_loses = played.play().is_misere();
  explanation<typename Game::template move_type<Position>, number> why = {
      played.outcome(at), {}, played.winning_move(at)};

  auto explain() {
    why.method = played.method_for(at);
    if (meter.stopped()) return std::move(why);
    if (why.method == method::search) {
      why.theorem = "No theorem is used here: a search of the positions that can follow decides.";
    } else if (why.method == method::misere_quotient) {
      by_quotient();
    } else if (why.method == method::closed_form) {
      for_each_form(played.rule(), [&](const auto& rule) { this->by_closed_form(rule); });
    } else {
      by_values();
    }
    if (played.is_over(at)) why.advice.clear();
    if (!why.move && !why.advice.empty()) why.advice += " But there is no such move here.";
    return std::move(why);
  }

  TAKEAWAY_COLD void by_values() {
    bool is_nim = true;
    std::string formulas;
    for_each_form(played.rule(), [&]<class Rule>(const Rule& rule) {
      is_nim = is_nim && std::same_as<Rule, nim>;
      const std::string formula = formula_of(rule, last_loses);
      if (formulas.find(formula) == std::string::npos) formulas += formula;
    });
    if (last_loses) why.theorem = "Bouton's rule decides. ";
    if (!is_nim)
      why.theorem += phrase("Each part plays like a Nim heap of its Grundy value.{} ", {formulas});
    by_blocks(is_nim ? "heap" : "value", 2,
              [&](const Position& of) { return played.heap_values(of); });
  }

  TAKEAWAY_COLD void by_quotient() {
    why.images = played.quotient_elements(at);
    if (why.images.empty()) return;  // the meter has stopped
    why.product = why.images.back();
    why.images.pop_back();
    why.theorem =
        "When the last move loses, blocks do not decide this game, but its quotient does: a "
        "multiplication table in which each heap has an element. The product of those elements "
        "says who wins.";
    why.advice = "To win, leave one of the products that lose:";
    for (const std::string& name : played.losing_products(at)) why.advice += ' ' + name + ',';
    why.advice.back() = '.';
  }

  template <class Rule>
  void by_closed_form([[maybe_unused]] const Rule& rule) {
    if constexpr (std::same_as<Rule, moore>) {
      why.theorem = "Moore's theorem decides. ";
      by_blocks("heap", rule.most_heaps() + 1, [](const Position& of) { return heaps_of(of); });
    } else if constexpr (std::same_as<Rule, staircase>) {
      why.theorem =
          "Stair 1 is the floor. The game is Nim on stairs 2, 4, 6 and so on, as coins that arrive "
          "on one of those can be passed straight on. The other stairs have the value 0. ";
      by_blocks("value", 2, [](const Position& of) {
        numbers stairs = heaps_of(of);
        for (std::size_t stair = 0; stair < stairs.size(); stair += 2) stairs[stair] = 0;
        return stairs;
      });
    } else if constexpr (std::same_as<Rule, wythoff>) {
      by_golden_ratio();
    } else if constexpr (std::same_as<Rule, fibonacci_nim>) {
      by_fibonacci_terms(heaps_of(at)[0]);
    } else {
      why.theorem = "The rule's closed form decides.";
    }
  }

  TAKEAWAY_COLD void by_golden_ratio() {
    why.theorem =
        "By Wythoff's theorem there is one lost pair for each difference d. Its smaller heap is d "
        "times the golden ratio 1.618..., rounded down: (0, 0), (1, 2), (3, 5), (4, 7), (6, 10) "
        "and so on, in either order.";
    if (last_loses)
      why.theorem += " As the last move loses, (2, 2) and (0, 1) replace the first two.";
    why.advice = "To win, leave a lost pair.";
    if (!why.move) return;
    const numbers left = heaps_of(played.after(at, *why.move));
    why.advice = phrase("To win, leave a lost pair, such as ({}, {}).",
                        {short_decimal(left[0]), short_decimal(left[1])});
  }

  TAKEAWAY_COLD void by_fibonacci_terms(number heap) {
    constexpr std::size_t most_shown = 8;
    why.theorem = phrase(
        "Write the heap{} as a sum of the Fibonacci numbers 1, 2, 3, 5, 8, 13, ..., always "
        "choosing the largest that fits. Whoever may take the smallest term wins, as the next is "
        "then out of reach.",
        {last_loses ? ", less the last piece that nobody wants," : ""});
    if (last_loses && heap != 0) --heap;
    numbers terms;  // the smallest
    const char* between = " = ";
    for_each_fibonacci_term(heap, meter, [&](const auto& term) {
      terms.push_back(term.value);
      if (terms.size() <= most_shown) return;
      terms.erase(terms.begin());
      between = " = ... + ";
    });
    if (terms.empty()) return;
    std::string sum;
    for (const number& term : terms) sum += std::exchange(between, " + ") + short_decimal(term);
    why.advice =
        phrase("Here {}{}. To win, take {}.",
               {short_decimal(heap), terms.size() == 1 ? " is a Fibonacci number" : sum.c_str(),
                short_decimal(terms.back())});
  }

  /// Bouton's rule is Moore's for moves that change one row.
  TAKEAWAY_COLD void by_blocks(const char* row, std::uint64_t modulus,
                               function_ref<numbers(const Position&)> values_of) {
    why.before.emplace(values_of(at), modulus, last_loses);
    if (why.move) why.after.emplace(values_of(played.after(at, *why.move)), modulus, last_loses);
    // The values now decide, and not those after the first winning move, which may raise one.
    std::uint64_t large = 0;
    for (const auto& value : why.before->values) large += value > 1 ? 1U : 0U;
    why.endgame_switch = last_loses && large < modulus;

    const std::string multiple = phrase("a multiple of {}", {modulus});
    const std::string even = modulus == 2 ? "an even number of" : multiple;
    const std::string odd = modulus == 2 ? "an odd number of" : "one more than " + multiple;
    why.theorem += phrase(
        "Cut each {} into blocks of 1, 2, 4, 8 and so on. A position is lost just when every "
        "column has {} blocks",
        {row, even});
    constexpr const char* unless =
        ", unless no {} is above 1: as the last move loses, it then takes {} ones.";
    why.theorem += last_loses ? phrase(unless, {row, odd}) : ".";
    why.advice = why.endgame_switch
                     ? phrase("To win, leave no {} above 1, and {} ones.", {row, odd})
                     : phrase("To win, leave {} blocks in every column.", {even});
    if (why.endgame_switch && why.after && why.after->counts.size() > 1)
      why.advice += " Even columns win too, but only if the move raises a second value past 1.";
  }

  /// The numbers of a position that has one list of them.
  static numbers heaps_of(const Position& position) {
    return numbers(lists_of(position)[0].begin(), lists_of(position)[0].end());
  }
};

}  // namespace detail

template <class Game, class Position = detail::braced<Game>>
auto explain(const Game& played, const Position& at) {
  using explainer = detail::explainer<Game, typename Game::template position_type<Position>>;
  return played.as_one_question(
      [&](budget& meter) { return explainer{played, played.copy_of(at), meter}.explain(); });
}

}  // namespace takeaway
