// The candidates of a chunk of heaps.
//
// The longer moves are applied to runs of heaps (plane_moves.hpp). The shortest go heap by heap:
// they are *pushed* where a heap's options fit in one cell, or else each heap pulls them from the
// last few. For an outlier, the options are listed.
//
// Each candidate depends on the values before it. So either the chunk *guesses* that none of its
// heaps is rare, and is proved afterwards, or it settles each heap as it goes, with the help of
// early witnesses (witnesses.hpp). Nothing is carried to the next chunk, so a wrong guess
// leaves nothing to undo.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "takeaway/sequence/octal/plane_moves.hpp"
#include "takeaway/sequence/octal/witnesses.hpp"

namespace takeaway::detail {

/// The heaps of a step that is pushed. Each pointer into a row of heaps points at their first.
struct near_view {
  std::uint16_t* values;          ///< Out.
  const std::uint16_t* value_of;  ///< By 2 * index + the parity of the heap.
  std::size_t limit;              ///< The least index that the planes cannot tell.
  std::uint8_t* options;          ///< What the longer moves found.
  std::uint8_t* sources;          ///< Out: each heap's own bit.
};

/// What a heap gives to later ones, by `cell bits * its place in the piece + its index`.
struct push_table {
  /// A full cell gives an index of up to 64. Its row is read before the piece is given up.
  static constexpr std::size_t rows = 8 * piece_bytes + 64;

  /// For each word of its own piece, the options that it does not give.
  std::array<std::array<std::uint64_t, rows>, 4> keeps;
  /// The options that it gives to the step's length of cells after its piece.
  alignas(64) std::array<std::array<std::uint8_t, step_bytes>, rows> gives;

  /// Fills an empty table, for moves shorter than a step and cells of so many `bits`.
  void fill(move_span moves, std::size_t bits) noexcept {
    std::memset(&keeps, 0xff, sizeof keeps);
    for (std::size_t row = 0; row < 8 * piece_bytes; ++row) {
      for (const xor_move& move : moves) {
        const std::size_t option = row % bits ^ move.x;
        if (option >= bits) continue;
        const std::size_t bit = (row / bits + move.distance) * bits + option;
        if (bit < 8 * piece_bytes) {
          keeps[bit / 64][row] &= ~(std::uint64_t{1} << bit % 64);
        } else {
          gives[row][bit / 8 - piece_bytes] |= bit_for(bit);
        }
      }
    }
  }
};

/// A heap's candidate is the lowest clear bit of its cell. All that the heap then pushes to the
/// next few heaps depends only on its index and its place, so it is one row of a table, however
/// many moves there are. The row goes into four words, for the heaps of the same piece, and into a
/// few vectors, for those of the next pieces. All of these stay in registers.
///
/// No move is shorter than `Together`, so that many heaps need not wait for each other.
template <std::size_t Cell, std::size_t Together>
struct push_step {
  static constexpr std::size_t bits = 8 * Cell;
  static constexpr std::size_t per_word = 8 / Cell;

  /// Solves the pieces from place `from` on, up to the first that has a heap at the limit, which
  /// must be a power of two. Returns the place at which it stopped.
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const push_table* table, const near_view view,
                                              std::size_t from) {
    for (; from < step_bytes / Cell; from += piece_bytes / Cell) {
      std::uint8_t* options = view.options + from * Cell;
      std::array<std::uint64_t, 4> unreached{};
      TAKEAWAY_UNROLL(4)
      for (std::size_t i = 0; i < 4; ++i) {
        load(unreached[i], options + 8 * i);
        unreached[i] = ~unreached[i];
      }
      lanes<Width, step_bytes> later{};
      std::size_t all_indexes = 0;
      std::array<std::uint64_t, 4> before{};  // `unreached`, without what the latest heaps gave
      TAKEAWAY_UNROLL(32)
      for (std::size_t place = 0; place < 4 * per_word; ++place) {
        if (place % Together == 0) before = unreached;
        const std::uint64_t cell = before[place / per_word] >> place % per_word * bits;
        const auto index = static_cast<std::size_t>(std::countr_zero(cell));
        all_indexes |= index;
        view.values[from + place] = view.value_of[2 * index + place % 2];
        // The place is added apart from the index, so that it becomes a constant in each load.
        TAKEAWAY_UNROLL(4)
        for (std::size_t i = 0; i < 4; ++i) {
          if (i >= (place + Together) / per_word)
            unreached[i] &= (table->keeps[i].data() + place * bits)[index];
        }
        or_into(later, (table->gives.data() + place * bits)[index].data());
      }
      if (all_indexes >= view.limit) break;
      // A load is slow if it straddles two recent stores, so each piece gets its own store.
      lanes<(std::min)(Width, piece_bytes), step_bytes> pieces;
      std::memcpy(&pieces, &later, step_bytes);
      or_onto(options + piece_bytes, pieces);
      // No cell is empty, so taking 1 from each borrows from no other.
      constexpr std::uint64_t ones = ~std::uint64_t{0} / (~std::uint64_t{0} >> (64 - bits));
      TAKEAWAY_UNROLL(4)
      for (std::size_t i = 0; i < 4; ++i) {
        store(view.sources + from * Cell + 8 * i, unreached[i] & ~(unreached[i] - ones));
      }
    }
    return from;
  }
};

/// Places are counted in heaps from the chunk's first.
TAKEAWAY_LAZY
class candidates {
 public:
  /// `heaps` must outlive this, and keep its ceiling and its colouring.
  TAKEAWAY_COLD candidates(chunk<Lazy>& heaps, const plane_layout& layout)
      : chunk_(heaps), space_(heaps.space), layout_(layout) {}
  candidates(const candidates&) = delete;
  candidates& operator=(const candidates&) = delete;

  const plane_layout& layout() const noexcept { return layout_; }

  /// False if the meter stopped, and then this is of no more use.
  TAKEAWAY_COLD bool set_up() {
    budget& meter = *chunk_.meter;
    // A full cell gives an index of up to 64.
    if (!value_of_.assign(2 * std::max<std::size_t>(ceiling_, 64) + 2, meter)) return false;
    for (std::size_t i = 0; i < value_of_.size(); ++i)
      value_of_[i] =
          static_cast<std::uint16_t>((std::min)(space_.colours.value_at(i / 2, i % 2), ceiling_));
    if (!bit_of_.assign(2 * options_.rare, meter)) return false;
    for (std::size_t i = 0; i < 64; ++i) bit_of_[i] = std::uint64_t{1} << i;
    return options_.set_up() && reached_.assign(ceiling_ + 1, meter) &&
           solved_.assign(most_chunk, meter) && indexes_.assign(turn_ + most_chunk, meter);
  }

  /// Writes the chunk's candidates. With `proofs`, which need a layout that is not pushed, it
  /// writes its values and notes the rare heaps. Returns how many, which is fewer than all if the
  /// next would reach the ceiling or the meter stopped.
  std::size_t generate(early_witnesses<Lazy>* proofs) {
    proofs_ = proofs;
    copied_ = 0;
    if (planned_for_ != space_.rare_heaps.size() && !make_plan()) return 0;
    options_.start();
    if (!planes_.start()) return 0;
    for (std::size_t back = 1; back <= turn_; ++back)
      hand_on(0 - back, options_.index_at(chunk_.first - back));
    const std::size_t length = chunk_.count * layout_.cell;
    std::size_t solved = 0;
    bool goes_on = true;
    for (std::size_t at = 0; at < length && goes_on; at += block_bytes) {
      planes_.collect_block(at, (std::min)(block_bytes, length - at), proofs == nullptr,
                            [&] { goes_on = solve_up_to(solved, at / layout_.cell); });
    }
    if (goes_on) solve_up_to(solved, chunk_.count);
    copy_values(solved);
    return solved;
  }

 private:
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
    nearest_ = between(moves_, 0, turn_);
    if (!planes_.make_plan(moves_) || !pushes_.assign(layout_.is_pushed ? 1 : 0, meter))
      return false;
    if (layout_.is_pushed) pushes_[0].fill(nearest_, layout_.cell_bits());
    planned_for_ = space_.rare_heaps.size();
    return true;
  }

  /// Moves `place` on to `end`. False if it stops at a heap that reaches the ceiling, or for the
  /// meter.
  TAKEAWAY_NOINLINE bool solve_up_to(std::size_t& place, std::size_t end) {
    while (place < end) {
      const std::size_t start = place;
      const std::size_t at = start * layout_.cell;
      if (proofs_ != nullptr && start % proofs_->block == 0) {
        copy_values(start);
        proofs_->look_ahead(start);
      }
      planes_.collect_due(at);
      const near_view view{&solved_[start], value_of_.data(), limit_, options_.from(at).data,
                           planes_.sources(0, at)};
      do {
        // Pushing stops at a piece with an outlier.
        if (layout_.is_pushed) place = start + push(view, place - start);
        if (place < start + turn_ && !solve_piece(place)) return false;
      } while (place < start + turn_);
    }
    return true;
  }

  /// Runs the `push_step` that fits.
  std::size_t push(const near_view& view, std::size_t from) const {
    const auto run = [&]<class Routine>(Routine /*routine*/) {
      return dispatch<Routine>(chunk_.chosen, pushes_.data(), view, from);
    };
    const std::size_t shortest = nearest_.empty() ? step_bytes : nearest_[0].distance;
    if (layout_.cell == 8) return run(push_step<8, 1>{});
    if (layout_.cell == 4) return shortest > 1 ? run(push_step<4, 2>{}) : run(push_step<4, 1>{});
    if (layout_.cell == 1) return shortest > 1 ? run(push_step<1, 2>{}) : run(push_step<1, 1>{});
    if (shortest >= 4) return run(push_step<2, 4>{});
    return shortest > 1 ? run(push_step<2, 2>{}) : run(push_step<2, 1>{});
  }

  /// `place` wraps round before the chunk. They stand in reverse, so earlier heaps follow.
  std::uint16_t& index_at(std::size_t place) noexcept { return indexes_[most_chunk - 1 - place]; }

  /// Lets the next few heaps have their options from the one at `place`.
  void hand_on(std::size_t place, std::size_t index) noexcept {
    index_at(place) = static_cast<std::uint16_t>(index);
    if (layout_.is_pushed && index != options_.rare)
      options_.offer(chunk_.first + place, index, nearest_);
  }

  /// For each heap of the piece at `first`, how many planes in a row are full. To find that heap by
  /// heap would take a branch that cannot be foreseen, where compilers vectorise these loops.
  std::array<std::uint8_t, piece_bytes> full_planes(std::size_t first) noexcept {
    std::array<std::uint8_t, piece_bytes> count{};
    const target_planes options = options_.from(first);
    for (std::uint8_t plane = 0; plane < std::min<std::size_t>(options.count - 1, 255); ++plane) {
      const std::uint8_t* const cells = options.data + plane * options.stride;
      for (std::size_t i = 0; i < piece_bytes; ++i)
        count[i] = static_cast<std::uint8_t>(count[i] + ((count[i] == plane) & (cells[i] == 0xff)));
    }
    return count;
  }

  /// The least index that a heap cannot reach, or the limit if that is less. It reaches all in the
  /// first `full` planes. The shortest moves are pulled for 64 indexes at a time.
  std::size_t least_open(std::size_t place, std::size_t full) noexcept {
    const target_planes options = options_.from(place * layout_.cell);
    const move_span moves = layout_.is_pushed ? move_span() : nearest_;
    const std::uint16_t* const earlier = &index_at(place);
    for (std::size_t index = 8 * full; index < limit_;) {
      const std::size_t word = index / 64 * 64;
      std::uint64_t pulled = 0;
      TAKEAWAY_UNROLL(4)
      for (const xor_move& move : moves) pulled |= bit_of_[earlier[move.distance] ^ move.x ^ word];
      for (; index < (std::min)(word + 64, limit_); index += 8) {
        const auto bits = static_cast<std::uint8_t>(
            options.data[layout_.byte_for(index, options.stride)] | pulled >> index % 64);
        if (bits != 0xff)
          return (std::min)(index + static_cast<unsigned>(std::countr_one(bits)), limit_);
      }
    }
    return limit_;
  }

  /// As `solve_up_to` for one piece, heap by heap.
  TAKEAWAY_NOINLINE bool solve_piece(std::size_t& next) {
    const std::size_t first = next;
    const std::size_t end = first + piece_bytes / layout_.cell;
    const std::array<std::uint8_t, piece_bytes> full = full_planes(first);
    for (std::size_t place = first; place < end; next = ++place) {
      std::size_t index = least_open(place, full[place - first]);
      std::size_t value = value_of_[2 * index + place % 2];
      if (index == limit_ || (proofs_ != nullptr && proofs_->is_in_doubt(place, value))) {
        value = settle(place, value, index == limit_);
        if (value == ceiling_) return false;
        index = options_.index_of(value, place);
      }
      solved_[place] = static_cast<std::uint16_t>(value);
      hand_on(place, index);
    }
    // Apart from that loop, whose loads would have to wait for these stores.
    for (std::size_t place = first; place < end; ++place) {
      if (index_at(place) != options_.rare) planes_.enter(place, index_at(place));
    }
    return true;
  }

  /// The value of a heap that is in doubt about those below `candidate`, or of an outlier whose
  /// candidate is no less. It is the ceiling if it reaches that, or the meter stopped.
  TAKEAWAY_NOINLINE std::size_t settle(std::size_t place, std::size_t candidate, bool is_outlier) {
    copy_values(place);
    const auto least_unreached = [&](std::size_t from) {
      return proofs_ != nullptr ? proofs_->least_unreached(place, from, candidate) : candidate;
    };
    std::size_t found = least_unreached(0);
    // Many outliers turn out to be rare, and then their options need not be listed.
    if (is_outlier && found == candidate && found < ceiling_) {
      candidate = listed_candidate(place);
      found = least_unreached(found);
    }
    if (found == candidate) return found;
    if (!space_.rare_heaps.push_back({chunk_.first + place, found}, *chunk_.meter)) return ceiling_;
    options_.offer_rare_heap();
    return found;
  }

  /// The candidate of the outlier at `place`, or the ceiling if that is less.
  TAKEAWAY_NOINLINE std::size_t listed_candidate(std::size_t place) {
    const std::size_t heap = chunk_.first + place;
    std::memset(reached_.data(), 0, ceiling_);
    chunk_.values->visit_narrow(
        [heap, reached = reached_.data(), &space = space_](const auto* value) {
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
    const std::uint16_t* value = &value_of_[2 * limit_ + place % 2];
    while (reached_[*value] != 0) value += 2;
    return *value;
  }

  /// Brings the store up to `end` of the chunk's values.
  void copy_values(std::size_t end) noexcept {
    chunk_.values->write(chunk_.first + copied_, solved_.data() + copied_, end - copied_);
    copied_ = end;
  }

  chunk<Lazy>& chunk_;
  sparse_space& space_;
  plane_layout layout_;
  std::size_t turn_ = layout_.in_turn();
  std::size_t ceiling_ = chunk_.ceiling;
  // The least index of an outlier.
  std::size_t limit_ = (std::min)(layout_.indexes(), space_.colours.index_ceiling(ceiling_));
  counted_array<std::uint16_t> value_of_;  // by 2 * index + the heap's parity, up to the ceiling
  counted_array<std::uint64_t> bit_of_;    // by index, and 0 from 64 on
  counted_array<std::uint8_t> reached_;    // by value, for an outlier

  chunk_options<Lazy> options_{chunk_, layout_};
  std::size_t planned_for_ = SIZE_MAX;  // how many rare heaps
  counted_array<xor_move> moves_;
  move_span nearest_;
  plane_moves<Lazy> planes_{chunk_, options_, layout_};
  counted_array<push_table> pushes_;  // one, if they are pushed

  early_witnesses<Lazy>* proofs_ = nullptr;  // null while guessing
  std::size_t copied_ = 0;                   // how many of the chunk's values are in the store
  counted_array<std::uint16_t> solved_;
  counted_array<std::uint16_t> indexes_;  // of those, and of `turn_` earlier ones
};

}  // namespace takeaway::detail
