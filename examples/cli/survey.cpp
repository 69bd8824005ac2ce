// `period` and `quotient`, for one rule or many. A limit ends the search for one rule only.
#include "arguments.hpp"
#include "json.hpp"
#include "rows.hpp"
#include "saved_run.hpp"
#include "takeaway/grundy.hpp"
#include "takeaway/misere.hpp"

namespace cli {
namespace {

const char* name_of(ta::resource limit) { return limit == ta::resource::work ? "work" : "memory"; }

std::string period_words(const ta::period& found) {
  const std::string rise =
      found.saltus == 0 ? "" : phrase(", rising by {} each period", {found.saltus});
  return phrase("period {} from heap {}{}", {found.length, found.start, rise});
}

json::object& add_period(json::object& to, const ta::period& found) {
  return to.add("preperiod", found.start).add("period", found.length).add("saltus", found.saltus);
}

/// What was found for one rule: `text`, or with --json the `fields`.
struct finding {
  json::object fields = {};
  std::string text = {};
  std::optional<ta::resource> stopped_by = {};
  std::string shortfall = {};  ///< Why the question is not answered, if it is not.
  std::string unsaved = {};    ///< Why the last save failed. The answer is shown all the same.
};

finding finding_of(const ta::period_search& search, std::string_view subject, bool as_json) {
  finding found;
  found.fields.add("proved", json::truth(search.proved.has_value()));
  if (search.proved) {
    if (as_json) add_period(found.fields, *search.proved);
    if (!as_json)
      found.text = phrase("Proved: the {} have {}.\n", {subject, period_words(*search.proved)});
    return found;
  }
  found.fields.add("searched_to", search.searched_to);
  found.text =
      phrase("No period of the {} is proved up to heap {}.\n", {subject, search.searched_to});
  if (json::object pattern; search.observed) {
    found.fields.add("observed", add_period(pattern, *search.observed).close());
    found.text +=
        phrase("Observed so far, but not proved: {}.\n", {period_words(*search.observed)});
  }
  found.stopped_by = search.stopped_by;
  found.shortfall = search.stopped_by ? "a limit ended the search; " + advice(*search.stopped_by)
                                      : "raise --to to search further";
  if (search.none_exists) {
    found.fields.add("exists", json::truth(false));
    found.shortfall = budget::no_period;
  }
  return found;
}

finding misere_period(const any_heap_rule& rule, std::uint64_t last, const request& asked) {
  const bool of_outcomes = ta::has_outcome_period(rule, ta::misere);
  finding found = finding_of({}, "", asked.json);
  if (of_outcomes) {
    const auto search = ta::find_outcome_period(rule, ta::misere, asked.settings, last);
    found = finding_of(search, "misere wins and losses", asked.json);
  } else if (ta::can_prove_quotient_period(rule)) {
    const auto [monoid, limit] = ta::find_quotient(rule, last, asked.settings);
    const ta::period_search search{monoid.period(), {}, monoid.last_heap(), limit};
    found = finding_of(search, "images in the misere quotient", asked.json);
  } else {
    found.text.clear();
    found.shortfall =
        "no theorem here proves a misere period of this rule; grundy --misere prints values";
  }
  found.fields.add("of", json::text(of_outcomes ? "outcomes" : "images"));
  return found;
}

/// The stream is gone when this returns, as each search may take all the memory.
finding period_of_values(const any_heap_rule& rule, std::uint64_t last, const request& asked) {
  std::optional<finding> found;
  try {
    saved_run(rule, asked).run([&](ta::grundy_stream& stream) {
      const ta::period_search values = stream.find_period(last);
      found = finding_of(values, "Grundy values", asked.json);
      const bool is_open = !values.proved && !values.stopped_by && !values.none_exists;
      if (is_open && (!stream.can_prove_period() || values.observed))
        found->shortfall =
            "no theorem here proves a pattern of this rule; --to observes more heaps";
      return found->shortfall.empty();
    });
  } catch (const output_error& fault) {
    if (!found) throw;
    found->unsaved = fault.what();
  }
  return *std::move(found);
}

finding normal_period(const any_heap_rule& rule, std::uint64_t last, const request& asked) {
  finding found = period_of_values(rule, last, asked);
  // Those of an infinite set come from its values, and so would fall short again.
  const bool is_in_vain =
      !found.shortfall.empty() && rule.as<ta::infinite_subtraction>() != nullptr;
  if (!ta::has_outcome_period(rule) || is_in_vain) return found;
  // If the values have used up the work, the quicker search for wins and losses gets a little more.
  ta::settings limits = asked.settings;
  if (found.stopped_by == ta::resource::work) limits.max_work /= 4;
  const ta::period_search search = ta::find_outcome_period(rule, ta::normal, limits, last);
  finding outcomes = finding_of(search, "wins and losses", asked.json);
  found.fields.add("outcomes", outcomes.fields.close());
  found.text += outcomes.text;
  if (!found.stopped_by) found.stopped_by = outcomes.stopped_by;
  return found;
}

finding quotient_of(const any_heap_rule& rule, std::uint64_t last, const request& asked) {
  const ta::quotient_search search = ta::find_quotient(rule, last, asked.settings);
  const ta::misere_quotient& monoid = search.quotient;
  const std::optional<ta::period>& cycle = monoid.period();
  const std::uint64_t last_shown = cycle ? cycle->start + cycle->length - 1 : monoid.last_heap();
  finding found{.stopped_by = search.stopped_by};
  if (search.stopped_by) {
    found.shortfall = phrase(
        "the quotient is not known to end, as many are infinite: --max-{} stopped it after heap {}",
        {name_of(*search.stopped_by), monoid.last_heap()});
  }
  found.text =
      phrase("The misere quotient of {} has order {}, with {} P-elements.\nIt is proved for {}.\n",
             {rule.name(), monoid.order(), monoid.p_portion().size(),
              cycle ? "all heaps: the images have " + period_words(*cycle)
                    : phrase("any number of heaps up to {}", {last_shown})});
  found.fields.add("order", monoid.order()).add("p_portion", monoid.p_portion().size());
  found.fields.add("periodic", json::truth(cycle.has_value()));
  if (cycle) found.fields.add("preperiod", cycle->start).add("period", cycle->length);
  if (!cycle) found.fields.add("proved_to", last_shown);

  std::vector<std::string> items;
  const auto add_items = [&](const char* title, const char* key) {
    if (asked.json) found.fields.add(key, json::list(items, json::text));
    found.text +=
        phrase("{}: {}\n", {title, items.empty() ? "none" : listed(items, ", ", std::identity())});
    items.clear();
  };
  for (const auto& generator : monoid.generators()) items.push_back(generator.name);
  add_items("Generators", "generators");
  for (const auto& each : monoid.relations()) items.push_back(each.first + " = " + each.second);
  add_items("Relations", "relations");
  for (const auto element : monoid.p_portion()) items.push_back(monoid.name(element));
  add_items("P-portion", "p_elements");
  for (std::uint64_t n = 0; n <= last_shown; ++n) items.push_back(monoid.name(monoid.image(n)));
  add_items("Images from heap 0", "images");
  const auto step_json = [](const auto& step) {
    return phrase(R"({"heap":{},"order":{},"p_portion":{}})",
                  {step.heap, step.order, step.p_portion});
  };
  found.fields.add("growth", json::list(monoid.growth(), step_json));
  return found;
}

using search = finding (*)(const any_heap_rule&, std::uint64_t, const request&);

std::vector<any_heap_rule> rules_in(const std::vector<std::string>& words) {
  std::vector<any_heap_rule> rules;
  for (std::size_t at = 0; at < words.size();) {
    if (words[at] == "+") refuse("this needs one rule on single heaps at a time, and not a sum");
    const std::string text = take_rule(words, at);
    if (!rules.empty() && cannot_be_code(text))
      refuse("expected rules and no heaps, but found {:?}", {text});
    refuse_expanded_braces(text, "");
    rules.push_back(ta::parse_rule(text).single_rule());
  }
  return rules;
}

void read_rules(const request& asked, const auto& visit) {
  const ta::settings reading;  // the limits are for each search
  row_reader rows(open_input(asked.file), asked);
  bool any = false;
  try {
    for (row next;; any = true) {
      budget meter(reading);
      if (!rows.read(next, meter)) break;
      next.text.erase(next.text.find_last_not_of(" ,;\t") + 1);  // a spreadsheet's padding
      const auto rule = ta::try_parse_rule(cells_of(next.text, '\n', meter)[0]);
      if (!rule && !any)
        refuse("{}; if the row is a header, add --skip {}", {rule.why().message, next.line});
      visit(rule->single_rule());
    }
  } catch (const input_error& fault) {
    refuse("{}{}", {rows.where(), fault.what()});
  }
  if (!any) refuse("the file has no rules");
}

/// Unless it `is_alone`, each line names its rule, and a JSON row says all that there is to say.
void show(const any_heap_rule& rule, finding& found, bool is_alone, bool as_json) {
  const std::string label = is_alone || as_json ? "" : rule.name() + ": ";
  if (as_json) {
    found.fields.add("rule", json::text(rule.name()));
    if (found.stopped_by) found.fields.add("stopped_by", json::text(name_of(*found.stopped_by)));
    print(found.fields.close() + '\n');
  } else {
    for (const auto line : ta::pieces(found.text, "\n")) print(phrase("{}{}\n", {label, line}));
  }
  if (!found.unsaved.empty()) throw output_error(found.unsaved);
  if (!found.shortfall.empty() && (is_alone || !as_json)) tell(label + found.shortfall);
}

status survey(const request& asked, search find) {
  if (!asked.to.empty()) last_heap = ta::parse_heap(asked.to);
  const std::vector<any_heap_rule> rules = rules_in(asked.words);
  if (rules.empty() == asked.file.empty()) refuse("give rules, or else --file");
  if (!asked.checkpoint.empty() && (rules.size() != 1 || asked.misere))
    refuse("--checkpoint is for normal play of one rule");
  status result = answered;
  const auto report = [&](const any_heap_rule& rule) {
    restart_progress();
    finding found;
    try {
      found = find(rule, last_heap, asked);
    } catch (const ta::limit_error& stop) {
      found = {.stopped_by = stop.spent(), .shortfall = with_advice(stop)};
    }
    show(rule, found, rules.size() == 1, asked.json);
    if (!found.shortfall.empty()) result = limit_reached;
  };
  for (const any_heap_rule& rule : rules) report(rule);
  if (!asked.file.empty()) read_rules(asked, report);
  return result;
}

}  // namespace

status period(const request& asked) {
  return survey(asked, asked.misere ? misere_period : normal_period);
}

status quotient(const request& asked) { return survey(asked, quotient_of); }

}  // namespace cli
