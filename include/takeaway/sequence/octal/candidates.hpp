// The candidates of a chunk of heaps.
//
// The longer moves are applied to runs of heaps (plane_moves.hpp or nibble_moves.hpp), and the
// shortest heap by heap (near_push.hpp or near_pull.hpp). For an outlier, the options are listed.
//
// Each candidate depends on the values before it. So either the chunk *guesses* that none of its
// heaps is rare, and is proved afterwards, or it settles each heap as it goes, with the help of
// early_witnesses.hpp. Nothing is carried to the next chunk, so a wrong guess leaves nothing to
// undo.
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

#include "takeaway/platform/threads.hpp"
#include "takeaway/sequence/octal/choose_layout.hpp"
#include "takeaway/sequence/octal/early_witnesses.hpp"
#include "takeaway/sequence/octal/near_pull.hpp"
#include "takeaway/sequence/octal/near_push.hpp"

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

/// Places are counted in heaps from the chunk's first.
TAKEAWAY_LAZY
class candidates {
 public:
  struct outcome {
    std::size_t count;  ///< Fewer than were asked for if the next would reach the ceiling.
    std::uint64_t steps;
  };

  static std::uint64_t bytes_for(const sparse_space<Lazy>& space, const plane_layout& layout,
                                 std::size_t threads) noexcept {
    return chunk_options<Lazy>::bytes_for(layout, threads) +
           3 * sizeof(xor_move) * std::uint64_t{space.move_count()} +
           (layout.by_nibbles ? nibble_moves<Lazy>::bytes
                              : plane_moves<Lazy>::bytes_for(space, layout));
  }

  /// For values below `ceiling`. `space` and `threads` must outlive this.
  TAKEAWAY_COLD candidates(sparse_space<Lazy>& space, const plane_layout& layout,
                           std::size_t ceiling, kernel chosen, thread_pool<Lazy>& threads)
      : space_(&space),
        threads_(&threads),
        kernel_(chosen),
        layout_(layout),
        ceiling_(ceiling),
        limit_((std::min)(layout.indexes(), space.colours().index_ceiling(ceiling))),
        options_(space, layout, ceiling, chosen, threads.size()),
        solved_(most_chunk) {
    // A full cell gives an index of up to 64.
    for (std::size_t i = 0; i < 2 * std::max<std::size_t>(limit_, 65); ++i) {
      value_of_.push_back(static_cast<std::uint16_t>(space.colours().value_at(i / 2, i % 2)));
    }
    no_doubts_.fill(0xffff);
    if (layout.by_nibbles) {
      nibbles_.emplace(space, options_);
    } else {
      planes_.emplace(space, options_, layout, chosen);
    }
  }
  candidates(const candidates&) = delete;
  candidates& operator=(const candidates&) = delete;

  const plane_layout& layout() const noexcept { return layout_; }
  std::uint64_t bytes() const noexcept { return bytes_for(*space_, layout_, threads_->size()); }

  /// Writes the candidates of the next `count` heaps into the room of `values`. Both that and its
  /// size are multiples of `least_chunk`. With `proofs`, which need a layout that is pulled, it
  /// writes their values and notes the rare heaps.
  outcome generate(value_store& values, std::size_t count, early_witnesses<Lazy>* proofs) {
    proofs_ = proofs;
    first_ = values.size();
    copied_ = 0;
    steps_ = 0;
    if (planned_for_ != std::pair(space_->rare_count(), std::bit_floor(count))) make_plan(count);
    options_.start(first_, count);
    with_longer_moves([&](auto& longer) { steps_ += longer.start(values); });
    recall_last_heaps(values);
    const std::size_t solved = solve_blocks(values, count * layout_.cell).value_or(count);
    copy_values(values, solved);
    return {solved, steps_ + solved * price_of_planes(layout_, *space_) / 16};
  }

 private:
  static constexpr std::size_t least_loads_to_share = 500;

  template <class Use>
  auto with_longer_moves(Use use) {
    return planes_ ? use(*planes_) : use(*nibbles_);
  }

  void make_plan(std::size_t count) {
    planned_for_ = {space_->rare_count(), std::bit_floor(count)};
    moves_ = space_->common_moves();
    nearest_ = between(moves_, 0, layout_.in_turn());
    with_longer_moves([&](auto& longer) { longer.make_plan(moves_, planned_for_.second); });
    steps_ += price_of_planned_move * moves_.size() + 8 * group_bytes * nearest_.size();
    if (layout_.is_pushed) {
      push_.emplace(nearest_, layout_);
    } else {
      pull_.emplace(nearest_, layout_, space_->colours().index_ceiling(ceiling_));
    }
  }

  void recall_last_heaps(const value_store& values) noexcept {
    for (std::size_t i = 0; i < layout_.in_turn(); ++i) {
      const std::size_t heap = first_ - layout_.in_turn() + i;
      const std::size_t index = options_.marker().index_at(values, heap);
      const bool is_rare = index == heap_marker<Lazy>::rare;
      if (pull_) pull_->set_index(i, is_rare ? pull_->no_index() : index);
      if (push_ && !is_rare) options_.offer(heap, index, nearest_);
    }
  }

  // Each of the next three returns the place of the first heap that reaches the ceiling, if any.

  /// Solves the heaps whose cells fill `length` bytes.
  std::optional<std::size_t> solve_blocks(value_store& values, std::size_t length) {
    const std::size_t tasks = with_longer_moves([](auto& longer) { return longer.block_tasks(); });
    // Early witnesses can use the threads only if these moves leave them free.
    const std::size_t loads = with_longer_moves([](auto& longer) { return longer.block_loads(); });
    const bool shares = loads > (proofs_ == nullptr ? 1 : 20) * least_loads_to_share;
    // Tasks on nibbles each fill their own heaps, which no offer can reach while guessing.
    const bool in_place = nibbles_ && proofs_ == nullptr;
    const auto collect = [&](std::size_t task, std::size_t at, std::size_t thread) {
      with_longer_moves([&](auto& longer) {
        longer.collect_block(task, at, (std::min)(block_bytes, length - at),
                             options_.block_for(in_place ? 0 : thread, at));
      });
    };
    std::optional<std::size_t> stop;
    // The long moves of the next block need nothing of this one, so other threads can do them.
    // At first, this one is empty.
    for (std::size_t at = 0, next = 0; at < length && !stop;
         at = std::exchange(next, (std::min)(next + block_bytes, length))) {
      const auto share = [&](std::size_t i, std::size_t thread) {
        if (i == 0) stop = push_ ? push_block(values, at, next) : pull_block(values, at, next);
        if (i > 0) collect(i - 1, next, thread);
      };
      threads_->run(next < length ? 1 + tasks : 1, share, shares);
      if (planes_ && next > 0) planes_->finish_block(next);
      if (shares && !in_place && next < length) options_.merge_block(next);
    }
    return stop;
  }

  /// Solves the heaps whose cells are the bytes from `at` to `end` of the one plane.
  std::optional<std::size_t> push_block(value_store& values, std::size_t at, std::size_t end) {
    const std::size_t step = layout_.in_turn();
    for (std::size_t start = at / layout_.cell; at < end; at += step_bytes, start += step) {
      planes_->collect_due(at);
      const step_view view{options_.from(at).data, planes_->sources() + at, &solved_[start],
                           value_of_.data(), limit_};
      for (std::size_t i = 0; (i = push_->solve(kernel_, view, i)) < step;) {
        // This group has an outlier.
        for (const std::size_t stop = i + group_bytes / layout_.cell; i < stop; ++i) {
          std::uint64_t cell = 0;
          load(cell, view.options + i * layout_.cell);
          const std::size_t index =
              exact_index(values, start + i, static_cast<std::size_t>(std::countr_one(cell)));
          const std::size_t candidate = space_->colours().value_at(index, first_ + start + i);
          if (candidate >= ceiling_) return start + i;
          solved_[start + i] = static_cast<std::uint16_t>(candidate);
          planes_->enter(start + i, index);
          options_.offer(first_ + start + i, index, nearest_);
        }
      }
    }
    return std::nullopt;
  }

  /// The same for planes that are pulled, whose cells are single bytes.
  std::optional<std::size_t> pull_block(value_store& values, std::size_t at, std::size_t end) {
    for (; at < end; at += piece_bytes) {
      piece_view view{&solved_[at], value_of_.data(), no_doubts_.data(), limit_};
      if (proofs_ != nullptr) {
        copy_values(values, at);
        view.doubts = proofs_->doubts_from(values, first_ + at);
      }
      with_longer_moves([at](auto& longer) { longer.collect_due(at); });
      pull_->start_piece();
      pull_->read_options(kernel_, options_.from(at));
      for (std::size_t i = 0; (i = pull_->solve(kernel_, view, i)) < piece_bytes; ++i) {
        if (!settle(values, at, i)) return at + i;
      }
      with_longer_moves([at, &pull = *pull_](auto& longer) {
        for (std::size_t i = 0; i < piece_bytes; ++i) {
          if (pull.index_at(i) != pull.no_index()) longer.enter(at + i, pull.index_at(i));
        }
      });
    }
    return std::nullopt;
  }

  /// Solves heap `i` of the piece at `at`, an outlier or in doubt. False if it reaches the ceiling.
  bool settle(value_store& values, std::size_t at, std::size_t i) {
    const std::size_t heap = first_ + at + i;
    copy_values(values, at + i);
    std::size_t index = (std::min)(pull_->index_at(i), limit_);
    std::size_t candidate = 0;
    std::size_t found = 0;
    const auto prove_up_to_index = [&] {
      const std::size_t from =
          std::exchange(candidate, (std::min)(space_->colours().value_at(index, heap), ceiling_));
      found =
          proofs_ != nullptr ? proofs_->least_unreached(values, heap, from, candidate) : candidate;
    };
    prove_up_to_index();
    // Many outliers turn out to be rare, and then their options need not be listed.
    if (index == limit_ && found == candidate && found < ceiling_) {
      index = exact_index(values, at + i, index);
      prove_up_to_index();
    }
    if (found == ceiling_) return false;
    solved_[at + i] = static_cast<std::uint16_t>(found);
    pull_->set_index(i, found == candidate ? index : pull_->no_index());
    if (found != candidate) {
      space_->add_heap(heap, found, ceiling_);
      steps_ += options_.offer_rare_heap(values);
      pull_->read_options(kernel_, options_.from(at));
    }
    return true;
  }

  /// The index of a heap's candidate, given the least that the planes do not show as reached.
  std::size_t exact_index(value_store& values, std::size_t place, std::size_t index) {
    if (index < limit_) return index;
    const std::size_t heap = first_ + place;
    copy_values(values, place);
    reached_.assign(ceiling_, 0);
    space_->mark_shrinks(values, heap, reached_.data());
    space_->mark_rare_splits(values, heap, reached_.data());
    steps_ += price_of_outlier(layout_, *space_);
    for (index = limit_;; ++index) {
      const std::size_t candidate = space_->colours().value_at(index, heap);
      if (candidate >= ceiling_ || reached_[candidate] == 0) return index;
    }
  }

  /// Brings the sequence up to `end` of the chunk's values.
  void copy_values(value_store& values, std::size_t end) noexcept {
    values.visit_narrow([&]<class Value>(const Value* /*value*/) {
      dispatch<narrow_values>(kernel_, solved_.data() + copied_, end - copied_,
                              values.writable<Value>() + first_ + copied_);
    });
    copied_ = end;
  }

  sparse_space<Lazy>* space_;
  thread_pool<Lazy>* threads_;
  kernel kernel_;
  plane_layout layout_;
  std::size_t ceiling_;
  std::size_t limit_;                    // the least index of an outlier
  std::vector<std::uint16_t> value_of_;  // by 2 * index + the parity of the heap
  std::array<std::uint16_t, piece_bytes> no_doubts_{};

  chunk_options<Lazy> options_;
  std::pair<std::size_t, std::size_t> planned_for_;  // rare heaps, and the length of a chunk
  std::vector<xor_move> moves_;
  std::span<const xor_move> nearest_;
  std::optional<plane_moves<Lazy>> planes_;  // one of these two
  std::optional<nibble_moves<Lazy>> nibbles_;
  std::optional<near_push<Lazy>> push_;  // and one of these
  std::optional<near_pull<Lazy>> pull_;

  early_witnesses<Lazy>* proofs_ = nullptr;  // null while guessing
  std::size_t first_ = 0;                    // the chunk's first heap
  std::size_t copied_ = 0;                   // how many of its values are in the sequence
  std::uint64_t steps_ = 0;
  std::vector<std::uint16_t> solved_;
  std::vector<std::uint8_t> reached_;
};

}  // namespace takeaway::detail
