// Subtraction sets as plain lists, and their games by the definition.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/base/amounts.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/platform/vector.hpp"

namespace amount_lists {

namespace ta = takeaway;

/// In rising order.
using list = std::vector<std::size_t>;

template <class Test>
list all_where(std::size_t last, Test test) {
  list amounts;
  for (std::size_t amount = 1; amount <= last; ++amount) {
    if (test(amount)) amounts.push_back(amount);
  }
  return amounts;
}

inline list joined(list amounts, const list& more) {
  amounts.insert(amounts.end(), more.begin(), more.end());
  std::sort(amounts.begin(), amounts.end());
  amounts.erase(std::unique(amounts.begin(), amounts.end()), amounts.end());
  return amounts;
}

inline list between(std::size_t least, std::size_t most) {
  return all_where(most, [least](std::size_t amount) { return amount >= least; });
}

/// At most `count` amounts.
inline list drawn(ta::rng& source, std::size_t count, std::size_t most) {
  list amounts(count);
  for (std::size_t& amount : amounts) amount = 1 + static_cast<std::size_t>(source.below(most));
  return joined(amounts, {});
}

inline list squares(std::size_t last) {
  list amounts;
  for (std::size_t root = 1; root * root <= last; ++root) amounts.push_back(root * root);
  return amounts;
}

inline list primes(std::size_t last) {
  return all_where(last, [](std::size_t number) {
    std::size_t factor = 2;
    while (factor * factor <= number && number % factor != 0) ++factor;
    return number > 1 && factor * factor > number;
  });
}

inline std::vector<ta::amount_run> runs_of(const list& amounts) {
  std::vector<ta::amount_run> runs;
  for (const std::size_t amount : amounts) {
    if (runs.empty() || runs.back().most + 1 != amount) runs.push_back({amount, amount});
    runs.back().most = amount;
  }
  return runs;
}

inline std::vector<ta::kernel> supported_kernels() {
  std::vector all{ta::kernel::scalar, ta::kernel::neon, ta::kernel::avx2, ta::kernel::avx512,
                  ta::kernel::simd128};
  std::erase_if(all, [](ta::kernel each) { return !ta::is_supported(each); });
  return all;
}

inline list grundy_values(const list& amounts, std::size_t size) {
  list values(size);
  list reached_by(amounts.size() + 1);
  const std::size_t* const end = amounts.data() + amounts.size();
  for (std::size_t heap = 0; heap < size; ++heap) {
    std::size_t* const marks = reached_by.data();
    std::size_t* const here = &values[heap];
    for (const std::size_t* take = amounts.data(); take != end && *take <= heap; ++take) {
      marks[*(here - *take)] = heap + 1;
    }
    while (marks[*here] == heap + 1) ++*here;
  }
  return values;
}

/// 1 for each heap that is won.
inline std::vector<char> wins(const list& amounts, std::size_t size, bool last_loses) {
  std::vector<char> won(size);
  for (std::size_t heap = 0; heap < size; ++heap) {
    if (last_loses && (amounts.empty() || heap < amounts[0])) won[heap] = 1;
    if (won[heap] != 0) continue;
    for (const std::size_t take : amounts) {
      if (heap + take >= size) break;
      won[heap + take] = 1;
    }
  }
  return won;
}

}  // namespace amount_lists
