# Which of a machine's libraries Baton takes, refuses or does without. The others here are mocks.
source "$(dirname "$0")/common.sh"
mocks=$work/mocks build=$work/versions
rm -rf "$mocks" "$build"
mkdir -p "$mocks"
cd "$mocks"

# put FILE LINE...
put() { mkdir -p "$(dirname "$1")" && printf '%s\n' "${@:2}" >"$1"; }

# mock_package PREFIX NAME VERSION: a CMake package with the target NAME::NAME.
mock_package() {
  put "$1/lib/cmake/$2/$2-config.cmake" "add_library($2::$2 INTERFACE IMPORTED)" \
    "target_include_directories($2::$2 INTERFACE \"$mocks/$1/include\")"
  put version.cmake "include(CMakePackageConfigHelpers)" \
    "write_basic_package_version_file($1/lib/cmake/$2/$2-config-version.cmake VERSION $3" \
    "  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)"
  cmake -P version.cmake
}

# mock_imgui PREFIX VERSION FILE...
mock_imgui() {
  mock_package "$1" imgui "$2"
  put "$1/include/imgui.h" "#define IMGUI_VERSION \"$2\""
  for file in "${@:3}"; do put "$1/$file" ""; done
}

# hide MODULE: from now on, pkg-config does not find it.
hide() {
  if [[ ! -d modules ]]; then
    mkdir modules
    for folder in $(pkg-config --variable pc_path pkg-config | tr : ' '); do
      cp -n "$folder"/*.pc modules 2>/dev/null || true
    done
    export PKG_CONFIG_LIBDIR=$mocks/modules
  fi
  rm "modules/$1.pc"
}

# try SOURCE MOCK OPTION...: configures with that prefix first, and leaves the output on one line of
# the file log. It keeps what CMake knows of the compiler, which is most of the time.
try() {
  cmake -S "$1" -B "$build/${1##*/}" -G Ninja --no-warn-unused-cli -Werror=dev -U fmt_DIR \
    -U imgui_DIR -U '*baton_*' -U 'JPEG_*' -U 'PNG_*' -U OWN_FMT \
    -DCMAKE_PREFIX_PATH="$mocks/$2;$prefix" "${@:3}" 2>&1 | tr -s ' \n' ' ' >log
}
program=$root/.ci/package-checks/versions
says() { grep -qE "$1" log || fail "no \"$1\" in: $(<log)"; }
takes() { try "$@" || fail "$2 is refused: $(<log)"; }
refuses() { ! try "${@:2}" && says "$1" || fail "$3 is taken"; }
uses() { grep -qF "$mocks/$2" "$build/${1##*/}/build.ninja"; }
runs() { cmake --build "$build/versions" && "$build/versions/round-trip" >log && says "$1"; }
built_with() { grep -rhoP "set\(_baton_built_with_$1 \"\K[^\"]+" "$prefix"/lib*; }

mock_package fmt99 fmt 99.1.0
put fmt99/include/fmt/base.h "#define FMT_VERSION 990100"
takes "$program" fmt99
runs "read 7"
refuses "with fmt $(built_with fmt), .* fmt 99\.1.*fmt_DIR.*subproject" "$program" fmt99 \
  -DCMAKE_IGNORE_PATH="$(setting fmt_DIR);$(setting fmt_DIR | sed s,^/usr,,)" # /lib is /usr/lib.
refuses "with fmt $(built_with fmt), .* fmt 99\.1" "$program" none -UCMAKE_IGNORE_PATH \
  -DOWN_FMT="$mocks/fmt99"

put png/include/png.h "#define PNG_LIBPNG_VER_MAJOR 1" "#define PNG_LIBPNG_VER_MINOR 99"
refuses "with libpng 1\.6, .* libpng 1\.99" "$program" png
put jpeg/include/jpeglib.h ""
put jpeg/include/jconfig.h "#define JPEG_LIB_VERSION 990"
takes "$program" jpeg
says "JPEG files will fail: .* libjpeg $(built_with libjpeg), .* libjpeg 990"

put exr/include/OpenEXRConfig.h "#define OPENEXR_VERSION_MAJOR 99" "#define OPENEXR_VERSION_MINOR 1"
put exr/lib/pkgconfig/OpenEXR.pc "Name: OpenEXR" "Description: A mock" "Version: 99.1" \
  "Cflags: -I$mocks/exr/include"
takes "$program" exr
says "will throw: .* OpenEXR $(built_with OpenEXR), .* OpenEXR 99\.1"
hide OpenEXR
takes "$program" none
runs "install the package libopenexr-dev"

back_ends=(include/imgui_impl_{glfw,opengl3}.h)
mock_imgui same "$(built_with ImGui)" "${back_ends[@]}"
mock_imgui newer 99.1 "${back_ends[@]}"
mock_imgui bare 99.1
mock_imgui conan 99.1 res/bindings/imgui_impl_{glfw,opengl3}.{h,cpp}
takes "$program" newer -Dimgui_DIR="$mocks/newer/lib/cmake/imgui"
! uses "$program" newer/include || fail "another ImGui is preferred to the one that fits"
hide imgui
takes "$program" same
uses "$program" same/include || fail "the ImGui of a CMake package is not used"
refuses "with ImGui $(built_with ImGui), .* ImGui 99\.1 .*imgui_DIR" "$program" newer

# Baton's own build takes any version, and does without the optional libraries.
own=(-DBATON_CUDA=OFF -DBATON_PROGRAMS=OFF -DBATON_TINYOBJLOADER=OFF)
takes "$root" newer "${own[@]}"
says "libtinyobjloader-dev.*libopenexr-dev"
uses "$root" newer/include || fail "Baton's build does not use the ImGui of a CMake package"
takes "$root" conan "${own[@]}"
uses "$root" conan/res/bindings/imgui_impl_opengl3.cpp || fail "the back ends are not compiled"
refuses "imgui\[glfw-binding,opengl3-binding\]" "$root" bare "${own[@]}"
