// The candidates of a chunk of heaps, on the guess that none of them is rare.
//
// Each move is applied to the longest run of heaps that its length allows (chunk_planes.hpp), and
// the shortest heap by heap (near_push.hpp, near_pull.hpp). Where that finds no index within the
// planes, the heap's options are listed one by one.
//
// Nothing is carried from one chunk to the next, so a wrong guess leaves nothing to undo.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/grundy/octal/chunk_planes.hpp"
#include "takeaway/grundy/octal/near_pull.hpp"
#include "takeaway/grundy/octal/near_push.hpp"
#include "takeaway/platform/threads.hpp"

namespace takeaway::detail {

struct narrow_values {
  template <std::size_t Width, class Value>
  TAKEAWAY_VECTOR_BODY static void run(const std::uint16_t* from, std::size_t count, Value* to) {
    std::size_t done = 0;
    // A loop of fixed length into a local array is one that compilers vectorise.
    for (std::array<Value, 32> piece{}; done + piece.size() <= count; done += piece.size()) {
      for (std::size_t i = 0; i < piece.size(); ++i) piece[i] = static_cast<Value>(from[done + i]);
      std::memcpy(to + done, piece.data(), sizeof piece);
    }
    for (; done < count; ++done) to[done] = static_cast<Value>(from[done]);
  }
};

TAKEAWAY_LAZY
class candidates {
 public:
  struct guess {
    std::size_t count;  ///< Fewer than were asked for if the next would reach the ceiling.
    std::uint64_t steps;
  };

  /// For values below `ceiling`. `space` and `threads` must outlive this.
  candidates(const sparse_space<Lazy>& space, const plane_layout& layout, std::size_t ceiling,
             kernel chosen, thread_pool<Lazy>& threads)
      : space_(&space),
        threads_(&threads),
        kernel_(chosen),
        layout_(layout),
        ceiling_(ceiling),
        limit_((std::min)(layout.indexes(), space.colours().index_ceiling(ceiling))),
        planes_(space, layout, ceiling, chosen, threads.size()),
        values_(most_chunk) {
    // A full cell gives an index of up to 64.
    for (std::size_t i = 0; i < 2 * std::max<std::size_t>(limit_, 65); ++i) {
      value_of_.push_back(static_cast<std::uint16_t>(space.colours().value_at(i / 2, i % 2)));
    }
  }

  const plane_layout& layout() const noexcept { return layout_; }
  std::uint64_t bytes() const noexcept { return planes_.bytes(); }

  /// Writes the candidates of `count` heaps from `first` on, both multiples of `least_chunk`.
  template <class Value>
  guess generate(Value* value, std::size_t first, std::size_t count) {
    first_ = first;
    copied_ = 0;
    steps_ = 0;
    if (planned_for_ != std::pair(space_->rare_count(), std::bit_floor(count))) make_plan(count);
    steps_ += planes_.start(value, first, count);
    recall_last_step(value);

    const std::size_t length = count * layout_.cell;
    const bool shares = planes_.plan().by_block.size() * layout_.planes > least_loads_to_share;
    std::optional<std::size_t> stop;
    for (std::size_t plane = 0; plane < layout_.planes; ++plane) planes_.collect_block(0, plane, 0);
    for (std::size_t at = 0; at < length && !stop; at += block_bytes) {
      // The long moves of the next block need nothing of this one, so other threads can do them.
      const std::size_t next = (std::min)(at + block_bytes, length);
      const auto task = [&](std::size_t i, std::size_t thread) {
        if (i == 0) stop = solve_block(value, at, next);
        if (i > 0) planes_.collect_block(next, i - 1, thread);
      };
      const std::size_t tasks = next < length ? 1 + layout_.planes : 1;
      threads_->run(tasks, task, shares);
      if (shares && next < length) planes_.merge_block(next);
    }
    const std::size_t solved = stop.value_or(count);
    copy_values(value, solved);
    return {solved, steps_ + solved * price_of_planes(layout_, *space_) / 16};
  }

 private:
  static constexpr std::size_t least_loads_to_share = 500;

  void make_plan(std::size_t count) {
    planned_for_ = {space_->rare_count(), std::bit_floor(count)};
    planes_.make_plan(planned_for_.second);
    const std::span<const xor_move> nearest = planes_.plan().nearest;
    steps_ += price_of_planned_move * space_->move_count() + 8 * group_bytes * nearest.size();
    if (layout_.planes == 1) {
      push_.emplace(nearest, layout_);
    } else {
      pull_.emplace(nearest, layout_, space_->colours().index_ceiling(ceiling_),
                    planes_.options_stride(), planes_.sources_stride());
    }
  }

  template <class Value>
  void recall_last_step(const Value* value) noexcept {
    const std::size_t step = step_bytes / layout_.cell;
    for (std::size_t place = 0; place < step; ++place) {
      const std::size_t heap = first_ - step + place;
      const std::size_t index = planes_.index_at(value, heap);
      const bool is_rare = index == chunk_planes<Lazy>::rare;
      if (pull_) pull_->set_index(place, is_rare ? pull_->no_index() : index);
      if (push_ && !is_rare) planes_.offer(heap, index, planes_.plan().nearest);
    }
  }

  /// Solves the heaps whose cells are the bytes from `at` to `end`. Returns the place of the first
  /// whose candidate reaches the ceiling, if any.
  template <class Value>
  std::optional<std::size_t> solve_block(Value* value, std::size_t at, std::size_t end) {
    const std::size_t step = step_bytes / layout_.cell;
    const std::size_t slowed = push_ ? group_bytes / layout_.cell : 1;
    for (std::size_t start = at / layout_.cell; at < end; at += step_bytes, start += step) {
      planes_.collect_step(at);
      const step_view view{planes_.options() + at, planes_.sources() + at, &values_[start],
                           value_of_.data(), limit_};
      for (std::size_t place = 0; place < step;) {
        place = push_ ? push_->solve(kernel_, view, place) : pull_->solve(kernel_, view, place);
        for (const std::size_t stop = (std::min)(place + slowed, step); place < stop; ++place) {
          if (!solve_slowly(value, start + place)) return start + place;
        }
      }
    }
    planes_.finish_block(end);
    return std::nullopt;
  }

  /// Solves an outlier, or a heap in the same group as one. False if it reaches the ceiling.
  template <class Value>
  bool solve_slowly(Value* value, std::size_t place) {
    const std::size_t heap = first_ + place;
    std::uint64_t cell = 0;
    load(cell, planes_.options() + place * layout_.cell);
    std::size_t index = push_ ? static_cast<std::size_t>(std::countr_one(cell)) : limit_;
    if (index < limit_) {
      planes_.sources()[place * layout_.cell + index / 8] = bit_for(index);
      values_[place] = value_of_[2 * index + heap % 2];
      planes_.offer(heap, index, planes_.plan().nearest);
      return true;
    }
    copy_values(value, place);
    reached_.assign(ceiling_, 0);
    space_->mark_shrinks(value, heap, reached_.data());
    space_->mark_rare_splits(value, heap, reached_.data());
    std::size_t candidate = space_->colours().value_at(index = limit_, heap);
    while (candidate < ceiling_ && reached_[candidate] != 0) {
      candidate = space_->colours().value_at(++index, heap);
    }
    if (candidate >= ceiling_) return false;
    values_[place] = static_cast<std::uint16_t>(candidate);
    if (pull_) pull_->set_index(place % step_bytes, index);
    planes_.offer(heap, index, planes_.plan().moves);
    steps_ += price_of_outlier(layout_, *space_);
    return true;
  }

  /// Brings the sequence up to `end` of the chunk's candidates.
  template <class Value>
  void copy_values(Value* value, std::size_t end) noexcept {
    dispatch<narrow_values>(kernel_, values_.data() + copied_, end - copied_,
                            value + first_ + copied_);
    copied_ = end;
  }

  const sparse_space<Lazy>* space_;
  thread_pool<Lazy>* threads_;
  kernel kernel_;
  plane_layout layout_;
  std::size_t ceiling_;
  std::size_t limit_;                    // the least index of an outlier
  std::vector<std::uint16_t> value_of_;  // by 2 * index + the parity of the heap

  chunk_planes<Lazy> planes_;
  std::pair<std::size_t, std::size_t> planned_for_;  // rare heaps, and the length of a chunk
  std::optional<near_push<Lazy>> push_;              // one of these two
  std::optional<near_pull<Lazy>> pull_;

  std::size_t first_ = 0;   // the chunk's first heap
  std::size_t copied_ = 0;  // how many of its values are in the sequence
  std::uint64_t steps_ = 0;
  std::vector<std::uint16_t> values_;
  std::vector<std::uint8_t> reached_;
};

}  // namespace takeaway::detail
