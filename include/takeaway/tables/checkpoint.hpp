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
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takeaway/base/amounts.hpp"
#include "takeaway/tables/grundy_stream.hpp"

namespace takeaway {
namespace detail {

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

/// The body of a checkpoint. It is the one friend of tables and streams.
struct stored_work {
  template <class Stream>
  static void write(const grundy_table& table, Stream& out) {
    const value_store& values = table.sequence_.values;
    checkpoint_file file(out, values.width(), values.size());
    file.header(table.rule());
    file.text(meaning_of<deferred<void, Stream>>(table.rule()));
    file.number(0);
    file.list(values);
    file.finish();
  }

  template <class Lazy, class Stream>
  static void write(const value_stream<Lazy>& stream, Stream& out) {
    // While progress is reported, a table has values that its cursor has not yet taken in.
    const value_store& values = stream.runs_.front().ahead.held.values;
    checkpoint_file file(out, values.width(),
                         stream.is_windowed() ? stream.last_heap() + 1 : values.size());
    file.header(stream.rule());
    file.text(meaning_of<Lazy>(stream.rule()));
    file.number(stream.runs_.size());
    stream_fields(file, stream);
    file.finish();
  }

  template <class Lazy, class Stream>
  static value_stream<Lazy> read(const any_heap_rule& rule, Stream& in, const settings& chosen,
                                 bool seeks_period) {
    value_stream<Lazy> stream(rule, chosen);
    // Opening is no question: it has no work limit, and no progress to report.
    const settings quiet{.max_bytes = chosen.max_bytes, .kernel = chosen.kernel};
    budget meter(quiet, unlimited, stream.book_);
    checkpoint_file file(in, meter);
    file.header(rule);
    // Version 1 is a table, which has no runs, and version 2 is one run.
    const std::string meaning = file.version >= 3 ? file.text("") : meaning_of<Lazy>(rule);
    const std::uint64_t runs = file.version >= 3 ? file.at_most(0U, 2U) : file.version - 1;
    if (runs == 2) stream.runs_.emplace_back(rule, window_policy{});
    sequence_cursor<Lazy>& ahead = stream.runs_.front().ahead = {rule};
    if (file.version == 1) {
      file.items(ahead.held.values, 0, file.heaps, file.width);
    } else if (file.version == 2) {
      read_version_2(file, stream.runs_.front(), stream.tallies_[0]);
    } else {
      runs == 0 ? file.list(ahead.held.values) : stream_fields(file, stream);
    }
    file.finish();
    if (meaning != meaning_of<Lazy>(rule)) reject_rule(rule);
    for (long_run<Lazy>& run : stream.runs_) restore(run, stream.facts_, meter);
    require_sense(file.heaps == ahead.end && ahead.end != 0 && (runs < 2 || stream.is_windowed()));
    compare_with_rule(ahead, stream.facts_, meter);
    budget question(chosen, chosen.max_work, stream.book_);
    if (seeks_period && stream.seeks_period()) stream.runs_.back().ahead.look_for_period(question);
    return stream;
  }

  template <class Lazy>
  static grundy_table table_of(value_stream<Lazy> stream) {
    grundy_table table(stream.rule());
    table.sequence_.values = std::move(stream.runs_.front().ahead.held.values);
    return table;
  }

 private:
  /// What a name does not fix: the built-in game that a user's rule is, or the start of its
  /// formula.
  template <class Lazy>
  static std::string meaning_of(const any_heap_rule& rule) {
    std::string name = rule.visit([](const auto& form) -> std::string { return form.name(); });
    if (!name.empty() || !facts_of<Lazy>(rule).has_formula) return name;
    std::array<std::uint64_t, 256> values{};
    work_out<Lazy>(rule, {}, 0, values);
    return std::to_string(
        add_to_checksum(0, std::span<const std::uint64_t>(values), kernel::scalar));
  }

  TAKEAWAY_LAZY
  [[noreturn]] static void reject_rule(const any_heap_rule& rule) {
    raise(checkpoint_error("the checkpoint has the name " + in_quotes(rule.name()) +
                           ", but not the values of that rule as it is now"));
  }

  static void stream_fields(auto& file, auto& stream) {
    for (auto& run : stream.runs_) {
      file.numbers(run.policy.least_window);
      for (auto* cursor : {&run.ahead, &run.behind_, &run.later_}) {
        const window_shape& shape = cursor->shape;
        shape_fields(file, cursor->shape);
        file.list(cursor->held.values, 0, shape.window == 0 ? SIZE_MAX : shape.front);
        if (shape.window == 0) continue;
        // The others may still need all that they have at hand.
        const bool leads = cursor == &run.ahead;
        tail_fields(file, *cursor, leads ? cursor->tail_start(shape.window) : cursor->oldest());
      }
      file.numbers(run.marks.spacing, run.found_.start, run.found_.length);
      for (auto& mark : file.sized(run.marks.all)) landmark_fields(file, mark);
      file.list(run.round_.values);
      for (auto& each : file.sized(run.comparisons_))
        file.numbers(each.first, each.end, each.shift, each.next, each.after_last);
    }
    for (auto& each : stream.checksums_) file.numbers(each.heaps, each.sum);
    for (auto& tally : stream.tallies_) {
      file.numbers(tally.heaps, tally.largest, tally.largest_at);
      count_fields(file, tally, file.number(tally.entries.size() / 2));
    }
  }

  static void read_version_2(auto& file, auto& run, auto& tally) {
    shape_fields(file, run.ahead.shape);
    file.numbers(run.marks.spacing, run.found_.start, run.found_.length);
    file.sized(run.marks.all);
    file.numbers(tally.heaps, tally.largest, tally.largest_at);
    const std::uint64_t values = file.at_most(0U, 0x10000U);
    file.list(run.ahead.held.values);
    require_sense(run.window() != 0);
    for (landmark& mark : run.marks.all) landmark_fields(file, mark);
    tail_fields(file, run.ahead, 0);
    count_fields(file, tally, values);
  }

  static void shape_fields(auto& file, auto& shape) {
    file.numbers(shape.window, shape.colours.mask, shape.colours.by_heap, shape.colours.phase,
                 shape.ceiling);
  }

  static void landmark_fields(auto& file, auto& mark) {
    file.numbers(mark.end, mark.checksum);
    file.list(mark.tail);
  }

  /// As a landmark, with the values from heap `first` on.
  template <class File>
  static void tail_fields(File& file, auto& cursor, std::uint64_t first) {
    if constexpr (File::reads) cursor.shape.front = cursor.held.values.size();
    file.numbers(cursor.end, cursor.checksum);
    file.list(cursor.held.values, cursor.place_of(first), cursor.place_of(cursor.end));
  }

  template <class File>
  static void count_fields(File& file, auto& tally, std::uint64_t values) {
    std::uint64_t heaps = 0;
    for (std::size_t i = 0; i / 2 < values; ++i) {
      // They grow as they are read, so a false number cannot exhaust the memory.
      if constexpr (File::reads) {
        if (i == tally.entries.size() && !tally.count_below(i, *file.meter))
          file.meter->raise_if_stopped();
      }
      file.numbers(tally.entries[i].count, tally.entries[i].last_at);
      heaps = saturating_sum(heaps, tally.entries[i].count);
    }
    require_sense(values == tally.entries.size() / 2 && heaps <= tally.heaps &&
                  tally.heaps <= unlimited / 4);
  }

  /// Checks a run that was read, and works out what the file leaves out.
  template <class Lazy>
  static void restore(long_run<Lazy>& run, const value_facts& facts, budget& meter) {
    const std::size_t window = run.window();
    for (auto* cursor : {&run.ahead, &run.behind_, &run.later_}) {
      require_sense(cursor->shape.window == 0 || cursor->shape.window == window);
      if (cursor->shape.window != 0) {
        restore_window(*cursor, facts, meter);
      } else {
        cursor->shape = {};
        cursor->take_in(meter);
        check_values(cursor->held.values, 0, cursor->held.values.size(), 0, cursor->shape, facts);
      }
    }
    const std::vector<landmark>& marks = run.marks.all;
    const std::uint64_t end = run.ahead.end;
    require_sense(is_window(run.policy.least_window) && marks.empty() == (window == 0) &&
                  run.found_.length <= (window == 0 ? 0 : end));
    if (window == 0) return;
    require_sense(std::has_single_bit(run.marks.spacing) && run.marks.spacing >= window);
    require_sense(run.found_.length == 0 ||
                  (run.found_.start >= marks.front().end && run.found_.start <= end));
    for (std::uint64_t previous = 0; const landmark& mark : marks) {
      require_sense(mark.end >= std::exchange(previous, mark.end) && mark.end <= end);
      check_tail(mark.tail, 0, mark.end, run.ahead.shape, facts);
    }
  }

  static bool is_window(std::size_t heaps) noexcept {
    return std::has_single_bit(heaps) && heaps >= gap_alignment;
  }

  /// Checks the values from place `first` up to `end`, the first being that of `heap`. They must be
  /// common, and none can exceed the number of moves, on which the kernels rely.
  TAKEAWAY_LAZY
  static void check_values(const value_store& values, std::size_t first, std::size_t end,
                           std::uint64_t heap, const window_shape& shape,
                           const value_facts& facts) {
    for (; first < end; ++first, ++heap) {
      const std::uint64_t most = facts.amounts ? (std::min)(heap, *facts.amounts)
                                 : facts.code || heap == 0
                                     ? saturating_product(saturating_product(heap, heap), heap)
                                     : unlimited;
      if (shape.window == 0 && most >= values.ceiling()) return;
      const std::uint64_t value = values[first];
      if (value > most || value >= shape.ceiling ||
          !shape.colours.is_common(static_cast<std::size_t>(value), first)) {
        raise(checkpoint_error("the checkpoint is damaged: heap " + std::to_string(heap) +
                               " cannot have the value that it gives"));
      }
    }
  }

  /// The rule's generator must be able to work in this window.
  template <class Lazy>
  static void restore_window(sequence_cursor<Lazy>& cursor, const value_facts& facts,
                             budget& meter) {
    const auto& [window, colours, ceiling, front] = cursor.shape;
    value_store& values = cursor.held.values;
    require_sense(is_window(window) && window <= values.size() && values.size() <= cursor.end &&
                  std::has_single_bit(ceiling) && values.ceiling() <= ceiling);
    if (const auto largest = generator_of<Lazy>(cursor.rule)->reach(true)) {
      require_sense(*largest < window && front == 0 && colours.mask == 0 && ceiling / 2 <= window);
    } else {
      require_sense(facts.code && may_be_sparse(*facts.code));
      const sparse_space moves(*facts.code);
      const auto parity = moves.splits.empty() ? std::nullopt : shared_parity(moves.splits);
      require_sense(front == window + gap_alignment && moves.most_taken < window / 2 &&
                    ceiling <= 0x10000 && colours.mask < ceiling &&
                    (colours.mask == 0) == moves.splits.empty() &&
                    colours.by_heap <= (parity ? 1U : 0U) &&
                    colours.phase == (colours.by_heap & parity.value_or(0)));
    }
    check_values(values, window / 2, front, window / 2, cursor.shape, facts);
    check_tail(values, front, cursor.end, cursor.shape, facts);
    cursor.dropped = cursor.end - values.size();
    if (!values.admit(ceiling - 1, meter)) meter.raise_if_stopped();
  }

  /// The tail is the values from place `first` on, and ends at heap `end`.
  TAKEAWAY_LAZY
  static void check_tail(const value_store& values, std::size_t first, std::uint64_t end,
                         const window_shape& shape, const value_facts& facts) {
    const std::uint64_t size = values.size() - first;
    require_sense(size >= shape.window + stride_for(shape.window) && end <= unlimited / 4 &&
                  end >= size + shape.window + gap_alignment && (end - size) % gap_alignment == 0);
    check_values(values, first, values.size(), end - size, shape, facts);
  }

  /// Computes the first values and the last ones again, each within a moment's work. A rule that
  /// only lists its moves can start anywhere, so it gets as many heaps as that work allows, in an
  /// order that spreads them evenly.
  template <class Lazy>
  static void compare_with_rule(sequence_cursor<Lazy>& cursor, const value_facts& facts,
                                budget& meter) {
    value_store& values = cursor.held.values;
    const std::size_t size = values.size();
    const auto briefly = [&](auto task) {
      meter.try_within(20'000'000 + 2 * std::uint64_t{size}, task);
      meter.resume_after(resource::memory);
      cursor.working.reset();
    };
    const auto compute_again = [&](generator& source, std::size_t first, std::size_t end) {
      value_store stored;
      if (!meter.charge(price::allocation) || !stored.append(values, first, end, meter))
        return false;
      values.erase(first, size - first);
      const bool finished = source.extend(values, end, meter);
      for (std::size_t i = first; i < values.size(); ++i) {
        if (values[i] != stored[i - first]) reject_rule(cursor.rule);
      }
      values.append(stored, values.size() - first, stored.size(), meter);
      values.commit(size - end);
      return finished;
    };
    briefly([&] {
      const std::size_t first_values = cursor.shape.window == 0 ? size : cursor.shape.front;
      const std::size_t end = std::min<std::size_t>(first_values, 1024);
      if (end > 1) compute_again(*generator_of<Lazy>(cursor.rule), 1, end);
    });
    briefly([&] {
      if (size > 64) compute_again(cursor.source(), size - 64, size);
    });
    if (facts.amounts || facts.code || size == 1) return;
    briefly([&] {
      constexpr double golden_section = 0.618033988749895;
      auto leap = static_cast<std::size_t>(golden_section * static_cast<double>(size));
      while (common_factor(leap, size) != 1) ++leap;
      for (std::size_t heap = leap % size;
           heap != 0 && compute_again(cursor.source(), heap, heap + 1);) {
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
  return detail::stored_work::read<Lazy>(rule, in, chosen, true);
}

/// The same for a checkpoint that has every value. Give the result to a `grundy_builder` to go on.
template <class Traits, class Lazy = void>
grundy_table load_checkpoint(const any_heap_rule& rule, std::basic_istream<char, Traits>& in,
                             const settings& chosen = {}) {
  detail::value_stream<Lazy> stream = detail::stored_work::read<Lazy>(rule, in, chosen, false);
  if (stream.is_windowed()) {
    detail::raise(
        checkpoint_error("the checkpoint holds windows and no table: open it with resume_stream"));
  }
  return grundy_builder(detail::stored_work::table_of(std::move(stream)), chosen).table();
}

}  // namespace takeaway
