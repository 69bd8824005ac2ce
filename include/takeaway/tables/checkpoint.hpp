// Saves a table or a stream, and reads it back. docs/performance.md has the formats.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>
#include <utility>

#include "takeaway/tables/checkpoint_checks.hpp"
#include "takeaway/tables/grundy_stream.hpp"

namespace takeaway {
namespace detail {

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
    if (meaning != meaning_of<Lazy>(rule)) reject_changed_rule(rule);
    for (long_run<Lazy>& run : stream.runs_) restore_run(run, stream.facts_, meter);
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

  static void stream_fields(auto& file, auto& stream) {
    for (auto& run : stream.runs_) {
      file.numbers(run.policy.least_window);
      for (auto* cursor : {&run.ahead, &run.behind, &run.later}) {
        const window_shape& shape = cursor->shape;
        shape_fields(file, cursor->shape);
        file.list(cursor->held.values, 0, shape.window == 0 ? SIZE_MAX : shape.front);
        if (shape.window == 0) continue;
        // The others may still need all that they have at hand.
        const bool leads = cursor == &run.ahead;
        tail_fields(file, *cursor, leads ? cursor->tail_start(shape.window) : cursor->oldest());
      }
      file.numbers(run.marks.spacing, run.found.start, run.found.length);
      for (auto& mark : file.sized(run.marks.all)) landmark_fields(file, mark);
      file.list(run.round.values);
      for (auto& each : file.sized(run.comparisons))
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
    file.numbers(run.marks.spacing, run.found.start, run.found.length);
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
