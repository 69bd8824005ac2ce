// The proof that the candidates of a chunk are its values: each heap reaches every rare value below
// its candidate. By induction, all heaps before the first that fails are right.
//
// Each rare value has a list of witnesses (witness_stock.hpp), which covers most of the heaps above
// it. For each heap left open, a move is sought alone. The values need nothing of each other, so
// threads share them out.
//
// The lists are learnt. A witness *pays* if the searches that it spares would cost more than it
// does. Witnesses are tried from the stock, and from the moves that searches find. Trials are paid
// for by a part of what the searches cost, and by what earlier trials have gained. Now and then,
// the witnesses that no longer pay are dropped.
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

/// The heaps of a chunk that are not yet shown to reach one rare value, as those words of their
/// bitmap that are not 0.
struct open_heaps {
  struct word {
    std::uint64_t heaps;
    std::size_t at;  ///< In bytes.
  };

  const std::uint8_t* data;  ///< Of the stock.
  std::span<word> words;
  std::array<word, most_chunk / 64 + 1> room;

  std::uint64_t price_of_trial() const noexcept { return 20 + words.size() / 2; }

  std::uint64_t covered(const word& open, std::uint32_t witness) const noexcept {
    lanes<8> reached{};
    or_shifted(reached, data + open.at, witness);
    return open.heaps & reached.part[0];
  }

  /// In how many words a witness covers some. Where that matters, few words have more than one.
  std::size_t count_covered(std::uint32_t witness) const noexcept {
    std::size_t count = 0;
    for (const word& open : words) count += covered(open, witness) != 0 ? 1U : 0U;
    return count;
  }

  void strike(std::uint32_t witness) noexcept {
    std::size_t kept = 0;
    for (const word open : words) {
      words[kept] = {open.heaps ^ covered(open, witness), open.at};
      kept += words[kept].heaps != 0 ? 1U : 0U;
    }
    words = words.first(kept);
  }

  /// Takes out the first heap, and returns its place.
  std::size_t take_first() noexcept {
    word& first = words.front();
    const std::size_t place = 8 * first.at + static_cast<unsigned>(std::countr_zero(first.heaps));
    if ((first.heaps &= first.heaps - 1) == 0) words = words.subspan(1);
    return place;
  }
};

/// Makes `open` those heaps of `needy` that stand at the places `pattern` has in each byte, and
/// that no witness covers. The witnesses on whole bytes come first. `length` is in bytes. Returns a
/// bit for each tile that had such heaps.
struct apply_witnesses {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static unsigned run(std::span<const std::uint32_t> witnesses,
                                           const std::uint8_t* needy, std::uint8_t pattern,
                                           std::size_t length, open_heaps* open) {
    using piece = lanes<Width, (std::min)(bitmap_tile, 8 * Width)>;
    unsigned tiles = 0;
    std::size_t count = 0;
    for (std::size_t at = 0; at < length; at += sizeof(piece)) {
      piece heaps{};
      or_into(heaps, needy + at);
      TAKEAWAY_UNROLL(8)
      for (auto& part : heaps.part) part &= each_byte(pattern);
      if (!any_bit(heaps)) continue;
      tiles |= 1U << at / bitmap_tile;
      piece covered{};
      const std::uint8_t* const data = open->data + at;
      auto next = witnesses.begin();
      for (; next != witnesses.end() && *next % 8 == 0; ++next) or_into(covered, data + *next / 8);
      for (; next != witnesses.end(); ++next) or_shifted(covered, data, *next);
      strike(heaps, covered);
      if (!any_bit(heaps)) continue;
      std::array<std::uint64_t, sizeof(piece) / 8> words;
      std::memcpy(words.data(), &heaps, sizeof heaps);
      TAKEAWAY_UNROLL(8)
      for (std::size_t i = 0; i < words.size(); ++i) {
        open->room[count] = {words[i], at + 8 * i};
        count += words[i] != 0 ? 1U : 0U;
      }
    }
    open->words = {open->room.data(), count};
    return tiles;
  }
};

TAKEAWAY_LAZY
class witnesses {
 public:
  /// The arguments must outlive this.
  witnesses(chunk<Lazy>& heaps, witness_stock<Lazy>& stock) noexcept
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
    return desks_.resize(chunk_.threads.size(), meter);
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
      each.distance = each.steps = 0;
    }
    const auto task = [&](std::size_t i, std::size_t thread) {
      prove(lists_.size() - 1 - i, desks_[thread]);
    };
    chunk_.threads.run(lists_.size(), task, last_steps_ > least_steps_to_share);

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
    std::size_t witnessed;  ///< The bytes that the list in hand is applied to.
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
    at.open.data = stock_.data();
    const unsigned tiles =
        dispatch<apply_witnesses>(chunk_.chosen, std::span(list.room.data(), list.size),
                                  at.above.data(), pattern, length_, &at.open);
    at.witnessed = static_cast<unsigned>(std::popcount(tiles)) * bitmap_tile;
    at.steps += price_of_loads(list.loads + 8, at.witnessed) + at.open.words.size();
    // They are judged in another order each time, so that none is always the last.
    for (std::size_t i = 0; i < judged; ++i) {
      const auto turn = static_cast<std::size_t>((heaps_seen_ + i) * 7919 % (judged - i));
      std::swap(list.room[i], list.room[i + turn]);
      add_if_it_pays(list, list.room[i], 0, at);
    }
    std::uint64_t left = 0;
    for (const auto& word : at.open.words) left += static_cast<unsigned>(std::popcount(word.heaps));
    list.credit = (std::min)(list.credit, most_credit_kept) + left * list.price_of_search / 8;
    try_stock(wanted, at);
    search_for_rest(wanted, at);
  }

  /// Goes on through the witnesses of the stock that start on whole bytes, while the credit lasts.
  void try_stock(std::size_t wanted, desk& at) {
    witness_list& list = lists_[wanted];
    const std::span<const std::size_t> commonest = stock_.commonest;
    for (std::size_t turns = 0; turns < commonest.size() && at.open.words.size() > 1 &&
                                list.credit >= 2 * at.open.price_of_trial();) {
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
    for (; !at.open.words.empty(); ++searches) {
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
  static void try_out(witness_list& list, std::uint32_t witness, desk& at) {
    list.credit -= at.open.price_of_trial();
    list.credit += add_if_it_pays(list, witness, 1, at);
  }

  /// Returns the steps that it spares, if it is added.
  TAKEAWAY_NOINLINE static std::uint64_t add_if_it_pays(witness_list& list, std::uint32_t witness,
                                                        std::size_t by_luck, desk& at) {
    at.steps += at.open.price_of_trial();
    const std::uint64_t spared = at.open.count_covered(witness) * list.price_of_search;
    const std::uint64_t loads = witness % 8 == 0 ? 1 : 3;
    if (spared <= by_luck * list.price_of_search + price_of_loads(loads, at.witnessed) ||
        list.size == list.room.size())
      return 0;
    // They are kept by their shift, and then so that those which read one bitmap follow each other.
    const auto is_before = [](auto a, auto b) { return std::rotr(a, 3) < std::rotr(b, 3); };
    std::uint32_t* const end = &list.room[list.size++];
    std::uint32_t* const place = std::lower_bound(list.room.data(), end, witness, is_before);
    std::copy_backward(place, end, end + 1);
    *place = witness;
    list.loads += loads;
    at.steps += at.open.price_of_trial();
    at.open.strike(witness);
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

}  // namespace takeaway::detail
