// Why a position is won or lost, in words and tables or as JSON.
#pragma once

#include <array>

#include "board.hpp"

namespace cli {

using block_table = ta::block_table<big>;
using text_table = std::vector<std::vector<std::string>>;

inline constexpr std::size_t most_columns = 24;

/// Breaks a paragraph into lines, and ends the last.
inline std::string wrapped(std::string text) {
  constexpr std::size_t width = 88;
  for (std::size_t start = 0; text.size() - start > width; ++start) {
    const std::size_t gap = text.rfind(' ', start + width);
    if (gap == std::string::npos || gap < start) break;
    text[start = gap] = '\n';
  }
  return text + '\n';
}

/// `explain`, once its two tables are paid for. No value has many more bits than its heap.
inline auto paid_explanation(const any_game& game, const position& at, budget& meter) {
  constexpr std::uint64_t cell_bytes = 2 * sizeof(std::string);
  constexpr std::uint64_t cell_price = 60;
  constexpr std::uint64_t prose_price = 1000;
  constexpr std::uint64_t word_bytes = 64;
  constexpr std::uint64_t word_price = 256;
  constexpr std::uint64_t bit_bytes = 64;  // of the longest heap: a column's count, also as JSON
  std::uint64_t rows = 0;
  std::uint64_t words = 0;
  std::uint64_t bits = 0;
  for (const auto& list : at) {
    for (const big& heap : list) {
      ++rows;
      words += words_of(heap);
      if (heap != 0) bits = std::max<std::uint64_t>(bits, msb(heap) + 1);
    }
  }
  const std::uint64_t cells = rows * (4 + std::min<std::uint64_t>(bits, most_columns));
  hold(meter, cells * cell_bytes + bits * bit_bytes + words * word_bytes);
  charge(meter, prose_price + cells * cell_price + words * word_price);
  return ta::explain(game, at);
}

/// Each column is as wide as its widest cell.
inline std::string aligned(const text_table& rows) {
  std::vector<std::size_t> widths(rows[0].size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text.append(2 + widths[i] - row[i].size(), ' ').append(row[i]);
    }
    text += '\n';
  }
  return text;
}

/// One row a heap or, in a sum with a game on a whole position, one row a game.
inline text_table row_labels(const any_game& game, const position& at, budget& meter) {
  const bool by_game = game.rule().as<ta::any_compound>() != nullptr;
  text_table rows{{by_game ? "game" : "heap", by_game ? "heaps" : "size"}};
  for (const auto& list : at) {
    if (by_game) rows.push_back({std::to_string(rows.size()), ""});
    for (const big& heap : list) {
      if (!by_game) rows.push_back({std::to_string(rows.size()), ""});
      std::string& sizes = rows.back()[1];
      sizes += (sizes.empty() ? "" : " ") + short_text(heap, meter);
    }
  }
  return rows;
}

inline std::string table_text(const block_table& table, const any_game& game, const position& at,
                              budget& meter) {
  const std::size_t columns = table.counts.size() <= most_columns ? table.counts.size() : 0;
  text_table rows = row_labels(game, at, meter);
  rows.front().emplace_back("value");
  for (std::size_t row = 0; row < table.values.size(); ++row) {
    rows[row + 1].push_back(short_text(table.values[row], meter));
  }
  rows.push_back({"count", "", ""});
  for (std::size_t column = columns; column-- > 0;) {
    rows.front().push_back(std::to_string(1U << column));
    for (std::size_t row = 0; row < table.values.size(); ++row) {
      rows[row + 1].emplace_back(table.has_block(row, column) ? "#" : ".");
    }
    rows.back().push_back(std::to_string(table.counts[column]));
  }
  if (columns == 0) rows.pop_back();
  if (table.modulus != 2) return aligned(rows);
  return aligned(rows) + "  The nim-sum is " +
         short_text(ta::nim_sum(table.values).value(), meter) + ".\n";
}

inline std::string explanation_text(const any_game& game, const position& at, budget& meter) {
  const auto why = paid_explanation(game, at, meter);
  std::string text = wrapped(why.theorem);
  if (!why.advice.empty()) text += wrapped(why.advice);
  if (why.before) text += "\nNow:\n" + table_text(*why.before, game, at, meter);
  if (why.after)
    text += "\nAfter the move:\n" + table_text(*why.after, game, game.after(at, *why.move), meter);
  if (why.method == ta::method::misere_quotient) {
    text_table rows = row_labels(game, at, meter);
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows[i].push_back(i == 0 ? "element" : why.images[i - 1]);
    text += '\n' + aligned(rows) + "  The product is " + why.product + ".\n";
  }
  return text;
}

inline std::string explanation_json(const any_game& game, const position& at, budget& meter) {
  const auto why = paid_explanation(game, at, meter);
  const auto table_json = [&](const block_table& table) {
    json::object both;
    both.add("values", json_numbers(table.values, meter));
    return both.add("counts", json::list(table.counts, json::count)).close();
  };
  constexpr std::array methods{"nim-sum", "bouton-rule", "misere-quotient", "closed-form",
                               "search"};
  json::object object;
  object.add("method", json::text(methods.at(static_cast<std::size_t>(why.method))));
  if (why.method == ta::method::closed_form) return object.close();
  if (why.before) object.add("before", table_json(*why.before));
  if (why.after) object.add("after", table_json(*why.after));
  if (why.method == ta::method::bouton_rule)
    object.add("endgame_switch", json::truth(why.endgame_switch));
  if (why.method == ta::method::misere_quotient) {
    object.add("images", json::list(why.images, json::text))
        .add("product", json::text(why.product));
  }
  return object.close();
}

}  // namespace cli
