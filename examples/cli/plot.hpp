// SVG pictures of Grundy values and of lost positions. Heaps are binned to a fixed grid, so its
// size is bounded.
#pragma once

#include "atomic_file.hpp"
#include "takeaway/grundy.hpp"

namespace cli {

/// Printable ASCII only, with no character that XML would take for markup.
inline std::string escaped(std::string_view words) {
  constexpr std::size_t longest = 60;
  std::string text;
  for (const char c : words.substr(0, longest)) {
    const bool is_markup = std::string_view("<>&'\"").find(c) != std::string_view::npos;
    text += is_markup ? phrase("&#{};", {static_cast<unsigned>(c)})
                      : std::string(1, c >= ' ' && c <= '~' ? c : ' ');
  }
  return words.size() > longest ? text + "..." : text;
}

class picture {
 public:
  picture(std::uint64_t last, std::uint64_t largest)
      : last_(std::max<std::uint64_t>(last, 1)), largest_(std::max<std::uint64_t>(largest, 1)) {}

  void add(std::uint64_t heap, std::uint64_t value, bool is_rare = false) {
    char& cell = cells_[scaled(value, largest_, rows)][scaled(heap, last_, columns)];
    cell = std::max(cell, is_rare ? rare : common);
  }

  void add_key(std::uint64_t rare_heaps) {
    write(left, 52, "fill='#2a6fbb'", "&#9679; common");
    write(left + 95, 52, "fill='#d9541a'", phrase("&#9679; rare ({} heaps)", {rare_heaps}));
  }

  /// Shades all from the start of the period, and its first round more darkly.
  void add_period(const ta::period& cycle) {
    const auto band = [&](std::uint64_t end, const char* colour) {
      const std::size_t x = x_of(cycle.start);
      svg_ += phrase("<rect x='{}' y='{}' width='{}' height='412' fill='{}'/>\n",
                     {x, bottom - 406, std::max<std::size_t>(2, x_of(end) - x), colour});
    };
    if (cycle.start <= last_) {
      band(last_, "#edf7ee");
      band(cycle.start + std::min(cycle.length, last_ - cycle.start), "#c6e6c9");
    }
    write(left + 900, 52, "text-anchor='end' fill='#2b7a34'",
          phrase("proved period {} from heap {}", {cycle.length, cycle.start}));
  }

  /// Writes the file of --plot. Its heading is `what` and the rule, as it was typed if it stood
  /// alone.
  void save(const request& asked, const char* what, const std::string& rule, const char* across,
            const char* up) {
    const std::string heading = what + escaped(asked.words.size() == 1 ? asked.words[0] : rule);
    write(left, 28, "font-size='18'", heading);
    for (std::uint64_t i = 0, step = tick_step(largest_); i <= largest_ / step; ++i) {
      const std::size_t y = bottom - 2 * scaled(i * step, largest_, rows);
      svg_ += phrase("<path stroke='#e4e4e4' d='M{} {}h900'/>\n", {left, y});
      write(left - 10, y + 4, "text-anchor='end'", i * step);
    }
    for (std::uint64_t i = 0, step = tick_step(last_); i <= last_ / step; ++i) {
      svg_ += phrase("<path stroke='#888' d='M{} {}v5'/>\n", {x_of(i * step), bottom + 6});
      write(x_of(i * step), bottom + 26, "text-anchor='middle'", i * step);
    }
    write(left + 450, bottom + 48, "text-anchor='middle'", across);
    write("-275", 20, "text-anchor='middle' transform='rotate(-90)'", up);
    draw(common, "#2a6fbb");
    draw(rare, "#d9541a");
    replace_file(
        asked.plot,
        phrase("<svg xmlns='http://www.w3.org/2000/svg' width='1020' height='540' viewBox='0 0 "
               "1020 540' "
               "font-family='sans-serif' font-size='13' fill='#333'>\n<title>{}</title>\n<rect "
               "width='1020' height='540' fill='white'/>\n{}</svg>\n",
               {heading, svg_}));
  }

 private:
  static constexpr std::size_t left = 80;
  static constexpr std::size_t bottom = 475;
  static constexpr char common = 1;
  static constexpr char rare = 2;

  // A cell is 2 by 2 pixels and costs at most 7 bytes, which keeps any picture under 700 kB.
  static constexpr std::size_t columns = 450;
  static constexpr std::size_t rows = 200;

  static std::size_t scaled(std::uint64_t value, std::uint64_t most, std::size_t cells) {
    const double product = static_cast<double>(2 * cells) * static_cast<double>(value);
    return (static_cast<std::size_t>(product / static_cast<double>(most)) + 1) / 2;
  }

  /// 1, 2 or 5 times a power of ten, for at most eight ticks.
  static std::uint64_t tick_step(std::uint64_t most) {
    for (std::uint64_t power = 1;; power *= 10) {
      for (const std::uint64_t step : {power, 2 * power, 5 * power}) {
        if (most / step < 8) return step;
      }
    }
  }

  std::size_t x_of(std::uint64_t heap) const { return left + 2 * scaled(heap, last_, columns); }

  void write(ta::phrase_part x, std::size_t y, const char* style, ta::phrase_part words) {
    svg_ += phrase("<text x='{}' y='{}' {}>{}</text>\n", {x, y, style, words});
  }

  /// Neighbouring cells of a row are joined into one stroke.
  void draw(char mark, const char* colour) {
    const char* width = last_ <= 150 ? "3.0" : last_ <= 1000 ? "1.8" : mark == rare ? "1.4" : "1.0";
    svg_ += phrase(
        "<path transform='translate({} {}) scale(2 -2)' stroke-linecap='round' stroke-width='{}' "
        "stroke='{}' d='M0 0",
        {left, bottom, width, colour});
    for (std::size_t row = 0; row <= rows; ++row) {
      const std::string& cells = cells_[row];
      for (std::size_t pen = cells.npos, first = 0;
           (first = cells.find(mark, pen + 1)) != cells.npos;) {
        svg_ +=
            pen == cells.npos ? phrase("\nM{} {}", {first, row}) : phrase("m{} 0", {first - pen});
        pen = std::min(cells.find_first_not_of(mark, first), cells.size()) - 1;
        svg_ += phrase("h{}", {pen - first});
      }
    }
    svg_ += "'/>\n";
  }

  std::uint64_t last_;
  std::uint64_t largest_;
  std::vector<std::string> cells_{rows + 1, std::string(columns + 1, 0)};
  std::string svg_;
};

inline void plot_values(ta::grundy_stream& stream, std::uint64_t last, const ta::statistics& stats,
                        const request& asked) {
  const bool has_period =
      asked.settings.use_period && (stream.can_prove_period() || stream.last_heap() == 0);
  const auto cycle = has_period ? stream.find_period(stream.last_heap()).proved : std::nullopt;
  picture plot(last, stats.largest);
  stream.for_each_span(0, last, [&](std::uint64_t first, auto values) {
    for (std::size_t i = 0; i < values.size(); ++i)
      plot.add(first + i, values[i], stats.is_rare(first + i, values[i]));
  });
  if (stats.mask != 0) plot.add_key(stats.rare_count);
  if (cycle) plot.add_period(*cycle);
  plot.save(asked, "Grundy values of ", stream.rule().name(), "heap", "Grundy value");
}

}  // namespace cli
