#include <cstdint>
#include <string>
#include <utility>

#include "arguments.hpp"
#include "commands.hpp"
#include "json_count.hpp"
#include "takeaway/analysis/find_quotient.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

/// One line of a report.
std::string listed(const char* title, const json& items) {
  std::string text = title;
  const char* separator = " ";
  for (const auto& item : items) {
    text.append(std::exchange(separator, ", ")).append(item.get<std::string>());
  }
  return text + (items.empty() ? " none\n" : "\n");
}

json quotient_json(const takeaway::misere_quotient& found) {
  const auto& cycle = found.period();
  json object{{"order", found.order()},
              {"p_portion", found.p_portion().size()},
              {"periodic", cycle.has_value()}};
  if (cycle) {
    object["preperiod"] = cycle->start;
    object["period"] = cycle->length;
  } else {
    object["proved_to"] = found.last_heap();
  }
  for (const char* list : {"generators", "relations", "p_elements", "images", "growth"}) {
    object[list] = json::array();
  }
  for (const auto& generator : found.generators()) object["generators"].push_back(generator.name);
  for (const auto& relation : found.relations()) {
    object["relations"].push_back(relation.first + " = " + relation.second);
  }
  for (const auto element : found.p_portion()) object["p_elements"].push_back(found.name(element));
  const std::uint64_t last = cycle ? cycle->start + cycle->length - 1 : found.last_heap();
  for (std::uint64_t heap = 0; heap <= last; ++heap) {
    object["images"].push_back(found.name(found.image(heap)));
  }
  for (const auto& step : found.growth()) {
    object["growth"].push_back(
        {{"heap", step.heap}, {"order", step.order}, {"p_portion", step.p_portion}});
  }
  return object;
}

}  // namespace

status quotient(const request& asked) {
  const takeaway::any_heap_rule rule = rule_alone(asked.words);
  const std::uint64_t last = optional_last_heap(asked.to);
  const takeaway::quotient_search search = takeaway::find_quotient(rule, last, asked.settings);
  const takeaway::misere_quotient& found = search.quotient;
  const json object = quotient_json(found);
  if (asked.json) {
    print(object.dump() + '\n');
  } else {
    const auto& cycle = found.period();
    print("The misere quotient of " + rule.name() + " has order " + std::to_string(found.order()) +
          ", with " + std::to_string(found.p_portion().size()) + " P-elements.\nIt is proved for " +
          (cycle ? "all heaps: the images have period " + std::to_string(cycle->length) +
                       " from heap " + std::to_string(cycle->start)
                 : "any number of heaps up to " + std::to_string(found.last_heap())) +
          ".\n");
    print(listed("Generators:", object["generators"]) + listed("Relations:", object["relations"]) +
          listed("P-portion:", object["p_elements"]) +
          listed("Images from heap 0:", object["images"]));
  }
  if (!search.stopped_by) return answered;
  tell("a limit stopped the quotient after heap " + std::to_string(found.last_heap()) + "; " +
       advice(*search.stopped_by));
  return limit_reached;
}

}  // namespace cli
