#pragma once

#include <type_traits>
#include <utility>

namespace takeaway::detail {

template <class Signature>
class function_ref;

/// A callback that is not owned. It keeps the engines from being compiled anew for each lambda.
template <class Result, class... Args>
class function_ref<Result(Args...)> {
  /// A plain value stays in its registers, and any other is not moved on the way.
  template <class Arg>
  using passed = std::conditional_t<std::is_trivially_copyable_v<Arg>, Arg, Arg&&>;

 public:
  template <class Callable>
    requires(!std::is_same_v<Callable, function_ref>)
  function_ref(const Callable& callable) noexcept
      : callable_(&callable), call_([](const void* target, passed<Args>... args) -> Result {
          return (*static_cast<const Callable*>(target))(std::forward<Args>(args)...);
        }) {}

  // NOLINTNEXTLINE(performance-unnecessary-value-param): they are moved on
  Result operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, passed<Args>...);
};

}  // namespace takeaway::detail
