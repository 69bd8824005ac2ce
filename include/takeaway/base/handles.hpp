// Handles on a callback and on an object, which are lighter to compile than the standard ones.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "takeaway/platform/builtins.hpp"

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
  function_ref(const Callable& callable) noexcept : callable_(&callable), call_(call<Callable>) {}

  // NOLINTNEXTLINE(performance-unnecessary-value-param): they are moved on
  Result operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  template <class Callable>
  static Result call(const void* target, passed<Args>... args) {
    return (*static_cast<const Callable*>(target))(std::forward<Args>(args)...);
  }

  const void* callable_;
  Result (*call_)(const void*, passed<Args>...);
};

/// All of a `handle` that depends on no type.
class handle_base {
 public:
  handle_base() = default;
  handle_base(const handle_base& other) noexcept : box_(other.box_), held_(other.held_) {
    if (box_ != nullptr) box_->handles.add(1);
  }
  handle_base(handle_base&& other) noexcept
      : box_(std::exchange(other.box_, nullptr)), held_(std::exchange(other.held_, nullptr)) {}
  TAKEAWAY_NOINLINE handle_base& operator=(handle_base other) noexcept {
    std::swap(box_, other.box_);
    std::swap(held_, other.held_);
    return *this;
  }
  TAKEAWAY_NOINLINE ~handle_base() {
    if (box_ != nullptr && box_->handles.add(~std::size_t{0}) == 0) box_->destroy(box_);
  }

  explicit operator bool() const noexcept { return held_ != nullptr; }
  void reset() noexcept { *this = {}; }

 protected:
  struct box {
    shared_count handles;
    void (*destroy)(box*);
  };

  template <class Made>
  struct box_of : box {
    Made made;

    static void destroy_made(box* whole) { delete static_cast<box_of*>(whole); }
  };

  box* box_ = nullptr;
  void* held_ = nullptr;
};

/// One object on the free store, which goes with its last handle. `unique_ptr` and `shared_ptr`
/// would do, but <memory> takes a fifth as long to compile as a whole program about Nim. Here the
/// code to destroy an object is compiled only where one is made.
template <class T, bool IsShared>
class handle : public handle_base {
 public:
  /// `Made` is `T` or is derived from it, unless that is `void`.
  template <class Made = T, class... Arguments>
  static handle make(Arguments&&... arguments) {
    auto* const fresh = new box_of<Made>{{{1}, box_of<Made>::destroy_made},
                                         Made(std::forward<Arguments>(arguments)...)};
    handle result;
    result.box_ = fresh;
    result.held_ = const_cast<std::remove_const_t<T>*>(static_cast<T*>(&fresh->made));
    return result;
  }

  handle() = default;
  handle(handle&&) noexcept = default;
  handle& operator=(handle&&) noexcept = default;
  handle(const handle&) noexcept
    requires IsShared
  = default;
  handle& operator=(const handle&) noexcept
    requires IsShared
  = default;
  ~handle() = default;

  T* get() const noexcept { return static_cast<T*>(held_); }
  auto& operator*() const noexcept { return *static_cast<T*>(held_); }
  T* operator->() const noexcept { return static_cast<T*>(held_); }
};

template <class T>
using owned = handle<T, false>;
template <class T>
using shared = handle<T, true>;

/// One object of a type that only its user knows.
class any_owned {
 public:
  /// If it holds no `T`, it makes one in the place of what it holds.
  template <class T, class... Arguments>
  T& as(const Arguments&... arguments) {
    if (!held_ || type_ != &mark<T>) held_ = owned<void>::make<T>(arguments...);
    type_ = &mark<T>;
    return *static_cast<T*>(held_.get());
  }

 private:
  /// Its address tells a type from all others.
  template <class T>
  static inline char mark = 0;

  owned<void> held_;
  const char* type_ = nullptr;
};

}  // namespace takeaway::detail
