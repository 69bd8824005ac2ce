// The candidates of a chunk of heaps.
//
// The longer moves are applied to runs of heaps (plane_moves.hpp or nibble_moves.hpp), and the
// shortest heap by heap (near_moves.hpp). For an outlier, the options are listed.
//
// Each candidate depends on the values before it. So either the chunk *guesses* that none of its
// heaps is rare, and is proved afterwards, or it settles each heap as it goes, with the help of
// early witnesses (early_witnesses.hpp). Nothing is carried to the next chunk, so a wrong guess
// leaves nothing to undo.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include "takeaway/sequence/octal/early_witnesses.hpp"
#include "takeaway/sequence/octal/near_moves.hpp"
#include "takeaway/sequence/octal/nibble_moves.hpp"
#include "takeaway/sequence/octal/plane_moves.hpp"

namespace takeaway::detail {

/// Places are counted in heaps from the chunk's first.
TAKEAWAY_LAZY
class candidates {
 public:
  /// `heaps` must outlive this, and keep its ceiling and its colouring.
  TAKEAWAY_COLD candidates(chunk<Lazy>& heaps, const plane_layout& layout)
      : chunk_(heaps), space_(heaps.space), layout_(layout) {
    no_doubts_.fill(0xffff);
  }
  candidates(const candidates&) = delete;
  candidates& operator=(const candidates&) = delete;

  const plane_layout& layout() const noexcept { return layout_; }

  /// False if the meter stopped, and then this is of no more use.
  TAKEAWAY_COLD bool set_up() {
    budget& meter = *chunk_.meter;
    // A full cell gives an index of up to 64.
    if (!value_of_.assign(2 * std::max<std::size_t>(limit_, 65), meter)) return false;
    for (std::size_t i = 0; i < value_of_.size(); ++i)
      value_of_[i] = static_cast<std::uint16_t>(space_.colours.value_at(i / 2, i % 2));
    if (!flags_.assign(3 * ceiling_ + 1, meter)) return false;
    for (std::size_t i = 0; i < 2 * ceiling_; ++i)
      flags_[i] = space_.colours.is_common(i % ceiling_, i / ceiling_) ? 0 : 1;
    return options_.set_up() && solved_.assign(most_chunk, meter);
  }

  /// Writes the chunk's candidates. With `proofs`, which need a layout that is pulled, it writes
  /// its values and notes the rare heaps. Returns how many, which is fewer than all if the next
  /// would reach the ceiling or the meter stopped.
  std::size_t generate(early_witnesses<Lazy>* proofs) {
    proofs_ = proofs;
    copied_ = 0;
    if (planned_for_ != space_.rare_heaps.size() && !make_plan()) return 0;
    options_.start();
    if (!with_longer_moves([](auto& longer) { return longer.start(); })) return 0;
    recall_last_heaps();
    const std::size_t solved = solve_blocks().value_or(chunk_.count);
    copy_values(solved);
    return solved;
  }

 private:
  static constexpr std::size_t least_loads_to_share = 500;

  template <class Use>
  auto with_longer_moves(Use use) {
    return layout_.by_nibbles ? use(nibbles_) : use(planes_);
  }

  /// Lists the moves from a common heap to a common value, in rising order and with indexes for x,
  /// and shares them out.
  TAKEAWAY_NOINLINE bool make_plan() {
    budget& meter = *chunk_.meter;
    planned_for_ = SIZE_MAX;
    if (!moves_.resize(space_.move_count(), meter)) return false;
    xor_move* last = moves_.begin();
    for (const std::size_t take : space_.shrinks) {
      if (!space_.changes_colour(take)) *last++ = {take, 0};
    }
    for (const xor_move& rare : space_.rare_heaps) {
      for (const std::size_t take : space_.splits)
        *last++ = {rare.distance + take, space_.colours.index_of(rare.x)};
    }
    if (!std::is_sorted(moves_.begin(), last)) std::sort(moves_.begin(), last);
    moves_.cut_to(static_cast<std::size_t>(std::unique(moves_.begin(), last) - moves_.begin()));
    nearest_ = between(moves_, 0, layout_.in_turn());
    const bool is_planned =
        with_longer_moves([&](auto& longer) { return longer.make_plan(moves_); }) &&
        (layout_.is_pushed
             ? push_.make_plan(nearest_, layout_, meter)
             : pull_.make_plan(nearest_, layout_, space_.colours.index_ceiling(ceiling_), meter));
    if (is_planned) planned_for_ = space_.rare_heaps.size();
    return is_planned;
  }

  void recall_last_heaps() noexcept {
    for (std::size_t i = 0; i < layout_.in_turn(); ++i) {
      const std::size_t heap = chunk_.first - layout_.in_turn() + i;
      const std::size_t index = options_.index_at(heap);
      const bool is_rare = index == options_.rare;
      if (!layout_.is_pushed) pull_.set_index(i, is_rare ? pull_.no_index() : index);
      if (layout_.is_pushed && !is_rare) options_.offer(heap, index, nearest_);
    }
  }

  // Each of the next three returns the place of the first heap that reaches the ceiling, if any.

  std::optional<std::size_t> solve_blocks() {
    const std::size_t length = chunk_.count * layout_.cell;
    const std::size_t tasks = with_longer_moves([](auto& longer) { return longer.block_tasks(); });
    // Early witnesses can use the threads only if these moves leave them free.
    const std::size_t loads = with_longer_moves([](auto& longer) { return longer.block_loads(); });
    const bool shares = loads > (proofs_ == nullptr ? 1 : 20) * least_loads_to_share;
    // Tasks on nibbles each fill their own heaps, which no offer can reach while guessing.
    const bool in_place = layout_.by_nibbles && proofs_ == nullptr;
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
        if (i == 0) stop = layout_.is_pushed ? push_block(at, next) : pull_block(at, next);
        if (i > 0) collect(i - 1, next, thread);
      };
      chunk_.threads.run(next < length ? 1 + tasks : 1, share, shares);
      if (!layout_.by_nibbles && next > 0) planes_.finish_block(next);
      if (shares && !in_place && next < length) options_.merge_block(next);
    }
    return stop;
  }

  /// Solves the heaps whose cells are the bytes from `at` to `end` of the one plane.
  std::optional<std::size_t> push_block(std::size_t at, std::size_t end) {
    const std::size_t step = layout_.in_turn();
    for (std::size_t start = at / layout_.cell; at < end; at += step_bytes, start += step) {
      planes_.collect_due(at);
      const near_view view{&solved_[start],        value_of_.data(),       limit_,
                           options_.from(at).data, planes_.sources() + at, nullptr};
      for (std::size_t i = 0; (i = push_.solve(chunk_.chosen, view, i)) < step;) {
        // This group has an outlier.
        for (const std::size_t stop = i + group_bytes / layout_.cell; i < stop; ++i) {
          const std::uint64_t cell = word_at(view.options + i * layout_.cell);
          const auto ones = static_cast<std::size_t>(std::countr_one(cell));
          const std::size_t candidate =
              ones < limit_ ? value_of_[2 * ones + i % 2] : listed_candidate(start + i);
          if (candidate >= ceiling_) return start + i;
          solved_[start + i] = static_cast<std::uint16_t>(candidate);
          const std::size_t index = space_.colours.index_of(candidate);
          planes_.enter(start + i, index);
          options_.offer(chunk_.first + start + i, index, nearest_);
        }
      }
    }
    return std::nullopt;
  }

  /// The same for planes that are pulled, whose cells are single bytes.
  std::optional<std::size_t> pull_block(std::size_t at, std::size_t end) {
    for (; at < end; at += piece_bytes) {
      near_view view{&solved_[at], value_of_.data(), limit_, nullptr, nullptr, no_doubts_.data()};
      if (proofs_ != nullptr) {
        copy_values(at);
        view.doubts = proofs_->doubts_from(at);
      }
      with_longer_moves([at](auto& longer) { longer.collect_due(at); });
      pull_.start_piece();
      pull_.read_options(chunk_.chosen, options_.from(at));
      for (std::size_t i = 0; (i = pull_.solve(chunk_.chosen, view, i)) < piece_bytes; ++i) {
        if (!settle(at, i)) return at + i;
      }
      with_longer_moves([at, &pull = pull_](auto& longer) {
        for (std::size_t i = 0; i < piece_bytes; ++i) {
          if (pull.index_at(i) != pull.no_index()) longer.enter(at + i, pull.index_at(i));
        }
      });
    }
    return std::nullopt;
  }

  /// Solves heap `i` of the piece at `at`, an outlier or in doubt. False if it reaches the ceiling,
  /// or the meter stopped.
  TAKEAWAY_NOINLINE bool settle(std::size_t at, std::size_t i) {
    const std::size_t heap = chunk_.first + at + i;
    copy_values(at + i);
    const auto least_unreached = [&](std::size_t from, std::size_t end) {
      return proofs_ != nullptr ? proofs_->least_unreached(at + i, from, end) : end;
    };
    const std::size_t index = (std::min)(pull_.index_at(i), limit_);
    std::size_t candidate = (std::min)(space_.colours.value_at(index, heap), ceiling_);
    std::size_t found = least_unreached(0, candidate);
    // Many outliers turn out to be rare, and then their options need not be listed.
    if (index == limit_ && found == candidate && found < ceiling_) {
      candidate = listed_candidate(at + i);
      found = least_unreached(found, candidate);
    }
    if (found == ceiling_) return false;
    solved_[at + i] = static_cast<std::uint16_t>(found);
    pull_.set_index(i, found == candidate ? space_.colours.index_of(found) : pull_.no_index());
    if (found == candidate) return true;
    if (!space_.rare_heaps.push_back({heap, found}, *chunk_.meter)) return false;
    options_.offer_rare_heap();
    pull_.read_options(chunk_.chosen, options_.from(at));
    return true;
  }

  /// The candidate of the heap at `place`, or the ceiling if that is less.
  TAKEAWAY_NOINLINE std::size_t listed_candidate(std::size_t place) {
    copy_values(place);
    const std::size_t heap = chunk_.first + place;
    std::uint8_t* const reached = &flags_[2 * ceiling_];
    std::memcpy(reached, &flags_[heap % 2 * ceiling_], ceiling_);
    chunk_.values->visit_narrow([heap, reached, &space = space_](const auto* value) {
      for (const std::size_t take : space.shrinks) reached[value[heap - take]] = 1;
      for (const std::size_t take : space.splits) {
        move_span rare = space.rare_heaps;
        while (!rare.empty() && rare.back().distance + take >= heap)
          rare = rare.first(rare.size() - 1);
        const auto* const whole = value + (heap - take);
        TAKEAWAY_UNROLL(4)
        for (const xor_move& each : rare) reached[*(whole - each.distance) ^ each.x] = 1;
      }
    });
    return static_cast<std::size_t>(
        static_cast<std::uint8_t*>(std::memchr(reached, 0, ceiling_ + 1)) - reached);
  }

  /// Brings the store up to `end` of the chunk's values.
  void copy_values(std::size_t end) noexcept {
    chunk_.values->write(chunk_.first + copied_, solved_.data() + copied_, end - copied_);
    copied_ = end;
  }

  chunk<Lazy>& chunk_;
  sparse_space& space_;
  plane_layout layout_;
  std::size_t ceiling_ = chunk_.ceiling;
  // The least index of an outlier.
  std::size_t limit_ = (std::min)(layout_.indexes(), space_.colours.index_ceiling(ceiling_));
  counted_array<std::uint16_t> value_of_;  // by 2 * index + the parity of the heap
  std::array<std::uint16_t, piece_bytes> no_doubts_{};

  // The rare values of even heaps and of odd ones, and then the values that one heap reaches.
  counted_array<std::uint8_t> flags_;

  chunk_options<Lazy> options_{chunk_, layout_};
  std::size_t planned_for_ = SIZE_MAX;  // how many rare heaps
  counted_array<xor_move> moves_;
  move_span nearest_;
  plane_moves<Lazy> planes_{chunk_, options_, layout_};  // the layout uses one of these two
  nibble_moves<Lazy> nibbles_{chunk_, options_};
  near_push<Lazy> push_;  // and one of these
  near_pull<Lazy> pull_;

  early_witnesses<Lazy>* proofs_ = nullptr;  // null while guessing
  std::size_t copied_ = 0;                   // how many of the chunk's values are in the store
  counted_array<std::uint16_t> solved_;
};

}  // namespace takeaway::detail
