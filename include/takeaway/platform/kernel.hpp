#pragma once

namespace takeaway {

/// The instruction set for Grundy sequences. All kernels give the same values.
/// `simd128` is that of WebAssembly.
enum class kernel { automatic, avx512, avx2, neon, scalar, simd128 };

}  // namespace takeaway
