// Questions at the keyboard, for the example games.
#pragma once

#include <iostream>
#include <optional>
#include <sstream>
#include <string>

/// Asks until the answer is a number from `least` to `most`. Empty at the end of the input.
inline std::optional<int> ask(const std::string& question, int least, int most) {
  for (std::string line;;) {
    std::cout << question << " (" << least << " to " << most << ")? " << std::flush;
    if (!std::getline(std::cin, line)) {
      std::cout << '\n';
      return std::nullopt;
    }
    std::istringstream words(line);
    int number = 0;
    if (words >> number && !(words >> line) && number >= least && number <= most) return number;
  }
}
