// A game against the computer, and a match between two strategies.
#include <iostream>
#include <random>

#include "explanation.hpp"
#include "line_reader.hpp"

namespace cli {
namespace {

/// `text` in an ANSI colour if standard output is a terminal and NO_COLOR is not set.
std::string coloured(const std::string& text, unsigned colour) {
  const char* no_colour = std::getenv("NO_COLOR");
  const bool is_plain = isatty(STDOUT_FILENO) == 0 || (no_colour != nullptr && *no_colour != '\0');
  return is_plain ? text : phrase("\033[{}m{}\033[0m", {colour, text});
}

class session {
 public:
  explicit session(const request& asked)
      : asked_(asked), board_(asked), now_{board_.heaps, ta::parse_strategy(asked.opponent)} {
    if (asked.seed.empty() && now_.opponent.is<ta::nim_bas>()) now_.basic.emplace();
    now_.source = ta::rng(asked.seed.empty() ? std::random_device{}()
                                             : ta::parse_number(asked.seed, "--seed"));
    // Refuse an opponent that cannot play this game now, not after the player's first move.
    if (now_.opponent.is<ta::nim_bas>()) state(now_).choose(game());
    game().is_over(now_.heaps);
  }

  void run() {
    const std::string seed = now_.basic ? "" : phrase(" (seed {})", {now_.source.state()});
    const std::string greeting =
        phrase("You play {} against {}{}. Whoever moves last {}.",
               {game().rule().name(), asked_.opponent, seed, asked_.misere ? "loses" : "wins"});
    if (!asked_.json) print(greeting + reading_of(game(), now_.heaps) + '\n' + instructions);
    bool human_moves = asked_.first == "human";
    for (; !game().is_over(now_.heaps); human_moves = !human_moves) {
      restart_progress();
      if (!human_moves) {
        make("computer", reply());
      } else if (!human_turn()) {
        return print(asked_.json ? "{\"winner\":null}\n" : "The game is left unfinished.\n");
      }
    }
    const bool human_won = human_moves == asked_.misere;
    const std::string words =
        human_won ? coloured("You win!", green) : coloured("The computer wins.", red);
    const char* const winner = human_won ? "human" : "computer";
    print(asked_.json ? phrase("{\"winner\":\"{}\"}\n", {winner}) : phrase("\n{}\n", {words}));
  }

 private:
  enum colour : unsigned { red = 31, green = 32, yellow = 33 };

  struct state {
    position heaps;
    ta::any_strategy opponent;
    ta::rng source{0};
    std::optional<ta::gw_basic_rnd> basic = {};  ///< What nim-bas draws from if it has no seed.

    move choose(const any_game& game) {
      const bool is_basic = basic && opponent.is<ta::nim_bas>();
      return (is_basic ? ta::nim_bas{}(game, heaps, *basic) : opponent(game, heaps, source))
          .value_or(move{});
    }
  };

  const any_game& game() const { return board_.game; }

  /// The perfect opponents never guess, so `within` takes over from one that meets a limit.
  move reply() {
    try {
      return now_.choose(game());
    } catch (const ta::limit_error& stop) {
      now_.opponent = ta::within{std::min<std::uint64_t>(100'000'000, asked_.settings.max_work)};
      tell(phrase("warning: {}, so {} takes over from {}",
                  {stop.what(), now_.opponent.name(), asked_.opponent}));
      return now_.choose(game());
    }
  }

  /// With --json, standard output is for the moves alone.
  void say(const std::string& text) const {
    if (!asked_.json) print(text);
    flush();
    if (asked_.json) std::fputs(text.c_str(), stderr);
  }

  std::string drawing() const {
    constexpr unsigned most_drawn = 60;
    const std::vector<any_rule> rules = game().rule().terms();
    budget meter(asked_.settings);
    std::string text = "\n";
    std::size_t index = 0;
    for (std::size_t term = 0; term < now_.heaps.size(); ++term) {
      if (now_.heaps.size() > 1) text += rules[term].name() + ":\n";
      for (const big& heap : now_.heaps[term]) {
        std::string tokens;
        const bool is_drawn = heap <= most_drawn && is_playable(role_at(game(), now_.heaps, index));
        for (unsigned i = 0; is_drawn && i < heap; ++i) tokens += i % 5 == 0 ? " o" : "o";
        const std::string size = short_text(heap, meter);
        text += phrase("  {}: {}{}{}\n",
                       {heap_name(game(), now_.heaps, index++), size.size() < 2 ? " " : "", size,
                        tokens.empty() ? "" : ' ' + coloured(tokens, yellow)});
      }
    }
    return text;
  }

  void make(const std::string& player, const move& made) {
    const position next = game().after(now_.heaps, made);
    budget meter(asked_.settings);
    print(asked_.json
              ? move_json(json::object().add("player", json::text(player)), made, meter) + '\n'
              : phrase("{}: {}.\n", {player == "human" ? "You" : "The computer",
                                     describe(game(), now_.heaps, made, meter)}));
    now_.heaps = next;
  }

  /// False if the player quits or the input ends.
  bool human_turn() {
    if (!asked_.json) say(drawing());
    for (std::string line;;) {
      say(asked_.json ? "" : "Your move: ");
      budget meter(asked_.settings);
      if (!input_.read(line, meter)) {
        say(asked_.json ? "" : "\n");
        return false;
      }
      const std::string word = ta::bare_name(line);
      if (word == "quit" || word == "q" || word == "exit") return false;
      restart_progress();
      try {
        if (word.empty() || obey(word, meter)) continue;
        std::vector<big> heaps;
        for_each_number(game(), now_.heaps, [&](const big& number, role kind) {
          heaps.push_back(is_playable(kind) ? number : 0);
        });
        const state before = now_;
        make("human", ta::parse_move(line, heaps, asked_.json ? 0 : 1));
        history_.push_back(before);
        return true;
      } catch (const input_error& fault) {
        say(phrase("That is not a legal move: {}. Type help for help.\n", {fault.what()}));
      } catch (const ta::limit_error& stop) {
        say(phrase("That is out of reach: {}.\n", {with_advice(stop)}));
      }
    }
  }

  /// False if `word` is no command.
  bool obey(const std::string& word, budget& meter) {
    if (word == "help" || word == "?") {
      say(instructions);
    } else if (word == "hint" || word == "why") {
      const auto best = game().winning_move(now_.heaps);
      say(best ? phrase("Hint: {}.\n", {describe(game(), now_.heaps, *best, meter)})
               : "No move wins against best play.\n");
      if (word == "why") say(explanation_text(game(), now_.heaps, meter) + '\n');
    } else if (word == "undo" && history_.empty()) {
      say("There is no move of yours to undo.\n");
    } else if (word == "undo") {
      now_ = history_.back();
      history_.pop_back();
      print(asked_.json ? "{\"undo\":true}\n" : drawing());
    } else {
      return false;
    }
    return true;
  }

  static constexpr const char* instructions =
      "Type the heap and the amount (2 3), or with one heap just the amount. To split, add the\n"
      "parts (2 1 leave 3 4). To take from several heaps, join them (1 2 and 2 2).\n"
      "You can also type hint, why, undo or quit.\n";

  const request& asked_;
  board board_;
  state now_;
  std::vector<state> history_;  // before each of the player's moves
  line_reader input_{*std::cin.rdbuf()};
};

std::string percent(double share) {
  std::array<char, 16> text{};
  std::snprintf(text.data(), text.size(), "%.2f%%", 100 * share);
  return text.data();
}

}  // namespace

status match(const request& asked) {
  const board given(asked);
  const auto names = ta::pieces(asked.players, ",");
  if (names.size() != 2)
    refuse("--players needs two strategies, as in optimal,random, but it is {:?}", {asked.players});
  const ta::any_strategy first = ta::parse_strategy(names[0]);
  const ta::any_strategy second = ta::parse_strategy(names[1]);
  std::string text;
  json::object object;
  if (asked.exact) {
    const auto odds = ta::win_probability<ta::rational>(given.game, given.heaps, first, second);
    const auto rate = static_cast<double>(odds);
    object.add("first_wins", json::real(rate)).add("exact", json::text(odds.str()));
    text = phrase("with probability {} ({})", {odds.str(), percent(rate)});
  } else {
    const std::uint64_t games = ta::parse_number(asked.games, "--games");
    const std::uint64_t seed = asked.seed.empty() ? 1 : ta::parse_number(asked.seed, "--seed");
    const auto found = ta::play_match(given.game, given.heaps, first, second, games, seed);
    object.add("first_wins", json::real(found.rate())).add("games", games).add("wins", found.wins);
    object.add("interval", phrase("[{},{}]", {json::real(found.low()), json::real(found.high())}));
    object.add("seed", phrase("\"{}\"", {seed}));
    text = phrase(
        "in {} of {} games: {} (95% interval {} to {})",
        {found.wins, games, percent(found.rate()), percent(found.low()), percent(found.high())});
  }
  print(asked.json ? object.close() + '\n'
                   : phrase("{}, moving first, beats {} {}.\n", {names[0], names[1], text}));
  return answered;
}

status play(const request& asked) {
  session(asked).run();
  return answered;
}

}  // namespace cli
