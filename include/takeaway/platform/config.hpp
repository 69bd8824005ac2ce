// What this compiler and this build offer.
#pragma once

// TAKEAWAY_ISO_CPP turns every compiler extension off. MSVC and clang-cl get it by themselves.
#if !defined(TAKEAWAY_ISO_CPP) && (defined(_MSC_VER) || !defined(__GNUC__))
#define TAKEAWAY_ISO_CPP
#endif

// Hints to the optimiser. None changes what the code means.
#if defined(TAKEAWAY_ISO_CPP)
#define TAKEAWAY_COLD
#define TAKEAWAY_NOINLINE
#define TAKEAWAY_ALWAYS_INLINE
#define TAKEAWAY_FLATTEN
#define TAKEAWAY_RESTRICT
#define TAKEAWAY_UNROLL(times)
#else
#define TAKEAWAY_COLD [[gnu::cold, gnu::noinline]]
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
