#include <cstdint>
#include <cstdio>
#include <iostream>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "board.hpp"
#include "line_reader.hpp"
#include "terminal.hpp"
#include "typed_move.hpp"

namespace cli {
namespace {

/// A seeded source, or GW-BASIC's when there is no seed.
struct opponent_source {
  std::optional<takeaway::rng> seeded;
  takeaway::gw_basic_rnd basic = {};

  std::uint64_t below(std::uint64_t bound) {
    return seeded ? seeded->below(bound) : basic.below(bound);
  }
  bool chance(std::uint64_t times, std::uint64_t out_of) { return below(out_of) < times; }
};

class session {
 public:
  explicit session(const request& asked)
      : asked_(asked),
        board_(asked),
        now_{board_.heaps, takeaway::parse_strategy(asked.opponent), {}} {
    if (!asked.seed.empty() || !now_.opponent.is<takeaway::nim_bas>()) {
      const std::uint64_t seed = asked.seed.empty()
                                     ? std::random_device{}()
                                     : takeaway::parse_number<std::uint64_t>(asked.seed, "--seed");
      now_.source.seeded.emplace(seed);
      seed_note_ = " (seed " + std::to_string(seed) + ')';
    }
    // Refuse an opponent that cannot play this game now, not after the player's first move.
    if (now_.opponent.is<takeaway::nim_bas>()) state(now_).choose(game());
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
    if (asked_.json) return print(json{{"winner", human_won ? "human" : "computer"}}.dump() + '\n');
    print('\n' + (human_won ? coloured("You win!", green) : coloured("The computer wins.", red)) +
          '\n');
  }

 private:
  static constexpr int red = 31;
  static constexpr int green = 32;
  static constexpr int yellow = 33;

  struct state {
    position heaps;
    takeaway::any_strategy opponent;
    opponent_source source;

    move choose(const any_game& game) { return opponent(game, heaps, source).value_or(move{}); }
  };

  const any_game& game() const { return board_.game; }

  /// Once a limit has stopped the opponent, it gets only a moment, and `within` stands in for it
  /// until the game is small enough.
  move reply() {
    constexpr std::uint64_t moment = 100'000'000;
    const std::uint64_t steps = std::min(moment, asked_.settings.max_work);
    const takeaway::within stand_in{steps};
    if (!is_too_large_) {
      try {
        return now_.choose(game());
      } catch (const takeaway::limit_error& stop) {
        warn(stop.what() + (", so " + stand_in.name()) + " moves where " + asked_.opponent +
             " cannot");
        is_too_large_ = true;
      }
    }
    const auto chosen = game().attempt(steps, [&] { return now_.choose(game()); });
    return chosen ? *chosen : stand_in(game(), now_.heaps, now_.source).value_or(move{});
  }

  /// With --json, standard output is for the moves alone.
  void say(const std::string& text) const {
    if (!asked_.json) print(text);
    flush();
    if (asked_.json) std::fputs(text.c_str(), stderr);
  }

  void greet() const {
    say("You play " + game().rule().name() + " against " + asked_.opponent + seed_note_ +
        ". Whoever moves last " + (asked_.misere ? "loses.\n" : "wins.\n") + instructions);
  }

  std::string drawing() const {
    constexpr unsigned most_drawn = 60;
    const std::vector<takeaway::any_rule> rules = game().rule().terms();
    takeaway::budget meter(asked_.settings);
    std::string text = "\n";
    std::size_t index = 0;
    for (std::size_t term = 0; term < now_.heaps.size(); ++term) {
      if (now_.heaps.size() > 1) text += rules[term].name() + ":\n";
      for (const takeaway::big& heap : now_.heaps[term]) {
        std::string tokens;
        for (unsigned i = 0;
             i < heap && heap <= most_drawn && is_playable(game(), now_.heaps, index); ++i) {
          tokens += i % 5 == 0 ? " o" : "o";
        }
        const std::string size = short_text(heap, meter);
        text += "  " + heap_name(game(), now_.heaps, index++) + (size.size() < 2 ? ":  " : ": ") +
                size + (tokens.empty() ? "" : ' ' + coloured(tokens, yellow)) + '\n';
      }
    }
    return text;
  }

  void make(const std::string& player, const move& made) {
    const position next = game().after(now_.heaps, made);
    takeaway::budget meter(asked_.settings);
    text_bill(meter).add(made);
    if (asked_.json) {
      print(R"({"player":")" + player + "\"," + move_fields(made) + "}\n");
    } else {
      print((player == "human" ? "You: " : "The computer: ") + describe(game(), now_.heaps, made) +
            ".\n");
    }
    now_.heaps = next;
  }

  /// False if the player quits or the input ends.
  bool human_turn() {
    if (!asked_.json) say(drawing());
    for (std::string line;;) {
      say(asked_.json ? "" : "Your move: ");
      takeaway::budget meter(asked_.settings);
      if (!input_.read(line, meter)) {
        say(asked_.json ? "" : "\n");
        return false;
      }
      const std::string word = takeaway::bare_name(line);
      if (word == "quit" || word == "q" || word == "exit") return false;
      restart_progress();
      try {
        if (word.empty() || obey(word, meter)) continue;
        const state before = now_;
        make("human", typed_move(game(), now_.heaps, asked_.json ? 0 : 1).read(line, meter));
        history_.push_back(before);
        return true;
      } catch (const takeaway::input_error& fault) {
        say("That is not a legal move: " + std::string(fault.what()) + ". Type help for help.\n");
      } catch (const takeaway::limit_error& stop) {
        say("That is out of reach: " + with_advice(stop) + ".\n");
      }
    }
  }

  /// False if `word` is no command.
  bool obey(const std::string& word, takeaway::budget& meter) {
    if (word == "help" || word == "?") {
      say(instructions);
    } else if (word == "hint" || word == "why") {
      const auto best = game().winning_move(now_.heaps);
      if (best) text_bill(meter).add(*best);
      say(best ? "Hint: " + describe(game(), now_.heaps, *best) + ".\n"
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
  bool is_too_large_ = false;
  line_reader input_{*std::cin.rdbuf()};
};

}  // namespace

status play(const request& asked) {
  session(asked).run();
  return answered;
}

}  // namespace cli
