# The Debian and Ubuntu packages that Baton needs, for ./run and .ci/run to source.

build_packages=(
  g++ cmake ninja-build pkgconf
  libfmt-dev libcli11-dev nlohmann-json3-dev libglm-dev libpng-dev libjpeg-dev libexif-dev
  python3-glad libglfw3-dev libimgui-dev libstb-dev libkissfft-dev fonts-inter
  libgl-dev libegl-dev libglx-dev libopengl-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
  libgtest-dev libgmock-dev ffmpeg
  # Optional: each serves one feature.
  libhdf5-dev
  libtinyobjloader-dev libopenexr-dev libwebsockets-dev libnifti2-dev libteem-dev
  libwebp-dev libzstd-dev libzip-dev
)
python_packages=(python3-dev pybind11-dev python3-numpy)
test_packages=(
  xvfb xdotool chromium
  "${python_packages[@]}" python3-pytest python3-moderngl python3-websocket python3-ipykernel
)
example_packages=(git dpkg-dev file strace libglew-dev libsdl2-dev qt6-base-dev libqt6opengl6-dev)
compat_packages=(jq)
lint_packages=(git jq clang-format-19 clang-tidy-22 clang-22 libomp-22-dev)
clang_packages=(clang-22 llvm-22 libclang-rt-22-dev libomp-22-dev)

# Ends the script on a system whose packages cannot build Baton, before anything is installed. The C
# library's version tells a system's age, whatever it is called: 2.35 is that of Ubuntu 22.04.
check_system() {
  local name version
  read -r name version < <(getconf GNU_LIBC_VERSION 2>/dev/null) || true
  if [[ $name != glibc ]] || ! sort -CV <<<"2.35"$'\n'"$version"; then
    echo "Baton needs Linux with glibc 2.35 or later, such as Ubuntu 22.04 or Debian 12." \
      "This system has ${name:-no glibc}${version:+ $version}. Nothing was installed." >&2
    exit 1
  fi
  if [[ $version == 2.35 ]]; then # Its python3-glad is glad 1.
    [[ ! -x ~/.local/bin/glad ]] || PATH=~/.local/bin:$PATH
    if [[ ${BATON_CMAKE:-} != *BATON_GLAD* && $(glad --help 2>/dev/null) != *--merge* ]]; then
      echo "Baton needs glad 2, which this system's packages lack. Install python3-pip, run" \
        "'pip install glad2', and start again. Nothing was installed." >&2
      exit 1
    fi
    build_packages=(${build_packages[@]/python3-glad/})
    build_packages=(${build_packages[@]/pkgconf/pkg-config}) # There, the two conflict.
    test_packages=(${test_packages[@]/python3-moderngl/})
  fi
  # Ubuntu has it only as a snap, which containers cannot install. Its tests skip.
  ! grep -qsi ubuntu /etc/os-release || test_packages=(${test_packages[@]/chromium/})
}

# install_missing PACKAGE...
install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so these must be there already: $*" >&2
    return
  fi
  local package missing=() sudo=()
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and there is no sudo. As root: apt-get install ${missing[*]}" >&2
      return 1
    fi
    sudo=(sudo)
  fi
  # Nothing is removed, except that the checks' OpenMP for clang replaces any other version of it.
  local options=(-y -qq --no-install-recommends)
  [[ ${missing[*]} == *libomp-* ]] || options+=(--no-remove)
  # One broken source of packages should not keep the others from being used.
  "${sudo[@]}" apt-get update -qq >&2 || true
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install "${options[@]}" "${missing[@]}" >&2
}
