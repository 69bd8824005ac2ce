// One source for every instruction set.
//
// A routine is a struct with `template <std::size_t Width> static auto run(...)`, written on
// vectors of `Width` bytes with 64-bit lanes. `dispatch` compiles it once for each kernel and
// picks one at run time, so users need no -march flag. The scalar kernel's "vector" is one word.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "takeaway/platform/config.hpp"

// Inlining is what gives a routine's body the instruction set of its caller. Lambdas do not
// inherit that, and vectors passed by value would change the calling convention, so routines use
// neither.
#define TAKEAWAY_VECTOR_BODY TAKEAWAY_ALWAYS_INLINE inline

// GCC does not align 32-byte spills on Windows, under MinGW or Cygwin, so AVX is unsafe there.
#if defined(TAKEAWAY_ISO_CPP)
// Only the scalar kernel can be written without extensions.
#elif defined(__x86_64__) && (defined(__clang__) || !(defined(_WIN32) || defined(__CYGWIN__)))
#define TAKEAWAY_X86_KERNELS
#define TAKEAWAY_AVX512 [[gnu::target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt")]]
#elif defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define TAKEAWAY_16_BYTE_KERNEL kernel::neon
#elif defined(__wasm_simd128__)
#define TAKEAWAY_16_BYTE_KERNEL kernel::simd128
#endif

namespace takeaway {

/// Whether this processor and this build can run `chosen`.
inline bool is_supported(kernel chosen) noexcept {
#if defined(TAKEAWAY_X86_KERNELS)
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  if (chosen == kernel::avx2) return avx2;
  if (chosen == kernel::avx512) {
    return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  }
#elif defined(TAKEAWAY_16_BYTE_KERNEL)
  if (chosen == TAKEAWAY_16_BYTE_KERNEL) return true;
#endif
  return chosen == kernel::automatic || chosen == kernel::scalar;
}

namespace detail {

inline kernel resolve(kernel chosen) {
  if (chosen != kernel::automatic) return chosen;
  for (const kernel best : {kernel::avx512, kernel::avx2, kernel::neon, kernel::simd128}) {
    if (is_supported(best)) return best;
  }
  return kernel::scalar;
}

/// `Width` bytes as lanes of type `Lane`.
template <std::size_t Width, class Lane = std::uint64_t>
struct vector_type {
#if !defined(TAKEAWAY_ISO_CPP)
  // NOLINTNEXTLINE(modernize-use-using): g++ drops a dependent vector_size in an alias
  typedef Lane type __attribute__((vector_size(Width)));
#endif
};

template <>
struct vector_type<8> {
  using type = std::uint64_t;
};

/// `Bytes` bytes in as many vectors of at most `Width` bytes as that takes.
template <std::size_t Width, std::size_t Bytes = Width>
struct lanes {
  static constexpr std::size_t width = Width < Bytes ? Width : Bytes;
  static constexpr std::size_t count = Bytes / width;
  using vector = typename vector_type<width>::type;

  // NOLINTNEXTLINE(modernize-avoid-c-arrays): stays in registers more reliably than std::array
  vector part[count];
};

/// `byte` in each of the eight bytes of a word.
constexpr std::uint64_t each_byte(std::uint64_t byte) noexcept { return byte * 0x0101010101010101; }

/// The bit that stands for `place` in its byte of a bitmap.
constexpr std::uint8_t bit_for(std::uint64_t place) noexcept {
  return static_cast<std::uint8_t>(1U << place % 8);
}

/// The bytes of `word` in the opposite order. Compilers make one instruction of this.
constexpr std::uint64_t reversed_bytes(std::uint64_t word) noexcept {
  word = (word & 0x00ff00ff00ff00ff) << 8 | (word >> 8 & 0x00ff00ff00ff00ff);
  word = (word & 0x0000ffff0000ffff) << 16 | (word >> 16 & 0x0000ffff0000ffff);
  return word << 32 | word >> 32;
}

// In a lane, the byte with the lowest address is always the least significant.
template <class Vector>
TAKEAWAY_VECTOR_BODY void load(Vector& to, const void* from) noexcept {
  std::memcpy(&to, from, sizeof to);
  if constexpr (std::endian::native == std::endian::big) to = reversed_bytes(to);
}

inline std::uint64_t word_at(const std::uint8_t* at) noexcept {
  std::uint64_t word = 0;
  load(word, at);
  return word;
}

template <class Vector>
TAKEAWAY_VECTOR_BODY void store(void* to, const Vector& from) noexcept {
  Vector ordered = from;
  if constexpr (std::endian::native == std::endian::big) ordered = reversed_bytes(ordered);
  std::memcpy(to, &ordered, sizeof ordered);
}

template <class Vector>
TAKEAWAY_VECTOR_BODY void or_into(Vector& sum, const void* from) noexcept {
  Vector loaded;
  load(loaded, from);
  sum |= loaded;
}

template <std::size_t Width, std::size_t Bytes>
TAKEAWAY_VECTOR_BODY void or_into(lanes<Width, Bytes>& sum, const std::uint8_t* from) noexcept {
#if !defined(TAKEAWAY_ISO_CPP) && !defined(__wasm__)
  // Without this, g++ works out each vector's address anew, at two more instructions a load.
  if constexpr (lanes<Width, Bytes>::count > 2) __asm__("" : "+r"(from));
#endif
  TAKEAWAY_UNROLL(16)
  for (std::size_t i = 0; i < lanes<Width, Bytes>::count; ++i) {
    or_into(sum.part[i], from + i * lanes<Width, Bytes>::width);
  }
}

template <std::size_t Width, std::size_t Bytes>
TAKEAWAY_VECTOR_BODY void store(void* to, const lanes<Width, Bytes>& from) noexcept {
  TAKEAWAY_UNROLL(16)
  for (std::size_t i = 0; i < lanes<Width, Bytes>::count; ++i) {
    store(static_cast<std::uint8_t*>(to) + i * lanes<Width, Bytes>::width, from.part[i]);
  }
}

/// Ors `bits` into memory.
template <class Bits>
TAKEAWAY_VECTOR_BODY void or_onto(std::uint8_t* to, Bits& bits) noexcept {
  or_into(bits, to);
  store(to, bits);
}

/// Keeps the items of `bits` that stand where `a` and `b` agree, and clears the others. The scalar
/// kernel cannot.
template <class Item = std::uint8_t, class Vector>
TAKEAWAY_VECTOR_BODY void keep_where_equal(Vector& bits, const Vector& a,
                                           const Vector& b) noexcept {
  using items = typename vector_type<sizeof(Vector), Item>::type;
  bits &= reinterpret_cast<Vector>(reinterpret_cast<items>(a) == reinterpret_cast<items>(b));
}

/// The top bit of each byte, the first byte's lowest.
template <class Vector>
TAKEAWAY_VECTOR_BODY std::uint64_t top_bits(const Vector& bytes) noexcept {
  std::array<std::uint64_t, sizeof(Vector) / 8> words{};
  std::memcpy(words.data(), &bytes, sizeof bytes);
  std::uint64_t bits = 0;
  TAKEAWAY_UNROLL(2)
  for (std::size_t i = 0; i < words.size(); ++i) {
    // The product brings the top bit of each byte into the top byte.
    bits |= ((words[i] & each_byte(0x80)) * 0x0002040810204081) >> 56 << 8 * i;
  }
  return bits;
}

#if defined(TAKEAWAY_X86_KERNELS)
[[gnu::target("avx2")]] inline std::uint64_t top_bits(const vector_type<32>::type& bytes) noexcept {
  return static_cast<std::uint32_t>(
      __builtin_ia32_pmovmskb256(reinterpret_cast<vector_type<32, char>::type>(bytes)));
}

TAKEAWAY_AVX512 inline std::uint64_t top_bits(const vector_type<64>::type& bytes) noexcept {
  return __builtin_ia32_cvtb2mask512(reinterpret_cast<vector_type<64, char>::type>(bytes));
}

/// Replaces each byte of `table` by the one of its 16 that the same byte of `places` names, or by 0
/// where that has its top bit set.
TAKEAWAY_AVX512 inline void look_up(vector_type<64>::type& table,
                                    const vector_type<64>::type& places) noexcept {
  using bytes = vector_type<64, char>::type;
#if defined(__clang__)
  const bytes found =
      __builtin_ia32_pshufb512(reinterpret_cast<bytes>(table), reinterpret_cast<bytes>(places));
#else
  const bytes found = __builtin_ia32_pshufb512_mask(
      reinterpret_cast<bytes>(table), reinterpret_cast<bytes>(places), bytes{}, ~0ULL);
#endif
  table = reinterpret_cast<vector_type<64>::type>(found);
}
#endif

/// Only the AVX-512 kernel has `look_up`.
template <class Vector>
void look_up(Vector& table, const Vector& places) = delete;

/// Replaces each byte of `table` by the entry that the same byte of `places` names. A table has 64
/// entries for AVX-512, and otherwise 16, which stand in each 16 bytes of the vector.
template <class Vector>
void translate(Vector& table, const Vector& places) = delete;

/// How many bits a place has.
constexpr std::size_t translated_bits(std::size_t width) noexcept { return width == 64 ? 6 : 4; }

/// The kernel that translates in place of `chosen`: the scalar one if there is none.
inline kernel translating_kernel(kernel chosen) noexcept {
#if defined(TAKEAWAY_X86_KERNELS)
  if (chosen == kernel::avx512 && !__builtin_cpu_supports("avx512vbmi")) return kernel::avx2;
#elif !defined(__aarch64__)
  if (chosen == kernel::neon) return kernel::scalar;
#endif
  return chosen;
}

#if defined(TAKEAWAY_X86_KERNELS)
[[gnu::target("avx2")]] inline void translate(vector_type<32>::type& table,
                                              const vector_type<32>::type& places) noexcept {
  using bytes = vector_type<32, char>::type;
  table = reinterpret_cast<vector_type<32>::type>(
      __builtin_ia32_pshufb256(reinterpret_cast<bytes>(table), reinterpret_cast<bytes>(places)));
}

/// In assembly, as the builtin would let the compiler use VBMI anywhere in the routine. Clang
/// inlines that only into a function with just the same target.
TAKEAWAY_AVX512 inline void translate(vector_type<64>::type& table,
                                      const vector_type<64>::type& places) noexcept {
  __asm__("vpermb {%1, %2, %0|%0, %2, %1}" : "=v"(table) : "v"(table), "v"(places));
}
#elif defined(TAKEAWAY_16_BYTE_KERNEL)
inline void translate([[maybe_unused]] vector_type<16>::type& table,
                      [[maybe_unused]] const vector_type<16>::type& places) noexcept {
#if defined(__aarch64__)
  __asm__("tbl %0.16b, {%1.16b}, %2.16b" : "=w"(table) : "w"(table), "w"(places));
#elif defined(__wasm_simd128__)
  using bytes = vector_type<16, signed char>::type;
  table = reinterpret_cast<vector_type<16>::type>(__builtin_wasm_swizzle_i8x16(
      reinterpret_cast<bytes>(table), reinterpret_cast<bytes>(places)));
#endif
}
#endif

template <class Vector>
TAKEAWAY_VECTOR_BODY bool any_bit(const Vector& bits) noexcept {
  if constexpr (sizeof(Vector) == 8) {
    return bits != 0;
  } else if constexpr (sizeof(Vector) == 16) {
    return (bits[0] | bits[1]) != 0;
  } else {
    return top_bits(reinterpret_cast<Vector>(bits != 0)) != 0;
  }
}

template <std::size_t Width, std::size_t Bytes>
TAKEAWAY_VECTOR_BODY bool any_bit(const lanes<Width, Bytes>& bits) noexcept {
  typename lanes<Width, Bytes>::vector any{};
  TAKEAWAY_UNROLL(16)
  for (const auto& part : bits.part) any |= part;
  return any_bit(any);
}

/// The top bits of 128 bytes.
template <std::size_t Width>
TAKEAWAY_VECTOR_BODY std::array<std::uint64_t, 2> top_bits(
    const lanes<Width, 128>& bytes) noexcept {
  std::array<std::uint64_t, 2> bits{};
  TAKEAWAY_UNROLL(8)
  for (std::size_t i = 0; i < bytes.count; ++i)
    bits[i * Width / 64] |= top_bits(bytes.part[i]) << i * Width % 64;
  return bits;
}

/// Bit `place` of each of 64 bytes, the first byte's lowest.
template <std::size_t Width>
TAKEAWAY_VECTOR_BODY std::uint64_t gather_bits(const std::uint8_t* bytes,
                                               std::size_t place) noexcept {
  std::uint64_t bits = 0;
  TAKEAWAY_UNROLL(8)
  for (std::size_t at = 0; at < 64; at += Width) {
    typename lanes<Width>::vector part;
    load(part, bytes + at);
    part <<= 7 - place;
    bits |= top_bits(part) << at;
  }
  return bits;
}

#if defined(TAKEAWAY_X86_KERNELS)
template <class Routine, class... Args>
TAKEAWAY_AVX512 auto run_avx512(Args&... args) {
  return Routine::template run<64>(args...);
}

template <class Routine, class... Args>
[[gnu::target("avx2,bmi,bmi2,popcnt")]] auto run_avx2(Args&... args) {
  return Routine::template run<32>(args...);
}
#endif

template <class Routine, std::size_t Width, class... Args>
TAKEAWAY_NOINLINE auto run_portable(Args&... args) {
  return Routine::template run<Width>(args...);
}

/// The type is spelt out, as to deduce it a compiler would build the routine in every program.
template <class Routine, class... Args>
auto dispatch([[maybe_unused]] kernel chosen, const Args&... args)
    -> decltype(Routine::template run<8>(args...)) {
#if defined(TAKEAWAY_X86_KERNELS)
  if (chosen == kernel::avx512) return run_avx512<Routine>(args...);
  if (chosen == kernel::avx2) return run_avx2<Routine>(args...);
#elif defined(TAKEAWAY_16_BYTE_KERNEL)
  if (chosen == TAKEAWAY_16_BYTE_KERNEL) return run_portable<Routine, 16>(args...);
#endif
  return run_portable<Routine, 8>(args...);
}

/// Ors `length` bytes, a multiple of 64, into as many others.
struct or_bytes {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const std::uint8_t* from, std::size_t length,
                                       std::uint8_t* to) {
    for (std::size_t at = 0; at < length; at += 64) {
      lanes<Width, 64> sum{};
      or_into(sum, from + at);
      or_onto(to + at, sum);
    }
  }
};

/// The distance between rows of `length` bytes that start on cache lines. Each has a spare line at
/// its end. It is an odd number of lines, so that the same place in all rows does not fall into one
/// cache set.
constexpr std::size_t row_stride(std::size_t length) noexcept {
  return (((length + 63) / 64 + 1) | 1U) * 64;
}

}  // namespace detail
}  // namespace takeaway
