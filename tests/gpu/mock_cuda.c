// Stands in for libcuda.so.1. NVIDIA's header fixes each signature, and each call checks what the driver API's
// documentation asks of its caller. No kernel runs: a launch prints what the kernel would get.
#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition, status) if (!(condition)) return CUDA_ERROR_##status
#define IN_CONTEXT REQUIRE(depth > 0, INVALID_CONTEXT)
enum { MEMORY = 1 << 20, MOST_BUFFERS = 256 };

static struct { CUdeviceptr start; size_t size; } buffers[MOST_BUFFERS];
static int is_initialized, context;
static __thread int depth;

static int is_allocated(CUdeviceptr start, size_t size) {
  for (int i = 0; i < MOST_BUFFERS; i++)
    if (start >= buffers[i].start && start + size <= buffers[i].start + buffers[i].size) return 1;
  return 0;
}

CUresult cuInit(unsigned flags) {
  REQUIRE(flags == 0, INVALID_VALUE);
  REQUIRE(atoi(getenv("MOCK_SM")), NO_DEVICE);
  is_initialized = 1;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
  REQUIRE(is_initialized, NOT_INITIALIZED);
  *device = ordinal;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  switch (attribute) {
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: *value = atoi(getenv("MOCK_SM")) / 10; break;
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: *value = atoi(getenv("MOCK_SM")) % 10; break;
  case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: *value = 100; break;
  case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK: *value = 1024; break;
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK: *value = 48 << 10; break;
  default: return CUDA_ERROR_INVALID_VALUE;
  }
  return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device) {
  *bytes = MEMORY;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *result, CUdevice device) {
  *result = (CUcontext)&context;
  return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext pushed) {
  REQUIRE(pushed == (CUcontext)&context, INVALID_CONTEXT);
  depth++;
  return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *popped) {
  IN_CONTEXT;
  depth--;
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *start, size_t size) {
  IN_CONTEXT;
  REQUIRE(size > 0, INVALID_VALUE);
  size_t used = size;
  int unused = 0;
  for (int i = 0; i < MOST_BUFFERS; i++) {
    used += buffers[i].size;
    if (!buffers[i].size) unused = i;
  }
  REQUIRE(used <= MEMORY, OUT_OF_MEMORY);
  buffers[unused].start = *start = (CUdeviceptr)calloc(size, 1);
  buffers[unused].size = size;
  return CUDA_SUCCESS;
}

CUresult cuMemFree(CUdeviceptr start) {
  IN_CONTEXT;
  for (int i = 0; i < MOST_BUFFERS; i++)
    if (buffers[i].start == start && buffers[i].size) {
      buffers[i].size = 0;
      return CUDA_SUCCESS;
    }
  return CUDA_ERROR_INVALID_VALUE;
}

CUresult cuMemcpyHtoD(CUdeviceptr target, const void *source, size_t size) {
  IN_CONTEXT;
  REQUIRE(is_allocated(target, size), INVALID_VALUE);
  memcpy((void *)target, source, size);
  return CUDA_SUCCESS;
}

CUresult cuMemcpyDtoH(void *target, CUdeviceptr source, size_t size) {
  IN_CONTEXT;
  REQUIRE(is_allocated(source, size), INVALID_VALUE);
  memcpy(target, (void *)source, size);
  return CUDA_SUCCESS;
}

// A module is its text, and a function is the place of its `.entry` there.
CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  IN_CONTEXT;
  const char *target = strstr(image, ".target sm_");
  REQUIRE(target && atoi(target + strlen(".target sm_")) <= atoi(getenv("MOCK_SM")), INVALID_PTX);
  *module = (CUmodule)strdup(image);
  return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) {
  IN_CONTEXT;
  free(module);
  return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  IN_CONTEXT;
  char entry[256];
  snprintf(entry, sizeof entry, ".visible .entry %s(", name);
  REQUIRE(*function = (CUfunction)strstr((char *)module, entry), NOT_FOUND);
  return CUDA_SUCCESS;
}

// It reads as many parameters as the PTX declares, and takes those of 32 bits and the elements of buffers for floats.
CUresult cuLaunchKernel(CUfunction function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by,
                        unsigned bz, unsigned shared, CUstream stream, void **parameters, void **extra) {
  IN_CONTEXT;
  REQUIRE(gx && gy && gz && bx && by && bz && !extra, INVALID_VALUE);
  printf("%ux%ux%u blocks of %ux%ux%u:", gx, gy, gz, bx, by, bz);
  const char *at = (const char *)function, *end = strchr(at, ')');
  for (int bits; (at = strstr(at + 1, ".param .")) && at < end; parameters++) {
    sscanf(at, ".param .%*c%d", &bits);
    if (bits == 32) printf(" %g", *(float *)*parameters);
    else if (is_allocated(*(CUdeviceptr *)*parameters, 4)) printf(" [%g ...]", **(float **)*parameters);
    else printf(" %lld", *(long long *)*parameters);
  }
  puts("");
  fflush(stdout);
  return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream stream) {
  IN_CONTEXT;
  return getenv("MOCK_FAULT") ? CUDA_ERROR_ILLEGAL_ADDRESS : CUDA_SUCCESS;
}

// The bindings find each function through this one. The header gives some a second version.
CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *status) {
  char second[256];
  snprintf(second, sizeof second, "%s_v2", name);
  void *self = dlopen("libcuda.so.1", RTLD_NOW);
  *function = dlsym(self, dlsym(self, second) ? second : name);
  return CUDA_SUCCESS;
}
