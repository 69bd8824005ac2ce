// A reduced form as a value: all that matters about a game in any misère sum.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/misere/genus.hpp"
#include "takeaway/misere/part_solver.hpp"

namespace takeaway {
namespace detail {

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
    const settings boundless{.max_work = unlimited, .max_bytes = unlimited};
    budget own(boundless);
    auto forms = std::make_shared<store>();
    form_ = meter.stopped() ? forms->reduce({}, own) : forms->adopt(given, own);
    forms_ = std::move(forms);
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

  /// Both stores have their forms in the one order that `adopt` gives.
  bool operator==(const reduced_form& other) const {
    if (forms_ == other.forms_) return form_ == other.form_;
    const std::vector<form_id> ours = forms_->followers(form_);
    const std::vector<form_id> theirs = other.forms_->followers(other.form_);
    if (ours.size() != theirs.size()) return false;
    std::vector<form_id> paired(std::size_t{form_} + 1);
    const auto are_paired = [&](form_id own, form_id their) { return paired[own] == their; };
    for (std::size_t i = 0; i < ours.size(); ++i) {
      const number_span a = forms_->options(ours[i]);
      const number_span b = other.forms_->options(theirs[i]);
      if (!std::equal(a.begin(), a.end(), b.begin(), b.end(), are_paired)) return false;
      paired[ours[i]] = theirs[i];
    }
    return true;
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

  std::shared_ptr<const store> forms_;
  form_id form_ = 0;
};

}  // namespace detail

using misere_form = detail::reduced_form<>;

}  // namespace takeaway
