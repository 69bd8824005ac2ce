#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include "arguments.hpp"
#include "atomic_file.hpp"
#include "commands.hpp"
#include "plot.hpp"
#include "takeaway/grundy/wythoff_table.hpp"
#include "takeaway/runtime/checkpoint.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

/// A run that starts from its checkpoint, and saves to it now and then and however it ends.
class saved_run {
 public:
  saved_run(const takeaway::any_heap_rule& rule, const request& asked)
      : path_(asked.checkpoint), builder_(resume(rule, asked), watching(asked.settings)) {}

  /// Empty if it was interrupted.
  std::optional<takeaway::grundy_table> extend_to(std::uint64_t last) {
    catch_interrupts();
    if (!std::filesystem::exists(path_)) save();  // a bad path should not wait until the end
    const std::uint64_t had = builder_.table().bytes();
    try {
      builder_.extend_to(last);
    } catch (const takeaway::cancelled&) {
      save();
      tell("interrupted; the heaps up to " + std::to_string(builder_.table().last_heap()) +
           " are saved in '" + path_ + "'");
      return std::nullopt;
    } catch (const takeaway::limit_error&) {
      save();
      throw;
    }
    if (builder_.table().bytes() != had) save();
    release_interrupts();
    return std::move(builder_).table();
  }

 private:
  using clock = std::chrono::steady_clock;

  static takeaway::grundy_table resume(const takeaway::any_heap_rule& rule, const request& asked) {
    std::error_code ignored;
    if (!std::filesystem::exists(asked.checkpoint, ignored)) return {rule, 0, asked.settings};
    try {
      std::ifstream in(asked.checkpoint, std::ios::binary);
      if (!in) throw takeaway::checkpoint_error(std::strerror(errno));
      return takeaway::load_checkpoint(rule, in, asked.settings);
    } catch (const takeaway::checkpoint_error& fault) {
      throw takeaway::checkpoint_error("cannot resume from '" + asked.checkpoint +
                                       "': " + fault.what());
    }
  }

  takeaway::settings watching(takeaway::settings settings) {
    settings.on_progress = [this](const takeaway::progress& done) {
      show_progress(done);
      if (clock::now() > next_save_) save();
      return !is_interrupted();
    };
    return settings;
  }

  /// Saving takes at most a twentieth of the time.
  void save() {
    const clock::time_point start = clock::now();
    replace_file(path_,
                 [&](std::ostream& out) { takeaway::save_checkpoint(builder_.table(), out); });
    next_save_ = start + std::max<clock::duration>(least_interval, 20 * (clock::now() - start));
  }

  static constexpr std::chrono::seconds least_interval{5};

  std::string path_;
  clock::time_point next_save_ = clock::now() + least_interval;
  takeaway::grundy_builder builder_;
};

void append_number(std::string& text, std::uint64_t number, char after, int base = 10) {
  std::array<char, 24> digits{};
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number, base).ptr) +=
      after;
}

void print_values(const takeaway::grundy_table& table, std::uint64_t last, const request& asked) {
  takeaway::budget(asked.settings).foresee(last);
  const bool numbered = asked.format != "text";
  const char separator = asked.format == "csv" ? ',' : ' ';
  std::string text = asked.format == "csv" ? "heap,grundy\n" : "";
  std::uint64_t heap = 0;
  table.for_each_span(last, [&](auto values) {
    for (const std::uint64_t value : values) {
      if (numbered) append_number(text, heap++, separator);
      append_number(text, value, '\n');
      if (text.size() > 60'000) print(std::exchange(text, {}));
    }
  });
  print(text);
}

void print_statistics(const takeaway::statistics& stats) {
  std::string text = "largest: " + std::to_string(stats.largest) +
                     "\nlargest_index: " + std::to_string(stats.largest_at) + '\n';
  if (stats.mask == 0) return print(text + "mask: none, as no heap splits\n");
  append_number(text += "mask: ", stats.mask, '\n', 16);
  if (stats.heap_parity != 0) {
    text.insert(text.size() - 1, stats.heap_parity == 1 ? "+heap" : "+pos");
  }
  print(text + "rare_count: " + std::to_string(stats.rare_count) +
        "\nlast_rare: " + std::to_string(stats.last_rare) + '\n');
}

void print_wythoff(std::uint64_t last, const request& asked) {
  if (asked.checksum || asked.stats || !asked.plot.empty() || !asked.checkpoint.empty() ||
      asked.format == "bfile") {
    throw takeaway::input_error(
        "the values of Wythoff's game form a square, which can only be printed as text or csv");
  }
  const takeaway::wythoff_table table(last, last, asked.settings);
  for (std::uint64_t a = 0; a <= last; ++a) {
    std::string row;
    for (std::uint64_t b = 0; b <= last; ++b) {
      append_number(row, table(a, b).value(), b == last ? '\n' : asked.format == "csv" ? ',' : ' ');
    }
    print(row);
  }
}

}  // namespace

status grundy(const request& asked) {
  const takeaway::any_rule given = rule_alone(asked.words);
  const std::uint64_t last = takeaway::parse_heap(asked.to);
  if (given.as<takeaway::wythoff>() != nullptr) return print_wythoff(last, asked), answered;
  const takeaway::any_heap_rule rule = given;
  const bool summarise = asked.stats || !asked.plot.empty();
  if (asked.checksum && !summarise && asked.checkpoint.empty()) {
    return print(std::to_string(takeaway::checksum(rule, last, asked.settings)) + '\n'), answered;
  }

  const auto table = asked.checkpoint.empty() ? takeaway::grundy_table(rule, last, asked.settings)
                                              : saved_run(rule, asked).extend_to(last);
  if (!table) return interrupted;
  if (asked.checksum) {
    print(std::to_string(takeaway::checksum(*table, last, asked.settings)) + '\n');
  }
  if (summarise) {
    const takeaway::statistics stats = takeaway::statistics_of(*table, last, asked.settings);
    if (asked.stats) print_statistics(stats);
    if (!asked.plot.empty()) {
      const std::string title = asked.words.size() == 1 ? asked.words[0] : rule.name();
      replace_file(asked.plot,
                   [&](std::ostream& out) { out << plot_svg(*table, last, stats, title); });
    }
  } else if (!asked.checksum) {
    print_values(*table, last, asked);
  }
  return answered;
}

}  // namespace cli
