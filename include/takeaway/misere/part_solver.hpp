// Misère sums of parts, such as heaps or the regions of a board.
//
// Misère values do not add, so whole sums are searched. What keeps them few is that small parts are
// often equal to nothing, to a Nim heap of 1, or to a sum of parts that came before. Reduced forms
// show that, and each form is then always written as the first sum that had it. A part that equals
// no such sum becomes an atom, and so does one whose form is too costly to find.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/misere/quotient.hpp"
#include "takeaway/misere/sum_keys.hpp"
#include "takeaway/search/move_search.hpp"

namespace takeaway::detail {

/// It knows parts by their numbers. Once the meter has stopped, what it returns means nothing, and
/// the same question goes on from there. Raises `cycle_error`.
TAKEAWAY_LAZY
class part_solver {
  using search = move_search<deferred<sum_key, Lazy>>;

 public:
  using visitor = typename search::visitor;
  using size_source = std::function<std::uint64_t(std::uint32_t part)>;

  /// Without `sizes`, a part's size is its number. No more than `form_steps` are spent on a form
  /// that is not asked for.
  explicit part_solver(option_source options, size_source sizes = nullptr,
                       std::uint64_t form_steps = 300'000)
      : source_(std::move(options)), sizes_(std::move(sizes)), form_steps_(form_steps) {}

  sum_keys<Lazy>& keys() noexcept { return keys_; }

  sum_key key_of(std::uint32_t part, budget& meter);

  TAKEAWAY_NOINLINE sum_key sum_of(number_span parts, budget& meter) {
    std::vector<sum_key> terms;
    for (const std::uint32_t part : parts) terms.push_back(key_of(part, meter));
    return keys_.total(terms, meter);
  }

  /// For parts whose options have only smaller numbers. The small ones come first, so that they get
  /// the small primes, and the first form that is too costly is the only one tried.
  sum_key sum_of_heaps(number_span heaps, budget& meter) {
    constexpr std::uint32_t small_heaps = 512;
    const std::uint32_t largest = heaps.empty() ? 0 : *std::max_element(heaps.begin(), heaps.end());
    for (; next_heap_ < (std::min)(largest, small_heaps); ++next_heap_) {
      key_of(next_heap_, meter);
      if (meter.stopped()) break;
    }
    return sum_of(heaps, meter);
  }

  /// For a sum of heaps. It searches no sum that the quotient covers.
  outcome outcome_of(sum_key sum, const misere_quotient& quotient, budget& meter);

  /// The misère Grundy value of a game: the least Nim heap beside which it `is_lost`.
  std::uint64_t value_by(function_ref<bool(sum_key)> is_lost, budget& meter) {
    for (std::size_t value = 0;; ++value) {
      if (value == nim_heaps_.size()) {
        const form_id form = add_game({nim_heaps_.data(), value}, nameless, 2 * value, meter);
        if (meter.stopped() || !nim_heaps_.push_back(sum_with_[form], meter)) return 0;
      }
      if (is_lost(nim_heaps_[value]) || meter.stopped()) return value;
    }
  }

  /// Whatever it costs.
  stored_form<Lazy> form_of(number_span parts, budget& meter) {
    for (const std::uint32_t part : parts) reduce(part, meter);
    return {&forms_, form_of_sum(sum_of(parts, meter), meter)};
  }

  /// Calls `visit(option, its size)` while that returns true. The `atoms` are those of the sum.
  bool for_each_option(sum_key sum, number_span atoms, visitor visit, budget& meter);

  std::uint64_t size_of(number_span atoms) const noexcept {
    std::uint64_t size = 0;
    for (const std::uint32_t each : atoms) size += atoms_[each].size;
    return size;
  }

 private:
  static constexpr std::uint32_t nameless = UINT32_MAX;
  static constexpr std::uint32_t own_atom = std::uint32_t{1} << 31;

  struct sized_sum {
    sum_key key;
    std::uint64_t size;
  };

  struct atom {
    std::uint32_t part;  ///< A part that it equals, if any.
    form_id form;        ///< Or 0 if it has none, and so keeps the moves of that part.
    std::uint64_t size;
    std::size_t first_option = 1;  ///< Past the end until they are listed.
    std::size_t end_option = 0;
  };

  std::uint64_t size_of_part(std::uint32_t part) const { return sizes_ ? sizes_(part) : part; }

  /// Finds the forms of a part and of all the parts that can follow it.
  void reduce(std::uint32_t root, budget& meter);

  /// Its atoms must have forms.
  TAKEAWAY_NOINLINE form_id form_of_sum(sum_key sum, budget& meter) {
    std::vector<std::uint32_t> atoms;
    const auto list = [&](sum_key from, visitor visit) {
      if (pay(meter)) for_each_option(from, keys_.atoms_of(from, atoms), visit, meter);
    };
    const auto evaluate = [&](sum_key at, std::span<form_id> options) {
      const form_id form = add_form({options.begin(), options.end()}, meter);
      if (!meter.stopped() && sum_with_[form] == 0) sum_with_[form] = at;
      return form;
    };
    return forms_of_sums_.value_of(sum, list, evaluate, meter);
  }

  /// Finds the form of the game with these options, and sees that a sum has it.
  TAKEAWAY_NOINLINE form_id add_game(std::span<const sum_key> options, std::uint32_t part,
                                     std::uint64_t size, budget& meter) {
    form_of_sum(empty_sum | star_bit, meter);
    std::vector<form_id> plain;
    std::vector<form_id> starred;
    for (const sum_key option : options) {
      plain.push_back(form_of_sum(option, meter));
      starred.push_back(form_of_sum(option ^ star_bit, meter));
    }
    const form_id form = add_form(std::move(plain), meter);
    if (meter.stopped() || sum_with_[form] != 0) return form;
    starred.push_back(form);
    const form_id twin = add_form(std::move(starred), meter);  // the game beside a Nim heap of 1
    if (meter.stopped()) return form;
    if (sum_with_[twin] == 0) {
      if (!add_atom({part, form, size}, meter)) return form;
      sum_with_[twin] = keys_.of_atom(static_cast<std::uint32_t>(atoms_.size() - 1)) | star_bit;
    }
    sum_with_[form] = sum_with_[twin] ^ star_bit;
    return form;
  }

  form_id add_form(std::vector<form_id> options, budget& meter) {
    unpaid_ += forms_.price_of(options.size());
    if (forms_.size() == own_atom) meter.stop_for_memory();
    const bool has_room = sum_with_.resize(forms_.size() + 1, meter);
    return has_room ? forms_.reduce(std::move(options), meter) : 0;
  }

  /// Forms are paid for later, or else a small budget might never get one finished.
  bool pay(budget& meter) { return meter.charge(std::exchange(unpaid_, 0)); }

  bool add_atom(const atom& added, budget& meter) {
    if (atoms_.size() == own_atom) meter.stop_for_memory();
    return !meter.stopped() && atoms_.push_back(added, meter);
  }

  TAKEAWAY_NOINLINE std::vector<sum_key> options_of_part(std::uint32_t part, budget& meter) {
    const option_list options = source_(part, meter);
    std::vector<sum_key> sums;
    for (std::size_t i = 0; i < options.size() && !meter.stopped(); ++i) {
      sums.push_back(sum_of(options[i], meter));
      if (options[i].size() > 1) weight_ = 1;
    }
    return sums;
  }

  TAKEAWAY_NOINLINE bool list_options(std::uint32_t number, budget& meter) {
    std::vector<sum_key> sums;
    if (const form_id form = atoms_[number].form; form != 0) {
      for (const form_id option : forms_.options(form)) sums.push_back(sum_with_[option]);
    } else {
      sums = options_of_part(atoms_[number].part, meter);
    }
    if (meter.stopped() || !options_.reserve(options_.size() + sums.size(), meter)) return false;
    make_distinct(sums);
    atoms_[number].first_option = options_.size();
    std::vector<std::uint32_t> atoms;
    for (const sum_key sum : sums) {
      static_cast<void>(options_.push_back({sum, size_of(keys_.atoms_of(sum, atoms))}, meter));
    }
    atoms_[number].end_option = options_.size();
    return meter.charge(price::sorted_move * sums.size());
  }

  option_source source_;
  size_source sizes_;

  /// Of the atoms that a move leaves alone, in the size of an option. Until a heap has split they
  /// count double, so that the largest moves first: heaps that stay alike make fewer positions.
  std::uint64_t weight_ = sizes_ ? 1 : 2;

  memo_table<deferred<std::uint64_t, Lazy>, std::uint32_t>
      parts_;  ///< A form, or `own_atom` + atom.
  std::uint32_t next_heap_ = 0;
  counted_array<sum_key> nim_heaps_;

  sum_keys<Lazy> keys_;
  counted_array<atom> atoms_;
  counted_array<sized_sum> options_;
  search outcomes_;

  form_store<Lazy> forms_;
  counted_array<sum_key> sum_with_;  ///< For each form. Its atoms have forms, so none leads back.
  search forms_of_parts_;
  search forms_of_sums_;
  std::uint64_t form_steps_;
  std::uint64_t unpaid_ = 0;
  std::uint64_t too_large_ = unlimited;  ///< No form is tried for a part of this size.
  std::uint64_t spent_ = 0;              ///< On a try that a stop cut short.
};

// These are not inline, so that `extern template` can keep them out of a program's units.

template <class Lazy>
sum_key part_solver<Lazy>::key_of(std::uint32_t part, budget& meter) {
  const std::uint64_t size = size_of_part(part);
  if (size < too_large_ && parts_.find(part) == nullptr) {
    const std::uint64_t before = meter.work_done();
    const bool is_cheap = meter.try_within(form_steps_ - spent_, [&] { reduce(part, meter); });
    spent_ = meter.stopped() ? (std::min)(form_steps_, spent_ + meter.work_done() - before) : 0;
    if (!is_cheap && !meter.stopped()) too_large_ = size - size / 4;
  }
  if (parts_.find(part) == nullptr) {
    const auto number = static_cast<std::uint32_t>(atoms_.size());
    if (!add_atom({part, 0, size}, meter) || !parts_.store(part, own_atom + number, meter)) {
      return empty_sum;
    }
  }
  const std::uint32_t known = *parts_.find(part);
  return known < own_atom ? sum_with_[known] : keys_.of_atom(known - own_atom);
}

template <class Lazy>
void part_solver<Lazy>::reduce(std::uint32_t root, budget& meter) {
  const auto list = [&](std::uint64_t part, visitor visit) {
    if (!pay(meter)) return;
    const option_list options = source_(static_cast<std::uint32_t>(part), meter);
    for (const std::uint32_t each : options.all_numbers()) visit(each, size_of_part(each));
  };
  const auto evaluate = [&](std::uint64_t at, std::span<form_id> /*of its parts*/) {
    const auto part = static_cast<std::uint32_t>(at);
    const form_id form = add_game(options_of_part(part, meter), part, size_of_part(part), meter);
    return !meter.stopped() && parts_.store(part, form, meter) ? form : 0;
  };
  forms_of_parts_.value_of(root, list, evaluate, meter);
}

template <class Lazy>
bool part_solver<Lazy>::for_each_option(sum_key sum, number_span atoms, visitor visit,
                                        budget& meter) {
  const std::uint64_t size = size_of(atoms);
  if ((sum & star_bit) != 0 && !visit(sum ^ star_bit, weight_ * size)) return false;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    const std::uint32_t number = atoms[i];
    if (i > 0 && number == atoms[i - 1]) continue;
    const bool is_listed = atoms_[number].first_option <= atoms_[number].end_option;
    if (!is_listed && !list_options(number, meter)) return false;
    const atom moved = atoms_[number];
    const sum_key others = keys_.without(sum, number, meter);
    const std::uint64_t others_size = weight_ * (size - moved.size);
    for (std::size_t place = moved.first_option; place < moved.end_option; ++place) {
      const sized_sum left = options_[place];
      if (!visit(keys_.plus(others, left.key, meter), others_size + left.size)) return false;
    }
  }
  return true;
}

template <class Lazy>
outcome part_solver<Lazy>::outcome_of(sum_key sum, const misere_quotient& quotient, budget& meter) {
  std::vector<std::uint32_t> atoms;
  const std::uint64_t last_heap = quotient.order() == 1 ? 0 : quotient.last_heap();
  const auto list = [&](sum_key from, visitor visit) {
    keys_.atoms_of(from, atoms);
    const auto is_covered = [&](std::uint32_t each) { return atoms_[each].part <= last_heap; };
    if (atoms.empty() || !std::all_of(atoms.rbegin(), atoms.rend(), is_covered)) {
      for_each_option(from, atoms, visit, meter);
      return;
    }
    // The first heap with a move is a Nim heap of 1, and so that is element 1.
    auto product = static_cast<misere_quotient::element>(from & star_bit);
    for (const std::uint32_t each : atoms) {
      product = quotient.product(product, quotient.image(atoms_[each].part));
    }
    // One option stands for all: the empty sum is won, and a Nim heap of 1 is lost.
    visit(quotient.is_losing(product) ? empty_sum : empty_sum | star_bit, unsized);
  };
  return loss_if(outcomes_.is_lost(sum, list, true, meter));
}

TAKEAWAY_COMPILED_ONCE(sum_key part_solver<>::key_of(std::uint32_t, budget&));
TAKEAWAY_COMPILED_ONCE(void part_solver<>::reduce(std::uint32_t, budget&));
TAKEAWAY_COMPILED_ONCE(outcome part_solver<>::outcome_of(sum_key, const misere_quotient&, budget&));

}  // namespace takeaway::detail
