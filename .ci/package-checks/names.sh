# A kernel never takes the place of another, or of a function of the C library.
source "$(dirname "$0")/common.sh"
build=$work/names

configure "$root/.ci/package-checks/names" "$build" -DCMAKE_PREFIX_PATH="$prefix" \
  -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
cd "$build"
cmake --build . --target alone
./alone
[[ $(<value) == 1 ]] || fail "the kernel did not run"

! LC_ALL=C cmake --build . --target twins >twins.log 2>&1 || fail "two kernels of one name link"
grep 'multiple definition of .open' twins.log || fail "$(<twins.log)"
