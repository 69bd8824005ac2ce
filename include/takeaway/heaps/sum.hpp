#pragma once

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/heaps/any_heap_rule.hpp"

namespace takeaway {
namespace detail {

[[noreturn]] TAKEAWAY_COLD inline void reject_as_single_rule(const std::string& name) {
  raise(input_error(
      joined({"this needs one rule on single heaps, which ", in_quotes(name), " is not"})));
}

template <class Rule>
std::string name_of_sum(const std::vector<Rule>& terms) {
  std::string text = terms[0].name();
  for (std::size_t i = 1; i < terms.size(); ++i) text += " + " + terms[i].name();
  return text;
}

}  // namespace detail

/// Several games played side by side. A position has one list of heaps for each rule, such as
/// {{9}, {10, 4}}, and a move's `heap` counts through all the lists.
class sum {
 public:
  using chosen_at_run_time = void;
  template <bool MayBeMisere>
  using engine = detail::any_heaps_engine<MayBeMisere, true>;

  TAKEAWAY_LAZY
  sum(std::initializer_list<any_heap_rule> terms) : sum(std::vector(terms)) {}

  TAKEAWAY_LAZY
  explicit sum(std::vector<any_heap_rule> terms) : terms_(std::move(terms)) {
    if (terms_.empty()) detail::raise(input_error("a sum needs at least one rule"));
  }

  const std::vector<any_heap_rule>& terms() const noexcept { return terms_; }

  TAKEAWAY_LAZY
  std::string name() const {
    return detail::name_of_sum(terms_);
  }

  static bool is_on_heaps() noexcept { return true; }

  /// Raises `input_error` if there are several.
  TAKEAWAY_LAZY
  const any_heap_rule& single_rule() const {
    if (terms_.size() != 1) detail::reject_as_single_rule(name());
    return terms_[0];
  }

 private:
  std::vector<any_heap_rule> terms_;
};

}  // namespace takeaway
