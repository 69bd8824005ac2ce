// Two ways to prove that candidates are values: that each heap reaches every rare value below its
// candidate. Witnesses (witness_stock.hpp) show that for most heaps, and for each of the others a
// move is sought alone. The rare values need nothing of each other, so threads share them out.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "takeaway/sequence/octal/witness_stock.hpp"

namespace takeaway::detail {

/// The heaps of a chunk that are not yet shown to reach one rare value.
struct open_heaps {
  static constexpr std::size_t line = most_chunk / 8 / 64;

  alignas(64) std::array<std::uint8_t, most_chunk / 8> bitmap;
  std::uint64_t lines;    ///< A bit for each of its lines that is not empty.
  std::size_t witnessed;  ///< The bytes that a list of witnesses was applied to,
  std::size_t left;       ///< and how many heaps that left.

  std::uint64_t price_of_trial() const noexcept {
    return 20 + 2 * static_cast<unsigned>(std::popcount(lines));
  }

  /// Takes out the first heap, and returns its place.
  std::size_t take_first() noexcept {
    std::size_t at = line * static_cast<unsigned>(std::countr_zero(lines));
    while (word_at(&bitmap[at]) == 0) at += 8;
    std::uint64_t rest = word_at(&bitmap[at]);
    const std::size_t place = 8 * at + static_cast<unsigned>(std::countr_zero(rest));
    store(&bitmap[at], rest &= rest - 1);
    while ((at += 8) % line != 0) rest |= word_at(&bitmap[at]);
    if (rest == 0) lines &= lines - 1;
    return place;
  }
};

/// Makes `open` those heaps of `needy` that stand at the places `pattern` has in each byte, and
/// that no witness covers. The witnesses on whole bytes come first. `length` is in bytes.
struct apply_witnesses {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(std::span<const std::uint32_t> witnesses,
                                       const std::uint8_t* data, const std::uint8_t* needy,
                                       std::uint8_t pattern, std::size_t length, open_heaps* open) {
    using piece = lanes<Width, (std::min)(bitmap_tile, 8 * Width)>;
    unsigned tiles = 0;  // so that all kernels count alike
    open->lines = open->left = 0;
    for (std::size_t at = 0; at < length; at += sizeof(piece)) {
      piece heaps{};
      or_into(heaps, needy + at);
      TAKEAWAY_UNROLL(8)
      for (auto& part : heaps.part) part &= each_byte(pattern);
      if (!any_bit(heaps)) continue;
      tiles |= 1U << at / bitmap_tile;
      piece covered{};
      auto next = witnesses.begin();
      for (; next != witnesses.end() && *next % 8 == 0; ++next)
        or_into(covered, data + at + *next / 8);
      for (; next != witnesses.end(); ++next) or_shifted(covered, data + at, *next);
      strike(heaps, covered);
      if (!any_bit(heaps)) continue;
      store(&open->bitmap[at], heaps);
      for (std::size_t line = at; line < at + sizeof(piece); line += open_heaps::line) {
        int count = 0;
        TAKEAWAY_UNROLL(8)
        for (std::size_t i = 0; i < open_heaps::line; i += 8)
          count += std::popcount(word_at(&open->bitmap[line + i]));
        open->left += static_cast<unsigned>(count);
        open->lines |= std::uint64_t{count != 0} << line / open_heaps::line;
      }
    }
    open->witnessed = static_cast<unsigned>(std::popcount(tiles)) * bitmap_tile;
  }
};

/// Takes out the heaps that one witness covers, and returns in how many lines it found some. Where
/// that number matters, few lines have more than one.
struct try_witness {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(std::uint32_t witness, const std::uint8_t* data,
                                              open_heaps* open) {
    std::size_t hits = 0;
    std::uint64_t emptied = 0;
    for (std::uint64_t lines = open->lines; lines != 0; lines &= lines - 1) {
      const auto line = static_cast<std::size_t>(std::countr_zero(lines));
      std::uint8_t* const bytes = &open->bitmap[line * open_heaps::line];
      lanes<Width, open_heaps::line> heaps{};
      lanes<Width, open_heaps::line> covered{};
      or_into(heaps, bytes);
      or_shifted(covered, data + line * open_heaps::line, witness);
      hits += strike(heaps, covered) ? 1U : 0U;
      emptied |= std::uint64_t{!any_bit(heaps)} << line;
      store(bytes, heaps);
    }
    open->lines ^= emptied;
    return hits;
  }
};

/// Proves a chunk that was guessed. By induction, all heaps before the first that fails are right.
///
/// Each rare value has a list of witnesses, which is learnt. A witness *pays* if the searches that
/// it spares would cost more than it does. Witnesses are tried from the stock, and from the moves
/// that searches find. Trials are paid for by a part of what the searches cost, and by what earlier
/// trials have gained. Now and then, the witnesses that no longer pay are dropped.
TAKEAWAY_LAZY
class learnt_witnesses {
 public:
  /// The arguments must outlive this.
  learnt_witnesses(chunk<Lazy>& heaps, witness_stock<Lazy>& stock) noexcept
      : chunk_(heaps), stock_(stock) {}

  /// Starts a new chunk. False if the meter stopped.
  TAKEAWAY_NOINLINE bool start() {
    budget& meter = *chunk_.meter;
    if (lists_.size() != chunk_.ceiling || stock_.depth < depth_) {
      heaps_seen_ = next_pruning_ = depth_ = 0;
      if (!lists_.assign(chunk_.ceiling, meter)) return false;
    }
    if (std::exchange(depth_, stock_.depth) != stock_.depth) stock_.count_values();
    // Threads cannot ask the meter for room, so each list gets enough for a chunk beforehand.
    for (witness_list& list : lists_) {
      if (list.room.size() < list.size + 256 && !list.room.resize(2 * list.size + 256, meter))
        return false;
    }
    return desks_.resize(chunk_.team.threads(), meter);
  }

  /// How many of the chunk's first `count` candidates are proved. Zeros must follow them, up to a
  /// multiple of 64.
  std::size_t verify(std::size_t count) {
    stock_.fill((count + 63) / 64 * 64);
    length_ = whole_tiles(count);
    heaps_seen_ += count;
    prunes_ = heaps_seen_ >= next_pruning_ && count >= most_chunk / 4;
    if (prunes_) {
      next_pruning_ = heaps_seen_ + (std::min)(15 * heaps_seen_, longest_unpruned);
      stock_.count_values();
    }
    for (desk& each : desks_) {
      std::fill_n(each.above.data(), length_, std::uint8_t{0});
      each.least_above = lists_.size();
      each.proved = count;
      each.steps = each.distance = 0;
    }
    const auto task = [&](std::size_t i, std::size_t thread) {
      prove(lists_.size() - 1 - i, desks_[thread]);
    };
    chunk_.team.run(lists_.size(), task, last_steps_ > least_steps_to_share);

    last_steps_ = lists_.size() * price_of_loads(4, length_ + depth_ / 8);
    for (const desk& each : desks_) {
      count = (std::min)(count, each.proved);
      chunk_.space.note_proof(each.distance);
      last_steps_ += each.steps;
    }
    chunk_.space.steps += last_steps_;
    return count;
  }

 private:
  static constexpr std::uint64_t longest_unpruned = std::uint64_t{1} << 25;
  static constexpr std::uint64_t most_credit_kept = 300;
  static constexpr std::uint64_t least_steps_to_share = 200'000;

  struct witness_list {
    counted_array<std::uint32_t> room;
    std::size_t size = 0;
    std::uint64_t loads = 0;             ///< That they all take, for each vector of heaps.
    std::uint64_t price_of_search = 30;  ///< A running mean.
    std::uint64_t credit = 0;            ///< The steps that may go on trying out witnesses.
    std::size_t next_rank = 0;           ///< The next of the stock to be tried: its large part,
    std::size_t next_distance = 0;       ///< and which of the witnesses with that part.
  };

  /// What one thread works with.
  struct desk {
    alignas(64) std::array<std::uint8_t, most_chunk / 8> above;  ///< The heaps whose value is
    std::size_t least_above;                                     ///< this or more.
    open_heaps open;
    std::size_t proved;
    std::size_t distance;  ///< No proof went back further.
    std::uint64_t steps;
  };

  static constexpr std::uint64_t price_of_loads(std::uint64_t loads, std::size_t length) noexcept {
    return loads * length / 100;
  }

  /// Proves that the heaps above `wanted` reach it, where it is rare.
  void prove(std::size_t wanted, desk& at) {
    const std::uint8_t pattern = rare_places(chunk_.space.colours, wanted);
    if (pattern == 0) return;
    while (at.least_above > wanted + 1) {
      const std::uint8_t* const row = stock_.data() + stock_.address(--at.least_above, 0) / 8;
      dispatch<or_bytes>(chunk_.chosen, row, length_, at.above.data());
    }
    witness_list& list = lists_[wanted];
    const std::size_t judged = prunes_ ? std::exchange(list.size, 0) : 0;
    if (prunes_) list.loads = 0;
    dispatch<apply_witnesses>(chunk_.chosen, std::span(list.room.data(), list.size), stock_.data(),
                              at.above.data(), pattern, length_, &at.open);
    at.steps += price_of_loads(list.loads + 8, at.open.witnessed) + at.open.left;
    // They are judged in another order each time, so that none is always the last.
    for (std::size_t i = 0; i < judged; ++i) {
      const auto turn = static_cast<std::size_t>((heaps_seen_ + i) * 7919 % (judged - i));
      std::swap(list.room[i], list.room[i + turn]);
      add_if_it_pays(list, list.room[i], 0, at);
    }
    list.credit = (std::min)(list.credit, most_credit_kept);
    if (!prunes_) list.credit += at.open.left * list.price_of_search / 8;
    try_stock(wanted, at);
    search_for_rest(wanted, at);
  }

  /// Goes on through the witnesses of the stock that start on whole bytes, while the credit lasts.
  void try_stock(std::size_t wanted, desk& at) {
    witness_list& list = lists_[wanted];
    const std::span<const std::size_t> commonest = stock_.commonest;
    for (std::size_t turns = 0; turns < commonest.size() && at.open.lines != 0 &&
                                at.open.left > 1 && list.credit >= 2 * at.open.price_of_trial();) {
      const std::size_t large = commonest[list.next_rank % commonest.size()];
      const std::span<const std::uint32_t> distances = stock_.distances[large ^ wanted];
      std::size_t& next = list.next_distance;
      while (next < distances.size() && distances[next] % 8 != 0) ++next;
      if (next < distances.size()) {
        try_out(list, stock_.address(large, distances[next++]), at);
      } else {
        ++turns;
        ++list.next_rank;
        next = 0;
      }
    }
  }

  /// Seeks a move to `wanted` for each open heap, and tries it as a witness for the others.
  void search_for_rest(std::size_t wanted, desk& at) {
    witness_list& list = lists_[wanted];
    std::uint64_t steps = 0;
    std::size_t searches = 0;
    for (; at.open.lines != 0; ++searches) {
      const std::size_t place = at.open.take_first();
      const auto [distance, spent] = stock_.find(chunk_.first + place, wanted);
      steps += spent;
      if (distance == 0) {
        at.proved = (std::min)(at.proved, place);
        break;
      }
      at.distance = (std::max)(at.distance, distance);
      if (list.credit < at.open.price_of_trial() || distance > depth_) continue;
      try_out(list, stock_.address(chunk_.value_at(chunk_.first + place - distance), distance), at);
    }
    at.steps += steps;
    list.price_of_search = (steps + 8 * list.price_of_search) / (searches + 8);
  }

  /// Of many that are tried, some cover a heap by luck, so one does not count.
  void try_out(witness_list& list, std::uint32_t witness, desk& at) {
    list.credit -= at.open.price_of_trial();
    list.credit += add_if_it_pays(list, witness, 1, at);
  }

  /// Returns the steps that it spares, if it is added.
  TAKEAWAY_NOINLINE std::uint64_t add_if_it_pays(witness_list& list, std::uint32_t witness,
                                                 std::size_t by_luck, desk& at) {
    at.steps += at.open.price_of_trial();
    const std::uint64_t spared =
        dispatch<try_witness>(chunk_.chosen, witness, stock_.data(), &at.open) *
        list.price_of_search;
    const std::uint64_t loads = witness % 8 == 0 ? 1 : 3;
    if (spared <= by_luck * list.price_of_search + price_of_loads(loads, at.open.witnessed) ||
        list.size == list.room.size())
      return 0;
    // They are kept by their shift, and then so that those which read one bitmap follow each other.
    const auto is_before = [](auto a, auto b) { return std::rotr(a, 3) < std::rotr(b, 3); };
    std::uint32_t* const end = &list.room[list.size++];
    std::uint32_t* const place = std::lower_bound(list.room.data(), end, witness, is_before);
    std::copy_backward(place, end, end + 1);
    *place = witness;
    list.loads += loads;
    return spared;
  }

  chunk<Lazy>& chunk_;
  witness_stock<Lazy>& stock_;
  counted_array<witness_list> lists_;  // by value
  counted_array<desk> desks_;          // by thread

  std::size_t length_ = 0;  // the bytes of a bitmap of the chunk
  std::size_t depth_ = 0;   // of the stock, at the last chunk
  bool prunes_ = false;
  std::uint64_t heaps_seen_ = 0;
  std::uint64_t next_pruning_ = 0;
  std::uint64_t last_steps_ = 0;
};

/// Proves each heap before the next is solved.
///
/// A witness that goes back further than a block is long reads only proved heaps. A heap is *in
/// doubt* about the rare values that no such witness covers. If one of those lies below its
/// candidate, and no move to it is found, the heap is rare.
///
/// While rare heaps keep coming, the values change too fast for lists of witnesses to be worth
/// learning. So they are tried from the commonest value of the large part down, for as long as they
/// still cover heaps.
TAKEAWAY_LAZY
class early_witnesses {
 public:
  static constexpr std::size_t block = 512;

  /// The arguments must outlive this.
  early_witnesses(chunk<Lazy>& heaps, witness_stock<Lazy>& stock) noexcept
      : chunk_(heaps), stock_(stock) {}

  /// Starts a new chunk. False if the meter stopped.
  TAKEAWAY_COLD bool start() {
    if (by_value_.size() != chunk_.ceiling && !by_value_.assign(chunk_.ceiling, *chunk_.meter))
      return false;
    stock_.fill(0);
    stock_.count_values();
    chunk_.space.steps += stock_.depth * chunk_.ceiling / 256;
    std::size_t above = stock_.sample;
    for (std::size_t value = 0; value < chunk_.ceiling; ++value)
      by_value_[value].above = above -= stock_.counts[value];
    return true;
  }

  /// Witnesses the block from `place` on. All heaps before it must be proved.
  TAKEAWAY_NOINLINE void look_ahead(std::size_t place) {
    stock_.extend(place);
    const auto witness = [&](std::size_t wanted, std::size_t /*thread*/) {
      value_state& state = by_value_[wanted];
      state.open.fill(each_byte(rare_places(chunk_.space.colours, wanted)));
      // As many as cost the same as the search that one more covered heap is likely to spare.
      const std::uint64_t patience =
          1 + state.price_of_search * state.above / price_of_witness / stock_.sample;
      state.tried =
          state.open[0] == 0 || state.above == 0
              ? 0
              : dispatch<cover>(chunk_.chosen, stock_, place, wanted, patience, &state.open);
    };
    chunk_.team.run(by_value_.size(), witness, last_steps_ > least_steps_to_share);

    last_steps_ = block + 20 * by_value_.size();
    block_bits doubted{};
    for (value_state& state : by_value_) {
      last_steps_ += price_of_witness * state.tried;
      state.doubted = doubted;
      for (std::size_t word = 0; word < doubted.size(); ++word) doubted[word] |= state.open[word];
    }
    chunk_.space.steps += last_steps_;
  }

  /// Whether a heap of the block is in doubt about any value below `value`.
  bool is_in_doubt(std::size_t place, std::size_t value) const noexcept {
    return has(by_value_[value].doubted, place);
  }

  /// The least rare value from `from` up to `end` that a heap of the block cannot reach, or else
  /// `end`. All heaps before it must be proved.
  TAKEAWAY_NOINLINE std::size_t least_unreached(std::size_t place, std::size_t from,
                                                std::size_t end) {
    sparse_space& space = chunk_.space;
    for (std::size_t wanted = from; wanted < end; ++wanted, ++space.steps) {
      value_state& state = by_value_[wanted];
      if (!has(state.open, place)) continue;
      const auto [distance, steps] = stock_.find(chunk_.first + place, wanted);
      space.steps += least_price_of_search + steps;
      if (distance == 0) return wanted;
      space.note_proof(distance);
      state.price_of_search = (7 * state.price_of_search + least_price_of_search + steps) / 8;
    }
    return end;
  }

 private:
  using block_bits = std::array<std::uint64_t, block / 64>;

  static constexpr std::uint64_t price_of_witness = 2;

  /// Beside the search itself, a heap in doubt leaves the quick path.
  static constexpr std::uint64_t least_price_of_search = 80;

  static constexpr std::uint64_t least_steps_to_share = 20'000;

  struct alignas(64) value_state {
    block_bits open;     ///< The heaps of the block that are in doubt about the value.
    block_bits doubted;  ///< Those in doubt about a lower one.
    std::size_t above;   ///< How many heaps of the stock's sample needed a witness for it.
    std::uint64_t price_of_search = least_price_of_search;  ///< A running mean.
    std::uint64_t tried;  ///< The witnesses that were applied to the block.
  };

  static bool has(const block_bits& heaps, std::size_t place) noexcept {
    return (heaps[place % block / 64] >> place % 64 & 1) != 0;
  }

  /// Strikes out the heaps that reach `wanted`, until `patience` witnesses in a row have covered
  /// no more. Returns how many it tried.
  struct cover {
    static constexpr std::size_t batch = 16;

    template <std::size_t Width>
    TAKEAWAY_VECTOR_BODY static std::uint64_t run(const witness_stock<Lazy>& stock,
                                                  std::size_t place, std::size_t wanted,
                                                  std::uint64_t patience, block_bits* heaps) {
      lanes<Width, block / 8> open{};
      std::memcpy(&open, heaps, sizeof open);
      std::uint64_t tried = 0;
      std::uint64_t last_try = patience;
      for (const std::size_t large : stock.commonest) {
        const std::span<const std::uint32_t> distances = stock.distances[large ^ wanted];
        const std::size_t here = stock.address(large, 0) + place;
        // Witnesses with one large part cover much the same heaps, so one vain batch is enough.
        for (std::size_t i = distances.size(); i > 0 && tried < last_try;) {
          lanes<Width, block / 8> covered{};
          for (const std::size_t end = i - (std::min)(i, batch);
               i > end && distances[i - 1] >= block; ++tried) {
            or_shifted(covered, stock.data(), here - distances[--i]);
          }
          if (!strike(open, covered)) break;
          last_try = any_bit(open) ? tried + patience : 0;
        }
        if (tried >= last_try) break;
      }
      std::memcpy(heaps->data(), &open, sizeof open);
      return tried;
    }
  };

  chunk<Lazy>& chunk_;
  witness_stock<Lazy>& stock_;
  counted_array<value_state> by_value_;
  std::uint64_t last_steps_ = 0;  // of witnessing the last block
};

}  // namespace takeaway::detail
