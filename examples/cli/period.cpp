#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

#include "arguments.hpp"
#include "commands.hpp"
#include "takeaway/runtime/find_period.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

nlohmann::ordered_json period_fields(const takeaway::period& found) {
  return {{"preperiod", found.start}, {"period", found.length}, {"saltus", found.saltus}};
}

nlohmann::ordered_json search_json(const takeaway::period_search& search) {
  nlohmann::ordered_json object{{"proved", search.proved.has_value()}};
  if (search.proved) return object.update(period_fields(*search.proved)), object;
  object["searched_to"] = search.searched_to;
  if (search.observed) object["observed"] = period_fields(*search.observed);
  return object;
}

std::string period_words(const takeaway::period& found) {
  return "period " + std::to_string(found.length) + " from heap " + std::to_string(found.start) +
         (found.saltus == 0 ? "" : ", rising by " + std::to_string(found.saltus) + " each period");
}

std::string search_text(const takeaway::period_search& search, const std::string& subject) {
  if (search.proved) {
    return "Proved: the " + subject + " have " + period_words(*search.proved) + ".\n";
  }
  std::string text = "No period of the " + subject + " is proved up to heap " +
                     std::to_string(search.searched_to) + ".\n";
  if (!search.observed) return text;
  return text + "Observed so far, but not proved: " + period_words(*search.observed) + ".\n";
}

}  // namespace

status period(const request& asked) {
  const takeaway::any_heap_rule rule = rule_alone(asked.words);
  const std::uint64_t last = optional_last_heap(asked.to);
  const takeaway::period_search values = takeaway::find_period(rule, last, asked.settings);
  nlohmann::ordered_json object = search_json(values);
  std::string text = search_text(values, "Grundy values");
  if (rule.as<takeaway::subtraction>() != nullptr || rule.as<takeaway::take_range>() != nullptr) {
    const takeaway::period_search outcomes =
        takeaway::find_outcome_period(rule, takeaway::normal, asked.settings);
    object["outcomes"] = search_json(outcomes);
    text += search_text(outcomes, "wins and losses");
  }
  object["rule"] = rule.name();
  print(asked.json ? object.dump() + '\n' : text);
  if (values.proved) return answered;
  tell(values.stopped_by ? "a limit ended the search; " + advice(*values.stopped_by)
       : takeaway::detail::has_period_theorem(rule) && !values.observed
           ? "raise --to to search further"
           : "no theorem here proves a pattern of this rule; --to observes more heaps");
  return limit_reached;
}

}  // namespace cli
