// Asks one question of each feature, and runs every kernel. It is what CI builds where the whole
// tests would take too long: on other targets, and optimised with each compiler.
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <takeaway/takeaway.hpp>
#include <tuple>
#include <vector>

namespace every_feature {

namespace ta = takeaway;
using heaps = std::vector<int>;

/// Take 1 or 2, as a game on states.
struct countdown {
  using state = int;

  void for_each_option(int count, auto visit) const {
    if (count >= 1) visit(count - 1);
    if (count >= 2) visit(count - 2);
  }
};

template <class Game, class Position>
void check_win(const Game& game, const Position& at) {
  assert(game.outcome(game.after(at, game.winning_move(at).value())) == ta::outcome::loss);
}

void games() {
  check_win(ta::game{ta::nim{}, ta::misere}, heaps{1, 3, 5, 6});
  check_win(ta::game{ta::subtraction{1, 3, 4}}, heaps{10, 12, 7});
  check_win(ta::game{ta::fixed_subtraction<1, 3, 4>{}}, heaps{10, 12, 7});
  check_win(ta::game{ta::octal{"0.77"}, ta::misere}, heaps{1'000'000});
  check_win(ta::game{ta::parse_rule("wythoff")}, heaps{7, 12});
  check_win(ta::game{countdown{}, ta::misere}, 30);
  check_win(ta::game{ta::coins::twins{}}, heaps{1, 2});
  check_win(ta::game{ta::compound{ta::nim{}, countdown{}}}, std::tuple{heaps{2}, 4});
  const auto up_to_half = [](std::size_t heap, auto take) {
    for (std::size_t amount = 1; 2 * amount <= heap; ++amount) take(amount);
  };
  assert(ta::game{up_to_half}.winning_move({100})->take == 37);
  assert((ta::graph_table{ta::graph{2, {{0, 1}, {1, 0}}}}[0] == ta::verdict::draw));
}

void kernels() {
  for (const char* name : {"0.6", "0.007", "0.104", "sub:2,5,7", "sub:3,700,9000", "sub:squares"}) {
    const auto checksum = [&](ta::kernel kernel) {
      const ta::settings chosen{.kernel = kernel, .use_period = false};
      return ta::grundy_stream(ta::parse_rule(name), chosen).checksum(25'000);
    };
    assert(checksum(ta::kernel::automatic) == checksum(ta::kernel::scalar));
    assert(!is_supported(ta::kernel::avx2) ||
           checksum(ta::kernel::avx2) == checksum(ta::kernel::scalar));
  }
  assert((ta::outcome_table{ta::subtraction{1, 3, 4}, 7000}[7000] == ta::outcome::loss));
}

void tables() {
  std::stringstream file;
  ta::save_checkpoint(ta::grundy_table{ta::octal{"0.6"}, 40'000}, file);
  const ta::grundy_table officers = ta::load_checkpoint(ta::octal{"0.6"}, file);
  assert(ta::statistics_of(officers, 40'000).last_rare == 20'627);
  assert((ta::find_period(ta::octal{"0.77"}).proved == ta::period{71, 12}));
  assert(ta::find_quotient(ta::octal{"0.77"}).quotient.order() == 40);
  assert(inverse(ta::nimber{2}) == ta::nimber{3});
}

void analysis_and_opponents() {
  const ta::game nim{ta::nim{}, ta::misere};
  const heaps marienbad{1, 3, 5, 7};
  assert(ta::explain(nim, marienbad).method == ta::method::bouton_rule);
  assert(ta::losing_positions(nim, marienbad).size() == 20);
  assert(ta::count_positions(nim, ta::outcome::loss, {2, 2, 9}, 1000) == 8);
  assert(ta::genus_of(nim, heaps{2}).text() == "2^20");
  const ta::any_strategy perfect = ta::parse_strategy("optimal");
  assert(ta::play_match(nim, marienbad, ta::hard, perfect, 5, 1).wins == 0);
  assert(ta::win_probability(nim, marienbad, ta::random{}, ta::optimal{}) == 0);
}

}  // namespace every_feature

int main() {
  every_feature::games();
  every_feature::kernels();
  every_feature::tables();
  every_feature::analysis_and_opponents();
  return 0;
}
