#!/usr/bin/env bash
# Requires: Node.js 20 or later, `npm ci`, MinGW-w64, Wine and Rust for x86_64-pc-windows-gnu
source "$(dirname "$0")/../common.sh"

apt_install build-essential
install_npm_packages
install_cross_rust
install_windows_tools
