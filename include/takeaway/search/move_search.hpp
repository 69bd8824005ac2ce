// The one search on whole positions. It is for all that has no nim-sum: misère play, the rules on a
// whole position, and the checks of a user's facts.
//
// It lists a position's options, and a known loss among them wins at once. The others are tried
// from the last, which are mostly the smallest, and each is looked up again first. It knows nothing
// of a game but its `lister`, so one copy serves all the games whose positions have one type.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/function_ref.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/search/depth_first.hpp"

namespace takeaway::detail {

/// A Bloom filter of the tags of lost positions. Few that a search looks up are among them, and
/// this says so from the cache, where a large table would have to go to memory.
class loss_filter {
 public:
  bool may_have(std::uint32_t tag) const noexcept {
    return !words_.empty() && (word_of(tag) & bits_of(tag)) == bits_of(tag);
  }

  /// With no room it misses the tag, which costs only time.
  void add(std::uint32_t tag, budget& meter) {
    if (meter.bytes_allowed() <= tags_.bytes() + 1024 || !tags_.push_back(tag, meter)) return;
    const bool grows = tags_.size() > 6 * words_.size();
    if (grows && !words_.assign(tags_.size() / 3 + 8, meter)) return;
    for (std::size_t i = grows ? 0 : tags_.size() - 1; i < tags_.size(); ++i) {
      word_of(tags_[i]) |= bits_of(tags_[i]);
    }
  }

 private:
  std::uint64_t& word_of(std::uint64_t tag) const noexcept {
    return words_[static_cast<std::size_t>(tag * words_.size() >> 32)];
  }
  static std::uint64_t bits_of(std::uint32_t tag) noexcept {
    return std::uint64_t{1} << (tag >> 1 & 63) | std::uint64_t{1} << (tag >> 7 & 63);
  }

  counted_array<std::uint64_t> words_;
  counted_array<std::uint32_t> tags_;
};

/// One object serves one game under one convention. Once the meter has stopped, what it returns
/// means nothing, and the same question goes on from there. Raises `cycle_error`.
///
/// With a `Size`, the lister gives one with each option, and the smallest is tried first. Such a
/// lister pays for making the options.
template <class State, class... Size>
class move_search {
 public:
  using value = std::uint32_t;

  /// Takes an option, and returns whether it wants more.
  using visitor = function_ref<bool(State&&, Size...)>;
  using lister = function_ref<void(const State&, visitor)>;

  /// A position's value from those of all its options, which it may reorder. If outcomes are asked
  /// too, 0 must be the value of a loss.
  using valuation = function_ref<value(const State&, std::span<value>)>;

  outcome outcome_of(const State& root, lister list, bool last_loses, budget& meter) {
    return loss_if(solve(root, {{}, *this, list, nullptr, last_loses}, meter) == 0);
  }

  /// It visits all that can follow.
  value value_of(const State& root, lister list, valuation evaluate, budget& meter) {
    return solve(root, {{}, *this, list, &evaluate, false}, meter);
  }

  value grundy(const State& root, lister list, budget& meter) {
    const auto mex = [](const State& /*at*/, std::span<value> options) { return mex_of(options); };
    return value_of(root, list, mex, meter);
  }

  bool is_large(std::uint64_t bytes) const noexcept { return known_.bytes() > bytes; }

 private:
  static constexpr value some_win = ~value{0};  ///< All that a search for the outcome learns.
  static constexpr bool has_sizes = sizeof...(Size) != 0;
  static constexpr std::uint64_t state_price = has_sizes ? 200 : 400;
  static constexpr std::uint64_t child_price = has_sizes ? 6 : 120;

  /// Children are paid for in instalments, so that even a small budget gets through a listing.
  static constexpr std::uint64_t instalment = 1 << 16;

  using question = question_about<State>;
  using table = memo_table<State, value>;

  struct child {
    State at;
    typename table::tag_type tag;
    std::uint64_t rank;  ///< Its size, and then its place in the listing.
  };

  struct frame {
    question asked;
    std::size_t first_child = 0;  ///< Its unsolved children are those from here on.
    std::size_t first_value = 0;  ///< Likewise the values of the others.
    value found = 0;
    bool is_listed = false;
  };

  struct method : plain_method {
    using answer = value;

    move_search& search;
    lister list;
    const valuation* evaluate;  ///< Null in a search for the outcome.
    bool last_loses;
    budget* meter = nullptr;

    const value* recall(const State& at, typename table::tag_type tag) const {
      const value* found = search.known_.find(at, tag);
      return found != nullptr && evaluate != nullptr && *found == some_win ? nullptr : found;
    }

    std::optional<question> advance(frame& top, budget& /*meter*/) {
      if (!top.is_listed && !list_children(top)) return std::nullopt;
      while (top.found != some_win && search.children_.size() > top.first_child) {
        child next = search.pop_child();
        const value* found = recall(next.at, next.tag);
        if (found == nullptr) return question{std::move(next.at)};
        report(top, *found);
      }
      if (evaluate != nullptr) {  // here, as a stop may cut it short
        const std::span<value> all(search.values_.data(), search.values_.size());
        const value found = (*evaluate)(top.asked.at, all.subspan(top.first_value));
        if (!meter->stopped()) top.found = found;
      }
      return std::nullopt;
    }

    void report(frame& top, value of_child) {
      if (evaluate != nullptr) {
        static_cast<void>(search.values_.push_back(of_child, *meter));
      } else if (of_child == 0) {
        top.found = some_win;
      }
    }

    value close(frame& top, budget& /*meter*/) {
      search.cut_back_to(top);
      static_cast<void>(search.known_.store(top.asked.at, top.found, *meter));
      if (has_sizes && top.found == 0) search.losses_.add(table::tag_of(top.asked.at), *meter);
      return top.found;
    }

    void drop_frames() {
      empty_stack(search.children_);
      empty_stack(search.values_);
      search.held_ = {};
      search.behind_ = 0;
    }

    /// A listing that a stop cuts short is made again.
    bool list_children(frame& top) {
      counted_array<child>& children = search.children_;
      top.first_child = children.size();
      top.first_value = search.values_.size();
      top.found = 0;
      const std::uint64_t cache_misses = has_sizes ? 0 : search.known_.bytes() / 4'000'000;
      std::uint64_t unpaid = state_price;
      std::size_t count = 0;
      const auto pay = [&] {
        return meter->charge(std::exchange(unpaid, 0)) &&
               search.held_.set_to(search.behind_, *meter);
      };
      list(top.asked.at, [&](State&& option, Size... size) {
        const std::uint64_t behind = bytes_behind(option);
        unpaid += child_price + (sizeof option + behind) / price::bytes_copied_a_step +
                  cache_misses + price::new_pages(behind);
        if (top.found != 0 || meter->stopped() || (unpaid > instalment && !pay())) return false;
        const auto tag = table::tag_of(option);
        const std::uint64_t rank = std::min<std::uint64_t>((size + ... + 0), ~0U) << 32 | count;
        if (!children.push_back({std::move(option), tag, rank}, *meter)) return false;
        search.behind_ += behind;
        ++count;
        if (!has_sizes || search.losses_.may_have(tag)) look_up_last(1, top);
        return top.found == 0;
      });
      if (count == 0 && last_loses) top.found = some_win;
      if constexpr (has_sizes) {
        if (top.found == 0) unpaid += rank_children(top);
      }
      const std::size_t values = search.values_.size() + children.size() - top.first_child;
      top.is_listed =
          !meter->stopped() && (evaluate == nullptr || search.values_.reserve(values, *meter));
      if (!top.is_listed) search.cut_back_to(top);
      return top.is_listed && pay();
    }

    /// Looks them all up, so that the cache's misses overlap, and sorts the unsolved. Returns the
    /// steps.
    std::uint64_t rank_children(frame& top) {
      counted_array<child>& children = search.children_;
      const std::size_t count = children.size() - top.first_child;
      for (const child& each : std::span(children.end() - count, count))
        search.known_.prefetch(each.tag);
      look_up_last(count, top);
      std::sort(children.begin() + top.first_child, children.end(),
                [](const child& a, const child& b) { return a.rank > b.rank; });
      return 50 * std::uint64_t{count};
    }

    /// Keeps those of the last children that are unsolved.
    void look_up_last(std::size_t count, frame& top) {
      counted_array<child>& children = search.children_;
      std::size_t kept = children.size() - count;
      for (child& each : std::span<child>(children.begin() + kept, count)) {
        if (const value* found = recall(each.at, each.tag)) {
          report(top, *found);
          search.behind_ -= bytes_behind(each.at);
        } else if (&children[kept++] != &each) {
          children[kept - 1] = std::move(each);
        }
      }
      children.cut_to(kept);
    }
  };

  TAKEAWAY_NOINLINE value solve(const State& root, method steps, budget& meter) {
    steps.meter = &meter;
    if (const value* found = steps.recall(root, table::tag_of(root))) return *found;
    if (meter.stopped()) return 0;
    const question asked{root};
    const bool seeks_outcome = steps.evaluate == nullptr;
    if (std::exchange(seeks_outcome_, seeks_outcome) != seeks_outcome) engine_.drop(steps);
    if (!engine_.can_resume(asked)) has_older_answers_ = known_.size() != 0;
    for (;;) {
      const value found = engine_.solve(asked, steps, meter).value_or(0);
      if (meter.stopped_by() != resource::memory) return found;
      engine_.drop(steps);
      // It may be the answers to earlier questions that fill the memory.
      if (!std::exchange(has_older_answers_, false)) return found;
      known_.clear();
      losses_ = {};
      meter.resume_after(resource::memory);
    }
  }

  child pop_child() {
    child last = std::move(children_.back());
    children_.pop_back();
    behind_ -= bytes_behind(last.at);
    return last;
  }

  void cut_back_to(const frame& top) {
    while (children_.size() > top.first_child) pop_child();
    values_.cut_to(top.first_value);
  }

  depth_first<frame> engine_;
  table known_;
  loss_filter losses_;
  counted_array<child> children_;
  counted_array<value> values_;
  std::uint64_t behind_ = 0;  ///< What the children hold on the free store.
  claim held_;
  bool seeks_outcome_ = false;
  bool has_older_answers_ = false;
};

/// Numbers at seven bits to a byte, so that most lists fit in a string's own storage. All the games
/// on lists of numbers search them in this form, and so share one `move_search<std::string>`.
template <class Number>
TAKEAWAY_NOINLINE std::string packed(std::span<const Number> numbers) {
  std::string bytes(numbers.size(), 0);
  char* next = bytes.data();
  Number all_bits = 0;
  for (const Number number : numbers) {
    all_bits |= number;
    *next++ = static_cast<char>(number);
  }
  if (all_bits < 128) return bytes;
  bytes.clear();
  for (Number rest : numbers) {
    for (; rest >= 128; rest /= 128) bytes += static_cast<char>(128 + rest % 128);
    bytes += static_cast<char>(rest);
  }
  return bytes;
}

template <class Number>
TAKEAWAY_NOINLINE std::vector<Number> unpacked(const std::string& bytes) {
  std::vector<Number> numbers(bytes.size());
  std::size_t count = 0;
  unsigned shift = 0;
  for (const char each : bytes) {
    const Number byte = static_cast<std::uint8_t>(each);
    numbers[count] |= byte % 128 << shift;
    shift = byte < 128 ? 0 : shift + 7;
    count += byte < 128 ? 1 : 0;
  }
  numbers.resize(count);
  return numbers;
}

}  // namespace takeaway::detail
