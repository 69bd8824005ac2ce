// takeaway: exact answers and opponents for take-away games. This header has everything but the
// big integers of big.hpp, and needs only the standard library.
//
//   takeaway::game marienbad{takeaway::nim{}, takeaway::misere};
//   marienbad.outcome({1, 3, 5, 7});       // outcome::loss, for the player to move
//   marienbad.winning_move({1, 3, 5, 6});  // take 1 from heap 0
//
// - Every answer is proved. What needs more than `settings` allow raises `limit_error`.
// - Bad input raises `input_error`, which names the cause.
// - After an error, a position that was passed in is unchanged, and the object stays usable.
// - To raise is to throw or, without exceptions, to call the handler of base/errors.hpp.
// - No heap size wraps or narrows silently, and the checks stay on in release builds.
// - That handler is the only mutable global state. A seed gives the same moves on every platform.
#pragma once

#include "takeaway/platform/enter.hpp"

#include <string_view>

#include "takeaway/analysis.hpp"
#include "takeaway/coin_turning.hpp"
#include "takeaway/compound.hpp"
#include "takeaway/game.hpp"
#include "takeaway/graph.hpp"
#include "takeaway/grundy.hpp"
#include "takeaway/misere.hpp"
#include "takeaway/nimber.hpp"
#include "takeaway/outcome_table.hpp"
#include "takeaway/strategies.hpp"

namespace takeaway {

inline constexpr std::string_view version = "1.2.0";

}  // namespace takeaway

#include "takeaway/platform/leave.hpp"
