// A stand-in for NVIDIA's driver library, with two devices that have an H100's shared memory.
//
// It runs the kernel's CUDA dialect, compiled as C++. Lanes are coroutines that give way at random in
// atomic operations, and memory starts as rubbish. It refuses what the real driver documents as an error,
// and carries out queued work only when its stream is synchronised. MOCK_CUDA_FAULT makes it misbehave.
// Copied under NVRTC's name, it is a toolkit that is too old.

#include <ucontext.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <mutex>
#include <random>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace {

enum { OK = 0, INVALID_VALUE = 1, OUT_OF_MEMORY = 2, NO_DEVICE = 100, INVALID_DEVICE = 101, INVALID_IMAGE = 200,
       INVALID_CONTEXT = 201, NOT_FOUND = 500, ILLEGAL_ADDRESS = 700, LAUNCH_TIMEOUT = 702 };

constexpr int DEVICES = 2, PROCESSORS = 3, DECLARED_BYTES = 1840, MOST_SHARED_BYTES = 227 << 10;

// Each barrier costs a system call for each lane.
constexpr int MOST_LANES = 40;

const std::string FAULT = getenv("MOCK_CUDA_FAULT") ? getenv("MOCK_CUDA_FAULT") : "";

struct Context {
    int sticky_error = OK, allowed_dynamic_bytes = (48 << 10) - DECLARED_BYTES;
    std::map<uintptr_t, size_t> allocations;
} contexts[DEVICES];
struct Stream {
    Context *context;
    std::vector<std::function<void()>> queued;
};
std::recursive_mutex driver;
thread_local Context *current;

struct Lane {
    ucontext_t registers;
    enum { RUNNING, WAITING, ENDED } state;
    int barrier;
};
std::vector<Lane> lanes;
ucontext_t scheduler;
std::minstd_rand dice;
struct { unsigned x; } threadIdx, blockDim, blockIdx;
unsigned leaf_worth;

void give_way() { swapcontext(&lanes[threadIdx.x].registers, &scheduler); }

void wait_at(int barrier) {
    lanes[threadIdx.x].state = Lane::WAITING;
    lanes[threadIdx.x].barrier = barrier;
    give_way();
}

}  // namespace

extern "C" {
thread_local unsigned table_cells[MOST_SHARED_BYTES / 4];
}

static unsigned atomicAdd(unsigned *word, unsigned amount) {
    bool is_leaf = word >= table_cells && word < std::end(table_cells);
    if (dice() % (is_leaf ? 1024 : 4) == 0) give_way();
    return std::exchange(*word, *word + amount * (is_leaf ? leaf_worth : 1));
}
static unsigned atomicMax(unsigned *word, unsigned value) { return std::exchange(*word, std::max(*word, value)); }
static unsigned __popc(unsigned word) { return __builtin_popcount(word); }
static unsigned __clz(unsigned word) { return __builtin_clz(word); }
using std::max;
using std::min;
#define __syncthreads() wait_at(__LINE__)
#define __CUDA_ARCH__ 900
#define __global__
#define __device__
#define __forceinline__ inline
#define __launch_bounds__(lanes, groups)
#define __shared__ thread_local

#include "dialect.h"
#include "layout.h"
#include "state.h"
#include "seeds.h"
#include "tables.h"
#include "pipeline.h"
#include "terms.h"
#include "count.cl"

namespace {

enum { BOARD, QUEUE, JOBS, BRANCHES, OUTCOMES, STATES, WHITE_TABLE, BUFFERS };
void *arguments[BUFFERS];
unsigned members, member_cells;

void run_lane() {
    count((Board *)arguments[BOARD], (Queue *)arguments[QUEUE], (Job *)arguments[JOBS],
          (Branch *)arguments[BRANCHES], (Outcome *)arguments[OUTCOMES], (State *)arguments[STATES],
          (unsigned *)arguments[WHITE_TABLE], members, member_cells);
    lanes[threadIdx.x].state = Lane::ENDED;
}

// Fails unless all lanes meet at the same barriers, and leave the memory past their tables alone.
bool run_group(unsigned table_bytes) {
    constexpr size_t STACK = 16 << 10;
    static std::vector<char> stacks(MOST_LANES * STACK);
    memset(table_cells, 0xa5, sizeof table_cells);
    lanes.assign(blockDim.x, {});
    for (unsigned lane = 0; lane < blockDim.x; lane++) {
        getcontext(&lanes[lane].registers);
        lanes[lane].registers.uc_stack = {&stacks[lane * STACK], 0, STACK};
        lanes[lane].registers.uc_link = &scheduler;
        makecontext(&lanes[lane].registers, run_lane, 0);
    }
    while (lanes[0].state != Lane::ENDED) {
        std::vector<unsigned> running;
        for (unsigned lane = 0; lane < blockDim.x; lane++) {
            lanes[lane].state = Lane::RUNNING;
            running.push_back(lane);
        }
        while (!running.empty()) {
            std::swap(running[dice() % running.size()], running.back());
            threadIdx.x = running.back();
            swapcontext(&scheduler, &lanes[threadIdx.x].registers);
            if (lanes[threadIdx.x].state != Lane::RUNNING) running.pop_back();
        }
        for (Lane &lane : lanes)
            if (lane.state != lanes[0].state || lane.barrier != lanes[0].barrier) return false;
    }
    return std::all_of(table_cells + table_bytes / 4, std::end(table_cells), [](unsigned word) { return word == 0xa5a5a5a5; });
}

void run_grid(unsigned groups, unsigned width, unsigned table_bytes) {
    if (FAULT == "watchdog") current->sticky_error = LAUNCH_TIMEOUT;
    if (current->sticky_error || FAULT == "idle") return;
    Queue *queue = (Queue *)arguments[QUEUE];
    if (FAULT == "skipped-job") queue->next_job++;
    // Past the self-check, huge counts are added up over many short lists of seeds.
    bool overflows = FAULT == "full-cell" && ((Board *)arguments[BOARD])->size == 15 &&
                     ((Job *)arguments[JOBS])->slot_count > 4;
    leaf_worth = overflows ? 1u << 28 : 1;
    if (overflows) queue->states_per_group = 352;
    if (current->allocations[(uintptr_t)arguments[STATES]] < sizeof(State) * groups * queue->states_per_group) {
        current->sticky_error = ILLEGAL_ADDRESS;
        return;
    }
    blockDim.x = width;
    for (blockIdx.x = groups; blockIdx.x--;)
        if (!run_group(table_bytes)) current->sticky_error = ILLEGAL_ADDRESS;
    if (FAULT == "wrong-sum") ((Outcome *)arguments[OUTCOMES])->sum[0] += 24;
}

int enqueue(Stream *stream, uintptr_t address, size_t bytes, std::function<void()> work) {
    if (stream->context != current) return INVALID_CONTEXT;
    auto allocation = current->allocations.find(address);
    if (allocation == current->allocations.end() || bytes > allocation->second) return INVALID_VALUE;
    stream->queued.push_back(work);
    return OK;
}

}  // namespace

#define IN_CONTEXT                          \
    std::lock_guard hold(driver);           \
    if (!current) return INVALID_CONTEXT;   \
    if (current->sticky_error) return current->sticky_error

extern "C" {

int cuInit(unsigned) { return FAULT == "no-device" ? NO_DEVICE : OK; }
int cuDriverGetVersion(int *version) { return *version = FAULT == "old-driver" ? 12080 : 13000, OK; }
int nvrtcVersion(int *major, int *minor) { return *major = 11, *minor = 0, OK; }
int cuDeviceGetCount(int *count) { return *count = DEVICES, OK; }
int cuDeviceGet(int *device, int index) { return *device = index, index < DEVICES ? OK : INVALID_DEVICE; }
int cuDeviceGetName(char *name, int length, int) { return strncpy(name, "Mock H100", length), OK; }
int cuDevicePrimaryCtxRetain(Context **context, int device) { return *context = &contexts[device], OK; }
int cuDevicePrimaryCtxRelease_v2(int) { return OK; }
int cuCtxGetCurrent(Context **context) { return *context = current, OK; }
int cuCtxSetCurrent(Context *context) { return current = context, OK; }
int cuGetErrorString(int, const char **text) { return *text = "as the mock was told", OK; }

int cuDeviceGetAttribute(int *value, int attribute, int) {
    const std::map<int, int> values = {
        {16, PROCESSORS},
        {75, FAULT == "new-architecture" ? 99 : FAULT == "old-architecture" ? 3 : 9},  // compute capability
        {76, 0},
        {81, FAULT == "small-shared-memory" ? 64 << 10 : 228 << 10},  // for each multiprocessor
        {97, MOST_SHARED_BYTES},                                      // for each block, on request
        {111, 1024},                                                  // reserved for each block
        {115, 1},                                                     // has memory pools
    };
    return values.count(attribute) ? *value = values.at(attribute), OK : INVALID_VALUE;
}

int cuModuleLoadData(Context **module, const unsigned char *image) {
    IN_CONTEXT;
    constexpr int ELF_MACHINE = 18, CUDA = 190;
    bool is_machine_code = memcmp(image, "\177ELF", 4) == 0 && image[ELF_MACHINE] == CUDA;
    // No compiler has machine code for the new architecture.
    bool fits = FAULT == "new-architecture" ? strstr((const char *)image, "\n.target sm_") != nullptr : is_machine_code;
    return *module = current, fits ? OK : INVALID_IMAGE;
}
int cuModuleUnload(Context *) { return OK; }
int cuModuleGetFunction(Context **function, Context *module, const char *name) {
    return *function = module, strcmp(name, "count") == 0 ? OK : NOT_FOUND;
}
int cuFuncGetAttribute(int *value, int attribute, Context *) {
    constexpr int MOST_THREADS = 0, STATIC_SHARED_BYTES = 1;
    *value = attribute == MOST_THREADS ? MOST_LANES : DECLARED_BYTES;
    return attribute <= STATIC_SHARED_BYTES ? OK : INVALID_VALUE;
}
int cuFuncSetAttribute(Context *function, int attribute, int value) {
    constexpr int MOST_DYNAMIC_SHARED_BYTES = 8;
    if (attribute != MOST_DYNAMIC_SHARED_BYTES || value + DECLARED_BYTES > MOST_SHARED_BYTES) return INVALID_VALUE;
    return function->allowed_dynamic_bytes = value, OK;
}

int cuMemGetInfo_v2(size_t *unused, size_t *all) {
    IN_CONTEXT;
    return *unused = *all = 128 << 20, OK;
}
int cuMemAllocAsync(uintptr_t *address, size_t bytes, void *) {
    IN_CONTEXT;
    if (FAULT == "no-memory" && bytes > 1 << 20) return OUT_OF_MEMORY;
    *address = (uintptr_t)memset(malloc(bytes), 0xa5, bytes);
    return current->allocations[*address] = bytes, OK;
}
int cuMemFreeAsync(uintptr_t address, Stream *stream) {
    IN_CONTEXT;
    return enqueue(stream, address, 0, [=] { current->allocations.erase(address), free((void *)address); });
}
int cuMemsetD8Async(uintptr_t address, unsigned char byte, size_t bytes, Stream *stream) {
    IN_CONTEXT;
    return enqueue(stream, address, bytes, [=] { memset((void *)address, byte, bytes); });
}
int cuMemcpyHtoDAsync_v2(uintptr_t to, const void *from, size_t bytes, Stream *stream) {
    IN_CONTEXT;
    return enqueue(stream, to, bytes, [=] { memcpy((void *)to, from, bytes); });
}
int cuMemcpyDtoHAsync_v2(void *to, uintptr_t from, size_t bytes, Stream *stream) {
    IN_CONTEXT;
    return enqueue(stream, from, bytes, [=] { memcpy(to, (void *)from, bytes); });
}

int cuLaunchKernel(Context *function, unsigned groups, unsigned grid_y, unsigned grid_z, unsigned width,
                   unsigned block_y, unsigned block_z, unsigned table_bytes, Stream *stream,
                   void ***parameters, void **) {
    IN_CONTEXT;
    if (function != current || stream->context != current) return INVALID_CONTEXT;
    bool fits = groups && width && width <= MOST_LANES && (int)table_bytes <= current->allowed_dynamic_bytes;
    if (!fits || grid_y * grid_z * block_y * block_z != 1) return INVALID_VALUE;
    std::vector<void *> buffers;
    for (size_t place = 0; place < std::size(arguments); place++) {
        buffers.push_back(*parameters[place]);
        if (!current->allocations.count((uintptr_t)buffers.back())) return INVALID_VALUE;
    }
    auto numbers = std::pair(*(unsigned *)parameters[BUFFERS], *(unsigned *)parameters[BUFFERS + 1]);
    stream->queued.push_back([=] {
        std::tie(members, member_cells) = numbers;
        std::copy(buffers.begin(), buffers.end(), arguments);
        run_grid(groups, width, table_bytes);
    });
    return OK;
}

int cuStreamCreate(Stream **stream, unsigned) {
    IN_CONTEXT;
    return *stream = new Stream{current, {}}, OK;
}
int cuStreamDestroy_v2(Stream *stream) { return delete stream, OK; }
int cuStreamSynchronize(Stream *stream) {
    IN_CONTEXT;
    for (auto &work : std::exchange(stream->queued, {})) work();
    return current->sticky_error;
}
}
