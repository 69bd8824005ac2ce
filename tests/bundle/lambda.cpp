#include <cassert>
#include <cstddef>
#include <takeaway/takeaway.hpp>

int main() {
  // Take at most half of a heap. The lost heaps are 1, 3, 7, 15, ...
  const takeaway::game halving{[](std::size_t heap, auto take) {
    for (std::size_t amount = 1; 2 * amount <= heap; ++amount) take(amount);
  }};
  assert(halving.outcome({63}) == takeaway::outcome::loss);
  assert(halving.winning_move({100})->take == 37);
}
