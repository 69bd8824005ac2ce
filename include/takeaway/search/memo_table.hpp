// Where searches keep their states: the hashes and sizes of those, a stack of them, and a table.
//
// A table is a stack of its entries, in the order of their coming, and an index of four bytes a
// slot. It holds whole keys, so two states with the same hash are never confused. Both parts grow
// in place, and the states that a search meets together lie together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "takeaway/base/handles.hpp"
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
  return hash * 0xbf58476d1ce4e5b9;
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

/// Empties a stack, and keeps its memory only if that is little.
template <class Stack>
void empty_stack(Stack& stack) {
  constexpr std::size_t most_bytes_kept = 1 << 14;
  if (stack.bytes() > most_bytes_kept) stack = {};
  stack.cut_to(0);
}

/// Entries that each have a state, `at` or `asked.at`. What that holds on the free store stands in
/// the ledger too.
template <class Entry>
class state_stack : counted_array<Entry> {
  using entries = counted_array<Entry>;

 public:
  using entries::back, entries::begin, entries::empty, entries::end, entries::reserve,
      entries::size;
  using entries::operator[];

  std::uint64_t bytes() const noexcept { return entries::bytes() + held_.bytes(); }

  /// Whether it needs more memory to take this entry.
  bool grows_by(const Entry& added) const {
    return behind(added) != 0 || (size() + 1) * sizeof added > entries::bytes();
  }

  [[nodiscard]] bool push(Entry&& added, budget& meter) {
    const std::uint64_t more = behind(added);
    if (more != 0 && behind_ + more > held_.bytes() && !held_.set_to(behind_ + more, meter)) {
      return false;
    }
    if (!entries::push_back(std::move(added), meter)) return false;
    behind_ += more;
    return true;
  }

  void cut_to(std::size_t count) {
    for (; size() > count; entries::pop_back()) behind_ -= behind(back());
  }

  /// Of the entries from `first` on, keeps in order those that pass the test.
  template <class Test>
  void keep_if(std::size_t first, const Test& is_kept) {
    for (Entry* each = begin() + first; each != end(); ++each) {
      if (is_kept(*each)) std::swap((*this)[first++], *each);
    }
    cut_to(first);
    held_.release(held_.bytes() - behind_);
  }

 private:
  static std::uint64_t behind(const Entry& entry) {
    if constexpr (requires { entry.asked; }) {
      return bytes_behind(entry.asked.at);
    } else {
      return bytes_behind(entry.at);
    }
  }

  std::uint64_t behind_ = 0;
  claim held_;
};

/// Finds entries by their hashes, with linear probing. They are kept elsewhere, numbered from 0. A
/// slot has a number plus 1 in its low bits and more of the hash in the rest, so a look-up seldom
/// reads an entry in vain.
TAKEAWAY_LAZY
class hash_index {
 public:
  using hasher = function_ref<std::uint64_t(std::size_t number)>;

  static constexpr std::uint32_t absent = UINT32_MAX;

  std::uint64_t bytes() const noexcept { return slots_.bytes(); }

  template <class Test>
  TAKEAWAY_ALWAYS_INLINE std::uint32_t find(std::uint64_t hash, const Test& is_sought) const {
    if (mask_ == 0) return absent;
    for (std::uint32_t at = home_of(hash); slots_[at] != 0; at = (at + 1) & mask_) {
      const std::uint32_t number = (slots_[at] ^ tag_of(hash)) - 1;
      if (number < mask_ && is_sought(number)) return number;
    }
    return absent;
  }

  TAKEAWAY_ALWAYS_INLINE void prefetch(std::uint64_t hash) const noexcept {
    detail::prefetch(slots_.data() + home_of(hash));
  }

  /// Makes room for one entry more than `count`. It is at most half full while memory is ample.
  [[nodiscard]] bool make_room(std::size_t count, hasher hash_at, budget& meter) {
    if (count < mask_ / 2) return true;
    if (count < mask_ - mask_ / 8 && meter.bytes_allowed() < 3 * bytes()) return true;
    if (mask_ > absent / 2) meter.stop_for_memory();
    if (mask_ > absent / 2 || !slots_.resize(2 * std::uint64_t{mask_ | 31} + 2, meter))
      return false;
    mask_ = static_cast<std::uint32_t>(slots_.size() - 1);
    rebuild(count, hash_at);
    return true;
  }

  void add(std::uint64_t hash, std::size_t number) noexcept {
    std::uint32_t at = home_of(hash);
    while (slots_[at] != 0) at = (at + 1) & mask_;
    slots_[at] = tag_of(hash) | static_cast<std::uint32_t>(number + 1);
  }

  TAKEAWAY_NOINLINE void rebuild(std::size_t count, hasher hash_at) {
    constexpr std::size_t ahead = 16;
    for (std::uint32_t& slot : slots_) slot = 0;
    for (std::size_t number = 0; number < count; ++number) {
      if (number + ahead < count && count > 1 << 16) prefetch(hash_at(number + ahead));
      add(hash_at(number), number);
    }
  }

 private:
  std::uint32_t home_of(std::uint64_t hash) const noexcept {
    return static_cast<std::uint32_t>(hash >> 32) & mask_;
  }
  std::uint32_t tag_of(std::uint64_t hash) const noexcept {
    return static_cast<std::uint32_t>(hash) & ~mask_;
  }

  counted_array<std::uint32_t> slots_;
  std::uint32_t mask_ = 0;
};

/// What a value holds on the free store is for its owner to claim.
template <class Key, class Value>
class memo_table {
 public:
  struct entry {
    Key at;
    Value value;
  };

  std::size_t size() const noexcept { return entries_.size(); }
  std::uint64_t bytes() const noexcept { return entries_.bytes() + index_.bytes(); }

  // These two make a later `find` quicker. The second is for some objects that have a `hash`.

  TAKEAWAY_ALWAYS_INLINE void prefetch_slot(std::uint64_t hash) const noexcept {
    index_.prefetch(hash);
  }

  TAKEAWAY_ALWAYS_INLINE void prefetch_entries(const auto& sought) const noexcept {
    for (const auto& each : sought) {
      const std::uint32_t likely = index_.find(each.hash, [](std::uint32_t) { return true; });
      if (likely != index_.absent) detail::prefetch(&entries_[likely]);
    }
  }

  // What these return is valid until the table next changes.

  entry* begin() const noexcept { return entries_.begin(); }
  entry* end() const noexcept { return entries_.end(); }
  entry& operator[](std::size_t number) const noexcept { return entries_[number]; }

  /// Null if the key is absent.
  Value* find(const Key& key) const { return find(key, hash_of(key)); }

  TAKEAWAY_ALWAYS_INLINE Value* find(const Key& key, std::uint64_t hash) const {
    const std::uint32_t found =
        index_.find(hash, [&](std::uint32_t number) { return entries_[number].at == key; });
    return found == index_.absent ? nullptr : &entries_[found].value;
  }

  [[nodiscard]] bool reserve(std::size_t count, budget& meter) {
    return entries_.reserve(count, meter);
  }

  /// Inserts or overwrites. Stops the meter before it has taken all the room of its game.
  [[nodiscard]] TAKEAWAY_NOINLINE bool store(Key key, Value value, budget& meter) {
    const std::uint64_t hash = hash_of(key);
    if (Value* known = find(key, hash)) {
      *known = std::move(value);
      return true;
    }
    entry added{std::move(key), std::move(value)};
    if (entries_.grows_by(added) && meter.bytes_allowed() < bytes() / 8) {
      meter.stop_for_memory();
      return false;
    }
    if (!index_.make_room(size(), hasher(), meter) || !entries_.push(std::move(added), meter)) {
      return false;
    }
    index_.add(hash, size() - 1);
    return true;
  }

  template <class Test>
  void keep_if(const Test& is_kept) {
    entries_.keep_if(0, is_kept);
    index_.rebuild(size(), hasher());
  }

 private:
  auto hasher() const {
    return [this](std::size_t number) { return hash_of(entries_[number].at); };
  }

  state_stack<entry> entries_;
  hash_index<deferred<void, Key>> index_;
};

}  // namespace takeaway::detail
