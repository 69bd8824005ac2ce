#include "support/checks.hpp"

namespace period_test {

/// The least period of the whole second half, by trying every one.
template <class Values>
ta::period by_trial(const Values& values, bool with_saltus = false) {
  for (std::size_t length = 1;; ++length) {
    std::size_t start = values.size() - length - 1;
    const std::uint64_t saltus = with_saltus ? values.back() - values[start] : 0;
    for (++start; start > 0 && values[start - 1 + length] == values[start - 1] + saltus;) --start;
    if (start + length <= values.size() / 2) return {start, length, saltus};
    REQUIRE(length < values.size() / 2);
  }
}

std::optional<ta::period> proved(const std::string& rule) {
  return ta::find_period(ta::parse_rule(rule)).proved;
}

TEST_CASE("the search for a repeat finds the least shift, also in words that nearly repeat") {
  ta::rng source{7};
  for (int round = 0; round < 3000; ++round) {
    std::vector<std::uint8_t> word{0};
    while (word.size() < 300) {
      const std::size_t back =
          1 + source.below(std::min<std::size_t>(word.size(), round % 2 == 0 ? 4 : 60));
      for (std::size_t copied = source.below(80); copied > 0; --copied) {
        word.push_back(word[word.size() - back]);
      }
      if (source.chance(1, 2)) word.push_back(static_cast<std::uint8_t>(source.below(2)));
    }
    const auto window = static_cast<std::ptrdiff_t>(1 + source.below(150));
    const auto match =
        std::search(word.rbegin() + 1, word.rend(), word.rbegin(), word.rbegin() + window);
    // The letters are 0 and a value of 1, 2, 4 or 8 bytes, with its bit in any of them.
    const std::uint64_t letter = std::uint64_t{1} << source.below(64);
    const ta::settings usual;
    ta::budget meter(usual);
    ta::detail::value_store values;
    REQUIRE(values.reserve(word.size(), meter));
    for (const std::uint8_t each : word) values.push_back(each * letter, meter);
    const auto found = ta::detail::find_repeat(values, static_cast<std::size_t>(window), SIZE_MAX);
    REQUIRE(found.has_value() == (match != word.rend()));
    if (found) REQUIRE(found->length == static_cast<std::size_t>(match - word.rbegin()));
  }
}

TEST_CASE("published periods, with the least preperiod and period") {
  CHECK(proved("kayles") == ta::period{71, 12});
  CHECK(proved("0.07") == ta::period{53, 34});
  CHECK(proved("0.137") == ta::period{52, 34});
  CHECK(proved("0.56") == ta::period{326'640, 144});
  CHECK(proved("0.0") == ta::period{0, 1});
  CHECK(proved("sub:1,2") == ta::period{0, 3});
  CHECK(proved("sub:1,3") == ta::period{0, 2});
  CHECK(proved("sub:1,2,5") == ta::period{0, 3});
  CHECK(proved("sub:2,5,7") == ta::period{0, 22});
  CHECK(proved("sub:3..10^12") == ta::period{0, 1'000'000'000'003});
  CHECK(proved("allbut:4,9,26,30") == ta::period{243, 13'014, 4702});
  CHECK(ta::find_outcome_period(ta::subtraction{26, 104, 313, 417}).proved->length == 1'019'643);
}

TEST_CASE("no period is taken from too few values, or from a pattern") {
  CHECK(!ta::grundy_table(ta::octal{"0.4"}, 2).period());
  CHECK(ta::grundy_table(ta::octal{"0.4"}, 3)[3] == ta::nimber{1});
  CHECK(!ta::grundy_table(ta::octal{"0.77"}, 166).period());
  CHECK(ta::grundy_table(ta::octal{"0.77"}, 167).period());
  CHECK(ta::grundy_table(ta::infinite_subtraction::squares(), 25)[25] == ta::nimber{3});
  CHECK(!proved("sub:squares"));
  const ta::period_search factorials = ta::find_period(ta::infinite_subtraction::factorials(), 119);
  CHECK((!factorials.proved && factorials.observed && factorials.none_exists));
  const ta::period_search hex = ta::find_period(ta::octal{"0.28"}, 500);
  CHECK((!hex.proved && hex.observed == ta::period{1, 53, 16}));
  const ta::period_search stopped =
      ta::find_period(ta::octal{"0.6"}, ta::unlimited, {.max_work = 1'000'000});
  CHECK((!stopped.proved && stopped.searched_to > 100 && stopped.stopped_by == ta::resource::work));
}

TEST_CASE("the search for a period of wins and losses stops at the last heap") {
  const ta::subtraction set{1, 8, 31, 38, 39};
  const ta::period whole = *ta::find_outcome_period(set, ta::misere).proved;
  const std::uint64_t enough = whole.start + whole.length + 39 - 1;
  for (const std::uint64_t last : {std::uint64_t{0}, std::uint64_t{10}, enough - 1}) {
    const ta::period_search search = ta::find_outcome_period(set, ta::misere, {}, last);
    CHECK((!search.proved && search.searched_to == last && !search.stopped_by));
  }
  CHECK(ta::find_outcome_period(set, ta::misere, {}, enough).proved == whole);
}

TEST_CASE("the period of outcomes reports a limit wherever it falls, and never raises it") {
  for (const char* name : {"nim", "allbut:1,30", "sub:1,30"}) {
    INFO(std::string(name));
    const ta::any_heap_rule rule = ta::parse_rule(name);
    const auto whole = ta::find_outcome_period(rule, ta::misere).proved;
    REQUIRE(whole);
    for (std::uint64_t steps = 0; steps < 20'000; steps += 1 + steps / 2) {
      const ta::period_search search =
          ta::find_outcome_period(rule, ta::misere, {.max_work = steps});
      CHECK((search.proved ? search.proved == whole : search.stopped_by == ta::resource::work));
    }
  }
}

TEST_CASE("a table that has no room for the theorem of Guy and Smith proves its period in place" *
          needs_speed()) {
  constexpr std::uint64_t far = 1'000'000'000'000'000'000;
  const ta::grundy_table table(ta::octal{"0.354"}, far, {.max_bytes = 16 << 20});
  CHECK(table.period() == ta::period{10'061'916, 1180});
  CHECK(ta::checksum(table, 17'000'000) ==
        ta::checksum(ta::octal{"0.354"}, 17'000'000, {.use_period = false}));
  CHECK_ERROR(ta::limit_error, "memory",
              ta::grundy_table(ta::octal{"0.354"}, far, {.max_bytes = 9 << 20}));
}

TEST_CASE("a heap that only a period could answer gets a bounded search, and the true reason" *
          needs_speed()) {
  const auto refusal_of = [](const char* rule, std::uint64_t heap, ta::settings chosen = {}) {
    std::uint64_t spent = 0;
    chosen.on_progress = [&](const ta::progress& done) { return spent = done.work, true; };
    const ta::any_heap_rule form = ta::parse_rule(rule);
    ta::detail::table_values values(ta::detail::generator_of(form));
    ta::budget meter(chosen);
    CHECK(!values.cover(heap, meter));
    CHECK(spent < 1'000'000'000);
    return meter.why_stopped();
  };
  CHECK(refusal_of("sub:1,10^12", ta::unlimited) ==
        "no period is known from the first 1000000000000 heaps; without one a table must reach the "
        "heap, and no machine could go far enough");
  CHECK(refusal_of("sub:1,10^12", 1ULL << 41).ends_with("bytes (max_bytes) was reached"));
  CHECK(refusal_of("0.6", ta::unlimited, {.max_work = 1'000'000})
            .ends_with("(max_work) was reached"));
  CHECK(refusal_of("0.007", ta::unlimited).ends_with(ta::budget::beyond_reach));
}

TEST_CASE("the search for a period that is sure to come, or under a raised limit, is not bounded") {
  // Each heap costs a million steps, and 2,000 of them prove the period.
  struct costly : ta::detail::generator {
    bool is_sure = false;

    bool extend(ta::detail::value_store& values, std::size_t size, ta::budget& meter) override {
      while (values.size() < size && meter.charge(1'000'000)) values.push_back(0, meter);
      return values.size() == size;
    }
    ta::detail::periodicity outlook() const override {
      return is_sure ? ta::detail::periodicity::certain : ta::detail::periodicity::provable;
    }
    std::optional<ta::period> prove_period(const ta::detail::value_store& values,
                                           ta::budget&) const override {
      return values.size() >= 2000 ? std::optional(ta::period{}) : std::nullopt;
    }
  };
  const auto answers = [](bool is_sure, const ta::settings& chosen) {
    auto source = ta::detail::owned<ta::detail::generator>::make<costly>();
    static_cast<costly&>(*source).is_sure = is_sure;
    ta::budget meter(chosen);
    return ta::detail::table_values(std::move(source)).cover(ta::unlimited, meter);
  };
  CHECK(!answers(false, {}));
  CHECK(answers(true, {}));
  CHECK(answers(false, {.max_work = 6'000'000'000}));
}

TEST_CASE("a period proved from a short table holds in a far longer one") {
  ta::rng source{8};
  int proofs = 0;
  for (int round = 0; round < 400; ++round) {
    const bool is_hex = round % 8 == 0;
    const std::string code = brute::random_code(source, 4, is_hex ? 16 : round % 3 == 0 ? 4 : 8);
    const ta::grundy_table table(ta::octal(code), brute::draw(source, 1, is_hex ? 50 : 200));
    if (!table.period()) continue;
    INFO(code);
    ++proofs;
    REQUIRE(table.period() ==
            by_trial(brute::grundy_values(brute::digits_of(code), 4, is_hex ? 160 : 700)));
  }
  CHECK(proofs > 100);
}

TEST_CASE("periods and outcome tables of random subtraction and all-but games") {
  ta::rng source{9};
  for (int round = 0; round < 60; ++round) {
    const brute::random_set set(source, 3, 12);
    INFO(set.text);
    const ta::any_heap_rule rule = ta::parse_rule("sub:" + set.text);
    REQUIRE(proved("sub:" + set.text) == by_trial(brute::grundy_values(set.digits(), 12, 2000)));
    for (const ta::any_play play : {ta::any_play(ta::normal), ta::any_play(ta::misere)}) {
      const ta::outcome_table table(rule, 2000, play);
      std::vector<std::uint64_t> won;
      for (int heap = 0; heap <= 2000; ++heap) {
        won.push_back(table[heap] == ta::outcome::win ? 1 : 0);
      }
      REQUIRE(ta::find_outcome_period(rule, play).proved == by_trial(won));
    }
    const auto others = [&](int take) { return take > 0 ? 3 - set.digits()(take) : 0; };
    REQUIRE(proved("allbut:" + set.text) == by_trial(brute::grundy_values(others, 900, 900), true));
  }
}

}  // namespace period_test
