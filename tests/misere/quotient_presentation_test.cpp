#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "support/quotients.hpp"

namespace quotient_test {

/// The power of each generator in a word such as "ab^2c".
std::vector<int> powers_in(const std::string& word, std::size_t generators) {
  std::vector<int> powers(generators);
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (word[i] < 'a') continue;
    const bool raised = i + 1 < word.size() && word[i + 1] == '^';
    powers.at(static_cast<std::size_t>(word[i] - 'a')) = raised ? std::stoi(word.substr(i + 2)) : 1;
  }
  return powers;
}

TEST_CASE("the relations present the quotient") {
  using word = std::vector<int>;
  for (const char* code : {"0.0", "0.123", "0.77", "0.71", "0.07"}) {
    CAPTURE(code);
    const misere_quotient quotient = quotient_of(octal(code), 27);
    const auto generators = quotient.generators();
    const std::size_t count = generators.size();
    std::map<word, word> rewritings;
    for (const auto& relation : quotient.relations()) {
      rewritings[powers_in(relation.first, count)] = powers_in(relation.second, count);
    }
    const auto rewritten = [&](word powers) {
      for (auto next = rewritings.begin(); next != rewritings.end();) {
        if (std::equal(powers.begin(), powers.end(), next->first.begin(), std::greater_equal{})) {
          for (std::size_t g = 0; g < count; ++g) powers[g] += next->second[g] - next->first[g];
          next = rewritings.begin();
        } else {
          ++next;
        }
      }
      return powers;
    };
    const auto product_of = [&](const word& powers) {
      element product = 0;
      for (std::size_t g = 0; g < count; ++g) {
        for (int i = 0; i < powers[g]; ++i) {
          product = quotient.product(product, generators[g].element);
        }
      }
      return product;
    };

    // The relations hold, and they alone give the product of any name with any generator.
    for (const auto& sides : rewritings) CHECK(product_of(sides.first) == product_of(sides.second));
    for (element x = 0; x < quotient.order(); ++x) {
      CHECK(product_of(powers_in(quotient.name(x), count)) == x);
      for (std::size_t g = 0; g < count; ++g) {
        word longer = powers_in(quotient.name(x), count);
        ++longer[g];
        CHECK(rewritten(longer) == powers_in(quotient.name(product_of(longer)), count));
      }
    }
  }
}

TEST_CASE("the quotient of small Nim heaps has its usual presentation") {
  const misere_quotient nim = quotient_of({nim_options, {}}, 3);
  CHECK(nim.generators() ==
        std::vector<misere_quotient::generator>{{"a", nim.image(1)}, {"b", nim.image(2)}});
  CHECK(nim.relations() == std::vector<misere_quotient::relation>{{"a^2", "1"}, {"b^3", "b"}});
  CHECK(nim.name(nim.image(0)) == "1");
  CHECK(nim.name(nim.product(nim.image(2), nim.image(3))) == "ab^2");
}

TEST_CASE("generators after z are numbered") {
  const misere_quotient quotient = quotient_of(octal("0.26"), 64);
  const auto generators = quotient.generators();
  REQUIRE(generators.size() > 27);
  CHECK(generators[25].name == "z");
  CHECK(generators[27].name == "b1");
}

}  // namespace quotient_test
