// A place in a Grundy sequence, with as much of the past as is needed to go on from there.
//
// At first that is all of it. But in a finite subtraction game a value depends only on the last
// few, and in an octal game whose rare heaps have ended, only on the first few and the last few.
// The methods can then work on those two runs with the gap between them closed, as if that were the
// whole sequence. A heap that cannot be proved from them is never guessed: the cursor stops there.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "takeaway/sequence/landmarks.hpp"
#include "takeaway/tables/any_generator.hpp"

namespace takeaway::detail {

/// What a run needs, beside a landmark, once it has forgotten its past.
struct window_shape {
  std::size_t window = 0;  ///< No move that matters goes back further. A power of two.
  colouring colours;
  std::uint64_t ceiling = 1;  ///< Above every value so far.
  value_store front;          ///< The first values: none for a subtraction game.
};

/// Appends the values of `from` at the places first..end-1. False if the meter stopped.
TAKEAWAY_LAZY
bool append_to(value_store& to, const value_store& from, std::size_t first, std::size_t end,
               budget& meter) {
  return to.reserve(to.size() + (end - first), meter) && from.visit([&](const auto* value) {
    return to.append(value + first, end - first, meter);
  });
}

/// The code of a rule that the sparse-space methods serve, or null.
TAKEAWAY_LAZY
const octal_code* sparse_code_of(const any_heap_rule& rule) {
  const auto* form = rule.as<octal>();
  return form != nullptr && octal_methods<Lazy>::may_be_sparse(form->code()) ? &form->code()
                                                                             : nullptr;
}

TAKEAWAY_LAZY
class sequence_cursor {
 public:
  /// Gaps and saved tails start at multiples of this, which keeps parities and chunks in place.
  static constexpr std::size_t alignment = least_chunk;

  /// At the end of `values`, the first of the sequence, or else just past heap 0.
  /// `rule` must outlive this.
  sequence_cursor(const any_heap_rule& rule, value_store values, kernel chosen)
      : rule_(&rule), kernel_(chosen) {
    values_ = std::move(values);
    const settings boundless{.max_bytes = unlimited};
    budget meter(boundless);
    if (values_.size() == 0 && values_.reserve(1, meter)) values_.push_back(0, meter);
    take_in();
  }

  /// The first heap that is not solved, and the checksum of those before it.
  std::uint64_t end() const noexcept { return end_; }
  std::uint64_t checksum() const noexcept { return checksum_; }

  /// The heaps from here to the end are at hand.
  std::uint64_t oldest() const noexcept { return dropped_ == 0 ? 0 : dropped_ + front_; }

  bool is_windowed() const noexcept { return window_ != 0; }
  const value_store& values() const noexcept { return values_; }
  std::size_t place_of(std::uint64_t heap) const noexcept {
    return static_cast<std::size_t>(heap - dropped_);
  }

  std::uint64_t bytes() const { return values_.bytes() + (other_ ? other_->bytes() : 0); }

  /// How far back a window has to reach, to judge by the heaps so far, if one can do at all.
  /// The proofs for rare values are allowed for only if `with_proofs`.
  std::optional<std::uint64_t> needed_window(bool with_proofs) const {
    if (const auto* set = rule_->as<subtraction>()) return set->amounts().largest();
    if (!methods_ || !methods_->space()) return std::nullopt;
    const std::uint64_t rare = methods_->space()->longest_move();
    return with_proofs ? 4 * std::max<std::uint64_t>(rare, methods_->longest_proof()) : 2 * rare;
  }

  /// From now on keeps only a window. It must be at four windows or more from the start.
  bool start_forgetting(std::size_t window, window_shape& shape, budget& meter) {
    shape.window = window;
    shape.front = {};
    if (methods_ && !append_to(shape.front, values_, 0, window + alignment, meter)) return false;
    update(shape);
    keep_to(shape);
    return true;
  }

  /// Brings the colouring and the ceiling up to date: both change when a value has a new top bit.
  void update(window_shape& shape) const noexcept {
    if (methods_) shape.colours = methods_->space()->colours();
    shape.ceiling = values_.ceiling();
  }

  bool go_to(const window_shape& shape, const landmark& mark, budget& meter) {
    value_store joined = shape.front;
    if (!joined.admit(shape.ceiling - 1, meter) ||
        !append_to(joined, mark.tail, 0, mark.tail.size(), meter)) {
      return false;
    }
    values_ = std::move(joined);
    end_ = mark.end;
    checksum_ = mark.checksum;
    dropped_ = end_ - values_.size();
    if (!methods_) make_method();
    if (methods_) methods_->adopt(shape.colours, values_, meter);
    keep_to(shape);
    return true;
  }

  /// This place. It is sound also while `extend` reports progress.
  landmark save() const {
    const settings boundless{.max_bytes = unlimited};
    budget meter(boundless);
    landmark mark{end_, checksum_, {}};
    append_to(mark.tail, values_, place_of(tail_start()), place_of(end_), meter);
    return mark;
  }

  /// Solves the heaps up to `end`. False if the meter stopped, or else if the window is too short.
  bool extend(std::uint64_t end, budget& meter) {
    if (is_windowed() && tail_start() > dropped_ + front_) {
      values_.erase(front_, place_of(tail_start()) - front_);
      dropped_ = tail_start() - front_;
      other_.reset();  // it knows the heaps by their places
    }
    meter.count_heaps_from(dropped_);
    if (!methods_ && !other_) make_method();
    const std::uint64_t size = end - dropped_;
    const bool filled =
        values_.reserve(size, meter) && (methods_ ? methods_->extend(values_, place_of(end), meter)
                                                  : other_->extend(values_, place_of(end), meter));
    take_in();
    return filled;
  }

 private:
  std::uint64_t tail_start() const noexcept {
    return (end_ - window_ - landmarks<>::stride_for(window_)) / alignment * alignment;
  }

  void make_method() {
    if (const octal_code* code = sparse_code_of(*rule_)) {
      methods_ = std::make_unique<octal_methods<Lazy>>(*code);
    } else {
      other_ = generator_of<Lazy>(*rule_);
    }
  }

  void keep_to(const window_shape& shape) noexcept {
    window_ = shape.window;
    front_ = shape.front.size();
    if (methods_) methods_->keep_to_window(window_);
  }

  /// Moves the end past the values that were appended.
  void take_in() {
    values_.visit([this](const auto* value) {
      const std::span fresh(value + place_of(end_), value + values_.size());
      checksum_ = add_to_checksum(checksum_, fresh, kernel_);
      end_ += fresh.size();
    });
  }

  const any_heap_rule* rule_;
  kernel kernel_;
  std::unique_ptr<octal_methods<Lazy>> methods_;  // for a code that may be sparse
  std::unique_ptr<generator> other_;              // for any other rule

  value_store values_;
  std::uint64_t end_ = 0;
  std::uint64_t checksum_ = 0;
  std::size_t window_ = 0;
  std::size_t front_ = 0;      // how many values stand before the gap
  std::uint64_t dropped_ = 0;  // how many the gap stands for
};

}  // namespace takeaway::detail
