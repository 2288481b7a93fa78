#!/usr/bin/env bash
# Requires: Mono 6.12 and the .NET 8 SDK from conda-forge, in ~/.cache/tilewright/unity
# Mono runs the Unity binding. The .NET SDK compiles, analyses and formats it.
source "$(dirname "$0")/../common.sh"

apt_install build-essential libssl3
conda_install unity --no-deps mono=6.12.0.199 dotnet-sdk=8.0.408 dotnet-runtime=8.0.15
