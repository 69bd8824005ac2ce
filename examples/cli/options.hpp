// What a command line says, as text. Only options.cpp sees the parser, which is slow to compile.
#pragma once

#include <string>
#include <vector>

namespace cli {

/// Numbers stay text here, as the library reads them. Empty text means "not given".
struct options {
  std::string command;
  std::string help;                ///< What --help or --version asks to have printed.
  std::string fault;               ///< What is wrong with the command line.
  std::vector<std::string> words;  ///< The rule and the heaps.
  bool misere = false;
  bool json = false;
  std::string to;
  std::string seed;

  bool all = false;
  bool explain = false;
  bool genus = false;
  bool form = false;
  bool losing = false;
  std::string cap = "1000";
  std::string file;
  std::string layout;
  std::string columns;
  std::string skip = "0";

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

  std::string max_work;
  std::string max_memory;
  std::string threads = "1";
  std::string kernel = "auto";
  bool no_period = false;
};

/// An unknown command is given back as it is.
options read_options(int argc, char** argv, const std::string& version);

}  // namespace cli
