#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "arguments.hpp"
#include "atomic_file.hpp"
#include "commands.hpp"
#include "json_count.hpp"
#include "plot.hpp"
#include "saved_run.hpp"
#include "takeaway/grundy/wythoff_table.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

void append_number(std::string& text, std::uint64_t number, char after, int base = 10) {
  std::array<char, 24> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number, base).ptr;
  text.append(digits.data(), end) += after;
}

/// Prints the values of the heaps from `first` on as they come, in the format asked for.
class value_printer {
 public:
  value_printer(const std::string& rule, std::uint64_t first, const request& asked)
      : is_json_(asked.json), numbered_(asked.format != "text"), is_csv_(asked.format == "csv") {
    if (is_csv_) text_ = "heap,grundy\n";
    if (is_json_)
      text_ = "{\"rule\":" + json(rule).dump() + ",\"from\":" + json_count(first).dump() +
              ",\"values\":[";
  }

  template <class Value>
  void operator()(std::uint64_t heap, std::span<const Value> values) {
    for (const std::uint64_t value : values) {
      if (text_.size() > 60'000) print(std::exchange(text_, {}));
      if (numbered_) append_number(text_, heap++, is_csv_ ? ',' : ' ');
      if (is_json_ && value >> 32 != 0) {
        text_ += json_count(value).dump() + ',';
      } else {
        append_number(text_, value, is_json_ ? ',' : '\n');
      }
    }
  }

  void finish() {
    if (is_json_) text_.replace(text_.size() - 1, 1, "]}\n");
    print(text_);
  }

 private:
  bool is_json_;
  bool numbered_;
  bool is_csv_;
  std::string text_;
};

/// "1ee", or "d+pos" if the heap's parity counts.
std::string mask_text(const takeaway::statistics& stats) {
  std::string text;
  append_number(text, stats.mask, '+', 16);
  if (stats.heap_parity != 0) return text + (stats.heap_parity == 1 ? "heap" : "pos");
  text.pop_back();
  return text;
}

std::string statistics_text(const takeaway::statistics& stats) {
  const std::string text = "largest: " + std::to_string(stats.largest) +
                           "\nlargest_index: " + std::to_string(stats.largest_at) + "\nmask: ";
  if (stats.mask == 0) return text + "none, as no heap splits\n";
  return text + mask_text(stats) + "\nrare_count: " + std::to_string(stats.rare_count) +
         "\nlast_rare: " + std::to_string(stats.last_rare) + '\n';
}

json statistics_json(const takeaway::statistics& stats) {
  json object{{"largest", json_count(stats.largest)},
              {"largest_index", json_count(stats.largest_at)},
              {"mask", nullptr}};
  if (stats.mask == 0) return object;
  object["mask"] = mask_text(stats);
  object["rare_count"] = json_count(stats.rare_count);
  object["last_rare"] = json_count(stats.last_rare);
  return object;
}

bool wants_summary(const request& asked) {
  return asked.checksum || asked.stats || !asked.plot.empty();
}

void print_summary(takeaway::grundy_stream& stream, std::uint64_t last, const request& asked) {
  // The statistics come first, as the pass that counts them leaves the checksum behind.
  const bool counts = asked.stats || !asked.plot.empty();
  const takeaway::statistics stats = counts ? stream.statistics(last) : takeaway::statistics{};
  json object{{"rule", stream.rule().name()}, {"to", json_count(last)}};
  std::string text;
  if (asked.checksum) {
    text = std::to_string(stream.checksum(last));
    object["checksum"] = std::exchange(text, text + '\n');
  }
  if (asked.stats) {
    text += statistics_text(stats);
    object.update(statistics_json(stats));
  }
  print(asked.json ? object.dump() + '\n' : text);
  if (asked.plot.empty()) return;
  const bool has_period =
      asked.settings.use_period && (stream.can_prove_period() || stream.last_heap() == 0);
  const auto cycle = has_period ? stream.find_period(stream.last_heap()).proved : std::nullopt;
  const std::string title = asked.words.size() == 1 ? asked.words[0] : stream.rule().name();
  const std::string picture = plot_svg(stream, last, stats, cycle, title);
  replace_file(asked.plot, [&](std::ostream& out) { out << picture; });
}

void print_wythoff(std::uint64_t first, std::uint64_t last, const request& asked) {
  if (wants_summary(asked) || !asked.checkpoint.empty() || asked.format == "bfile" || asked.json ||
      asked.misere || first != 0) {
    throw takeaway::input_error(
        "the values of Wythoff's game form a square, which can only be printed as text or csv, "
        "from 0 and for normal play");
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

void print_misere(const takeaway::any_rule& given, std::uint64_t first, std::uint64_t last,
                  const request& asked) {
  if (wants_summary(asked) || !asked.checkpoint.empty()) {
    throw takeaway::input_error(
        "misere values can only be printed: --checksum, --stats, --plot and --checkpoint are for "
        "normal play");
  }
  value_printer printer(takeaway::any_heap_rule(given).name(), first, asked);
  printer(first, std::span<const std::uint64_t>(misere_values(given, first, last, asked)));
  printer.finish();
}

status print_normal(const takeaway::any_heap_rule& rule, std::uint64_t first, std::uint64_t last,
                    const request& asked) {
  const auto report = [&](takeaway::grundy_stream& stream) {
    if (wants_summary(asked)) {
      print_summary(stream, last, asked);
    } else {
      value_printer printer(rule.name(), first, asked);
      stream.for_each_span(first, last, [&](auto heap, auto values) { printer(heap, values); });
      printer.finish();
    }
    return answered;
  };
  expect_heaps(last);
  saved_run run(rule, asked);
  // A table that fits is made first: then a limit leaves no half of an answer, and a checkpoint
  // has every value.
  const bool is_one_pass = wants_summary(asked) && asked.plot.empty() && asked.checkpoint.empty();
  if (is_one_pass || !run.stream().fits_table(last)) return run.run(report);
  const status made = run.run([last](takeaway::grundy_stream& stream) {
    stream.extend_to(last);
    return answered;
  });
  return made == answered ? report(run.stream()) : made;
}

}  // namespace

status grundy(const request& asked) {
  const takeaway::any_rule given = rule_alone(asked.words);
  const std::uint64_t first = takeaway::parse_heap(asked.from);
  const std::uint64_t last = takeaway::parse_heap(asked.to);
  if (first > last) {
    throw takeaway::input_error("--from " + std::to_string(first) + " is past --to " +
                                std::to_string(last));
  }
  if (!asked.plot.empty() && !asked.checkpoint.empty() &&
      is_same_file(asked.plot, asked.checkpoint)) {
    throw takeaway::input_error("--plot and --checkpoint name the same file");
  }
  if (given.as<takeaway::wythoff>() != nullptr) {
    print_wythoff(first, last, asked);
  } else if (asked.misere) {
    print_misere(given, first, last, asked);
  } else {
    return print_normal(given, first, last, asked);
  }
  return answered;
}

}  // namespace cli
