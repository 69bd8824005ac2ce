#pragma once

#include <optional>
#include <string>
#include <utility>

#include "takeaway/base/errors.hpp"

namespace takeaway {

/// Why there is no answer.
struct refusal {
  std::string message;
  std::optional<resource> spent = {};  ///< The limit that was reached, if one was.
};

/// An answer or a refusal, for programs that do not want an error raised.
template <class Value>
class result {
 public:
  result(Value value) : value_(std::move(value)) {}
  result(refusal why) : why_(std::move(why)) {}

  explicit operator bool() const noexcept { return value_.has_value(); }

  /// These raise the refusal, if that is all there is.
  const Value& operator*() const& {
    if (!value_ && why_.spent) detail::raise(limit_error(*why_.spent, why_.message));
    if (!value_) detail::raise(input_error(why_.message));
    return *value_;
  }
  Value operator*() && {
    static_cast<void>(**this);
    return std::move(*value_);
  }
  const Value* operator->() const { return &**this; }

  /// Its message is empty if there is an answer.
  const refusal& why() const noexcept { return why_; }

 private:
  std::optional<Value> value_;
  refusal why_;
};

}  // namespace takeaway
