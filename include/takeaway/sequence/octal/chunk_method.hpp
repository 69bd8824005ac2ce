// What `settings::method` adds to the dense method: threads, and chunks of heaps. The code for both
// stands behind these interfaces, so that no program compiles it unasked.
#pragma once

#include <cstddef>
#include <cstdint>

#include "takeaway/base/function_ref.hpp"
#include "takeaway/base/owned.hpp"
#include "takeaway/sequence/octal/sparse_space.hpp"

namespace takeaway::detail {

/// Does batches of tasks. Here the caller does them all.
class task_runner {
 public:
  virtual ~task_runner() = default;

  /// These two are as for a `thread_pool`.
  virtual std::size_t size() const noexcept { return 1; }
  virtual void run(std::size_t count, function_ref<void(std::size_t, std::size_t)> task,
                   bool /*shares*/) {
    for (std::size_t i = 0; i < count; ++i) task(i, 0);
  }
};

/// Here it leaves every heap to the dense method.
class chunk_method : public task_runner {
 public:
  /// No proof that a heap reaches a rare value has gone back further.
  virtual std::size_t longest_proof() const noexcept { return 0; }

  /// To be called before the sparse space is replaced.
  virtual void forget_space() noexcept {}

  /// Appends proved values, for a sequence that is to grow to `size`. Returns the steps that it
  /// took, which are 0 if the meter stopped or the next heaps are better solved at `dense_price`.
  virtual std::uint64_t solve(sparse_space&, value_store&, std::size_t /*size*/,
                              std::uint64_t /*dense_price*/, budget&) {
    return 0;
  }
};

/// In plane_method.hpp, or in takeaway::compiled.
TAKEAWAY_LAZY
owned<chunk_method> make_plane_method(const settings& chosen);

/// What `settings::method` points to.
struct octal_method {
  owned<chunk_method> (*make)(const settings& chosen);
};

}  // namespace takeaway::detail
