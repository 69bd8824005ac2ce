// Whole numbers as people write them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/errors.hpp"
#include "takeaway/base/heap.hpp"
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

/// The steps of multiplying numbers of these many words. Karatsuba's method halves long ones, and
/// makes three products of the halves.
constexpr std::uint64_t price_of_product(std::uint64_t a, std::uint64_t b) noexcept {
  constexpr std::uint64_t shortest_halved = 40;
  std::uint64_t products = 1;
  for (; a > shortest_halved && b > shortest_halved; a -= a / 2, b -= b / 2) products *= 3;
  return price::allocation + products * (a * b + a + b);
}

inline constexpr std::size_t digits_in_a_word = 18;

constexpr std::uint64_t short_value_of(std::string_view digits) noexcept {
  std::uint64_t value = 0;
  for (const char digit : digits) value = 10 * value + static_cast<std::uint64_t>(digit - '0');
  return value;
}

/// What to type in place of some texts that are no number.
TAKEAWAY_LAZY
std::string advice_on_number(std::string_view text) {
  for (const char mark : {',', ' ', '.'}) {
    if (!groups_thousands(text, mark)) continue;
    std::string digits(text);
    std::erase(digits, mark);
    return "; if it groups thousands, type " + in_quotes(digits);
  }
  if (text.size() == 1 && is_among(text[0], "-*^")) {
    return "; if it is part of a number, write that without spaces, as in 2^64-1";
  }
  if (text.starts_with('*') && leading_digits(text.substr(1)) != 0) {
    std::string heaps(text);
    std::erase(heaps, '*');
    return "; for Nim heaps, type " + in_quotes(heaps);
  }
  return leading_digits(text) != 0 ? "; write numbers as in 12, 1_000, 2.5e3 or 2^64-1" : "";
}

/// Why two items of one text may be one number, or nothing. No list has 000 or 050 after a space or
/// a comma, unless that groups thousands.
TAKEAWAY_LAZY
std::string why_one_number(std::string_view before, std::string_view item) {
  if (!item.starts_with('0') || leading_digits(item) != 3 || !ends_with_group(before)) return {};
  if (before[0] == '0' || item.data() != before.data() + before.size() + 1) return {};
  return in_quotes({before.data(), before.size() + 4}) +
         " is ambiguous: it may be one number in groups; type one number without the gap, or two "
         "without a leading zero";
}

/// Reads a sum or difference of terms such as 12, 1_000, 2.5e6, 2^64 and 3*10^8. After the first
/// fault every step gives 0 at once.
template <heap_type N>
class number_reader {
 public:
  /// The result may have `bits` bits. `meter` may be null.
  number_reader(std::string_view text, const char* what, std::size_t bits, budget* meter)
      : text_(trimmed(text)), rest_(text_), what_(what), bits_(bits), meter_(meter) {}

  result<N> read() {
    if (text_.empty()) return refusal{joined({what_, " is missing"})};
    if (skip("-")) leading_digits(rest_) != 0 ? fail("is negative") : not_a_number();
    skip("+");
    N total = term();
    while (!rest_.empty()) {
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
    if (failed()) return why_;
    return total;
  }

 private:
  /// The bits of 10^max_heap_digits.
  static constexpr auto most_bits =
      static_cast<std::size_t>(max_heap_digits * std::uint64_t{3'321'928} / 1'000'000 + 1);

  bool failed() const noexcept { return !why_.message.empty(); }

  TAKEAWAY_COLD void fail(std::string_view cause) {
    if (!failed()) why_.message = joined({what_, " ", in_quotes(text_), " ", cause});
    rest_ = {};
  }

  TAKEAWAY_COLD void not_a_number() { fail("is not a whole number" + advice_on_number(text_)); }

  TAKEAWAY_COLD void too_large() {
    fail(bits_ < most_bits ? joined({"does not fit in ", decimal(bits_), " bits"})
                           : joined({"has more than ", decimal(max_heap_digits), " digits"}));
  }

  bool charge(std::uint64_t steps) {
    if (!failed() && meter_ != nullptr && !meter_->charge(steps)) {
      why_ = {meter_->why_stopped(), meter_->stopped_by()};
      rest_ = {};
    }
    return !failed();
  }

  /// Skips one of these characters, if it comes next.
  bool skip(std::string_view any_of) {
    if (rest_.empty() || !is_among(rest_[0], any_of)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool skip_operator(std::string_view any_of) {
    const std::string_view before = std::exchange(rest_, trimmed(rest_));
    const bool found = skip(any_of);
    rest_ = found ? trimmed(rest_) : before;
    return found;
  }

  /// A run of digits, without the underscores or apostrophes that group them.
  std::string digits() {
    std::string found;
    while (!rest_.empty() && is_digit(rest_[0])) {
      found += rest_[0];
      const bool grouped = rest_.size() > 2 && (rest_[1] == '_' || rest_[1] == '\'');
      rest_.remove_prefix(grouped && is_digit(rest_[2]) ? 2 : 1);
    }
    if (found.empty()) not_a_number();
    return found;
  }

  N sum(const N& a, const N& b) {
    if (!sum_fits(a, b)) too_large();
    return charge(price::allocation + words_in(a) + words_in(b)) ? N(a + b) : N(0);
  }

  N product(const N& a, const N& b) {
    const std::size_t bits = bit_length(a) + bit_length(b);
    if (bits > most_bits + 1) too_large();
    if (bits > bit_capacity<N>() && a != 0 && N(a * b) / a != b) too_large();
    return charge(price_of_product(words_in(a), words_in(b))) ? N(a * b) : N(0);
  }

  N power(const N& base, const N& exponent) {
    if (base == 2 && exponent < (std::min)(most_bits, bit_capacity<N>())) {
      const auto bit = static_cast<unsigned>(clamped(exponent));
      return charge(price::allocation + bit / 64) ? N(N(1) << bit) : N(0);
    }
    return detail::power(N(1), base, exponent,
                         [this](const N& a, const N& b) { return product(a, b); });
  }

  /// A long number is read in halves, as Karatsuba's method then takes less than quadratic time.
  N value_of(std::string_view figures) {
    while (figures.starts_with('0')) figures.remove_prefix(1);
    if (figures.size() > max_heap_digits) too_large();
    if (failed()) return 0;
    if (figures.size() <= digits_in_a_word) return N(short_value_of(figures));
    const std::size_t low = figures.size() / 2;
    const N high = value_of(figures.substr(0, figures.size() - low));
    const N scaled = product(high, power(N(10), N(low)));
    return sum(scaled, value_of(figures.substr(figures.size() - low)));
  }

  N term() {
    const std::string whole = digits();
    if (skip_operator("^")) {
      is_power_ = true;
      return power(value_of(whole), value_of(digits()));
    }
    std::string fraction = skip(".") ? digits() : "";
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
            "may have been rounded by a spreadsheet; give all its digits or, if it is exact, "
            "type " +
            in_quotes(joined(
                {whole, fraction.empty() ? "" : ".", fraction, "*10^", short_decimal(exponent)})));
      }
    } else if (skip_operator("*x")) {  // 3*10^8 is a number, but 3*4 may be three heaps
      is_power_ = true;
      base = value_of(digits());
      if (!skip_operator("^")) not_a_number();
      exponent = value_of(digits());
    } else if (fraction.size() == 3 && !rest_.starts_with('.')) {
      fail("is ambiguous: the point may group thousands or start a fraction; leave it out");
    }
    if (rest_.starts_with('.')) not_a_number();
    while (!fraction.empty() && fraction.back() == '0') fraction.pop_back();
    if (fraction.size() > (base == 10 ? clamped(exponent) : 0)) not_a_number();
    const N figures = value_of(whole + fraction);
    if (failed() || figures == 0) return 0;
    return product(figures, power(base, N(exponent - fraction.size())));
  }

  std::string_view text_;
  std::string_view rest_;
  const char* what_;
  std::size_t bits_;
  budget* meter_;
  bool is_power_ = false;
  refusal why_;
};

}  // namespace detail

/// A number from text such as "12", "007", "1_000_000", "1e6", "3*10^8" or "2^64-1". A refusal
/// calls it `what`, as in "the heap". With a `meter`, the arithmetic is charged to it.
template <heap_type H = std::uint64_t>
result<H> try_parse_number(std::string_view text, const char* what, budget* meter = nullptr) {
  constexpr std::size_t bits = detail::bit_capacity<H>();
  const bool is_short = !text.empty() && text.size() <= detail::digits_in_a_word;
  if (is_short && detail::leading_digits(text) == text.size()) {
    const std::uint64_t value = detail::short_value_of(text);
    if (!detail::fits<H>(value)) return refusal{detail::why_misfit(value, what, bits)};
    return static_cast<H>(value);
  }
  // There has to be room for the 2^64 of 2^64-1.
  using number = std::conditional_t<detail::multiprecision_integer<H>, H, detail::uint128>;
  const std::string plain = plain_text(text);
  const result<number> value = detail::number_reader<number>(plain, what, bits, meter).read();
  if (!value) return value.why();
  return static_cast<H>(*value);
}

/// The same, but raises `input_error`.
template <heap_type H = std::uint64_t>
H parse_number(std::string_view text, const char* what) {
  return *try_parse_number<H>(text, what);
}

}  // namespace takeaway
