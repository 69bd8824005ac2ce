// A reduced form as a value, which is all that matters about a game in any misère sum, and the
// genus that is read off it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/misere/part_solver.hpp"

namespace takeaway {

/// Conway's genus: a position's Grundy value, and its misère Grundy values with 0, 1, 2, ... Nim
/// heaps of 2 added.
struct genus {
  std::uint64_t normal_value = 0;

  /// As short as it can be, given that its last two members repeat for ever.
  std::vector<std::uint64_t> misere_values = {1, 2, 0};

  /// Whether the position behaves in every misère sum with tame games as a Nim position does.
  bool tame = true;

  /// The misère Grundy value with that many heaps of 2 added.
  /// With none, it is 0 exactly for a misère loss.
  std::uint64_t misere_value(std::size_t twos = 0) const noexcept {
    const std::size_t last = misere_values.size() - 1;
    return misere_values[twos <= last ? twos : last - (twos - last) % 2];
  }

  /// "4^146", or "6^(1,9,10,8)" if a value has two digits.
  TAKEAWAY_LAZY
  std::string text() const {
    const bool wide = *std::max_element(misere_values.begin(), misere_values.end()) > 9;
    std::string digits;
    for (const std::uint64_t value : misere_values) {
      digits.append(wide && !digits.empty() ? "," : "").append(std::to_string(value));
    }
    return std::to_string(normal_value) + (wide ? "^(" + digits + ')' : '^' + digits);
  }

  friend bool operator==(const genus&, const genus&) = default;
};

namespace detail {

/// The genera of the forms of one store.
TAKEAWAY_LAZY
class genus_list {
 public:
  /// It means nothing if the meter stops, and the same question goes on from there.
  genus of(stored_form<Lazy> form, budget& meter) {
    while (found_.size() <= form.id && !meter.stopped()) {
      const number_span options = form.store->options(static_cast<form_id>(found_.size()));
      genus next = values_from(options);
      next.tame = options.empty() || is_tame(next, options, *form.store);
      const std::uint64_t steps = (50 + 6 * options.size()) * (2 + next.misere_values.size());
      if (held_.add(2 * bytes_behind(next.misere_values), meter) &&
          found_.push_back(std::move(next), meter)) {
        static_cast<void>(meter.charge(steps));
      }
    }
    return meter.stopped() ? genus{} : found_[form.id];
  }

 private:
  using values = std::vector<std::uint64_t>;

  static std::uint64_t mex(values& set) { return mex_of<std::uint64_t>(set); }

  genus values_from(number_span options) const {
    values reached;
    std::size_t longest = 2;
    for (const form_id option : options) {
      reached.push_back(found_[option].normal_value);
      longest = (std::max)(longest, found_[option].misere_values.size());
    }
    genus game{mex(reached), {}};

    // A move in an added 2 leaves one fewer, with or without a 1. A 1 flips the value's low bit.
    values& digits = game.misere_values;
    const auto repeats = [&] {
      return digits.size() > 2 && digits.back() == digits[digits.size() - 3];
    };
    while (digits.size() <= longest || !repeats()) {
      reached.clear();
      for (const form_id option : options) {
        reached.push_back(found_[option].misere_value(digits.size()));
      }
      if (!digits.empty()) reached.insert(reached.end(), {digits.back(), digits.back() ^ 1U});
      digits.push_back(reached.empty() ? 1 : mex(reached));
    }
    while (repeats()) digits.pop_back();
    return game;
  }

  /// As in Winning Ways: the two values are those of a Nim position, the tame options alone give
  /// them, and every wild option can be answered by moves to tame games with each of them.
  bool is_tame(const genus& game, number_span options, const form_store<Lazy>& forms) const {
    for (const bool last_loses : {false, true}) {
      const auto value_of = [&](const genus& of) {
        return last_loses ? of.misere_value() : of.normal_value;
      };
      values reached;
      const auto restores = [&](form_id reply) {
        return found_[reply].tame && value_of(found_[reply]) == value_of(game);
      };
      for (const form_id option : options) {
        const number_span replies = forms.options(option);
        if (found_[option].tame) reached.push_back(value_of(found_[option]));
        if (!found_[option].tame && std::none_of(replies.begin(), replies.end(), restores)) {
          return false;
        }
      }
      if (mex(reached) != value_of(game)) return false;
    }
    return game.normal_value == game.misere_value() || game.normal_value + game.misere_value() == 1;
  }

  counted_array<genus> found_;
  claim held_;
};

/// An `option_source` for Nim.
TAKEAWAY_LAZY
option_list nim_options(std::size_t heap, budget& meter) {
  option_list options;
  for (std::uint32_t left = 0; left < heap && meter.charge(price::listed_move); ++left) {
    if (!options.add({&left, 1}, meter)) break;
  }
  return options;
}

/// Two are equal just when the games can replace each other in every misère sum. It is immutable,
/// and so safe to share between threads. What takes `settings` raises `limit_error` past them.
TAKEAWAY_LAZY
class reduced_form {
  using store = form_store<Lazy>;

 public:
  /// The game with no move.
  reduced_form() : reduced_form(with_options({})) {}

  template <heap_type H>
  static reduced_form nim_heap(const H& size, const settings& chosen = {}) {
    return of_sum({checked_cast<std::uint32_t>(size)}, nim_options<Lazy>, chosen);
  }

  static reduced_form with_options(const std::vector<reduced_form>& options,
                                   const settings& chosen = {}) {
    budget meter(chosen);
    store forms;
    std::vector<form_id> copies;
    copies.reserve(options.size());
    for (const auto& each : options) copies.push_back(forms.adopt(each.stored(), meter));
    const form_id form = forms.reduce(std::move(copies), meter);
    meter.raise_if_stopped();
    return reduced_form({&forms, form}, meter);
  }

  /// For the library's own use: a copy that stands in no game's ledger.
  reduced_form(stored_form<Lazy> given, budget& meter) {
    budget own = boundless_budget();
    store forms;
    form_ = meter.stopped() ? forms.reduce({}, own) : forms.adopt(given, own);
    forms_ = shared<const store>::make(std::move(forms));
  }

  /// From the latest born. They are those of the reduced form, so there may be fewer than moves.
  std::vector<reduced_form> options() const {
    const number_span all = forms_->options(form_);
    std::vector<reduced_form> found(all.size(), *this);
    for (std::size_t i = 0; i < all.size(); ++i) found[i].form_ = all[all.size() - 1 - i];
    return found;
  }

  /// The most moves that play can last.
  std::uint64_t birthday() const noexcept { return forms_->birthday(form_); }
  std::uint64_t misere_value() const noexcept { return forms_->misere_value(form_); }
  takeaway::outcome outcome() const noexcept { return loss_if(misere_value() == 0); }

  takeaway::genus genus(const settings& chosen = {}) const {
    budget meter(chosen);
    takeaway::genus found = genus_list<Lazy>().of(stored(), meter);
    meter.raise_if_stopped();
    return found;
  }

  /// A Nim heap is its size, and any other form is its options in braces, as in "{{3,2},2,1}".
  /// The length can double with each day of the birthday.
  std::string text(const settings& chosen = {}) const {
    budget meter(chosen);
    return text(meter);
  }

  /// Likewise, as part of a larger task.
  std::string text(budget& meter) const {
    std::vector<std::string> names(std::size_t{form_} + 1);
    claim held;
    for (const form_id form : forms_->followers(form_)) {
      const number_span all = forms_->options(form);
      bool is_nim_heap = all.size() == forms_->birthday(form);
      std::uint64_t length = 1;
      for (const form_id option : all) {
        is_nim_heap = is_nim_heap && names[option][0] != '{';
        length += names[option].size() + 1;
      }
      if (!meter.charge(length) || !held.add(length, meter)) meter.raise_if_stopped();
      std::string& name = names[form];
      name.reserve(static_cast<std::size_t>(length));
      for (std::size_t i = all.size(); i-- > 0;)
        (name += name.empty() ? '{' : ',') += names[all[i]];
      is_nim_heap ? name = std::to_string(all.size()) : name += '}';
    }
    return std::move(names.back());
  }

  reduced_form plus(const reduced_form& other, const settings& chosen) const {
    // The forms of this have the even numbers, and those of the other the odd ones.
    const auto options = [&](std::size_t part, budget& meter) {
      const store& forms = part % 2 == 0 ? *forms_ : *other.forms_;
      option_list listed;
      for (const form_id each : forms.options(static_cast<form_id>(part / 2))) {
        const auto option = static_cast<std::uint32_t>(2 * std::size_t{each} + part % 2);
        if (!meter.charge(price::listed_move) || !listed.add({&option, 1}, meter)) break;
      }
      return listed;
    };
    return of_sum({2 * form_, 2 * other.form_ + 1}, options, chosen);
  }

  friend reduced_form operator+(const reduced_form& a, const reduced_form& b) {
    return a.plus(b, {});
  }

  bool operator==(const reduced_form& other) const {
    if (forms_.get() == other.forms_.get()) return form_ == other.form_;
    budget meter = boundless_budget();
    store both;
    return both.adopt(stored(), meter) == both.adopt(other.stored(), meter);
  }

  template <class Stream>
    requires requires(Stream& out) { out.put('0'); }
  friend Stream& operator<<(Stream& out, const reduced_form& form) {
    out << form.text();
    return out;
  }

 private:
  static reduced_form of_sum(const std::vector<std::uint32_t>& parts, option_source options,
                             const settings& chosen) {
    budget meter(chosen);
    part_solver<Lazy> solver(std::move(options));
    const auto form = solver.form_of(parts, meter);
    meter.raise_if_stopped();
    return reduced_form(form, meter);
  }

  stored_form<Lazy> stored() const noexcept { return {forms_.get(), form_}; }

  shared<const store> forms_;
  form_id form_ = 0;
};

}  // namespace detail

using misere_form = detail::reduced_form<>;

}  // namespace takeaway
