#include "takeaway/search/memo_table.hpp"

#include <doctest/doctest.h>

#include <cstdint>
#include <map>
#include <string>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/rng.hpp"

namespace memo_table_test {

/// It has no default constructor, and only a few hashes.
struct clashing {
  int number;

  explicit clashing(int given) : number(given) {}
  friend bool operator==(const clashing&, const clashing&) = default;
};

}  // namespace memo_table_test

template <>
struct std::hash<memo_table_test::clashing> {
  std::size_t operator()(const memo_table_test::clashing& key) const noexcept {
    return static_cast<std::size_t>(key.number % 3);
  }
};

namespace memo_table_test {

using takeaway::detail::memo_table;

const takeaway::settings usual_limits;

TEST_CASE("a memo table equals a map as it grows") {
  takeaway::budget meter(usual_limits);
  memo_table<std::uint64_t, std::uint64_t> table;
  std::map<std::uint64_t, std::uint64_t> expected;
  takeaway::rng source(1);
  for (std::uint64_t i = 0; i < 20'000; ++i) {
    const std::uint64_t key = source.below(15'000) << 40;
    REQUIRE((table.find(key) != nullptr) == expected.contains(key));
    REQUIRE(table.store(key, i, meter));
    expected[key] = i;
  }
  CHECK(table.size() == expected.size());
  for (const auto& [key, value] : expected) REQUIRE(*table.find(key) == value);
}

TEST_CASE("keys with the same hash stay apart") {
  takeaway::budget meter(usual_limits);
  memo_table<clashing, int> table;
  for (int i = 0; i < 300; ++i) REQUIRE(table.store(clashing(i), -i, meter));
  for (int i = 0; i < 300; ++i) REQUIRE(*table.find(clashing(i)) == -i);
  CHECK(table.find(clashing(300)) == nullptr);
}

TEST_CASE("a full table keeps to its room, and loses only what it is told to drop") {
  const takeaway::settings limits{.max_bytes = 20'000};
  takeaway::budget meter(limits);
  memo_table<std::string, int> table;
  const auto worth = [](int value) { return value % 100 == 0; };
  for (int i = 0; i < 3000; ++i) {
    while (!table.store(std::to_string(i), i, meter)) {
      REQUIRE(meter.resume_after(takeaway::resource::memory));
      const std::size_t before = table.size();
      table.keep_if([&](const auto& each) { return worth(each.value) || each.value > i - 50; });
      REQUIRE(table.size() < before);
    }
    REQUIRE(meter.book().bytes() <= limits.max_bytes);
  }
  std::uint64_t kept = 0;
  for (int i = 0; i < 3000; ++i) {
    const int* found = table.find(std::to_string(i));
    REQUIRE((found == nullptr ? !worth(i) : *found == i));
    kept += found == nullptr ? 0 : 1;
  }
  CHECK(kept == table.size());
  CHECK(kept < 1000);
  CHECK(!meter.stopped());
  table = {};
  CHECK(meter.book().bytes() == 0);
}

}  // namespace memo_table_test
