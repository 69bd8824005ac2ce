// Infinite and joined subtraction sets, against their definitions.
#include <functional>
#include <set>

#include "support/heap_checks.hpp"
#include "takeaway/subtraction.hpp"

namespace named_sets_test {

using rule = takeaway::infinite_subtraction;

bool has_no_divisor(int number) {
  int divisor = 2;
  while (divisor * divisor <= number && number % divisor != 0) ++divisor;
  return number > 1 && divisor * divisor > number;
}

bool is_power(int number, int exponent) {
  for (int root = 1;; ++root) {
    const int power = exponent == 2 ? root * root : root * root * root;
    if (power >= number) return power == number;
  }
}

bool has_one_prime_factor(int number) {
  int prime = 2;
  while (prime < number && number % prime != 0) ++prime;
  int rest = number;
  while (rest > 1 && rest % prime == 0) rest /= prime;
  return number > 1 && rest == 1;
}

TEST_CASE("named sets, alone and joined, play as their members do") {
  const std::vector<std::pair<rule, std::function<bool(int)>>> twins{
      {rule::cubes(), [](int n) { return is_power(n, 3); }},
      {rule::composites(), [](int n) { return n > 1 && !has_no_divisor(n); }},
      {rule::prime_powers(), has_one_prime_factor},
      {rule::odd(), [](int n) { return n % 2 == 1; }},
      {rule::progression(5, 3), [](int n) { return n >= 5 && n % 3 == 2; }},
      {rule::primes().with({1}), [](int n) { return n == 1 || has_no_divisor(n); }},
      {rule::squares().with({2, 4, 10}), [](int n) { return n == 2 || n == 10 || is_power(n, 2); }},
      {rule::squares().with(rule::primes().with({6})),
       [](int n) { return n == 6 || is_power(n, 2) || has_no_divisor(n); }}};
  for (const auto& twin : twins) {
    INFO(twin.first.name());
    check_rule_type(twin.first, takeaway::normal, brute::from_set(twin.second), 30);

    // Far enough for the set to be listed a second time.
    constexpr int last = 2200;
    std::vector<int> amounts;
    for (int amount = 1; amount <= last; ++amount) {
      if (twin.second(amount)) amounts.push_back(amount);
    }
    const takeaway::game named{twin.first};
    const takeaway::game listed{takeaway::subtraction(amounts)};
    for (int heap = last - 30; heap <= last; ++heap)
      CHECK(named.grundy({heap}) == listed.grundy({heap}));
    CHECK(named.moves({last}, takeaway::default_move_cap * 3).size() == amounts.size());
  }
}

TEST_CASE("the sieve and the test of one number find the same primes") {
  std::vector<std::uint64_t> sieved;
  takeaway::detail::for_each_prime(150'001, [&](std::uint64_t prime) {
    sieved.push_back(prime);
    return true;
  });
  std::vector<std::uint64_t> tested;
  for (std::uint64_t number = 0; number <= 150'001; ++number) {
    if (takeaway::detail::is_prime(number)) tested.push_back(number);
  }
  CHECK((sieved == tested));
  CHECK(sieved.size() == 13'849);
  CHECK(!takeaway::detail::is_prime(3'215'031'751));  // passes the bases 2, 3, 5 and 7
  CHECK(takeaway::detail::is_prime(4'294'967'291));
  CHECK(takeaway::detail::is_prime_power(4'294'967'291ULL * 4'294'967'291ULL));
  CHECK(!takeaway::detail::is_prime_power(takeaway::unlimited));
}

TEST_CASE("cubes are counted exactly at the edges") {
  for (const std::uint64_t root : {1U, 2U, 1000U, 2'642'245U}) {
    CHECK(rule::cubes().count_up_to(root * root * root) == root);
    CHECK(rule::cubes().count_up_to(root * root * root - 1) == root - 1);
  }
  CHECK(rule::cubes().count_up_to(takeaway::unlimited) == 2'642'245);
}

}  // namespace named_sets_test
