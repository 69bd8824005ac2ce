// Writing a file without harming it or any other.
#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#if defined(__linux__)
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <copyfile.h>
#endif

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "terminal.hpp"

namespace cli {

namespace fs = std::filesystem;
using file_writer = std::function<void(std::ostream&)>;

inline bool is_descriptor(const fs::path& path) {
  std::error_code ignored;
  return fs::equivalent(path.parent_path(), "/dev/fd", ignored);
}

/// Where the symbolic links from `path` end, or reach a descriptor.
inline fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  for (int links = 0; links < most_links && !is_descriptor(path); ++links) {
    std::error_code no_link;
    const fs::path next = fs::read_symlink(path, no_link);
    if (no_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

inline bool names(const fs::path& path, int descriptor) {
  struct stat named{};
  struct stat opened{};
  return stat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 &&
         named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

/// The descriptor that `path` names, as /dev/stdout and /dev/fd/3 do, or that standard output or
/// standard error already has open on it.
inline std::optional<int> descriptor_of(const std::string& path) {
  if (const fs::path last = follow_links(path); is_descriptor(last)) {
    int number = -1;
    const std::string name = last.filename().string();
    std::from_chars(name.data(), name.data() + name.size(), number);
    return number;
  }
  for (const int number : {STDOUT_FILENO, STDERR_FILENO}) {
    if (names(path, number)) return number;
  }
  return std::nullopt;
}

/// Whether it is a device, a pipe or an open descriptor, which cannot be replaced.
inline bool is_stream(const std::string& path) {
  std::error_code ignored;
  return descriptor_of(path) || fs::is_other(path, ignored);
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
    if (!succeeded)
      throw output_error(phrase("cannot write '{}': {}", {path_, std::strerror(errno)}));
  }

  void fill(const file_writer& write) {
    std::ostream out(this);
    out.exceptions(std::ios::badbit);  // so that our error passes through the stream
    write(out);
  }

  /// Waits until it is on the disk. On macOS `fsync` only hands it to the drive.
  bool sync_to_disk() const noexcept {
#if defined(F_FULLFSYNC)
    if (fcntl(descriptor_, F_FULLFSYNC) == 0) return true;
#endif
    return fsync(descriptor_) == 0;
  }

  /// Gives it the owner, the access control list and the mode of the file that `old` has open.
  void take_rights_of(int old) const {
    struct stat was{};
    check(fstat(old, &was) == 0);
    // Only root may keep another's ownership. Another group must not inherit the old one's rights.
    const bool same_group = fchown(descriptor_, was.st_uid, was.st_gid) == 0 ||
                            fchown(descriptor_, static_cast<uid_t>(-1), was.st_gid) == 0;
#if defined(__linux__)
    const char* const name = "system.posix_acl_access";
    std::string list(1 << 16, '\0');
    const ssize_t size = fgetxattr(old, name, list.data(), list.size());
    if (size < 0) fremovexattr(descriptor_, name);  // it may have one from its folder
    check(size < 0 ||
          fsetxattr(descriptor_, name, list.data(), static_cast<std::size_t>(size), 0) == 0);
#elif defined(__APPLE__)
    check(fcopyfile(old, descriptor_, nullptr, COPYFILE_ACL) == 0 || errno == ENOTSUP);
#endif
    check(fchmod(descriptor_, was.st_mode & (same_group ? 07777 : 0707)) == 0);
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

  int descriptor_;
  std::string path_;
};

/// A file that only this run may replace for as long as this lives. It holds a lock on the file,
/// and on each draft before that takes the file's place.
class held_file {
 public:
  /// Throws `input_error` if another run holds it. It need not exist.
  explicit held_file(const std::string& path) : path_(path), target_(follow_links(path)) {
    current_ = lock(target_, open(target_.c_str(), O_RDONLY));
    // A draft that nobody holds was left by a run that was killed.
    if (const auto stale = lock(draft_, open(draft_.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK)))
      unlink(draft_.c_str());
  }

  /// Replaces it by what `write` produces, with the same rights, or else leaves it as it was.
  void replace(const file_writer& write) {
    const int created = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL, current_ ? 0600 : 0666);
    std::unique_ptr<open_file> draft = lock(draft_, created, true);
    try {
      const bool exists = access(target_.c_str(), F_OK) == 0 || errno != ENOENT;
      draft->check(!exists || access(target_.c_str(), R_OK | W_OK) == 0);
      if (exists && !(current_ && names(target_, current_->descriptor()))) refuse();
      if (current_) draft->take_rights_of(current_->descriptor());
      draft->fill(write);
      draft->check(draft->sync_to_disk() && std::rename(draft_.c_str(), target_.c_str()) == 0);
    } catch (...) {
      unlink(draft_.c_str());
      throw;
    }
    current_ = std::move(draft);
    // The new name is on the disk only once its folder is. Not every folder can be read or synced.
    if (const int entries = open((target_.parent_path() / ".").c_str(), O_RDONLY); entries >= 0) {
      const open_file folder(entries, path_);
      folder.check(folder.sync_to_disk() || errno == EINVAL || errno == ENOTSUP);
    }
  }

 private:
  [[noreturn]] void refuse() const { cli::refuse("another run is using '{}'", {path_}); }

  /// Locks what was just opened as `name`. Null if that failed, unless it `is_needed`.
  std::unique_ptr<open_file> lock(const fs::path& name, int descriptor,
                                  bool is_needed = false) const {
    if (descriptor < 0 && !is_needed) return nullptr;
    auto file = std::make_unique<open_file>(descriptor, path_);
    // Where a file system has no locks, `replace` still notices the other run's file.
    const bool is_taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (is_taken || !names(name, descriptor)) refuse();
    return file;
  }

  std::string path_;
  fs::path target_;
  fs::path draft_ =
      target_.parent_path() / (".takeaway-" + std::to_string(fs::hash_value(target_.filename())));
  std::unique_ptr<open_file> current_;
};

/// Refuses a path for a plot if a checkpoint is there.
inline void spare_checkpoint(const std::string& path) {
  std::string start(8, ' ');
  if (!is_stream(path)) std::ifstream(path, std::ios::binary).read(start.data(), 8);
  if (start == "TAKEAWAY")
    refuse("'{}' is a checkpoint, so a plot cannot go to the same file", {path});
}

/// Replaces a file that is no checkpoint, or writes to a stream. Throws `output_error`.
inline void replace_file(const std::string& path, const std::string& text) {
  const auto write = [&](std::ostream& out) { out << text; };
  spare_checkpoint(path);
  if (!is_stream(path)) return held_file(path).replace(write);
  flush();
  const std::optional<int> stream = descriptor_of(path);
  open_file(stream ? dup(*stream) : open(path.c_str(), O_WRONLY), path).fill(write);
}

}  // namespace cli
