# The .deb and the tarball, and the program that comes out of one.
source "$(dirname "$0")/common.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cpack --config "$BATON_BUILD/CPackConfig.cmake" -B packages
deb=$(realpath packages/baton_*.deb)
mkdir "from tar"
tar -xf packages/baton-*.tar.gz -C "from tar" --strip-components=1
dpkg-deb -x "$deb" from-deb
files() { (cd "$1" && find . -type f | sort); }
diff <(files "$prefix") <(files "from tar")
diff <(files "$prefix") <(files from-deb/usr)

# apt can install it, and it brings each system file that a program of Baton's loads or links.
dpkg-deb -f "$deb" Depends
apt-get install --simulate --no-install-recommends "$deb"
dpkg-deb -f "$deb" Depends | tr ',|' '\n' | awk '{ print $1 }' |
  xargs apt-cache depends --recurse --important --installed | grep -v '^ ' >brought
configure "$root/examples/starter" linked -DCMAKE_PREFIX_PATH="$scratch/from-deb/usr"
{
  ldd from-deb/usr/bin/baton | awk '$2 == "=>" { print $3 }'
  ninja -C linked -t commands starter | tail -n 1 | grep -oP ' \K/(usr/)?lib/\S+'
} | sort -u | while read -r file; do
  [[ $file != *cuda* ]] || continue # The toolkit is only suggested.
  owner=$(dpkg -S "*/${file#*/lib/}" | sed -n '1s/:.*//p' || true)
  [[ $owner ]] || owner=$(dpkg -S "$(realpath "$file")" | sed -n '1s/:.*//p')
  grep -qxF "$owner" brought || fail "the .deb does not depend on $owner, for $file"
done

# The program touches no file of the source or build trees, so they may be gone.
mkdir elsewhere
cp "$root/examples/play/mandelbrot.cu" elsewhere
cd elsewhere
baton() {
  env -u OLDPWD -u CXX PATH=/usr/bin:/bin strace -f -e trace=%file -o ../calls \
    "$scratch/from tar/bin/baton" "$@"
  ! grep -v execve ../calls | grep -F -e "$root" -e "$BATON_BUILD" || fail "baton $1 needs those"
}
small=(--headless --frames 2 --size 320x180 --screenshot)
baton wave "${small[@]}" wave.png --overlay
baton play mandelbrot.cu "${small[@]}" play.png
is_colourful play.png || fail "baton play shows no picture"
if has_cuda; then
  baton compile mandelbrot.cu --arch 9.0 --json report.json
  grep -q '"paint"' report.json || fail "baton compile finds no kernel"
fi
