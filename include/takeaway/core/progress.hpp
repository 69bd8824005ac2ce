#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace takeaway {

struct progress {
  std::uint64_t work = 0;   ///< Steps spent on this question so far.
  std::uint64_t heaps = 0;  ///< Heaps solved so far, or 0 for work that does not go heap by heap.
};

/// Holds a copy of any callable `bool(const progress&)`, or nothing. It stands in for
/// `std::function`, whose header alone takes a fifth of the time that nim.hpp may take to compile.
class progress_callback {
 public:
  progress_callback(std::nullptr_t /*none*/ = nullptr) noexcept {}

  template <class Callable>
    requires(!std::is_same_v<Callable, progress_callback> &&
             std::is_invocable_r_v<bool, Callable&, const progress&>)
  progress_callback(Callable callable) : held_(new holder<Callable>(std::move(callable))) {}

  progress_callback(const progress_callback& other)
      : held_(other.held_ == nullptr ? nullptr : other.held_->copy()) {}
  progress_callback(progress_callback&& other) noexcept
      : held_(std::exchange(other.held_, nullptr)) {}
  progress_callback& operator=(progress_callback other) noexcept {
    std::swap(held_, other.held_);
    return *this;
  }
  ~progress_callback() { delete held_; }

  /// Whether to go on.
  bool operator()(const progress& done) const { return held_ == nullptr || held_->call(done); }

 private:
  struct base {
    virtual ~base() = default;
    virtual base* copy() const = 0;
    virtual bool call(const progress& done) = 0;
  };

  template <class Callable>
  struct holder final : base {
    Callable callable;

    explicit holder(Callable given) : callable(std::move(given)) {}
    base* copy() const override { return new holder(callable); }
    bool call(const progress& done) override { return callable(done); }
  };

  base* held_ = nullptr;
};

}  // namespace takeaway
