#include <cstddef>
#include <cstdint>
#include <string>

#include "arguments.hpp"
#include "commands.hpp"
#include "json_count.hpp"
#include "saved_run.hpp"
#include "takeaway/analysis/find_quotient.hpp"
#include "takeaway/grundy.hpp"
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

/// In misère play of a subtraction game, a lone heap is lost just when its Grundy value is 1. Where
/// the values rise with each period, all the heaps after the last of those are won.
takeaway::period_search outcomes_of_rising_values(const takeaway::any_heap_rule& rule,
                                                  std::uint64_t last, const request& asked) {
  takeaway::grundy_stream stream(rule, asked.settings);
  takeaway::period_search search = stream.find_period(last);
  if (!search.proved) return search;
  std::uint64_t won_from = 0;
  const std::uint64_t risen_by = search.proved->start + 2 * search.proved->length;
  stream.for_each_span(0, risen_by, [&](std::uint64_t heap, auto values) {
    for (std::size_t i = 0; i < values.size(); ++i)
      won_from = values[i] == 1 ? heap + i + 1 : won_from;
  });
  search.proved = takeaway::period{.start = won_from, .length = 1};
  return search;
}

/// In misère play, a subtraction game has a period of wins and losses. For a finite code it is the
/// images of the heaps in the quotient that repeat.
status report_misere_period(const takeaway::any_heap_rule& rule, std::uint64_t last,
                            const request& asked) {
  if (!asked.checkpoint.empty()) throw takeaway::input_error("--checkpoint is for normal play");
  const bool rises = rule.as<takeaway::nim>() != nullptr || rule.as<takeaway::all_but>() != nullptr;
  const bool of_outcomes = rises || has_finite_set(rule);
  const auto* code = rule.as<takeaway::octal>();
  const bool has_theorem = of_outcomes || (code != nullptr && code->code().bounds());
  takeaway::period_search search;
  if (rises) {
    search = outcomes_of_rising_values(rule, last, asked);
  } else if (of_outcomes) {
    search = takeaway::find_outcome_period(rule, takeaway::misere, asked.settings, last);
  } else if (has_theorem) {
    const takeaway::quotient_search found = takeaway::find_quotient(rule, last, asked.settings);
    search = {found.quotient.period(), {}, found.quotient.last_heap(), found.stopped_by};
  }
  json object = search_json(search);
  object["of"] = of_outcomes ? "outcomes" : "images";
  object["rule"] = rule.name();
  const char* subject = of_outcomes ? "misere wins and losses" : "images in the misere quotient";
  print(asked.json ? object.dump() + '\n' : has_theorem ? search_text(search, subject) : "");
  if (search.proved) return answered;
  tell(search.stopped_by ? "a limit ended the search; " + advice(*search.stopped_by)
       : has_theorem
           ? "raise --to to search further"
           : "no theorem here proves a misere period of this rule; grundy --misere prints values");
  return limit_reached;
}

status report_period(takeaway::grundy_stream& stream, std::uint64_t last, const request& asked) {
  const takeaway::any_heap_rule& rule = stream.rule();
  const takeaway::period_search values = stream.find_period(last);
  json object = search_json(values);
  std::string text = search_text(values, "Grundy values");
  if (has_finite_set(rule)) {
    // If the values have used up the work, the quicker search for wins and losses gets a little
    // more.
    takeaway::settings limits = asked.settings;
    if (values.stopped_by == takeaway::resource::work) limits.max_work /= 4;
    const takeaway::period_search outcomes =
        takeaway::find_outcome_period(rule, takeaway::normal, limits, last);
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
