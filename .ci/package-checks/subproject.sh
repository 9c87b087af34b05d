# subproject.sh fetch|subdirectory: Baton inside another project's build.
source "$(dirname "$0")/common.sh"
parent=$root/.ci/package-checks/parent

if [[ $1 == fetch ]]; then
  # The working tree, as a repository with a tag. The parent has no build type, GL or CUDA.
  origin=$work/origin build=$work/fetch
  rm -rf "$origin"
  git init -q "$origin"
  git -C "$root" ls-files -z -co --exclude-standard |
    tar -C "$root" --null -T - --ignore-failed-read -c | tar -C "$origin" -x
  git -C "$origin" add -A
  git -C "$origin" -c user.name=Baton -c user.email= commit -qm Snapshot
  git -C "$origin" tag snapshot
  configure "$parent" "$build" -DURL="file://$origin" -DBATON_CUDA=OFF -DBATON_COMPONENTS=compute \
    $(without OpenGL glfw3 glm JPEG PNG CLI11 GTest)
else
  # Beside Baton's own build and with its flags, so that a compiler cache has the objects.
  build=$BATON_BUILD-parent
  configure "$parent" "$build" -DCMAKE_BUILD_TYPE="$(setting CMAKE_BUILD_TYPE)" \
    -DBATON_CUDA="$(setting BATON_CUDA)" -DBATON_WERROR="$(setting BATON_WERROR)" $(without GTest)
fi

cmake --build "$build"
"$build/products"
cmake --install "$build" --prefix "$build/installed"

cd "$build"
expect() { [[ $2 == "$3" ]] || fail "$1: $2"; }
expect "it built" "$(find . -name '*.a' -printf %f)" libbaton_compute.a
expect "it installed" "$(find installed -type f)" installed/bin/products
expect "it added" "$(find . -maxdepth 1 -name 'CPack*' -o -name 'CTest*' -o -name 'compile_c*')" ""
flags=$(ninja -t commands CMakeFiles/products.dir/"${root#/}"/examples/scalar_products/main.cpp.o |
  tail -n 1)
[[ $flags == *main.cpp ]] || fail "the parent's source has no command"
! grep -E -e ' -(W|f)' <<<"$flags" || fail "Baton's flags reach the parent's sources"
cd .. && rm -rf "$build"
