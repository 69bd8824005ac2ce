#pragma once

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>

#include "atomic_file.hpp"
#include "commands.hpp"
#include "takeaway/grundy.hpp"
#include "terminal.hpp"

namespace cli {

/// A stream of values that, given a --checkpoint, starts from it, and saves to it now and then and
/// however the run ends.
class saved_run {
 public:
  saved_run(const takeaway::any_heap_rule& rule, const request& asked)
      : path_(asked.checkpoint), stream_(resume(rule, watching(asked.settings))) {}
  saved_run(const saved_run&) = delete;
  saved_run& operator=(const saved_run&) = delete;

  takeaway::grundy_stream& stream() noexcept { return stream_; }

  /// Returns `ask(stream)`, or `interrupted`.
  template <class Ask>
  status run(Ask ask) {
    if (path_.empty()) return ask(stream_);
    catch_interrupts();
    if (!std::filesystem::exists(path_)) save();  // a bad path should not wait until the end
    const std::uint64_t had = stream_.last_heap();
    status result = interrupted;
    try {
      result = ask(stream_);
    } catch (const takeaway::cancelled&) {
      save();
      tell("interrupted; the heaps up to " + std::to_string(stream_.last_heap()) +
           " are saved in '" + path_ + "'");
      return interrupted;
    } catch (const takeaway::limit_error&) {
      save();
      throw;
    }
    if (stream_.last_heap() != had) save();
    release_interrupts();
    return result;
  }

 private:
  using clock = std::chrono::steady_clock;

  takeaway::grundy_stream resume(const takeaway::any_heap_rule& rule,
                                 const takeaway::settings& settings) const {
    if (!path_.empty() && descriptor_of(path_)) {
      throw takeaway::input_error("a checkpoint must be a file, but '" + path_ + "' is a stream");
    }
    std::error_code ignored;
    if (!std::filesystem::exists(path_, ignored)) return takeaway::grundy_stream(rule, settings);
    try {
      std::ifstream in(path_, std::ios::binary);
      if (!in) throw takeaway::checkpoint_error(std::strerror(errno));
      return takeaway::resume_stream(rule, in, settings);
    } catch (const takeaway::checkpoint_error& fault) {
      throw takeaway::checkpoint_error("cannot resume from '" + path_ + "': " + fault.what());
    }
  }

  takeaway::settings watching(takeaway::settings settings) {
    if (path_.empty()) return settings;
    settings.on_progress = [this](const takeaway::progress& done) {
      show_progress(done);
      if (clock::now() > next_save_) save();
      return !is_interrupted();
    };
    return settings;
  }

  /// Saving takes at most a twentieth of the time, and a long run waits longer between saves.
  void save() {
    const clock::time_point start = clock::now();
    replace_file(path_, [&](std::ostream& out) { takeaway::save_checkpoint(stream_, out); });
    const auto pause = std::clamp<clock::duration>((start - started_) / 8, least_pause, most_pause);
    next_save_ = start + std::max(pause, 20 * (clock::now() - start));
  }

  static constexpr std::chrono::seconds least_pause{5};
  static constexpr std::chrono::seconds most_pause{30};

  std::string path_;
  clock::time_point started_ = clock::now();
  clock::time_point next_save_ = started_ + least_pause;
  takeaway::grundy_stream stream_;
};

}  // namespace cli
