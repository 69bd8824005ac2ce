// Who wins each single heap of a subtraction game, at one bit a heap and with no Grundy values.
//
// A heap is won when an amount leads from it to a lost heap. So each word of lost heaps, shifted by
// each amount, marks won heaps further on, and a heap that is still unmarked in its turn is lost.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/core/budget.hpp"
#include "takeaway/core/play.hpp"
#include "takeaway/runtime/any_generator.hpp"

namespace takeaway {
namespace detail {

/// The amounts up to `last` of a subtraction game.
TAKEAWAY_LAZY
std::vector<take_range> runs_of(const any_heap_rule& rule, std::uint64_t last, budget& meter) {
  if (!is_subtraction_game(rule)) {
    raise(input_error("wins and losses alone decide only subtraction games, and " +
                      in_quotes(rule.name()) + " is not one"));
  }
  std::vector<take_range> runs;
  rule.visit([&]<class Rule>(const Rule& form) {
    if constexpr (states_amounts<Rule>) {
      for (const amount_run& run : runs_up_to(form.amounts(), last, meter))
        runs.emplace_back(run.least, run.most);
    }
  });
  meter.raise_if_stopped();
  return runs;
}

TAKEAWAY_LAZY
class win_marker {
 public:
  win_marker(const std::vector<take_range>& runs, std::uint64_t last) {
    for (const take_range& run : runs) {
      const std::uint64_t most = std::min(run.most(), last);
      if (run.least() > most) break;
      const bool is_long = most - run.least() >= 64;
      if (is_long) long_runs_.push_back({run.least(), most, 0});
      for (std::uint64_t amount = run.least(); amount <= most; ++amount) {
        if (amount < 64) within_word_ |= std::uint64_t{1} << amount;
        if (is_long && amount >= 64) break;
        if (!is_long) (amount < 64 * chunk ? near_ : far_).push_back(amount);
      }
    }
  }

  /// Words are handled this many at a time, and `won` needs as many to spare at its end.
  static constexpr std::size_t chunk = 8;

  void mark(std::vector<std::uint64_t>& won, budget& meter) {
    const std::size_t words = won.size() - 2 * chunk;
    for (std::size_t first = 0; first < words; first += chunk) {
      std::array<std::uint64_t, chunk + 2> lost{};  // with an empty word on each side
      for (std::size_t i = 0; i < chunk && first + i < words; ++i) {
        lost[i + 1] = finish_word(won, first + i, words);
      }
      meter.report_heap(64 * first);
      meter.spend(100 + chunk * (near_.size() + long_runs_.size()));
      if (lost == decltype(lost){}) continue;
      std::size_t used = 0;
      for (; used < far_.size() && first + far_[used] / 64 < words; ++used) {
        std::uint64_t* out = &won[first + far_[used] / 64];
        const std::uint64_t shift = far_[used] % 64;
        for (std::size_t i = 0; i < chunk; ++i) out[i] |= shifted(lost[i + 1], lost[i], shift);
        out[chunk] |= shifted(0, lost[chunk], shift);
      }
      meter.spend(5 * used);
    }
  }

 private:
  struct long_run {
    std::uint64_t least;
    std::uint64_t most;
    std::uint64_t marked_to;
  };

  static std::uint64_t shifted(std::uint64_t word, std::uint64_t before,
                               std::uint64_t by) noexcept {
    return (word << by) | (before >> 1 >> (63 - by));
  }

  /// Returns the word's lost heaps, and marks what the nearer amounts reach from them.
  std::uint64_t finish_word(std::vector<std::uint64_t>& won, std::size_t at, std::size_t words) {
    std::uint64_t lost = 0;
    for (std::uint64_t open = ~won[at]; open != 0;) {
      const std::uint64_t next = open & (0 - open);
      lost |= next;
      open &= ~(next * (within_word_ | 1U));
    }
    won[at] = ~lost;
    if (lost == 0) return lost;
    for (const std::uint64_t amount : near_) {
      won[at + amount / 64] |= shifted(lost, 0, amount % 64);
      won[at + amount / 64 + 1] |= shifted(0, lost, amount % 64);
    }
    // A long run bridges the gaps between the lost heaps of one word, so it marks one interval.
    const std::uint64_t first = 64 * at + static_cast<std::uint64_t>(std::countr_zero(lost));
    const std::uint64_t end = 64 * at + bit_length(lost);
    for (long_run& run : long_runs_) {
      std::uint64_t heap = std::max(first + run.least, run.marked_to);
      for (run.marked_to = std::min(end + run.most, 64 * words); heap < run.marked_to;) {
        const std::uint64_t count = std::min(64 - heap % 64, run.marked_to - heap);
        won[heap / 64] |= unlimited >> (64 - count) << heap % 64;
        heap += count;
      }
    }
    return lost;
  }

  std::uint64_t within_word_ = 0;
  std::vector<std::uint64_t> near_;
  std::vector<std::uint64_t> far_;
  std::vector<long_run> long_runs_;
};

}  // namespace detail

/// Immutable, and so safe to share between threads.
class outcome_table {
 public:
  /// Throws `input_error` unless `rule` is a subtraction game, with a finite set or not.
  template <heap_type H>
  outcome_table(const any_heap_rule& rule, const H& last_heap, any_play play = normal,
                const settings& chosen = {})
      : last_heap_(detail::checked_cast<std::uint64_t>(last_heap)) {
    budget meter(chosen);
    fill(rule, play, meter);
  }

  std::uint64_t last_heap() const noexcept { return last_heap_; }

  template <heap_type H>
  outcome operator[](const H& heap) const {
    const auto size = detail::checked_cast<std::uint64_t>(heap);
    if (size > last_heap_) {
      detail::raise(input_error("the heap " + std::to_string(size) +
                                " is past the table, which ends at " + std::to_string(last_heap_)));
    }
    return detail::loss_if(((won_[size / 64] >> size % 64) & 1U) == 0);
  }

 private:
  TAKEAWAY_LAZY
  void fill(const any_heap_rule& rule, any_play play, budget& meter) {
    meter.hold(last_heap_ / 8);
    const std::vector<take_range> runs = detail::runs_of(rule, last_heap_, meter);
    won_.resize(last_heap_ / 64 + 1 + 2 * detail::win_marker<>::chunk);
    if (play.is_misere()) {  // whoever cannot move has won
      const std::uint64_t stuck =
          std::min(runs.empty() ? unlimited : runs[0].least(), last_heap_ + 1);
      std::fill_n(won_.begin(), stuck / 64, unlimited);
      won_[stuck / 64] = (std::uint64_t{1} << stuck % 64) - 1;
    }
    detail::win_marker<>(runs, last_heap_).mark(won_, meter);
  }

  std::uint64_t last_heap_;
  std::vector<std::uint64_t> won_;
};

}  // namespace takeaway
