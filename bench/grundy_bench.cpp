// Grundy sequences: each kernel beside the baselines, on the same games.
#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "baselines.hpp"
#include "takeaway/takeaway.hpp"
#include "timing.hpp"

namespace {

namespace ta = takeaway;
using benchmark::kMicrosecond;
using benchmark::kMillisecond;

/// A rule in the form that the baselines take.
struct plain_rule {
  baseline::move_table moves;
  std::vector<std::size_t> clears;

  plain_rule(const ta::any_heap_rule& rule, std::size_t last) {
    if (const auto* form = rule.as<ta::octal>()) {
      const std::vector<std::uint8_t>& digits = form->code().head();
      moves.unequal = digits[0] > 15;
      moves.least_heap = 1;
      for (std::size_t take = 0; take < digits.size(); ++take) {
        if ((digits[take] & 1) != 0) clears.push_back(take);
        if ((digits[take] & 2) != 0) moves.shrinks.push_back(take);
        if ((digits[take] & 4) != 0) moves.splits.push_back(take);
      }
    } else {
      for (const auto& move : ta::game(rule).moves(std::vector{last}, SIZE_MAX)) {
        moves.shrinks.push_back(move.take);
      }
    }
  }

  /// By the best published method.
  baseline::values solve(std::size_t last) const {
    return (moves.splits.empty() ? baseline::textbook : baseline::sparse_space)(moves, clears,
                                                                                last);
  }
};

void add_kernels(const std::string& prefix, const ta::any_heap_rule& rule, std::size_t last,
                 benchmark::TimeUnit unit) {
  for (const auto& [name, kernel] : {std::pair{"scalar", ta::kernel::scalar},
                                     {"neon", ta::kernel::neon},
                                     {"avx2", ta::kernel::avx2},
                                     {"avx512", ta::kernel::avx512}}) {
    const ta::settings chosen{.max_work = ta::unlimited, .kernel = kernel, .use_period = false};
    if (ta::is_supported(kernel)) {
      time_it(prefix + name, unit, [=] { return ta::grundy_table(rule, last, chosen).bytes(); });
    }
  }
}

void add_game(const std::string& kind, const std::string& name, std::size_t last) {
  const ta::any_heap_rule rule = ta::parse_rule(name);
  const plain_rule plain(rule, last);
  const baseline::values sample = plain.solve(3000);
  const ta::grundy_table table(rule, 3000);
  for (std::size_t heap = 0; heap < sample.size(); ++heap) {
    if (table[heap].value() != sample[heap]) {
      throw std::logic_error("the baseline disagrees on " + name);
    }
  }

  const std::string full = "grundy/" + name + '/' + std::to_string(last) + '/' + kind + '/';
  time_it(full + "baseline", kMillisecond, [=] { return plain.solve(last).back(); });
  add_kernels(full, rule, last, kMillisecond);

  // The textbook loop is quadratic, so it runs on shorter tables.
  const std::string shorter = "short/" + name + "/32768/";
  time_it(shorter + "textbook", kMillisecond,
          [=] { return baseline::textbook(plain.moves, plain.clears, 32'768).back(); });
  add_kernels(shorter, rule, 32'768, kMillisecond);
  time_it("start/" + name + "/1000/textbook", kMicrosecond,
          [=] { return baseline::textbook(plain.moves, plain.clears, 1000).back(); });
  time_it("start/" + name + "/1000/library", kMicrosecond,
          [=] { return ta::grundy_table(rule, 1000).bytes(); });
}

void add_outcome_tables() {
  for (const std::uint64_t largest : {1000U, 1'000'000U}) {
    ta::rng source{1};
    std::vector<int> amounts(100);
    for (int& amount : amounts) amount = static_cast<int>(1 + source.below(largest));
    std::sort(amounts.begin(), amounts.end());
    const std::string prefix = "outcomes/amounts_to_" + std::to_string(largest) + '/';
    time_it(prefix + "textbook", kMicrosecond,
            [=] { return baseline::wins(amounts, 1'000'000).back(); });
    time_it(prefix + "library", kMicrosecond,
            [=] { return ta::outcome_table(ta::subtraction(amounts), 1'000'000)[1'000'000]; });
  }
}

bool add_all() {
  for (const auto& [name, last] : {std::pair{"0.6", 1U << 20},
                                   {"grundy", 1U << 20},
                                   {"0.376", 1U << 19},
                                   {"0.354", 1U << 22},
                                   {"0.16", 1U << 23},
                                   {"0.56", 1U << 23},
                                   {"0.127", 1U << 21},
                                   {"0.104", 1U << 24}}) {
    add_game("sparse", name, last);
  }
  for (const char* name : {"0.007", "0.06", "0.004", "0.006", "0.016", "0.76"})
    add_game("dense", name, 1 << 16);
  add_game("subtraction", "sub:squares", 1 << 20);
  add_game("subtraction", "sub:primes", 1 << 17);
  add_game("subtraction", "sub:2,5,7", 100'000'000);
  add_outcome_tables();
  for (const auto& [code, last] : {std::pair{"0.6", 1 << 21}, {"0.06", 1 << 18}}) {
    for (const unsigned threads : {1U, 2U}) {
      time_it(std::string("threads/") + code + '/' + std::to_string(threads), kMillisecond,
              [rule = ta::octal{code}, heaps = last, threads] {
                return ta::grundy_table(rule, heaps, {.threads = threads}).bytes();
              });
    }
  }
  const auto prove = [](const char* code) {
    return [code] {
      return ta::find_period(ta::octal{code}, ta::unlimited, {.max_work = ta::unlimited})
          .proved.value()
          .length;
    };
  };
  time_it("long/period/0.354/library", kMillisecond, prove("0.354"));
  time_it("long/period/0.354/baseline", kMillisecond,
          [] { return plain_rule(ta::octal{"0.354"}, 0).solve(20'200'000).back(); });
  time_it("long/period/0.104/library", kMillisecond, prove("0.104"));
  return true;
}

[[maybe_unused]] const bool added = add_all();

}  // namespace
