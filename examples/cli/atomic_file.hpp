#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>

#include "terminal.hpp"

namespace cli {

/// Replaces the file at `path` by what `write` produces, or else leaves it as it was. The new file
/// is whole and on the disk before it takes the old one's name. Throws `output_error`.
inline void replace_file(const std::string& path, const std::function<void(std::ostream&)>& write) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const bool is_device = fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
  const std::string target =
      fs::is_symlink(path, ignored) && !is_device ? fs::weakly_canonical(path).string() : path;
  const std::string draft = is_device ? target : target + ".partial";
  const auto check = [&](bool good) {
    if (good) return;
    const std::string cause = std::strerror(errno);
    if (!is_device) fs::remove(draft, ignored);
    throw output_error("cannot write '" + path + "': " + cause);
  };

  std::ofstream out(draft, std::ios::binary);
  check(out.is_open());
  try {
    write(out);
  } catch (const takeaway::checkpoint_error&) {
    check(out.good());
    throw;
  }
  out.close();
  check(out.good());
  if (is_device) return;
  const int descriptor = open(draft.c_str(), O_WRONLY);
  const bool synced = descriptor >= 0 && fsync(descriptor) == 0;
  if (descriptor >= 0) close(descriptor);
  check(synced && std::rename(draft.c_str(), target.c_str()) == 0);
}

}  // namespace cli
