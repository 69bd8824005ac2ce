#include "conformance/reference.hpp"

namespace reference {

heap_list heaps_in(const std::string& text) { return ta::parse_heaps<int>(text); }

void check_size(const ta::misere_quotient& found, const std::string& order,
                const std::string& p_portion) {
  CHECK(found.order() == number(order));
  if (p_portion != "-") CHECK(found.p_portion().size() == number(p_portion));
}

/// A quotient with the element names of the table, which its `phi` row ties to heaps.
class named_monoid {
 public:
  using element = ta::misere_quotient::element;

  explicit named_monoid(const std::string& rule)
      : quotient_(ta::find_quotient(ta::parse_rule(rule)).quotient) {
    for (const row& each : rows_of("reference/misere.tsv")) {
      if (each[1] == rule && each[0] == "elements") names_ = split(each[3], ",");
      const row images = each[1] == rule && each[0] == "phi" ? split(each[3], ",()") : row{};
      for (std::size_t i = 0; i < images.size(); ++i) {
        if (images[i].size() == 1) generators_.emplace(images[i][0], quotient_.image(i + 1));
      }
    }
  }

  void check(const std::string& fact, const std::string& argument, const std::string& value) const {
    const row items = split(value, ",()");
    std::set<element> listed;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (fact == "times") {
        CHECK(quotient_.product(word(names_[i]), word(argument)) ==
              word(names_[number(items[i]) - 1]));
      }
      if (fact == "phi") CHECK(quotient_.image(i + 1) == word(items[i]));
      if (fact == "elements" || fact == "p_portion") listed.insert(word(items[i]));
    }
    if (fact == "phi") CHECK(quotient_.period()->length == split(split(value, "(")[1], ",").size());
    if (fact == "elements") CHECK(listed.size() == quotient_.order());
    if (fact == "p_portion") {
      CHECK(std::vector(listed.begin(), listed.end()) == quotient_.p_portion());
    }
  }

 private:
  element word(const std::string& name) const {
    element product = 0;
    for (std::size_t i = 0; i < name.size(); ++i) {
      const bool is_power = ta::detail::is_digit(name[i]);
      for (int times = is_power ? name[i] - '1' : 1; times > 0; --times) {
        product = quotient_.product(product, generators_.at(name[is_power ? i - 1 : i]));
      }
    }
    return product;
  }

  ta::misere_quotient quotient_;
  row names_;
  std::map<char, element> generators_;
};

/// "3" is a Nim heap; "3^1" gives the two Grundy values; "3^1431" and "3^(1,10)" give them all.
void check_genus(const ta::genus& found, const std::string& expected) {
  INFO(expected, " is ", found.text());
  const row halves = split(expected, "^");
  CHECK(found.normal_value == number(halves[0]));
  if (halves.size() == 1) {
    CHECK(found == ta::genus_of(game_of("nim"), heaps_in(expected)));
    return;
  }
  numbers digits = halves[1][0] == '(' ? numbers_in(split(halves[1], "()")[0]) : numbers{};
  for (std::size_t i = 0; halves[1][0] != '(' && i < halves[1].size(); ++i)
    digits.push_back(number(halves[1].substr(i, 1)));
  for (std::size_t i = 0; digits.size() > 1 && i < 4; ++i) {
    digits.push_back(digits[digits.size() - 2]);
  }
  for (std::size_t i = 0; i < digits.size(); ++i) CHECK(found.misere_value(i) == digits[i]);
}

/// Whether `at` has the form of one case, such as "24 E(8,7) D(2,1)".
bool fits(const std::string& form, heap_list at) {
  for (const std::string& part : split(form, " ")) {
    const bool is_list = part[0] == 'E' || part[0] == 'D';
    std::size_t count = 0;
    for (const int size : heaps_in(is_list ? part.substr(1) : part)) count += std::erase(at, size);
    if (is_list ? count % 2 != (part[0] == 'D' ? 1 : 0) : count != 1) return false;
  }
  return at.empty();
}

/// Checks every position that adds up to `tokens` more, in heaps of at most `most`.
void check_exceptions(const row& each, const any_game& normal, const any_game& misere,
                      heap_list& at, int tokens, int most) {
  const row forms = split(each[3], ";");
  const bool listed = std::any_of(forms.begin(), forms.end(),
                                  [&](const std::string& form) { return fits(form, at); });
  const ta::outcome usual = each[2] == "PN" ? ta::outcome::loss : ta::outcome::win;
  REQUIRE(listed == (normal.outcome(at) == usual && misere.outcome(at) != usual));
  for (int heap = std::min(tokens, most); heap > 0; --heap) {
    at.push_back(heap);
    check_exceptions(each, normal, misere, at, tokens - heap, heap);
    at.pop_back();
  }
}

const char* check_misere_row(const row& each) {
  const std::string& fact = each[0];
  const std::string& rule = each[1];
  const row values = split(each[3], fact.starts_with("genus") ? " " : ",");
  if (fact == "quotient") {
    const auto last = each[2] == "all" ? ta::unlimited : number(each[2]);
    check_size(ta::find_quotient(ta::parse_rule(rule), last).quotient, values[0], values[1]);
  } else if (fact == "p_heaps") {
    const any_game game = game_of(rule, true);
    if (number(each[2]) > 100) return too_long;
    heap_list lost;
    for (int heap = 0; heap <= std::stoi(each[2]); ++heap) {
      if (game.outcome({heap}) == ta::outcome::loss) lost.push_back(heap);
    }
    CHECK(lost == heaps_in(each[3]));
  } else if (fact == "outcome") {
    CHECK((game_of(rule, true).outcome(heaps_in(each[2])) == ta::outcome::loss) ==
          (each[3] == "P"));
  } else if (fact == "exceptions") {
    heap_list at;
    check_exceptions(each, game_of(rule), game_of(rule, true), at, 28, 28);
  } else if (fact == "genus_sum") {
    check_genus(ta::genus_of(game_of(rule), heaps_in(each[2])), each[3]);
  } else if (fact == "genus" || fact == "misere_values" || fact == "genus_row10") {
    int n = std::stoi(each[2]);
    for (const std::string& expected : values) {
      const ta::genus found = fact != "genus_row10" ? ta::genus_of(game_of(rule), heap_list{n})
                              : rule == "wythoff"
                                  ? ta::genus_of(game_of(rule), heap_list{10, n})
                                  : ta::genus_of(ta::game{pair_game(rule)}, {10, n});
      if (fact == "misere_values") {
        CHECK(found.misere_value() == number(expected));
        CHECK(ta::misere_value_of(game_of(rule), heap_list{n}) == number(expected));
      }
      if (fact != "misere_values") check_genus(found, expected);
      ++n;
    }
  } else {
    REQUIRE((fact == "elements" || fact == "p_portion" || fact == "phi" || fact == "times"));
    named_monoid(rule).check(fact, each[2], each[3]);
  }
  return checked;
}

/// Reads "2" or "{0,{2}}" from `at` on.
ta::misere_form form_in(const std::string& text, std::size_t& at) {
  if (text[at++] != '{') return ta::misere_form::nim_heap(text[at - 1] - '0');
  std::vector<ta::misere_form> options{form_in(text, at)};
  while (text[at++] == ',') options.push_back(form_in(text, at));
  return ta::misere_form::with_options(options);
}

/// The different games that are born by a day.
std::set<std::string> born_by(std::uint64_t day) {
  std::set<std::string> names{"0"};
  for (; day > 0; --day) {
    const row earlier(names.begin(), names.end());
    for (std::size_t subset = 0; subset >> earlier.size() == 0; ++subset) {
      std::vector<ta::misere_form> options;
      for (std::size_t i = 0, at = 0; i < earlier.size(); ++i, at = 0) {
        if ((subset >> i & 1) != 0) options.push_back(form_in(earlier[i], at));
      }
      names.insert(ta::misere_form::with_options(options).text());
    }
  }
  return names;
}

const char* check_form_row(const row& each) {
  const std::string& kind = each[0];
  const row words = split(each[1], " *+");
  if (kind == "kind") return "the header";
  if (kind == "count") {
    if (number(words.back()) > 4) return too_long;
    CHECK(born_by(number(words.back())).size() == number(each[2]));
    return checked;
  }
  std::size_t at = 0;
  ta::misere_form found;
  if (kind == "day4" || kind == "simplify") {
    found = form_in(each[kind == "day4" ? 2 : 1], at);
  } else if (kind == "sum") {
    for (const std::string& term : words) found = found + form_in(term, at = 0);
  } else {
    const char* rule = kind == "kayles" ? "0.77" : kind == "dawsons-kayles" ? "0.07" : "grundy";
    found = ta::misere_form_of(game_of(rule), heaps_in(words[1]));
  }
  CHECK(found.text() == each[2]);
  CHECK(found == form_in(each[2], at = 0));
  CHECK(found.birthday() == number(each[3]));
  CHECK((found.outcome() == ta::outcome::loss) == (each[4] == "P"));
  return checked;
}

const char* check_reach_row(const row& each) {
  if (each[0] == "game" || each[0] == "cram") return "not on heaps";
  const any_game game =
      game_of(each[0], true, {.max_work = ta::unlimited, .max_bytes = 2'000'000'000});
  if (each[1] == "outcome") {
    if (!is_long_run() && heaps_in(each[2]).size() == 2) return too_long;
    CHECK((game.outcome(heaps_in(each[2])) == ta::outcome::loss) == (each[3] == "loss"));
    return checked;
  }
  const heap_list lost = heaps_in(each[3]);
  for (int heap = 0; heap <= (is_long_run() ? std::stoi(each[2]) : 80); ++heap) {
    CHECK(std::count(lost.begin(), lost.end(), heap) ==
          (game.outcome({heap}) == ta::outcome::loss));
  }
  return is_long_run() ? checked : "checked only to heap 80";
}

TEST_SUITE_BEGIN("conformance");

TEST_CASE("reduced forms") { for_each_row("reference/misere_canonical.tsv", check_form_row); }

TEST_CASE("misere outcomes past the reach of a plain search") {
  for_each_row("reference/misere_reach.tsv", check_reach_row);
}

TEST_CASE("the growth of misere quotients") {
  for_each_row("reference/misere_quotients.tsv", [](const row& each) {
    const ta::misere_quotient found =
        ta::find_quotient(ta::octal(each[0]), number(each[1])).quotient;
    check_size(found, each[2], each[3]);
    CHECK(found.growth().back().heap == number(each[1]));
    return checked;
  });
}

TEST_CASE("misere outcomes, monoids and genera") {
  for_each_row("reference/misere.tsv", check_misere_row);
}

TEST_SUITE_END();

}  // namespace reference
