#include <cassert>
#include <takeaway/takeaway.hpp>
#include <vector>
using namespace takeaway;

// Short names such as these must not meet the library's abbreviations.
#define Aa 1
const int Ba = 3;

int main() {
  const game marienbad{nim{}, misere};
  std::vector<long long> sum{Aa, Ba, 5, 6};
  marienbad.apply(sum, *marienbad.winning_move(sum));
  assert(marienbad.outcome(sum) == outcome::loss);
  assert(game{take_up_to{3}}.winning_move({1'000'000'000'002})->take == 2);
  assert((game{take_range{2, 5}}.grundy({9}) == nimber{1}));
}
