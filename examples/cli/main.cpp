// The `takeaway` command: its options, and how errors become exit statuses.
#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdint>
#include <map>
#include <new>
#include <set>
#include <sstream>
#include <string>

#include "commands.hpp"
#include "takeaway/takeaway.hpp"
#include "terminal.hpp"
#include "written_game.hpp"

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

constexpr const char* strategy_names =
    "optimal, varied, random, nim-bas, easy, medium, hard, skill:0.7, lookahead:4, generous:1 or "
    "within:4e6";

/// A number, or "unlimited". K, M, G and T multiply it by powers of `kilo`.
std::uint64_t parse_limit(const std::string& text, std::uint64_t kilo, const char* what) {
  std::string number = takeaway::bare_name(text);
  if (number == "unlimited") return takeaway::unlimited;
  if (text.find('-') != std::string::npos) number = text;
  for (const char letter : {'b', 'i'}) {
    if (kilo == 1024 && number.ends_with(letter)) number.pop_back();
  }
  std::uint64_t scale = 1;
  if (const std::size_t unit = std::string_view("kmgt").find(number.empty() ? ' ' : number.back());
      unit < 4) {
    for (std::size_t i = 0; i <= unit; ++i) scale *= kilo;
    number.pop_back();
  }
  const std::uint64_t count = takeaway::parse_number(number, what);
  return count > takeaway::unlimited / scale ? takeaway::unlimited : count * scale;
}

class command_line {
 public:
  command_line() {
    app_.set_version_flag("--version", "takeaway " + std::string(takeaway::version));
    app_.require_subcommand(0, 1)->allow_extras()->footer(overview);
    add_solve();
    add_grundy();
    add_period_and_quotient();
    add_play_and_match();
  }

  status run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& stop) {
      if (stop.get_exit_code() != 0) {
        throw takeaway::input_error(stop.what() + std::string("; see --help"));
      }
      std::ostringstream text;
      app_.exit(stop, text);
      print(text.str());
      return answered;
    }
    if (const auto extra = app_.remaining(); !extra.empty() || app_.get_subcommands().empty()) {
      const std::string word = extra.empty() ? "" : extra[0];
      throw takeaway::input_error(
          (extra.empty() ? "a command is missing"
                         : "unknown command " + takeaway::in_quotes(word)) +
          takeaway::suggestion(word, {"solve", "grundy", "period", "play", "match", "quotient"}));
    }
    read_settings();
    const CLI::App* command = app_.get_subcommands()[0];
    expand_presets(asked_, with_heaps_.contains(command) && asked_.file.empty());
    return actions_.at(command)(asked_);
  }

 private:
  CLI::App* add(const char* name, const char* summary, const char* words,
                status (*action)(const request&), const std::string& examples) {
    CLI::App* command =
        app_.add_subcommand(name, summary)->allow_extras(false)->footer("Examples:\n" + examples);
    command->add_option("RULE", asked_.words, words)->required();
    command
        ->add_option("--max-work", max_work_, "Steps of about 1 ns to allow, or 'unlimited' (5e9)")
        ->group("Limits");
    command->add_option("--max-memory", max_memory_, "Memory to allow, or 'unlimited' (768M)")
        ->group("Limits");
    actions_[command] = action;
    return command;
  }

  CLI::App* add_with_heaps(const char* name, const char* summary, status (*action)(const request&),
                           const std::string& examples) {
    CLI::App* command =
        add(name, summary, "A rule and its heaps; '+' starts another rule", action, examples);
    command->add_flag("--misere", asked_.misere, "The player who moves last loses");
    command->add_flag("--json", asked_.json, "Print JSON");
    add_machine(command);
    with_heaps_.insert(command);
    return command;
  }

  void add_machine(CLI::App* command) {
    command->add_option("--threads", threads_, "Threads to use (1)");
    command->add_option("--kernel", kernel_, "auto, avx512, avx2, neon or scalar");
  }

  void add_solve() {
    CLI::App* command = add_with_heaps("solve", "Find who wins, and how", solve,
                                       "  takeaway solve nim 1 3 5 6 --misere --explain\n"
                                       "  takeaway solve kayles 10^100 12 --all --cap 3\n"
                                       "  takeaway solve upto:3 9 + kayles 10 + nim 14");
    command->add_flag("--all", asked_.all, "List every winning move, up to the cap");
    command->add_option("--cap", asked_.cap, "The most moves that --all lists (1000)");
    command->add_flag("--explain", asked_.explain, "Say why");
    command->add_flag("--genus", asked_.genus, "Give the genus, and whether the position is tame");
    CLI::Option* file = command->add_option("--file", asked_.file,
                                            "Read one position a line; '-' is standard input");
    command
        ->add_option(
            "--layout", asked_.layout,
            "counted: a count before each position's heaps; contest: and first a count of tests")
        ->transform(CLI::IsMember({"plain", "counted", "contest"}, CLI::ignore_case))
        ->needs(file);
    command
        ->add_option("--columns", asked_.columns,
                     "The file's columns that hold heaps, as in 2-4 or a,b,c")
        ->needs(file);
    command->add_flag("--losing", asked_.losing, "List the lost positions up to these heaps")
        ->excludes(file);
  }

  void add_grundy() {
    CLI::App* command = add("grundy", "Print the Grundy values of heaps 0 to N", "A rule", grundy,
                            "  takeaway grundy kayles --to 100 --format csv\n"
                            "  takeaway grundy officers --to 2^20 --stats");
    command->add_option("--to", asked_.to, "The last heap")->required();
    CLI::Option* from = command->add_option("--from", asked_.from, "The first heap to print (0)");
    CLI::Option* format =
        command->add_option("--format", asked_.format, "How to print the values")
            ->transform(CLI::IsMember({"text", "csv", "bfile"}, CLI::ignore_case));
    command->add_flag("--json", asked_.json, "Print JSON")->excludes(format);
    command->add_flag("--misere", asked_.misere, "Print the misere Grundy values of single heaps");
    command
        ->add_flag("--checksum", asked_.checksum, "Print only h = h * 1000003 + G(n), in 64 bits")
        ->excludes(from);
    command->add_flag("--stats", asked_.stats, "Print only the largest value and the sparse space")
        ->excludes(from);
    command
        ->add_option("--plot", asked_.plot,
                     "Draw the values in this SVG file, and do not print them")
        ->excludes(from);
    command->add_flag("--no-period", no_period_,
                      "Compute every value, even where a period is known");
    add_checkpoint(command);
    add_machine(command);
  }

  void add_checkpoint(CLI::App* command) {
    command->add_option("--checkpoint", asked_.checkpoint,
                        "Save to this file and resume from it; lifts the default work limit");
  }

  void add_period_and_quotient() {
    CLI::App* periods = add("period", "Prove the period of the Grundy values", "A rule", period,
                            "  takeaway period kayles\n  takeaway period sub:1,4,10 --json");
    periods->add_flag("--misere", asked_.misere, "Prove a period of misere play");
    add_checkpoint(periods);
    add_machine(periods);
    CLI::App* quotients =
        add("quotient", "Compute the misere quotient", "A rule", quotient,
            "  takeaway quotient kayles\n  takeaway quotient 0.07 --to 33 --json");
    quotients->add_flag("--misere", asked_.misere,
                        "Changes nothing, as a quotient is of misere play");
    for (CLI::App* command : {periods, quotients}) {
      command->add_option("--to", asked_.to, "Go no further than this heap");
      command->add_flag("--json", asked_.json, "Print JSON");
    }
  }

  void add_play_and_match() {
    CLI::App* plays = add_with_heaps("play", "Play against the computer", play,
                                     "  takeaway play nim 1 3 5 7 --misere --opponent generous:1");
    plays->add_option("--opponent", asked_.opponent, std::string(strategy_names) + " (medium)");
    plays->add_option("--first", asked_.first, "Who moves first (human)")
        ->transform(CLI::IsMember({"human", "computer"}, CLI::ignore_case));
    plays->add_option("--seed", asked_.seed, "Makes the opponent's moves repeatable");

    CLI::App* matches =
        add_with_heaps("match", "Measure one strategy against another", match,
                       "  takeaway match upto:3 21 --misere --players nim-bas,random --exact");
    matches
        ->add_option("--players", asked_.players,
                     std::string("A,B, where A moves first: ") + strategy_names)
        ->required();
    CLI::Option* games =
        matches->add_option("--games", asked_.games, "How many games to play (10000)");
    matches->add_flag("--exact", asked_.exact, "Compute the exact probability")->excludes(games);
    matches->add_option("--seed", asked_.seed, "The seed of the games (1)");
  }

  void read_settings() {
    using takeaway::kernel;
    takeaway::settings& settings = asked_.settings;
    if (!asked_.checkpoint.empty()) settings.max_work = takeaway::unlimited;
    if (!max_work_.empty()) settings.max_work = parse_limit(max_work_, 1000, "--max-work");
    if (!max_memory_.empty()) settings.max_bytes = parse_limit(max_memory_, 1024, "--max-memory");
    settings.threads = takeaway::parse_number<unsigned>(threads_, "--threads");
    settings.use_period = !no_period_;
    settings.on_progress = [](const takeaway::progress& done) {
      show_progress(done);
      return true;
    };

    const std::map<std::string, kernel> kernels{{"auto", kernel::automatic},
                                                {"avx512", kernel::avx512},
                                                {"avx2", kernel::avx2},
                                                {"neon", kernel::neon},
                                                {"scalar", kernel::scalar}};
    const auto found = kernels.find(takeaway::bare_name(kernel_));
    if (found == kernels.end()) {
      throw takeaway::input_error(
          "unknown kernel " + takeaway::in_quotes(kernel_) +
          takeaway::suggestion(kernel_, {"auto", "avx512", "avx2", "neon", "scalar"}));
    }
    if (!takeaway::is_supported(found->second)) {
      throw takeaway::input_error("this processor cannot run the kernel '" + found->first + "'");
    }
    settings.kernel = found->second;
  }

  CLI::App app_{"Exact answers and opponents for take-away games.", "takeaway"};
  std::map<const CLI::App*, status (*)(const request&)> actions_;
  std::set<const CLI::App*> with_heaps_;
  request asked_;
  std::string max_work_;
  std::string max_memory_;
  std::string threads_ = "1";
  std::string kernel_ = "auto";
  bool no_period_ = false;
};

status run_and_report(int argc, char** argv) {
  try {
    const status result = command_line().run(argc, argv);
    flush();
    return result;
  } catch (const takeaway::limit_error& stop) {
    tell(with_advice(stop));
    return limit_reached;
  } catch (const std::bad_alloc&) {
    tell("the machine ran out of memory before --max-memory was reached");
    return limit_reached;
  } catch (const takeaway::input_error& fault) {
    tell(fault.what());
    return bad_input;
  } catch (const std::exception& fault) {
    if (*fault.what() != '\0') tell(fault.what());
    return failed;
  }
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
#if defined(SIGPIPE) && defined(SIGXFSZ)
  // A closed pipe or a file size limit then makes the write fail, and does not kill the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  return cli::run_and_report(argc, argv);
}
