// A growing array of Grundy values at 1, 2, 4 or 8 bytes each: the least that holds them all.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "takeaway/base/ledger.hpp"

namespace takeaway::detail {

class value_store {
 public:
  value_store() = default;
  value_store(value_store&& other) noexcept { swap(other); }
  value_store& operator=(value_store other) noexcept {
    swap(other);
    return *this;
  }

  /// A copy stands in a ledger of its own until it grows, so threads may copy a shared table.
  value_store(const value_store& other) : width_(other.width_), bits_(other.bits_) {
    budget meter = boundless_budget();
    if (other.size_ == 0 || !reserve(other.size_, meter)) return;
    std::memcpy(block_.data(), other.block_.data(), other.size_ * width_);
    size_ = other.size_;
  }

  std::size_t size() const noexcept { return size_; }
  std::size_t width() const noexcept { return width_; }

  /// The least power of two above every value, and so above every xor of values.
  std::uint64_t ceiling() const noexcept {
    return std::bit_ceil((std::min)(bits_, unlimited / 2) + 1);
  }

  /// The values, which must have this type at present.
  template <class Value>
  const Value* as() const noexcept {
    return reinterpret_cast<const Value*>(block_.data());
  }

  /// Calls `with_values` with a pointer to the values, in their present type.
  template <class Visit>
  decltype(auto) visit(Visit&& with_values) const {
    if (width_ == 1) return with_values(as<std::uint8_t>());
    if (width_ == 2) return with_values(as<std::uint16_t>());
    if (width_ == 4) return with_values(as<std::uint32_t>());
    return with_values(as<std::uint64_t>());
  }

  TAKEAWAY_LAZY
  std::uint64_t operator[](std::size_t heap) const noexcept {
    return visit([heap](const auto* values) -> std::uint64_t { return values[heap]; });
  }

  // The same two for the methods that handle only values of 1 or 2 bytes.

  template <class Visit>
  decltype(auto) visit_narrow(Visit&& with_values) const {
    return width_ == 1 ? with_values(as<std::uint8_t>()) : with_values(as<std::uint16_t>());
  }

  std::size_t narrow_at(std::size_t heap) const noexcept {
    return width_ == 1 ? as<std::uint8_t>()[heap] : as<std::uint16_t>()[heap];
  }

  // These five return false, and change nothing, if the memory limit stops the meter.

  bool reserve(std::uint64_t count, budget& meter) {
    const std::uint64_t bytes = saturating_product(count, width_);
    return bytes <= block_.capacity() || block_.reserve(bytes, size_ * width_, meter, true);
  }

  /// Appends into reserved room. Widening is what may need more memory.
  template <class Value>
  bool append(const Value* values, std::size_t count, budget& meter) {
    Value bits = 0;
    in_strides(count, [&](std::size_t i) { bits |= values[i]; });
    if (!admit(bits, meter)) return false;
    write(std::exchange(size_, size_ + count), values, count);
    return true;
  }

  /// Appends the values of `from` at the places first..end-1, and makes the room for them. The
  /// ceiling rises to that of `from`.
  TAKEAWAY_LAZY
  bool append(const value_store& from, std::size_t first, std::size_t end, budget& meter) {
    if (!admit(from.bits_, meter) || !reserve(size_ + (end - first), meter)) return false;
    if (width_ == from.width_) {
      std::copy_n(from.block_.data() + first * width_, (end - first) * width_,
                  block_.data() + size_ * width_);
      size_ += end - first;
    } else {
      while (first < end) put(size_++, width_, from[first++]);
    }
    return true;
  }

  TAKEAWAY_LAZY
  bool push_back(std::uint64_t value, budget& meter) {
    if (!admit(value, meter)) return false;
    put(size_++, width_, value);
    return true;
  }

  /// Makes the width and the ceiling allow for values with these bits.
  TAKEAWAY_LAZY
  bool admit(std::uint64_t bits, budget& meter) {
    return (bits & ~bits_) == 0 || add_bits<Lazy>(bits, meter);
  }

  // A method may work out values in the reserved room, and then `commit` those that it has proved.
  // All must lie below the ceiling.

  template <class Value>
  Value* writable() noexcept {
    return reinterpret_cast<Value*>(block_.data());
  }

  template <class Value>
  TAKEAWAY_NOINLINE void write(std::size_t first, const Value* from, std::size_t count) noexcept {
    if (width_ == sizeof(Value)) {
      std::copy_n(from, count, writable<Value>() + first);
    } else if (sizeof(Value) > 1 && width_ == 1) {
      narrow(from, count, block_.data() + first);
    } else {
      for (std::size_t i = 0; i < count; ++i) put(first + i, width_, from[i]);
    }
  }

  void commit(std::size_t count) noexcept { size_ += count; }

  /// Drops `count` values from `first` on, and closes the gap.
  void erase(std::size_t first, std::size_t count) noexcept {
    std::uint8_t* gap = block_.data() + first * width_;
    size_ -= count;
    std::memmove(gap, gap + count * width_, (size_ - first) * width_);
  }

 private:
  /// A loop with an inner loop of fixed length, which compilers vectorise even at -O2.
  template <class Body>
  TAKEAWAY_ALWAYS_INLINE static void in_strides(std::size_t count, Body body) {
    constexpr std::size_t stride = 128;
    std::size_t done = 0;
    for (; done + stride <= count; done += stride) {
      for (std::size_t i = 0; i < stride; ++i) body(done + i);
    }
    for (; done < count; ++done) body(done);
  }

  template <class Value>
  static void narrow(const Value* TAKEAWAY_RESTRICT from, std::size_t count,
                     std::uint8_t* TAKEAWAY_RESTRICT to) noexcept {
    in_strides(count, [=](std::size_t i) { to[i] = static_cast<std::uint8_t>(from[i]); });
  }

  TAKEAWAY_LAZY
  void put(std::size_t index, std::size_t width, std::uint64_t value) noexcept {
    const auto put_as = [&](auto narrowed) {
      std::memcpy(block_.data() + index * width, &narrowed, sizeof narrowed);
    };
    if (width == 1) return put_as(static_cast<std::uint8_t>(value));
    if (width == 2) return put_as(static_cast<std::uint16_t>(value));
    if (width == 4) return put_as(static_cast<std::uint32_t>(value));
    put_as(value);
  }

  TAKEAWAY_LAZY
  TAKEAWAY_NOINLINE bool add_bits(std::uint64_t bits, budget& meter) {
    const std::size_t wider = std::bit_ceil<std::size_t>((bit_length(bits) + 7) / 8);
    if (wider > width_) {
      if (!reserve(block_.capacity() / width_ * (wider / width_), meter)) return false;
      for (std::size_t i = size_; i-- > 0;) put(i, wider, (*this)[i]);
      width_ = wider;
    }
    bits_ |= bits;
    return true;
  }

  void swap(value_store& other) noexcept {
    std::swap(block_, other.block_);
    std::swap(size_, other.size_);
    std::swap(width_, other.width_);
    std::swap(bits_, other.bits_);
  }

  counted_block block_;
  std::size_t size_ = 0;
  std::size_t width_ = 1;
  std::uint64_t bits_ = 0;  // the inclusive or of all values
};

}  // namespace takeaway::detail
