// Counts allocations. It replaces `operator new`, and so is a program of its own.
#include <doctest/doctest.h>

#include <array>
#include <cstddef>
#include <cstdlib>
#include <takeaway/any_rule.hpp>

namespace {

namespace ta = takeaway;

std::size_t allocations = 0;

/// Once the game has met its largest heap.
template <class Game>
std::size_t allocations_of_winning_moves(const Game& game) {
  constexpr int largest = 2000;
  CHECK(game.heap_values(std::array{largest, 1}).size() == 2);
  const std::size_t before = allocations;
  int wins = 0;
  for (int heap = 0; heap <= largest; ++heap) {
    wins += game.winning_move(std::array{heap, 7, 9, heap / 3}) ? 1 : 0;
  }
  const std::size_t made = allocations - before;
  CHECK(wins > largest / 2);
  return made;
}

}  // namespace

void* operator new(std::size_t bytes) {
  ++allocations;
  return std::malloc(bytes);
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }

TEST_CASE("a winning move allocates nothing once the values are known") {
  CHECK(allocations_of_winning_moves(ta::game{ta::nim{}, ta::misere}) == 0);
  CHECK(allocations_of_winning_moves(ta::game{ta::subtraction{1, 3, 4}}) == 0);
  CHECK(allocations_of_winning_moves(ta::game{ta::octal{"0.77"}}) == 0);
  CHECK(allocations_of_winning_moves(ta::game{ta::parse_rule("kayles")}) == 0);
  CHECK(allocations > 0);
}
