# Sourced by each script in .ci/install. They are for Debian 12, and do nothing on a second run.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Holds what is not a Debian package. `cargo xtask` puts its bin directory on the PATH.
tools=${TILEWRIGHT_TOOLS:-$HOME/.cache/tilewright}
mkdir -p "$tools/bin"
PATH=$tools/bin:$PATH

# fail MESSAGE...
fail() {
    echo "error: $*" >&2
    exit 1
}

# apt_install PACKAGE...
apt_install() {
    local installed_count sudo=()
    installed_count=$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed || true)
    ((installed_count >= $#)) && return
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "sudo is missing. As root, run: apt-get install $*"
        sudo=(sudo)
    fi
    echo "installing Debian packages: $*"
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# once DIRECTORY COMMAND...: runs COMMAND to fill $tools/DIRECTORY, unless the same command already has.
once() {
    local directory=$tools/$1
    shift
    [[ -e $directory/.installed && $(<"$directory/.installed") == "$*" ]] && return
    echo "installing into $directory"
    rm -rf "$directory"
    "$@"
    echo "$*" >"$directory/.installed"
}

# conda_install DIRECTORY SPEC...: installs from conda-forge into $tools/DIRECTORY.
conda_install() {
    once "$1" micromamba create -q -y -p "$tools/$1" --override-channels -c conda-forge "${@:2}"
}
command -v micromamba >/dev/null || micromamba() {
    fail "this suite needs packages from conda-forge, but micromamba is not on the PATH." \
        "Install it (see mamba.readthedocs.io) and run this command again."
}

# expose PROGRAM...: puts programs on the PATH of `cargo xtask`. Paths are relative to $tools.
expose() {
    for program; do ln -sf "$tools/$program" "$tools/bin/"; done
}

# Playwright needs Node.js 20, and Debian 12 has 18.
install_node() {
    local version
    version=$(node --version 2>/dev/null || echo v0)
    version=${version%%.*}
    ((${version#v} >= 20)) && command -v npm >/dev/null && return
    conda_install node nodejs=22
    expose node/bin/{node,npm}
    hash -r
}

install_npm_packages() {
    install_node
    npm ls --depth=0 &>/dev/null || npm ci --loglevel=error
}

# The oldest Rust that we support. Targets with no standard library here are built from rust-src.
install_cross_rust() {
    local version=1.94.0
    conda_install rust --no-deps {rust,rust-src}=$version \
        rust-std-{{x86_64,aarch64}-{unknown-linux-gnu,apple-darwin},aarch64-apple-ios,wasm32-unknown-unknown}=$version
}

# MinGW-w64, and a Wine prefix that runs its output.
install_windows_tools() {
    apt_install gcc-mingw-w64-x86-64-win32 wine wine64
    once wine install_wine_prefix
}

install_wine_prefix() {
    export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    wine wineboot --init 2>/dev/null
    wineserver --wait
    x86_64-w64-mingw32-gcc -shared .ci/bcryptprimitives.c \
        -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
}
