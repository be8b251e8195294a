// All that differs between OpenCL C and CUDA C++. A group is CUDA's block, and a lane its thread.

typedef unsigned int u32;

#ifdef __OPENCL_VERSION__

typedef ulong u64;
#define KERNEL __kernel void
#define FUNCTION static inline __attribute__((always_inline))
#define GLOBAL __global
#define LOCAL __local
#define DECLARE_LOCAL __local
#define TABLES_PARAMETER , __local u32 *table_cells
#define DECLARE_TABLES
#define LANE ((u32)get_local_id(0))
#define LANES ((u32)get_local_size(0))
#define GROUP ((u32)get_group_id(0))
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define ATOMIC_ADD atomic_add
#define ATOMIC_MAX atomic_max
#define COUNT_ONES popcount
#define LEADING_ZEROS clz

#else

typedef unsigned long long u64;
// 640 is MAX_LANES in shape.rs.
#define KERNEL extern "C" __global__ void __launch_bounds__(640, 1)
#define FUNCTION static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define DECLARE_LOCAL __shared__
#define TABLES_PARAMETER
#define DECLARE_TABLES extern __shared__ u32 table_cells[];
#define LANE threadIdx.x
#define LANES blockDim.x
#define GROUP blockIdx.x
#define BARRIER() __syncthreads()
#define ATOMIC_ADD atomicAdd
#define ATOMIC_MAX atomicMax
#define COUNT_ONES __popc
#define LEADING_ZEROS __clz
// From Ampere on, a warp's increments of one word cost no more than one.
#if __CUDA_ARCH__ >= 800
#define MERGES_INCREMENTS
#endif

#endif

FUNCTION u32 without(u32 bits, u32 some, u32 others) {
#if defined(__CUDACC_RTC__) && __CUDA_ARCH__ >= 500
    // Under a condition, NVIDIA's compiler would make two instructions of it. 0x10 is 0xf0 & ~(0xcc | 0xaa).
    asm("lop3.b32 %0, %1, %2, %3, 0x10;" : "=r"(bits) : "r"(bits), "r"(some), "r"(others));
    return bits;
#else
    return bits & ~(some | others);
#endif
}
