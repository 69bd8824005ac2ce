// Saves a table or a stream, and reads it back. docs/performance.md has the formats.
//
// A CRC catches damage. But the generators index memory by what they are given, and a rule may have
// changed under its name, so what is read is also checked against the rule.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takeaway/base/amounts.hpp"
#include "takeaway/tables/grundy_stream.hpp"

namespace takeaway {
namespace detail {

inline constexpr std::string_view checkpoint_magic = "TAKEAWAY";
inline constexpr std::uint64_t checkpoint_version = 3;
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

TAKEAWAY_LAZY
void require_sense(bool holds) {
  if (!holds) raise(checkpoint_error("the checkpoint is damaged: its numbers make no sense"));
}

/// `Stream` is an ostream. The reader has the same members, so one function lists the fields for
/// both.
template <class Stream>
class checkpoint_writer {
 public:
  checkpoint_writer(Stream& out, const any_heap_rule& rule, std::size_t width, std::uint64_t heaps,
                    std::uint64_t version = checkpoint_version)
      : out_(&out), pending_(checkpoint_magic) {
    number(version, 4);
    text(checkpoint_name(rule));
    number(width, 1);
    number(heaps, 8);
    seal();
  }

  void number(std::uint64_t value, std::size_t width) {
    for (std::size_t i = 0; i < width; ++i) pending_ += static_cast<char>(value >> (8 * i));
    if (pending_.size() >= checkpoint_chunk) flush();
  }
  void numbers(const auto&... each) { (number(static_cast<std::uint64_t>(each), 8), ...); }

  void text(const std::string& bytes) {
    number(bytes.size(), 4);
    pending_ += bytes;
  }

  void list(const value_store& values, std::size_t first, std::size_t end) {
    numbers(values.width(), end - first);
    for (std::size_t i = first; i < end; ++i) number(values[i], values.width());
  }
  void list(const value_store& values) { list(values, 0, values.size()); }

  /// Writes the CRC of all that came before. It leaves earlier CRCs out: one that runs on over
  /// another forgets what that covered.
  void seal() {
    flush();
    const std::uint32_t crc = crc_;
    number(crc, 4);
    flush();
    crc_ = crc;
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
  /// Reads the header. What follows is kept within the memory limit of `meter`.
  checkpoint_reader(Stream& in, const any_heap_rule& rule, budget& meter)
      : in_(&in), meter_(&meter) {
    if (!checkpoint_magic.starts_with(some_bytes(checkpoint_magic.size()))) {
      raise(checkpoint_error("this is not a checkpoint"));
    }
    version_ = number(4);
    if (version_ == 0 || version_ > checkpoint_version) {
      raise(checkpoint_error("the checkpoint has format version " + std::to_string(version_) +
                             ", which this release cannot read"));
    }
    const std::string name = text();
    width_ = number(1);
    heaps_ = number(8);
    check_seal();
    if (name != checkpoint_name(rule)) {
      raise(checkpoint_error("the checkpoint is for the rule " + in_quotes(name) + ", not " +
                             in_quotes(rule.name())));
    }
  }

  std::uint64_t version() const noexcept { return version_; }
  std::uint64_t heaps() const noexcept { return heaps_; }

  std::uint64_t count(std::uint64_t most) {
    const std::uint64_t read = number(8);
    require_sense(read <= most);
    return read;
  }
  template <class... Number>
  void numbers(Number&... each) {
    ((each = static_cast<Number>(count((std::numeric_limits<Number>::max)()))), ...);
  }

  std::string text() { return bytes(static_cast<std::size_t>(number(4))); }

  void list(value_store& values) {
    const std::uint64_t width = number(8);
    values = list_of(width, number(8));
  }

  /// The list whose width and length the header gave.
  void table(value_store& values) { values = list_of(width_, heaps_); }

  void check_end() {
    check_seal();
    if (!some_bytes(1).empty()) {
      raise(checkpoint_error("the checkpoint is damaged: it goes on past its end"));
    }
  }

 private:
  /// Up to `count` read. They are read in chunks, so a false count cannot exhaust the memory.
  std::string some_bytes(std::size_t count) {
    std::string read;
    while (read.size() < count && in_->good()) {
      const std::size_t had = read.size();
      read.resize(had + (std::min)(count - had, checkpoint_chunk));
      in_->read(&read[had], static_cast<std::ptrdiff_t>(read.size() - had));
      read.resize(had + static_cast<std::size_t>(in_->gcount()));
    }
    if (in_->bad()) raise(checkpoint_error("the checkpoint could not be read"));
    crc_ = crc32(crc_, read);
    return read;
  }

  std::string bytes(std::size_t count) {
    std::string read = some_bytes(count);
    if (read.size() < count) raise(checkpoint_error("the checkpoint is truncated"));
    return read;
  }

  static std::uint64_t little_endian(const char* first, std::size_t width) noexcept {
    std::uint64_t value = 0;
    while (width-- > 0) value = value << 8 | static_cast<std::uint8_t>(first[width]);
    return value;
  }
  std::uint64_t number(std::size_t width) { return little_endian(bytes(width).data(), width); }

  value_store list_of(std::uint64_t width, std::uint64_t length) {
    require_sense(width <= 8 && std::has_single_bit(width));
    const auto each = static_cast<std::size_t>(width);
    value_store all;
    std::vector<std::uint64_t> chunk;
    while (all.size() < length) {
      chunk.resize(static_cast<std::size_t>(std::min<std::uint64_t>(length - all.size(), 4096)));
      const std::string read = bytes(chunk.size() * each);
      for (std::size_t i = 0; i < chunk.size(); ++i)
        chunk[i] = little_endian(&read[i * each], each);
      if (all.reserve(all.size() + chunk.size(), *meter_))
        all.append(chunk.data(), chunk.size(), *meter_);
      meter_->raise_if_stopped();
    }
    return all;
  }

  void check_seal() {
    const std::uint32_t expected = crc_;
    if (number(4) != expected) {
      raise(checkpoint_error("the checkpoint is damaged: its checksum is wrong"));
    }
    if (version_ >= 3) crc_ = expected;
  }

  Stream* in_;
  budget* meter_;
  std::uint32_t crc_ = 0;
  std::uint64_t version_ = 0;
  std::uint64_t width_ = 0;
  std::uint64_t heaps_ = 0;
};

/// The body of a checkpoint. It is the one friend of tables and streams.
struct stored_work {
  template <class Stream>
  static void write(const grundy_table& table, Stream& out) {
    const value_store& values = table.sequence_.values;
    checkpoint_writer file(out, table.rule(), values.width(), values.size());
    file.text(meaning_of<deferred<void, Stream>>(table.rule()));
    file.numbers(0);
    file.list(values);
    file.seal();
  }

  template <class Lazy, class Stream>
  static void write(const value_stream<Lazy>& stream, Stream& out) {
    // While progress is reported, a table has values that its cursor has not yet taken in.
    const value_store& values = stream.runs_.front().ahead().values();
    checkpoint_writer file(out, stream.rule(), values.width(),
                           stream.is_windowed() ? stream.last_heap() + 1 : values.size());
    file.text(meaning_of<Lazy>(stream.rule()));
    file.numbers(stream.runs_.size());
    for (const long_run<Lazy>& run : stream.runs_) {
      file.numbers(run.policy_.least_window);
      for (const auto* cursor : {&run.ahead_, &run.behind_, &run.later_}) {
        shape_fields(file, cursor->shape_);
        file.list(cursor->values(), 0,
                  cursor->window() == 0 ? cursor->values().size() : cursor->shape_.front);
        if (cursor->window() == 0) continue;
        // The others may still need all that they have at hand.
        const std::uint64_t first = cursor == &run.ahead_ ? cursor->tail_start(cursor->window())
                                                          : cursor->dropped_ + cursor->shape_.front;
        file.numbers(cursor->end(), cursor->checksum());
        file.list(cursor->values(), cursor->place_of(first), cursor->place_of(cursor->end()));
      }
      file.numbers(run.marks_.spacing(), run.found_.at, run.found_.length, run.marks_.all().size());
      for (const landmark& mark : run.marks_.all()) landmark_fields(file, mark);
      file.list(run.round_);
      file.numbers(run.comparisons_.size());
      for (const auto& each : run.comparisons_) comparison_fields(file, each);
    }
    for (const partial_checksum& each : stream.checksums_) file.numbers(each.heaps, each.sum);
    for (const value_tally<Lazy>& tally : stream.tallies_) {
      file.numbers(tally.heaps, tally.largest, tally.largest_at, tally.counts[0].size());
      count_fields(file, tally);
    }
    file.seal();
  }

  template <class Lazy, class Stream>
  static value_stream<Lazy> read(const any_heap_rule& rule, Stream& in, const settings& chosen) {
    value_stream<Lazy> stream(rule, chosen);
    // Opening is no question: it has no work limit, and no progress to report.
    const settings quiet{.max_bytes = chosen.max_bytes, .kernel = chosen.kernel};
    budget meter(quiet, unlimited, stream.book_);
    checkpoint_reader file(in, rule, meter);
    // Version 1 is a table, which has no runs, and version 2 is one run.
    const std::string meaning = file.version() >= 3 ? file.text() : meaning_of<Lazy>(rule);
    const std::uint64_t runs = file.version() >= 3 ? file.count(2) : file.version() - 1;
    long_run<Lazy>& first = stream.runs_.front();
    if (runs == 0) {
      value_store values;
      file.version() == 1 ? file.table(values) : file.list(values);
      first.ahead_ = sequence_cursor<Lazy>(rule, first.kernel_, std::move(values));
    } else if (file.version() == 2) {
      read_version_2(file, first, stream.tallies_[0], meter);
    } else {
      if (runs == 2) stream.runs_.push_back(first.successor());
      for (long_run<Lazy>& run : stream.runs_) read_run(file, run, meter);
      for (partial_checksum& each : stream.checksums_) file.numbers(each.heaps, each.sum);
      for (value_tally<Lazy>& tally : stream.tallies_) {
        file.numbers(tally.heaps, tally.largest, tally.largest_at);
        read_counts(file, tally, file.count(unlimited), meter);
      }
    }
    file.check_end();
    if (meaning != meaning_of<Lazy>(rule)) reject_rule(rule);
    require_sense(file.heaps() == stream.last_heap() + 1 && (runs < 2 || stream.is_windowed()));
    for (const long_run<Lazy>& run : stream.runs_) check_sense(run, stream.facts_);
    compare_with_rule(stream.runs_.front().ahead_, stream.facts_, meter);
    return stream;
  }

  template <class Lazy>
  static void look_for_period(value_stream<Lazy>& stream) {
    budget meter(stream.settings_, stream.settings_.max_work, stream.book_);
    if (stream.seeks_period()) stream.runs_.back().look_for_period(meter);
  }

  template <class Lazy>
  static grundy_table table_of(value_stream<Lazy> stream) {
    grundy_table table(stream.rule());
    table.sequence_.values = std::move(stream.runs_.front().ahead_.held_.values);
    return table;
  }

 private:
  static void shape_fields(auto& file, auto& shape) {
    file.numbers(shape.window, shape.colours.mask, shape.colours.by_heap, shape.colours.phase,
                 shape.ceiling);
  }
  static void landmark_fields(auto& file, auto& mark) {
    file.numbers(mark.end, mark.checksum);
    file.list(mark.tail);
  }
  static void comparison_fields(auto& file, auto& each) {
    file.numbers(each.first, each.end, each.shift, each.next, each.after_last);
  }
  static void count_fields(auto& file, auto& tally, std::size_t first_value = 0) {
    for (std::size_t i = 2 * first_value; i < 2 * tally.counts[0].size(); ++i) {
      file.numbers(tally.counts[i % 2][i / 2], tally.last_at[i % 2][i / 2]);
    }
  }

  /// What a name does not fix: the built-in game that a user's rule is, or the start of its
  /// formula.
  template <class Lazy>
  static std::string meaning_of(const any_heap_rule& rule) {
    std::string name = rule.visit([](const auto& form) -> std::string { return form.name(); });
    if (!name.empty() || !facts_of<Lazy>(rule).has_formula) return name;
    std::array<std::uint64_t, 256> values{};
    fill_by_formula<Lazy>(rule, 0, values);
    return std::to_string(
        add_to_checksum(0, std::span<const std::uint64_t>(values), kernel::scalar));
  }

  TAKEAWAY_LAZY
  [[noreturn]] static void reject_rule(const any_heap_rule& rule) {
    raise(checkpoint_error("the checkpoint has the name " + in_quotes(rule.name()) +
                           ", but not the values of that rule as it is now"));
  }

  static void read_counts(auto& file, auto& tally, std::uint64_t values, budget& meter) {
    require_sense(values > 1 && std::has_single_bit(values));
    // They grow as they are read, so a false number cannot exhaust the memory.
    for (std::size_t read = 0; read < values; read = tally.counts[0].size()) {
      if (!tally.count_below(std::max<std::size_t>(2 * read, 2), meter)) meter.raise_if_stopped();
      count_fields(file, tally, read);
    }
    std::uint64_t heaps = 0;
    for (const auto& counts : tally.counts) {
      for (const std::int64_t each : counts)
        heaps = saturating_sum(heaps, static_cast<std::uint64_t>(each));
    }
    require_sense(heaps <= tally.heaps && tally.heaps <= unlimited / 4);
  }

  static void read_landmarks(auto& file, auto& run, std::size_t window, std::uint64_t spacing,
                             std::uint64_t count) {
    std::vector<landmark> marks(static_cast<std::size_t>(count));
    for (landmark& mark : marks) landmark_fields(file, mark);
    run.marks_ = {window, spacing, std::move(marks)};
  }

  static void read_window(auto& file, auto& cursor, window_shape shape, const value_store& front,
                          budget& meter) {
    landmark here;
    landmark_fields(file, here);
    shape.front = front.size();
    require_sense(std::has_single_bit(shape.ceiling) &&
                  here.end >= front.size() + here.tail.size());
    if (!cursor.stand_at(here, shape, front, meter)) meter.raise_if_stopped();
  }

  template <class Lazy>
  static void read_run(auto& file, long_run<Lazy>& run, budget& meter) {
    file.numbers(run.policy_.least_window);
    for (auto* cursor : {&run.ahead_, &run.behind_, &run.later_}) {
      window_shape shape;
      value_store first_values;
      shape_fields(file, shape);
      file.list(first_values);
      if (shape.window != 0) {
        read_window(file, *cursor, shape, first_values, meter);
      } else {
        *cursor = sequence_cursor<Lazy>(run.rule_, run.kernel_, std::move(first_values));
      }
    }
    const std::uint64_t spacing = file.count(unlimited);
    file.numbers(run.found_.at, run.found_.length);
    read_landmarks(file, run, run.window(), spacing, file.count(1024));
    file.list(run.round_);
    run.comparisons_.resize(static_cast<std::size_t>(file.count(1024)));
    for (auto& each : run.comparisons_) comparison_fields(file, each);
  }

  static void read_version_2(auto& file, auto& run, auto& tally, budget& meter) {
    window_shape shape;
    shape_fields(file, shape);
    const std::uint64_t spacing = file.count(unlimited);
    file.numbers(run.found_.at, run.found_.length);
    const std::uint64_t marks = file.count(1024);
    file.numbers(tally.heaps, tally.largest, tally.largest_at);
    const std::uint64_t values = file.count(0x10000);
    value_store front;
    file.list(front);
    require_sense(shape.window != 0);
    read_landmarks(file, run, shape.window, spacing, marks);
    read_window(file, run.ahead_, shape, front, meter);
    read_counts(file, tally, values, meter);
  }

  template <class Lazy>
  static void check_sense(const long_run<Lazy>& run, const value_facts& facts) {
    const std::size_t window = run.window();
    require_sense(std::has_single_bit(run.policy_.least_window) &&
                  run.policy_.least_window >= gap_alignment);
    for (const auto* cursor : {&run.ahead_, &run.behind_, &run.later_}) {
      require_sense(cursor->window() == 0 || cursor->window() == window);
      cursor->window() == 0 ? check_table(cursor->values(), facts) : check_window(*cursor, facts);
    }
    const std::vector<landmark>& marks = run.marks_.all();
    require_sense(marks.empty() == (window == 0) &&
                  run.found_.length <= (window == 0 ? 0 : run.ahead_.end()));
    if (window == 0) return;
    require_sense(std::has_single_bit(run.marks_.spacing()) && run.marks_.spacing() >= window);
    require_sense(run.found_.length == 0 ||
                  (run.found_.at >= marks.front().end && run.found_.at <= run.ahead_.end()));
    std::uint64_t previous = 0;
    for (const landmark& mark : marks) {
      require_sense(mark.end >= std::exchange(previous, mark.end) && mark.end <= run.ahead_.end());
      check_tail(mark.tail, 0, mark.end, run.ahead_.shape_, facts);
    }
  }

  /// A value cannot exceed the number of moves, on which the kernels rely.
  TAKEAWAY_LAZY
  static void check_table(const value_store& values, const value_facts& facts) {
    for (std::size_t heap = 0; heap < values.size(); ++heap) {
      const std::uint64_t most = facts.amounts ? std::min<std::uint64_t>(heap, *facts.amounts)
                                 : facts.code || heap == 0
                                     ? saturating_product(saturating_product(heap, heap), heap)
                                     : unlimited;
      if (most >= values.ceiling()) return;
      if (values[heap] <= most) continue;
      raise(checkpoint_error("the checkpoint is damaged: heap " + std::to_string(heap) +
                             " cannot have the value that it gives"));
    }
  }

  /// Whether the rule's generator can work in this window.
  template <class Lazy>
  static void check_window(const sequence_cursor<Lazy>& cursor, const value_facts& facts) {
    const auto& [window, colours, ceiling, front] = cursor.shape_;
    require_sense(std::has_single_bit(window) && window >= gap_alignment &&
                  window <= cursor.values().size() && cursor.values().ceiling() <= ceiling);
    if (const auto largest = generator_of<Lazy>(cursor.rule_)->reach(true)) {
      require_sense(*largest < window && front == 0 && colours.mask == 0 && ceiling / 2 <= window);
    } else {
      require_sense(facts.code && octal_methods<Lazy>::may_be_sparse(*facts.code));
      const move_table moves(*facts.code);
      const bool splits = !moves.splits.empty();
      require_sense(front == window + gap_alignment && moves.most_taken < window / 2 &&
                    ceiling <= 0x10000 && colours.mask < ceiling && (colours.mask != 0) == splits &&
                    colours.by_heap <= (splits && have_one_parity(moves.splits) ? 1U : 0U) &&
                    colours.phase == (splits ? colours.by_heap & moves.splits[0] : 0));
    }
    for (std::size_t heap = window / 2; heap < front; ++heap) {
      require_sense(colours.is_common(static_cast<std::size_t>(cursor.values()[heap]), heap));
    }
    check_tail(cursor.values(), front, cursor.end(), cursor.shape_, facts);
  }

  /// The tail is the values from place `first` on, and ends at heap `end`.
  TAKEAWAY_LAZY
  static void check_tail(const value_store& values, std::size_t first, std::uint64_t end,
                         const window_shape& shape, const value_facts& facts) {
    const std::uint64_t size = values.size() - first;
    require_sense(size >= shape.window + stride_for(shape.window) && end <= unlimited / 4 &&
                  end >= size + shape.window + gap_alignment && (end - size) % gap_alignment == 0);
    const std::uint64_t largest = (std::min)(shape.ceiling - 1, facts.amounts.value_or(unlimited));
    for (std::size_t i = first; i < values.size(); ++i) {
      require_sense(values[i] <= largest &&
                    shape.colours.is_common(static_cast<std::size_t>(values[i]), i));
    }
  }

  /// Computes the first values and the last ones again, each within a moment's work. A rule that
  /// only lists its moves can start anywhere, so it gets as many heaps as that work allows, in an
  /// order that spreads them evenly.
  template <class Lazy>
  static void compare_with_rule(sequence_cursor<Lazy>& cursor, const value_facts& facts,
                                budget& meter) {
    value_store& values = cursor.held_.values;
    const std::size_t size = values.size();
    const auto briefly = [&](auto task) {
      meter.try_within(20'000'000 + 2 * std::uint64_t{size}, task);
      meter.resume_after(resource::memory);
      cursor.rest();
    };
    const auto compute_again = [&](value_store& all, std::size_t first, std::size_t end) {
      value_store stored;
      if (!meter.charge(price::allocation) || !stored.append(all, first, end, meter)) return false;
      const std::size_t after = all.size() - end;
      all.erase(first, all.size() - first);
      const bool finished = cursor.source().extend(all, end, meter);
      for (std::size_t i = first; i < all.size(); ++i) {
        if (all[i] != stored[i - first]) reject_rule(cursor.rule_);
      }
      all.append(stored, all.size() - first, stored.size(), meter);
      all.commit(after);
      return finished;
    };
    briefly([&] {
      value_store start;
      start.append(values, 0,
                   std::min<std::size_t>(cursor.window() == 0 ? size : cursor.shape_.front, 1024),
                   meter);
      if (start.size() > 1) compute_again(start, 1, start.size());
    });
    briefly([&] {
      if (size > 64 && cursor.prepare(meter)) compute_again(values, size - 64, size);
    });
    if (facts.amounts || facts.code || size == 1) return;
    briefly([&] {
      constexpr double golden_section = 0.618033988749895;
      auto leap = static_cast<std::size_t>(golden_section * static_cast<double>(size));
      while (common_factor(leap, size) != 1) ++leap;
      for (std::size_t heap = leap % size; heap != 0 && compute_again(values, heap, heap + 1);) {
        heap = (heap + leap) % size;
      }
    });
  }
};

}  // namespace detail

/// Writes the table's computed values to a binary stream. Raises `checkpoint_error` if that fails.
template <class Traits>
void save_checkpoint(const grundy_table& table, std::basic_ostream<char, Traits>& out) {
  detail::stored_work::write(table, out);
}

/// Writes all that a stream needs to go on. It may also be called from within `on_progress`.
template <class Lazy, class Traits>
void save_checkpoint(const detail::value_stream<Lazy>& stream,
                     std::basic_ostream<char, Traits>& out) {
  detail::stored_work::write(stream, out);
}

/// Reads the checkpoint of a stream or a table of `rule`, which must fill the rest of `in`.
/// Raises `checkpoint_error` with the cause if it is anything else.
template <class Traits, class Lazy = void>
detail::value_stream<Lazy> resume_stream(const any_heap_rule& rule,
                                         std::basic_istream<char, Traits>& in,
                                         const settings& chosen = {}) {
  detail::value_stream<Lazy> stream = detail::stored_work::read<Lazy>(rule, in, chosen);
  detail::stored_work::look_for_period(stream);
  return stream;
}

/// The same for a checkpoint that has every value. Give the result to a `grundy_builder` to go on.
template <class Traits, class Lazy = void>
grundy_table load_checkpoint(const any_heap_rule& rule, std::basic_istream<char, Traits>& in,
                             const settings& chosen = {}) {
  detail::value_stream<Lazy> stream = detail::stored_work::read<Lazy>(rule, in, chosen);
  if (stream.is_windowed()) {
    detail::raise(
        checkpoint_error("the checkpoint holds windows and no table: open it with resume_stream"));
  }
  return grundy_builder(detail::stored_work::table_of(std::move(stream)), chosen).table();
}

}  // namespace takeaway
