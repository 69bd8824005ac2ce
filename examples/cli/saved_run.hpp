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
  saved_run(const takeaway::any_heap_rule& rule, const request& asked)
      : path_(asked.checkpoint), stream_(resume(rule, asked.settings)) {
    if (file_ && !fs::exists(path_)) save();  // a bad path should not wait until the end
  }
  saved_run(const saved_run&) = delete;
  saved_run& operator=(const saved_run&) = delete;

  takeaway::grundy_stream& stream() noexcept { return stream_; }

  /// Returns `ask(stream)`, or `interrupted`.
  template <class Ask>
  status run(Ask ask) {
    if (!file_) return ask(stream_);
    const std::uint64_t had = stream_.last_heap();
    status result = interrupted;
    try {
      result = ask(stream_);
    } catch (const takeaway::cancelled&) {
      save();
      tell("interrupted; the heaps up to " + std::to_string(stream_.last_heap()) +
           " are saved in '" + path_ + "'");
      return interrupted;
    } catch (const std::runtime_error&) {  // a limit, or output that failed
      save();
      throw;
    }
    // An unfinished question may have got further with no new heap.
    if (result != answered || stream_.last_heap() != had) save();
    release_interrupts();
    return result;
  }

 private:
  takeaway::grundy_stream resume(const takeaway::any_heap_rule& rule, takeaway::settings settings) {
    if (path_.empty()) return takeaway::grundy_stream(rule, settings);
    if (is_stream(path_)) {
      throw takeaway::input_error("a checkpoint must be a file, but '" + path_ + "' is a stream");
    }
    file_.emplace(path_);
    catch_interrupts();
    settings.on_progress = [this](const takeaway::progress& done) {
      show_progress(done);
      if (steady::now() > next_save_) save();
      return !is_interrupted();
    };
    std::ifstream in(path_, std::ios::binary);
    if (!in && errno == ENOENT) return takeaway::grundy_stream(rule, settings);
    try {
      if (!in) throw takeaway::checkpoint_error(std::strerror(errno));
      return takeaway::resume_stream(rule, in, settings);
    } catch (const takeaway::checkpoint_error& fault) {
      throw takeaway::checkpoint_error("cannot resume from '" + path_ + "': " + fault.what());
    }
  }

  /// Saving takes at most a twentieth of the time, and a long run waits longer between saves.
  void save() {
    const steady::time_point start = steady::now();
    file_->replace([&](std::ostream& out) { takeaway::save_checkpoint(stream_, out); });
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
  takeaway::grundy_stream stream_;
};

}  // namespace cli
