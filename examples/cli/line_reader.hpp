// The lines of a text file in UTF-8 or UTF-16, with any line ending, in constant memory.
#pragma once

#include <boost/nowide/utf/convert.hpp>
#include <cstddef>
#include <cstdint>
#include <streambuf>
#include <string>
#include <utility>

#include "limits.hpp"

namespace cli {

class line_reader {
 public:
  static constexpr std::size_t longest_line = std::size_t{16} << 20;

  explicit line_reader(std::streambuf& in) : in_(&in) {}

  /// Of the line that was read last.
  std::size_t line_number() const noexcept { return line_number_; }

  /// The line as valid UTF-8. False at the end. Throws `input_error` or `limit_error`.
  bool read(std::string& line, takeaway::budget& meter) {
    if (line_number_++ == 0) detect_encoding();
    bool any = false;
    if (wide_) {
      std::u16string units;
      any = read_units(units, meter);
      line = decoded(units);
    } else {
      any = read_units(line, meter);
      if (!is_ascii_) line = decoded(line);
    }
    // Files that were joined have a byte order mark on later lines too.
    if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    return any;
  }

 private:
  static constexpr int end = std::char_traits<char>::eof();
  static constexpr std::uint64_t line_price = 50;
  static constexpr std::uint64_t unit_price = 8;  ///< With the passes that find the cells.
  static constexpr std::size_t units_between_checks = 1024;

  template <class Units>
  static std::string decoded(const Units& units) {
    return boost::nowide::utf::convert_string<char>(units.data(), units.data() + units.size());
  }

  template <class Units>
  bool read_units(Units& units, takeaway::budget& meter) {
    using unit_type = typename Units::value_type;
    units.clear();
    is_ascii_ = true;
    int unit = next_unit();
    if (after_return_ && unit == '\n') unit = next_unit();
    const bool any = unit != end;
    std::size_t count = 0;
    bool after_whole_character = true;
    for (; unit != end && unit != '\n' && unit != '\r'; unit = next_unit()) {
      if (unit == 0) throw takeaway::input_error("this is not text: it has a zero byte");
      if (count == longest_line) throw takeaway::input_error("the line is longer than 16 MiB");
      if (++count % units_between_checks == 0) {
        // A string that grows is held twice, and a unit that is not ASCII decodes to three bytes.
        const std::uint64_t bytes = 2 * count * (sizeof(unit_type) + (is_ascii_ && !wide_ ? 0 : 3));
        charge(meter, units_between_checks * unit_price);
        hold(meter, bytes);
      }
      // Byte A0 that continues no UTF-8 character is the no-break space of Latin-1.
      const bool is_latin_space = unit == 0xa0 && !wide_ && after_whole_character;
      if (is_latin_space) units += static_cast<unit_type>(0xc2);
      after_whole_character = unit < 0x80 || is_latin_space;
      is_ascii_ = is_ascii_ && unit < 0x80;
      units += static_cast<unit_type>(unit);
    }
    after_return_ = unit == '\r';
    charge(meter, line_price + count % units_between_checks * unit_price);
    return any;
  }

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
    return big_endian_ ? 256 * first + second : 256 * second + first;
  }

  std::streambuf* in_;
  std::size_t line_number_ = 0;
  int held_ = end;
  bool wide_ = false;
  bool big_endian_ = false;
  bool after_return_ = false;
  bool is_ascii_ = true;  // the line so far
};

}  // namespace cli
