#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "support/errors.hpp"
#include "support/quotients.hpp"
#include "support/rounds.hpp"

namespace quotient_test {

using takeaway::period;
using takeaway::unlimited;
using growth = std::vector<misere_quotient::growth_step>;
using position = std::vector<std::size_t>;

option_list grundys_game_options(std::size_t heap) {
  option_list found;
  for (std::size_t part = 1; 2 * part < heap; ++part) found.push_back({part, heap - part});
  return found;
}

bool predicts_loss(const misere_quotient& quotient, const position& heaps) {
  element product = 0;
  for (const std::size_t heap : heaps) product = quotient.product(product, quotient.image(heap));
  return quotient.is_losing(product);
}

/// Solves every position with at most `most_tokens` by the definition, and compares.
bool agrees_with_search(const rule& game, const misere_quotient& quotient,
                        std::size_t most_tokens) {
  const std::size_t largest =
      quotient.period() ? most_tokens : std::min<std::size_t>(most_tokens, quotient.last_heap());
  // With heaps in decreasing order, every option comes before its position.
  std::vector<std::pair<position, std::size_t>> positions{{{}, 0}};
  std::vector<option_list> options(1);
  for (std::size_t heap = 1; heap <= largest; ++heap) {
    options.push_back(game.options(heap));
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (positions[i].second + heap > most_tokens) continue;
      auto larger = positions[i];
      larger.first.push_back(heap);
      positions.emplace_back(larger.first, larger.second + heap);
    }
  }
  std::set<position> losing;
  for (const auto& entry : positions) {
    const position& heaps = entry.first;
    bool can_move = false;
    bool can_win = false;
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      if (i > 0 && heaps[i] == heaps[i - 1]) continue;
      for (std::size_t move = 0; !can_win && move < options[heaps[i]].size(); ++move) {
        position next = options[heaps[i]][move];
        for (std::size_t j = 0; j < heaps.size(); ++j) {
          if (j != i) next.push_back(heaps[j]);
        }
        std::sort(next.begin(), next.end());
        can_move = true;
        can_win = losing.contains(next);
      }
    }
    const bool loses = can_move && !can_win;
    if (loses) losing.insert(heaps);
    if (loses != predicts_loss(quotient, heaps)) return false;
  }
  return true;
}

bool same(const misere_quotient& a, const misere_quotient& b) {
  bool equal = a.growth() == b.growth() && a.last_heap() == b.last_heap() &&
               a.period() == b.period() && a.p_portion() == b.p_portion() &&
               a.relations() == b.relations();
  for (std::uint64_t heap = 0; equal && heap <= a.last_heap(); ++heap) {
    equal = a.image(heap) == b.image(heap);
  }
  return equal;
}

TEST_CASE("quotients grow as published") {
  // clang-format off
  const std::vector<std::pair<std::string, growth>> published{
      {"0.77", {{1, 2, 1}, {2, 6, 2}, {5, 12, 3}, {9, 18, 6}, {12, 24, 8}, {25, 32, 9},
                {27, 40, 9}}},
      {"0.123", {{1, 2, 1}, {3, 6, 2}, {8, 12, 3}, {9, 20, 5}}},
      {"0.75", {{1, 2, 1}, {2, 6, 2}, {5, 8, 2}}},
      {"0.71", {{1, 2, 1}, {2, 6, 2}, {5, 14, 4}, {8, 36, 9}}},
      {"0.07", {{1, 1, 0}, {2, 2, 1}, {4, 6, 2}, {10, 12, 3}, {14, 24, 5}, {25, 144, 23},
                {27, 176, 28}, {30, 360, 65}, {31, 520, 89}, {32, 552, 93}, {33, 638, 109}}}};
  // clang-format on
  for (const auto& row : published) {
    CAPTURE(row.first);
    CHECK(quotient_of(octal(row.first), 33).growth() == row.second);
  }
  CHECK(quotient_of({nim_options, {}}, 20).growth() ==
        growth{{1, 2, 1}, {2, 6, 2}, {4, 10, 2}, {8, 18, 2}, {16, 34, 2}});
  CHECK(predicts_loss(quotient_of(octal("0.26"), 31), {13, 17, 31}));
}

TEST_CASE("a proved period extends a quotient to all heaps") {
  const misere_quotient kayles = quotient_of(octal("0.77"), unlimited);
  CHECK(kayles.order() == 40);
  CHECK(kayles.p_portion().size() == 9);
  CHECK(kayles.period() == period{71, 12});
  CHECK(kayles.image(1'200'000'000'000'071) == kayles.image(71));
  CHECK(quotient_of(octal("0.123"), unlimited).period() == period{5, 5});
  CHECK(quotient_of(octal("0.0"), unlimited).period() == period{0, 1});
}

TEST_CASE("a quotient's period is reported only once it is proved") {
  CHECK_FALSE(quotient_of(octal("0.77"), 2 * (71 + 12) + 1).period());
  CHECK(quotient_of(octal("0.77"), 2 * (71 + 12) + 2).period());
  CHECK_FALSE(quotient_of({octal("0.77").options, std::nullopt}, 200).period());
  // Heaps 0 to 9 all map to the identity.
  CHECK(quotient_of(octal("0.0000000003"), unlimited).period() == period{0, 20});
}

TEST_CASE("a quotient can grow at a large heap") {
  const auto options = [](std::size_t heap) {
    option_list found{heap == 1 ? position{} : position{heap - 1}};
    if (heap >= 20'000) found.push_back(heap == 20'000 ? position{} : position{heap - 20'000});
    return found;
  };
  const misere_quotient quotient = quotient_of({options, move_bounds{20'000, 1}}, unlimited);
  CHECK(quotient.growth() == growth{{1, 2, 1}, {20'000, 6, 2}});
  CHECK(quotient.period() == period{0, 20'001});
}

TEST_CASE("quotients of random codes agree with search") {
  std::mt19937 random(2025);
  int checked_beyond_proof = 0;
  for (int round = 0; round < rounds(120); ++round) {
    const unsigned digit_bound = 4U << (round % 3);
    std::vector<unsigned> digits{random() % 8 == 0 ? 4U : 0U};
    for (auto left = 1 + random() % 4; left > 0; --left) {
      digits.push_back(static_cast<unsigned>(random() % digit_bound));
    }
    CAPTURE(round);
    const rule game = from_digits(digits);
    const misere_quotient quotient = quotient_of(game, 60, {.max_work = 5'000'000});
    constexpr std::size_t tokens = 20;
    CHECK(agrees_with_search(game, quotient, tokens));
    if (!quotient.period()) continue;
    if (quotient.last_heap() < tokens) ++checked_beyond_proof;

    const misere_quotient unfolded = quotient_of({game.options, std::nullopt}, 90);
    REQUIRE(unfolded.growth() == quotient.growth());
    bool same_images = true;
    for (std::uint64_t heap = 0; heap <= 90; ++heap) {
      same_images = same_images && unfolded.image(heap) == quotient.image(heap);
    }
    CHECK(same_images);
  }
  CHECK(checked_beyond_proof >= rounds(20));
}

TEST_CASE("quotients of rules without a code agree with search") {
  for (const rule& game : {rule{nim_options, {}}, rule{grundys_game_options, {}}}) {
    const misere_quotient quotient = quotient_of(game, 26);
    REQUIRE(quotient.last_heap() == 26);
    CHECK(agrees_with_search(game, quotient, 26));
  }
}

TEST_CASE("a quotient checks its arguments") {
  const misere_quotient quotient = quotient_of(octal("0.77"), 4);
  CHECK_ERROR(takeaway::input_error, "proved up to heap 4", quotient.image(5));
  CHECK_ERROR(takeaway::input_error, "negative", quotient.image(-1));
  CHECK_ERROR(takeaway::input_error, "no element 6", quotient.product(0, 6));
  CHECK_ERROR(takeaway::input_error, "no element 6", quotient.product(6, 0));
  CHECK_ERROR(takeaway::input_error, "no element 6", quotient.is_losing(6));
  CHECK_ERROR(takeaway::input_error, "no element 6", quotient.name(6));
}

TEST_CASE("before any work, the quotient is that of the empty heap") {
  const misere_quotient quotient = quotient_of(octal("0.77"), 9, {.max_work = 0});
  CHECK(quotient.order() == 1);
  CHECK(quotient.last_heap() == 0);
  CHECK(quotient.growth().empty());
  CHECK_FALSE(predicts_loss(quotient, {0, 0}));
}

TEST_CASE("an infinite quotient stops at either limit with what was proved") {
  for (const char* code : {"0.26", "4.7", "0.6", "0.3102"}) {
    CAPTURE(code);
    const rule game = octal(code);
    for (const takeaway::settings& limits :
         {takeaway::settings{.max_work = 20'000'000}, takeaway::settings{.max_bytes = 1 << 20}}) {
      builder_for builder(game);
      CHECK_FALSE(extend(builder, unlimited, limits));
      CHECK(builder.book.bytes() <= limits.max_bytes);
      CHECK(builder.result().last_heap() >= 11);
      CHECK(same(builder.result(), quotient_of(game, builder.result().last_heap())));
    }
  }
}

TEST_CASE("a quotient resumed after every kind of stop is the same") {
  const rule kayles = octal("0.77");
  const misere_quotient expected = quotient_of(kayles, unlimited);

  builder_for by_work(kayles);
  for (std::uint64_t work = 0; !extend(by_work, unlimited, {.max_work = work});) work += 97;
  CHECK(same(by_work.result(), expected));

  builder_for by_memory(kayles);
  for (std::uint64_t bytes = 0; !extend(by_memory, unlimited, {.max_bytes = bytes});) bytes += 997;
  CHECK(same(by_memory.result(), expected));

  const rule dawson = octal("0.07");
  builder_for cancelled(dawson);
  const auto cancel = [](const takeaway::progress&) { return false; };
  CHECK_FALSE(extend(cancelled, 33, {.on_progress = cancel}));
  CHECK(extend(cancelled, 33, {}));
  CHECK(same(cancelled.result(), quotient_of(dawson, 33)));
}

}  // namespace quotient_test
