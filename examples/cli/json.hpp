// JSON, written straight into text. Building a document for each row of a file or a survey would
// take longer than answering it.
#pragma once

#include <array>
#include <boost/nowide/utf/convert.hpp>
#include <charconv>

#include "commands.hpp"

namespace cli::json {

/// JavaScript would round a larger one.
inline constexpr std::uint64_t largest_number = (std::uint64_t{1} << 53) - 1;

inline std::string text(std::string_view words) {
  std::string out = "\"";
  using boost::nowide::utf::convert_string;
  for (const char c : convert_string<char>(words.data(), words.data() + words.size())) {
    if (static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\') {
      out += {'\\', 'u', '0', '0', "012345"[c / 16], "0123456789abcdef"[c % 16]};
    } else {
      out += c;
    }
  }
  return out += '"';
}

/// A number, or a string if it is too large for that.
inline std::string count(std::uint64_t number) {
  return number <= largest_number ? std::to_string(number) : text(std::to_string(number));
}

/// With the fewest digits that read back, and always as a fraction.
inline std::string real(double number) {
  std::array<char, 32> digits{};
  const std::string out(digits.data(),
                        std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  return out.find_first_of(".e") == std::string::npos ? out + ".0" : out;
}

constexpr std::string_view truth(bool value) { return value ? "true" : "false"; }

std::string list(const auto& items, auto write) { return '[' + listed(items, ",", write) + ']'; }

class object {
 public:
  /// `value` is JSON already.
  object& add(std::string_view key, std::string_view value) {
    constexpr std::size_t usual_length = 200;
    const std::size_t at = text_.size();
    if (at == 0) text_.reserve(usual_length);
    text_.append(key.size() + value.size() + 4, '"');  // one call is quicker than four
    char* const start = text_.data() + at;
    start[0] = at == 0 ? '{' : ',';
    start[3 + key.copy(start + 2, key.size())] = ':';
    value.copy(start + 4 + key.size(), value.size());
    return *this;
  }
  object& add(std::string_view key, std::uint64_t number) { return add(key, count(number)); }

  /// Leaves this empty.
  std::string close() { return std::move(text_ += '}'); }

 private:
  std::string text_;
};

}  // namespace cli::json
