// The game of a command line, and how its positions and moves are shown.
#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "commands.hpp"
#include "heap_reader.hpp"
#include "json_count.hpp"
#include "number_text.hpp"

namespace cli {

using any_game = takeaway::game<takeaway::any_rule, takeaway::any_play>;
using position = std::vector<std::vector<takeaway::big>>;  // one list for each rule of a sum
using move = takeaway::heap_move<takeaway::big>;

/// Room for most answers. Growing a string step by step takes longer than solving a line of Nim.
inline constexpr std::size_t usual_length = 120;

any_game game_for(const takeaway::any_rule& rule, const request& asked);

position_shape shape_of(const takeaway::any_rule& rule);

/// A game with its position.
struct board {
  any_game game;
  position heaps;
  std::uint64_t reading_work = 0;
  std::uint64_t held_bytes = 0;  ///< By the rules, the heaps and the game's copy of those.

  /// From RULE HEAP... [+ RULE HEAP...]...
  explicit board(const request& asked);
};

/// Tells of text that has a second reading.
void warn(const std::string& text);

/// All heaps in the order in which a move counts them.
std::vector<takeaway::big> flattened(const position& at);

/// False for a number in a position that no move names, such as the floor of a staircase.
bool is_playable(const any_game& game, const position& at, std::size_t heap);

/// What people call the heap with this index, counting from 1: "heap 1", "stair 2".
std::string heap_name(const any_game& game, const position& at, std::size_t heap);

/// "take 2 from heap 1, leaving 3 and 5"
std::string describe(const any_game& game, const position& at, const move& made);

/// "The player to move wins: take 1."
std::string verdict(const any_game& game, const position& at, takeaway::outcome outcome,
                    const move* best);

/// The JSON fields "heap", "take", "left" and, for a move on several heaps, "also". They hold only
/// digits, and are written directly: building a document for each of a million lines takes longer
/// than solving them.
std::string move_fields(const move& made);

/// Why the position is won or lost, in a few lines, and the same as JSON.
std::string explanation_text(const any_game& game, const position& at, takeaway::budget& meter);
json explanation_json(const any_game& game, const position& at, takeaway::budget& meter);

}  // namespace cli
