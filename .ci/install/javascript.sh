#!/usr/bin/env bash
# Requires: Node.js 20 or later, and `npm ci`
source "$(dirname "$0")/../common.sh"

install_npm_packages
