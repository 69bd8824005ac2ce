#pragma once

#include <utility>

namespace takeaway::detail {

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
