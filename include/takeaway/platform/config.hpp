// What this compiler and this build offer.
#pragma once

// TAKEAWAY_ISO_CPP turns every compiler extension off. MSVC and clang-cl get it by themselves.
#if !defined(TAKEAWAY_ISO_CPP) && (defined(_MSC_VER) || !defined(__GNUC__))
#define TAKEAWAY_ISO_CPP
#endif

// Hints to the optimiser. None changes what the code means.
//
// GCC optimises for size every function that always calls a cold one, a program's own too. An entry
// stops that: a public function that would always reach cold code goes through one.
#if defined(TAKEAWAY_ISO_CPP)
#define TAKEAWAY_COLD
#define TAKEAWAY_ENTRY
#define TAKEAWAY_NOINLINE
#define TAKEAWAY_ALWAYS_INLINE
#define TAKEAWAY_FLATTEN
#define TAKEAWAY_RESTRICT
#define TAKEAWAY_UNROLL(times)
#else
#define TAKEAWAY_COLD [[gnu::cold, gnu::noinline]]
#if defined(__clang__)
#define TAKEAWAY_ENTRY [[gnu::noinline]]
#else
#define TAKEAWAY_ENTRY [[gnu::noipa]]
#endif
#define TAKEAWAY_NOINLINE [[gnu::noinline]]
#define TAKEAWAY_ALWAYS_INLINE [[gnu::always_inline]]
#define TAKEAWAY_FLATTEN [[gnu::flatten]]
#define TAKEAWAY_RESTRICT __restrict
#define TAKEAWAY_PRAGMA(text) _Pragma(#text)
#if defined(__clang__) || __GNUC__ >= 12
#define TAKEAWAY_UNROLL(times) TAKEAWAY_PRAGMA(GCC unroll times)
#else  // GCC 11 warns of a loop whose condition calls a function
#define TAKEAWAY_UNROLL(times)
#endif
#endif

namespace takeaway {

/// The instruction set for Grundy sequences. All kernels give the same values.
/// `simd128` is that of WebAssembly.
enum class kernel { automatic, avx512, avx2, neon, scalar, simd128 };

}  // namespace takeaway

/// Makes a function or a class a template with nothing to fill in. A compiler works through every
/// plain inline function in a header, and through all the containers and algorithms that it uses,
/// but through a template only if the program calls it. That more than halves the cost of including
/// the library. A lazy function is called as any other; a lazy class is named with `<>`.
#define TAKEAWAY_LAZY template <class Lazy = void>

namespace takeaway::detail {

/// `Type`, in a form that depends on a template's parameter. Even within a template, a compiler
/// builds each class that does not depend on one. So there a lazy class is named `name<Lazy>`, or
/// `name<deferred<void, Parameter>>`.
template <class Type, class Parameter>
struct defer {
  using type = Type;
};
template <class Type, class Parameter>
using deferred = typename defer<Type, Parameter>::type;

/// Whether the program links takeaway::compiled, where heavy code costs it no time to compile.
#if defined(TAKEAWAY_BUILDING_COMPILED) || defined(TAKEAWAY_COMPILED)
inline constexpr bool is_compiled = true;
#else
inline constexpr bool is_compiled = false;
#endif

}  // namespace takeaway::detail

/// Follows a heavy template with the instance that programs use. Those that link takeaway::compiled
/// get it from there, and do not compile it. For all others the line is empty.
#if defined(TAKEAWAY_BUILDING_COMPILED)
#define TAKEAWAY_COMPILED_ONCE(...) template __VA_ARGS__
#elif defined(TAKEAWAY_COMPILED)
#define TAKEAWAY_COMPILED_ONCE(...) extern template __VA_ARGS__
#else
#define TAKEAWAY_COMPILED_ONCE(...) static_assert(true)
#endif
