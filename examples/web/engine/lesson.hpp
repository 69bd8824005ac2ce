// The library's explanation of a position, laid out for the page.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "picks.hpp"
#include "rule_words.hpp"
#include "takeaway/analysis.hpp"

namespace web {

/// One line for each heap or, in a sum with a game on a whole position, for each game.
inline json line_headings(const board& shown) {
  json lines = json::array();
  if (shown.game.rule().as<ta::any_compound>() == nullptr) {
    for (const row& each : shown.rows) {
      lines.push_back({{"name", each.name}, {"size", std::to_string(each.size)}});
    }
  } else {
    for (const ta::any_rule& term : shown.game.rule().terms()) {
      lines.push_back({{"name", title_of(term)}, {"size", nullptr}});
    }
  }
  return lines;
}

/// The largest block comes first. `least_columns` keeps the table from shrinking under a pick.
inline json table_json(const board& shown, const ta::block_table<std::uint64_t>& table,
                       std::size_t least_columns) {
  const std::size_t width = std::max({table.counts.size(), least_columns, std::size_t{1}});
  json lines = line_headings(shown);
  json columns = json::array();
  for (std::size_t line = 0; line < table.values.size(); ++line) {
    lines[line]["value"] = std::to_string(table.values[line]);
  }
  for (std::size_t column = width; column-- > 0;) {
    const std::size_t count = column < table.counts.size() ? table.counts[column] : 0;
    columns.push_back(
        {{"power", column}, {"count", count}, {"isBalanced", table.is_balanced(column)}});
    for (std::size_t line = 0; line < table.values.size(); ++line) {
      lines[line]["blocks"].push_back(table.has_block(line, column));
    }
  }
  return {{"lines", lines}, {"columns", columns}, {"modulus", table.modulus}};
}

inline json quotient_json(const board& shown, const std::vector<std::string>& elements,
                          const std::string& product) {
  json lines = line_headings(shown);
  for (std::size_t line = 0; line < elements.size(); ++line) {
    lines[line]["element"] = elements[line];
  }
  return {{"lines", lines}, {"product", product}};
}

/// A lone pile that never splits is best taught by the sizes to leave. Empty in any other game.
inline std::string advice_for_pile(const board& now) {
  if (!now.game.rule().is_on_heaps() || now.rows.size() != 1 || now.rows[0].size > most_drawn)
    return "";
  const auto code = code_of(now.game.rule());
  if (code && (code->all_bits() & splits_row) != 0) return "";
  std::vector<std::string> sizes;
  for (std::uint64_t size = 0; size < now.rows[0].size; ++size) {
    if (now.game.outcome(position{{size}}) == ta::outcome::loss)
      sizes.push_back(std::to_string(size));
  }
  if (sizes.empty() || now.game.is_over(now.at)) return "";
  return "To win, leave a size that loses: " + listed(sizes, " or ") +
         (now.game.winning_move(now.at) ? "." : ". But there is no such move here.");
}

/// The advice for a move from `now`, beside the verdict and the table of `shown`, which is `now` or
/// what a move would leave. Null if they cannot be had at a glance.
inline json lesson_json(const board& now, const board& shown) {
  const auto explained = [&](const board& each) {
    return now.game.attempt(glance, [&] { return ta::explain(now.game, each.at); });
  };
  // In this order, as a quotient that grows for the larger heaps may rename its elements.
  const auto why_now = explained(now);
  const auto why = shown.at == now.at ? why_now : explained(shown);
  if (!why) return nullptr;
  json lesson{{"theorem", why->theorem},
              {"advice", why_now ? why_now->advice : ""},
              {"isSwitch", why_now && why_now->endgame_switch},
              {"moverWins", why->outcome == ta::outcome::win},
              {"table", nullptr},
              {"quotient", nullptr}};
  if (const std::string simpler = advice_for_pile(now); !simpler.empty())
    lesson.update({{"advice", simpler}, {"isSwitch", false}});
  if (why->before) {
    const bool has_table_now = why_now && why_now->before;
    lesson["table"] =
        table_json(shown, *why->before, has_table_now ? why_now->before->counts.size() : 0);
  }
  if (!why->images.empty()) lesson["quotient"] = quotient_json(shown, why->images, why->product);
  return lesson;
}

}  // namespace web
