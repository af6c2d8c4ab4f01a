# The legs of ./dev test that need a Wayland compositor. Sourced by ./dev.
# shellcheck shell=bash

# packages_of RELEASE PURPOSE...
packages_of() {
    local purpose
    for purpose in "${@:2}"; do debian_packages "$1" "$purpose"; done | xargs
}

# cached_root NAME PACKAGES RELEASE [OPTION...]: makes a Debian root in the cache, or adds what that one lacks, and
# prints its path.
cached_root() (
    local system=$CACHE/$1
    mkdir -p "$CACHE"
    exec 9>"$system.lock"
    flock 9
    if [[ ! -d $system ]]; then
        as_root rm -rf --one-file-system "$system.part"
        as_root mmdebstrap --quiet --variant=apt --include="$2" "${@:4}" "$3" "$system.part" >&2 || exit
        as_root mv "$system.part" "$system"
    elif [[ $(cat "$system.packages" 2>/dev/null) != "$2" ]]; then
        as_root bwrap --bind "$system" / --dev /dev --proc /proc --perms 1777 --tmpfs /tmp --ro-bind /etc/resolv.conf{,} \
            --setenv DEBIAN_FRONTEND noninteractive \
            sh -c "apt-get update -q && apt-get install -qy --no-install-recommends $2" >&2 || exit
        as_root rm -f "$system.img"
    fi
    echo "$2" >"$system.packages"
    echo "$system"
)

# debian_build RELEASE: where its build lies. That is outside the root, so that it outlives a change of packages.
debian_build() {
    echo "$CACHE/$1-builds/$(stat -c %d-%i "$ROOT")"
}

# in_debian RELEASE COMMAND...: runs it in that release's root, with no network and with the project at /mnt.
in_debian() {
    need root
    local system
    system=$(cached_root "$1" "$(packages_of "$1" build test x11 sound desk sway prompts deb)" "$1")
    mkdir -p "$(debian_build "$1")" "$CACHE/$1-home"
    as_root bwrap --bind "$system" / --dev /dev --perms 1777 --tmpfs /dev/shm --proc /proc --tmpfs /tmp \
        --bind "$ROOT" /mnt --chdir /mnt \
        --bind "$CACHE/$1-home" /root --bind "$(debian_build "$1")" /srv --unshare-net --unshare-pid --die-with-parent \
        --clearenv --setenv PATH /usr/bin:/usr/sbin --setenv LANG C.UTF-8 --setenv HOME /root \
        --setenv CERE_BUILD /srv --setenv CERE_PRESET "${CERE_PRESET:-default}" "${@:2}"
}

# Debian 12 has no LayerShellQt for Qt 6 and no starship, so there the leg runs in a Debian 13 root. The X11
# tests then meet a second version of Qt too.
test_wayland() {
    if grep -qx 'VERSION_CODENAME=bookworm' /etc/os-release; then
        in_debian trixie ./dev test ${PYTEST_WRAPPER:+stalls} wayland "$@"
        return
    fi
    need test x11 sound desk sway prompts
    if (($#)); then
        build wayland_tools drag_source
    else
        build unit_tests wayland_tools
        isolated ctest --test-dir "$BUILD" --output-on-failure
    fi
    run_pytest "tests/wayland tests/prompts tests/desktop" "$@"
}

# Prints the path of a Debian 13 root with a kernel and Hyprland. Its disk image lies beside it.
hyprland_root() {
    local system packages
    packages=$(packages_of trixie build test hyprland | xargs -n1 | grep -Evx 'clang.*|cmake|mold|ccache' | xargs)
    # shellcheck disable=SC2016
    system=$(cached_root hyprland "$packages" trixie \
        --setup-hook='sed -n "s/ trixie main/ trixie-backports main/p" "$1/etc/apt/sources.list" >"$1/etc/apt/sources.list.d/backports.list"' \
        --chrooted-customize-hook='apt-get install -qy --no-install-recommends -t trixie-backports hyprland' \
        --chrooted-customize-hook='useradd --uid 1000 --groups video,render,input tester' \
        --customize-hook="copy-in $ROOT/tests/hyprland/boot-tests /") || return
    if [[ ! -f $system.img ]]; then
        as_root mke2fs -q -t ext4 -d "$system" "$system.img.part" 4G >&2
        as_root mv "$system.img.part" "$system.img"
    fi
    echo "$system"
}

# Hyprland needs a graphics device, so it runs in a virtual machine, which has no network.
test_hyprland() {
    need root qemu
    local system results
    system=$(hyprland_root)
    in_debian trixie ./dev build wayland_tools
    results=$BUILD/hyprland
    rm -rf "$results"
    mkdir -p "$results"
    for argument; do printf '%s\0' "$argument"; done >"$results/arguments"
    as_root timeout -s KILL 3600 qemu-system-x86_64 -accel tcg -cpu Nehalem -smp 2 -m 3G -nic none \
        -display none -monitor none -serial stdio -no-reboot \
        -vga none -device virtio-gpu-pci,xres=1280,yres=720 -device virtio-keyboard-pci \
        -drive "file=$system.img,format=raw,if=virtio,snapshot=on" \
        -virtfs "local,path=$ROOT,mount_tag=project,security_model=none,readonly=on" \
        -virtfs "local,path=$(debian_build trixie),mount_tag=build,security_model=none,readonly=on" \
        -virtfs "local,path=$results,mount_tag=results,security_model=none" \
        -kernel "$system"/boot/vmlinuz-* -initrd "$system"/boot/initrd.img-* \
        -append 'root=/dev/vda rw console=ttyS0 quiet no_timer_check mitigations=off panic=-1 init=/boot-tests' </dev/null
    [[ $(cat "$results/status") == 0 ]]
}
