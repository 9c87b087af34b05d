# What .ci/run and .ci/release share.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source cmake/packages.sh

export BATON_CMAKE=-DBATON_WERROR=ON

# The builds have many of their objects in common.
install_missing ccache
export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=${CCACHE_BASEDIR:-$PWD} CCACHE_NOHASHDIR=1

step() {
  echo "== After $SECONDS s: $*"
  "$@"
}
