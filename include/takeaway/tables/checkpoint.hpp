// Saves a table to a stream, and reads it back. docs/performance.md has the format.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "takeaway/tables/grundy_table.hpp"

namespace takeaway {
namespace detail {

inline constexpr std::string_view checkpoint_magic = "TAKEAWAY";
inline constexpr std::uint64_t table_version = 1;
inline constexpr std::uint64_t windows_version = 2;
inline constexpr std::size_t checkpoint_chunk = 1 << 16;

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
std::string checkpoint_name(const any_heap_rule& rule) {
  std::string name = rule.name();
  if (name.empty()) raise(checkpoint_error("a rule needs a name() to have a checkpoint"));
  return name;
}

struct checkpoint_header {
  std::uint64_t version;
  std::size_t width;    ///< The bytes in a value.
  std::uint64_t count;  ///< The heaps that are solved.
};

template <class Stream>
class checkpoint_writer {
 public:
  explicit checkpoint_writer(Stream& out) : out_(&out) {}

  void header(const checkpoint_header& fields, const any_heap_rule& rule) {
    const std::string name = checkpoint_name(rule);
    pending_ += checkpoint_magic;
    number(fields.version, 4);
    number(name.size(), 4);
    pending_ += name;
    number(fields.width, 1);
    number(fields.count, 8);
    seal();
  }

  void values(const value_store& all) {
    for (std::size_t i = 0; i < all.size(); ++i) number(all[i], all.width());
  }

  void number(std::uint64_t value, std::size_t width) {
    for (std::size_t i = 0; i < width; ++i) pending_ += static_cast<char>(value >> (8 * i));
    if (pending_.size() >= checkpoint_chunk) flush();
  }

  /// Writes the checksum of all that came before.
  void seal() {
    flush();
    number(crc_, 4);
    flush();
    if (!out_->flush()) raise(checkpoint_error("the checkpoint could not be written"));
  }

 private:
  void flush() {
    crc_ = crc32(crc_, pending_);
    out_->write(pending_.data(), static_cast<std::ptrdiff_t>(pending_.size()));
    pending_.clear();
  }

  Stream* out_;
  std::string pending_;
  std::uint32_t crc_ = 0;
};

template <class Stream>
class checkpoint_reader {
 public:
  explicit checkpoint_reader(Stream& in) : in_(&in) {}

  checkpoint_header header(const any_heap_rule& rule) {
    if (!checkpoint_magic.starts_with(some_text(checkpoint_magic.size()))) {
      raise(checkpoint_error("this is not a checkpoint"));
    }
    const std::uint64_t version = number(4);
    if (version != table_version && version != windows_version) {
      raise(checkpoint_error("the checkpoint has format version " + std::to_string(version) +
                             ", which this release cannot read"));
    }
    const std::string name = text(static_cast<std::size_t>(number(4)));
    const checkpoint_header fields{version, static_cast<std::size_t>(number(1)), number(8)};
    check_seal();
    if (name != checkpoint_name(rule)) {
      raise(checkpoint_error("the checkpoint is for the rule " + in_quotes(name) + ", not " +
                             in_quotes(rule.name())));
    }
    if (fields.width > 8 || !std::has_single_bit(fields.width) || fields.count == 0) {
      raise(checkpoint_error("the checkpoint is damaged: its header makes no sense"));
    }
    return fields;
  }

  std::uint64_t number(std::size_t width) { return numbers(1, width)[0]; }

  value_store values(std::uint64_t count, std::size_t width, budget& meter) {
    value_store all;
    while (all.size() < count) {
      const std::uint64_t more = std::min<std::uint64_t>(count - all.size(), checkpoint_chunk);
      const std::vector<std::uint64_t> chunk = numbers(static_cast<std::size_t>(more), width);
      if (all.reserve(all.size() + more, meter)) all.append(chunk.data(), chunk.size(), meter);
      meter.raise_if_stopped();
    }
    return all;
  }

  void check_end() {
    check_seal();
    if (!some_text(1).empty()) {
      raise(checkpoint_error("the checkpoint is damaged: it goes on past its end"));
    }
  }

 private:
  /// Up to `count` bytes. They are read in chunks, so a false count cannot exhaust the memory.
  std::string some_text(std::size_t count) {
    std::string bytes;
    while (bytes.size() < count && in_->good()) {
      const std::size_t had = bytes.size();
      bytes.resize(had + (std::min)(count - had, checkpoint_chunk));
      in_->read(&bytes[had], static_cast<std::ptrdiff_t>(bytes.size() - had));
      bytes.resize(had + static_cast<std::size_t>(in_->gcount()));
    }
    if (in_->bad()) raise(checkpoint_error("the checkpoint could not be read"));
    crc_ = crc32(crc_, bytes);
    return bytes;
  }

  std::string text(std::size_t count) {
    std::string bytes = some_text(count);
    if (bytes.size() < count) raise(checkpoint_error("the checkpoint is truncated"));
    return bytes;
  }

  std::vector<std::uint64_t> numbers(std::size_t count, std::size_t width) {
    const std::string bytes = text(count * width);
    std::vector<std::uint64_t> values(count);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t byte = width; byte-- > 0;) {
        values[i] = values[i] << 8 | static_cast<std::uint8_t>(bytes[i * width + byte]);
      }
    }
    return values;
  }

  void check_seal() {
    const std::uint32_t expected = crc_;
    if (number(4) != expected) {
      raise(checkpoint_error("the checkpoint is damaged: its checksum is wrong"));
    }
  }

  Stream* in_;
  std::uint32_t crc_ = 0;
};

/// A value cannot exceed the number of moves. The kernels rely on that, so it is checked even
/// though the checksum is right.
TAKEAWAY_LAZY
void check_plausible(const any_heap_rule& rule, const value_store& values) {
  const auto* set = rule.as<subtraction>();
  const std::uint64_t amounts = set != nullptr ? set->amounts().count_up_to(unlimited) : unlimited;
  const bool one_move_an_amount = is_subtraction_game(rule);
  for (std::size_t heap = 0; heap < values.size(); ++heap) {
    const std::uint64_t cube = saturating_product(saturating_product(heap, heap), heap);
    const std::uint64_t most = one_move_an_amount ? std::min<std::uint64_t>(heap, amounts) : cube;
    if (values[heap] > most && (heap == 0 || (rule.as<user_rule>() == nullptr &&
                                              rule.as<solved_user_rule>() == nullptr))) {
      raise(checkpoint_error("the checkpoint is damaged: heap " + std::to_string(heap) +
                             " cannot have the value that it gives"));
    }
  }
}

template <class Stream>
void save_values(const any_heap_rule& rule, const value_store& values, Stream& out) {
  checkpoint_writer writer(out);
  writer.header({table_version, values.width(), values.size()}, rule);
  writer.values(values);
  writer.seal();
}

template <class Stream>
value_store load_values(const any_heap_rule& rule, checkpoint_reader<Stream>& reader,
                        const checkpoint_header& header, budget& meter) {
  value_store values = reader.values(header.count, header.width, meter);
  reader.check_end();
  check_plausible(rule, values);
  return values;
}

}  // namespace detail

/// Writes the table's computed values to a binary stream. Raises `checkpoint_error` if that fails.
template <class Traits>
void save_checkpoint(const grundy_table& table, std::basic_ostream<char, Traits>& out) {
  detail::save_values(table.rule(), detail::table_access::values(table), out);
}

/// Reads a checkpoint of `rule`, which must fill the rest of the stream. Raises `checkpoint_error`
/// with the cause if it is anything else. Give the result to a `grundy_builder` to go on.
template <class Traits>
grundy_table load_checkpoint(const any_heap_rule& rule, std::basic_istream<char, Traits>& in,
                             const settings& chosen = {}) {
  detail::checkpoint_reader reader(in);
  const detail::checkpoint_header header = reader.header(rule);
  if (header.version != detail::table_version) {
    detail::raise(checkpoint_error(
        "the checkpoint has format version 2, which holds no table: open it with resume_stream"));
  }
  budget meter(chosen);
  detail::value_store values = detail::load_values(rule, reader, header, meter);
  return grundy_builder(detail::table_access::make(rule, std::move(values)), chosen).table();
}

}  // namespace takeaway
