// Grundy values of single heaps: printed, summed up or drawn.
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "arguments.hpp"
#include "atomic_file.hpp"
#include "commands.hpp"
#include "json.hpp"
#include "plot.hpp"
#include "saved_run.hpp"
#include "takeaway/position_rules.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

std::string json_start(const std::string& rule, std::uint64_t first) {
  return "{\"rule\":" + json::text(rule) + ",\"from\":" + json::count(first) + ",\"values\":[";
}

/// Prints the values of the heaps from `first` on as they come, in the format asked for.
class value_printer {
 public:
  value_printer(const std::string& rule, std::uint64_t first, const request& asked)
      : is_json_(asked.json), numbered_(asked.format != "text"), is_csv_(asked.format == "csv") {
    const std::string start = is_json_ ? json_start(rule, first) : is_csv_ ? "heap,grundy\n" : "";
    text_ = start + std::string(batch_bytes + longest_entry, ' ');
    size_ = start.size();
  }

  template <class Value>
  void operator()(std::uint64_t heap, std::span<const Value> values) {
    char* const start = text_.data();
    char* end = start + size_;
    for (const std::uint64_t value : values) {
      if (end > start + batch_bytes) print({start, std::exchange(end, start)});
      if (numbered_) end = write(end, heap++, is_csv_ ? ',' : ' ');
      if (is_json_ && value > json::largest_number) {
        *end++ = '"';
        end = write(end, value, '"');
        *end++ = ',';
      } else {
        end = write(end, value, is_json_ ? ',' : '\n');
      }
    }
    size_ = static_cast<std::size_t>(end - start);
  }

  void finish() {
    text_.resize(size_);
    if (is_json_) text_.replace(size_ - 1, 1, "]}\n");
    print(text_);
  }

 private:
  static constexpr std::size_t batch_bytes = 60'000;
  static constexpr std::size_t longest_number = 20;
  static constexpr std::size_t longest_entry = 2 * longest_number + 4;

  static char* write(char* at, std::uint64_t number, char after) {
    at = std::to_chars(at, at + longest_number, number).ptr;
    *at = after;
    return at + 1;
  }

  bool is_json_;
  bool numbered_;
  bool is_csv_;
  std::string text_;
  std::size_t size_ = 0;  // of the part of `text_` that waits to be printed
};

/// Refuses a list of values that is too long to print, before its first. Two digits cost a step,
/// and the last heap and its value stand for the others.
void check_printing(std::uint64_t first, std::uint64_t last, std::uint64_t value,
                    const request& asked) {
  const std::size_t numbered = asked.format != "text" ? std::to_string(last).size() : 0;
  const std::uint64_t price = 1 + (numbered + std::to_string(value).size() - 1) / 2;
  takeaway::budget meter(asked.settings);
  if (!meter.can_afford(std::min(last - first, takeaway::unlimited / price) * price)) {
    meter.raise_if_stopped();
  }
}

/// "1ee", or "d+pos" if the heap's parity counts.
std::string mask_text(const takeaway::statistics& stats) {
  std::ostringstream text;
  text << std::hex << stats.mask;
  if (stats.heap_parity != 0) text << (stats.heap_parity == 1 ? "+heap" : "+pos");
  return text.str();
}

std::string statistics_text(const takeaway::statistics& stats) {
  const std::string text = "largest: " + std::to_string(stats.largest) +
                           "\nlargest_index: " + std::to_string(stats.largest_at) + "\nmask: ";
  if (stats.mask == 0) return text + "none, as no heap splits\n";
  return text + mask_text(stats) + "\nrare_count: " + std::to_string(stats.rare_count) +
         "\nlast_rare: " + std::to_string(stats.last_rare) + '\n';
}

void add_statistics(json::object& object, const takeaway::statistics& stats) {
  object.add("largest", json::count(stats.largest))
      .add("largest_index", json::count(stats.largest_at));
  object.add("mask", stats.mask == 0 ? "null" : json::text(mask_text(stats)));
  if (stats.mask == 0) return;
  object.add("rare_count", json::count(stats.rare_count))
      .add("last_rare", json::count(stats.last_rare));
}

bool wants_summary(const request& asked) {
  return asked.checksum || asked.stats || !asked.plot.empty();
}

void print_summary(takeaway::grundy_stream& stream, std::uint64_t last, const request& asked) {
  // The statistics come first, as the pass that counts them leaves the checksum behind.
  const bool counts = asked.stats || !asked.plot.empty();
  const takeaway::statistics stats = counts ? stream.statistics(last) : takeaway::statistics{};
  json::object object;
  object.add("rule", json::text(stream.rule().name())).add("to", json::count(last));
  std::string text;
  if (asked.checksum) {
    text = std::to_string(stream.checksum(last));
    object.add("checksum", json::text(text));
    text += '\n';
  }
  if (asked.stats) {
    text += statistics_text(stats);
    add_statistics(object, stats);
  }
  print(asked.json ? object.str() + '\n' : text);
  if (asked.plot.empty()) return;
  const bool has_period =
      asked.settings.use_period && (stream.can_prove_period() || stream.last_heap() == 0);
  const auto cycle = has_period ? stream.find_period(stream.last_heap()).proved : std::nullopt;
  const std::string title = asked.words.size() == 1 ? asked.words[0] : stream.rule().name();
  const std::string picture = plot_svg(stream, last, stats, cycle, title);
  replace_file(asked.plot, [&](std::ostream& out) { out << picture; });
}

/// Prints `value_of(a, b)` for the pairs of heaps from `first` to `last`, one row for each a.
template <class ValueOf>
void print_square(std::uint64_t first, std::uint64_t last, const request& asked, ValueOf value_of) {
  if (asked.json) print(json_start("wythoff", first));
  for (std::uint64_t a = first; a <= last; ++a) {
    std::string row;
    for (std::uint64_t b = first; b <= last; ++b) {
      if (b != first) row += asked.json || asked.format == "csv" ? ',' : ' ';
      row += std::to_string(value_of(a, b));
    }
    print(asked.json ? '[' + row + (a == last ? "]]}\n" : "],") : row + '\n');
  }
}

void print_wythoff(const takeaway::any_rule& given, std::uint64_t first, std::uint64_t last,
                   const request& asked) {
  if (wants_summary(asked) || !asked.checkpoint.empty() || asked.format == "bfile") {
    throw takeaway::input_error(
        "the values of Wythoff's game form a square, which can only be printed as text, csv or "
        "JSON");
  }
  if (asked.misere) {
    const std::vector<std::uint64_t> values = misere_values(given, first, last, asked);
    print_square(first, last, asked,
                 [next = values.begin()](auto, auto) mutable { return *next++; });
  } else {
    const takeaway::wythoff_table table(last, last, asked.settings);
    print_square(first, last, asked, [&](auto a, auto b) { return table(a, b).value(); });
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
      if (stream.fits_table(last)) {
        stream.for_each_span(last, last, [&](auto /*heap*/, auto values) {
          check_printing(first, last, values[0], asked);
        });
      }
      value_printer printer(rule.name(), first, asked);
      stream.for_each_span(first, last, [&](auto heap, auto values) { printer(heap, values); });
      printer.finish();
    }
    return answered;
  };
  if (!wants_summary(asked)) check_printing(first, last, 0, asked);
  expect_heaps(last);
  saved_run run(rule, asked);
  if (!asked.plot.empty()) spare_checkpoint(asked.plot);
  // With no checkpoint to go on from, work that cannot be finished is not begun.
  takeaway::budget meter(asked.settings);
  if (asked.checkpoint.empty() && !meter.can_afford(run.stream().least_work(first, last)))
    meter.raise_if_stopped();
  // A table that fits is made first: then a limit leaves no half of an answer, and a checkpoint
  // has every value.
  const bool is_one_pass = wants_summary(asked) && asked.plot.empty() && asked.checkpoint.empty();
  if (is_one_pass || !run.stream().fits_table(last)) return run.run(report);
  const status made = run.run([&](takeaway::grundy_stream& stream) {
    stream.extend_to(last);
    return wants_summary(asked) ? report(stream) : answered;
  });
  return made == answered && !wants_summary(asked) ? report(run.stream()) : made;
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
  if (given.as<takeaway::wythoff>() != nullptr) {
    print_wythoff(given, first, last, asked);
  } else if (asked.misere) {
    print_misere(given, first, last, asked);
  } else {
    return print_normal(given, first, last, asked);
  }
  return answered;
}

}  // namespace cli
