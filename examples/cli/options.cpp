// The options of each subcommand, and their help.
#include "options.hpp"

#include <CLI/CLI.hpp>

namespace cli {
namespace {

constexpr const char* overview = R"(Rules:
  nim  upto:3  sub:1,3,4  sub:2..5,9  allbut:2,3,7  0.77  4.7  0.3F  0.[3]
  sub:squares  sub:primes  sub:fibonacci  sub:triangles  sub:factorials  sub:powers:2
  sub:cubes  sub:odd  sub:multiples:3  sub:1,primes  '{1,2,...,10}'  '0.4!'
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

class command_line {
 public:
  options read(int argc, char** argv, const std::string& version) {
    app_.require_subcommand(0, 1)->allow_extras()->set_version_flag("--version", version);
    add_commands();
    add_options();
    try {
      app_.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
      // The footer is not left to CLI11, whose newer versions would wrap it as a paragraph.
      const std::string help = app_.help();
      asked_.help =
          help.substr(0, help.find_last_not_of('\n') + 1) + "\n\n" + footers_.at(chosen()) + '\n';
    } catch (const CLI::CallForVersion&) {
      asked_.help = version + '\n';
    } catch (const CLI::ParseError& fault) {
      asked_.fault = fault.what() + std::string("; see --help");
    }
    asked_.command = app_.remaining().empty() ? chosen() : app_.remaining()[0];
    return asked_;
  }

 private:
  std::string chosen() const {
    return app_.get_subcommands().empty() ? "" : app_.get_subcommands()[0]->get_name();
  }

  void add_command(const std::string& name, const char* summary,
                   const std::vector<std::string>& examples) {
    app_.add_subcommand(name, summary)->allow_extras(false);
    std::string& footer = footers_[name] = "Examples:";
    for (const std::string& each : examples)
      footer.append("\n  takeaway " + name + ' ').append(each);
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

  /// Gives an option to each of `commands`, and returns that of the last.
  template <class Value>
  CLI::Option* add(const std::string& commands, const char* name, Value& value,
                   const std::string& help) {
    CLI::Option* option = nullptr;
    std::istringstream names(commands);
    for (std::string command; names >> command;) {
      if constexpr (std::is_same_v<Value, bool>) {
        option = app_.get_subcommand(command)->add_flag(name, value, help);
      } else {
        option = app_.get_subcommand(command)->add_option(name, value, help);
        // Empty text, as from an unset variable of the shell, must not pass for "not given".
        if (*name == '-')
          option->check([](const std::string& text) { return text.empty() ? "it is empty" : ""; });
      }
    }
    return option;
  }

  static CLI::Validator one_of(const std::vector<std::string>& words) {
    return CLI::IsMember(words, CLI::ignore_case);
  }

  void add_options() {
    const std::string all = "solve grundy period quotient play match";
    const std::string computing = "solve grundy period play match";
    const std::string strategies =
        "optimal, varied, random, nim-bas, easy, medium, hard, skill:0.7, lookahead:4, generous:1 "
        "or within:4e6";
    options& o = asked_;
    add("solve play match", "RULE", o.words, "A rule and its heaps; '+' starts another rule");
    add("grundy", "RULE", o.words, "A rule");
    add("period quotient", "RULE", o.words, "One rule or more");
    add(all, "--misere", o.misere, "The player who moves last loses");
    add(all, "--json", o.json, "Print JSON");
    add("period quotient", "--to", o.to, "Go no further than this heap");
    add("period quotient", "--file", o.file, "Read one rule a line; '-' is standard input");
    add("solve", "--file", o.file, "Read one position a line; '-' is standard input");
    for (const char* command : {"solve", "period", "quotient"}) {
      add(command, "--skip", o.skip, "Pass over this many rows of the file")->needs("--file");
    }
    add("solve", "--layout", o.layout,
        "plain: every number is a heap; counted: a count before each position's heaps; contest: "
        "and first a count of tests")
        ->transform(one_of({"plain", "counted", "contest"}))
        ->needs("--file");
    add("solve", "--columns", o.columns, "The columns of heaps, as in 2-4 or a,b")->needs("--file");
    add("solve", "--all", o.all, "List every winning move, up to the cap");
    add("solve", "--cap", o.cap, "The most moves that --all lists (1000)");
    add("solve", "--explain", o.explain, "Say why");
    add("solve", "--genus", o.genus, "Give the genus, and whether the position is tame");
    add("solve", "--losing", o.losing, "List lost positions up to these heaps")->excludes("--file");

    add("grundy", "--to", o.to, "The last heap")->required();
    add("grundy", "--format", o.format, "How to print the values")
        ->transform(one_of({"text", "csv", "bfile"}))
        ->excludes("--json");
    add("grundy", "--checksum", o.checksum, "Print only h = h * 1000003 + G(n), in 64 bits");
    add("grundy", "--stats", o.stats, "Print only the largest value and the sparse space");
    add("grundy", "--plot", o.plot, "Draw the values in this SVG file, and do not print them");
    add("grundy", "--from", o.from, "The first heap to print (0)")
        ->excludes("--checksum", "--stats", "--plot");
    add("grundy", "--no-period", o.no_period, "Compute every value, even where a period is known");
    add("grundy period", "--checkpoint", o.checkpoint,
        "Save to this file and resume from it; lifts the default work limit");

    add("play", "--opponent", o.opponent, strategies + " (medium)");
    add("play", "--first", o.first, "Who starts (human)")->transform(one_of({"human", "computer"}));
    add("play", "--seed", o.seed, "Makes the opponent's moves repeatable");
    add("match", "--players", o.players, "A,B, where A moves first: " + strategies)->required();
    add("match", "--games", o.games, "How many games to play (10000)");
    add("match", "--exact", o.exact, "Compute the exact probability")->excludes("--games");
    add("match", "--seed", o.seed, "The seed of the games (1)");

    add(computing, "--threads", o.threads, "Threads to use (1)");
    add(computing, "--kernel", o.kernel, "auto, avx512, avx2, neon or scalar");
    add(all, "--max-work", o.max_work, "Steps of about 1 ns to allow, or 'unlimited' (5e9)");
    add(all, "--max-memory", o.max_memory, "Memory to allow, or 'unlimited' (768M)");
  }

  CLI::App app_{"Exact answers and opponents for take-away games.", "takeaway"};
  std::map<std::string, std::string> footers_{{"", overview}};
  options asked_;
};

}  // namespace

options read_options(int argc, char** argv, const std::string& version) {
  return command_line().read(argc, argv, version);
}

}  // namespace cli
