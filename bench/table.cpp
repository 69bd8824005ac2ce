// Runs the benchmarks that have a baseline, and prints one table of their processor times.
//   takeaway_table             with the kernel that the library picks
//   takeaway_table --kernels   with a column for each kernel that this processor has
// With --benchmark_repetitions, each time is the median.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "takeaway/platform/vector.hpp"

namespace {

struct kernel_name {
  takeaway::kernel kernel;
  std::string key;
  std::string title;
};

struct table_row {
  std::string kind;
  std::string game;
  std::string heaps;
  std::map<std::string, double> seconds;  ///< By kernel, and for the baseline.

  double ratio(const std::string& key) const {
    return seconds.at("baseline") / seconds.at(kind == "move" ? "library" : key);
  }
};

/// Reads the names grundy/GAME/HEAPS/KIND/METHOD and small_move/mixed/GAME/METHOD.
class row_collector final : public benchmark::BenchmarkReporter {
 public:
  std::vector<table_row> rows;

  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.repetitions > 1 && run.aggregate_name != "median") continue;
      std::istringstream name(run.run_name.function_name);
      std::vector<std::string> words;
      for (std::string word; std::getline(name, word, '/');) words.push_back(word);
      const table_row fresh = words[0] == "grundy" ? table_row{words[3], words[1], words[2], {}}
                                                   : table_row{"move", words[2], "4", {}};
      const std::string method = words.back() == "by_hand" ? "baseline" : words.back();
      if (method == "baseline") rows.push_back(fresh);  // it runs first
      std::cerr << '.';
      rows.back().seconds[method] =
          run.GetAdjustedCPUTime() / benchmark::GetTimeUnitMultiplier(run.time_unit);
    }
  }
};

std::string with_unit(double number, int decimals, const char* unit) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << number << unit;
  return text.str();
}

std::string time_text(double seconds) {
  if (seconds >= 1) return with_unit(seconds, 2, " s");
  return seconds >= 1e-3 ? with_unit(seconds * 1e3, 0, " ms") : with_unit(seconds * 1e9, 1, " ns");
}

std::string ratio_text(double ratio) { return with_unit(ratio, ratio < 1 ? 2 : 1, "x"); }

using text_row = std::vector<std::string>;

/// Markdown, padded so that it can be read as it is.
void print_table(const std::vector<text_row>& lines) {
  std::vector<std::size_t> widths(lines[0].size());
  for (const text_row& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], line[i].size());
  }
  for (const text_row& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      std::cout << "| " << (i < 2 ? std::left : std::right)
                << std::setw(static_cast<int>(widths[i])) << line[i] << ' ';
    }
    std::cout << "|\n";
    if (&line != lines.data()) continue;
    for (std::size_t i = 0; i < line.size(); ++i)
      std::cout << '|' << std::string(widths[i] + 1, '-') << (i < 2 ? '-' : ':');
    std::cout << "|\n";
  }
}

std::vector<text_row> table_of(const std::vector<table_row>& rows,
                               const std::vector<kernel_name>& kernels, bool has_times) {
  std::vector<text_row> lines;
  const auto add = [&](text_row line, const std::string& ours, const std::string& used,
                       const auto& cell) {
    if (has_times) line.push_back(ours);
    for (const kernel_name& each : kernels) line.push_back(cell(each));
    if (has_times) line.push_back(used);
    lines.push_back(line);
  };
  add({"Kind", "Game", "Heaps", "Baseline"}, "Ours", "Kernel",
      [&](const kernel_name& each) { return has_times ? "Ratio" : each.title; });
  for (const std::string kind : {"sparse", "dense", "subtraction", "move"}) {
    std::map<std::string, double> products;
    double count = 0;
    for (const table_row& row : rows) {
      if (row.kind != kind) continue;
      ++count;
      const double baseline = row.seconds.at("baseline");
      add({kind, row.game, row.heaps, time_text(baseline)},
          time_text(baseline / row.ratio(kernels[0].key)), kind == "move" ? "" : kernels[0].title,
          [&](const kernel_name& each) {
            products[each.key] += std::log(row.ratio(each.key));
            return ratio_text(row.ratio(each.key));
          });
    }
    if (kind != "sparse" && kind != "dense") continue;
    add({kind, "geometric mean", "", ""}, "", "",
        [&](const kernel_name& each) { return ratio_text(std::exp(products[each.key] / count)); });
  }
  return lines;
}

}  // namespace

int main(int count, char** words) {
  benchmark::Initialize(&count, words);
  const bool has_all = count == 2 && std::string(words[1]) == "--kernels";
  if (!has_all && benchmark::ReportUnrecognizedArguments(count, words)) return 2;

  std::vector<kernel_name> kernels{{takeaway::kernel::scalar, "scalar", "Scalar"},
                                   {takeaway::kernel::neon, "neon", "NEON"},
                                   {takeaway::kernel::avx2, "avx2", "AVX2"},
                                   {takeaway::kernel::avx512, "avx512", "AVX-512"}};
  const takeaway::kernel best = takeaway::detail::resolve(takeaway::kernel::automatic);
  std::erase_if(kernels, [&](const kernel_name& each) {
    return has_all ? !takeaway::is_supported(each.kernel) : each.kernel != best;
  });

  row_collector collector;
  benchmark::RunSpecifiedBenchmarks(
      &collector,
      has_all ? "^grundy/" : "^grundy/.*/(baseline|" + kernels[0].key + ")/|^small_move/mixed/");
  std::cerr << '\n';
  print_table(table_of(collector.rows, kernels, !has_all));
  return 0;
}
