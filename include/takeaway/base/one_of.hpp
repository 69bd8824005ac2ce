// A value whose type is chosen at run time, from a list of types.
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <utility>

#include "takeaway/platform/config.hpp"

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
  template <class Type, class... Arguments>
    requires listed_in<Type, Types...>
  TAKEAWAY_COLD explicit one_of(std::in_place_type_t<Type> /*type*/, Arguments&&... arguments)
      : held_(static_cast<void*>(new Type(std::forward<Arguments>(arguments)...)), &destroy<Type>),
        index_(index_of<Type>()) {}

  // There is no move, which would leave nothing behind. Each of these is much code to inline.
  TAKEAWAY_NOINLINE one_of(const one_of&) noexcept = default;
  TAKEAWAY_NOINLINE one_of& operator=(const one_of&) noexcept = default;
  TAKEAWAY_NOINLINE ~one_of() = default;

  template <class Visit>
  decltype(auto) visit(Visit&& with_value) const {
    return visit_among<Types...>(with_value);
  }

  template <class Type>
    requires listed_in<Type, Types...>
  Type* get_if() const noexcept {
    return index_ == index_of<Type>() ? static_cast<Type*>(held_.get()) : nullptr;
  }

 private:
  template <class Type, class... Later, class Visit>
  decltype(auto) visit_among(Visit& with_value) const {
    if constexpr (sizeof...(Later) != 0) {
      if (index_ != index_of<Type>()) return visit_among<Later...>(with_value);
    }
    return with_value(*static_cast<Type*>(held_.get()));
  }

  template <class Type>
  static void destroy(void* held) noexcept {
    delete static_cast<Type*>(held);
  }

  template <class Type>
  static constexpr std::size_t index_of() noexcept {
    std::size_t index = 0;
    static_cast<void>(((!std::same_as<Type, Types> && ++index != 0) && ...));
    return index;
  }

  std::shared_ptr<void> held_;
  std::size_t index_;
};

}  // namespace takeaway::detail
