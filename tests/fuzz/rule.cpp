#include "fuzz.hpp"
#include "takeaway/text/notation.hpp"

// Reading raises nothing, and a rule's name reads back.
void try_input(const std::string& bytes) {
  try {
    const auto rule = takeaway::try_parse_rule(bytes);
    insist(rule ? takeaway::parse_rule(rule->name()).name() == rule->name()
                : !rule.why().message.empty());
  } catch (const takeaway::error&) {
    insist(false);
  }
}
