// What all readers of text share: how a message is put together, and how a fault is reported.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "takeaway/base/budget.hpp"

namespace takeaway {

/// Text, or a count.
struct phrase_part {
  const char* letters;  ///< Null for a count.
  std::uint64_t count;

  phrase_part(std::string_view text)
      : letters(text.empty() ? "" : text.data()), count(text.size()) {}
  phrase_part(const std::string& text) : letters(text.data()), count(text.size()) {}
  phrase_part(const char* text) : phrase_part(std::string_view(text)) {}
  phrase_part(std::unsigned_integral auto number) : letters(nullptr), count(number) {}
};

using phrase_parts = std::initializer_list<phrase_part>;

/// `pattern` with the parts in place of its "{}". For "{:?}" the part is put `in_quotes`.
TAKEAWAY_LAZY
TAKEAWAY_ENTRY std::string phrase(std::string_view pattern, phrase_parts parts) {
  std::string text;
  for (const phrase_part& part : parts) {
    const std::size_t place = (std::min)(pattern.find("{}"), pattern.find("{:?}"));
    const bool is_quoted = pattern.at(place + 1) == ':';
    const std::string shown = part.letters == nullptr
                                  ? detail::decimal(part.count)
                                  : std::string(part.letters, static_cast<std::size_t>(part.count));
    text.append(pattern.substr(0, place)).append(is_quoted ? detail::in_quotes(shown) : shown);
    pattern.remove_prefix(place + (is_quoted ? 4 : 2));
  }
  return text += pattern;
}
TAKEAWAY_COMPILED_ONCE(std::string phrase<>(std::string_view, phrase_parts));

namespace detail {

constexpr bool is_space(char c) noexcept { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }
constexpr bool is_among(char c, std::string_view some) noexcept {
  return some.find(c) != std::string_view::npos;
}
constexpr char to_lower(char c) noexcept {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Raises `input_error` with this `phrase`.
TAKEAWAY_LAZY
[[noreturn]] TAKEAWAY_COLD void reject(const char* cause, phrase_parts parts = {}) {
  raise(input_error(phrase(cause, parts)));
}

/// The reading of one text. It keeps the first fault. Readers may go on after that with harmless
/// values, and what they give means nothing.
struct reading {
  budget* meter = nullptr;
  refusal why = {};
  std::uint64_t bytes = 0;  ///< Of all that was read.

  bool failed() const noexcept { return !why.message.empty(); }

  /// The arguments are those of `phrase`.
  TAKEAWAY_LAZY
  TAKEAWAY_COLD void fail(const char* cause, phrase_parts parts = {}) {
    if (!failed()) why.message = phrase(cause, parts);
  }

  /// Puts this before the message of a fault, if there is one.
  TAKEAWAY_LAZY
  TAKEAWAY_COLD void introduce(const char* subject, phrase_parts parts = {}) {
    if (failed()) why.message = joined({phrase(subject, parts), why.message});
  }

  /// Returns whether to go on.
  bool pay(std::uint64_t steps, std::uint64_t more_bytes = 0) {
    if (failed() || meter == nullptr) return !failed();
    bytes += more_bytes;
    if (meter->charge(steps) && meter->can_hold(bytes)) return true;
    why = {meter->why_stopped(), meter->stopped_by()};
    return false;
  }

  template <class Value>
  result<Value> result_with(Value value) {
    return failed() ? result<Value>(std::move(why)) : std::move(value);
  }
};

}  // namespace detail
}  // namespace takeaway
