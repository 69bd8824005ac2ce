#pragma once

#include "takeaway/heaps/generators.hpp"

namespace takeaway::detail {

struct generated_values : table_values {
  template <heap_rule Rule>
  explicit generated_values(const Rule& rule) : table_values(make_generator(rule)) {}
};

}  // namespace takeaway::detail
