// Standard output, standard error and signals.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "takeaway/base/errors.hpp"
#include "takeaway/base/settings.hpp"

namespace cli {

/// Output could not be written. The text is empty if the reader has merely gone away.
struct output_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// These two throw `output_error`.
void print(std::string_view text);
void flush();

/// A line on standard error, after all results so far.
void tell(std::string_view message);

/// How to get past a limit.
std::string advice(takeaway::resource spent);

/// The message of `stop`, and how to get past the limit if a higher one could help.
std::string with_advice(const takeaway::limit_error& stop);

/// `text` in an ANSI colour if standard output is a terminal and NO_COLOR is not set.
std::string coloured(std::string_view text, int colour);

/// Shows progress once work has taken a second, if standard error is a terminal.
void show_progress(const takeaway::progress& done);
void restart_progress();

/// Makes the progress line tell the time left until this heap, unless it is `unlimited`.
void expect_heaps(std::uint64_t last);

/// Between these two, Ctrl-C and SIGTERM only make `is_interrupted` true.
void catch_interrupts();
void release_interrupts();
bool is_interrupted();

}  // namespace cli
