#include "board.hpp"

#include "arguments.hpp"

namespace cli {

any_game game_for(const takeaway::any_rule& rule, const request& asked) {
  return any_game(rule, asked.misere ? takeaway::any_play(takeaway::misere) : takeaway::normal,
                  asked.settings);
}

board::board(const request& asked) : game(takeaway::nim{}) {
  const arguments given = split_arguments(asked.words);
  game = game_for(given.rule, asked);
  for (const std::string& list : given.heaps) {
    heaps.push_back(takeaway::parse_heaps<takeaway::big>(list));
    if (heaps.back().empty()) {
      throw takeaway::input_error("each rule needs at least one heap after it, as in: nim 3 5");
    }
  }
}

std::string text_of(const takeaway::big& number) { return takeaway::detail::decimal(number); }

std::vector<takeaway::big> flattened(const position& at) {
  std::vector<takeaway::big> heaps;
  for (const auto& list : at) heaps.insert(heaps.end(), list.begin(), list.end());
  return heaps;
}

bool is_playable(const any_game& game, std::size_t heap) {
  if (game.rule().as<takeaway::staircase>() != nullptr) return heap != 0;
  return heap == 0 || game.rule().as<takeaway::fibonacci_nim>() == nullptr;
}

std::size_t first_heap_number(const any_game& game) { return is_playable(game, 0) ? 1 : 0; }

std::string heap_name(const any_game& game, std::size_t heap) {
  if (first_heap_number(game) == 0) return heap == 0 ? "floor" : "stair " + std::to_string(heap);
  return is_playable(game, heap) ? "heap " + std::to_string(heap + 1) : "may take";
}

std::string describe(const any_game& game, const position& at, const move& made) {
  const bool only_heap = at.size() == 1 && (at[0].size() == 1 || !is_playable(game, 1));
  std::string text;
  text.reserve(usual_length);
  if (made.take == 0) {
    text.append("split ").append(only_heap ? "the heap" : heap_name(game, made.heap));
  } else {
    text.append("take ").append(text_of(made.take));
    if (!only_heap) text.append(" from ").append(heap_name(game, made.heap));
  }
  for (const auto& more : made.also) {
    text += " and " + text_of(more.take) + " from " + heap_name(game, more.heap);
  }
  if (!made.also.empty()) return text;
  if (first_heap_number(game) == 0) return text + " and put them one stair down";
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
