#pragma once

#include <memory>
#include <utility>
#include <variant>

#include "takeaway/platform/lazy.hpp"

namespace takeaway::detail {

/// A `std::variant` that never changes, so that copies can share it. Held like this, it is compiled
/// only by programs that use it.
template <class... Types>
class shared_choice {
  template <class Parameter>
  using variant = deferred<std::variant<Types...>, Parameter>;

 public:
  template <class Type>
  shared_choice(std::in_place_t /*tag*/, Type value)
      : held_(std::make_shared<const variant<Type>>(std::in_place_type<Type>, std::move(value))) {}

  // There is no move, which would leave nothing behind.
  shared_choice(const shared_choice&) = default;
  shared_choice& operator=(const shared_choice&) = default;

  template <class Visit>
  decltype(auto) visit(Visit&& with_value) const {
    return std::visit(std::forward<Visit>(with_value),
                      *static_cast<const variant<Visit>*>(held_.get()));
  }

  template <class Type>
  const Type* get_if() const noexcept {
    return std::get_if<Type>(static_cast<const variant<Type>*>(held_.get()));
  }

 private:
  std::shared_ptr<const void> held_;
};

}  // namespace takeaway::detail
