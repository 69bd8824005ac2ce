// The options of each subcommand, and their help.
#include "options.hpp"

#include <CLI/CLI.hpp>

namespace cli {
namespace {

constexpr const char* overview = R"(Rules:
  nim  upto:3  sub:1,3,4  sub:2..5,9  allbut:2,3,7  0.77  4.7  0.3F  0.[3]
  sub:squares  sub:primes  sub:fibonacci  sub:triangles  sub:factorials  sub:powers:2
  sub:cubes  sub:odd  sub:multiples:3  sub:1,prime-powers  '{1,2,...,10}'  '0.4!'
  kayles  dawsons-chess  dawsons-kayles  officers  treblecross  grundy  lasker
  wythoff  fibonacci-nim  moore:2  staircase

Presets, in misere play:
  marienbad (nim 1 3 5 7)  twenty-one (upto:3 21)

Examples:
  takeaway solve nim 1 3 5 6 --misere
  takeaway grundy officers --to 1e6 --stats
  takeaway period kayles
  takeaway play upto:3 21 --misere --opponent nim-bas

Exit status: 0 answered, 1 output failed, 2 bad input, 3 a limit was reached.)";

constexpr const char* strategies =
    "optimal, varied, random, nim-bas, easy, medium, hard, skill:0.7, lookahead:4, generous:1 or "
    "within:4e6";

class command_line {
 public:
  options read(int argc, char** argv, const std::string& version) {
    app_.require_subcommand(0, 1)->allow_extras()->set_version_flag("--version", version);
    add_commands();
    // CLI11 takes its words last first. It would split one like [1,236], which a space prevents.
    std::vector<std::string> words(std::reverse_iterator(argv + argc),
                                   std::reverse_iterator(argv + 1));
    for (std::string& word : words) word += word.starts_with('[') && word.ends_with(']') ? " " : "";
    try {
      app_.parse(words);
    } catch (const CLI::CallForHelp&) {
      // The footer is not left to CLI11, whose newer versions would wrap it as a paragraph.
      const std::string help = app_.help();
      asked_.help = help.substr(0, help.find_last_not_of('\n') + 1) + "\n\n" + footer_ + '\n';
    } catch (const CLI::CallForVersion&) {
      asked_.help = version + '\n';
    } catch (const CLI::ParseError& fault) {
      asked_.fault = fault.what() + std::string("; see --help");
    }
    if (!app_.remaining().empty()) asked_.command = app_.remaining()[0];
    return asked_;
  }

 private:
  void add_command(const std::string& name, const char* summary,
                   const std::vector<std::string>& examples) {
    // Options are slow to set up, so only those of the command that is named are.
    app_.add_subcommand(name, summary)
        ->allow_extras(false)
        ->preparse_callback([this, name, examples](std::size_t) {
          footer_ = "Examples:";
          for (const std::string& each : examples)
            footer_.append("\n  takeaway " + name + ' ') += each;
          add_options(asked_.command = name);
        });
  }

  void add_commands() {
    add_command("solve", "Find who wins, and how",
                {"nim 1 3 5 6 --misere --explain", "kayles 10^100 12 --all --cap 3",
                 "upto:3 9 + kayles 10 + nim 14"});
    add_command("grundy", "Print the Grundy values of heaps 0 to N",
                {"kayles --to 100 --format csv", "officers --to 2^20 --stats"});
    add_command("period", "Prove the period of the Grundy values",
                {"kayles", "sub:1,4,10 0.07 0.137 --json"});
    add_command("quotient", "Compute the misere quotient", {"kayles", "0.07 --to 33 --json"});
    add_command("play", "Play against the computer",
                {"nim 1 3 5 7 --misere --opponent generous:1"});
    add_command("match", "Measure one strategy against another",
                {"upto:3 21 --misere --players nim-bas,random --exact"});
  }

  CLI::Option* add(const char* name, std::string& value, const std::string& help,
                   const std::vector<std::string>& choices = {}) {
    CLI::Option* option = app_.get_subcommand(asked_.command)->add_option(name, value, help);
    // Empty text, as from an unset variable of the shell, must not pass for "not given".
    option->check([](const std::string& text) { return text.empty() ? "it is empty" : ""; });
    return choices.empty() ? option : option->transform(CLI::IsMember(choices, CLI::ignore_case));
  }

  CLI::Option* add(const char* name, bool& value, const char* help) {
    return app_.get_subcommand(asked_.command)->add_flag(name, value, help);
  }

  void add_options(const std::string& command) {
    const bool is_survey = command == "period" || command == "quotient";
    const char* words = is_survey             ? "One rule or more"
                        : command == "grundy" ? "A rule"
                                              : "A rule and its heaps; '+' starts another rule";
    app_.get_subcommand(command)->add_option("RULE", asked_.words, words)->required(!is_survey);
    add("--misere", asked_.misere, "The player who moves last loses");
    add("--json", asked_.json, "Print JSON");
    if (is_survey) add("--to", asked_.to, "Go no further than this heap");
    if (is_survey || command == "solve") {
      add("--file", asked_.file, "Read one position or rule a line; '-' is standard input");
      add("--skip", asked_.skip, "Pass over this many rows of the file")->needs("--file");
    }
    if (command == "solve") {
      add("--layout", asked_.layout,
          "plain: every number is a heap; counted: a count before each position's heaps; contest: "
          "and first a count of tests",
          {"plain", "counted", "contest"})
          ->needs("--file");
      add("--columns", asked_.columns, "The columns of heaps, as in 2-4 or a,b")->needs("--file");
      add("--all", asked_.all, "List every winning move, up to the cap");
      add("--cap", asked_.cap, "The most moves that --all lists (1000)");
      add("--explain", asked_.explain, "Say why");
      add("--genus", asked_.genus, "Give the genus, and whether the position is tame");
      add("--form", asked_.form, "Give the reduced misere form");
      add("--losing", asked_.losing, "List lost positions up to these heaps")->excludes("--file");
      add("--plot", asked_.plot, "Draw those of two heaps in this SVG file")->needs("--losing");
    } else if (command == "grundy") {
      add("--to", asked_.to, "The last heap")->required();
      add("--format", asked_.format, "How to print", {"text", "csv", "bfile"})->excludes("--json");
      add("--checksum", asked_.checksum, "Print only h = h * 1000003 + G(n), in 64 bits");
      add("--stats", asked_.stats, "Print only the largest value and the sparse space");
      add("--plot", asked_.plot, "Draw the values in this SVG file, and do not print them");
      add("--from", asked_.from, "The first heap (0)")->excludes("--checksum", "--stats", "--plot");
      add("--no-period", asked_.no_period, "Compute every value, even where a period is known");
    } else if (command == "play") {
      add("--opponent", asked_.opponent, strategies + std::string(" (medium)"));
      add("--first", asked_.first, "Who moves first (human)", {"human", "computer"});
      add("--seed", asked_.seed, "Makes the opponent's moves repeatable");
    } else if (command == "match") {
      add("--players", asked_.players, std::string("A,B; A starts: ") + strategies)->required();
      add("--games", asked_.games, "How many games to play (10000)");
      add("--exact", asked_.exact, "Compute the exact probability")->excludes("--games");
      add("--seed", asked_.seed, "The seed of the games (1)");
    }
    if (command == "grundy" || command == "period") {
      add("--checkpoint", asked_.checkpoint,
          "Save to this file and resume from it; lifts the default work limit");
    }
    add("--threads", asked_.threads, "Threads to use (1)");
    add("--kernel", asked_.kernel, "auto, avx512, avx2, neon or scalar");
    add("--max-work", asked_.max_work, "Steps of about 1 ns to allow, or 'unlimited' (5e9)");
    add("--max-memory", asked_.max_memory, "Memory to allow, or 'unlimited' (768M)");
  }

  CLI::App app_{"Exact answers and opponents for take-away games.", "takeaway"};
  std::string footer_ = overview;
  options asked_;
};

}  // namespace

options read_options(int argc, char** argv, const std::string& version) {
  return command_line().read(argc, argv, version);
}

}  // namespace cli
