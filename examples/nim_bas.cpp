// NIM.BAS on the library: one pile of coins, and whoever takes the last one loses.
//
// The original's code ends the game differently from what its screen says: whoever faces one coin
// or none loses, so a player who takes all that is left wins. --as-listed plays that way.
#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <string_view>

#include "ask.hpp"
#include "takeaway/takeaway.hpp"

namespace ta = takeaway;

namespace {

void draw(int pile, int human, int computer) {
  const auto row = [](const char* owner, int coins) {
    std::cout << owner << std::string(static_cast<std::size_t>(coins), 'o') << " (" << coins
              << ")\n";
  };
  row("\nPile:     ", pile);
  row("Yours:    ", human);
  row("Mine:     ", computer);
}

}  // namespace

int main(int argc, char** argv) {
  const bool as_listed = argc == 2 && std::string_view(argv[1]) == "--as-listed";
  if (argc > 1 && !as_listed) {
    std::cerr << "usage: nim_bas [--as-listed]\n";
    return 2;
  }

  std::cout << "NIM. We take coins from a pile in turn. Whoever has to take the last coin loses.\n";
  const auto coins = ask("How many coins", 4, 50);
  const auto most = coins ? ask("How many at most in one turn", 2, *coins - 1) : std::nullopt;
  const auto starter = most ? ask("Who starts, 1 you or 2 the computer", 1, 2) : std::nullopt;
  if (!starter) return 0;

  const ta::game game{ta::take_up_to{*most}, ta::misere};
  ta::gw_basic_rnd rnd;
  std::array pile{*coins};
  int human = 0;
  int computer = 0;
  bool human_moves = *starter == 1;
  draw(pile[0], human, computer);
  while (pile[0] > (as_listed ? 1 : 0)) {
    if (human_moves) {
      const auto take = ask("How many do you take", 1, std::min(*most, pile[0]));
      if (!take) return 0;
      game.apply(pile, {.heap = 0, .take = *take});
      human += *take;
    } else {
      const auto move = ta::nim_bas{}(game, pile, rnd);
      std::cout << "I take " << move->take << ". Press Enter.\n" << std::flush;
      if (std::string pause; !std::getline(std::cin, pause)) return 0;
      game.apply(pile, *move);
      computer += move->take;
    }
    draw(pile[0], human, computer);
    human_moves = !human_moves;
  }
  std::cout << (human_moves != as_listed ? "You win!\n" : "I win!\n");
  return 0;
}
