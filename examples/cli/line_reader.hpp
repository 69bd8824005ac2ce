// The lines of a file or of standard input, within the limits.
#pragma once

#include <array>
#include <boost/nowide/utf/convert.hpp>

#include "terminal.hpp"

namespace cli {

/// The text is UTF-8, unless a byte order mark says that it is UTF-16. Any line ending will do.
class line_reader {
 public:
  static constexpr std::size_t longest_line = std::size_t{16} << 20;

  explicit line_reader(std::streambuf& in) : in_(&in) {}

  /// Of the line that was read last.
  std::size_t line_number() const noexcept { return line_number_; }

  /// The line as valid UTF-8. False at the end. Throws `input_error` or `limit_error`.
  bool read(std::string& line, budget& meter) {
    if (in_->in_avail() <= 1) flush();  // whoever feeds us may be waiting for the last answer
    if (line_number_++ == 0 && in_->sgetc() >= 0xfe) {  // these two bytes are never UTF-8
      is_big_endian_ = in_->sbumpc() == 0xfe;
      if (in_->sbumpc() < 0xfe) refuse(not_text);
    }
    const bool any = is_big_endian_.has_value() ? read_units<char16_t>(line, meter)
                                                : read_units<char>(line, meter);
    // Files that were joined have a byte order mark on later lines too.
    if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    return any;
  }

 private:
  static constexpr int end = std::char_traits<char>::eof();
  static constexpr const char* not_text = "this is not text in UTF-8; save it as that";

  template <class Unit>
  bool read_units(std::string& line, budget& meter) {
    constexpr std::uint64_t line_price = 100;
    constexpr std::uint64_t unit_price = 12;  // with the passes that find the cells
    int unit = next_unit();
    if (after_return_ && unit == '\n') unit = next_unit();
    const bool any = unit != end;
    std::basic_string<Unit> units;
    std::array<Unit, 1024> batch;
    for (std::size_t size = batch.size(); size == batch.size();) {
      for (size = 0; size < batch.size() && unit > 0 && unit != '\n' && unit != '\r';
           unit = next_unit())
        batch[size++] = static_cast<Unit>(unit);
      if (unit == 0) refuse(not_text);
      if (units.append(batch.data(), size).size() > longest_line)
        refuse("the line is longer than 16 MiB");
      charge(meter, size * unit_price + (size < batch.size() ? line_price : 0));
      // A unit may decode to three bytes, and the line is copied to make it plain.
      hold(meter, units.size() * (sizeof(Unit) + 6));
    }
    after_return_ = unit == '\r';
    line = boost::nowide::utf::convert_string<char>(units.data(), units.data() + units.size());
    return any;
  }

  int next_unit() {
    const int first = in_->sbumpc();
    if (!is_big_endian_.has_value() || first == end) return first;
    const int second = in_->sbumpc();
    if (second == end) refuse("the UTF-16 text ends within a character");
    return *is_big_endian_ ? 256 * first + second : 256 * second + first;
  }

  std::streambuf* in_;
  std::size_t line_number_ = 0;
  std::optional<bool> is_big_endian_;  // empty for UTF-8
  bool after_return_ = false;
};

}  // namespace cli
