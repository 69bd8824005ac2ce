// Raises an error in the way that its argument names. handler.bats builds it without exceptions.
#include <cstdlib>
#include <iostream>
#include <string_view>
#include <takeaway/nim.hpp>

namespace {

void hear(const takeaway::error& fault) {
  std::cout << "heard: " << fault.what() << '\n' << std::flush;
}

void hear_and_exit(const takeaway::error& fault) {
  hear(fault);
  std::exit(7);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view way = argc > 1 ? argv[1] : "default";
  const takeaway::game nim{takeaway::nim{}, takeaway::normal, {.max_work = 200}};
  if (way == "limit") {
    const auto list_moves = [&] { return nim.moves({1000}); };
    std::cout << "refused: " << nim.attempt(100, list_moves).why().message << '\n' << std::flush;
    list_moves();
  }
  if (way != "default") takeaway::set_error_handler(way == "exits" ? hear_and_exit : hear);
  if (way == "restored") takeaway::set_error_handler(nullptr);
  nim.winning_move({1, -3});
  return 0;
}
