// Numbers and positions as people write them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "takeaway/core/checked.hpp"
#include "takeaway/core/powers.hpp"
#include "takeaway/core/text.hpp"
#include "takeaway/platform/wide.hpp"

namespace takeaway {

/// The most decimal digits that a heap read from text may have.
inline constexpr std::size_t max_heap_digits = 200'000;

namespace detail {

/// Reads one whole number: a sum or difference of terms such as 12, 1_000, 2.5e6 and 2^64.
template <heap_type N>
class number_reader {
 public:
  /// The result may have `bits` bits.
  number_reader(std::string_view text, const char* what, std::size_t bits)
      : text_(trimmed(text)), rest_(text_), what_(what), bits_(bits) {}

  N read() {
    if (text_.empty()) raise(input_error(std::string(what_) + " is missing"));
    if (skip('-')) fail(!rest_.empty() && is_digit(rest_[0]) ? "is negative" : not_a_number);
    skip('+');
    N total = term();
    while (!rest_.empty()) {
      if (skip('+')) {
        total = sum(total, term());
      } else if (!is_power_ || !skip('-')) {  // 2^64-1 is a number, but 3-5 may be a range
        fail(not_a_number);
      } else if (const N less = term(); less <= total) {
        total -= less;
      } else {
        fail("is negative");
      }
    }
    if (bit_length(total) > bits_) too_large();
    if (bit_length(total) + 32 > most_bits && decimal(total).size() > max_heap_digits) too_large();
    return total;
  }

 private:
  static constexpr const char* not_a_number = "is not a whole number";
  static constexpr std::size_t most_bits = max_heap_digits * 33'220 / 10'000;  // log2(10) = 3.3220

  [[noreturn]] void fail(const std::string& cause) const {
    raise(input_error(std::string(what_) + ' ' + in_quotes(text_) + ' ' + cause));
  }

  [[noreturn]] void too_large() const {
    if (bits_ < most_bits) fail("does not fit in " + std::to_string(bits_) + " bits");
    fail("has more than " + std::to_string(max_heap_digits) + " digits");
  }

  bool skip(char wanted) {
    if (rest_.empty() || to_lower(rest_[0]) != wanted) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// A run of digits, without the underscores or apostrophes that group them.
  std::string digits() {
    std::string found;
    while (!rest_.empty() && is_digit(rest_[0])) {
      found += rest_[0];
      const bool grouped = rest_.size() > 2 && (rest_[1] == '_' || rest_[1] == '\'');
      rest_.remove_prefix(grouped && is_digit(rest_[2]) ? 2 : 1);
    }
    if (found.empty()) fail(not_a_number);
    return found;
  }

  N sum(const N& a, const N& b) const {
    if (!sum_fits(a, b)) too_large();
    return a + b;
  }

  N product(const N& a, const N& b) const {
    const std::size_t bits = bit_length(a) + bit_length(b);
    if (bits > most_bits + 1) too_large();
    if (bits > bit_capacity<N>() && a != 0 && N(a * b) / a != b) too_large();
    return a * b;
  }

  N power(const N& base, const N& exponent) const {
    return detail::power(N(1), base, exponent,
                         [this](const N& a, const N& b) { return product(a, b); });
  }

  N value_of(std::string_view figures) const {
    while (figures.size() > 1 && figures[0] == '0') figures.remove_prefix(1);
    if (figures.size() > max_heap_digits) too_large();
    N value = 0;
    while (!figures.empty()) {
      std::uint64_t chunk = 0;
      std::uint64_t scale = 1;
      for (int i = 0; i < 18 && !figures.empty(); ++i, figures.remove_prefix(1), scale *= 10) {
        chunk = 10 * chunk + static_cast<std::uint64_t>(figures[0] - '0');
      }
      value = sum(product(value, N(scale)), N(chunk));
    }
    return value;
  }

  N term() {
    const std::string whole = digits();
    if (skip('^')) {
      is_power_ = true;
      return power(value_of(whole), value_of(digits()));
    }
    std::string fraction = skip('.') ? digits() : "";
    N exponent = 0;
    if (skip('e')) {
      is_power_ = true;
      skip('+');
      exponent = value_of(digits());
    } else if (fraction.size() == 3) {
      fail("is ambiguous: the point may group thousands or start a fraction; leave it out");
    }
    while (!fraction.empty() && fraction.back() == '0') fraction.pop_back();
    if (exponent < fraction.size()) fail(not_a_number);
    const N figures = value_of(whole + fraction);
    return figures == 0 ? figures : product(figures, power(N(10), N(exponent - fraction.size())));
  }

  std::string_view text_;
  std::string_view rest_;
  const char* what_;
  std::size_t bits_;
  bool is_power_ = false;
};

template <heap_type H>
H parse_number(std::string_view text, const char* what) {
  using number = std::conditional_t<multiprecision_integer<H>, H, uint128>;  // room for 2^64-1
  std::uint64_t value = 0;
  std::size_t digits = 0;
  for (; digits < std::min<std::size_t>(text.size(), 18) && is_digit(text[digits]); ++digits) {
    value = 10 * value + static_cast<std::uint64_t>(text[digits] - '0');
  }
  if (digits != 0 && digits == text.size()) return checked_cast<H>(value, what);
  return checked_cast<H>(number_reader<number>(text, what, bit_capacity<H>()).read(), what);
}

/// `text` without one pair of brackets around it.
constexpr std::string_view unbracketed(std::string_view text) {
  text = trimmed(text);
  for (const std::string_view pair : {"[]", "()", "{}"}) {
    if (text.starts_with(pair[0]) && text.ends_with(pair[1])) {
      return text.substr(1, text.size() - 2);
    }
  }
  return text;
}

/// The numbers of a list, as text. No list writes a number as 000 or 050 after one of up to three
/// digits with no leading zero, unless the separator groups thousands, so that is refused.
TAKEAWAY_LAZY
std::vector<std::string_view> list_items(std::string_view text) {
  const std::vector<std::string_view> items = pieces(unbracketed(text), ",; \t\r\n");
  for (std::size_t i = 1; i < items.size(); ++i) {
    const std::string_view before = items[i - 1];
    const std::string_view item = items[i];
    const char* gap = before.data() + before.size();
    if (item.size() == 3 && item[0] == '0' && is_digit(item[1]) && before.size() <= 3 &&
        before[0] != '0' && item.data() == gap + 1 && *gap == ',') {
      raise(input_error(in_quotes({before.data(), before.size() + 4}) +
                        " is ambiguous: the comma may group thousands or separate numbers; "
                        "leave it out, or put a space after it"));
    }
  }
  return items;
}

}  // namespace detail

/// A heap from text such as "12", "007", "1_000_000", "1e6", "10^18" or "2^64-1".
template <heap_type H = std::uint64_t>
H parse_heap(std::string_view text) {
  return detail::parse_number<H>(text, "the heap");
}

/// Heaps from text such as "1 3 5 7", "1,3,5,7" or "[1, 3, 5, 7]".
template <heap_type H = std::uint64_t>
std::vector<H> parse_heaps(std::string_view text) {
  const std::vector<std::string_view> items = detail::list_items(text);
  std::vector<H> heaps;
  heaps.reserve(items.size());
  for (const std::string_view item : items) heaps.push_back(parse_heap<H>(item));
  return heaps;
}

}  // namespace takeaway
