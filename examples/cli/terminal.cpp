#include "terminal.hpp"

#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace cli {
namespace {

using steady = std::chrono::steady_clock;

steady::time_point work_started = steady::now();
steady::time_point progress_shown;
bool progress_is_visible = false;
volatile std::sig_atomic_t interrupt_came = 0;

void erase_progress() {
  if (progress_is_visible) std::fputs("\r\033[K", stderr);
  progress_is_visible = false;
}

[[noreturn]] void fail_to_write() {
  throw output_error(
      errno == EPIPE ? "" : std::string("cannot write the output: ") + std::strerror(errno));
}

}  // namespace

void print(std::string_view text) {
  erase_progress();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_write();
}

void flush() {
  erase_progress();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail_to_write();
}

void tell(std::string_view message) {
  erase_progress();
  std::fflush(stdout);  // a failure stays on record for `flush`
  std::fprintf(stderr, "takeaway: %s\n", std::string(message).c_str());
}

std::string advice(takeaway::resource spent) {
  return spent == takeaway::resource::work
             ? "raise the limit with --max-work, as in --max-work 1e11"
             : "raise the limit with --max-memory, as in --max-memory 4G";
}

std::string coloured(std::string_view text, int colour) {
  const char* no_colour = std::getenv("NO_COLOR");
  if (isatty(STDOUT_FILENO) == 0 || (no_colour != nullptr && *no_colour != '\0')) {
    return std::string(text);
  }
  return "\033[" + std::to_string(colour) + 'm' + std::string(text) + "\033[0m";
}

void show_progress(const takeaway::progress& done) {
  using namespace std::chrono_literals;
  const steady::time_point now = steady::now();
  if (now - work_started < 1s || now - progress_shown < 200ms || isatty(STDERR_FILENO) == 0) return;
  const std::string heaps = done.heaps == 0 ? "" : ", heap " + std::to_string(done.heaps);
  std::fprintf(stderr, "\r\033[Kworking: %.0f s, %.1f billion steps%s",
               std::chrono::duration<double>(now - work_started).count(),
               static_cast<double>(done.work) / 1e9, heaps.c_str());
  progress_shown = now;
  progress_is_visible = true;
}

void restart_progress() { work_started = steady::now(); }

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { interrupt_came = 1; });
}

void release_interrupts() {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
}

bool is_interrupted() { return interrupt_came != 0; }

}  // namespace cli
