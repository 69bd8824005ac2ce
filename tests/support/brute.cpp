// These take much of the tests' time, so they are compiled once, and optimised.
#include "support/brute.hpp"

#include <bit>
#include <cctype>

namespace brute {

template class solver<mixed_heaps>;

rule from_digits(const std::function<int(int)>& digit_of) {
  return [digit_of](int heap) {
    std::vector<option> options;
    for (int take = 0; take <= heap && heap > 0; ++take) {
      const int digit = digit_of(take);
      const int rest = heap - take;
      if ((digit & 1) != 0 && rest == 0) options.push_back({take, {}});
      if ((digit & 2) != 0 && rest > 0) options.push_back({take, {rest}});
      for (int a = 1; (digit & 4) != 0 && a <= rest - a; ++a) {
        if ((digit & 16) == 0 || a != rest - a) options.push_back({take, {a, rest - a}});
      }
      for (int a = 1; (digit & 8) != 0 && a < rest; ++a) {
        for (int b = a, c = rest - 2 * a; b <= c; ++b, --c) {
          if ((digit & 16) == 0 || (a != b && b != c)) options.push_back({take, {a, b, c}});
        }
      }
    }
    return options;
  };
}

rule from_set(const std::function<bool(int)>& allowed) {
  return from_digits([allowed](int take) { return take > 0 && allowed(take) ? 3 : 0; });
}

std::function<int(int)> digits_of(const std::string& code) {
  std::vector<int> head;
  std::vector<int> tail;
  bool in_tail = false;
  for (const char c : code) {
    if (c == '!') (in_tail ? tail : head).back() += 16;
    in_tail = in_tail || c == '[';
    if (std::isxdigit(c) != 0) {
      (in_tail ? tail : head).push_back(std::stoi(std::string(1, c), nullptr, 16));
    }
  }
  return [head, tail](int take) {
    const auto k = static_cast<std::size_t>(take);
    return k < head.size() ? head[k] : tail.empty() ? 0 : tail[(k - head.size()) % tail.size()];
  };
}

mixed_heaps replaced(mixed_heaps at, std::pair<std::size_t, int> heap, const heaps& parts) {
  at.erase(at.find(heap));
  for (const int part : parts) at.emplace(heap.first, part);
  return at;
}

solver<mixed_heaps> sum_solver(const std::vector<rule>& rules) {
  return solver<mixed_heaps>([rules](const mixed_heaps& at) {
    std::vector<mixed_heaps> next;
    for (const auto& heap : at) {
      for (const option& each : rules[heap.first](heap.second)) {
        next.push_back(replaced(at, heap, each.left));
      }
    }
    return next;
  });
}

std::vector<std::uint64_t> grundy_values(const std::function<int(int)>& digit_of,
                                         std::size_t most_taken, std::size_t last) {
  std::vector<std::pair<std::size_t, int>> digits;
  for (std::size_t take = 0; take <= std::min(most_taken, last); ++take) {
    if (const int digit = digit_of(static_cast<int>(take)); digit != 0) {
      digits.emplace_back(take, digit);
    }
  }
  std::vector<std::uint64_t> g(last + 1);
  std::vector<std::size_t> seen(4);
  for (std::size_t n = 1; n <= last; ++n) {
    for (const auto& [take, digit] : digits) {
      if (take > n) break;
      const std::size_t rest = n - take;
      if ((digit & (rest == 0 ? 1 : 2)) != 0) seen[g[rest]] = n;
      const std::size_t gap = (digit & 16) != 0 ? 1 : 0;
      for (std::size_t a = 1; (digit & 4) != 0 && 2 * a + gap <= rest; ++a) {
        seen[g[a] ^ g[rest - a]] = n;
      }
      for (std::size_t a = 1; (digit & 8) != 0 && a < rest; ++a) {
        for (std::size_t b = a; a + 2 * b <= rest; ++b) seen[g[a] ^ g[b] ^ g[rest - a - b]] = n;
      }
    }
    while (seen[g[n]] == n) ++g[n];
    if (2 * g[n] >= seen.size()) seen.resize(2 * seen.size());
  }
  return g;
}

int draw(takeaway::rng& source, int least, int most) {
  return least + static_cast<int>(source.below(static_cast<std::uint64_t>(most - least) + 1));
}

std::string random_code(takeaway::rng& source, int most_digits, std::uint64_t base) {
  std::string code = source.chance(1, 5) ? (source.chance(1, 3) ? "4!." : "4.") : "0.";
  for (int digits = draw(source, 1, most_digits); digits > 0; --digits) {
    code += "0123456789ABCDEF"[source.below(base)];
  }
  return code;
}

/// Call a heap common if its value has an odd number of bits in a mask, with or without the heap's
/// parity added. Two common parts never give a common value. So once the splits with a rare part
/// are read, the others matter only while the least missing value is rare.
std::vector<std::uint64_t> sparse_space_values(const std::string& code, std::size_t last) {
  constexpr std::size_t first = 1000;
  const auto digit_of = digits_of(code);
  std::vector<std::uint64_t> g = grundy_values(digit_of, code.size(), first);
  std::vector<std::size_t> shrinks;
  std::vector<std::size_t> splits;
  bool one_parity = true;
  for (std::size_t take = 0; take < code.size(); ++take) {
    if ((digit_of(static_cast<int>(take)) & 2) != 0) shrinks.push_back(take);
    if ((digit_of(static_cast<int>(take)) & 4) == 0) continue;
    splits.push_back(take);
    one_parity = one_parity && (take + splits[0]) % 2 == 0;
  }
  // The lowest bit of a mask stands for the heap's parity.
  const auto is_rare = [&](std::uint64_t mask, std::uint64_t value, std::size_t heap) {
    return std::popcount(mask & (2 * value + (heap + splits[0]) % 2)) % 2 == 0;
  };
  std::uint64_t mask = 0;
  std::vector<std::size_t> rare(first + 1);
  for (std::uint64_t tried = 2; tried < 256; tried += one_parity ? 1 : 2) {
    std::vector<std::size_t> found;
    for (std::size_t heap = 1; heap <= first; ++heap) {
      if (is_rare(tried, g[heap], heap)) found.push_back(heap);
    }
    if (found.size() >= rare.size()) continue;
    rare = found;
    mask = tried;
  }

  std::vector<std::size_t> reached_by(1024);
  g.resize(last + 1);
  for (std::size_t n = first + 1; n <= last; ++n) {
    const std::uint64_t* value = g.data();
    std::size_t* reached = reached_by.data();
    for (const std::size_t take : shrinks) reached[value[n - take]] = n;
    for (const std::size_t take : splits) {
      for (const std::size_t part : rare) {
        if (part + take < n) reached[value[part] ^ value[n - take - part]] = n;
      }
    }
    std::uint64_t mex = 0;
    for (std::size_t part = 1;; part += 8) {
      while (reached[mex] == n) ++mex;
      if (!is_rare(mask, mex, n) || 2 * part > n) break;
      for (const std::size_t take : splits) {
        for (std::size_t a = part; a < part + 8; ++a) reached[value[a] ^ value[n - take - a]] = n;
      }
    }
    g[n] = mex;
    if (is_rare(mask, mex, n)) rare.push_back(n);
  }
  return g;
}

}  // namespace brute
