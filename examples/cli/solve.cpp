// Who wins a position, or each position of a file, and the lists of lost positions.
#include "explanation.hpp"
#include "position_file.hpp"

namespace cli {
namespace {

using short_position = std::vector<std::vector<std::uint64_t>>;

bool wants_more(const request& asked) {
  return asked.all || asked.explain || asked.genus || asked.form;
}

/// Reading a position, solving it and printing the answer share one budget. Nothing is printed
/// unless all of the answer is found.
class solver {
 public:
  solver(any_game& game, const request& asked)
      : game_(game), asked_(asked), cap_(ta::parse_number<std::size_t>(asked.cap, "--cap")) {
    if (cap_ == 0) refuse("--cap must be at least 1, but it is 0");
  }

  /// Most lines of a file have a few small heaps, and 64-bit numbers solve those twice as fast.
  void answer(const std::string& text, budget& meter) {
    constexpr std::size_t short_line = 1000;
    if (text.size() < short_line && !wants_more(asked_)) {
      const auto read = ta::try_parse_position(text, game_.rule(), &meter);
      const auto is_large = [](std::uint64_t heap) { return heap > UINT32_MAX; };
      if (read && read->size() == 1 && !any_of(read->front(), is_large))
        return print_answer<std::uint64_t>(*read, meter);
    }
    answer(ta::parse_position<big>(text, game_.rule(), &meter), 2 * text.size(), meter);
  }

  /// The rules or the text take up `bytes`.
  void answer(const position& at, std::uint64_t bytes, budget& meter) {
    for (const auto& list : at) {
      for (const big& heap : list) bytes += 2 * (sizeof(heap) + 8 * (words_of(heap) - 1));
    }
    // A small position leaves the limit as it was given, which is how a refusal should name it.
    const ta::settings& given = asked_.settings;
    if (bytes > given.max_bytes / 16)
      game_.set_limits(given.max_work, given.max_bytes - std::min(bytes, given.max_bytes));
    print_answer(at, meter);
    game_.set_limits(given.max_work, given.max_bytes);
  }

 private:
  template <class H>
  void print_answer(const std::vector<std::vector<H>>& at, budget& meter) const {
    constexpr bool is_big = std::is_same_v<H, big>;  // only then are there options to heed
    ta::move_list<ta::heap_move<H>> moves;
    if constexpr (is_big) {
      if (asked_.all) moves = game_.winning_moves(at, cap_);
    }
    if (auto best = asked_.all ? std::nullopt : game_.winning_move(at))
      moves.push_back(std::move(*best));
    const bool wins = !moves.empty() || game_.outcome(at) == ta::outcome::win;

    std::string text;
    for (const ta::heap_move<H>& each : moves) {
      if (!text.empty()) text += asked_.json ? "," : '.' + gap() + "Or ";
      std::string more =
          asked_.json ? move_json({}, each, meter) : describe(game_, at, each, meter);
      text.empty() ? text = std::move(more) : text += more;
      hold(meter, copies * text.size());
    }
    json::object object;
    if (asked_.json) {
      object.add("outcome", wins ? R"("win")" : R"("loss")")
          .add("moves", text.insert(0, "[") += ']');
      if (!asked_.misere) object.add("grundy", wins ? grundy_value(at, meter) : R"("0")");
      text.clear();
    } else {
      if (moves.empty()) text = wins ? "wins, as no move is left" : "loses against best play";
      text.insert(0, moves.empty() ? "The player to move " : "The player to move wins: ") += '.';
    }
    if constexpr (is_big) add_options(object, text, at, moves.truncated, meter);
    if (asked_.json) text = object.close();
    print(text += '\n');
  }

  /// A file gets one line for each position.
  std::string gap() const { return asked_.file.empty() ? "\n" : " "; }

  /// A game on a whole position can have an easy outcome and a value that is out of reach.
  std::string grundy_value(const auto& at, budget& meter) const {
    constexpr std::uint64_t modest_work = 500'000'000;
    const bool is_default = asked_.settings.max_work == ta::settings{}.max_work;
    const std::uint64_t spare = meter.work_left() / 16 * 15;  // the rest is for printing
    const auto value = game_.attempt(is_default ? std::min(modest_work, spare) : spare,
                                     [&] { return game_.grundy(at); });
    return value ? '"' + text_of(value->value(), meter) + '"' : "null";
  }

  /// Adds to the JSON and to the text, of which only one is printed.
  void add_options(json::object& object, std::string& text, const position& at, bool truncated,
                   budget& meter) const {
    if (asked_.all) object.add("cap", cap_).add("truncated", json::truth(truncated));
    if (truncated)
      text += phrase("{}There are more than these {}; --cap lists more.", {gap(), cap_});
    if (asked_.genus) {
      const ta::genus found = ta::genus_of(game_, at);
      object.add("genus", json::text(found.text())).add("tame", json::truth(found.tame));
      text +=
          phrase("{}The genus is {}, and {}.", {gap(), found.text(), found.tame ? "tame" : "wild"});
    }
    if (asked_.form) {
      const std::string form = ta::misere_form_of(game_, at).text(meter);
      hold(meter, (copies + 1) * form.size());
      if (asked_.json) object.add("form", '"' + form + '"');
      if (!asked_.json) text.append(gap() + "The reduced misere form is ").append(form) += '.';
    }
    if (asked_.file.empty()) text += reading_of(game_, at);
    if (!asked_.explain) return;
    if (asked_.json) object.add("explanation", explanation_json(game_, at, meter));
    if (!asked_.json) text += "\n\n" + explanation_text(game_, at, meter);
  }

  static constexpr std::uint64_t copies = 3;  // of the text, while the answer is put together

  any_game& game_;
  const request& asked_;
  std::size_t cap_;
};

status solve_file(const request& asked) {
  any_game game = game_for(rule_alone(asked.words), asked);
  solver answers(game, asked);
  position_file positions(open_input(asked.file), asked, game.rule().term_count() > 1);
  const auto answer_next = [&](budget& meter) {
    const std::optional<std::string> text = positions.read(meter);
    if (text) answers.answer(*text, meter);
    return text.has_value();
  };
  try {
    while (game.as_one_question(answer_next)) continue;
  } catch (const input_error& fault) {
    refuse("{}{}{}", {positions.where(), fault.what(), positions.advice()});
  } catch (const ta::limit_error& stop) {
    throw ta::limit_error(stop.spent(), positions.where() + stop.what());
  }
  return answered;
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
                     budget& meter) {
  constexpr std::uint64_t heap_price = 2;
  constexpr std::uint64_t line_price = 100;
  afford(meter, heap_price * last);
  const ta::outcome_table table(game.rule().single_rule(), last, game.play(), asked.settings);
  std::uint64_t lines = 0;
  for (std::uint64_t heap = 0; heap <= last; ++heap)
    lines += table[heap] == ta::outcome::loss ? 1U : 0U;
  charge(meter, heap_price * last + line_price * lines);
  short_position at(1);
  for (std::uint64_t heap = 0; heap <= last; ++heap) {
    if (table[heap] != ta::outcome::loss) continue;
    at[0].assign(heap == 0 ? 0 : 1, heap);
    print_position(at, asked.json);
  }
}

/// The axes are the two heaps of the bound that are not empty.
void draw_lost(const any_game& game, const short_position& bound, const request& asked) {
  std::vector<std::pair<std::size_t, std::size_t>> axes;
  for (std::size_t term = 0; term < bound.size(); ++term) {
    for (std::size_t heap = 0; heap < bound[term].size(); ++heap) {
      if (bound[term][heap] != 0) axes.emplace_back(term, heap);
    }
  }
  if (axes.size() != 2) refuse("--plot needs just two heaps that are not 0, for its axes");
  const auto on = [&](std::size_t axis, const short_position& at) {
    return at[axes[axis].first][axes[axis].second];
  };
  plot_lost(asked, game.rule(), on(0, bound), on(1, bound), [&](const point_visitor& add) {
    ta::losing_positions(game, bound, [&](const short_position& at) { add(on(0, at), on(1, at)); });
  });
}

void list_losing(const board& given, const request& asked, budget& meter) {
  if (wants_more(asked))
    tell("warning: --all, --explain, --genus and --form add nothing to --losing");
  const big most = big(1) << 62;  // no limit allows for a larger bound
  short_position bound;
  for (const std::vector<big>& list : given.heaps) {
    auto& narrow = bound.emplace_back();
    for (const big& heap : list) narrow.push_back(static_cast<std::uint64_t>(std::min(heap, most)));
  }
  if (!asked.plot.empty()) return draw_lost(given.game, bound, asked);
  const any_rule& rule = given.game.rule();
  const bool is_one_heap = bound.size() == 1 && bound[0].size() == 1 && rule.is_on_heaps();
  if (is_one_heap && ta::outcome_table::accepts(rule.single_rule()))
    return list_lost_heaps(given.game, bound[0][0], asked, meter);
  const auto lost = ta::losing_positions(given.game, bound);
  for (const auto& list : bound) charge(meter, word_text_price * list.size() * lost.size());
  for (const short_position& each : lost) print_position(each, asked.json);
}

}  // namespace

void find_misere_values(const any_rule& rule, std::uint64_t first, std::uint64_t last,
                        const request& asked, std::vector<std::uint64_t>& values) {
  const any_game game = game_for(rule, asked);
  const bool is_on_pairs = !rule.is_on_heaps();
  game.as_one_question([&](budget& meter) {
    afford(meter, last - first);
    for (big a = first; a <= last; ++a) {
      meter.report_heap(static_cast<std::uint64_t>(a));
      for (big b = first; b <= (is_on_pairs ? last : first); ++b) {
        hold(meter, 2 * sizeof(std::uint64_t) * values.size());
        const position at(1, is_on_pairs ? std::vector<big>{a, b} : std::vector<big>(1, a));
        values.push_back(ta::misere_value_of(game, at));
      }
    }
    return true;
  });
}

status solve(const request& asked) {
  if (!asked.file.empty()) return solve_file(asked);
  board given(asked);
  return given.game.as_one_question([&](budget& meter) {
    charge(meter, given.reading_work);
    asked.losing ? list_losing(given, asked, meter)
                 : solver(given.game, asked).answer(given.heaps, given.held_bytes, meter);
    return answered;
  });
}

}  // namespace cli
