#pragma once

#include <initializer_list>
#include <string>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/heaps/heap_rule.hpp"

namespace takeaway {

/// Take any amount from one heap, except those of a finite set.
class all_but : public moves_from_amounts<all_but> {
 public:
  using trusted_rule = all_but;

  template <heap_type H>
  all_but(std::initializer_list<H> barred) : barred_(barred), allowed_(barred_.complement()) {}

  /// From a range of integers, or of `take_range`.
  template <detail::amount_list Amounts>
  explicit all_but(const Amounts& barred) : barred_(barred), allowed_(barred_.complement()) {}

  const amount_set& barred() const noexcept { return barred_; }
  const amount_set& amounts() const noexcept { return allowed_; }
  std::string name() const {
    return barred_.runs().empty() ? "nim" : detail::joined({"allbut:", barred_.text()});
  }

 private:
  amount_set barred_;
  amount_set allowed_;
};

}  // namespace takeaway
