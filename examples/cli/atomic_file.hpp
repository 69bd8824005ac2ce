// Writing a file without harming it or any other.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <streambuf>
#include <string>

#include "terminal.hpp"

namespace cli {

using file_writer = std::function<void(std::ostream&)>;

/// `path` and each path that its symbolic links lead to in turn, until `stop` is true of one.
inline std::filesystem::path follow_links(
    std::filesystem::path path,
    const std::function<bool(const std::filesystem::path&)>& stop = {}) {
  constexpr int most_links = 40;
  for (int links = 0; links < most_links && !(stop && stop(path)); ++links) {
    std::error_code no_link;
    const std::filesystem::path next = std::filesystem::read_symlink(path, no_link);
    if (no_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

/// Whether writing to one path would write to the other. Neither has to exist.
inline bool is_same_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const auto resolved = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(follow_links(path), ignored), ignored);
  };
  return fs::equivalent(a, b, ignored) || (!resolved(a).empty() && resolved(a) == resolved(b));
}

/// The descriptor that `path` names, as /dev/stdout and /dev/fd/3 do, or that standard output or
/// standard error already has open on it.
inline std::optional<int> descriptor_of(const std::string& path) {
  const auto is_descriptor = [](const std::filesystem::path& each) {
    std::error_code ignored;
    return std::filesystem::equivalent(each.parent_path(), "/dev/fd", ignored);
  };
  if (const std::filesystem::path last = follow_links(path, is_descriptor); is_descriptor(last)) {
    const std::string name = last.filename().string();
    int number = -1;
    std::from_chars(name.data(), name.data() + name.size(), number);
    return number;
  }
  struct stat named{};
  struct stat opened{};
  for (const int number : {STDOUT_FILENO, STDERR_FILENO}) {
    if (stat(path.c_str(), &named) == 0 && fstat(number, &opened) == 0 &&
        named.st_dev == opened.st_dev && named.st_ino == opened.st_ino) {
      return number;
    }
  }
  return std::nullopt;
}

/// Owns a descriptor, and turns each failure into an `output_error` about `path`.
class open_file : std::streambuf {
 public:
  open_file(int descriptor, std::string path) : descriptor_(descriptor), path_(std::move(path)) {
    check(descriptor >= 0);
  }
  open_file(const open_file&) = delete;
  open_file& operator=(const open_file&) = delete;
  ~open_file() override { close(descriptor_); }

  int descriptor() const noexcept { return descriptor_; }

  void check(bool succeeded) const {
    if (succeeded) return;
    const std::string cause = std::strerror(errno);
    throw output_error("cannot write '" + path_ + "': " + cause);
  }

  void fill(const file_writer& write) {
    std::ostream out(this);
    out.exceptions(std::ios::badbit);  // so that our error passes through the stream
    write(out);
  }

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    for (std::streamsize done = 0; done < count;) {
      const ssize_t more = write(descriptor_, bytes + done, static_cast<std::size_t>(count - done));
      check(more >= 0 || errno == EINTR);
      if (more > 0) done += more;
    }
    return count;
  }

  int_type overflow(int_type code) override {
    const char byte = traits_type::to_char_type(code);
    if (code != traits_type::eof()) xsputn(&byte, 1);
    return traits_type::not_eof(code);
  }

  int descriptor_;
  std::string path_;
};

/// Writes a draft under a name that no file has, and renames it once it is whole and on the disk.
/// `old` describes the file that it replaces, if there is one.
inline void replace_by_draft(const std::string& path, const struct stat* old,
                             const file_writer& write) {
  const std::filesystem::path target = follow_links(path);
  const std::filesystem::path folder = target.has_parent_path() ? target.parent_path() : ".";
  std::filesystem::path draft;
  int descriptor = -1;
  for (int attempt = 0; descriptor < 0 && (attempt == 0 || errno == EEXIST); ++attempt) {
    draft = folder / (".takeaway-" + std::to_string(getpid()) + '-' + std::to_string(attempt));
    descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL, old != nullptr ? 0600 : 0666);
  }
  open_file file(descriptor, path);
  try {
    file.fill(write);
    if (old != nullptr) {
      // Only root may keep another's ownership. Another group must not inherit the old one's
      // rights.
      const bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                              fchown(descriptor, static_cast<uid_t>(-1), old->st_gid) == 0;
      file.check(fchmod(descriptor, old->st_mode & (same_group ? 07777 : 0707)) == 0);
    }
    file.check(fsync(descriptor) == 0 && std::rename(draft.c_str(), target.c_str()) == 0);
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
  // The new name is on the disk only once its folder is. Not every folder can be read or synced.
  if (const int entries = open(folder.c_str(), O_RDONLY); entries >= 0) {
    const open_file synced(entries, path);
    synced.check(fsync(entries) == 0 || errno == EINVAL || errno == ENOTSUP);
  }
}

/// Replaces the file at `path` by what `write` produces, with the same mode, or else leaves it as
/// it was. A device, a pipe or an open descriptor is written as a stream. Throws `output_error`.
inline void replace_file(const std::string& path, const file_writer& write) {
  if (const std::optional<int> stream = descriptor_of(path)) {
    flush();
    return open_file(dup(*stream), path).fill(write);
  }
  struct stat old{};
  if (stat(path.c_str(), &old) != 0 && errno == ENOENT)
    return replace_by_draft(path, nullptr, write);
  open_file existing(open(path.c_str(), O_WRONLY), path);  // which refuses a read-only file
  S_ISREG(old.st_mode) ? replace_by_draft(path, &old, write) : existing.fill(write);
}

}  // namespace cli
