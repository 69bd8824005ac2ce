// The misère quotient of Plambeck and Siegel: what replaces the nim-sum in misère play.
//
// It is a commutative monoid, a subset called the P-portion, and an image for each heap. The mover
// loses a position exactly when the product of its heaps' images lies in the P-portion. It is
// reduced: any two elements x and y have a z with exactly one of xz and yz in the P-portion.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/checked.hpp"
#include "takeaway/base/errors.hpp"
#include "takeaway/base/period.hpp"
#include "takeaway/misere/quotient/presentation.hpp"
#include "takeaway/misere/quotient/types.hpp"

namespace takeaway {

namespace detail {
template <class Lazy>
class quotient_builder;
}

/// A proved quotient. Immutable; copies share the multiplication table.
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
  misere_quotient() : misere_quotient(std::make_shared<detail::bipartite_monoid>(), {0}) {}

  std::size_t order() const noexcept { return monoid_->order(); }
  element product(element x, element y) const { return monoid_->product(checked(x), checked(y)); }

  /// Whether `x` is in the P-portion.
  bool is_losing(element x) const { return monoid_->losing[checked(x)]; }

  /// In increasing order.
  TAKEAWAY_LAZY
  std::vector<element> p_portion() const {
    std::vector<element> losing;
    for (element x = 0; x < order(); ++x) {
      if (monoid_->losing[x]) losing.push_back(x);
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
      detail::raise(input_error("heap " + std::to_string(heap) +
                                " is beyond this quotient, which is proved up to heap " +
                                std::to_string(last_heap())));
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
    return presentation_->name(checked(x));
  }

  /// The images that are no product of the images of smaller heaps, named a to z, a1 to z1, ...
  TAKEAWAY_LAZY
  std::vector<generator> generators() const {
    std::vector<generator> named;
    for (const element x : presentation_->generators()) named.push_back({name(x), x});
    return named;
  }

  /// Relations that define the monoid. Used from left to right, in any order, they rewrite every
  /// word to its normal form. Computed on each call.
  TAKEAWAY_LAZY
  std::vector<relation> relations() const {
    return presentation_->relations(*monoid_);
  }

  /// One entry for heap 1, and one for each later heap at which the quotient grows.
  const std::vector<growth_step>& growth() const noexcept { return growth_; }

 private:
  template <class Lazy>
  friend class detail::quotient_builder;

  TAKEAWAY_LAZY
  misere_quotient(std::shared_ptr<const detail::bipartite_monoid> monoid,
                  std::vector<element> images)
      : monoid_(std::move(monoid)),
        images_(std::move(images)),
        presentation_(std::make_shared<detail::presentation<>>(*monoid_, images_)) {}

  element checked(element x) const {
    if (x >= order()) {
      detail::raise(input_error("a quotient of order " + std::to_string(order()) +
                                " has no element " + std::to_string(x)));
    }
    return x;
  }

  std::shared_ptr<const detail::bipartite_monoid> monoid_;
  std::vector<element> images_;
  std::shared_ptr<const detail::presentation<>> presentation_;
  std::optional<takeaway::period> period_;
  std::vector<growth_step> growth_;
};

}  // namespace takeaway
