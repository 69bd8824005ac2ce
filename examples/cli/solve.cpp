#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>
#include <utility>

#include "arguments.hpp"
#include "board.hpp"
#include "position_file.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

/// Reading a position, solving it and printing the answer share one budget.
class solver {
 public:
  solver(any_game& game, const request& asked)
      : game_(game), asked_(asked), cap_(takeaway::parse_number<std::size_t>(asked.cap, "--cap")) {
    if (cap_ == 0) throw takeaway::input_error("--cap must be at least 1, but it is 0");
  }

  /// `at`, its copy and its text take up `bytes`. Nothing is printed unless all of the answer is
  /// found.
  void answer(const position& at, std::uint64_t bytes, takeaway::budget& meter) {
    // A small position leaves the limit as it was given, which is how a refusal should name it.
    const takeaway::settings& given = asked_.settings;
    if (bytes > given.max_bytes / 16) {
      game_.set_limits(given.max_work, given.max_bytes - std::min(bytes, given.max_bytes));
    }
    is_small_ = copy_if_small(at);
    const takeaway::move_list<move> moves = winning_moves(at);
    const takeaway::outcome outcome = moves.empty() ? game_.outcome(at) : takeaway::outcome::win;
    text_bill(meter).add(moves);
    asked_.json ? add_json(at, outcome, moves, meter) : add_text(at, outcome, moves, meter);
    print(text_);
    text_.clear();
    game_.set_limits(given.max_work, given.max_bytes);
  }

 private:
  /// Most lines of a file have a few small heaps, and 64-bit numbers solve those twice as fast.
  bool copy_if_small(const position& at) {
    constexpr std::size_t most_heaps = 1000;
    if (at.size() != 1 || at[0].size() > most_heaps) return false;
    small_.clear();
    for (const takeaway::big& heap : at[0]) {
      if (heap > UINT32_MAX) return false;
      small_.push_back(static_cast<std::uint64_t>(heap));
    }
    return true;
  }

  takeaway::move_list<move> winning_moves(const position& at) const {
    if (asked_.all) return game_.winning_moves(at, cap_);
    takeaway::move_list<move> first;
    if (!is_small_) {
      if (auto best = game_.winning_move(at)) first.push_back(std::move(*best));
    } else if (const auto best = game_.winning_move(small_)) {
      move& wide = first.emplace_back();
      wide.heap = best->heap;
      wide.take = best->take;
      wide.left.assign(best->left.begin(), best->left.end());
      for (const auto& more : best->also) wide.also.push_back({more.heap, more.take});
    }
    return first;
  }

  /// A long list of moves is never held as text.
  void add(const std::string& more) {
    constexpr std::size_t longest_held = 60'000;
    if (text_.size() > longest_held) print(std::exchange(text_, {}));
    text_ += more;
  }

  /// A game on a whole position can have an easy outcome and a value that is out of reach.
  std::string grundy_value(const position& at, takeaway::outcome outcome,
                           takeaway::budget& meter) const {
    constexpr std::uint64_t modest_work = 500'000'000;
    if (outcome == takeaway::outcome::loss) return R"("0")";
    const bool is_default = asked_.settings.max_work == takeaway::settings{}.max_work;
    const auto value = game_.attempt(is_default ? modest_work : takeaway::unlimited, [&] {
      return is_small_ ? takeaway::big(game_.grundy(small_).value()) : game_.grundy(at).value();
    });
    meter.resume_after(takeaway::resource::work);
    if (!value) return "null";
    text_bill(meter).add(*value);
    return '"' + text_of(*value) + '"';
  }

  void add_json(const position& at, takeaway::outcome outcome,
                const takeaway::move_list<move>& moves, takeaway::budget& meter) {
    json object;  // the fields that options add
    if (asked_.all) {
      object["cap"] = json_count(cap_);
      object["truncated"] = moves.truncated;
    }
    if (asked_.genus) {
      const takeaway::genus found = takeaway::genus_of(game_, at);
      object["genus"] = found.text();
      object["tame"] = found.tame;
    }
    if (asked_.explain) object["explanation"] = explanation_json(game_, at, meter);
    const std::string value = asked_.misere ? "" : grundy_value(at, outcome, meter);

    text_ += outcome == takeaway::outcome::win ? R"({"outcome":"win","moves":[)"
                                               : R"({"outcome":"loss","moves":[)";
    for (const move& each : moves) {
      text_ += &each == moves.data() ? "{" : ",{";
      add(move_fields(each));
      text_ += '}';
    }
    text_ += ']';
    if (!value.empty()) text_.append(R"(,"grundy":)").append(value);
    text_ += object.is_null() ? "}\n" : object.dump().replace(0, 1, ",") + '\n';
  }

  void add_text(const position& at, takeaway::outcome outcome,
                const takeaway::move_list<move>& moves, takeaway::budget& meter) {
    const auto genus = asked_.genus ? std::optional(takeaway::genus_of(game_, at)) : std::nullopt;
    const std::string why = asked_.explain ? '\n' + explanation_text(game_, at, meter) : "";

    text_ += verdict(game_, at, outcome, moves.empty() ? nullptr : moves.data());
    // A file gets one line for each position.
    const auto add_line = [&](const std::string& line) {
      if (!asked_.file.empty()) text_.back() = ' ';
      add(line + '\n');
    };
    for (std::size_t i = 1; i < moves.size(); ++i) {
      add_line("Or " + describe(game_, at, moves[i]) + '.');
    }
    if (moves.truncated) {
      add_line("There are more than these " + std::to_string(cap_) + "; --cap lists more.");
    }
    if (genus)
      add_line("The genus is " + genus->text() + (genus->tame ? ", and tame." : ", and wild."));
    text_ += why;
  }

  any_game& game_;
  const request& asked_;
  std::size_t cap_;
  std::vector<std::uint64_t> small_;  // the position, if `is_small_`
  bool is_small_ = false;
  std::string text_;  // not yet printed
};

void solve_file(const request& asked) {
  any_game game = game_for(rule_alone(asked.words), asked);
  solver answers(game, asked);
  std::filebuf opened;
  std::ios::sync_with_stdio(false);
  std::error_code ignored;
  const bool is_folder = asked.file != "-" && std::filesystem::is_directory(asked.file, ignored);
  if (is_folder ||
      (asked.file != "-" && opened.open(asked.file, std::ios::in | std::ios::binary) == nullptr)) {
    const std::string cause = std::strerror(is_folder ? EISDIR : errno);
    throw takeaway::input_error("cannot read '" + asked.file + "': " + cause);
  }
  std::streambuf& in = asked.file == "-" ? *std::cin.rdbuf() : opened;
  const layout kind = asked.layout == "contest"   ? layout::contest
                      : asked.layout == "counted" ? layout::counted
                                                  : layout::plain;
  position_file<takeaway::big> positions(in, {shape_of(game.rule()), kind, asked.columns}, warn);
  position at;
  const auto answer_next = [&](takeaway::budget& meter) {
    if (!positions.read(at, meter)) return false;
    answers.answer(at, positions.bytes(), meter);
    return true;
  };
  try {
    while (game.as_one_question(answer_next)) {
      if (in.in_avail() <= 1) flush();  // whoever feeds us may be waiting for this answer
    }
  } catch (const takeaway::input_error& fault) {
    throw takeaway::input_error(positions.where() + fault.what());
  } catch (const takeaway::limit_error& stop) {
    throw takeaway::limit_error(stop.spent(), positions.where() + stop.what());
  }
}

/// [1, 2] + [3], or in JSON [["1","2"],["3"]], and ["1","2"] for a single rule.
std::string position_text(const position& at, bool as_json) {
  const char* const quote = as_json ? "\"" : "";
  std::string text;
  for (const auto& list : at) {
    text += text.empty() ? "[" : as_json ? ",[" : " + [";
    for (const takeaway::big& heap : list) {
      if (text.back() != '[') text += as_json ? "," : ", ";
      text.append(quote).append(text_of(heap)).append(quote);
    }
    text += ']';
  }
  return as_json && at.size() != 1 ? '[' + text + ']' : text;
}

bool is_one_heap_of_a_set(const board& given) {
  const takeaway::any_rule& rule = given.game.rule();
  if (given.heaps.size() != 1 || given.heaps[0].size() != 1 || !rule.is_on_heaps()) return false;
  const takeaway::any_heap_rule& single = rule.single_rule();
  return single.as<takeaway::subtraction>() != nullptr ||
         single.as<takeaway::infinite_subtraction>() != nullptr;
}

/// A sieve decides all the single heaps of a subtraction game at once.
void list_lost_heaps(const board& given, const request& asked, takeaway::budget& meter) {
  constexpr std::uint64_t heap_price = 2;
  constexpr std::uint64_t line_price = 100;
  const auto last = static_cast<std::uint64_t>(
      std::min(given.heaps[0][0], takeaway::big(takeaway::unlimited / heap_price)));
  if (!meter.can_afford(heap_price * last)) meter.raise_if_stopped();
  const takeaway::outcome_table table(given.game.rule().single_rule(), last, given.game.play(),
                                      asked.settings);
  const auto for_each_lost = [&](const auto& visit) {
    for (std::uint64_t heap = 0; heap <= last; ++heap) {
      if (table[heap] == takeaway::outcome::loss) visit(heap);
    }
  };
  charge(meter, heap_price * last);
  for_each_lost([&](std::uint64_t /*heap*/) { charge(meter, line_price); });
  position at(1);
  for_each_lost([&](std::uint64_t heap) {
    at[0].assign(heap == 0 ? 0 : 1, takeaway::big(heap));
    print(position_text(at, asked.json) + '\n');
  });
}

void list_losing(const board& given, const request& asked, takeaway::budget& meter) {
  if (asked.all || asked.explain || asked.genus) {
    warn("--all, --explain and --genus add nothing to --losing");
  }
  if (is_one_heap_of_a_set(given)) return list_lost_heaps(given, asked, meter);
  // No limit allows for a larger bound than 64 bits hold, and such heaps are twice as quick.
  std::vector<std::vector<std::uint64_t>> bound;
  for (const std::vector<takeaway::big>& heaps : given.heaps) {
    bound.emplace_back();
    for (const takeaway::big& heap : heaps) {
      bound.back().push_back(heap > takeaway::unlimited ? takeaway::unlimited
                                                        : static_cast<std::uint64_t>(heap));
    }
  }
  const auto lost = takeaway::losing_positions(given.game, bound);
  text_bill(meter).add(lost);
  position at(bound.size());
  for (const auto& each : lost) {
    for (std::size_t i = 0; i < at.size(); ++i) at[i].assign(each[i].begin(), each[i].end());
    print(position_text(at, asked.json) + '\n');
  }
}

}  // namespace

status solve(const request& asked) {
  if (!asked.file.empty()) {
    solve_file(asked);
    return answered;
  }
  board given(asked);
  return given.game.as_one_question([&](takeaway::budget& meter) {
    charge(meter, given.reading_work);
    if (asked.losing) {
      list_losing(given, asked, meter);
    } else {
      solver(given.game, asked).answer(given.heaps, given.held_bytes, meter);
    }
    return answered;
  });
}

}  // namespace cli
