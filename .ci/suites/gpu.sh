# Runs the real GPU kernel with no GPU: on PoCL, under Oclgrind's race and memory checkers, and through the
# CUDA launcher on a mock driver. It also compiles the kernel with NVRTC. Nothing here may be skipped.

if ! dpkg -s pocl-opencl-icd ocl-icd-libopencl1 oclgrind g++ >/dev/null 2>&1; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo apt-get install -y -qq --no-install-recommends pocl-opencl-icd ocl-icd-libopencl1 oclgrind g++ >/dev/null
fi
tools=${XDG_CACHE_HOME:-$HOME/.cache}/queenly/nvrtc-13.0.88
nvrtc=$tools/nvidia/cu13/lib
[ -e "$nvrtc/libnvrtc.so.13" ] || python3 -m pip install --quiet --upgrade --target "$tools" nvidia-cuda-nvrtc==13.0.88

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
kernel=crates/queenly/src/count/gpu/kernel
g++ -std=c++17 -O2 -Wall -Werror -Wno-unknown-pragmas -shared -fPIC -I $kernel \
  crates/queenly/tests/mock_cuda/driver.cpp -o "$work/libcuda.so"

echo "-- PoCL, and the CUDA launcher on the mock driver"
export QUEENLY_TEST_DEVICES="opencl:0 cuda:0" QUEENLY_TEST_MOCK_CUDA=$work:$nvrtc
LD_LIBRARY_PATH=$work:$nvrtc cargo test --locked --lib count::gpu
LD_LIBRARY_PATH=$work:$nvrtc cargo test --locked --lib count::gpu::cuda -- --ignored --nocapture
cargo test --locked --test gpu

echo "-- Oclgrind"
queenly=${CARGO_TARGET_DIR:-target}/debug/queenly
count=$(oclgrind --data-races --uniform-writes --check-api --log "$work/faults" \
  "$queenly" count 7 --queen 1,2 --device opencl:lanes=8 --quiet)
cat "$work/faults"
[ "$count" = 7 ]
[ ! -s "$work/faults" ]

echo "-- The program builds without GPU support"
cargo clippy --locked --no-default-features --features cli -- -D warnings
