// Why a position is won or lost, in words and tables or as JSON.
#pragma once

#include "board.hpp"

namespace cli {

using block_table = ta::block_table<big>;
using column = std::vector<std::string>;

inline constexpr std::size_t most_columns = 24;

/// Breaks a paragraph into lines.
inline std::string wrapped(std::string text) {
  constexpr std::size_t width = 88;
  for (std::size_t start = 0; text.size() - start > width; ++start) {
    const std::size_t gap = text.rfind(' ', start + width);
    if (gap == std::string::npos || gap < start) break;
    text[start = gap] = '\n';
  }
  return text;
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
  for_each_number(game, at, [&](const big& heap, role /*kind*/) {
    ++rows;
    words += words_of(heap);
    if (heap != 0) bits = std::max<std::uint64_t>(bits, msb(heap) + 1);
  });
  const std::uint64_t cells = rows * (4 + std::min<std::uint64_t>(bits, most_columns));
  hold(meter, cells * cell_bytes + bits * bit_bytes + words * word_bytes);
  charge(meter, prose_price + cells * cell_price + words * word_price);
  return ta::explain(game, at);
}

/// Columns side by side, each as wide as its widest cell. The last has a cell for each line.
inline std::string aligned(const std::vector<column>& columns) {
  std::vector<std::string> lines(columns.back().size());
  for (const column& cells : columns) {
    std::size_t width = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) width = std::max(width, cells[i].size());
    for (std::size_t i = 0; i < lines.size(); ++i)
      lines[i].append(2 + width - cells[i].size(), ' ') += cells[i];
  }
  return listed(lines, "\n", std::identity());
}

/// One row a heap or, in a sum with a game on a whole position, one row a game. Then one for
/// counts.
inline std::vector<column> labels(const any_game& game, const position& at, budget& meter) {
  const bool by_game = game.rule().as<ta::any_compound>() != nullptr;
  const auto size_of = [&](const big& heap) { return short_text(heap, meter); };
  column rows(1, by_game ? "game" : "heap");
  column sizes(1, by_game ? "heaps" : "size");
  for (const auto& list : at) {
    if (by_game) sizes.push_back(listed(list, " ", size_of));
    if (!by_game) std::transform(list.begin(), list.end(), std::back_inserter(sizes), size_of);
  }
  while (rows.size() < sizes.size()) rows.push_back(std::to_string(rows.size()));
  rows.emplace_back("count");
  sizes.emplace_back();
  return {std::move(rows), std::move(sizes)};
}

inline std::string table_text(const block_table& table, std::vector<column> columns,
                              budget& meter) {
  columns.emplace_back(1, "value");
  for (const big& value : table.values) columns.back().push_back(short_text(value, meter));
  const std::size_t bits = table.counts.size() <= most_columns ? table.counts.size() : 0;
  if (bits != 0) columns.back().emplace_back();
  for (std::size_t bit = bits; bit-- > 0;) {
    column& cells = columns.emplace_back(1, std::to_string(1U << bit));
    for (std::size_t row = 0; row < table.values.size(); ++row)
      cells.emplace_back(table.has_block(row, bit) ? "#" : ".");
    cells.push_back(std::to_string(table.counts[bit]));
  }
  if (table.modulus != 2) return aligned(columns);
  return phrase("{}\n  The nim-sum is {}.",
                {aligned(columns), short_text(ta::nim_sum(table.values).value(), meter)});
}

inline std::string explanation_text(const any_game& game, const position& at, budget& meter) {
  auto why = paid_explanation(game, at, meter);
  std::string text = wrapped(why.theorem);
  if (!why.advice.empty()) text += '\n' + wrapped(why.advice);
  if (why.before) text += "\n\nNow:\n" + table_text(*why.before, labels(game, at, meter), meter);
  if (why.after) {
    const position next = game.after(at, *why.move);
    text += "\n\nAfter the move:\n" + table_text(*why.after, labels(game, next, meter), meter);
  }
  if (why.method != ta::method::misere_quotient) return text;
  std::vector<column> columns = labels(game, at, meter);
  why.images.insert(why.images.begin(), "element");
  columns.push_back(std::move(why.images));
  return phrase("{}\n\n{}\n  The product is {}.", {text, aligned(columns), why.product});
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
  if (why.method != ta::method::misere_quotient) return object.close();
  object.add("images", json::list(why.images, json::text)).add("product", json::text(why.product));
  return object.close();
}

}  // namespace cli
