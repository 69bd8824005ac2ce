#include <numeric>

#include "conformance/reference.hpp"

namespace reference {

/// The entries of a row about a game on two numbers.
numbers pair_entries(const std::string& rule, const std::string& kind, int first,
                     std::size_t count) {
  const any_game wythoff = game_of("wythoff");
  const ta::wythoff_table table(120, 120);
  numbers found;
  for (int n = first; found.size() < count; ++n) {
    const auto size = static_cast<std::uint64_t>(n);
    int other = 0;
    if (kind == "row10" && rule != "wythoff") {
      found.push_back(ta::game{pair_game(rule)}.grundy({10, n}).value());
      if (rule == "takeaway:2") {
        CHECK(game_of("fibonacci-nim").grundy({10, 2 * n}).value() == found.back());
      }
    } else if (kind == "row10" || kind == "diagonal") {
      found.push_back(wythoff.grundy({kind == "row10" ? 10 : n, n}).value());
    } else if (kind == "antidiagonals") {
      for (std::uint64_t a = 0; a <= size; ++a) found.push_back(table(a, size - a).value());
    } else {
      REQUIRE((kind == "p_partner" || kind == "p_lower"));
      while (wythoff.outcome({other, kind == "p_lower" ? other + n : n}) == ta::outcome::win) {
        ++other;
      }
      found.push_back(static_cast<std::uint64_t>(other));
    }
  }
  return found;
}

numbers heap_entries(const std::string& rule, const std::string& kind, std::uint64_t first,
                     const numbers& expected) {
  std::uint64_t last = kind == "values" ? first + expected.size() - 1 : expected.back();
  if (kind == "record_values") last = 1'000'000;
  if (kind == "histogram") {
    last = std::accumulate(expected.begin(), expected.end(), std::uint64_t{0});
  }
  const numbers values = values_of(ta::grundy_table(ta::parse_rule(rule), last), last);
  if (kind.starts_with("first_difference:")) {
    const numbers others =
        values_of(ta::grundy_table(ta::parse_rule(split(kind, ":")[1]), last), last);
    return {static_cast<std::uint64_t>(
        std::mismatch(values.begin(), values.end(), others.begin()).first - values.begin())};
  }
  numbers found(kind == "histogram" ? expected.size() : 0);
  std::uint64_t largest = 0;
  for (std::uint64_t heap = first; heap <= last; largest = std::max(largest, values[heap++])) {
    const std::uint64_t value = values[heap];
    const bool is_record = heap == 0 || value > largest;
    if (kind == "histogram") ++found.at(value);
    if (kind == "values" ||
        (kind == "record_values" && is_record && found.size() < expected.size())) {
      found.push_back(value);
    }
    if ((kind == "zeros" && value == 0) || (kind == "record_heaps" && is_record) ||
        (kind == "rare_heaps" && std::popcount(value >> 1) % 2 == 0)) {
      found.push_back(heap);
    }
  }
  return found;
}

void check_period(const std::optional<ta::period>& found, const std::string& start,
                  const std::string& length, const std::string& saltus) {
  REQUIRE(found);
  if (start != "-") CHECK(found->start == number(start));
  CHECK(found->length == number(length));
  CHECK(found->saltus == number(saltus));
}

std::uint64_t period_of(const ta::any_heap_rule& rule, bool of_values) {
  return (of_values ? ta::find_period(rule) : ta::find_outcome_period(rule)).proved.value().length;
}

TEST_SUITE_BEGIN("conformance");

TEST_CASE("sequences") {
  for_each_row("reference/sequences.tsv", [](const row& each) {
    const numbers expected = numbers_in(each[5]);
    if (each[1].starts_with("wythoff") || each[1].starts_with("takeaway")) {
      CHECK(pair_entries(each[1], each[2], std::stoi(each[3]), expected.size()) == expected);
    } else {
      CHECK(heap_entries(each[1], each[2], number(each[3]), expected) == expected);
    }
    return checked;
  });
}

TEST_CASE("octal periods, within the default limits") {
  for_each_row("reference/octal_periods.tsv", [](const row& each) {
    if (number(each[1]) > (is_long_run() ? 200'000'000 : 11'000'000)) return too_long;
    const ta::settings chosen =
        number(each[1]) > 11'000'000 ? ta::settings{.max_work = ta::unlimited} : ta::settings{};
    check_period(ta::find_period(ta::octal(each[0]), ta::unlimited, chosen).proved, each[1],
                 each[2], "0");
    return checked;
  });
}

TEST_CASE("hexadecimal patterns, which are observed and not proved") {
  for_each_row("reference/hex_periods.tsv", [](const row& each) {
    const ta::period_search search = ta::find_period(ta::octal(each[0]), 1000);
    CHECK(!search.proved);
    check_period(search.observed, each[1], each[2], each[3]);
    return checked;
  });
}

TEST_CASE("subtraction periods") {
  for_each_row("reference/subtraction_periods.tsv", [](const row& each) {
    const bool of_values = each[2] == "grundy";
    if (each[0] != "max") {
      const ta::any_heap_rule rule =
          ta::parse_rule((each[0] == "set" ? "sub:" : "allbut:") + each[1]);
      check_period((of_values ? ta::find_period(rule) : ta::find_outcome_period(rule)).proved,
                   each[3], each[4], each[5]);
      return checked;
    }
    const std::uint64_t largest = number(each[1]);
    if (largest > 18 && !is_long_run()) return too_long;
    std::uint64_t longest = 0;
    for (std::uint64_t others = 0; others < 1ULL << (largest - 1); ++others) {
      numbers amounts{largest};
      for (std::uint64_t amount = 1; amount < largest; ++amount) {
        if ((others >> (amount - 1)) % 2 == 1) amounts.push_back(amount);
      }
      longest = std::max(longest, period_of(ta::subtraction(amounts), of_values));
    }
    CHECK(longest == number(each[4]));
    return checked;
  });
}

TEST_CASE("largest values and sparse spaces") {
  for_each_row("reference/octal_open.tsv", [](const row& each) {
    const bool solved = each[2] == "all";
    const std::uint64_t reach = is_long_run() && each[0] == "grundy" ? 70'000'000 : 1 << 21;
    if (!solved && number(each[2]) > reach) return too_long;
    const ta::settings boundless{.max_work = ta::unlimited};
    const ta::grundy_table table(ta::parse_rule(each[0]),
                                 solved ? ta::unlimited : number(each[2]) - 1, boundless);
    const std::uint64_t last =
        solved ? 2 * (table.period()->start + table.period()->length) : table.last_heap();
    const ta::statistics found = ta::statistics_of(table, last, boundless);
    const auto check = [](std::uint64_t value, const std::string& expected, int base = 10) {
      if (expected != "-") CHECK(value == std::stoull(expected, nullptr, base));
    };
    check(found.largest, each[3]);
    check(found.largest_at, each[4]);
    check(found.mask, each[5], 16);
    if (each[5] != "-") CHECK(found.heap_parity == (each[5].ends_with("+pos") ? 2 : 0));
    check(found.rare_count, each[6]);
    check(found.last_rare, each[7]);
    return checked;
  });
}

TEST_CASE("the nimber field") {
  for_each_row("reference/nim_products.tsv", [](const row& each) {
    const ta::nimber a{number(each[1])};
    const ta::nimber b{each[2] == "-" ? 0 : number(each[2])};
    const ta::nimber result = each[0] == "mul"   ? a * b
                              : each[0] == "div" ? a / b
                              : each[0] == "inv" ? inverse(a)
                                                 : sqrt(a);
    CHECK(result.value() == number(each[3]));
    return checked;
  });
}

TEST_CASE("the recorded games of NIM.BAS replay move for move") {
  for_each_row("nim_bas/games.tsv", [](const row& each) {
    const ta::game game{ta::take_up_to{number(each[1])}, ta::misere};
    heap_list pile{std::stoi(each[0])};
    ta::gw_basic_rnd rnd;
    char mover = 0;
    for (const std::string& move : split(each[3], " ")) {
      const int take = std::stoi(move.substr(1));
      mover = move[0];
      if (mover == 'C') REQUIRE(ta::nim_bas{}(game, pile, rnd)->take == take);
      game.apply(pile, {0, take});
    }
    CHECK(pile[0] <= 1);  // as listed, whoever faces that has lost
    CHECK(each[4] == (mover == 'C' ? "computer" : "human"));
    return checked;
  });
}

TEST_SUITE_END();

}  // namespace reference
