// The misère quotient of Plambeck and Siegel: what replaces the nim-sum in misère play.
//
// It is a commutative monoid, a subset called the P-portion, and an image for each heap. The mover
// loses a position exactly when the product of its heaps' images lies in the P-portion. It is
// reduced: any two elements x and y have a z with exactly one of xz and yz in the P-portion.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/handles.hpp"
#include "takeaway/base/ledger.hpp"
#include "takeaway/base/play.hpp"

namespace takeaway {
namespace detail {

template <class Lazy>
class quotient_builder;
template <class Lazy>
class quotient_solver;

/// A row of a `bit_table`. Operations on two sets need both to have the same bound.
struct bit_set {
  std::span<std::uint64_t> words;

  bool contains(std::size_t n) const noexcept { return ((words[n / 64] >> (n % 64)) & 1) != 0; }
  void insert(std::size_t n) const noexcept { words[n / 64] |= std::uint64_t{1} << (n % 64); }
  void erase(std::size_t n) const noexcept { words[n / 64] &= ~(std::uint64_t{1} << (n % 64)); }

  bit_set cleared() const noexcept {
    for (std::uint64_t& word : words) word = 0;
    return *this;
  }

  void unite(bit_set other) const noexcept {
    for (std::size_t i = 0; i < words.size(); ++i) words[i] |= other.words[i];
  }

  bool meets(bit_set other) const noexcept {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if ((words[i] & other.words[i]) != 0) return true;
    }
    return false;
  }
};

/// Sets of the numbers below a bound, one bit each.
class bit_table {
 public:
  std::size_t words_in_row() const noexcept { return width_; }
  bit_set operator[](std::size_t row) const noexcept {
    return {{words_.data() + row * width_, width_}};
  }

  /// Makes it so many empty sets.
  [[nodiscard]] bool assign(std::size_t rows, std::size_t bound, budget& meter) {
    width_ = (bound + 63) / 64;
    return words_.assign(std::uint64_t{rows} * width_, meter);
  }

  /// Keeps the sets that it has. Neither number may fall.
  [[nodiscard]] bool grow_to(std::size_t rows, std::size_t bound, budget& meter) {
    if (bound > 64 * width_) {
      bit_table wider;
      if (!wider.assign(rows, (std::max)(bound, 128 * width_), meter)) return false;
      for (std::size_t i = 0; i < words_.size(); ++i)
        wider[i / width_].words[i % width_] = words_[i];
      *this = std::move(wider);
    }
    return words_.resize(std::uint64_t{rows} * width_, meter);
  }

 private:
  counted_array<std::uint64_t> words_;
  std::size_t width_ = 0;
};

/// A commutative monoid with a marked subset, the P-portion. By default the trivial one.
struct bipartite_monoid {
  using element = std::uint32_t;
  static constexpr element identity = 0;

  std::vector<element> table = {identity};  ///< The products, row by row.
  std::vector<std::uint32_t> losing = {0};  ///< 1 for the members of the P-portion.

  // For the names of the elements, which no proof rests on.
  std::vector<element> generators = {};
  std::vector<element> without_last_letter = {};

  std::size_t order() const noexcept { return losing.size(); }
  bool is_losing(std::size_t x) const noexcept { return losing[x] != 0; }
  element product(std::size_t x, std::size_t y) const noexcept { return table[x * order() + y]; }

  static constexpr std::uint64_t bytes_for(std::uint64_t order) noexcept {
    return order * (order + 3) * sizeof(element);
  }
};

}  // namespace detail

/// A proved quotient. Immutable; copies share the multiplication table.
///
/// Words in its generators are ordered by their power of the last one, then of the one before, and
/// so on. The normal form of an element is its least word, and the elements are numbered in that
/// order. Every divisor of a normal word is normal, so rewriting the minimal words that are not
/// normal brings any word to its normal form. Those rewritings are the relations: the reduced
/// Gröbner basis for this order.
class misere_quotient {
 public:
  /// A number below `order()`. 0 is the identity. Any other argument raises `input_error`.
  using element = std::uint32_t;

  struct generator {
    std::string name;
    misere_quotient::element element;

    friend bool operator==(const generator&, const generator&) = default;
  };

  /// Two words with the same product, such as {"a^2", "1"}. The second is the normal form.
  using relation = std::pair<std::string, std::string>;

  /// The size of the quotient for heaps up to `heap`, and of its P-portion.
  struct growth_step {
    std::uint64_t heap;
    std::size_t order;
    std::size_t p_portion;

    friend bool operator==(const growth_step&, const growth_step&) = default;
  };

  /// The quotient of any game for heaps up to 0.
  TAKEAWAY_LAZY
  misere_quotient() : monoid_(decltype(monoid_)::make()), images_(1) {}

  std::size_t order() const noexcept { return monoid_->order(); }
  element product(element x, element y) const { return monoid_->product(checked(x), checked(y)); }

  /// Whether `x` is in the P-portion.
  bool is_losing(element x) const { return monoid_->is_losing(checked(x)); }

  /// In increasing order.
  TAKEAWAY_LAZY
  std::vector<element> p_portion() const {
    std::vector<element> losing;
    for (element x = 0; x < order(); ++x) {
      if (monoid_->is_losing(x)) losing.push_back(x);
    }
    return losing;
  }

  /// The quotient is proved for any number of heaps of at most this size.
  std::uint64_t last_heap() const noexcept { return images_.size() - 1; }

  /// The period of the images, if one is proved. The quotient then holds for heaps of any size.
  const std::optional<takeaway::period>& period() const noexcept { return period_; }

  /// Raises `input_error` for a heap past `last_heap()`, unless there is a period.
  element image(std::uint64_t heap) const {
    if (period_) heap = period_->fold(heap);
    if (heap > last_heap()) {
      detail::raise(input_error(detail::joined(
          {"heap ", detail::decimal(heap), " is beyond this quotient, which is proved up to heap ",
           detail::decimal(last_heap())})));
    }
    return images_[static_cast<std::size_t>(heap)];
  }

  template <std::signed_integral H>
  element image(H heap) const {
    return image(detail::checked_cast<std::uint64_t>(heap));
  }

  /// The normal form of `x` over the generators, such as "1", "a" or "ab^2c".
  TAKEAWAY_LAZY
  std::string name(element x) const {
    return spelled<Lazy>(word_of<Lazy>(checked(x)));
  }

  /// The images that are no product of the images of smaller heaps, named a to z, a1 to z1, ...
  TAKEAWAY_LAZY
  std::vector<generator> generators() const {
    std::vector<generator> named;
    for (const element x : monoid_->generators) named.push_back({name(x), x});
    return named;
  }

  /// Relations that define the monoid. Used from left to right, in any order, they rewrite every
  /// word to its normal form. Computed on each call.
  TAKEAWAY_LAZY
  std::vector<relation> relations() const {
    const auto normal_form = [&](const word& letters) {
      element x = 0;
      for (const std::uint32_t letter : letters) x = product(monoid_->generators[letter], x);
      return word_of<Lazy>(x);
    };
    std::vector<relation> found;
    for (std::uint32_t last = 0; last < monoid_->generators.size(); ++last) {
      for (element x = 0; x < order(); ++x) {
        word longer = word_of<Lazy>(x);
        if (!longer.empty() && longer.back() > last) break;
        longer.push_back(last);
        bool is_minimal = normal_form(longer) != longer;
        for (std::size_t i = 1; i < longer.size() && is_minimal; ++i) {
          if (longer[i - 1] == longer[i]) continue;
          word divisor = longer;
          divisor.erase(divisor.begin() + static_cast<std::ptrdiff_t>(i - 1));
          is_minimal = normal_form(divisor) == divisor;
        }
        if (is_minimal)
          found.emplace_back(spelled<Lazy>(longer), spelled<Lazy>(normal_form(longer)));
      }
    }
    return found;
  }

  /// One entry for heap 1, and one for each later heap at which the quotient grows.
  const std::vector<growth_step>& growth() const noexcept { return growth_; }

 private:
  template <class Lazy>
  friend class detail::quotient_builder;
  template <class Lazy>
  friend class detail::quotient_solver;

  /// The numbers of some generators, in increasing order, with repeats.
  using word = std::vector<std::uint32_t>;

  /// The last letter of a normal form is the last generator that is not beyond it.
  template <class Lazy>
  word word_of(element x) const {
    const auto& letters = monoid_->generators;
    word found;
    for (; x != 0; x = monoid_->without_last_letter[x]) {
      const auto beyond = std::upper_bound(letters.begin(), letters.end(), x);
      found.push_back(static_cast<std::uint32_t>(beyond - letters.begin() - 1));
    }
    std::reverse(found.begin(), found.end());
    return found;
  }

  template <class Lazy>
  static std::string spelled(const word& letters) {
    constexpr std::uint32_t alphabet = 26;
    std::string text;
    for (auto run = letters.begin(); run != letters.end();) {
      const std::uint32_t letter = *run;
      const auto power = std::upper_bound(run, letters.end(), letter) - run;
      text += static_cast<char>('a' + letter % alphabet);
      if (letter >= alphabet) text += detail::decimal(letter / alphabet);
      if (power > 1) text.append("^").append(detail::decimal(power));
      run += power;
    }
    return text.empty() ? "1" : text;
  }

  element checked(element x) const {
    if (x >= order()) {
      detail::raise(input_error(detail::joined({"a quotient of order ", detail::decimal(order()),
                                                " has no element ", detail::decimal(x)})));
    }
    return x;
  }

  detail::shared<const detail::bipartite_monoid> monoid_;
  std::vector<element> images_;
  std::optional<takeaway::period> period_;
  std::vector<growth_step> growth_;
};

}  // namespace takeaway
