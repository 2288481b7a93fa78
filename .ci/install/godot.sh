#!/usr/bin/env bash
# Requires: Godot 4 as `godot`, its export template as `godot-template-release`, Xvfb, Mesa and gdtoolkit
source "$(dirname "$0")/../common.sh"

apt_install build-essential patchelf python3-venv xvfb xauth libgl1 libgl1-mesa-dri libglx-mesa0

# Debian 12 has only Godot 3. This unpacks a later release's packages into a directory of their own,
# from the mirror that apt already uses, and points the engine at the C library among them.
install_godot() {
    local suite=$1 apt=$tools/godot/apt root=$tools/godot
    local mirror libraries
    mirror=$(apt-get indextargets --no-release-info --format "\$(REPO_URI)" | grep -v security | sed -n 1p)
    libraries=$root/usr/lib/$(uname -m)-linux-gnu
    mkdir -p "$apt"/{lists,archives}/partial
    touch "$apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$apt/sources.list"
    local options=(-qq -oDir::Etc::SourceList="$apt/sources.list" -oDir::Etc::SourceParts=-
        -oDir::State::Lists="$apt/lists" -oDir::State::status="$apt/status" -oDir::Cache="$apt"
        -oDir::Cache::archives="$apt/archives" -oAPT::Sandbox::User="$(id -un)")
    apt-get "${options[@]}" update
    apt-get "${options[@]}" install -y --download-only --no-install-recommends godot godot-template-release
    for package in "$apt"/archives/*.deb; do dpkg-deb --extract "$package" "$root"; done
    rm -rf "$apt"

    local loaders=("$libraries"/ld-linux*)
    for program in "$root"/usr/bin/godot{,-template-release}; do
        patchelf --set-interpreter "${loaders[0]}" --force-rpath \
            --set-rpath "$libraries:$libraries/pulseaudio" "$program"
    done
    patchelf --remove-rpath "$(readlink -f "$libraries/libpulse.so.0")"
}
once godot install_godot forky
expose godot/usr/bin/godot{,-template-release}

install_gdtoolkit() {
    python3 -m venv "$tools/gdtoolkit"
    "$tools/gdtoolkit/bin/pip" install -q --disable-pip-version-check "$@"
}
once gdtoolkit install_gdtoolkit gdtoolkit==4.5.0
expose gdtoolkit/bin/{gdformat,gdlint}
