/* Calls what odsc build makes of kernels.mlir. */

#include <stdio.h>
#include <stdlib.h>

#include "kernels.h"

enum { M = 101, K = 67, N = 83 };
static float a[M * K], b[K * N], c[M * N];

int32_t _mlir_ciface_first(void *descriptor);

static bool matmul_is_right(void) {
  for (int i = 0; i < M * K; i++) a[i] = i % 7 - 3;
  for (int i = 0; i < K * N; i++) b[i] = i % 11 - 5;
  if (kernels_matmul(a, b, c)) return false;
  for (int i = 0; i < M * N; i++) {
    float sum = 0;
    for (int k = 0; k < K; k++) sum += a[i / N * K + k] * b[k * N + i % N];
    if (sum != c[i]) return false;
  }
  return true;
}

int main(void) {
  printf("matmul: %s\n", matmul_is_right() ? "right" : "wrong");

  kernels_ramp_result0 ramp, unused;
  if (kernels_ramp(5, &ramp)) return 1;
  printf("ramp: %d elements, the last %d\n", (int)ramp.sizes[0], ramp.data[ramp.offset + 4]);
  printf("empty ramp: %s\n", kernels_ramp(0, &unused));
  printf("overlap: %s\n", kernels_matmul(c + 1, b, c));

  uint16_t half, brain;
  if (kernels_halves(1.5, &half, &brain)) return 1;
  printf("halves: %x %x\n", half, brain);

  ramp.data[ramp.offset] = 42;
  printf("MLIR's convention: %d\n", _mlir_ciface_first(&ramp));
  free(ramp.allocated);
  return 0;
}
