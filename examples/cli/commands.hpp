// The subcommands, and what the command line gives them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/base/settings.hpp"

namespace takeaway {
class any_rule;
}

namespace cli {

enum status : int { answered = 0, failed = 1, bad_input = 2, limit_reached = 3, interrupted = 130 };

/// Numbers stay text here, as the library reads them. Empty text means "not given".
struct request {
  std::vector<std::string> words;  ///< The rule and the heaps.
  takeaway::settings settings;
  bool misere = false;
  bool json = false;
  std::string to;
  std::string seed;

  bool all = false;
  bool explain = false;
  bool genus = false;
  bool losing = false;
  std::string cap = "1000";
  std::string file;
  std::string layout = "plain";
  std::string columns;

  std::string from = "0";
  std::string format = "text";
  bool checksum = false;
  bool stats = false;
  std::string plot;
  std::string checkpoint;

  std::string opponent = "medium";
  std::string first = "human";

  std::string players;
  std::string games = "10000";
  bool exact = false;
};

status solve(const request& asked);
status grundy(const request& asked);
status period(const request& asked);
status quotient(const request& asked);
status play(const request& asked);
status match(const request& asked);

/// The misère Grundy values of the single heaps first..last or, for Wythoff's game, of their pairs,
/// row by row.
std::vector<std::uint64_t> misere_values(const takeaway::any_rule& rule, std::uint64_t first,
                                         std::uint64_t last, const request& asked);

}  // namespace cli
