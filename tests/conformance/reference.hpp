// Reads the tables of published values, which are kept outside the repository.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

#include "support/checks.hpp"

namespace reference {

using row = std::vector<std::string>;
using numbers = std::vector<std::uint64_t>;

inline row split(const std::string& text, const char* separators) {
  const auto pieces = ta::pieces(text, separators);
  return {pieces.begin(), pieces.end()};
}

inline std::uint64_t number(const std::string& text) { return std::stoull(text); }

inline numbers numbers_in(const std::string& text) {
  numbers found;
  for (const std::string& piece : split(text, ",")) found.push_back(number(piece));
  return found;
}

/// TAKEAWAY_LONG_TESTS=1 adds the rows that take up to a few minutes.
inline bool is_long_run() { return std::getenv("TAKEAWAY_LONG_TESTS") != nullptr; }

inline constexpr const char* checked = nullptr;
inline constexpr const char* too_long = "too long a run";

inline std::vector<row> rows_of(const std::string& file) {
  std::ifstream in(TAKEAWAY_REFERENCE_DATA "/" + file);
  REQUIRE_MESSAGE(in.is_open(), file);
  std::vector<row> rows;
  for (std::string line; std::getline(in, line);) {
    if (!line.empty() && line[0] != '#') rows.push_back(split(line, "\t"));
  }
  return rows;
}

/// Calls `check` with each row. It returns `checked`, or the reason why it skipped the row.
template <class Check>
void for_each_row(const std::string& file, Check check) {
  if (!std::filesystem::exists(TAKEAWAY_REFERENCE_DATA "/reference")) {
    std::cout << file << ": skipped, as the reference data is absent\n";
    return;
  }
  int count = 0;
  std::map<std::string, int> skipped;
  for (const row& each : rows_of(file)) {
    INFO(file, ": ", each[0], " ", each[1], " ", each[2].substr(0, 20));
    const char* reason = check(each);
    ++(reason == checked ? count : skipped[reason]);
  }
  CHECK(count > 0);
  std::cout << file << ": " << count << " rows checked" << (skipped.empty() ? ", 0 skipped" : "");
  for (const auto& [reason, rows] : skipped) {
    std::cout << ", " << rows << " skipped (" << reason << ')';
  }
  std::cout << '\n';
}

/// The two families of games on pairs that the tables use, written as a user would.
struct pair_game {
  using state = std::pair<int, int>;
  bool is_wythoff;
  int parameter;

  /// "wythoff:R": the amounts from both heaps differ by less than R.
  /// "takeaway:F": a heap and the last take; the next may be up to F times that.
  explicit pair_game(const std::string& name)
      : is_wythoff(name.starts_with("wythoff")), parameter(std::stoi(split(name, ":").at(1))) {}

  void for_each_option(const state& at, auto visit) const {
    for (int a = 1; !is_wythoff && a <= std::min(at.first, parameter * at.second); ++a) {
      visit({at.first - a, a});
    }
    for (int a = 0; is_wythoff && a <= at.first; ++a) {
      for (int b = a == 0 ? 1 : 0; b <= at.second; ++b) {
        if (a == 0 || b == 0 || std::abs(a - b) < parameter) visit({at.first - a, at.second - b});
      }
    }
  }
};

}  // namespace reference
