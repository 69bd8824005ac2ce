// From the fields of Explore to what it plots.
#pragma once

#include <cstdint>
#include <string>

#include "pairs.hpp"
#include "rule_words.hpp"
#include "sequence.hpp"

namespace web {

/// The fields, as they were typed.
struct question {
  std::string rule;
  std::string last;
  std::string ending;
  std::string plot;  ///< "values" or "pairs"
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(question, rule, last, ending, plot)

/// A rule that is not one on single heaps has no values to plot, and gets its pairs in any case.
inline json explore(const question& asked) {
  const any_game game = new_game(asked.rule, asked.ending);
  const bool is_misere = game.play().is_misere();
  const bool plots_pairs =
      asked.plot == "pairs" || !game.rule().is_on_heaps() || game.rule().terms().size() > 1;
  if (plots_pairs) from_field("rule", [&] { check_pairs(game); });
  json plot = from_field("last", [&] {
    const std::uint64_t most = plots_pairs ? 1000 : is_misere ? 100'000 : 10'000'000;
    const auto last = ta::parse_number<std::uint64_t>(asked.last, "the last heap");
    if (last < 1 || last > most)
      throw ta::input_error("the last heap of this plot must be from 1 to " + std::to_string(most));
    try {
      if (plots_pairs) return pairs_json(game, last);
      return is_misere ? misere_values_json(game, last) : normal_values_json(game.rule(), last);
    } catch (const ta::limit_error& limit) {
      throw field_error("last", std::string("choose a smaller heap, as ") + limit.what());
    }
  });
  plot["rules"] = rules_json(game.rule(), "one row");
  plot["notation"] = notation_of(game.rule());
  plot["isMisere"] = is_misere;
  return plot;
}

}  // namespace web
