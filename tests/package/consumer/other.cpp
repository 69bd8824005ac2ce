#ifdef TAKEAWAY_WITH_BOOST
#include <takeaway/big.hpp>
using heap = takeaway::big;
#else
#include <takeaway/takeaway.hpp>
using heap = int;
#endif

bool coins_are_lost(int coins) {
  const takeaway::game game{takeaway::take_up_to{3}, takeaway::misere};
  return game.outcome({heap{coins}}) == takeaway::outcome::loss;
}
