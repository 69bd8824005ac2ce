// Why a position is won or lost: the table of binary blocks, or what stands in its place.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "picks.hpp"
#include "takeaway/analysis.hpp"

namespace web {

inline const char* name_of(ta::method used) {
  switch (used) {
    case ta::method::nim_sum: return "nim-sum";
    case ta::method::bouton_rule: return "bouton";
    case ta::method::misere_quotient: return "quotient";
    case ta::method::closed_form: return "closed-form";
    case ta::method::search: break;
  }
  return "search";
}

/// One line for each heap or, in a sum with a game on a whole position, for each game.
inline json line_headings(const board& shown) {
  json lines = json::array();
  if (shown.game.rule().is_on_heaps()) {
    for (const row& each : shown.rows) {
      lines.push_back({{"name", each.name}, {"size", std::to_string(each.size)}});
    }
  } else {
    for (const ta::any_rule& term : shown.game.rule().terms()) {
      lines.push_back({{"name", term.name()}, {"size", nullptr}});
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
    columns.push_back({{"power", column}, {"count", count}, {"isOdd", count % 2 == 1}});
    for (std::size_t line = 0; line < table.values.size(); ++line) {
      lines[line]["blocks"].push_back(table.has_block(line, column));
    }
  }
  return {{"lines", lines}, {"columns", columns}};
}

inline json quotient_json(const board& shown, const std::vector<std::string>& elements,
                          const std::string& product) {
  json lines = line_headings(shown);
  for (std::size_t line = 0; line < elements.size(); ++line) {
    lines[line]["element"] = elements[line];
  }
  return {{"lines", lines}, {"product", product}};
}

/// Where misère play stands. Until the move that leaves no value above 1, it is as normal play.
inline const char* misere_stage(const ta::explanation<move, std::uint64_t>& why) {
  if (!why.endgame_switch) return "before-switch";
  return why.before->counts.size() > 1 ? "switch" : "after-switch";
}

/// A lone pile that never splits is best taught by the sizes to leave. Null in any other game.
inline json losing_sizes_json(const board& now) {
  const bool is_lone_pile = now.game.rule().is_on_heaps() && now.rows.size() == 1 &&
                            now.rows[0].size <= most_drawn && !now.gestures_for(0).may_split;
  if (!is_lone_pile) return nullptr;
  json sizes = json::array();
  for (std::uint64_t size = 0; size <= now.rows[0].size; ++size) {
    if (now.game.outcome(position{{size}}) == ta::outcome::loss) sizes.push_back(size);
  }
  return sizes;
}

/// The lesson of `shown`, which is `now` or what a picked move would leave. Null if it cannot be
/// had at a glance.
inline json lesson_json(const board& now, const board& shown) {
  const auto why = now.game.attempt(glance, [&] { return ta::explain(now.game, shown.at); });
  if (!why) return nullptr;
  json lesson{{"method", name_of(why->method)},
              {"moverWins", why->outcome == ta::outcome::win},
              {"stage", nullptr},
              {"table", nullptr},
              {"quotient", nullptr},
              {"losingSizes", losing_sizes_json(now)}};
  if (why->before) {
    const auto values = now.game.attempt(glance, [&] { return now.game.heap_values(now.at); });
    const std::size_t columns = values ? ta::block_table(*values).counts.size() : 0;
    lesson["table"] = table_json(shown, *why->before, columns);
  }
  if (why->method == ta::method::bouton_rule) lesson["stage"] = misere_stage(*why);
  if (!why->images.empty()) lesson["quotient"] = quotient_json(shown, why->images, why->product);
  return lesson;
}

}  // namespace web
