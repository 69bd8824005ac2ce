#pragma once

namespace takeaway {

/// The instruction set for Grundy sequences. All kernels give the same values.
enum class kernel { automatic, avx512, avx2, neon, scalar };

}  // namespace takeaway
