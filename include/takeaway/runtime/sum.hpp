#pragma once

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/runtime/any_heap_rule.hpp"

namespace takeaway {

/// Several games played side by side. A position has one list of heaps for each rule, such as
/// {{9}, {10, 4}}, and a move's `heap` counts through all the lists.
class sum {
 public:
  TAKEAWAY_LAZY
  sum(std::initializer_list<any_heap_rule> terms) : sum(std::vector(terms)) {}

  TAKEAWAY_LAZY
  explicit sum(std::vector<any_heap_rule> terms) : terms_(std::move(terms)) {
    if (terms_.empty()) detail::raise(input_error("a sum needs at least one rule"));
  }

  const std::vector<any_heap_rule>& terms() const noexcept { return terms_; }

  TAKEAWAY_LAZY
  std::string name() const {
    std::string joined = terms_[0].name();
    for (std::size_t i = 1; i < terms_.size(); ++i) joined += " + " + terms_[i].name();
    return joined;
  }

 private:
  std::vector<any_heap_rule> terms_;
};

namespace detail {

/// The one rule of `rules`. Null if there are several, or if `rules` is null.
inline const any_heap_rule* only_term(const sum* rules) noexcept {
  return rules != nullptr && rules->terms().size() == 1 ? rules->terms().data() : nullptr;
}

}  // namespace detail
}  // namespace takeaway
