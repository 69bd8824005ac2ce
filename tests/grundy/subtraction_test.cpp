// The methods for the Grundy values of subtraction sets, against the definition.
#include <doctest/doctest.h>

#include "support/amount_lists.hpp"
#include "takeaway/grundy.hpp"
#include "takeaway/sequence/subtraction_generator.hpp"

namespace subtraction_test {

using namespace amount_lists;
using ta::detail::value_store;

struct methods : ta::detail::subtraction_methods<> {
  explicit methods(ta::detail::run_span runs) {
    const ta::settings chosen;
    ta::budget meter(chosen);
    REQUIRE(set_up(runs, meter));
  }

  bool extend(value_store& values, std::size_t size, ta::budget& meter) {
    return values.reserve(size, meter) && subtraction_methods::extend(values, size, meter);
  }
};

/// How many of the first values are right.
std::size_t agreed(const value_store& values, const list& expected, std::size_t skipped = 0) {
  std::size_t heap = 0;
  while (heap < values.size() && values[heap] == expected[skipped + heap]) ++heap;
  return heap;
}

bool extend(methods& method, value_store& values, std::size_t size,
            const ta::settings& chosen = {}) {
  ta::budget meter(chosen);
  return method.extend(values, size, meter);
}

/// Returns the largest value.
std::size_t check_kernels(const list& amounts, std::size_t size) {
  INFO(amounts.size(), " amounts up to ", amounts.empty() ? 0 : amounts.back());
  const list expected = grundy_values(amounts, size);
  std::vector<std::uint64_t> steps;
  for (const ta::kernel kernel : supported_kernels()) {
    const ta::settings chosen{.kernel = kernel};
    ta::budget meter(chosen);
    value_store values;
    REQUIRE(methods(runs_of(amounts)).extend(values, size, meter));
    REQUIRE(agreed(values, expected) == size);
    steps.push_back(meter.work_done());
    CHECK(steps.back() == steps.front());
  }
  return *std::max_element(expected.begin(), expected.end());
}

TEST_CASE("subtraction sets of up to seven amounts") {
  for (unsigned bits = 0; bits < 256; ++bits) {
    check_kernels(
        all_where(8, [bits](std::size_t take) { return ((bits >> (take - 1)) & 1) != 0; }), 70);
  }
  ta::rng source{1};
  for (const std::size_t most : list{12, 70, 8192, 20'000})
    check_kernels(drawn(source, 7, most), 25'000);
}

TEST_CASE("subtraction sets with amounts at the edges of words, tiles and sections") {
  check_kernels({1, 63, 64, 65, 127, 1022, 1023, 1024, 1025, 1031, 2047, 2048}, 12'000);
  check_kernels({2, 1023, 131'071, 131'072, 131'073, 131'079, 262'144}, 400'000);
  check_kernels({1024, 9000}, 30'000);
}

TEST_CASE("subtraction sets of every density") {
  ta::rng source{2};
  check_kernels(drawn(source, 12, 40), 5000);
  check_kernels(drawn(source, 200, 300), 5000);
  check_kernels(drawn(source, 60, 5000), 20'000);
  check_kernels(drawn(source, 45, 250'000), 300'000);
  check_kernels(primes(9000), 9000);
  CHECK(check_kernels(drawn(source, 1500, 9000), 12'000) > 255);
}

/// Returns how many values the lists gave. They get little work at a time, and then more.
std::size_t check_lists(const list& amounts, std::size_t size) {
  const list expected = grundy_values(amounts, size);
  const ta::settings ample;
  ta::budget meter(ample);
  ta::detail::residue_lists<> lists;
  value_store values;
  REQUIRE((lists.set_up(runs_of(amounts), meter) && values.reserve(size, meter)));
  bool goes_on = true;
  for (ta::settings chosen{.max_work = 1}; goes_on && values.size() < size; chosen.max_work *= 2) {
    ta::budget brief(chosen);
    goes_on = lists.extend(values, std::min(size, 2 * values.size() + 3), brief);
  }
  CHECK(agreed(values, expected) == values.size());
  return values.size();
}

TEST_CASE("subtraction sets that are dense in their residue classes") {
  CHECK(check_lists(primes(9000), 20'000) == 20'000);
  CHECK(check_lists(joined(primes(9000), {56, 4000}), 9000) == 9000);
  ta::rng source{7};
  for (const std::size_t modulus : list{2, 3, 5}) {
    const auto is_drawn = [&](std::size_t n) { return n % modulus == 1 && source.below(3) == 0; };
    CHECK(check_lists(joined(all_where(8400, is_drawn), {2, 60, 8300}), 10'000) == 10'000);
  }
}

TEST_CASE("the lists give way to the layers where the values are many or the walks long") {
  CHECK(check_lists(joined(all_where(8400, [](std::size_t n) { return n % 32 == 1; }), {2, 60}),
                    9000) < 9000);
  const list amounts =
      all_where(8400, [](std::size_t n) { return n <= 200 || (n % 31 != 0 && n % 16 == 1); });
  CHECK(check_lists(amounts, 9000) < 9000);
  const ta::grundy_table table(ta::subtraction(amounts), 9000, {.use_period = false});
  const list expected = grundy_values(amounts, 9001);
  for (std::size_t heap = 0; heap <= 9000; ++heap) REQUIRE(table[heap].value() == expected[heap]);
}

TEST_CASE("a subtraction set that reaches back over several stretches") {
  check_kernels({1, 4, 3000, 1'100'000}, 1'300'000);
}

TEST_CASE("subtraction sets with long runs, or with more values than layers") {
  check_kernels(joined(between(2, 700), joined({900}, between(1500, 1600))), 4000);
  check_kernels(joined({1, 4, 5, 6}, between(8, 5000)), 5000);
  // Each value is new until the first amount that is missing, and nearly so after it.
  const list most =
      joined(between(1, 2100), all_where(2400, [](std::size_t n) { return n % 2 == 0; }));
  CHECK(check_kernels(most, 3000) > ta::detail::value_layers<>::most_values);
}

std::vector<list> one_set_for_each_method() {
  ta::rng source{3};
  return {{2, 5, 7}, joined(between(3, 90), {200}), squares(20'000), drawn(source, 600, 9000)};
}

TEST_CASE("subtraction values go on in any steps, and from the last values of another store") {
  for (const list& amounts : one_set_for_each_method()) {
    const list expected = grundy_values(amounts, 24'000);
    methods method(runs_of(amounts));
    value_store values;
    for (const std::size_t edge : list{8, 512, 1536, 2560, 9000, 21'001}) {
      for (std::size_t size = edge - 3; size <= edge + 3; ++size)
        REQUIRE(extend(method, values, size));
    }
    CHECK(agreed(values, expected) == 21'004);

    values.erase(0, values.size() - std::min<std::size_t>(values.size(), amounts.back()));
    const std::size_t dropped = 21'004 - values.size();
    methods successor(runs_of(amounts));
    REQUIRE(extend(successor, values, expected.size() - dropped));
    CHECK(agreed(values, expected, dropped) == expected.size() - dropped);
  }
}

TEST_CASE("subtraction values go on after each stop, however small the work limit") {
  for (const list& amounts : one_set_for_each_method()) {
    const list expected = grundy_values(amounts, 6000);
    methods method(runs_of(amounts));
    value_store values;
    int stops = 0;
    while (!extend(method, values, expected.size(), {.max_work = 300})) REQUIRE(++stops < 5000);
    CHECK(stops > 10);
    CHECK(agreed(values, expected) == expected.size());
  }
}

TEST_CASE("each million steps bring new values of subtract-a-square") {
  methods method(runs_of(squares(160'000)));
  value_store values;
  REQUIRE(extend(method, values, 131'071));
  for (std::size_t before = values.size();
       !extend(method, values, 160'000, {.max_work = 1'000'000});) {
    REQUIRE(values.size() > before);
    before = values.size();
  }
  CHECK(values.size() == 160'000);
}

TEST_CASE("subtraction methods stop at the memory limit, and go on with more") {
  const list amounts = squares(30'000);
  methods method(runs_of(amounts));
  value_store values;
  const ta::settings tight{.max_bytes = 40'000};
  ta::budget meter(tight);
  CHECK_FALSE(method.extend(values, 30'000, meter));
  CHECK(meter.stopped_by() == ta::resource::memory);
  REQUIRE(extend(method, values, 100));
  REQUIRE(extend(method, values, 30'000));
  CHECK(agreed(values, grundy_values(amounts, 30'000)) == 30'000);
}

}  // namespace subtraction_test
