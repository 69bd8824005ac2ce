// Writes a nimber as a nim product of two factors of given lengths. That is a winning move in the
// product of two coin-turning games, found with no search of the moves.
//
// The nimbers below F^2 are pairs uF + u', where F = 2^h is a Fermat power and F * F = F + F/2.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>

#include "takeaway/base/nimber_field.hpp"
#include "takeaway/base/rng.hpp"

namespace takeaway::detail {

/// A root z of z * z + z = c, for c below 2^63. That map is linear, and lowers the top bit by one.
TAKEAWAY_LAZY
nimber quadratic_root(nimber c) {
  nimber root;
  while (c != nimber{}) {
    const nimber bit{2 * std::bit_floor(c.value())};
    root += bit;
    c += bit * bit + bit;
  }
  return root;
}

/// Factors of `product` whose top bits are the powers of two `top_u` and `top_v`. They exist
/// whenever the nim product of those two has the top bit of `product`, as it must.
TAKEAWAY_LAZY
std::pair<nimber, nimber> nim_factors(std::uint64_t product, std::uint64_t top_u,
                                      std::uint64_t top_v) {
  if (top_u < top_v) {
    const auto [v, u] = nim_factors<Lazy>(product, top_v, top_u);
    return {u, v};
  }
  if (top_v == 1) return {nimber{product}, nimber{1}};
  const unsigned h = std::bit_floor(static_cast<unsigned>(std::countr_zero(top_u)));
  const std::uint64_t fermat = std::uint64_t{1} << h;
  const nimber high{product >> h};
  const nimber low{product & (fermat - 1)};
  const auto paired = [&](nimber upper, nimber lower) {
    return nimber{upper.value() << h | lower.value()};
  };
  if (top_v < fermat) {
    const auto [u, v] = nim_factors<Lazy>(high.value(), top_u >> h, top_v);
    return {paired(u, low / v), v};
  }

  // (uF + u')(vF + v') = (q + x + y) F + (q F/2 + xy/q), with q = uv, x = uv' and y = u'v.
  const nimber half{fermat / 2};
  if (high != nimber{}) {
    const auto [u, v] = nim_factors<Lazy>(high.value(), top_u >> h, top_v >> h);
    const nimber x = sqrt(high * (low + half * high));  // and y = x
    return {paired(u, x / v), paired(v, x / u)};
  }
  // Now y = x + q, and z = x/q must solve z * z + z = low/q + F/2. It does for about every other q.
  for (rng source(product);;) {
    const nimber u{top_u >> h | source.below(top_u >> h)};
    const nimber v{top_v >> h | source.below(top_v >> h)};
    const nimber c = low / (u * v) + half;
    if (c.value() >= half.value()) continue;
    const nimber z = quadratic_root<Lazy>(c);
    return {paired(u, (z + nimber{1}) * u), paired(v, z * v)};
  }
}

/// For a `change` that lowers the nim product of a and b: nimbers u and v that lower a and b, and
/// whose nim product is that change.
TAKEAWAY_LAZY
std::pair<nimber, nimber> lowering_factors(std::uint64_t a, std::uint64_t b, std::uint64_t change) {
  // The product of a and b has the top bit of the change. It is the sum of the products of their
  // single bits, so one of those has that bit too.
  const auto bit_giving_top = [&](std::uint64_t bits, std::uint64_t other) {
    std::uint64_t bit = 1;
    while (((nimber{bit & bits} * nimber{other}).value() & std::bit_floor(change)) == 0) bit *= 2;
    return bit;
  };
  const std::uint64_t top_u = bit_giving_top(a, b);
  return nim_factors<Lazy>(change, top_u, bit_giving_top(b, top_u));
}

}  // namespace takeaway::detail
