// The one count of the memory that a game, a table or a stream holds.
//
// Whatever can grow with a question is a `counted_array`, or has a `claim` beside it. Neither can
// grow without the meter's consent, and each gives its bytes back when it goes. So no method adds
// up what it holds, or knows what the others do.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

#include "takeaway/base/budget.hpp"

namespace takeaway::detail {

/// The bytes of a `counted_array`.
class counted_block {
 public:
  static constexpr std::size_t line = 64;

  counted_block() = default;
  counted_block(counted_block&& other) noexcept { *this = std::move(other); }
  TAKEAWAY_NOINLINE counted_block& operator=(counted_block&& other) noexcept {
    std::swap(allocated_, other.allocated_);
    std::swap(data_, other.data_);
    std::swap(claim_, other.claim_);
    return *this;
  }
  TAKEAWAY_NOINLINE ~counted_block() { std::free(allocated_); }

  std::uint8_t* data() const noexcept { return data_; }
  std::uint64_t capacity() const noexcept { return claim_.bytes(); }

  /// Makes room for `bytes`, and keeps the first `kept`. Unless it `is_exact`, a little more than
  /// asked keeps a run of small steps linear. The `alignment` must be the same each time.
  TAKEAWAY_NOINLINE bool reserve(std::uint64_t bytes, std::size_t kept, budget& meter,
                                 bool is_exact = false, std::size_t alignment = line) {
    if (bytes <= capacity()) return true;
    const std::uint64_t ample = (std::min)(capacity() / 8 + line, meter.bytes_allowed() / 2);
    const std::uint64_t more = (std::max)(bytes - capacity(), is_exact ? 0 : ample);
    if (!claim_.add(more, meter)) return false;
    const std::ptrdiff_t old_skew = data_ - allocated_;
    // A large block grows in place, so that the peak is one copy and not two.
    void* const grown = std::realloc(allocated_, static_cast<std::size_t>(capacity()) + alignment);
    if (grown == nullptr) {
      claim_.release(more);
      throw_if_possible(std::bad_alloc());
      raise(limit_error(resource::memory, "the machine ran out of memory"));
    }
    allocated_ = static_cast<std::uint8_t*>(grown);
    data_ = allocated_ + (0 - reinterpret_cast<std::uintptr_t>(allocated_)) % alignment;
    if (data_ != allocated_ + old_skew) std::memmove(data_, allocated_ + old_skew, kept);
    return true;
  }

 private:
  std::uint8_t* allocated_ = nullptr;
  std::uint8_t* data_ = nullptr;
  claim claim_;
};

/// A vector whose block stands in the ledger. A member that takes the meter returns false, stops
/// the meter and changes nothing if there is no room.
///
/// The items start on a cache line. Those that can be copied as bytes grow in place, by one body
/// for all their types. Others move to a new block, and meanwhile both blocks count.
template <class T>
class counted_array {
 public:
  using value_type = T;

  counted_array() = default;
  counted_array(counted_array&& other) noexcept { *this = std::move(other); }
  counted_array& operator=(counted_array&& other) noexcept {
    block_ = std::move(other.block_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~counted_array() { cut_to(0); }

  std::size_t size() const noexcept { return size_; }
  bool empty() const noexcept { return size_ == 0; }
  std::uint64_t bytes() const noexcept { return block_.capacity(); }
  T* data() const noexcept { return reinterpret_cast<T*>(block_.data()); }
  T* begin() const noexcept { return data(); }
  T* end() const noexcept { return data() + size_; }
  T& operator[](std::size_t place) const noexcept { return data()[place]; }
  T& back() const noexcept { return data()[size_ - 1]; }

  /// So that `count` items are sure to fit.
  [[nodiscard]] bool reserve(std::uint64_t count, budget& meter) {
    const std::uint64_t needed = saturating_product(count, sizeof(T));
    if (needed <= bytes()) return true;
    if constexpr (std::is_trivially_move_constructible_v<T> &&
                  std::is_trivially_destructible_v<T>) {
      return block_.reserve(needed, size_ * sizeof(T), meter, false, alignment);
    } else {
      return move_to_larger_block(needed, meter);
    }
  }

  /// New items are value-initialised, so plain ones are zero bytes.
  [[nodiscard]] TAKEAWAY_NOINLINE bool resize(std::uint64_t count, budget& meter) {
    if (!reserve(count, meter)) return false;
    if constexpr (std::is_trivially_default_constructible_v<T>) {
      if (count > size_) {
        std::memset(end(), 0, static_cast<std::size_t>(count - size_) * sizeof(T));
      }
    } else {
      for (; size_ < count; ++size_) ::new (static_cast<void*>(end())) T();
    }
    cut_to(static_cast<std::size_t>(count));
    return true;
  }

  /// Makes it `count` new items, or else none.
  [[nodiscard]] bool assign(std::uint64_t count, budget& meter) {
    cut_to(0);
    return resize(count, meter);
  }

  [[nodiscard]] bool push_back(T item, budget& meter) {
    if ((size_ + 1) * sizeof(T) > bytes() && !reserve(size_ + 1, meter)) return false;
    ::new (static_cast<void*>(end())) T(std::move(item));
    ++size_;
    return true;
  }

  void pop_back() noexcept { data()[--size_].~T(); }

  /// Keeps the first `count` items, and the block.
  void cut_to(std::size_t count) noexcept {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      while (size_ > count) pop_back();
    }
    size_ = count;
  }

 private:
  static constexpr std::size_t alignment = (std::max)(alignof(T), counted_block::line);

  /// Doubles, or takes what room is left if that is enough.
  TAKEAWAY_NOINLINE bool move_to_larger_block(std::uint64_t needed, budget& meter) {
    const std::uint64_t ample = (std::min)(2 * bytes(), meter.bytes_allowed());
    counted_array larger;
    if (!larger.block_.reserve((std::max)(needed, ample), 0, meter, true, alignment)) return false;
    for (; larger.size_ < size_; ++larger.size_) {
      ::new (static_cast<void*>(larger.end())) T(std::move_if_noexcept(data()[larger.size_]));
    }
    *this = std::move(larger);
    return true;
  }

  counted_block block_;
  std::size_t size_ = 0;
};

}  // namespace takeaway::detail
