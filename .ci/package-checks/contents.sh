# What is installed: headers, and a package file that stands alone.
source "$(dirname "$0")/common.sh"

! grep -rl '^// Private' "$prefix/include" || fail "those headers are private"
! grep -rlIF -e "$root" -e "$BATON_BUILD" "$prefix" || fail "those files name the source or build"
! grep -rE '^# *include <(fmt|nlohmann|CLI|GL|EGL|imgui)' "$prefix/include" ||
  fail "public headers must not need those"

grep -rhoP '<\Kbaton/[\w/.]+(?=>)' "$prefix"/{include,share} "$root"/{docs,examples,samples} |
  sort -u | while read -r header; do
  [[ -e $prefix/include/$header ]] || { [[ $header == baton/cuda* ]] && ! has_cuda; } ||
    fail "<$header> is used or documented, but not installed: see cmake/Install.cmake"
done

configure "$root/.ci/package-checks/finder" "$work/finder" -DCMAKE_PREFIX_PATH="$prefix"
