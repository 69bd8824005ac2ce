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

void add_options(CLI::App& app, options& asked) {
  const auto add = [&](const char* name, std::string& value, const std::string& help,
                       const std::vector<std::string>& choices = {}) {
    CLI::Option* option = app.add_option(name, value, help);
    // Empty text, as from an unset variable of the shell, must not pass for "not given".
    option->check([](const std::string& text) { return text.empty() ? "it is empty" : ""; });
    return choices.empty() ? option : option->transform(CLI::IsMember(choices, CLI::ignore_case));
  };
  const std::string command = asked.command = app.get_name();
  const bool is_survey = command == "period" || command == "quotient";
  const char* words = is_survey             ? "One rule or more"
                      : command == "grundy" ? "A rule"
                                            : "A rule and its heaps; '+' starts another rule";
  app.add_option("RULE", asked.words, words)->required(!is_survey);
  app.add_flag("--misere", asked.misere, "The player who moves last loses");
  app.add_flag("--json", asked.json, "Print JSON");
  if (is_survey) add("--to", asked.to, "Go no further than this heap");
  if (is_survey || command == "solve") {
    add("--file", asked.file, "Read one position or rule a line; '-' is standard input");
    add("--skip", asked.skip, "Pass over this many rows of the file")->needs("--file");
  }
  if (command == "solve") {
    add("--layout", asked.layout,
        "plain: every number is a heap; counted: a count before each position's heaps; contest: "
        "and first a count of tests",
        {"plain", "counted", "contest"})
        ->needs("--file");
    add("--columns", asked.columns, "The columns of heaps, as in 2-4 or a,b")->needs("--file");
    app.add_flag("--all", asked.all, "List every winning move, up to the cap");
    add("--cap", asked.cap, "The most moves that --all lists (1000)");
    app.add_flag("--explain", asked.explain, "Say why");
    app.add_flag("--genus", asked.genus, "Give the genus, and whether the position is tame");
    app.add_flag("--form", asked.form, "Give the reduced misere form");
    app.add_flag("--losing", asked.losing, "List lost positions up to these heaps")
        ->excludes("--file");
    add("--plot", asked.plot, "Draw those of two heaps in this SVG file")->needs("--losing");
  } else if (command == "grundy") {
    add("--to", asked.to, "The last heap")->required();
    add("--format", asked.format, "How to print", {"text", "csv", "bfile"})->excludes("--json");
    app.add_flag("--checksum", asked.checksum, "Print only h = h * 1000003 + G(n), in 64 bits");
    app.add_flag("--stats", asked.stats, "Print only the largest value and the sparse space");
    add("--plot", asked.plot, "Draw the values in this SVG file, and do not print them");
    add("--from", asked.from, "The first heap (0)")->excludes("--checksum", "--stats", "--plot");
    app.add_flag("--no-period", asked.no_period,
                 "Compute every value, even where a period is known");
  } else if (command == "play") {
    add("--opponent", asked.opponent, strategies + std::string(" (medium)"));
    add("--first", asked.first, "Who moves first (human)", {"human", "computer"});
    add("--seed", asked.seed, "Makes the opponent's moves repeatable");
  } else if (command == "match") {
    add("--players", asked.players, std::string("A,B; A starts: ") + strategies)->required();
    add("--games", asked.games, "How many games to play (10000)");
    app.add_flag("--exact", asked.exact, "Compute the exact probability")->excludes("--games");
    add("--seed", asked.seed, "The seed of the games (1)");
  }
  if (command == "grundy" || command == "period") {
    add("--checkpoint", asked.checkpoint,
        "Save to this file and resume from it; lifts the default work limit");
  }
  add("--threads", asked.threads, "Threads to use (1)");
  add("--kernel", asked.kernel, "auto, avx512, avx2, neon or scalar");
  add("--max-work", asked.max_work, "Steps of about 1 ns to allow, or 'unlimited' (5e9)");
  add("--max-memory", asked.max_memory, "Memory to allow, or 'unlimited' (768M)");
}

}  // namespace

options read_options(int argc, char** argv, const std::string& version) {
  options asked;
  std::string footer = overview;
  CLI::App app{"Exact answers and opponents for take-away games.", "takeaway"};
  app.require_subcommand(0, 1)->allow_extras()->set_version_flag("--version", version);
  const auto add_command = [&](const std::string& name, const char* summary,
                               const std::vector<std::string>& examples) {
    // Options are slow to set up, so only those of the command that is named are.
    app.add_subcommand(name, summary)
        ->allow_extras(false)
        ->preparse_callback([&, name, examples](auto) {
          footer = "Examples:";
          for (const std::string& each : examples)
            footer.append("\n  takeaway " + name + ' ') += each;
          add_options(*app.get_subcommand(name), asked);
        });
  };
  add_command("solve", "Find who wins, and how",
              {"nim 1 3 5 6 --misere --explain", "kayles 10^100 12 --all --cap 3",
               "upto:3 9 + kayles 10 + nim 14"});
  add_command("grundy", "Print the Grundy values of heaps 0 to N",
              {"kayles --to 100 --format csv", "officers --to 2^20 --stats"});
  add_command("period", "Prove the period of the Grundy values",
              {"kayles", "sub:1,4,10 0.07 0.137 --json"});
  add_command("quotient", "Compute the misere quotient", {"kayles", "0.07 --to 33 --json"});
  add_command("play", "Play against the computer", {"nim 1 3 5 7 --misere --opponent generous:1"});
  add_command("match", "Measure one strategy against another",
              {"upto:3 21 --misere --players nim-bas,random --exact"});

  // CLI11 takes its words last first. It would split one like [1,236], which a space prevents.
  std::vector<std::string> words(std::reverse_iterator(argv + argc),
                                 std::reverse_iterator(argv + 1));
  for (std::string& word : words) word += word.starts_with('[') && word.ends_with(']') ? " " : "";
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    // The footer is not left to CLI11, whose newer versions would wrap it as a paragraph.
    const std::string help = app.help();
    asked.help = help.substr(0, help.find_last_not_of('\n') + 1) + "\n\n" + footer + '\n';
  } catch (const CLI::CallForVersion&) {
    asked.help = version + '\n';
  } catch (const CLI::ParseError& fault) {
    asked.fault = fault.what() + std::string("; see --help");
  }
  if (!app.remaining().empty()) asked.command = app.remaining()[0];
  return asked;
}

}  // namespace cli
