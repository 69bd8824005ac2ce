#include "takeaway/base/ledger.hpp"

#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace ledger_test {

using takeaway::detail::counted_array;

const takeaway::settings small_limits{.max_bytes = 100'000};

TEST_CASE("a counted array keeps its items as it grows, and destroys each once") {
  takeaway::budget meter(small_limits);
  const auto shared = std::make_shared<int>(7);
  {
    counted_array<std::shared_ptr<int>> copies;
    while (copies.push_back(shared, meter)) REQUIRE(meter.book().bytes() == copies.bytes());
    CHECK(meter.stopped_by() == takeaway::resource::memory);
    CHECK(copies.bytes() > small_limits.max_bytes / 3);
    CHECK(static_cast<std::size_t>(shared.use_count()) == copies.size() + 1);
    for (const auto& copy : copies) REQUIRE(copy == shared);

    copies.cut_to(3);
    REQUIRE(copies.resize(5, meter));
    CHECK(shared.use_count() == 4);
    CHECK(copies.back() == nullptr);
  }
  CHECK(shared.use_count() == 1);
  CHECK(meter.book().bytes() == 0);
}

TEST_CASE("a counted array aligns its items, and gives new ones their default values") {
  struct alignas(256) wide {
    std::size_t number = 9;
  };
  takeaway::budget meter(small_limits);
  counted_array<wide> items;
  for (std::size_t count = 1; count <= 100; ++count) {
    REQUIRE(items.resize(count, meter));
    REQUIRE(reinterpret_cast<std::uintptr_t>(items.data()) % alignof(wide) == 0);
    REQUIRE(items.back().number == 9);
    items.back().number = count;
  }
  for (std::size_t i = 0; i < items.size(); ++i) REQUIRE(items[i].number == i + 1);
}

}  // namespace ledger_test
