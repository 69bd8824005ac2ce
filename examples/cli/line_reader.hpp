// The lines of a text file in UTF-8 or UTF-16, with any line ending, in constant memory.
#pragma once

#include <cstddef>
#include <streambuf>
#include <string>
#include <utility>

#include "takeaway/core/errors.hpp"

namespace cli {

class line_reader {
 public:
  static constexpr std::size_t longest_line = std::size_t{16} << 20;

  explicit line_reader(std::streambuf& in) : in_(&in) {}

  /// Of the line that was read last.
  std::size_t line_number() const noexcept { return line_number_; }

  /// False at the end. A no-break space becomes a space; of UTF-16, all else but ASCII becomes '?'.
  bool read(std::string& line) {
    if (line_number_++ == 0) detect_encoding();
    line.clear();
    int unit = next_unit();
    if (after_return_ && unit == '\n') unit = next_unit();
    const bool any = unit != end;
    for (; unit != end && unit != '\n' && unit != '\r'; unit = next_unit()) {
      if (unit == 0) throw takeaway::input_error("this is not text: it has a zero byte");
      if (line.size() == longest_line) {
        throw takeaway::input_error("the line is longer than 16 MiB");
      }
      if (unit == 0xa0 && !wide_ && line.ends_with('\xc2')) line.pop_back();
      line += unit == 0xa0 ? ' ' : wide_ && unit > 0x7f ? '?' : static_cast<char>(unit);
    }
    after_return_ = unit == '\r';
    // Files that were joined have a byte order mark on later lines too.
    if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    return any;
  }

 private:
  static constexpr int end = std::char_traits<char>::eof();

  /// UTF-16 starts with a byte order mark, or else with ASCII and a zero byte.
  void detect_encoding() {
    held_ = in_->sbumpc();
    const int second = held_ == end || held_ == '\n' ? end : in_->sgetc();
    big_endian_ = (held_ == 0xfe && second == 0xff) || (held_ == 0 && second > 0);
    wide_ = big_endian_ || (held_ == 0xff && second == 0xfe) || (held_ > 0 && second == 0);
  }

  int next_unit() {
    const int first = held_ != end ? std::exchange(held_, end) : in_->sbumpc();
    if (!wide_ || first == end) return first;
    const int second = in_->sbumpc();
    if (second == end) throw takeaway::input_error("the UTF-16 text ends within a character");
    const int unit = big_endian_ ? 256 * first + second : 256 * second + first;
    return unit == 0xfeff ? ' ' : unit;
  }

  std::streambuf* in_;
  std::size_t line_number_ = 0;
  int held_ = end;
  bool wide_ = false;
  bool big_endian_ = false;
  bool after_return_ = false;
};

}  // namespace cli
