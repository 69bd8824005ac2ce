#include "board.hpp"

#include "takeaway/text/notation.hpp"
#include "terminal.hpp"
#include "written_game.hpp"

namespace cli {
namespace {

/// The game that a number of a position belongs to, and its index there.
struct place {
  const takeaway::any_rule& rule;
  std::size_t index;

  bool is_stair() const { return rule.as<takeaway::staircase>() != nullptr; }
};

place place_of(const any_game& game, const position& at, std::size_t heap) {
  const auto* games = game.rule().as<takeaway::any_compound>();
  if (games == nullptr) return {game.rule(), heap};
  std::size_t term = 0;
  for (; heap >= at[term].size(); ++term) heap -= at[term].size();
  return {games->terms()[term], heap};
}

}  // namespace

any_game game_for(const takeaway::any_rule& rule, const request& asked) {
  return any_game(rule, asked.misere ? takeaway::any_play(takeaway::misere) : takeaway::normal,
                  asked.settings);
}

position_shape shape_of(const takeaway::any_rule& rule) {
  if (const auto* rules = rule.as<takeaway::sum>()) return {.lists = rules->terms().size()};
  if (const auto* games = rule.as<takeaway::any_compound>()) {
    return {.lists = games->terms().size(), .is_sum_of_heaps = false, .places_matter = true};
  }
  return {.is_sum_of_heaps = false,
          .places_matter = rule.as<takeaway::staircase>() != nullptr ||
                           rule.as<takeaway::fibonacci_nim>() != nullptr};
}

board::board(const request& asked) : game(takeaway::nim{}) {
  constexpr std::uint64_t rule_price = 1000;  // of reading one rule, and of setting up its engine
  constexpr std::uint64_t rule_bytes = 1400;
  constexpr std::uint64_t letter_price = 20;
  const written_game given = split_words(asked.words);
  takeaway::budget meter(asked.settings);
  // The first rule is a part of starting up.
  held_bytes = rule_bytes * (given.heaps.size() - 1);
  hold(meter, held_bytes);
  charge(meter, rule_price * (given.heaps.size() - 1) + letter_price * given.rules.size());
  game = game_for(takeaway::parse_rule(given.rules), asked);
  position_shape shape = shape_of(game.rule());
  shape.lists = 1;
  heap_reader<takeaway::big> reader(shape, warn);
  for (const std::string& text : given.heaps) {
    position list;
    reader.start(list, meter, held_bytes);
    reader.add(text);
    reader.end_list();
    reader.check_commas(text);
    if (list[0].empty()) {
      throw takeaway::input_error("each rule needs at least one heap after it, as in: nim 3 5");
    }
    heaps.push_back(std::move(list[0]));
    held_bytes += 2 * reader.bytes();
  }
  reading_work = meter.work_done();
}

void warn(const std::string& text) { tell("warning: " + text); }

std::vector<takeaway::big> flattened(const position& at) {
  std::vector<takeaway::big> heaps;
  for (const auto& list : at) heaps.insert(heaps.end(), list.begin(), list.end());
  return heaps;
}

bool is_playable(const any_game& game, const position& at, std::size_t heap) {
  const place found = place_of(game, at, heap);
  if (found.is_stair()) return found.index != 0;
  return found.index == 0 || found.rule.as<takeaway::fibonacci_nim>() == nullptr;
}

std::string heap_name(const any_game& game, const position& at, std::size_t heap) {
  const std::string number = std::to_string(heap + 1);
  if (place_of(game, at, heap).is_stair()) return "stair " + number;
  return is_playable(game, at, heap) ? "heap " + number : "may take";
}

std::string describe(const any_game& game, const position& at, const move& made) {
  const bool only_heap = at.size() == 1 && (at[0].size() == 1 || !is_playable(game, at, 1));
  std::string text;
  text.reserve(usual_length);
  if (made.take == 0) {
    text.append("split ").append(only_heap ? "the heap" : heap_name(game, at, made.heap));
  } else {
    text.append("take ").append(text_of(made.take));
    if (!only_heap) text.append(" from ").append(heap_name(game, at, made.heap));
  }
  for (const auto& more : made.also) {
    text += " and " + text_of(more.take) + " from " + heap_name(game, at, more.heap);
  }
  if (!made.also.empty()) return text;
  if (place_of(game, at, made.heap).is_stair()) return text + " and put them one stair down";
  text += made.take == 0 ? " into " : made.left.empty() ? ", leaving nothing of it" : ", leaving ";
  for (std::size_t i = 0; i < made.left.size(); ++i) {
    if (i != 0) text += i + 1 == made.left.size() ? " and " : ", ";
    text += text_of(made.left[i]);
  }
  return text;
}

std::string verdict(const any_game& game, const position& at, takeaway::outcome outcome,
                    const move* best) {
  if (best != nullptr) return "The player to move wins: " + describe(game, at, *best) + ".\n";
  if (outcome == takeaway::outcome::win) return "The player to move wins, as no move is left.\n";
  return "The player to move loses against best play.\n";
}

std::string move_fields(const move& made) {
  std::string text;
  text.reserve(usual_length);
  const auto add_take = [&](std::size_t heap, const takeaway::big& take) {
    text.append(R"("heap":)").append(std::to_string(heap));
    text.append(R"(,"take":")").append(text_of(take)) += '"';
  };
  add_take(made.heap, made.take);
  text += R"(,"left":[)";
  for (const takeaway::big& part : made.left) {
    text.append(text.back() == '[' ? "\"" : ",\"").append(text_of(part)) += '"';
  }
  if (!made.also.empty()) text += R"(],"also":[)";
  for (const auto& more : made.also) {
    text += text.back() == '[' ? "{" : ",{";
    add_take(more.heap, more.take);
    text += '}';
  }
  text += ']';
  return text;
}

}  // namespace cli
