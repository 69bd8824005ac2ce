// Saves a stream, and reads it back: as a table while it has all its values, and after that as its
// windows, which is version 2 of the format. docs/performance.md has both.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <utility>
#include <vector>

#include "takeaway/tables/checkpoint.hpp"
#include "takeaway/tables/grundy_stream.hpp"

namespace takeaway {
namespace detail {

/// The checksum catches damage, but the methods index memory by these numbers, so they are checked
/// even though it is right.
TAKEAWAY_LAZY
bool is_coherent(const any_heap_rule& rule, const window_shape& shape, std::uint64_t spacing,
                 const std::vector<landmark>& marks) {
  constexpr std::size_t alignment = sequence_cursor<Lazy>::alignment;
  const std::size_t window = shape.window;
  const std::size_t stride = landmarks<Lazy>::stride_for(window);
  const colouring& colours = shape.colours;
  if (!std::has_single_bit(window) || window < alignment || window > marks.back().tail.size() ||
      !std::has_single_bit(spacing) || spacing < window || !std::has_single_bit(shape.ceiling)) {
    return false;
  }

  std::uint64_t largest = shape.ceiling - 1;
  std::size_t first_common = 0;
  if (const auto* set = rule.as<subtraction>()) {
    if (set->amounts().largest() >= window || shape.front.size() != 0 || colours.mask != 0)
      return false;
    largest = (std::min)(largest, set->amounts().count_up_to(unlimited));
    if (shape.ceiling > 2 * std::uint64_t{window}) return false;
  } else if (const octal_code* code = sparse_code_of(rule)) {
    const move_table moves(*code);
    const bool splits = !moves.splits.empty();
    if (shape.front.size() != window + alignment || moves.most_taken >= window / 2 ||
        shape.ceiling > 0x10000 || shape.front.ceiling() > shape.ceiling ||
        colours.mask >= shape.ceiling || (colours.mask != 0) != splits ||
        colours.by_heap > (splits && have_one_parity(moves.splits) ? 1U : 0U) ||
        colours.phase != (splits ? colours.by_heap & moves.splits[0] : 0)) {
      return false;
    }
    first_common = window / 2;
  } else {
    return false;
  }
  for (std::size_t heap = first_common; heap < shape.front.size(); ++heap) {
    if (!colours.is_common(static_cast<std::size_t>(shape.front[heap]), heap)) return false;
  }

  std::uint64_t previous = 0;
  for (const landmark& mark : marks) {
    const std::size_t size = mark.tail.size();
    if (size < window + stride ||
        mark.end < (std::max)(previous, std::uint64_t{size} + window + alignment) ||
        mark.end > unlimited / 4 || (mark.end - size) % alignment != 0) {
      return false;
    }
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint64_t value = mark.tail[i];
      if (value > largest || !colours.is_common(static_cast<std::size_t>(value), i)) return false;
    }
    previous = mark.end;
  }
  return true;
}

template <class Stream, class Lazy>
void write_windows(checkpoint_writer<Stream>& writer, const windowed_state<Lazy>& state,
                   const landmark& latest, const value_tally<Lazy>& tally) {
  const auto write_numbers = [&](std::initializer_list<std::uint64_t> numbers) {
    for (const std::uint64_t each : numbers) writer.number(each, 8);
  };
  const auto write_values = [&](const value_store& values) {
    write_numbers({values.width(), values.size()});
    writer.values(values);
  };
  const auto write_landmark = [&](const landmark& mark) {
    write_numbers({mark.end, mark.checksum});
    write_values(mark.tail);
  };
  const colouring& colours = state.shape.colours;
  const repeat found = state.found.value_or(repeat{});
  write_numbers({state.shape.window, colours.mask, colours.by_heap, colours.phase,
                 state.shape.ceiling, state.marks.spacing(), found.at, found.length,
                 state.marks.all().size(), tally.heaps, tally.largest, tally.largest_at,
                 tally.counts[0].size()});
  write_values(state.shape.front);
  for (const landmark& mark : state.marks.all()) write_landmark(mark);
  write_landmark(latest);
  for (std::size_t value = 0; value < tally.counts[0].size(); ++value) {
    for (std::size_t parity = 0; parity < 2; ++parity) {
      write_numbers(
          {static_cast<std::uint64_t>(tally.counts[parity][value]), tally.last_at[parity][value]});
    }
  }
}

template <class Stream, class Lazy>
void read_windows(checkpoint_reader<Stream>& reader, value_stream<Lazy>& stream, budget& meter) {
  const auto check = [](bool holds) {
    if (!holds) raise(checkpoint_error("the checkpoint is damaged: its windows make no sense"));
  };
  const auto number = [&](std::uint64_t most = unlimited) {
    const std::uint64_t read = reader.number(8);
    check(read <= most);
    return read;
  };
  const auto size = [&] { return static_cast<std::size_t>(number(~std::size_t{0})); };
  const auto values = [&] {
    const std::uint64_t width = number(8);
    check(std::has_single_bit(width));
    value_store read = reader.values(number(), static_cast<std::size_t>(width), meter);
    meter.set_held_elsewhere(meter.held_elsewhere() + read.bytes());
    return read;
  };

  window_shape shape{size(), {size(), size(), size()}, number(), {}};
  const std::uint64_t spacing = number();
  const repeat found{number(), number()};
  const std::uint64_t count = number(1024);
  value_tally<Lazy> tally{number(), number(), number()};
  const auto tallied = static_cast<std::size_t>(number(0x10000));
  shape.front = values();
  std::vector<landmark> marks;
  while (marks.size() <= count) marks.push_back({number(), number(), values()});
  for (auto& each : tally.counts) each.resize(tallied);
  for (auto& each : tally.last_at) each.resize(tallied);
  for (std::size_t i = 0; i < 2 * tallied; ++i) {
    tally.counts[i % 2][i / 2] = static_cast<std::int64_t>(number(unlimited >> 20));
    tally.last_at[i % 2][i / 2] = number();
  }
  reader.check_end();
  check(count > 0 && tallied > 1 && std::has_single_bit(tallied) &&
        is_coherent(stream.rule(), shape, spacing, marks));
  const landmark latest = std::move(marks.back());
  marks.pop_back();
  check(found.length == 0 ||
        (found.at >= marks.front().end && found.at <= latest.end && found.length <= latest.end));

  landmarks<Lazy> all(shape.window, spacing, std::move(marks));
  windowed_state<Lazy> state{std::move(shape), std::move(all)};
  if (found.length != 0) state.found = found;
  stream_access::run(stream).resume(std::move(state), latest, meter);
  meter.raise_if_stopped();
  stream_access::tally(stream) = std::move(tally);
}

}  // namespace detail

/// Writes all that a stream needs to go on. It may also be called from within `on_progress`.
/// Raises `checkpoint_error` if the writing fails.
template <class Lazy, class Traits>
void save_checkpoint(const detail::value_stream<Lazy>& stream,
                     std::basic_ostream<char, Traits>& out) {
  const auto& run = detail::stream_access::run(stream);
  if (!run.windowed()) return detail::save_values(stream.rule(), run.ahead().values(), out);
  detail::checkpoint_writer writer(out);
  writer.header({detail::windows_version, run.ahead().values().width(), run.ahead().end()},
                stream.rule());
  detail::write_windows(writer, *run.windowed(), run.ahead().save(),
                        detail::stream_access::tally(stream));
  writer.seal();
}

/// Reads the checkpoint of a stream or a table of `rule`, which must fill the rest of `in`.
/// Raises `checkpoint_error` with the cause if it is anything else.
template <class Traits, class Lazy = void>
detail::value_stream<Lazy> resume_stream(const any_heap_rule& rule,
                                         std::basic_istream<char, Traits>& in,
                                         const settings& chosen = {}) {
  detail::checkpoint_reader reader(in);
  const detail::checkpoint_header header = reader.header(rule);
  budget meter(chosen);
  if (header.version == detail::table_version) {
    return detail::stream_access::make<Lazy>(rule, chosen,
                                             detail::load_values(rule, reader, header, meter));
  }
  detail::value_stream<Lazy> stream(rule, chosen);
  detail::read_windows(reader, stream, meter);
  return stream;
}

}  // namespace takeaway
