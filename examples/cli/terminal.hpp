// Standard output and standard error, progress, and signals.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "commands.hpp"

namespace cli {

/// Output could not be written. The text is empty if the reader has merely gone away.
struct output_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using steady = std::chrono::steady_clock;
using seconds = std::chrono::duration<double>;

inline steady::time_point work_started = steady::now();
inline steady::time_point progress_shown;
inline bool progress_is_visible = false;
inline std::uint64_t last_heap = ta::unlimited;  ///< Progress tells the time left until this one.
inline std::uint64_t furthest_heap = 0;
inline volatile std::sig_atomic_t interrupt_came = 0;

inline void erase_progress() {
  if (progress_is_visible) std::fputs("\r\033[K", stderr);
  progress_is_visible = false;
}

inline std::uint64_t rounded(double number) {
  return static_cast<std::uint64_t>(std::round(number));
}

inline std::string duration_words(double time) {
  if (time < 120) return phrase("{} s", {rounded(time)});
  if (time < 120 * 60) return phrase("{} min", {rounded(time / 60)});
  if (time < 72 * 3600) return phrase("{} h", {rounded(time / 3600)});
  return phrase("{} days", {rounded(time / 86400)});
}

/// The heap, the rate and the time left. The rate is counted from the first heap that was shown,
/// which in a resumed run is not 0. A run that goes back over old heaps has no rate, and the count
/// starts afresh once it has passed its furthest heap.
inline std::string pace_words(std::uint64_t heap, steady::time_point now) {
  static std::uint64_t first_heap = 0;  // or 0 if the count is to start afresh
  static steady::time_point first_time;
  if (heap < furthest_heap || furthest_heap == 0) first_heap = 0;
  if (heap < furthest_heap) return phrase("back at heap {}", {heap});
  furthest_heap = heap;
  if (first_heap == 0) {
    first_heap = heap;
    first_time = now;
  }
  if (heap == first_heap) return phrase("heap {}", {heap});
  const double rate = static_cast<double>(heap - first_heap) / seconds(now - first_time).count();
  std::string words = rate < 1e7
                          ? phrase("heap {}, {} a second", {heap, rounded(rate)})
                          : phrase("heap {}, {} million a second", {heap, rounded(rate / 1e6)});
  if (last_heap == ta::unlimited || last_heap < heap) return words;
  return phrase("{}, {} left",
                {words, duration_words(static_cast<double>(last_heap - heap) / rate)});
}

[[noreturn]] inline void fail_to_write() {
  throw output_error(
      errno == EPIPE ? "" : phrase("cannot write the output: {}", {std::strerror(errno)}));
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

/// Shows progress once work has taken a second, if standard error is a terminal. Returns whether to
/// go on.
inline bool show_progress(const ta::progress& done) {
  using namespace std::chrono_literals;
  std::fflush(stdout);  // earlier answers should not wait for a hard question
  const steady::time_point now = steady::now();
  if (now - work_started >= 1s && now - progress_shown >= 200ms && isatty(STDERR_FILENO) != 0) {
    // Both would not fit on a line, and the heaps say more.
    const std::string how_far = done.heaps != 0
                                    ? pace_words(done.heaps, now)
                                    : phrase("{} million steps", {done.work / 1'000'000});
    const std::string time = duration_words(seconds(now - work_started).count());
    std::fprintf(stderr, "\r\033[Kworking: %s, %s", time.c_str(), how_far.c_str());
    progress_shown = now;
    progress_is_visible = true;
  }
  return interrupt_came == 0;
}

inline void restart_progress() {
  work_started = steady::now();
  furthest_heap = 0;
}

/// While they `are_caught`, Ctrl-C, SIGTERM and a closed terminal only set `interrupt_came`. A run
/// under nohup goes on ignoring the last.
inline void catch_interrupts(bool are_caught) {
  const auto handler = are_caught ? +[](int) { interrupt_came = 1; } : SIG_DFL;
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, handler);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) std::signal(SIGHUP, handler);
}

}  // namespace cli
