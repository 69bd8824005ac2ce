// A game against the computer, and a match between two strategies.
#include <cstdio>
#include <iostream>
#include <random>

#include "explanation.hpp"
#include "rows.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

/// A seeded source, or GW-BASIC's when there is no seed.
struct opponent_source {
  std::optional<ta::rng> seeded;
  ta::gw_basic_rnd basic = {};

  std::uint64_t below(std::uint64_t bound) {
    return seeded ? seeded->below(bound) : basic.below(bound);
  }
  bool chance(std::uint64_t times, std::uint64_t out_of) { return below(out_of) < times; }
};

class session {
 public:
  explicit session(const request& asked)
      : asked_(asked), board_(asked), now_{board_.heaps, ta::parse_strategy(asked.opponent), {}} {
    if (!asked.seed.empty() || !now_.opponent.is<ta::nim_bas>()) {
      const std::uint64_t seed = asked.seed.empty()
                                     ? std::random_device{}()
                                     : ta::parse_number<std::uint64_t>(asked.seed, "--seed");
      now_.source.seeded.emplace(seed);
      seed_note_ = " (seed " + std::to_string(seed) + ')';
    }
    // Refuse an opponent that cannot play this game now, not after the player's first move.
    if (now_.opponent.is<ta::nim_bas>()) state(now_).choose(game());
    game().is_over(now_.heaps);
  }

  void run() {
    if (!asked_.json) greet();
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
    const char* winner = human_won ? "human" : "computer";
    if (asked_.json) return print(json::object().add("winner", json::text(winner)).close() + '\n');
    print('\n' + (human_won ? coloured("You win!", green) : coloured("The computer wins.", red)) +
          '\n');
  }

 private:
  static constexpr int red = 31;
  static constexpr int green = 32;
  static constexpr int yellow = 33;

  struct state {
    position heaps;
    ta::any_strategy opponent;
    opponent_source source;

    move choose(const any_game& game) { return opponent(game, heaps, source).value_or(move{}); }
  };

  const any_game& game() const { return board_.game; }

  /// The perfect opponents never guess, so `within` takes over from one that meets a limit.
  move reply() {
    try {
      return now_.choose(game());
    } catch (const ta::limit_error& stop) {
      now_.opponent = ta::within{std::min<std::uint64_t>(100'000'000, asked_.settings.max_work)};
      tell("warning: " + std::string(stop.what()) + ", so " + now_.opponent.name() +
           " takes over from " + asked_.opponent);
      return now_.choose(game());
    }
  }

  /// With --json, standard output is for the moves alone.
  void say(const std::string& text) const {
    if (!asked_.json) print(text);
    flush();
    if (asked_.json) std::fputs(text.c_str(), stderr);
  }

  void greet() const {
    say("You play " + game().rule().name() + " against " + asked_.opponent + seed_note_ +
        ". Whoever moves last " + (asked_.misere ? "loses.\n" : "wins.\n") +
        reading_of(game(), now_.heaps) + instructions);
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
        text += "  " + heap_name(game(), now_.heaps, index++) + (size.size() < 2 ? ":  " : ": ") +
                size + (tokens.empty() ? "" : ' ' + coloured(tokens, yellow)) + '\n';
      }
    }
    return text;
  }

  void make(const std::string& player, const move& made) {
    const position next = game().after(now_.heaps, made);
    budget meter(asked_.settings);
    if (asked_.json) {
      print(move_json(json::object().add("player", json::text(player)), made, meter) + '\n');
    } else {
      print((player == "human" ? "You: " : "The computer: ") +
            describe(game(), now_.heaps, made, meter) + ".\n");
    }
    now_.heaps = next;
  }

  /// With 0 for each number that no move takes from.
  std::vector<big> playable_heaps() const {
    std::vector<big> heaps;
    for (const std::vector<big>& list : now_.heaps) {
      for (const big& heap : list)
        heaps.push_back(is_playable(role_at(game(), now_.heaps, heaps.size())) ? heap : 0);
    }
    return heaps;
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
        const state before = now_;
        make("human", ta::parse_move(line, playable_heaps(), asked_.json ? 0 : 1));
        history_.push_back(before);
        return true;
      } catch (const input_error& fault) {
        say("That is not a legal move: " + std::string(fault.what()) + ". Type help for help.\n");
      } catch (const ta::limit_error& stop) {
        say("That is out of reach: " + with_advice(stop) + ".\n");
      }
    }
  }

  /// False if `word` is no command.
  bool obey(const std::string& word, budget& meter) {
    if (word == "help" || word == "?") {
      say(instructions);
    } else if (word == "hint" || word == "why") {
      const auto best = game().winning_move(now_.heaps);
      say(best ? "Hint: " + describe(game(), now_.heaps, *best, meter) + ".\n"
               : "No move wins against best play.\n");
      if (word == "why") say(explanation_text(game(), now_.heaps, meter));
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
  std::string seed_note_;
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
  if (names.size() != 2) {
    refuse("--players needs two strategies, as in optimal,random, but it is " +
           in_quotes(asked.players));
  }
  const ta::any_strategy first = ta::parse_strategy(names[0]);
  const ta::any_strategy second = ta::parse_strategy(names[1]);
  std::string text = std::string(names[0]) + ", moving first, beats " + std::string(names[1]);
  json::object object;
  if (asked.exact) {
    const auto odds = ta::win_probability<ta::rational>(given.game, given.heaps, first, second);
    object.add("first_wins", json::real(static_cast<double>(odds)))
        .add("exact", json::text(odds.str()));
    text += " with probability " + odds.str() + " (" + percent(static_cast<double>(odds)) + ").";
  } else {
    const auto games = ta::parse_number<std::uint64_t>(asked.games, "--games");
    const auto seed =
        asked.seed.empty() ? 1 : ta::parse_number<std::uint64_t>(asked.seed, "--seed");
    const auto result = ta::play_match(given.game, given.heaps, first, second, games, seed);
    object.add("first_wins", json::real(result.rate())).add("games", games);
    object.add("wins", result.wins);
    object.add("interval", json::list(std::array{result.low(), result.high()}, json::real));
    object.add("seed", json::text(std::to_string(seed)));
    text += " in " + std::to_string(result.wins) + " of " + std::to_string(games) +
            " games: " + percent(result.rate()) + " (95% interval " + percent(result.low()) +
            " to " + percent(result.high()) + ").";
  }
  print((asked.json ? object.close() : text) + '\n');
  return answered;
}

status play(const request& asked) {
  session(asked).run();
  return answered;
}

}  // namespace cli
