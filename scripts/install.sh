# ./dev install, uninstall and package, and the leg that tries the package. Sourced by ./dev.
# shellcheck shell=bash

# What an installation put under its prefix, relative to that.
MANIFEST=lib/cere/installed-files

remove_installed() {
    (cd "$1" && xargs -d '\n' rm -f -- <"$MANIFEST" && rm "$MANIFEST")
    find "$1/lib/cere" "$1/share/doc/cere" -type d -empty -delete
}

install_to() {
    local prefix file
    prefix=$(readlink -m "${1:-$HOME/.local}")
    build
    [[ ! -f $prefix/$MANIFEST ]] || remove_installed "$prefix"
    cmake --install "$BUILD" --prefix "$prefix" --strip >/dev/null
    while IFS= read -r file || [[ $file ]]; do
        echo "${file#"$prefix"/}"
    done <"$BUILD/install_manifest.txt" >"$prefix/$MANIFEST"
    say "Installed. Open Cere from your menu, or run $prefix/bin/cere"
}

uninstall_from() {
    local prefix=${1:-$HOME/.local}
    if [[ ! -f $prefix/$MANIFEST ]]; then
        say "./dev install has put nothing in $prefix."
        return 1
    fi
    remove_installed "$prefix"
    say "Removed. Your conversations and settings are kept, and a Cere that is running goes on until you quit it."
}

package() {
    need deb
    build
    rm -f "$BUILD"/cere_*.deb
    (cd "$BUILD" && cpack >&2)
    echo "$BUILD"/cere_*.deb
}

# try_package RELEASE FOLDER: installs the folder's package in a clean root, and uses it there.
try_package() {
    local system=$CACHE/clean-$1 status=0
    as_root rm -rf --one-file-system "$system"
    as_root mmdebstrap --quiet --variant=apt --hook-dir=/usr/share/mmdebstrap/hooks/file-mirror-automount \
        --include="$(echo "$2"/cere_*.deb)" --include=python3-pytest,python3-pytest-timeout,python3-pil,xvfb,xcompmgr,openbox,xdotool \
        "$1" "$system"
    as_root bwrap --bind "$system" / --dev /dev --proc /proc --tmpfs /tmp --ro-bind "$ROOT" /mnt --chdir /mnt \
        --unshare-net --unshare-pid --die-with-parent --clearenv --setenv PATH /usr/bin --setenv LANG C.UTF-8 \
        --setenv CERE_BUILD /usr python3 -B -m pytest --confcutdir tests/package tests/package || status=$?
    as_root rm -rf --one-file-system "$system"
    return "$status"
}

test_package() {
    local release
    need root
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    try_package "$release" "$(dirname "$(package)")"
    if [[ $release == bookworm ]]; then
        in_debian trixie ./dev package
        try_package trixie "$(debian_build trixie)"
    fi
}
