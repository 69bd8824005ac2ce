#include "takeaway/search/memo_table.hpp"

#include <doctest/doctest.h>

#include <cstdint>
#include <map>
#include <string>

#include "takeaway/base/rng.hpp"
#include "takeaway/base/settings.hpp"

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

TEST_CASE("a memo table equals a map as it grows into shards") {
  memo_table<std::uint64_t, std::uint64_t> table;
  std::map<std::uint64_t, std::uint64_t> expected;
  takeaway::rng source(1);
  for (std::uint64_t i = 0; i < 20'000; ++i) {
    const std::uint64_t key = source.below(15'000) << 40;
    REQUIRE((table.find(key) != nullptr) == expected.contains(key));
    REQUIRE(table.store(key, i, takeaway::unlimited));
    expected[key] = i;
  }
  CHECK(table.size() == expected.size());
  for (const auto& [key, value] : expected) REQUIRE(*table.find(key) == value);
}

TEST_CASE("keys with the same hash stay apart") {
  memo_table<clashing, int> table;
  for (int i = 0; i < 300; ++i) REQUIRE(table.store(clashing(i), -i, takeaway::unlimited));
  for (int i = 0; i < 300; ++i) REQUIRE(*table.find(clashing(i)) == -i);
  CHECK(table.find(clashing(300)) == nullptr);
}

TEST_CASE("a full table keeps to its room, and loses only what it is told to drop") {
  constexpr std::uint64_t room = 20'000;
  memo_table<std::string, int> table;
  const auto worth = [](int value) { return value % 100 == 0; };
  for (int i = 0; i < 3000; ++i) {
    while (!table.store(std::to_string(i), i, room)) {
      REQUIRE(table.drop_beside(std::to_string(i), worth));
    }
    REQUIRE(table.bytes() <= room);
  }
  std::uint64_t kept = 0;
  for (int i = 0; i < 3000; ++i) {
    const int* found = table.find(std::to_string(i));
    REQUIRE((found == nullptr ? !worth(i) : *found == i));
    kept += found == nullptr ? 0 : 1;
  }
  CHECK(kept == table.size());
  CHECK(kept < 1000);
}

}  // namespace memo_table_test
