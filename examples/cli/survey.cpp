// `period` and `quotient`, for one rule or many. A limit ends the search for one rule only.
#include "arguments.hpp"
#include "json.hpp"
#include "rows.hpp"
#include "saved_run.hpp"
#include "takeaway/grundy.hpp"
#include "takeaway/misere.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

std::string period_words(const ta::period& found) {
  return "period " + std::to_string(found.length) + " from heap " + std::to_string(found.start) +
         (found.saltus == 0 ? "" : ", rising by " + std::to_string(found.saltus) + " each period");
}

json::object& add_period(json::object& object, const ta::period& found) {
  return object.add("preperiod", found.start)
      .add("period", found.length)
      .add("saltus", found.saltus);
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
      found.text.append("Proved: the ").append(subject) +=
          " have " + period_words(*search.proved) + ".\n";
    return found;
  }
  found.fields.add("searched_to", search.searched_to);
  found.text.append("No period of the ").append(subject) +=
      " is proved up to heap " + std::to_string(search.searched_to) + ".\n";
  if (json::object pattern; search.observed) {
    found.fields.add("observed", add_period(pattern, *search.observed).close());
    found.text += "Observed so far, but not proved: " + period_words(*search.observed) + ".\n";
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
    const ta::period_search search =
        ta::find_outcome_period(rule, ta::misere, asked.settings, last);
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
  const std::string order = std::to_string(monoid.order());
  const std::string lost = std::to_string(monoid.p_portion().size());
  const std::string reach = std::to_string(monoid.last_heap());
  finding found{.stopped_by = search.stopped_by};
  if (search.stopped_by) {
    found.shortfall =
        "the quotient is not known to end, as many are infinite: " +
        std::string(search.stopped_by == ta::resource::work ? "--max-work" : "--max-memory") +
        " stopped it after heap " + reach;
  }
  found.text = "The misere quotient of " + rule.name() + " has order " + order + ", with " + lost +
               " P-elements.\nIt is proved for " +
               (cycle ? "all heaps: the images have " + period_words(*cycle)
                      : "any number of heaps up to " + reach) +
               ".\n";
  found.fields.add("order", order)
      .add("p_portion", lost)
      .add("periodic", json::truth(cycle.has_value()));
  if (cycle) found.fields.add("preperiod", cycle->start).add("period", cycle->length);
  if (!cycle) found.fields.add("proved_to", reach);

  std::vector<std::string> items;
  const auto add_items = [&](const char* title, const char* key) {
    if (asked.json) found.fields.add(key, json::list(items, json::text));
    found.text += title;
    for (const std::string& item : items)
      found.text.append(&item == items.data() ? " " : ", ").append(item);
    found.text += items.empty() ? " none\n" : "\n";
    items.clear();
  };
  for (const auto& generator : monoid.generators()) items.push_back(generator.name);
  add_items("Generators:", "generators");
  for (const auto& relation : monoid.relations())
    items.push_back(relation.first + " = " + relation.second);
  add_items("Relations:", "relations");
  for (const auto element : monoid.p_portion()) items.push_back(monoid.name(element));
  add_items("P-portion:", "p_elements");
  const std::uint64_t shown = cycle ? cycle->start + cycle->length - 1 : monoid.last_heap();
  for (std::uint64_t heap = 0; heap <= shown; ++heap)
    items.push_back(monoid.name(monoid.image(heap)));
  add_items("Images from heap 0:", "images");
  const auto step_json = [](const auto& step) {
    json::object object;
    object.add("heap", step.heap).add("order", step.order);
    return object.add("p_portion", step.p_portion).close();
  };
  found.fields.add("growth", json::list(monoid.growth(), step_json));
  return found;
}

class survey {
 public:
  using search = finding (*)(const any_heap_rule&, std::uint64_t, const request&);

  explicit survey(const request& asked)
      : asked_(asked), last_(asked.to.empty() ? ta::unlimited : ta::parse_heap(asked.to)) {
    for (std::size_t at = 0; at < asked.words.size();) {
      if (asked.words[at] == "+")
        refuse("this needs one rule on single heaps at a time, and not a sum");
      const std::string text = take_rule(asked.words, at);
      if (!rules_.empty() && cannot_be_code(text)) {
        refuse("expected rules and no heaps, but found " + in_quotes(text));
      }
      refuse_expanded_braces(text, "");
      rules_.push_back(ta::parse_rule(text).single_rule());
    }
    if (rules_.empty() == asked.file.empty()) refuse("give rules, or else --file");
    if (!asked.checkpoint.empty() && (rules_.size() != 1 || asked.misere))
      refuse("--checkpoint is for normal play of one rule");
    expect_heaps(last_);
  }

  status run(search find) {
    for (const any_heap_rule& rule : rules_) report(rule, find);
    if (!asked_.file.empty()) read_file(find);
    return status_;
  }

 private:
  void read_file(search find) {
    std::filebuf opened;
    std::streambuf& in = open_input(asked_.file, opened);
    const ta::settings reading;  // the limits are for each search
    row_reader rows(in, asked_.skip, false, reading);
    bool any = false;
    try {
      for (row next;; any = true) {
        budget meter(reading);
        if (!rows.read(next, meter)) break;
        next.text.erase(next.text.find_last_not_of(" ,;\t") + 1);  // a spreadsheet's padding
        const auto rule = ta::try_parse_rule(cells_of(next.text, '\n', meter)[0]);
        if (!rule && !any) {
          refuse(rule.why().message + "; if the row is a header, add --skip " +
                 std::to_string(next.line));
        }
        report(rule->single_rule(), find);
        if (in.in_avail() <= 1) flush();  // whoever feeds us may be waiting for this answer
      }
    } catch (const input_error& fault) {
      refuse(rows.where() + fault.what());
    }
    if (!any) refuse("the file has no rules");
  }

  void report(const any_heap_rule& rule, search find) {
    restart_progress();
    try {
      show(rule, find(rule, last_, asked_));
    } catch (const ta::limit_error& stop) {
      show(rule, {.stopped_by = stop.spent(), .shortfall = with_advice(stop)});
    }
  }

  /// Among several rules, each line names its own, and a JSON row says all that there is to say.
  void show(const any_heap_rule& rule, finding found) {
    const bool is_alone = rules_.size() == 1;
    const std::string label = is_alone || asked_.json ? "" : rule.name() + ": ";
    if (asked_.json) {
      found.fields.add("rule", json::text(rule.name()));
      if (found.stopped_by)
        found.fields.add("stopped_by",
                         found.stopped_by == ta::resource::work ? R"("work")" : R"("memory")");
      print(found.fields.close() + '\n');
    } else {
      for (const std::string_view line : ta::pieces(found.text, "\n"))
        print(label + std::string(line) + '\n');
    }
    if (!found.unsaved.empty()) throw output_error(found.unsaved);
    if (found.shortfall.empty()) return;
    status_ = limit_reached;
    if (is_alone || !asked_.json) tell(label + found.shortfall);
  }

  const request& asked_;
  std::uint64_t last_;
  std::vector<any_heap_rule> rules_;  // of the command line
  status status_ = answered;
};

}  // namespace

status period(const request& asked) {
  return survey(asked).run(asked.misere ? misere_period : normal_period);
}

status quotient(const request& asked) { return survey(asked).run(quotient_of); }

}  // namespace cli
