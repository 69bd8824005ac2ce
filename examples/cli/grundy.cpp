// Grundy values of single heaps: printed, summed up or drawn.
#include <charconv>

#include "arguments.hpp"
#include "json.hpp"
#include "plot.hpp"
#include "saved_run.hpp"
#include "takeaway/position_rules.hpp"

namespace cli {
namespace {

std::string json_start(const std::string& rule, std::uint64_t first) {
  return phrase(R"({"rule":{},"from":{},"values":[)", {json::text(rule), json::count(first)});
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

  /// This loop is hot, so its calls are inlined although the command is built at -O1.
  template <class Value>
  [[gnu::flatten]] void operator()(std::uint64_t heap, std::span<const Value> values) {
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
    if (number < 10) *at++ = static_cast<char>('0' + number);  // as most values are
    if (number >= 10) at = std::to_chars(at, at + longest_number, number).ptr;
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
  budget meter(asked.settings);
  afford(meter, std::min(last - first, ta::unlimited / price) * price);
}

/// Adds them to `object`, and returns the same as text. A mask is like "1ee", or "d+pos".
std::string add_statistics(json::object& object, const ta::statistics& stats) {
  std::string text;
  const auto add = [&](const char* key, std::uint64_t number) {
    object.add(key, number);
    text += phrase("{}: {}\n", {key, number});
  };
  add("largest", stats.largest);
  add("largest_index", stats.largest_at);
  std::string mask(16, ' ');
  mask.assign(mask.data(),
              std::to_chars(mask.data(), mask.data() + mask.size(), stats.mask, 16).ptr);
  mask += std::array{"", "+heap", "+pos"}.at(stats.heap_parity);
  object.add("mask", stats.mask == 0 ? "null" : json::text(mask));
  if (stats.mask == 0) return text + "mask: none, as no heap splits\n";
  text += phrase("mask: {}\n", {mask});
  add("rare_count", stats.rare_count);
  add("last_rare", stats.last_rare);
  return text;
}

bool wants_summary(const request& asked) {
  return asked.checksum || asked.stats || !asked.plot.empty();
}

void print_summary(ta::grundy_stream& stream, std::uint64_t last, const request& asked) {
  // The statistics come first, as the pass that counts them leaves the checksum behind.
  const bool counts = asked.stats || !asked.plot.empty();
  const ta::statistics stats = counts ? stream.statistics(last) : ta::statistics{};
  json::object object;
  object.add("rule", json::text(stream.rule().name())).add("to", last);
  std::string text;
  if (asked.checksum) {
    const std::uint64_t checksum = stream.checksum(last);
    object.add("checksum", phrase("\"{}\"", {checksum}));
    text = phrase("{}\n", {checksum});
  }
  if (asked.stats) text += add_statistics(object, stats);
  print(asked.json ? object.close() + '\n' : text);
  if (!asked.plot.empty()) plot_values(stream, last, stats, asked);
}

/// The values of the pairs of heaps from `first` to `last`, one row for each first heap.
void print_wythoff(const any_rule& given, std::uint64_t first, std::uint64_t last,
                   const request& asked) {
  if (wants_summary(asked) || !asked.checkpoint.empty() || asked.format == "bfile")
    refuse("Wythoff's values form a square, which can only be printed as text, csv or JSON");
  std::vector<std::uint64_t> misere;
  if (asked.misere) find_misere_values(given, first, last, asked, misere);
  const ta::wythoff_table table(asked.misere ? 0 : last, asked.misere ? 0 : last, asked.settings);
  if (asked.json) print(json_start("wythoff", first));
  auto next = misere.begin();
  for (std::uint64_t a = first; a <= last; ++a) {
    std::string row;
    for (std::uint64_t b = first; b <= last; ++b) {
      if (b != first) row += asked.json || asked.format == "csv" ? ',' : ' ';
      row += std::to_string(asked.misere ? *next++ : table(a, b).value());
    }
    print(asked.json ? '[' + row + (a == last ? "]]}\n" : "],") : row + '\n');
  }
}

/// After a limit it still prints or draws the values that it reached.
void print_misere(const any_rule& given, std::uint64_t first, std::uint64_t last,
                  const request& asked) {
  if (asked.checksum || asked.stats || !asked.checkpoint.empty())
    refuse("--checksum, --stats and --checkpoint are for normal play, and not misere values");
  if (!asked.plot.empty()) spare_checkpoint(asked.plot);
  const std::string name = any_heap_rule(given).name();
  std::vector<std::uint64_t> values;
  const auto report = [&] {
    if (asked.plot.empty()) {
      value_printer printer(name, first, asked);
      printer(first, std::span<const std::uint64_t>(values));
      return printer.finish();
    }
    picture plot(values.size() - 1, *std::max_element(values.begin(), values.end()));
    for (std::size_t heap = 0; heap < values.size(); ++heap) plot.add(heap, values[heap]);
    plot.save(asked, "Misere values of ", name, "heap", "misere value");
  };
  try {
    find_misere_values(given, first, last, asked, values);
  } catch (const ta::limit_error& stop) {
    if (values.empty()) throw;
    report();
    throw ta::limit_error(stop.spent(), phrase("the values end at heap {}: {}",
                                               {first + values.size() - 1, stop.what()}));
  }
  report();
}

void print_values(ta::grundy_stream& stream, std::uint64_t first, std::uint64_t last,
                  const request& asked) {
  if (stream.fits_table(last)) {
    stream.for_each_span(last, last, [&](auto /*heap*/, auto values) {
      check_printing(first, last, values[0], asked);
    });
  }
  value_printer printer(stream.rule().name(), first, asked);
  stream.for_each_span(first, last, [&](auto heap, auto values) { printer(heap, values); });
  printer.finish();
}

void print_normal(const any_heap_rule& rule, std::uint64_t first, std::uint64_t last,
                  const request& asked) {
  const bool is_list = !wants_summary(asked);
  if (is_list) check_printing(first, last, 0, asked);
  last_heap = last;
  saved_run saved(rule, asked);
  if (!asked.plot.empty()) spare_checkpoint(asked.plot);
  // With no checkpoint to go on from, work that cannot be finished is not begun.
  budget meter(asked.settings);
  if (asked.checkpoint.empty()) afford(meter, saved.stream().least_work(first, last));
  // A table that fits is made first: then a limit leaves no half of an answer, and a checkpoint
  // has every value.
  const bool is_one_pass = !is_list && asked.plot.empty() && asked.checkpoint.empty();
  const bool has_table = !is_one_pass && saved.stream().fits_table(last);
  saved.run([&](ta::grundy_stream& stream) {
    if (has_table) stream.extend_to(last);
    if (!is_list) print_summary(stream, last, asked);
    if (is_list && !has_table) print_values(stream, first, last, asked);
    return true;
  });
  if (is_list && has_table) print_values(saved.stream(), first, last, asked);
}

}  // namespace

void plot_lost(const request& asked, const any_rule& rule, std::uint64_t width,
               std::uint64_t height, const std::function<void(const point_visitor&)>& list) {
  picture plot(width, height);
  list([&](std::uint64_t x, std::uint64_t y) { plot.add(x, y); });
  plot.save(asked, asked.misere ? "Lost in misere " : "Lost in ", rule.name(), "first heap",
            "second heap");
}

status grundy(const request& asked) {
  const any_rule given = rule_alone(asked.words);
  const std::uint64_t first = ta::parse_heap(asked.from);
  const std::uint64_t last = ta::parse_heap(asked.to);
  if (first > last) refuse("--from {} is past --to {}", {first, last});
  if (given.as<ta::wythoff>() != nullptr) {
    print_wythoff(given, first, last, asked);
  } else if (asked.misere) {
    print_misere(given, first, last, asked);
  } else {
    print_normal(given, first, last, asked);
  }
  return answered;
}

}  // namespace cli
