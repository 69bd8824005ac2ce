#pragma once

#include <utility>
#include <variant>

namespace takeaway::detail {

/// The single heaps of a rule whose form is known only at run time.
template <class... Heaps>
class one_of {
 public:
  template <class Chosen, class Rule>
  one_of(std::in_place_type_t<Chosen> type, const Rule& rule) : chosen_(type, rule) {}

  template <class Visit>
  auto visit_chosen(Visit with_heaps) {
    return std::visit(with_heaps, chosen_);
  }

 private:
  std::variant<Heaps...> chosen_;
};

}  // namespace takeaway::detail
