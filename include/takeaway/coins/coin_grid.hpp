// The values and the moves of a single head in the product of two coin-turning games.
//
// By the Tartan theorem a head is worth the nim product of its row's and its column's values. So a
// move changes the position's value by the product of the changes that its two factors make.
//
// So a winning move is found with no search, by writing a nimber as a nim product of two factors of
// given lengths. The nimbers below F^2 are pairs uF + u', where F = 2^h is a Fermat power and
// F * F = F + F/2.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/base/nimber_field.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/coins/coin_game.hpp"

namespace takeaway::detail {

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
    nimber rest = low / (u * v) + half;
    if (rest.value() >= half.value()) continue;
    nimber z;
    while (rest != nimber{}) {  // z * z + z is linear, and lowers the top bit by one
      const nimber bit{2 * std::bit_floor(rest.value())};
      z += bit;
      rest += bit * bit + bit;
    }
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

template <class Rows, class Columns>
class coin_solver<coins::product<Rows, Columns>> {
  using row_turn = typename coin_solver<Rows>::turn;
  using column_turn = typename coin_solver<Columns>::turn;

 public:
  using coin = std::pair<typename coin_solver<Rows>::coin, typename coin_solver<Columns>::coin>;
  using turn = std::vector<coin>;

  explicit coin_solver(const coins::product<Rows, Columns>& rule)
      : rows_(rule.rows), columns_(rule.columns) {}

  template <class Pair>
  static coin coin_from(const Pair& given) {
    const auto& [row, column] = given;
    const coin found{coin_solver<Rows>::coin_from(row), coin_solver<Columns>::coin_from(column)};
    return found.first == coin{}.first || found.second == coin{}.second ? coin{} : found;
  }

  std::uint64_t value_of(const coin& head, budget& meter) {
    const nimber row{rows_.value_of(head.first, meter)};
    return (row * nimber{columns_.value_of(head.second, meter)}).value();
  }

  std::uint64_t value_of(const turn& heads, budget& meter) {
    std::uint64_t total = 0;
    for (const coin& head : heads) total ^= value_of(head, meter);
    return total;
  }

  template <class Visit>
  bool for_each_turn(const coin& head, budget& meter, const Visit& visit) const {
    if (columns_.for_each_turn(head.second, meter, [](const column_turn&) { return false; })) {
      return true;  // the column has no move, so the row's many need not be listed
    }
    return rows_.for_each_turn(head.first, meter, [&](const row_turn& rows) {
      return columns_.for_each_turn(head.second, meter, [&](const column_turn& columns) {
        return visit_crossings(rows, columns, meter, visit);
      });
    });
  }

  /// If the change lowers the head's value, the first of these turns takes no listing.
  template <class Visit>
  bool for_each_turn_by(const coin& head, std::uint64_t change, budget& meter, const Visit& visit) {
    row_turn first_rows;
    column_turn first_columns;
    const std::uint64_t a = rows_.value_of(head.first, meter);
    const std::uint64_t b = columns_.value_of(head.second, meter);
    const bool lowers = ((nimber{a} * nimber{b}).value() & std::bit_floor(change)) != 0;
    if (lowers && meter.charge(factoring_price)) {
      const auto [u, v] = lowering_factors(a, b, change);
      first_rows = first_turn_by(rows_, head.first, u, meter);
      first_columns = first_turn_by(columns_, head.second, v, meter);
      const bool is_turn = !first_rows.empty() && !first_columns.empty();
      if (is_turn && !visit_crossings(first_rows, first_columns, meter, visit)) return false;
    }
    return rows_.for_each_turn(head.first, meter, [&](const row_turn& rows) {
      const nimber row_change{rows_.value_of(rows, meter)};
      if (!meter.charge(division_price)) return false;
      const auto visit_if_new = [&](const column_turn& columns) {
        return (rows == first_rows && columns == first_columns) ||
               visit_crossings(rows, columns, meter, visit);
      };
      const nimber column_change = nimber{change} / row_change;
      return columns_.for_each_turn_by(head.second, column_change.value(), meter, visit_if_new);
    });
  }

  bool allows(const turn& turned, budget& meter) {
    row_turn rows;
    column_turn columns;
    for (const coin& each : turned) {
      if (rows.empty() || rows.back() != each.first) rows.push_back(each.first);
      if (rows.size() == 1) columns.push_back(each.second);
    }
    bool is_grid = turned.size() == std::uint64_t{rows.size()} * columns.size();
    for (std::size_t i = 0; is_grid && i < turned.size(); ++i) {
      is_grid = turned[i] == coin{rows[i / columns.size()], columns[i % columns.size()]};
    }
    return is_grid && rows_.allows(rows, meter) && columns_.allows(columns, meter);
  }

 private:
  static constexpr std::uint64_t division_price = 500;
  static constexpr std::uint64_t factoring_price = 20 * division_price;

  /// Empty if there is none.
  template <class Solver>
  static auto first_turn_by(Solver& solver, const auto& head, nimber change, budget& meter) {
    typename Solver::turn found;
    solver.for_each_turn_by(head, change.value(), meter, [&](const auto& turned) {
      found = turned;
      return false;
    });
    return found;
  }

  template <class Visit>
  static bool visit_crossings(const row_turn& rows, const column_turn& columns, budget& meter,
                              const Visit& visit) {
    const std::uint64_t count = saturating_product(rows.size(), columns.size());
    if (!meter.can_hold(saturating_product(count, sizeof(coin))) ||
        !meter.charge(price::allocation + price::listed_move * count)) {
      return false;
    }
    turn crossings;
    crossings.reserve(static_cast<std::size_t>(count));
    for (const auto& row : rows) {
      for (const auto& column : columns) crossings.emplace_back(row, column);
    }
    return visit(std::as_const(crossings));
  }

  coin_solver<Rows> rows_;
  coin_solver<Columns> columns_;
};

}  // namespace takeaway::detail
