#!/usr/bin/env bash
# Requires: CMake, pkg-config, Valgrind, MinGW-w64, Wine, QEMU, Node.js, cargo-zigbuild, Zig, Rust for each target, git, ShellCheck and actionlint
source "$(dirname "$0")/../common.sh"

apt_install build-essential cmake git pkg-config shellcheck python3-venv valgrind \
    qemu-user libc6-arm64-cross libgcc-s1-arm64-cross
install_node
install_cross_rust
install_windows_tools

conda_install actionlint actionlint
expose actionlint/bin/actionlint

install_zig() {
    python3 -m venv "$tools/zig"
    "$tools/zig/bin/pip" install -q --disable-pip-version-check "$@"
    ln -s "$tools"/zig/lib/python3*/site-packages/ziglang/zig "$tools/zig/bin/"
}
once zig install_zig ziglang==0.15.2 cargo-zigbuild==0.24.1
expose zig/bin/{zig,cargo-zigbuild}
