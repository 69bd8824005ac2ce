// Who wins a position, or each position of a file, and the lists of lost positions.
#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "explanation.hpp"
#include "position_file.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

using short_position = std::vector<std::vector<std::uint64_t>>;

/// Sets `cut` to the position with no heap above `most`, and returns whether that is all of it.
bool cut_down(const position& at, std::uint64_t most, short_position& cut) {
  bool is_whole = true;
  cut.resize(at.size());
  for (std::size_t term = 0; term < at.size(); ++term) {
    cut[term].clear();
    for (const big& heap : at[term]) {
      is_whole = is_whole && heap <= most;
      cut[term].push_back(heap <= most ? static_cast<std::uint64_t>(heap) : most);
    }
  }
  return is_whole;
}

/// Reading a position, solving it and printing the answer share one budget.
class solver {
 public:
  solver(any_game& game, const request& asked)
      : game_(game), asked_(asked), cap_(takeaway::parse_number<std::size_t>(asked.cap, "--cap")) {
    if (cap_ == 0) throw takeaway::input_error("--cap must be at least 1, but it is 0");
  }

  /// The rules or the text take up `bytes`. Nothing is printed unless all of the answer is found.
  void answer(const position& at, std::uint64_t bytes, takeaway::budget& meter) {
    for (const auto& list : at) {
      for (const big& heap : list)
        bytes += 2 * (sizeof(heap) + sizeof(std::uint64_t) * (words_of(heap) - 1));
    }
    // A small position leaves the limit as it was given, which is how a refusal should name it.
    const takeaway::settings& given = asked_.settings;
    if (bytes > given.max_bytes / 16) {
      game_.set_limits(given.max_work, given.max_bytes - std::min(bytes, given.max_bytes));
    }
    // Most lines of a file have a few small heaps, and 64-bit numbers solve those twice as fast.
    constexpr std::uint64_t few_bytes = 100'000;
    is_small_ = bytes < few_bytes && cut_down(at, UINT32_MAX, small_);
    const takeaway::move_list<move> moves = winning_moves(at);
    const bool wins = !moves.empty() || game_.outcome(at) == takeaway::outcome::win;
    print(asked_.json ? json_of(at, wins, moves, meter) : words_for(at, wins, moves, meter));
    game_.set_limits(given.max_work, given.max_bytes);
  }

 private:
  takeaway::move_list<move> winning_moves(const position& at) const {
    if (asked_.all) return game_.winning_moves(at, cap_);
    takeaway::move_list<move> first;
    if (!is_small_) {
      if (auto best = game_.winning_move(at)) first.push_back(std::move(*best));
    } else if (const auto best = game_.winning_move(small_)) {
      first.push_back({best->heap, best->take, {best->left.begin(), best->left.end()}});
      for (const auto& more : best->also) first[0].also.push_back({more.heap, more.take});
    }
    return first;
  }

  /// A game on a whole position can have an easy outcome and a value that is out of reach.
  std::string grundy_value(const position& at, takeaway::budget& meter) const {
    constexpr std::uint64_t modest_work = 500'000'000;
    const bool is_default = asked_.settings.max_work == takeaway::settings{}.max_work;
    const std::uint64_t spare = meter.work_left() / 16 * 15;  // the rest is for printing
    const auto value = game_.attempt(is_default ? std::min(modest_work, spare) : spare, [&] {
      return is_small_ ? big(game_.grundy(small_).value()) : game_.grundy(at).value();
    });
    return value ? '"' + text_of(*value, meter) + '"' : "null";
  }

  std::string json_of(const position& at, bool wins, const takeaway::move_list<move>& moves,
                      takeaway::budget& meter) const {
    std::uint64_t bytes = 0;
    json::object object;
    object.add("outcome", wins ? R"("win")" : R"("loss")")
        .add("moves", json::list(moves, [&](const move& each) {
               std::string text = move_json({}, each, meter);
               hold(meter, bytes += text_copies * text.size());
               return text;
             }));
    if (!asked_.misere) object.add("grundy", wins ? grundy_value(at, meter) : R"("0")");
    if (asked_.all)
      object.add("cap", json::count(cap_)).add("truncated", json::truth(moves.truncated));
    if (asked_.genus) {
      const takeaway::genus found = takeaway::genus_of(game_, at);
      object.add("genus", json::text(found.text())).add("tame", json::truth(found.tame));
    }
    if (asked_.explain) object.add("explanation", explanation_json(game_, at, meter));
    return object.str() + '\n';
  }

  std::string words_for(const position& at, bool wins, const takeaway::move_list<move>& moves,
                        takeaway::budget& meter) const {
    const char* const gap = asked_.file.empty() ? "\n" : " ";  // a file gets one line a position
    std::string text = "The player to move ";
    if (moves.empty()) text += wins ? "wins, as no move is left." : "loses against best play.";
    for (const move& each : moves) {
      &each == moves.data() ? text.append("wins: ") : text.append(gap).append("Or ");
      text.append(describe(game_, at, each, meter)) += '.';
      hold(meter, text_copies * text.size());
    }
    if (moves.truncated) {
      text.append(gap) +=
          "There are more than these " + std::to_string(cap_) + "; --cap lists more.";
    }
    if (asked_.genus) {
      const takeaway::genus found = takeaway::genus_of(game_, at);
      text.append(gap) +=
          "The genus is " + found.text() + (found.tame ? ", and tame." : ", and wild.");
    }
    text += '\n';
    if (asked_.file.empty()) text += reading_of(game_, at);
    if (asked_.explain) text += '\n' + explanation_text(game_, at, meter);
    return text;
  }

  static constexpr std::uint64_t text_copies = 3;  // that are held while an answer is put together

  any_game& game_;
  const request& asked_;
  std::size_t cap_;
  short_position small_;  // the position, if `is_small_`
  bool is_small_ = false;
};

void solve_file(const request& asked) {
  any_game game = game_for(rule_alone(asked.words), asked);
  solver answers(game, asked);
  std::filebuf opened;
  std::streambuf& in = open_input(asked.file, opened);
  position_file positions(in, asked, game.rule().terms().size() > 1);
  std::string text;
  const auto answer_next = [&](takeaway::budget& meter) {
    if (!positions.read(text, meter)) return false;
    answers.answer(takeaway::parse_position<big>(text, game.rule(), &meter), 2 * text.size(),
                   meter);
    return true;
  };
  try {
    while (game.as_one_question(answer_next)) {
      if (in.in_avail() <= 1) flush();  // whoever feeds us may be waiting for this answer
    }
  } catch (const takeaway::input_error& fault) {
    throw takeaway::input_error(positions.where() + fault.what() + positions.advice());
  } catch (const takeaway::limit_error& stop) {
    throw takeaway::limit_error(stop.spent(), positions.where() + stop.what());
  }
}

/// [1, 2] + [3], or in JSON [["1","2"],["3"]], and ["1","2"] for a single rule.
void print_position(const short_position& at, bool as_json) {
  const char* const quote = as_json ? "\"" : "";
  std::string text;
  for (const auto& list : at) {
    text += text.empty() ? "[" : as_json ? ",[" : " + [";
    for (const std::uint64_t heap : list) {
      if (text.back() != '[') text += as_json ? "," : ", ";
      text.append(quote).append(std::to_string(heap)).append(quote);
    }
    text += ']';
  }
  print((as_json && at.size() != 1 ? '[' + text + ']' : text) + '\n');
}

/// A sieve decides all the single heaps of a subtraction game at once.
void list_lost_heaps(const any_game& game, std::uint64_t last, const request& asked,
                     takeaway::budget& meter) {
  constexpr std::uint64_t heap_price = 2;
  constexpr std::uint64_t line_price = 100;
  if (!meter.can_afford(heap_price * last)) meter.raise_if_stopped();
  const takeaway::outcome_table table(game.rule().single_rule(), last, game.play(), asked.settings);
  std::uint64_t lines = 0;
  for (std::uint64_t heap = 0; heap <= last; ++heap)
    lines += table[heap] == takeaway::outcome::loss ? 1U : 0U;
  charge(meter, heap_price * last + line_price * lines);
  short_position at(1);
  for (std::uint64_t heap = 0; heap <= last; ++heap) {
    if (table[heap] != takeaway::outcome::loss) continue;
    at[0].assign(heap == 0 ? 0 : 1, heap);
    print_position(at, asked.json);
  }
}

void list_losing(const board& given, const request& asked, takeaway::budget& meter) {
  if (asked.all || asked.explain || asked.genus) {
    tell("warning: --all, --explain and --genus add nothing to --losing");
  }
  short_position bound;
  cut_down(given.heaps, std::uint64_t{1} << 62, bound);  // no limit allows for a larger one
  const takeaway::any_rule& rule = given.game.rule();
  const bool is_one_heap = bound.size() == 1 && bound[0].size() == 1 && rule.is_on_heaps();
  if (is_one_heap && takeaway::outcome_table::accepts(rule.single_rule())) {
    return list_lost_heaps(given.game, bound[0][0], asked, meter);
  }
  const auto lost = takeaway::losing_positions(given.game, bound);
  for (const auto& list : bound) charge(meter, word_text_price * list.size() * lost.size());
  for (const short_position& each : lost) print_position(each, asked.json);
}

}  // namespace

std::vector<std::uint64_t> misere_values(const takeaway::any_rule& rule, std::uint64_t first,
                                         std::uint64_t last, const request& asked) {
  const any_game game = game_for(rule, asked);
  const bool is_on_pairs = !rule.is_on_heaps();
  return game.as_one_question([&](takeaway::budget& meter) {
    if (!meter.can_afford(last - first)) meter.raise_if_stopped();
    std::vector<std::uint64_t> values;
    const auto add = [&](const position& at) {
      hold(meter, 2 * sizeof(std::uint64_t) * values.size());
      values.push_back(takeaway::genus_of(game, at).misere_value());
    };
    for (big a = first; a <= last; ++a) {
      if (!is_on_pairs) add({std::vector<big>(1, a)});
      for (big b = first; is_on_pairs && b <= last; ++b) add({std::vector<big>{a, b}});
    }
    return values;
  });
}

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
