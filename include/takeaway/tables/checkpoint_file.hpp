// The frame of a checkpoint and its kinds of field, as bytes. A CRC catches damage.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "takeaway/heaps/any_heap_rule.hpp"
#include "takeaway/platform/vector.hpp"

namespace takeaway::detail {

/// The CRC-32 of zip and PNG, continued from `crc`.
TAKEAWAY_LAZY
std::uint32_t crc32(std::uint32_t crc, std::string_view bytes) noexcept {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> entries{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t entry = byte;
      for (int bit = 0; bit < 8; ++bit) entry = (entry >> 1) ^ (entry % 2 * 0xedb88320);
      entries[byte] = entry;
    }
    return entries;
  }();
  crc = ~crc;
  for (const char byte : bytes) {
    crc = table[(crc ^ static_cast<std::uint8_t>(byte)) % 256] ^ (crc >> 8);
  }
  return ~crc;
}

TAKEAWAY_LAZY
void require_sense(bool holds) {
  if (!holds) raise(checkpoint_error("the checkpoint is damaged: its numbers make no sense"));
}

/// A checkpoint that is being written or read. Each member writes a field or else reads it, so one
/// function lists the fields for both.
template <class Stream>
class checkpoint_file {
 public:
  static constexpr bool reads = requires(Stream& in) { in.gcount(); };
  static constexpr std::uint64_t latest_version = 3;

  std::uint64_t version = latest_version;
  std::uint64_t width = 0;
  std::uint64_t heaps = 0;
  budget* meter = nullptr;  ///< What is read is kept within its memory limit.

  checkpoint_file(Stream& in, budget& limits) : meter(&limits), stream_(in) {}
  checkpoint_file(Stream& out, std::size_t bytes_a_value, std::uint64_t solved)
      : width(bytes_a_value), heaps(solved), stream_(out) {}

  void header(const any_heap_rule& rule) {
    const std::string own_name = rule.name();
    if (own_name.empty()) raise(checkpoint_error("a rule needs a name() to have a checkpoint"));
    for (const char letter : std::string_view("TAKEAWAY")) {
      const auto byte = static_cast<std::uint8_t>(letter);
      if (number(byte, 1) != byte) raise(checkpoint_error("this is not a checkpoint"));
    }
    version = number(version, 4);
    if (version == 0 || version > latest_version) {
      raise(checkpoint_error("the checkpoint has format version " + std::to_string(version) +
                             ", which this release cannot read"));
    }
    const std::string name = text(own_name);
    width = number(width, 1);
    heaps = number(heaps);
    seal();
    if (name != own_name) {
      raise(checkpoint_error("the checkpoint is for the rule " + in_quotes(name) + ", not " +
                             in_quotes(own_name)));
    }
  }

  // These three return what stands in the file, which is their first argument if it is written.

  std::uint64_t number(std::uint64_t value, std::size_t bytes = 8) {
    std::array<std::uint8_t, 8> word{};
    if constexpr (!reads) store(word.data(), value);
    transfer(word.data(), bytes);
    return word_at(word.data());
  }

  template <class Number>
  Number at_most(Number value, Number most) {
    const std::uint64_t found = number(value);
    require_sense(found <= most);
    return static_cast<Number>(found);
  }

  std::string text(const std::string& letters) {
    std::string found;
    for (const std::uint64_t size = number(letters.size(), 4); found.size() < size;) {
      const auto next = static_cast<std::uint8_t>(reads ? '\0' : letters[found.size()]);
      found += static_cast<char>(number(next, 1));
    }
    return found;
  }

  template <class... Number>
  void numbers(Number&... each) {
    if constexpr (reads) {
      ((each = at_most(each, ~Number{0})), ...);
    } else {
      (number(each), ...);
    }
  }

  /// The length of a short vector, whose items are to follow.
  auto& sized(auto& all) {
    const std::size_t size = at_most(all.size(), std::size_t{1024});
    if constexpr (reads) all.resize(size);
    return all;
  }

  /// Writes the values from place `first` up to `end`, or appends those that it reads.
  void list(auto& values, std::size_t first = 0, std::size_t end = SIZE_MAX) {
    const std::uint64_t bytes = number(values.width());
    items(values, first, number((std::min)(end, values.size()) - first), bytes);
  }

  /// The items of a list go piece by piece, so a false length cannot exhaust the memory.
  void items(auto& values, std::size_t first, std::uint64_t length, std::uint64_t bytes) {
    require_sense(bytes <= 8 && std::has_single_bit(bytes));
    const auto each = static_cast<std::size_t>(bytes);
    std::array<std::uint8_t, 4096 + 8> piece{};
    for (std::size_t size = 0; length != 0; length -= size, first += size) {
      size = static_cast<std::size_t>(std::min<std::uint64_t>(length, 4096 / each));
      for (std::size_t i = 0; i < size && !reads; ++i) store(&piece[i * each], values[first + i]);
      transfer(piece.data(), size * each);
      if constexpr (reads) {
        values.reserve(values.size() + size, *meter);
        for (std::size_t i = 0; i < size && !meter->stopped(); ++i)
          values.push_back(word_at(&piece[i * each]) & unlimited >> (64 - 8 * each), *meter);
        meter->raise_if_stopped();
      }
    }
  }

  void finish() {
    seal();
    if constexpr (reads) {
      if (stream_.peek() != Stream::traits_type::eof())
        raise(checkpoint_error("the checkpoint is damaged: it goes on past its end"));
    } else if (!stream_.flush()) {
      raise(checkpoint_error("the checkpoint could not be written"));
    }
  }

 private:
  void transfer(std::uint8_t* bytes, std::size_t size) {
    char* const letters = reinterpret_cast<char*>(bytes);
    if constexpr (reads) {
      if (!stream_.read(letters, static_cast<std::ptrdiff_t>(size))) {
        raise(checkpoint_error(stream_.bad() ? "the checkpoint could not be read"
                                             : "the checkpoint is truncated"));
      }
    } else {
      stream_.write(letters, static_cast<std::ptrdiff_t>(size));
    }
    crc_ = crc32(crc_, {letters, size});
  }

  /// The CRC of all that came before. From version 3 on it leaves earlier CRCs out: one that runs
  /// on over another forgets what that covered.
  void seal() {
    const std::uint32_t expected = crc_;
    if (static_cast<std::uint32_t>(number(expected, 4)) != expected)
      raise(checkpoint_error("the checkpoint is damaged: its checksum is wrong"));
    if (version >= 3) crc_ = expected;
  }

  Stream& stream_;
  std::uint32_t crc_ = 0;
};

}  // namespace takeaway::detail
