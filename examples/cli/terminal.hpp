// Standard output, standard error and signals.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "commands.hpp"

namespace cli {

/// Output could not be written. The text is empty if the reader has merely gone away.
struct output_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using steady = std::chrono::steady_clock;

inline steady::time_point work_started = steady::now();
inline steady::time_point progress_shown;
inline bool progress_is_visible = false;
inline std::uint64_t last_heap = ta::unlimited;
inline std::uint64_t furthest_heap = 0;
inline volatile std::sig_atomic_t interrupt_came = 0;

inline void erase_progress() {
  if (progress_is_visible) std::fputs("\r\033[K", stderr);
  progress_is_visible = false;
}

inline std::string rounded(double number) { return std::to_string(std::llround(number)); }

inline std::string duration_words(double seconds) {
  if (seconds < 120) return rounded(seconds) + " s";
  if (seconds < 120 * 60) return rounded(seconds / 60) + " min";
  return seconds < 72 * 3600 ? rounded(seconds / 3600) + " h" : rounded(seconds / 86400) + " days";
}

/// The heap, the rate and the time left. The rate is counted from the first heap that was shown,
/// which in a resumed run is not 0. A run that goes back over old heaps has no rate, and the count
/// starts afresh once it has passed its furthest heap.
inline std::string pace_words(std::uint64_t heap, steady::time_point now) {
  static std::uint64_t first_heap = 0;
  static steady::time_point first_time;
  static bool went_back = false;
  if (heap < furthest_heap) {
    went_back = true;
    return ", back at heap " + std::to_string(heap);
  }
  const bool is_first = std::exchange(furthest_heap, heap) == 0;
  if (std::exchange(went_back, false) || is_first) {
    first_heap = heap;
    first_time = now;
  }
  std::string words = ", heap " + std::to_string(heap);
  if (heap == first_heap) return words;
  const double rate = static_cast<double>(heap - first_heap) /
                      std::chrono::duration<double>(now - first_time).count();
  const std::string pace = rate < 1e7 ? rounded(rate) : rounded(rate / 1e6) + " million";
  if (last_heap == ta::unlimited || last_heap < heap) return words + ", " + pace + " a second";
  return words + ", " + pace + " a second, " +
         duration_words(static_cast<double>(last_heap - heap) / rate) + " left";
}

[[noreturn]] inline void fail_to_write() {
  throw output_error(
      errno == EPIPE ? "" : std::string("cannot write the output: ") + std::strerror(errno));
}

/// These two throw `output_error`.
inline void print(std::string_view text) {
  erase_progress();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_write();
}

inline void flush() {
  erase_progress();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail_to_write();
}

/// A line on standard error, after all results so far.
inline void tell(std::string_view message) {
  erase_progress();
  std::fflush(stdout);  // a failure stays on record for `flush`
  std::fprintf(stderr, "takeaway: %s\n", std::string(message).c_str());
}

/// How to get past a limit.
inline std::string advice(ta::resource spent) {
  return spent == ta::resource::work ? "raise the limit with --max-work, as in --max-work 1e11"
                                     : "raise the limit with --max-memory, as in --max-memory 4G";
}

/// The message of `stop`, and how to get past the limit if a higher one could help.
inline std::string with_advice(const ta::limit_error& stop) {
  const std::string said = stop.what();
  return said.ends_with(budget::beyond_reach) ? said : said + "; " + advice(stop.spent());
}

/// `text` in an ANSI colour if standard output is a terminal and NO_COLOR is not set.
inline std::string coloured(std::string_view text, int colour) {
  const char* no_colour = std::getenv("NO_COLOR");
  if (isatty(STDOUT_FILENO) == 0 || (no_colour != nullptr && *no_colour != '\0')) {
    return std::string(text);
  }
  return "\033[" + std::to_string(colour) + 'm' + std::string(text) + "\033[0m";
}

/// Shows progress once work has taken a second, if standard error is a terminal.
inline void show_progress(const ta::progress& done) {
  using namespace std::chrono_literals;
  std::fflush(stdout);  // earlier answers should not wait for a hard question
  const steady::time_point now = steady::now();
  if (now - work_started < 1s || now - progress_shown < 200ms || isatty(STDERR_FILENO) == 0) return;
  // Both would not fit on a line, and the heaps say more.
  const std::string how_far = done.heaps != 0
                                  ? pace_words(done.heaps, now)
                                  : ", " + std::to_string(done.work / 1'000'000) + " million steps";
  const std::string time =
      duration_words(std::chrono::duration<double>(now - work_started).count());
  std::fprintf(stderr, "\r\033[Kworking: %s%s", time.c_str(), how_far.c_str());
  progress_shown = now;
  progress_is_visible = true;
}

inline void restart_progress() {
  work_started = steady::now();
  furthest_heap = 0;
}

/// Makes the progress line tell the time left until this heap, unless it is `unlimited`.
inline void expect_heaps(std::uint64_t last) { last_heap = last; }

/// While they `are_caught`, Ctrl-C, SIGTERM and a closed terminal only set `interrupt_came`. A run
/// under nohup goes on ignoring the last.
inline void catch_interrupts(bool are_caught) {
  const auto handler = are_caught ? +[](int) { interrupt_came = 1; } : SIG_DFL;
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, handler);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) std::signal(SIGHUP, handler);
}

}  // namespace cli
