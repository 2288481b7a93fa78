#!/usr/bin/env bash
# Requires: a C and a C++ compiler, clang-format, git, Tiled and Valgrind
source "$(dirname "$0")/../common.sh"

apt_install build-essential clang-format git tiled valgrind
