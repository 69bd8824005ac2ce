#include "takeaway/search/nimber_search.hpp"

#include <array>

#include "search/random_games.hpp"
#include "support/errors.hpp"

namespace nimber_search_test {

namespace ta = takeaway;
using random_games::listed_game;
using ta::detail::nimber_search;

/// The same game with all the facts but a dense index. A negative state is a mirror image, and
/// `a + b * pair` is the sum of a and b.
struct with_facts {
  using state = std::int64_t;
  static constexpr state pair = 1 << 20;
  listed_game game;
  std::vector<std::uint64_t> values = random_games::values_of(game);

  void for_each_option(state at, auto visit) const {
    for (const auto& sum : game.options_of(static_cast<int>(canonical(at)))) {
      state joined = 0;
      for (const int term : sum) joined = joined * pair + term;
      visit(sum.size() == 1 && at % 2 == 0 ? -joined : joined);
    }
  }

  /// It finds one part at a time.
  void for_each_part(state at, auto visit) const {
    if (at >= pair) visit(at / pair);
    visit(at % pair);
  }

  static state canonical(state part) { return part < 0 ? -part : part; }
  static state difficulty(state part) { return part * 7 % 11; }

  std::optional<std::uint64_t> known_value(state part) const {
    if (part >= pair || part % 13 != 0) return std::nullopt;
    return values[static_cast<std::size_t>(part)];
  }
};

struct with_index : listed_game {
  int spread = 1;
  int modulus = 1'000'000'007;

  std::int64_t dense_index(int part) const { return std::int64_t{part} * spread % modulus; }
};

/// Asks again after every stop for work.
template <class Rule>
void check_questions(const Rule& rule, const std::vector<std::uint64_t>& values,
                     const ta::settings& limits, ta::rng& source) {
  using state = typename Rule::state;
  nimber_search<Rule> search(rule, false);
  ta::detail::ledger book;
  for (std::size_t asked = 0; asked < 30; ++asked) {
    const std::size_t a = values.size() / 30 * (asked + 1) - 1;
    const auto b = static_cast<std::size_t>(source.below(a));
    const std::vector<state> sum{static_cast<state>(a), static_cast<state>(b)};
    const std::uint64_t value = values[a] ^ values[b];
    const std::uint64_t guess = source.chance(1, 2) ? value : source.below(4);
    for (int attempts = 0;; ++attempts) {
      ta::budget meter(limits, limits.max_work, book);
      const bool is_right = asked % 3 == 0
                                ? search.value_of(sum, meter) == value
                                : search.has_value(sum, guess, meter) == (guess == value);
      REQUIRE(book.bytes() <= limits.max_bytes);
      REQUIRE((meter.stopped() ? meter.stopped_by() == ta::resource::work : is_right));
      if (!meter.stopped()) break;
      REQUIRE(attempts < 100'000);
    }
  }
}

TEST_CASE("the nimber search equals the mex rule, pruned or not, whatever stops it") {
  ta::rng source(2);
  for (const std::uint64_t most_terms : {1U, 2U, 3U}) {
    for (const std::uint64_t max_work : {ta::unlimited, std::uint64_t{2000}}) {
      const listed_game game = random_games::random_game(source, 3000, 7, most_terms, 200);
      const auto values = random_games::values_of(game);
      check_questions(game, values, {.max_work = max_work}, source);
      check_questions(with_facts{game}, values, {.max_work = max_work}, source);
      check_questions(with_index{game}, values, {.max_work = max_work}, source);
    }
  }
}

TEST_CASE("the nimber search finds values beyond 64") {
  ta::rng source(3);
  const listed_game game = random_games::random_game(source, 210, 900, 2);
  const auto values = random_games::values_of(game);
  REQUIRE(*std::max_element(values.begin(), values.end()) > 70);
  check_questions(game, values, {}, source);
  check_questions(with_index{game}, values, {}, source);
}

TEST_CASE("an index that clashes, or is wild, costs only time") {
  ta::rng source(12);
  const listed_game game = random_games::random_game(source, 1500, 7, 2, 200);
  const auto values = random_games::values_of(game);
  for (const int spread : {0, 1, -1, 97, 999'999'937}) {
    for (const int modulus : {100, 1'000'000'007}) {
      check_questions(with_index{game, spread, modulus}, values, {.max_bytes = 400'000}, source);
    }
  }
}

TEST_CASE("the nimber search stays exact when its table is full") {
  ta::rng source(4);
  const listed_game game = random_games::random_game(source, 6000, 4, 2, 300);
  const auto values = random_games::values_of(game);
  const ta::settings limits{.max_bytes = 60'000};  // each state takes 12 bytes
  nimber_search<listed_game> search(game, false);
  ta::detail::ledger book;
  for (int at = 0; at < 6000; ++at) {
    ta::budget meter(limits, limits.max_work, book);
    REQUIRE(search.value_of(std::vector{at}, meter) == values[static_cast<std::size_t>(at)]);
    REQUIRE((!meter.stopped() && book.bytes() <= limits.max_bytes));
  }
}

/// The same game in large states.
struct with_large_states {
  using state = std::array<int, 250>;
  listed_game game;

  void for_each_option(const state& at, auto visit) const {
    for (const auto& sum : game.options_of(at[0])) {
      std::vector<state> terms;
      terms.reserve(sum.size());
      for (const int term : sum) terms.push_back({term});
      visit(terms);
    }
  }
};

TEST_CASE("large states give the same values, and stand in the ledger") {
  ta::rng source(11);
  const listed_game game = random_games::random_game(source, 1500, 12, 2, 100);
  const auto values = random_games::values_of(game);
  nimber_search<with_large_states> search({game}, false);
  const ta::settings limits;
  ta::budget meter(limits);
  for (int at = 0; at < 1500; at += 100) {
    const std::vector<with_large_states::state> sum{{at}};
    const std::uint64_t value = values[static_cast<std::size_t>(at)];
    REQUIRE(search.has_value(sum, 1, meter) == (value == 1));
    REQUIRE(search.value_of(sum, meter) == value);
  }
  CHECK(meter.book().bytes() > 1'000'000);
}

/// A Nim heap. The search goes down it one token at a time.
struct nim_heap {
  using state = int;

  void for_each_option(int heap, auto visit) const {
    for (int next = 0; next < heap; ++next) visit(next);
  }
};

TEST_CASE("the options of a deep search need not all fit in memory") {
  for (const std::uint64_t max_bytes : {std::uint64_t{1'000'000}, ta::unlimited}) {
    const ta::settings limits{.max_bytes = max_bytes};  // 100,000 options are open at once
    ta::budget meter(limits);
    CHECK(nimber_search<nim_heap>({}, false).value_of(std::vector{450}, meter) == 450);
    CHECK(!meter.stopped());
  }
}

/// A negative state has that many options, and the others have none.
struct one_long_listing {
  using state = int;

  void for_each_option(int at, auto visit) const {
    for (int next = 0; next < -at; ++next) visit(1'000'000 + next);
  }
};

TEST_CASE("a full table gives way to a long listing, and one that is too long is refused") {
  const ta::settings limits{.max_bytes = 600'000};
  nimber_search<one_long_listing> search({}, false);
  ta::budget meter(limits);
  for (int at = 0; at < 30'000; ++at) search.value_of(std::array{at}, meter);
  REQUIRE(meter.book().bytes() > 400'000);
  CHECK(search.value_of(std::array{-5000}, meter) == 1);
  CHECK(!meter.stopped());
  search.value_of(std::array{-50'000}, meter);
  CHECK(meter.stopped_by() == ta::resource::memory);
}

}  // namespace nimber_search_test
