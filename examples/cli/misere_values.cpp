#include <cstdint>
#include <vector>

#include "board.hpp"
#include "commands.hpp"
#include "takeaway/analysis/genus_of.hpp"

namespace cli {

std::vector<std::uint64_t> misere_values(const takeaway::any_rule& rule, std::uint64_t first,
                                         std::uint64_t last, const request& asked) {
  const any_game game = game_for(rule, asked);
  return game.as_one_question([&](takeaway::budget& meter) {
    if (!meter.can_afford(last - first)) meter.raise_if_stopped();
    std::vector<std::uint64_t> values;
    for (std::uint64_t count = 0; count <= last - first; ++count) {
      hold(meter, 2 * sizeof(std::uint64_t) * count);
      const position at{{takeaway::big(first + count)}};
      values.push_back(takeaway::genus_of(game, at).misere_value());
    }
    return values;
  });
}

}  // namespace cli
