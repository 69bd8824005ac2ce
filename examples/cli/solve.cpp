#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>

#include "arguments.hpp"
#include "board.hpp"
#include "position_file.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

class solver {
 public:
  solver(any_game& game, const request& asked)
      : game_(game), asked_(asked), cap_(takeaway::parse_number<std::size_t>(asked.cap, "--cap")) {
    if (cap_ == 0) throw takeaway::input_error("--cap must be at least 1, but it is 0");
  }

  void answer(const position& at) {
    takeaway::move_list<move> moves;
    if (asked_.all) {
      moves = game_.winning_moves(at, cap_);
    } else if (auto best = game_.winning_move(at)) {
      moves.push_back(std::move(*best));
    }
    const takeaway::outcome outcome = moves.empty() ? game_.outcome(at) : takeaway::outcome::win;
    print(asked_.json ? as_json(at, outcome, moves) : as_text(at, outcome, moves));
  }

 private:
  /// A game on a whole position can have an easy outcome and a value that is out of reach.
  std::string grundy_value(const position& at) {
    constexpr std::uint64_t modest_work = 500'000'000;
    const takeaway::settings& given = asked_.settings;
    const bool is_default = given.max_work == takeaway::settings{}.max_work;
    std::string value;
    game_.set_limits(is_default ? modest_work : given.max_work, given.max_bytes);
    try {
      value = '"' + text_of(game_.grundy(at).value()) + '"';
    } catch (const takeaway::limit_error&) {
      value = "null";
    }
    game_.set_limits(given.max_work, given.max_bytes);
    return value;
  }

  std::string as_json(const position& at, takeaway::outcome outcome,
                      const takeaway::move_list<move>& moves) {
    std::string text;
    text.reserve(usual_length);
    text += outcome == takeaway::outcome::win ? R"({"outcome":"win","moves":[)"
                                              : R"({"outcome":"loss","moves":[)";
    for (const move& each : moves) {
      text.append(text.back() == '[' ? "{" : ",{").append(move_fields(each)) += '}';
    }
    text += ']';
    if (!asked_.misere) text.append(R"(,"grundy":)").append(grundy_value(at));
    json object;  // the fields that options add
    if (asked_.all) {
      object["cap"] = cap_;
      object["truncated"] = moves.truncated;
    }
    if (asked_.genus) {
      const takeaway::genus found = takeaway::genus_of(game_, at);
      object["genus"] = found.text();
      object["tame"] = found.tame;
    }
    if (asked_.explain) object["explanation"] = explanation_json(game_, at);
    text += object.is_null() ? "}\n" : object.dump().replace(0, 1, ",") + '\n';
    return text;
  }

  std::string as_text(const position& at, takeaway::outcome outcome,
                      const takeaway::move_list<move>& moves) const {
    std::string text = verdict(game_, at, outcome, moves.empty() ? nullptr : moves.data());
    // A file gets one line for each position.
    const auto add_line = [&](const std::string& line) {
      if (!asked_.file.empty()) text.back() = ' ';
      text += line + '\n';
    };
    for (std::size_t i = 1; i < moves.size(); ++i) {
      add_line("Or " + describe(game_, at, moves[i]) + '.');
    }
    if (moves.truncated) {
      add_line("There are more than these " + std::to_string(cap_) + "; --cap lists more.");
    }
    if (asked_.genus) {
      const takeaway::genus found = takeaway::genus_of(game_, at);
      add_line("The genus is " + found.text() + (found.tame ? ", and tame." : ", and wild."));
    }
    if (asked_.explain) text += '\n' + explanation_text(game_, at);
    return text;
  }

  any_game& game_;
  const request& asked_;
  std::size_t cap_;
};

void solve_file(const request& asked) {
  any_game game = game_for(rule_alone(asked.words), asked);
  solver answers(game, asked);
  std::filebuf opened;
  std::ios::sync_with_stdio(false);
  if (asked.file != "-" && (std::filesystem::is_directory(asked.file) ||
                            opened.open(asked.file, std::ios::in | std::ios::binary) == nullptr)) {
    const int cause = std::filesystem::is_directory(asked.file) ? EISDIR : errno;
    throw takeaway::input_error("cannot read '" + asked.file + "': " + std::strerror(cause));
  }
  std::streambuf& in = asked.file == "-" ? *std::cin.rdbuf() : opened;
  const auto* rules = game.rule().as<takeaway::sum>();
  position_file<takeaway::big> positions(in, rules != nullptr ? rules->terms().size() : 1,
                                         [](const std::string& text) { tell("warning: " + text); });
  try {
    for (position at; positions.read(at);) {
      answers.answer(at);
      if (in.in_avail() <= 1) flush();  // whoever feeds us may be waiting for this answer
    }
  } catch (const takeaway::input_error& fault) {
    throw takeaway::input_error(positions.where() + fault.what());
  } catch (const takeaway::limit_error& stop) {
    throw takeaway::limit_error(stop.spent(), positions.where() + stop.what());
  }
}

void list_losing(const board& given, bool as_json) {
  for (const position& lost : takeaway::losing_positions(given.game, given.heaps)) {
    json lists = json::array();
    std::string text;
    for (const auto& list : lost) {
      json& sizes = lists.emplace_back(json::array());
      text += text.empty() ? "[" : " + [";
      for (const takeaway::big& heap : list) {
        text.append(sizes.empty() ? "" : ", ").append(text_of(heap));
        sizes.push_back(text_of(heap));
      }
      text += ']';
    }
    print((as_json ? (lost.size() == 1 ? lists[0] : lists).dump() : text) + '\n');
  }
}

}  // namespace

status solve(const request& asked) {
  if (!asked.file.empty()) return solve_file(asked), answered;
  board given(asked);
  if (asked.losing) return list_losing(given, asked.json), answered;
  solver(given.game, asked).answer(given.heaps);
  return answered;
}

}  // namespace cli
