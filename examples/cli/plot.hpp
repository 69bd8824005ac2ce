// SVG pictures of Grundy values and of lost positions. Heaps are binned to a fixed grid, so its
// size is bounded.
#pragma once

#include "atomic_file.hpp"
#include "takeaway/grundy.hpp"

namespace cli {

/// `markup` with the numbers in place of its @ signs.
inline std::string filled(std::string markup, std::initializer_list<long> numbers) {
  for (const long number : numbers) markup.replace(markup.find('@'), 1, std::to_string(number));
  return markup;
}

/// Printable ASCII only, with no character that XML would take for markup.
inline std::string escaped(std::string_view words) {
  constexpr std::size_t longest = 60;
  std::string text;
  for (const char c : words.substr(0, longest)) {
    const bool is_markup = std::string_view("<>&'\"").find(c) != std::string_view::npos;
    text += is_markup ? "&#" + std::to_string(int{c}) + ';'
                      : std::string(1, c >= ' ' && c <= '~' ? c : ' ');
  }
  return words.size() > longest ? text + "..." : text;
}

class picture {
 public:
  picture(std::uint64_t last, std::uint64_t largest)
      : last_(std::max<std::uint64_t>(last, 1)), largest_(std::max<std::uint64_t>(largest, 1)) {}

  void add(std::uint64_t heap, std::uint64_t value, bool rare) {
    mark& cell =
        cells_[scaled(value, largest_, rows) * (columns + 1) + scaled(heap, last_, columns)];
    cell = std::max(cell, rare ? mark::rare : mark::common);
  }

  static std::string text(long x, long y, const std::string& style, const std::string& words) {
    return filled("<text x='@' y='@' ", {x, y}) + style + '>' + words + "</text>\n";
  }

  /// Shades all from the start of the period, and its first round more darkly.
  std::string shade(const ta::period& cycle) const {
    if (cycle.start > last_) return "";
    const auto band = [&](std::uint64_t end, const char* colour) {
      const long x = x_of(cycle.start);
      return filled("<rect x='@' y='@' width='@' height='412' fill='",
                    {x, bottom - 406, std::max(2L, x_of(end) - x)}) +
             colour + "'/>\n";
    };
    return band(last_, "#edf7ee") +
           band(cycle.start + std::min(cycle.length, last_ - cycle.start), "#c6e6c9");
  }

  /// Writes the file of --plot. Its heading is `what` and the rule, as it was typed if it stood
  /// alone. The `notes` lie under the axes and the dots.
  void save(const request& asked, const std::string& what, const std::string& rule,
            const char* across, const char* up, const std::string& notes = "") const {
    const std::string heading = what + escaped(asked.words.size() == 1 ? asked.words[0] : rule);
    replace_file(
        asked.plot,
        "<svg xmlns='http://www.w3.org/2000/svg' width='1020' height='540' viewBox='0 0 1020 540' "
        "font-family='sans-serif' font-size='13' fill='#333'>\n<title>" +
            heading + "</title>\n<rect width='1020' height='540' fill='white'/>\n" +
            text(left, 28, "font-size='18'", heading) + notes + axes(across, up) +
            dots(false, "#2a6fbb") + dots(true, "#d9541a") + "</svg>\n");
  }

  static constexpr long left = 80;
  static constexpr long bottom = 475;

 private:
  enum class mark : std::uint8_t { none, common, rare };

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

  std::string axes(const char* across, const char* up) const {
    std::string svg;
    for (std::uint64_t i = 0, step = tick_step(largest_); i <= largest_ / step; ++i) {
      svg += filled("<path stroke='#e4e4e4' d='M@ @h900'/>\n", {left, y_of(i * step)}) +
             text(left - 10, y_of(i * step) + 4, "text-anchor='end'", std::to_string(i * step));
    }
    for (std::uint64_t i = 0, step = tick_step(last_); i <= last_ / step; ++i) {
      svg += filled("<path stroke='#888' d='M@ @v5'/>\n", {x_of(i * step), bottom + 6}) +
             text(x_of(i * step), bottom + 26, "text-anchor='middle'", std::to_string(i * step));
    }
    return svg + text(left + 450, bottom + 48, "text-anchor='middle'", across) +
           text(-(bottom - 200), 20, "text-anchor='middle' transform='rotate(-90)'", up);
  }

  /// Neighbouring cells of a row are joined into one stroke.
  std::string dots(bool rare, const char* colour) const {
    const mark wanted = rare ? mark::rare : mark::common;
    const char* width = last_ <= 150 ? "3.0" : last_ <= 1000 ? "1.8" : rare ? "1.4" : "1.0";
    std::string svg = filled("<path transform='translate(@ @) scale(2 -2)'", {left, bottom}) +
                      " stroke-linecap='round' stroke-width='" + width + "' stroke='" + colour +
                      "' d='M0 0";
    for (std::size_t row = 0; row <= rows; ++row) {
      const auto begin = cells_.begin() + static_cast<std::ptrdiff_t>(row * (columns + 1));
      const auto end = begin + columns + 1;
      auto pen = end;
      for (auto first = std::find(begin, end, wanted); first != end;
           first = std::find(pen + 1, end, wanted)) {
        svg += pen == end ? "\nM" + std::to_string(first - begin) + ' ' + std::to_string(row)
                          : 'm' + std::to_string(first - pen) + " 0";
        pen = std::find_if(first, end, [&](mark cell) { return cell != wanted; }) - 1;
        svg += 'h' + std::to_string(pen - first);
      }
    }
    return svg + "'/>\n";
  }

  long x_of(std::uint64_t heap) const {
    return left + 2 * static_cast<long>(scaled(heap, last_, columns));
  }
  long y_of(std::uint64_t value) const {
    return bottom - 2 * static_cast<long>(scaled(value, largest_, rows));
  }

  std::uint64_t last_;
  std::uint64_t largest_;
  std::vector<mark> cells_ = std::vector<mark>((rows + 1) * (columns + 1));
};

inline void plot_values(ta::grundy_stream& stream, std::uint64_t last, const ta::statistics& stats,
                        const request& asked) {
  const bool has_period =
      asked.settings.use_period && (stream.can_prove_period() || stream.last_heap() == 0);
  const auto cycle = has_period ? stream.find_period(stream.last_heap()).proved : std::nullopt;
  picture plot(last, stats.largest);
  stream.for_each_span(0, last, [&](std::uint64_t heap, auto values) {
    for (const std::uint64_t value : values) {
      plot.add(heap, value, stats.is_rare(heap, value));
      ++heap;
    }
  });

  std::string notes;
  if (stats.mask != 0) {
    notes = picture::text(picture::left, 52, "fill='#2a6fbb'", "&#9679; common") +
            picture::text(picture::left + 95, 52, "fill='#d9541a'",
                          "&#9679; rare (" + std::to_string(stats.rare_count) + " heaps)");
  }
  if (cycle) {
    const std::string words = "proved period " + std::to_string(cycle->length) + " from heap " +
                              std::to_string(cycle->start);
    notes += plot.shade(*cycle) +
             picture::text(picture::left + 900, 52, "text-anchor='end' fill='#2b7a34'", words);
  }
  plot.save(asked, "Grundy values of ", stream.rule().name(), "heap", "Grundy value", notes);
}

}  // namespace cli
