// Every error that the library raises: it is thrown, or without exceptions given to a handler.
// After one, a position that was passed in is unchanged, and the object stays usable.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "takeaway/platform/config.hpp"
#include "takeaway/platform/exceptions.hpp"

namespace takeaway {

/// The base of all the errors below.
class error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A rule, heap, name or setting that makes no sense. The message names the offending text.
class input_error : public error {
 public:
  using error::error;
};

/// A move that the rule does not allow in this position.
class illegal_move : public input_error {
 public:
  using input_error::input_error;
};

/// A user's game in which a state can be reached from itself.
class cycle_error : public input_error {
 public:
  using input_error::input_error;
};

/// A checkpoint that cannot be written, is damaged, or belongs to another rule.
class checkpoint_error : public input_error {
 public:
  using input_error::input_error;
};

enum class resource { work, memory };

/// The answer needs more than `settings::max_work` or `settings::max_bytes`.
class limit_error : public error {
 public:
  limit_error(resource spent, const std::string& message) : error(message), spent_(spent) {}

  resource spent() const noexcept { return spent_; }

 private:
  resource spent_;
};

/// `settings::on_progress` returned false.
class cancelled : public error {
 public:
  cancelled() : error("the computation was cancelled") {}
};

/// Hears of each error in a build without exceptions. The program aborts if it returns.
using error_handler = void (*)(const error&);

namespace detail {

inline void print_error(const error& fault) {
  std::fprintf(stderr, "takeaway: %s\n", fault.what());
}

inline error_handler current_error_handler = print_error;

template <std::derived_from<error> Error>
[[noreturn]] TAKEAWAY_COLD void raise(const Error& fault) {
  throw_if_possible(fault);
  current_error_handler(fault);
  std::abort();
}

/// Builds a message. One call compiles to far less than a chain of `+`.
TAKEAWAY_ENTRY inline std::string joined(std::initializer_list<std::string_view> pieces) {
  std::size_t size = 0;
  for (const std::string_view piece : pieces) size += piece.size();
  std::string text(size, ' ');
  char* next = text.data();
  for (const std::string_view piece : pieces) next += piece.copy(next, piece.size());
  return text;
}

/// A user's text as an error message shows it: in quotes, short, and with no control characters.
TAKEAWAY_LAZY
TAKEAWAY_ENTRY std::string in_quotes(std::string_view text) {
  std::size_t longest = 60;
  while (longest > 56 && longest < text.size() && (text[longest] & 0xc0) == 0x80) {
    --longest;  // to the start of a UTF-8 character
  }
  std::string shown = "'";
  for (const char c : text.substr(0, longest)) {
    shown += static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? '?' : c;
  }
  return joined({shown, text.size() > longest ? "...'" : "'"});
}

}  // namespace detail

/// Null restores the default, which prints the cause. Call it before other threads use the library.
inline void set_error_handler(error_handler handler) noexcept {
  detail::current_error_handler = handler != nullptr ? handler : detail::print_error;
}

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

/// `using trusted_rule = Rule;` says that a rule's facts are proved, so they are not checked. A
/// derived class is not trusted.
template <class Rule>
concept is_trusted = std::same_as<typename Rule::trusted_rule, Rule>;

namespace detail {

/// Thrown through a user's rule that goes on listing moves, and caught by whoever called the rule.
struct enough_moves {};

/// For a fact that was checked. `where` is such as "heap 33".
[[noreturn]] TAKEAWAY_COLD inline void reject_fact(std::string_view fact, std::string_view where) {
  raise(input_error(joined({"the rule's ", fact, " disagrees with its moves at ", where})));
}

}  // namespace detail
}  // namespace takeaway
