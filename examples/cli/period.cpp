#include <cstdint>
#include <string>

#include "arguments.hpp"
#include "commands.hpp"
#include "json_count.hpp"
#include "saved_run.hpp"
#include "takeaway/grundy.hpp"
#include "takeaway/misere/find_quotient.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

json period_fields(const takeaway::period& found) {
  return {{"preperiod", json_count(found.start)},
          {"period", json_count(found.length)},
          {"saltus", json_count(found.saltus)}};
}

json search_json(const takeaway::period_search& search) {
  json object{{"proved", search.proved.has_value()}};
  if (search.proved) {
    object.update(period_fields(*search.proved));
    return object;
  }
  object["searched_to"] = json_count(search.searched_to);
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

bool has_finite_set(const takeaway::any_heap_rule& rule) {
  return rule.as<takeaway::subtraction>() != nullptr || rule.as<takeaway::take_range>() != nullptr;
}

/// In misère play, a subtraction game has a period of wins and losses. For other rules it is the
/// images of the heaps in the quotient that repeat.
status report_misere_period(const takeaway::any_heap_rule& rule, std::uint64_t last,
                            const request& asked) {
  if (!asked.checkpoint.empty()) throw takeaway::input_error("--checkpoint is for normal play");
  takeaway::period_search search;
  if (has_finite_set(rule)) {
    search = takeaway::find_outcome_period(rule, takeaway::misere, asked.settings);
  } else {
    const takeaway::quotient_search found = takeaway::find_quotient(rule, last, asked.settings);
    search = {found.quotient.period(), {}, found.quotient.last_heap(), found.stopped_by};
  }
  const std::string subject =
      has_finite_set(rule) ? "misere wins and losses" : "images in the misere quotient";
  json object = search_json(search);
  object["of"] = has_finite_set(rule) ? "outcomes" : "images";
  object["rule"] = rule.name();
  print(asked.json ? object.dump() + '\n' : search_text(search, subject));
  if (search.proved) return answered;
  tell(search.stopped_by ? "a limit ended the search; " + advice(*search.stopped_by)
                         : "no period is proved from the heaps up to --to");
  return limit_reached;
}

status report_period(takeaway::grundy_stream& stream, std::uint64_t last, const request& asked) {
  const takeaway::any_heap_rule& rule = stream.rule();
  const takeaway::period_search values = stream.find_period(last);
  json object = search_json(values);
  std::string text = search_text(values, "Grundy values");
  if (has_finite_set(rule)) {
    const takeaway::period_search outcomes =
        takeaway::find_outcome_period(rule, takeaway::normal, asked.settings);
    object["outcomes"] = search_json(outcomes);
    text += search_text(outcomes, "wins and losses");
  }
  object["rule"] = rule.name();
  print(asked.json ? object.dump() + '\n' : text);
  if (values.proved) return answered;
  tell(values.stopped_by ? "a limit ended the search; " + advice(*values.stopped_by)
       : stream.can_prove_period() && !values.observed
           ? "raise --to to search further"
           : "no theorem here proves a pattern of this rule; --to observes more heaps");
  return limit_reached;
}

}  // namespace

status period(const request& asked) {
  const takeaway::any_heap_rule rule = rule_alone(asked.words);
  const std::uint64_t last = optional_last_heap(asked.to);
  if (asked.misere) return report_misere_period(rule, last, asked);
  expect_heaps(last);
  return saved_run(rule, asked).run([&](takeaway::grundy_stream& stream) {
    return report_period(stream, last, asked);
  });
}

}  // namespace cli
