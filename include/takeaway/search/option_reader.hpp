// Puts the options of the nimber search's top frame on its stack, but for those already solved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "takeaway/search/nimber_frame.hpp"
#include "takeaway/search/read_options.hpp"

namespace takeaway::detail {

/// A reader for `read_options`.
template <state_rule Rule>
class option_reader {
  using state = typename Rule::state;

 public:
  option_reader(const Rule& rule, bool last_loses, const nimber_table<Rule>& table,
                option_stack<Rule>& open, nimber_frame<Rule>& top)
      : rule_(rule), table_(table), open_(open), top_(top), misere_(last_loses) {}

  bool has_met_sum() const noexcept { return has_met_sum_; }
  std::uint64_t bytes() const noexcept { return open_.bytes() + table_.bytes(); }

  TAKEAWAY_ALWAYS_INLINE std::uint64_t take(state&& term) {
    steps_ = 0;
    for_each_reduced_part(rule_, std::move(term), misere_, *this);
    return steps_;
  }

  /// A look-up in a large memo table waits until more options are listed, while its slot is
  /// fetched.
  TAKEAWAY_ALWAYS_INLINE void operator()(state&& part) {
    steps_ += part_price + bytes_behind(part) / 4;
    if (const auto known = known_value_of(rule_, part, misere_)) {
      solved_ ^= *known;
      return;
    }
    const auto place = table_.place_of(rule_, part);
    if (looks_at_once()) {
      if (const nimber_record record = table_.find(part, place); record.is_exact()) {
        solved_ ^= record.value();
        return;
      }
    }
    open_.push_part(std::move(part), place);
    has_unsolved_ = true;
  }

  TAKEAWAY_ALWAYS_INLINE bool end_option(std::size_t terms) {
    if (terms != 1) has_met_sum_ = true;
    if (std::exchange(has_unsolved_, false)) {
      first_part_ = open_.push_option(std::exchange(solved_, 0), first_part_);
    } else {
      top_.reach(std::exchange(solved_, 0), open_);
    }
    if (has_dense_index<Rule> || !looks_early_ || ++waiting_ < batch) return true;
    look_up_waiting();
    return !top_.is_refuted();
  }

  /// An option that is already solved may settle the question with no search.
  void look_up_waiting() {
    waiting_ = 0;
    if (looks_at_once()) return;
    std::size_t kept = looked_up_;
    for (std::size_t i = kept; i < open_.options.size(); ++i) {
      auto& each = open_.options[i];
      if (open_.look_up(each, table_).count == 0) {
        top_.reach(each.solved, open_);
      } else {
        open_.options[kept++] = each;
      }
    }
    open_.keep_options(kept, top_.from);
    looked_up_ = kept;
    first_part_ = open_.parts.size();
  }

 private:
  static constexpr std::uint64_t part_price = nimber_table<Rule>::look_up_price +
                                              (has_parts<Rule> ? 35 : 0) +
                                              (has_canonical_form<Rule> ? 30 : 0);
  static constexpr std::size_t batch = 4;
  static constexpr std::uint64_t cached_bytes = 1 << 20;

  bool looks_at_once() const noexcept { return has_dense_index<Rule> || is_table_cached_; }

  const Rule& rule_;
  const nimber_table<Rule>& table_;
  option_stack<Rule>& open_;
  nimber_frame<Rule>& top_;
  bool misere_;
  bool is_table_cached_ = table_.bytes() <= cached_bytes;

  /// Looking up each small batch may end the listing, and frees states that are still in the cache.
  bool looks_early_ = top_.asked.value != any_value || !std::is_trivially_destructible_v<state>;
  std::size_t looked_up_ = open_.options.size();
  std::size_t waiting_ = 0;
  bool has_met_sum_ = false;

  // The option that is being read.
  std::size_t first_part_ = open_.parts.size();
  std::uint64_t solved_ = 0;
  std::uint64_t steps_ = 0;
  bool has_unsolved_ = false;
};

}  // namespace takeaway::detail
