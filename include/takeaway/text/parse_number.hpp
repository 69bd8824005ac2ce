// Whole numbers as people write them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "takeaway/platform/wide.hpp"
#include "takeaway/text/plain_text.hpp"

namespace takeaway {

/// The most decimal digits that a heap read from text may have.
inline constexpr std::size_t max_heap_digits = 200'000;

/// Whether `text` is a number in groups of three, such as 12,345,678 where `mark` is a comma.
constexpr bool groups_thousands(std::string_view text, char mark) noexcept {
  if (text.size() < 5 || text.size() % 4 == 0) return false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((text.size() - i) % 4 == 0 ? text[i] != mark : !detail::is_digit(text[i])) return false;
  }
  return true;
}

namespace detail {

inline constexpr std::size_t digits_in_a_word = 18;

constexpr std::uint64_t short_value_of(std::string_view digits) noexcept {
  std::uint64_t value = 0;
  for (const char digit : digits) value = 10 * value + static_cast<std::uint64_t>(digit - '0');
  return value;
}

/// Fails if two items of one text may be one number. No list has 000 or 050 after a space or a
/// comma, unless that groups thousands.
TAKEAWAY_LAZY
void check_gap(std::string_view before, std::string_view item, reading& in) {
  if (!item.starts_with('0') || !may_be_grouped(before, item) || before[0] == '0') return;
  if (item.data() != before.data() + before.size() + 1) return;
  in.fail(
      "{:?} is ambiguous: it may be one number in groups; type one number without the gap, or two "
      "without a leading zero",
      {std::string_view(before.data(), before.size() + 4)});
}

/// Reads a sum or difference of terms such as 12, 1_000, 2.5e6, 2^64 and 3*10^8. After the first
/// fault every step gives 0 at once.
template <heap_type N>
class number_reader {
 public:
  /// The result may have `bits` bits.
  TAKEAWAY_COLD number_reader(std::string_view text, const char* what, std::size_t bits,
                              reading& in)
      : text_(trimmed(text)), what_(what), bits_(bits), in_(in) {
    for (std::size_t at = 0; at < text_.size(); ++at) {
      const bool groups = is_among(text_[at], "_'") && at != 0 && is_digit(text_[at - 1]) &&
                          at + 1 < text_.size() && is_digit(text_[at + 1]);
      if (!groups) ungrouped_ += text_[at];
    }
    rest_ = ungrouped_;
  }

  TAKEAWAY_COLD N read() {
    if (text_.empty()) in_.fail("{} is missing", {what_});
    if (skip("-")) leading_digits(rest_) != 0 ? fail("is negative") : not_a_number();
    skip("+");
    N total = term();
    while (!rest_.empty() && !in_.failed()) {
      if (skip_operator("+")) {
        total = sum(total, term());
      } else if (!is_power_ || !skip_operator("-")) {  // 2^64-1 is a number, but 3-5 may be a range
        not_a_number();
      } else if (const N less = term(); less <= total) {
        total -= less;
      } else {
        fail("is negative");
      }
    }
    const std::size_t bits = bit_length(total);
    if (bits > (std::min)(bits_, most_bits)) too_large();
    if (bits == most_bits && total >= power(N(10), N(max_heap_digits))) too_large();
    return in_.failed() ? N(0) : total;
  }

 private:
  /// The bits of 10^max_heap_digits.
  static constexpr auto most_bits =
      static_cast<std::size_t>(max_heap_digits * std::uint64_t{3'321'928} / 1'000'000 + 1);

  TAKEAWAY_COLD void fail(const char* cause, phrase_parts parts = {}) {
    if (in_.failed()) return;
    in_.fail(cause, parts);
    in_.introduce("{} {:?} ", {what_, text_});
  }

  /// With what to type, for some texts.
  TAKEAWAY_COLD void not_a_number() {
    const char* advice =
        leading_digits(text_) != 0 ? "; write numbers as in 12, 1_000, 2.5e3 or 2^64-1" : "";
    if (text_.size() == 1 && is_among(text_[0], "-*^"))
      advice = "; if it is part of a number, write that without spaces, as in 2^64-1";
    if (text_.starts_with('*') && leading_digits(text_.substr(1)) != 0)
      fail("is not a whole number; for Nim heaps, type {:?}", {without("*", text_)});
    for (const char mark : {',', ' ', '.'}) {
      if (groups_thousands(text_, mark))
        fail("is not a whole number; if it groups thousands, type {:?}", {without(", .", text_)});
    }
    fail("is not a whole number{}", {advice});
  }

  TAKEAWAY_COLD void too_large() {
    if (bits_ < most_bits) fail("does not fit in {} bits", {bits_});
    fail("has more than {} digits", {max_heap_digits});
  }

  /// Skips one of these characters, if it comes next.
  TAKEAWAY_COLD bool skip(std::string_view any_of) {
    if (rest_.empty() || !is_among(rest_[0], any_of)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  TAKEAWAY_COLD bool skip_operator(std::string_view any_of) {
    const std::string_view before = std::exchange(rest_, trimmed(rest_));
    const bool found = skip(any_of);
    rest_ = found ? trimmed(rest_) : before;
    return found;
  }

  TAKEAWAY_COLD std::string_view digits() {
    const std::string_view found = rest_.substr(0, leading_digits(rest_));
    if (found.empty()) not_a_number();
    rest_.remove_prefix(found.size());
    return found;
  }

  TAKEAWAY_COLD N sum(const N& a, const N& b) {
    if (!sum_fits(a, b)) too_large();
    return in_.pay(price::allocation + words_in(a) + words_in(b)) ? N(a + b) : N(0);
  }

  TAKEAWAY_COLD N product(const N& a, const N& b) {
    const std::size_t bits = bit_length(a) + bit_length(b);
    if (bits > most_bits + 1 || (bits > bit_capacity<N>() && a != 0 && N(a * b) / a != b))
      too_large();
    // Karatsuba's method halves long numbers, and makes three products of the halves.
    constexpr std::uint64_t shortest_halved = 40;
    std::uint64_t products = 1;
    std::uint64_t x = words_in(a);
    std::uint64_t y = words_in(b);
    for (; x > shortest_halved && y > shortest_halved; x -= x / 2, y -= y / 2) products *= 3;
    return in_.pay(price::allocation + products * (x * y + x + y)) ? N(a * b) : N(0);
  }

  TAKEAWAY_COLD N power(const N& base, const N& exponent) {
    if (base == 2 && exponent < (std::min)(most_bits, bit_capacity<N>())) {
      const auto bit = static_cast<unsigned>(clamped(exponent));
      return in_.pay(price::allocation + bit / 64) ? N(N(1) << bit) : N(0);
    }
    return detail::power(N(1), base, exponent,
                         [this](const N& a, const N& b) { return product(a, b); });
  }

  /// A long number is read in halves, as Karatsuba's method then takes less than quadratic time.
  TAKEAWAY_COLD N value_of(std::string_view figures) {
    while (figures.starts_with('0')) figures.remove_prefix(1);
    if (figures.size() > max_heap_digits) too_large();
    if (in_.failed()) return 0;
    if (figures.size() <= digits_in_a_word) return N(short_value_of(figures));
    const std::size_t low = figures.size() / 2;
    const N high = value_of(figures.substr(0, figures.size() - low));
    const N scaled = product(high, power(N(10), N(low)));
    return sum(scaled, value_of(figures.substr(figures.size() - low)));
  }

  TAKEAWAY_COLD N term() {
    const std::string_view whole = digits();
    if (skip_operator("^")) {
      is_power_ = true;
      const N exponent = value_of(digits());
      return power(value_of(whole), exponent);
    }
    std::string_view fraction = skip(".") ? digits() : "";
    N base = 10;
    N exponent = 0;
    if (skip("eE")) {
      is_power_ = true;
      const bool has_sign = skip("+");
      exponent = value_of(digits());
      // Spreadsheets write the sign, and round to six digits unless told otherwise.
      constexpr std::size_t kept_decimals = 5;
      if ((has_sign || fraction.size() >= kept_decimals) &&
          exponent > (std::max)(fraction.size(), kept_decimals)) {
        fail(
            "may have been rounded by a spreadsheet; give all its digits or, if it is exact, type "
            "{:?}",
            {joined(
                {whole, fraction.empty() ? "" : ".", fraction, "*10^", short_decimal(exponent)})});
      }
    } else if (skip_operator("*x")) {  // 3*10^8 is a number, but 3*4 may be three heaps
      is_power_ = true;
      base = value_of(digits());
      if (!skip_operator("^")) not_a_number();
      exponent = value_of(digits());
    } else if (fraction.size() == 3 && !rest_.starts_with('.')) {
      fail("is ambiguous: the point may group thousands or start a fraction; leave it out");
    }
    while (fraction.ends_with('0')) fraction.remove_suffix(1);
    if (rest_.starts_with('.') || fraction.size() > (base == 10 ? clamped(exponent) : 0))
      not_a_number();
    const N figures = value_of(joined({whole, fraction}));
    return figures == 0 ? figures : product(figures, power(base, N(exponent - fraction.size())));
  }

  std::string_view text_;
  const char* what_;
  std::size_t bits_;
  reading& in_;
  std::string ungrouped_;  // the text without the underscores and apostrophes between its digits
  std::string_view rest_;  // of that
  bool is_power_ = false;
};

template <heap_type N>
TAKEAWAY_COLD N read_any_number(std::string_view text, const char* what, std::size_t bits,
                                reading& in) {
  return number_reader<N>(plain_text(text), what, bits, in).read();
}

TAKEAWAY_COMPILED_ONCE(uint128 read_any_number(std::string_view, const char*, std::size_t,
                                               reading&));

template <heap_type H>
H read_number(std::string_view text, const char* what, reading& in) {
  if (!text.empty() && text.size() <= digits_in_a_word && leading_digits(text) == text.size()) {
    if (const std::uint64_t value = short_value_of(text); fits<H>(value))
      return static_cast<H>(value);
  }
  // There has to be room for the 2^64 of 2^64-1.
  using number = std::conditional_t<multiprecision_integer<H>, H, uint128>;
  return static_cast<H>(read_any_number<number>(text, what, bit_capacity<H>(), in));
}

}  // namespace detail

/// A number from text such as "12", "007", "1_000_000", "1e6", "3*10^8" or "2^64-1". A refusal
/// calls it `what`, as in "the heap". With a `meter`, the arithmetic is charged to it.
template <heap_type H = std::uint64_t>
result<H> try_parse_number(std::string_view text, const char* what, budget* meter = nullptr) {
  detail::reading in{meter};
  return in.result_with(detail::read_number<H>(text, what, in));
}

/// The same, but raises `input_error`.
template <heap_type H = std::uint64_t>
H parse_number(std::string_view text, const char* what) {
  return *try_parse_number<H>(text, what);
}

}  // namespace takeaway
