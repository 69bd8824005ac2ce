// A value whose type is chosen at run time, from a list of types.
#pragma once

#include <concepts>
#include <cstddef>
#include <utility>

#include "takeaway/base/handles.hpp"

namespace takeaway::detail {

template <class... Types>
struct type_list {
  /// As in `into<one_of>`.
  template <template <class...> class Holder, class... More>
  using into = Holder<Types..., More...>;
};

template <class Type, class... Types>
concept listed_in = (std::same_as<Type, Types> || ...);

/// Copies share the value. Unlike a `std::variant`, it makes a program compile a type only where
/// one is made or visited.
template <class... Types>
class one_of {
 public:
  template <listed_in<Types...> Type, class... Arguments>
  explicit one_of(std::in_place_type_t<Type> /*type*/, Arguments&&... arguments)
      : held_(shared<void>::make<Type>(std::forward<Arguments>(arguments)...)),
        index_(index_of<Type>()) {}

  // There is no move, which would leave nothing behind.
  one_of(const one_of&) = default;
  one_of& operator=(const one_of&) = default;
  ~one_of() = default;

  template <class Visit>
  decltype(auto) visit(Visit&& with_value) {
    return visit_among<0, Types...>(with_value);
  }
  template <class Visit>
  decltype(auto) visit(Visit&& with_value) const {
    return visit_among<0, const Types...>(with_value);
  }

  template <listed_in<Types...> Type>
  Type* get_if() const noexcept {
    return index_ == index_of<Type>() ? static_cast<Type*>(held_.get()) : nullptr;
  }

 private:
  template <std::size_t Index, class Type, class... Later, class Visit>
  decltype(auto) visit_among(Visit& with_value) const {
    if constexpr (sizeof...(Later) != 0) {
      if (index_ != Index) return visit_among<Index + 1, Later...>(with_value);
    }
    return with_value(*static_cast<Type*>(held_.get()));
  }

  template <class Type>
  static constexpr std::size_t index_of() noexcept {
    std::size_t index = 0;
    static_cast<void>(((!std::same_as<Type, Types> && ++index != 0) && ...));
    return index;
  }

  shared<void> held_;
  std::size_t index_;
};

}  // namespace takeaway::detail
