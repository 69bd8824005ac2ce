// A stream of values that, given a --checkpoint, starts from it, and saves to it now and then and
// however the run ends.
#pragma once

#include <algorithm>
#include <chrono>

#include "atomic_file.hpp"
#include "takeaway/grundy.hpp"

namespace cli {

class saved_run {
 public:
  saved_run(const ta::any_heap_rule& rule, const request& asked)
      : path_(asked.checkpoint), stream_(resume(rule, asked.settings)) {
    if (file_ && !fs::exists(path_)) save();  // a bad path should not wait until the end
  }
  saved_run(const saved_run&) = delete;
  saved_run& operator=(const saved_run&) = delete;

  ta::grundy_stream& stream() noexcept { return stream_; }

  /// Calls `ask(stream)`, which returns whether it found its answer. An interrupt throws
  /// `cancelled`.
  void run(const std::function<bool(ta::grundy_stream&)>& ask) {
    const std::uint64_t had = stream_.last_heap();
    bool is_answered = false;
    try {
      is_answered = ask(stream_);
    } catch (const std::runtime_error&) {  // a limit, an interrupt, or output that failed
      save();
      if (interrupt_came != 0) {
        tell(phrase("interrupted; the heaps up to {} are saved in '{}'",
                    {stream_.last_heap(), path_}));
      }
      throw;
    }
    // An unfinished question may have got further with no new heap.
    if (!is_answered || stream_.last_heap() != had) save();
    if (file_) catch_interrupts(false);
  }

 private:
  ta::grundy_stream resume(const ta::any_heap_rule& rule, ta::settings settings) {
    if (path_.empty()) return ta::grundy_stream(rule, settings);
    if (is_stream(path_)) refuse("a checkpoint must be a file, but '{}' is a stream", {path_});
    file_.emplace(path_);
    catch_interrupts(true);
    settings.on_progress = [this](const ta::progress& done) {
      if (steady::now() > next_save_) save();
      return show_progress(done);
    };
    std::ifstream in(path_, std::ios::binary);
    if (!in && errno == ENOENT) return ta::grundy_stream(rule, settings);
    try {
      if (!in) throw ta::checkpoint_error(std::strerror(errno));
      return ta::resume_stream(rule, in, settings);
    } catch (const ta::checkpoint_error& fault) {
      refuse("cannot resume from '{}': {}", {path_, fault.what()});
    }
  }

  /// Saving takes at most a twentieth of the time, and a long run waits longer between saves.
  void save() {
    if (!file_) return;
    const steady::time_point start = steady::now();
    file_->replace([&](std::ostream& out) { ta::save_checkpoint(stream_, out); });
    const auto pause =
        std::clamp<steady::duration>((start - started_) / 8, least_pause, most_pause);
    next_save_ = start + std::max(pause, 20 * (steady::now() - start));
  }

  static constexpr std::chrono::seconds least_pause{5};
  static constexpr std::chrono::seconds most_pause{30};

  std::string path_;
  std::optional<held_file> file_;
  steady::time_point started_ = steady::now();
  steady::time_point next_save_ = started_ + least_pause;
  ta::grundy_stream stream_;
};

}  // namespace cli
