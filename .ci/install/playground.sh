#!/usr/bin/env bash
# Requires: Node.js 20 or later, `npm ci`, Chromium, git and Rust for wasm32-unknown-unknown
source "$(dirname "$0")/../common.sh"

apt_install chromium git
install_npm_packages
install_cross_rust
