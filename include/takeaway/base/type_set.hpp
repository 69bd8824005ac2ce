#pragma once

#include <concepts>
#include <type_traits>

namespace takeaway::detail {

/// Types, each once and in the order of their first mention.
template <class... Types>
struct type_set {
  template <class Type>
  static constexpr bool has = (std::same_as<Type, Types> || ...);

  /// As in `into<std::variant>`.
  template <template <class...> class Holder, class... More>
  using into = Holder<Types..., More...>;

  /// Only for `type_set_of`, which adds the types one by one. `void` is left out.
  template <class Type>
  auto operator+(std::type_identity<Type>)
      -> std::conditional_t<has<Type> || std::is_void_v<Type>, type_set, type_set<Types..., Type>>;
};

template <class... Types>
using type_set_of = decltype((type_set<>{} + ... + std::type_identity<Types>{}));

/// `into<only_type>` is the member of a set that has just one.
template <class... One>
using only_type = std::common_type_t<One...>;

}  // namespace takeaway::detail
