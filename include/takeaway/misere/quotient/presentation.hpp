// Names for the elements of a finite commutative monoid, and relations that define it.
//
// The generators a, b, c, ... are the images of those heaps that are no product of the images of
// smaller heaps. Words are ordered by their power of the last generator, then of the one before,
// and so on. The normal form of an element is its least word. Every divisor of a normal word is
// normal, so rewriting the minimal words that are not normal brings any word to its normal form.
// Those rewritings are the relations: the reduced Gröbner basis for this order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/misere/quotient/types.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class presentation {
 public:
  using element = bipartite_monoid::element;

  /// `images` must generate `monoid`.
  presentation(const bipartite_monoid& monoid, const std::vector<element>& images)
      : words_(monoid.order()), in_order_{bipartite_monoid::identity} {
    const auto is_named = [&](element x) {
      return x == bipartite_monoid::identity || !words_[x].empty();
    };
    for (const element image : images) {
      if (is_named(image)) continue;
      for (std::size_t i = 0; i < in_order_.size(); ++i) {
        const element product = monoid.product(image, in_order_[i]);
        if (is_named(product)) continue;
        words_[product] = words_[in_order_[i]];
        words_[product].push_back(generators_.size());
        in_order_.push_back(product);
        word_bytes_ += sizeof(word) + bytes_of(words_[product]);
      }
      generators_.push_back(image);
    }
  }

  const std::vector<element>& generators() const noexcept { return generators_; }
  std::string name(element x) const { return spelled(words_[x]); }
  std::uint64_t bytes() const noexcept { return word_bytes_ + bytes_of(in_order_); }

  /// Each minimal word that is not normal, with its normal form.
  std::vector<std::pair<std::string, std::string>> relations(const bipartite_monoid& monoid) const {
    std::vector<std::pair<std::string, std::string>> found;
    for (std::size_t last = 0; last < generators_.size(); ++last) {
      for (const element x : in_order_) {
        word longer = words_[x];
        if (!longer.empty() && longer.back() > last) break;
        longer.push_back(last);
        const word& normal = normal_form(longer, monoid);
        if (normal != longer && has_normal_divisors(longer, monoid)) {
          found.emplace_back(spelled(longer), spelled(normal));
        }
      }
    }
    return found;
  }

 private:
  /// The numbers of some generators, in increasing order, with repeats.
  using word = std::vector<std::size_t>;

  const word& normal_form(const word& letters, const bipartite_monoid& monoid) const {
    element product = bipartite_monoid::identity;
    for (const std::size_t letter : letters) product = monoid.product(generators_[letter], product);
    return words_[product];
  }

  bool has_normal_divisors(const word& letters, const bipartite_monoid& monoid) const {
    for (std::size_t i = 0; i < letters.size(); ++i) {
      if (i > 0 && letters[i] == letters[i - 1]) continue;
      word divisor = letters;
      divisor.erase(divisor.begin() + static_cast<std::ptrdiff_t>(i));
      if (normal_form(divisor, monoid) != divisor) return false;
    }
    return true;
  }

  /// Such as "ab^2c". After z, the generators are a1 to z1, a2 to z2, and so on.
  static std::string spelled(const word& letters) {
    constexpr std::size_t alphabet = 26;
    std::string text;
    for (std::size_t i = 0; i < letters.size();) {
      const std::size_t letter = letters[i];
      std::size_t power = 0;
      for (; i < letters.size() && letters[i] == letter; ++i) ++power;
      text += static_cast<char>('a' + letter % alphabet);
      if (letter >= alphabet) text += std::to_string(letter / alphabet);
      if (power > 1) text.append("^").append(std::to_string(power));
    }
    return text.empty() ? "1" : text;
  }

  std::vector<element> generators_;
  std::vector<word> words_;        ///< The normal form of each element.
  std::vector<element> in_order_;  ///< The elements, by increasing normal form.
  std::uint64_t word_bytes_ = 0;
};

}  // namespace takeaway::detail
