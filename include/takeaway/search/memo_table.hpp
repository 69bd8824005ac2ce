// The table in which every search remembers its states, and their hashes and sizes.
//
// It is flat, with linear probing, and holds whole keys, so two states with the same hash are never
// confused. A large table is cut into shards that grow one at a time: growing then needs little
// memory beyond the table's own, and no long pause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/ledger.hpp"
#include "takeaway/platform/builtins.hpp"

namespace takeaway::detail {

template <class T>
concept iterable = requires(const T& range) { std::begin(range) != std::end(range); };

template <class T>
concept tuple_like = requires { std::tuple_size<T>::value; };

template <class T>
concept is_optional = std::is_same_v<T, std::optional<typename T::value_type>>;

template <tuple_like T, class Visit>
void for_each_member(const T& tuple, Visit visit) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (visit(get<Index>(tuple)), ...);
  }(std::make_index_sequence<std::tuple_size_v<T>>{});
}

/// Whether T has a `std::hash`, or is a range, pair or tuple of such types.
template <class T>
constexpr bool is_hashable() {
  if constexpr (builtin_integer<T> || std::is_default_constructible_v<std::hash<T>>) {
    return true;
  } else if constexpr (iterable<T>) {
    return is_hashable<std::remove_cvref_t<decltype(*std::begin(std::declval<const T&>()))>>();
  } else if constexpr (tuple_like<T>) {
    return []<std::size_t... Index>(std::index_sequence<Index...>) {
      return (is_hashable<std::remove_cvref_t<std::tuple_element_t<Index, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else {
    return false;
  }
}

/// The same on every platform for integers, and for ranges and tuples of them.
template <class T>
std::uint64_t hash_of(const T& state) {
  std::uint64_t hash = 1;
  const auto mix = [&hash](std::uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  };
  const auto mix_member = [&]<class Member>(const Member& member) {
    if constexpr (std::is_integral_v<Member> && sizeof(Member) <= 8) {
      mix(static_cast<std::uint64_t>(member));  // NOLINT(bugprone-signed-char-misuse)
    } else {
      mix(hash_of(member));
    }
  };
  if constexpr (builtin_integer<T>) {
    mix(static_cast<std::uint64_t>(state));  // NOLINT(bugprone-signed-char-misuse)
    if constexpr (sizeof state > 8) mix(static_cast<std::uint64_t>(state >> 64));
  } else if constexpr (std::is_same_v<T, std::string>) {
    std::size_t at = 0;  // `std::hash` is slow on short ones
    for (std::uint32_t four = 0; at + sizeof four <= state.size(); at += sizeof four, mix(four)) {
      std::memcpy(&four, state.data() + at, sizeof four);
    }
    std::uint64_t word = state.size();
    for (; at < state.size(); ++at) word = word << 8 | static_cast<std::uint8_t>(state[at]);
    mix(word);
  } else if constexpr (std::is_default_constructible_v<std::hash<T>>) {
    mix(std::hash<T>{}(state));
  } else if constexpr (is_optional<T>) {
    if (state) mix_member(*state);
  } else if constexpr (iterable<T>) {
    for (const auto& element : state) mix_member(element);
  } else {
    for_each_member(state, mix_member);
  }
  return hash * 0xbf58476d1ce4e5b9;  // a table goes by the high bits
}

/// Roughly what `state` holds on the free store.
template <class T>
std::uint64_t bytes_behind(const T& state) {
  constexpr std::uint64_t allocation = 24;
  std::uint64_t bytes = 0;
  if constexpr (multiprecision_integer<T>) {
    bytes = 8 * words_in(state);
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    bytes = 0;
  } else if constexpr (requires { state.take, state.left, state.also; }) {  // a heap_move
    bytes = bytes_behind(state.take) * (1 + state.also.size()) + bytes_behind(state.left) +
            16 * state.also.size();
  } else if constexpr (std::is_same_v<T, std::string>) {
    bytes = state.size() < 16 ? 0 : allocation + state.size();  // a short one is kept in place
  } else if constexpr (is_optional<T>) {
    bytes = state ? bytes_behind(*state) : 0;
  } else if constexpr (iterable<T>) {
    bytes = allocation;
    for (const auto& element : state) bytes += sizeof(element) + bytes_behind(element);
  } else if constexpr (tuple_like<T>) {
    for_each_member(state, [&](const auto& member) { bytes += bytes_behind(member); });
  } else {
    bytes = 4 * allocation;
  }
  return bytes;
}

/// What a value holds on the free store is for its owner to claim.
template <class Key, class Value>
class memo_table {
 public:
  /// The part of a key's hash that places it. A caller that uses a key twice may keep it.
  using tag_type = std::uint32_t;

  static tag_type tag_of(const Key& key) { return static_cast<tag_type>(hash_of(key) >> 32) | 1U; }

  std::uint64_t size() const noexcept { return size_; }
  std::uint64_t bytes() const noexcept { return held_.bytes(); }
  void clear() noexcept { *this = {}; }

  /// Null if the key is absent. Valid until the table next changes.
  const Value* find(const Key& key) const { return find(key, tag_of(key)); }

  const Value* find(const Key& key, tag_type tag) const {
    if (shards_.empty()) return nullptr;
    const shard& within = shards_[shard_of(tag)];
    const slot& found = within.slots[within.place_of(key, tag)];
    return found.is_free() ? nullptr : &found.value;
  }

  /// Makes a `find` quicker that follows a little later.
  TAKEAWAY_ALWAYS_INLINE void prefetch(tag_type tag) const noexcept {
    if (shards_.empty()) return;
    const shard& within = shards_[shard_of(tag)];
    detail::prefetch(&within.slots[within.home_of(tag)]);
  }

  /// Inserts or overwrites. Stops the meter if there is no room.
  [[nodiscard]] bool store(const Key& key, const Value& value, budget& meter) {
    if (try_store(key, value, meter)) return true;
    meter.stop_for_memory();
    return false;
  }

  /// Likewise, but the meter goes on. A table leaves an eighth of its room to the rest of the game.
  [[nodiscard]] bool try_store(const Key& key, const Value& value, budget& meter) {
    const tag_type tag = tag_of(key);
    if (shards_.empty()) {
      if (!take(first_capacity * sizeof(slot), meter)) return false;
      shards_ = std::vector<shard>(1);
      shards_[0] = shard(first_capacity);
    }
    if (slot& known = slot_for(key, tag); !known.is_free()) {
      known.value = value;
      return true;
    }
    if (!make_room(shards_[shard_of(tag)], meter) || !take(bytes_behind(key), meter)) return false;
    slot_for(key, tag).fill(key, value, tag);
    ++shards_[shard_of(tag)].size;
    ++size_;
    return true;
  }

  /// For a table that only saves time. It starts afresh once it has a small share of the memory.
  void cache(const Key& key, const Value& value, budget& meter) {
    if (bytes() > meter.settings().max_bytes / 32) clear();
    static_cast<void>(try_store(key, value, meter));
  }

  /// Makes room for `key`: drops the entry of least `worth(value)` among a few of its neighbours.
  /// False if it has none.
  template <class Worth>
  bool drop_beside(const Key& key, Worth worth) {
    const tag_type tag = tag_of(key);
    if (shards_.empty() || shards_[shard_of(tag)].size == 0) return false;
    shard& within = shards_[shard_of(tag)];
    std::size_t least = within.first_entry_from(within.home_of(tag));
    for (std::size_t seen = 1, at = least; seen < neighbours_compared; ++seen) {
      at = within.first_entry_from(within.after(at));
      if (worth(within.slots[at].value) < worth(within.slots[least].value)) least = at;
    }
    held_.release(bytes_behind(within.slots[least].key));
    within.erase(least);
    --size_;
    return true;
  }

 private:
  static constexpr std::size_t first_capacity = 16;
  static constexpr std::size_t largest_unsharded = 4096;
  static constexpr std::size_t shard_count = 64;
  static constexpr std::size_t neighbours_compared = 8;

  /// The key is in a union so that a free slot needs none: a state may lack a default constructor.
  struct slot {
    union {
      Key key;
    };
    Value value{};
    tag_type tag = 0;

    slot() {}  // NOLINT(modernize-use-equals-default): the union would delete it
    slot(const slot&) = delete;
    slot& operator=(const slot&) = delete;
    ~slot() {
      if (!is_free()) key.~Key();
    }

    bool is_free() const noexcept { return tag == 0; }

    template <class GivenKey, class GivenValue>
    void fill(GivenKey&& new_key, GivenValue&& new_value, tag_type new_tag) {
      value = std::forward<GivenValue>(new_value);
      ::new (static_cast<void*>(&key)) Key(std::forward<GivenKey>(new_key));
      tag = new_tag;
    }

    void vacate() {
      key.~Key();
      tag = 0;
      value = Value{};
    }

    void move_to(slot& vacant) {
      vacant.fill(std::move_if_noexcept(key), std::move(value), tag);
      vacate();
    }
  };

  struct shard {
    std::vector<slot> slots;
    std::size_t capacity = 0;
    std::size_t size = 0;

    shard() = default;
    explicit shard(std::size_t count) : slots(count), capacity(count) {}
    shard(shard&&) noexcept = default;
    shard& operator=(shard&&) noexcept = default;

    std::size_t after(std::size_t at) const noexcept { return at + 1 == capacity ? 0 : at + 1; }
    std::size_t home_of(tag_type tag) const noexcept {
      return static_cast<std::size_t>(std::uint64_t{tag} * capacity >> 32);
    }

    /// Where the key is, or else the free slot where it belongs.
    std::size_t place_of(const Key& key, tag_type tag) const {
      std::size_t at = home_of(tag);
      while (!(slots[at].tag == tag && slots[at].key == key) && !slots[at].is_free())
        at = after(at);
      return at;
    }

    std::size_t first_entry_from(std::size_t at) const noexcept {
      while (slots[at].is_free()) at = after(at);
      return at;
    }

    void adopt(slot& entry) {
      std::size_t at = home_of(entry.tag);
      while (!slots[at].is_free()) at = after(at);
      entry.move_to(slots[at]);
      ++size;
    }

    /// Moves later entries back into the gap, so that no probe ends there too early.
    void erase(std::size_t gap) {
      slots[gap].vacate();
      --size;
      for (std::size_t at = after(gap); !slots[at].is_free(); at = after(at)) {
        const std::size_t home = home_of(slots[at].tag);
        const bool is_past_gap = gap < at ? gap < home && home <= at : gap < home || home <= at;
        if (!is_past_gap) slots[at].move_to(slots[std::exchange(gap, at)]);
      }
    }
  };

  /// The high bits of a tag choose the slot, and the low ones the shard.
  std::size_t shard_of(tag_type tag) const noexcept { return tag >> 1 & shard_mask_; }

  slot& slot_for(const Key& key, tag_type tag) {
    shard& within = shards_[shard_of(tag)];
    return within.slots[within.place_of(key, tag)];
  }

  bool take(std::uint64_t more, budget& meter) {
    if (more == 0) return true;
    const std::uint64_t room = meter.bytes_allowed();
    return more + (bytes() + room) / 8 <= room && held_.add(more, meter);
  }

  /// While memory is ample, a shard is kept sparse for short probes, and doubles. Then it is filled
  /// further, and grows by a quarter.
  bool make_room(shard& full, budget& meter) {
    if (full.size < full.capacity * 3 / 8) return true;
    const bool is_ample = 3 * bytes() < meter.bytes_allowed();
    if (!is_ample && full.size < full.capacity - full.capacity / 4) return true;
    if (shard_mask_ == 0 && full.capacity >= largest_unsharded) return cut_into_shards(meter);
    const std::size_t capacity = full.capacity + (is_ample ? full.capacity : full.capacity / 4);
    if (!take(std::uint64_t{capacity} * sizeof(slot), meter)) return false;
    rehouse(std::exchange(full, shard(capacity)));
    return true;
  }

  bool cut_into_shards(budget& meter) {
    if (!take((2 * size_ + shard_count * first_capacity) * sizeof(slot), meter)) return false;
    std::vector<shard> parts(shard_count);
    for (const slot& entry : shards_[0].slots) {
      if (!entry.is_free()) ++parts[(entry.tag >> 1) % shard_count].size;
    }
    for (shard& each : parts) each = shard(2 * each.size + first_capacity);
    parts.swap(shards_);
    shard_mask_ = shard_count - 1;
    rehouse(std::move(parts[0]));
    return true;
  }

  /// Moves the entries of a shard that has been replaced.
  TAKEAWAY_NOINLINE void rehouse(shard old) {
    for (slot& entry : old.slots) {
      if (!entry.is_free()) shards_[shard_of(entry.tag)].adopt(entry);
    }
    held_.release(std::uint64_t{old.capacity} * sizeof(slot));
  }

  std::vector<shard> shards_;
  std::size_t shard_mask_ = 0;
  std::uint64_t size_ = 0;
  claim held_;
};

}  // namespace takeaway::detail
