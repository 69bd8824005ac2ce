// A program of two files that uses the library as its users do.
#include <takeaway/takeaway.hpp>

bool coins_are_lost(int coins);

int main() {
  const takeaway::game marienbad{takeaway::nim{}, takeaway::misere};
  return marienbad.winning_move({1, 3, 5, 6})->take == 1 && coins_are_lost(21) ? 0 : 1;
}
