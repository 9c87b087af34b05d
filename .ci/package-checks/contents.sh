# What is installed: headers, and a package file that stands alone.
source "$(dirname "$0")/common.sh"

listed() { has_cuda && cat || grep -v '^cuda[/.]'; }
diff <(listed <"$root/framework/public-headers.txt" | sort) \
  <(find "$prefix/include" -type f -printf '%P\n' | sed 's,^baton/,,' | sort) ||
  fail "the installed headers are not those of framework/public-headers.txt"
! grep -rlIF -e "$root" -e "$BATON_BUILD" "$prefix" || fail "those files name the source or build"
! grep -rE '^# *include <(fmt|nlohmann|CLI|glad|GL|EGL|imgui)' "$prefix/include" ||
  fail "public headers must not need those"

# A program may have a glad or GLEW of its own.
! nm -g --defined-only "$prefix"/lib*/libbaton_*.a | grep -E ' (glad|GLAD|e?gl[A-Z])' ||
  fail "those symbols can clash with a program's loader"

grep -rhoP '<\Kbaton/[\w/.]+(?<!\.glsl)(?=>)' "$prefix"/{include,share} "$root"/{docs,examples,samples} |
  sort -u | while read -r header; do
  [[ -e $prefix/include/$header ]] || { [[ $header == baton/cuda* ]] && ! has_cuda; } ||
    fail "<$header> is used or documented, but not installed: see framework/public-headers.txt"
done

configure "$root/.ci/package-checks/finder" "$work/finder" -DCMAKE_PREFIX_PATH="$prefix"
