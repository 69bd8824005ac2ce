// Handles on a callback and on an object, which are lighter to compile than the standard ones.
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

/// One object on the free store. A `unique_ptr` would do, but <memory> takes a fifth as long to
/// compile as a whole program about Nim. This carries its deleter, so the code to destroy an object
/// is compiled only where one is made.
template <class T>
class owned {
 public:
  /// `Made` is `T` or is derived from it, unless that is `void`.
  template <class Made = T, class... Arguments>
  static owned make(Arguments&&... arguments) {
    owned result;
    result.held_ = new Made(std::forward<Arguments>(arguments)...);
    result.destroy_ = [](T* held) { delete static_cast<Made*>(held); };
    return result;
  }

  owned() = default;
  owned(owned&& other) noexcept
      : held_(std::exchange(other.held_, nullptr)), destroy_(other.destroy_) {}
  owned& operator=(owned other) noexcept {
    std::swap(held_, other.held_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~owned() {
    if (held_ != nullptr) destroy_(held_);
  }

  explicit operator bool() const noexcept { return held_ != nullptr; }
  auto& operator*() const noexcept { return *held_; }
  T* operator->() const noexcept { return held_; }
  void reset() noexcept { *this = {}; }

 private:
  T* held_ = nullptr;
  void (*destroy_)(T*) = nullptr;
};

/// One object of a type that only its user knows.
class any_owned {
 public:
  /// If it holds no `T`, it makes one in the place of what it holds.
  template <class T, class... Arguments>
  T& as(const Arguments&... arguments) {
    if (!held_ || type_ != &mark<T>) held_ = owned<void>::make<T>(arguments...);
    type_ = &mark<T>;
    return *static_cast<T*>(held_.operator->());
  }

 private:
  /// Its address tells a type from all others.
  template <class T>
  static inline char mark = 0;

  owned<void> held_;
  const char* type_ = nullptr;
};

}  // namespace takeaway::detail
