// `wide` is four floats where there is SIMD, and one float in plain C. It takes the ordinary
// operators in both, so each kernel is written once and reads like its formula. Lanes never mix,
// and every operation rounds as IEEE 754 says, so all builds give the same bits.
#ifndef JG_WIDE_H
#define JG_WIDE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#if defined(JG_SCALAR) || !defined(__GNUC__)
#define JG_LANES 1
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define JG_LANES 4
#define wide_sqrt(a) ((wide)wasm_f32x4_sqrt((v128_t)(a)))
#define wide_min(a, b) ((wide)wasm_f32x4_pmin((v128_t)(a), (v128_t)(b)))
#define wide_max(a, b) ((wide)wasm_f32x4_pmax((v128_t)(a), (v128_t)(b)))
#define wide_any(mask) wasm_v128_any_true((v128_t)(mask))
#define wide_bits(mask) ((int)wasm_i32x4_bitmask((v128_t)(mask)))
#define narrow_min(a, b) ((narrow)wasm_u16x8_min((v128_t)(a), (v128_t)(b)))
#elif defined(__SSE2__)
#include <emmintrin.h>
#define JG_LANES 4
#define wide_sqrt(a) _mm_sqrt_ps(a)
#define wide_min(a, b) _mm_min_ps(b, a)
#define wide_max(a, b) _mm_max_ps(b, a)
#define wide_bits(mask) _mm_movemask_ps((__m128)(mask))
#define wide_any(mask) (wide_bits(mask) != 0)
#define narrow_min(a, b) ((a) - (narrow)_mm_subs_epu16((__m128i)(a), (__m128i)(b)))
#elif defined(__aarch64__)
#include <arm_neon.h>
#define JG_LANES 4
#define wide_sqrt(a) ((wide)vsqrtq_f32((float32x4_t)(a)))
#define wide_any(mask) (vmaxvq_u32((uint32x4_t)(mask)) != 0)
#define wide_bits(mask) ((int)vaddvq_u32((uint32x4_t)(mask) & (uint32x4_t){1, 2, 4, 8}))
#define narrow_min(a, b) ((narrow)vminq_u16((uint16x8_t)(a), (uint16x8_t)(b)))
#else
#define JG_LANES 1
#endif

#ifdef __GNUC__
#define JG_INLINE static inline __attribute__((always_inline))
#define JG_OUT_OF_LINE static __attribute__((noinline))
#define JG_UNROLLED _Pragma("GCC unroll 6")
#define JG_RARELY(condition) __builtin_expect(condition, 0)
#else
#define JG_INLINE static inline
#define JG_OUT_OF_LINE static
#define JG_UNROLLED
#define JG_RARELY(condition) (condition)
#endif

// Whether a kernel is worth a copy for each of its cases. The small wasm build keeps only one, and
// unrolls nothing.
#ifdef JG_SMALL
#define JG_FOR_SPEED false
#define JG_SPECIALISED JG_OUT_OF_LINE
#undef JG_UNROLLED
#define JG_UNROLLED
#else
#define JG_FOR_SPEED true
#define JG_SPECIALISED JG_INLINE
#endif

// The wasm build inlines little (web/engine/wasm.mk). These mark the exceptions in its files for
// speed: a function that seldom runs, and one that other files' inner loops call.
#if defined(__wasm__) && !defined(JG_SMALL)
#define JG_COLD __attribute__((minsize, noinline))
#define JG_INLINED __attribute__((always_inline))
#else
#define JG_COLD
#define JG_INLINED
#endif

// Unrolled even in a file for size, so that the small arrays that it indexes stay in registers.
#define EACH_OF_FOUR(k) JG_UNROLLED for (int(k) = 0; (k) < 4; (k)++)

// Constraints are stored in batches of four that share no particle, whatever JG_LANES is.
enum { JG_BATCH = 4 };
#define EACH_LANE(lane) for (int(lane) = 0; (lane) < JG_BATCH; (lane) += JG_LANES)

// Four floats that belong together, such as one disc's start and step.
typedef struct jg_row {
  float part[4];
} jg_row;

#if JG_LANES == 4

typedef float wide __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t wide_mask __attribute__((vector_size(16))); // what comparing two wides gives
typedef uint16_t narrow __attribute__((vector_size(16), aligned(2), may_alias)); // eight lanes

#ifdef __clang__
#define wide_shuffle(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define wide_shuffle(a, b, ...) __builtin_shuffle(a, b, (wide_mask){__VA_ARGS__})
#endif

#define wide_lane(a, lane) ((a)[lane])

JG_INLINE wide wide_of(float x) { return (wide){x, x, x, x}; }

JG_INLINE wide wide_select(wide_mask mask, wide yes, wide no) {
  return (wide)((mask & (wide_mask)yes) | (~mask & (wide_mask)no));
}

// p[0], p[2], p[4], p[6] and p[1], p[3], p[5], p[7]
JG_INLINE void load_alternate(const float *p, wide *even, wide *odd) {
  const wide *both = (const wide *)p;
  *even = wide_shuffle(both[0], both[1], 0, 2, 4, 6);
  *odd = wide_shuffle(both[0], both[1], 1, 3, 5, 7);
}

JG_INLINE void store_alternate(float *p, wide even, wide odd) {
  wide *both = (wide *)p;
  both[0] = wide_shuffle(even, odd, 0, 4, 1, 5);
  both[1] = wide_shuffle(even, odd, 2, 6, 3, 7);
}

JG_INLINE void add_alternate(float *p, wide even, wide odd) {
  wide *both = (wide *)p;
  both[0] += wide_shuffle(even, odd, 0, 4, 1, 5);
  both[1] += wide_shuffle(even, odd, 2, 6, 3, 7);
}

JG_INLINE wide load_scattered(const float *p, const int *index) {
  return (wide){p[index[0]], p[index[1]], p[index[2]], p[index[3]]};
}

JG_INLINE void add_scattered(float *p, const int *index, wide value) {
  EACH_OF_FOUR(lane) p[index[lane]] += value[lane];
}

// Turns rows into columns, or back.
JG_INLINE void transpose(wide m[4]) {
  wide low01 = wide_shuffle(m[0], m[1], 0, 4, 1, 5);
  wide low23 = wide_shuffle(m[2], m[3], 0, 4, 1, 5);
  wide high01 = wide_shuffle(m[0], m[1], 2, 6, 3, 7);
  wide high23 = wide_shuffle(m[2], m[3], 2, 6, 3, 7);
  m[0] = wide_shuffle(low01, low23, 0, 1, 4, 5);
  m[1] = wide_shuffle(low01, low23, 2, 3, 6, 7);
  m[2] = wide_shuffle(high01, high23, 0, 1, 4, 5);
  m[3] = wide_shuffle(high01, high23, 2, 3, 6, 7);
}

JG_INLINE void load_rows(const jg_row *rows, wide parts[4]) {
  EACH_OF_FOUR(lane) parts[lane] = *(const wide *)&rows[lane];
  transpose(parts);
}

JG_INLINE void store_rows(jg_row *rows, wide parts[4]) {
  transpose(parts);
  EACH_OF_FOUR(lane) * (wide *)&rows[lane] = parts[lane];
}

JG_INLINE void gather_rows(const jg_row *rows, const int *at, wide parts[4]) {
  EACH_OF_FOUR(lane) parts[lane] = *(const wide *)&rows[at[lane]];
  transpose(parts);
}

JG_INLINE void add_to_rows(jg_row *rows, const int *at, wide parts[4]) {
  transpose(parts);
  EACH_OF_FOUR(lane) * (wide *)&rows[at[lane]] += parts[lane];
}

// rows[b] - rows[a], part by part
JG_INLINE void subtract_rows(const jg_row *rows, const int *b, const int *a, wide parts[4]) {
  EACH_OF_FOUR(lane) {
    parts[lane] = *(const wide *)&rows[b[lane]] - *(const wide *)&rows[a[lane]];
  }
  transpose(parts);
}

// rows[a] -= parts · share_a and rows[b] += parts · share_b
JG_INLINE void part_rows(jg_row *rows, const int *a, const int *b, const float *share_a,
                         const float *share_b, wide parts[4]) {
  transpose(parts);
  EACH_OF_FOUR(lane) {
    *(wide *)&rows[a[lane]] -= parts[lane] * share_a[lane];
    *(wide *)&rows[b[lane]] += parts[lane] * share_b[lane];
  }
}

// p[0], p[1], p[0], p[1], from that lane on: a vector, to multiply both halves of a row by.
JG_INLINE wide load_twice(const float *p, int lane) {
  typedef uint64_t halves __attribute__((vector_size(16)));
  uint64_t both;
  __builtin_memcpy(&both, p + lane, sizeof both);
  return (wide)(halves){both, both};
}

// to[k] = from[k] + offset, for a whole batch
JG_INLINE void store_offset(int *to, const int *from, int offset) {
  typedef int32_t ints __attribute__((vector_size(16), aligned(4), may_alias));
  *(ints *)to = *(const ints *)from + offset;
}

// The lanes below `count`.
JG_INLINE wide_mask wide_first(int count) { return (wide_mask){0, 1, 2, 3} < count; }

#else

typedef float wide;
typedef int wide_mask;
typedef uint16_t narrow;

// Masks are joined with & and |, which is all that a vector mask allows.
#if defined(__clang__) && __clang_major__ >= 14
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#endif

#define wide_sqrt(a) sqrtf(a)
#define wide_any(mask) ((mask) != 0)
#define wide_bits(mask) ((mask) != 0)
#define wide_lane(a, lane) ((void)(lane), (a))
#define narrow_min(a, b) ((b) < (a) ? (b) : (a))

JG_INLINE wide wide_of(float x) { return x; }
JG_INLINE wide wide_select(wide_mask mask, wide yes, wide no) { return mask ? yes : no; }

JG_INLINE void load_alternate(const float *p, wide *even, wide *odd) {
  *even = p[0];
  *odd = p[1];
}

JG_INLINE void store_alternate(float *p, wide even, wide odd) {
  p[0] = even;
  p[1] = odd;
}

JG_INLINE void add_alternate(float *p, wide even, wide odd) {
  p[0] += even;
  p[1] += odd;
}

JG_INLINE wide load_scattered(const float *p, const int *index) { return p[*index]; }
JG_INLINE void add_scattered(float *p, const int *index, wide value) { p[*index] += value; }

JG_INLINE void load_rows(const jg_row *rows, wide parts[4]) {
  EACH_OF_FOUR(k) parts[k] = rows->part[k];
}

JG_INLINE void store_rows(jg_row *rows, wide parts[4]) { EACH_OF_FOUR(k) rows->part[k] = parts[k]; }

JG_INLINE void gather_rows(const jg_row *rows, const int *at, wide parts[4]) {
  load_rows(rows + *at, parts);
}

JG_INLINE void add_to_rows(jg_row *rows, const int *at, wide parts[4]) {
  EACH_OF_FOUR(k) rows[*at].part[k] += parts[k];
}

JG_INLINE void subtract_rows(const jg_row *rows, const int *b, const int *a, wide parts[4]) {
  EACH_OF_FOUR(k) parts[k] = rows[*b].part[k] - rows[*a].part[k];
}

JG_INLINE void part_rows(jg_row *rows, const int *a, const int *b, const float *share_a,
                         const float *share_b, wide parts[4]) {
  EACH_OF_FOUR(k) {
    rows[*a].part[k] -= parts[k] * *share_a;
    rows[*b].part[k] += parts[k] * *share_b;
  }
}

JG_INLINE void store_offset(int *to, const int *from, int offset) {
  EACH_OF_FOUR(k) to[k] = from[k] + offset;
}

JG_INLINE wide load_twice(const float *p, int lane) { return p[lane % 2]; }
JG_INLINE wide_mask wide_first(int count) { return count > 0; }

#endif

// On a tie or a NaN these give `a`, as the SIMD128 and SSE2 forms above do.
#ifndef wide_min
JG_INLINE wide wide_min(wide a, wide b) { return wide_select(b < a, b, a); }
JG_INLINE wide wide_max(wide a, wide b) { return wide_select(a < b, b, a); }
#endif

JG_INLINE wide wide_clamp(wide x, wide low, wide high) { return wide_min(high, wide_max(low, x)); }
JG_INLINE wide wide_abs(wide x) { return wide_max(x, -x); }

// The one operation across lanes. Its result does not depend on their order.
JG_INLINE float wide_greatest(wide a) {
  float most = wide_lane(a, 0);
  for (int lane = 1; lane < JG_LANES; lane++)
    most = wide_lane(a, lane) > most ? wide_lane(a, lane) : most;
  return most;
}

JG_INLINE wide load(const float *p) { return *(const wide *)p; }
JG_INLINE void store(float *p, wide value) { *(wide *)p = value; }

JG_INLINE void store_where(wide_mask mask, float *p, wide value) {
  store(p, wide_select(mask, value, load(p)));
}

// Arrays are padded with zeros, so that the last wide may reach past `count`.
#define EACH_WIDE(i, count) for (int(i) = 0, i##_end = (count); (i) < i##_end; (i) += JG_LANES)

typedef struct wide_vec {
  wide x, y;
} wide_vec;

JG_INLINE wide_vec wide_add(wide_vec a, wide_vec b) { return (wide_vec){a.x + b.x, a.y + b.y}; }
JG_INLINE wide_vec wide_sub(wide_vec a, wide_vec b) { return (wide_vec){a.x - b.x, a.y - b.y}; }
JG_INLINE wide_vec wide_scale(wide_vec a, wide s) { return (wide_vec){a.x * s, a.y * s}; }
JG_INLINE wide wide_dot(wide_vec a, wide_vec b) { return a.x * b.x + a.y * b.y; }
JG_INLINE wide wide_cross(wide_vec a, wide_vec b) { return a.x * b.y - a.y * b.x; }

// a + s b
JG_INLINE wide_vec wide_move(wide_vec a, wide_vec b, wide s) {
  return wide_add(a, wide_scale(b, s));
}

// A quarter turn clockwise.
JG_INLINE wide_vec wide_right(wide_vec a) { return (wide_vec){a.y, -a.x}; }

// Never quite zero, so that it is safe to divide by.
JG_INLINE wide wide_squared(wide_vec a) { return wide_dot(a, a) + 1e-30F; }
JG_INLINE wide wide_length(wide_vec a) { return wide_sqrt(wide_squared(a)); }

#endif
