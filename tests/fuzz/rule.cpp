#include "fuzz.hpp"
#include "takeaway/runtime/notation.hpp"

void try_input(const std::string& bytes) {
  const std::string name = takeaway::parse_rule(bytes).name();
  try {
    insist(takeaway::parse_rule(name).name() == name);
  } catch (const takeaway::error&) {
    insist(false);
  }
}
