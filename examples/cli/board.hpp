// The game of a command line, and how its numbers, positions and moves are shown.
#pragma once

#include "arguments.hpp"
#include "json.hpp"
#include "takeaway/big.hpp"

namespace cli {

using ta::big;
using ta::role;
using any_game = ta::game<any_rule, ta::any_play>;
using position = std::vector<std::vector<big>>;  // one list for each rule of a sum
using move = ta::heap_move<big>;

inline any_game game_for(const any_rule& rule, const request& asked) {
  return any_game(rule, asked.misere ? ta::any_play(ta::misere) : ta::normal, asked.settings);
}

/// A game with its position.
struct board {
  any_game game{ta::nim{}};
  position heaps;
  std::uint64_t reading_work = 0;
  std::uint64_t held_bytes = 0;  ///< By the rules.

  /// From RULE HEAP... [+ RULE HEAP...]...
  explicit board(const request& asked) {
    constexpr std::uint64_t rule_price = 1000;  // of reading one rule, and of setting up its engine
    constexpr std::uint64_t rule_bytes = 1400;
    constexpr std::uint64_t letter_price = 20;
    const written_game given = split_words(asked.words);
    budget meter(asked.settings);
    // The first rule is a part of starting up.
    held_bytes = rule_bytes * (given.terms - 1);
    hold(meter, held_bytes);
    charge(meter, rule_price * (given.terms - 1) + letter_price * given.rules.size());
    game = game_for(ta::parse_rule(given.rules), asked);
    if (ta::pieces(given.heaps, "|").size() < given.terms)
      refuse("each rule needs at least one heap after it, as in: nim 3 5");
    heaps = ta::parse_position<big>(given.heaps, game.rule(), &meter);
    reading_work = meter.work_done();
  }
};

/// The length of a number in 64-bit words, which its prices go by.
inline std::uint64_t words_of(const big& number) { return number == 0 ? 1 : 1 + msb(number) / 64; }

inline constexpr std::uint64_t word_text_price = 40;

inline std::string text_of(std::uint64_t number, budget& meter) {
  charge(meter, word_text_price);
  return std::to_string(number);
}

/// Writing a number takes time quadratic in its length. But the moves in one huge heap leave many
/// numbers that differ only in their last digits, so the digits before those are kept for the next.
inline std::string text_of(const big& number, budget& meter) {
  constexpr std::uint64_t tail_scale = 1'000'000'000'000'000'000;
  constexpr std::uint64_t long_number_price = 300;
  const std::uint64_t words = words_of(number);
  if (words == 1) return text_of(static_cast<std::uint64_t>(number), meter);
  static big kept_head;
  static std::string kept_digits;
  const big head = number / tail_scale;
  charge(meter,
         long_number_price + words * (word_text_price + (head == kept_head ? 0 : 2 * words)));
  if (head != kept_head) kept_digits = (kept_head = head).str();
  const auto tail = static_cast<std::uint64_t>(number - head * tail_scale);
  return kept_digits + std::to_string(tail_scale + tail).substr(1);
}

std::string json_numbers(const auto& numbers, budget& meter) {
  return json::list(numbers, [&](const auto& each) { return '"' + text_of(each, meter) + '"'; });
}

/// A long number by its first digits and their count.
inline std::string short_text(const big& number, budget& meter) {
  constexpr std::uint64_t long_word_price = 400;
  constexpr std::uint64_t pairs_a_step = 8;  // of words, in raising ten to a power
  const std::uint64_t words = words_of(number);
  charge(meter, words == 1 ? word_text_price : words * (long_word_price + words / pairs_a_step));
  return ta::short_decimal(number);
}

/// `heap` counts through all the lists.
role role_at(const any_game& game, const auto& at, std::size_t heap) {
  const auto* games = game.rule().as<ta::any_compound>();
  if (games == nullptr) return ta::role_of(game.rule(), heap);
  std::size_t term = 0;
  for (; heap >= at[term].size(); ++term) heap -= at[term].size();
  return ta::role_of(games->terms()[term], heap);
}

/// Calls `visit(number, role)` for each number of a position.
void for_each_number(const any_game& game, const position& at, auto visit) {
  const std::vector<any_rule> terms = game.rule().terms();
  for (std::size_t term = 0; term < at.size(); ++term) {
    for (std::size_t i = 0; i < at[term].size(); ++i)
      visit(at[term][i], ta::role_of(terms[term], i));
  }
}

/// False for a number in a position that no move names, such as the floor of a staircase.
inline bool is_playable(role kind) { return kind == role::heap || kind == role::stair; }

/// What people call the heap with this index, counting from 1: "heap 1", "stair 2".
std::string heap_name(const any_game& game, const auto& at, std::size_t heap) {
  const role found = role_at(game, at, heap);
  if (found == role::limit) return "may take";
  return (found == role::heap ? "heap " : "stair ") + std::to_string(heap + 1);
}

/// "take 2 from heap 1, leaving 3 and 5"
std::string describe(const any_game& game, const auto& at, const auto& made, budget& meter) {
  const bool only_heap =
      at.size() == 1 && (at[0].size() == 1 || role_at(game, at, 1) == role::limit);
  constexpr std::size_t usual_length = 120;  // growing step by step takes longer than solving Nim
  std::string text;
  text.reserve(usual_length);
  made.take == 0 ? text.append("split ") : text.append("take ").append(text_of(made.take, meter));
  if (made.take == 0) text += only_heap ? "the heap" : heap_name(game, at, made.heap);
  if (made.take != 0 && !only_heap) text.append(" from ").append(heap_name(game, at, made.heap));
  for (const auto& more : made.also)
    text += phrase(" and {} from {}", {text_of(more.take, meter), heap_name(game, at, more.heap)});
  if (!made.also.empty()) return text;
  if (role_at(game, at, made.heap) == role::stair) return text + " and put them one stair down";
  text += made.take == 0 ? " into " : made.left.empty() ? ", leaving nothing of it" : ", leaving ";
  for (std::size_t i = 0; i < made.left.size(); ++i) {
    if (i != 0) text += i + 1 == made.left.size() ? " and " : ", ";
    text += text_of(made.left[i], meter);
  }
  return text;
}

/// Adds "heap", "take", "left" and, for a move on several heaps, "also".
std::string move_json(json::object object, const auto& made, budget& meter) {
  object.add("heap", made.heap).add("take", '"' + text_of(made.take, meter) + '"');
  object.add("left", json_numbers(made.left, meter));
  const auto take_json = [&](const auto& more) {
    return phrase(R"({"heap":{},"take":"{}"})", {more.heap, text_of(more.take, meter)});
  };
  if (!made.also.empty()) object.add("also", json::list(made.also, take_json));
  return object.close();
}

/// Says which numbers were not read as heaps, each sentence after a line end.
inline std::string reading_of(const any_game& game, const position& at) {
  std::string text;
  for_each_number(game, at, [&](const big& number, role kind) {
    if (is_playable(kind)) return;
    text += phrase(
        kind == role::floor
            ? "\nThe first number of the staircase, {}, is read as the floor, whose coins cannot "
              "move. If it is a step, put a 0 before it."
            : "\nThe second number, {}, is read as a limit on the next take, and not as a heap.",
        {ta::short_decimal(number)});
  });
  return text;
}

}  // namespace cli
