#include <cstdint>
#include <vector>

#include "board.hpp"
#include "commands.hpp"
#include "takeaway/analysis/genus_of.hpp"

namespace cli {

std::vector<std::uint64_t> misere_values(const takeaway::any_rule& rule, std::uint64_t first,
                                         std::uint64_t last, const request& asked) {
  const any_game game = game_for(rule, asked);
  const bool is_on_pairs = rule.as<takeaway::wythoff>() != nullptr;
  return game.as_one_question([&](takeaway::budget& meter) {
    if (!meter.can_afford(last - first)) meter.raise_if_stopped();
    std::vector<std::uint64_t> values;
    const auto add = [&](const position& at) {
      hold(meter, 2 * sizeof(std::uint64_t) * values.size());
      values.push_back(takeaway::genus_of(game, at).misere_value());
    };
    for (takeaway::big a = first; a <= last; ++a) {
      if (!is_on_pairs) add({std::vector<takeaway::big>(1, a)});
      for (takeaway::big b = first; is_on_pairs && b <= last; ++b)
        add({std::vector<takeaway::big>{a, b}});
    }
    return values;
  });
}

}  // namespace cli
