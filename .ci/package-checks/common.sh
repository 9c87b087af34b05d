# What the checks of .ci/package share.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$root/build-examples
prefix="$work/moved prefix"
unset DISPLAY WAYLAND_DISPLAY
export OMP_WAIT_POLICY=passive CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-2}

fail() {
  echo "error: $*" >&2
  exit 1
}

# setting NAME: its value in the cache of Baton's own build.
setting() { sed -n "s/^$1:[A-Z]*=//p" "$BATON_BUILD/CMakeCache.txt"; }

has_cuda() { [[ -e $prefix/include/baton/cuda.hpp ]]; }

# configure SOURCE BUILD OPTION...: from nothing, with kernels for one generation of GPUs.
configure() {
  rm -rf "$2"
  cmake -S "$1" -B "$2" -G Ninja --no-warn-unused-cli -Werror=dev \
    -DCMAKE_CUDA_ARCHITECTURES=75-virtual "${@:3}"
}

# without PACKAGE...: options that hide these from find_package.
without() { printf -- '-DCMAKE_DISABLE_FIND_PACKAGE_%s=ON\n' "$@"; }

# pixels PICTURE: the red, green and blue of each pixel, on a line of their own.
pixels() { ffmpeg -v error -i "$1" -f rawvideo -pix_fmt rgb24 - | od -An -v -tu1 -w3; }

# is_colourful PICTURE: whether it has many colours, and a twentieth of it is far from grey.
is_colourful() {
  pixels "$1" | awk '!seen[$0]++ { ++colours }
                     ($1 - $2) ^ 2 + ($2 - $3) ^ 2 > 900 { ++vivid }
                     END { exit !(colours > 200 && vivid > NR / 20) }'
}
