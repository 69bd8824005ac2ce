// Single questions: nim-sums, winning moves, misère quotients, nimber products and users' tasks.
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "support/tasks.hpp"
#include "timing.hpp"

namespace {

namespace ta = takeaway;
using benchmark::kMicrosecond;
using benchmark::kMillisecond;
using benchmark::kNanosecond;

void add_latencies() {
  const auto xor_loop = [](const auto& heaps) {
    int sum = 0;
    for (const int heap : heaps) sum ^= heap;
    return sum;
  };
  const auto nim_sum = [](const auto& heaps) { return ta::nim_sum(heaps).value(); };
  const auto move_in = [](auto game) {
    return [game](const auto& heaps) { return game.winning_move(heaps); };
  };
  const ta::game kayles{ta::any_heap_rule(ta::octal{"0.77"})};
  for (const std::size_t count : {4U, 200'000U}) {
    const std::vector<int> heaps = tasks::random_numbers(count, 1'000'000'000);
    const std::string size = count == 4 ? "small/" : "many/";
    time_on("nim_sum/" + size + "xor_loop", kNanosecond, heaps, xor_loop);
    time_on("nim_sum/" + size + "library", kNanosecond, heaps, nim_sum);
    time_on("winning_move/" + size + "nim", kNanosecond, heaps, move_in(ta::game{ta::nim{}}));
    time_on("winning_move/" + size + "nim_at_run_time", kNanosecond, heaps,
            move_in(ta::game{ta::parse_rule("nim")}));
    time_on("winning_move/" + size + "kayles", kNanosecond, heaps, move_in(kayles));
  }
  const std::vector<ta::big> huge{(ta::big{1} << 332'200) + 5, ta::big{3} << 332'190, 12};
  time_on("nim_sum/huge/library", kMicrosecond, huge, nim_sum);
  time_on("winning_move/huge/nim", kMicrosecond, huge, move_in(ta::game{ta::nim{}}));
  time_on("winning_move/huge/kayles", kMicrosecond, huge, move_in(kayles));
}

void add_quotients_and_nimbers() {
  time_it("quotient/kayles", kMillisecond,
          [] { return ta::find_quotient(ta::octal{"0.77"}).quotient.order(); });
  time_it("quotient/0.07_to_33", kMillisecond,
          [] { return ta::find_quotient(ta::octal{"0.07"}, 33).quotient.order(); });
  std::vector<ta::nimber> factors(2000);
  ta::rng source{1};
  for (ta::nimber& factor : factors) factor = ta::nimber{source()};
  time_on("nimber/1000_products", kMicrosecond, factors, [](const auto& given) {
    ta::nimber sum;
    for (std::size_t i = 0; i < 1000; ++i) sum += given[2 * i] * given[2 * i + 1];
    return sum;
  });
  time_on("nimber/1000_chained_products", kMicrosecond, factors, [](const auto& given) {
    ta::nimber product{1};
    for (std::size_t i = 0; i < 1000; ++i) product = product * given[i];
    return product;
  });
}

/// Wythoff's game with a knight's moves too.
struct maharaja {
  using heaps = std::vector<std::uint64_t>;

  static bool for_each_move(const heaps& at, auto visit) {
    for (std::size_t heap = 0; heap < 2; ++heap) {
      for (std::uint64_t take = 1; take <= at[heap]; ++take) {
        if (!visit({heap, take})) return false;
      }
    }
    for (std::uint64_t take = 1; take <= at[0] && take <= at[1]; ++take) {
      if (!visit({0, take, {}, {{1, take}}})) return false;
    }
    if (at[0] >= 1 && at[1] >= 2 && !visit({0, 1, {}, {{1, 2}}})) return false;
    return at[0] < 2 || at[1] < 1 || visit({0, 2, {}, {{1, 1}}});
  }
  static void apply(heaps& at, const ta::heap_move<std::uint64_t>& move) {
    at[move.heap] -= move.take;
    for (const auto& more : move.also) at[more.heap] -= more.take;
  }
};

auto maharaja_by_loops(std::size_t most) {
  std::vector<std::vector<char>> lost(most + 1, std::vector<char>(most + 1));
  for (std::size_t a = 0; a <= most; ++a) {
    for (std::size_t b = 0; b <= most; ++b) {
      bool wins = false;
      for (std::size_t take = 1; take <= a && !wins; ++take) wins = lost[a - take][b] != 0;
      for (std::size_t take = 1; take <= b && !wins; ++take) wins = lost[a][b - take] != 0;
      for (std::size_t take = 1; take <= a && take <= b && !wins; ++take)
        wins = lost[a - take][b - take] != 0;
      wins = wins || (a >= 1 && b >= 2 && lost[a - 1][b - 2] != 0) ||
             (a >= 2 && b >= 1 && lost[a - 2][b - 1] != 0);
      lost[a][b] = wins ? 0 : 1;
    }
  }
  return lost;
}

void add_counts() {
  const auto count = [](const std::string& name, const ta::position_range& range,
                        std::uint64_t modulus) {
    time_it("count/" + name, kMillisecond, [=] {
      return ta::count_positions(ta::game{ta::nim{}}, ta::outcome::win, range, modulus);
    });
  };
  count("listed_sizes", {.most_heaps = 200'000, .sizes = tasks::random_numbers(50'000, 65'535)},
        998'244'353);
  count("distinct", {.heaps = 10'000'000, .distinct = true, .bits = 10'000'000}, 1'000'000'007);
  std::vector<std::uint64_t> counts;
  for (std::uint64_t n = 123'456'787'654'321; n > 0; n /= 2) counts.push_back(n - n / 2);
  count("per_value", {.heaps = 3, .per_value = counts}, 1'234'567'890);
  time_it("lost/maharaja", kMillisecond,
          [] { return ta::losing_positions(ta::game{maharaja{}}, {400, 400}); });
  time_it("lost/maharaja_by_loops", kMillisecond, [] { return maharaja_by_loops(400); });
}

void add_tasks() {
  const std::vector<int> heaps = tasks::random_numbers(200'000, 1'000'000'000);
  const auto task = [](const std::string& name, const auto& work) {
    time_it("task/" + name, kMillisecond, work);
  };
  task("nim", [=] { return tasks::nim_is_won(heaps); });
  task("take_1_to_3", [=] { return tasks::take_range_is_won(1, 3, heaps); });
  task("take_range", [=] { return tasks::take_range_is_won(12'345'678, 1'000'000'000, heaps); });
  task("staircase", [=] { return tasks::staircase_is_won(heaps); });
  task("wins_and_losses", [amounts = tasks::random_numbers(100, 1000)] {
    return tasks::wins_and_losses(amounts, 1'000'000);
  });
  task("grundys_game", [] { return tasks::grundys_game_to(1'000'000).bytes(); });
  task("cards/1..2000", [] { return tasks::cards_to_remove(1, 2000, 2000); });
  task("cards/3..9", [] { return tasks::cards_to_remove(3, 9, 2000); });
  task("count/dawsons_kayles", [] { return tasks::won_single_heaps_of_dawsons_kayles(1'000'000); });
  task("count/squares", [] { return tasks::lost_sorted_triples_of_squares(100'000); });
  task("count/divisors", [] { return tasks::won_ordered_triples_of_divisors(10'000); });
  task("count/multisets", [] { return tasks::lost_multisets(50, 10'000'000); });
  task("sum_of_rules", [] {
    return ta::game{ta::sum{ta::take_up_to{3}, ta::take_up_to{5}, ta::take_up_to{7}}}.winning_moves(
        {{9}, {10}, {14}});
  });
  task("one_from_each", [] { return tasks::one_from_each_is_won({10, 10, 10, 10}); });
}

[[maybe_unused]] const bool added =
    (add_latencies(), add_quotients_and_nimbers(), add_counts(), add_tasks(), true);

}  // namespace
