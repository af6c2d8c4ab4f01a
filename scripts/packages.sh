# The distribution packages that Cere needs, by purpose. Sourced by ./dev.
# shellcheck shell=bash

# debian_packages RELEASE PURPOSE
debian_packages() {
    case $2 in
    build)
        echo clang-19 cmake ninja-build mold ccache pkgconf qt6-base-dev qt6-declarative-dev qt6-svg-dev \
            qt6-qpa-plugins qt6-wayland qcoro-qt6-dev libsqlite3-dev libmd4c-dev libmd4c-html0-dev libstemmer-dev libgl-dev libxkbcommon-dev libxcb1-dev \
            qml6-module-{qtqml,qtqml-models,qtqml-workerscript} qml6-module-qtquick{,-window,-layouts,-templates} \
            fonts-inter fonts-jetbrains-mono fonts-noto-color-emoji
        echo libzip-dev qt6-image-formats-plugins libgumbo-dev qt6-websockets-dev libssl-dev libqrencode-dev
        case $1 in
        bookworm) echo libboost1.81-dev ;;
        noble) echo libboost-dev ;;
        *) echo libboost-dev liblayershellqtinterface-dev layer-shell-qt libwayland-dev ;;
        esac
        ;;
    demo) echo python3 ;;
    test) echo python3-{pytest,pytest-xdist,pytest-timeout,pil,websocket,cryptography} openssl qml6-module-qttest xz-utils iproute2 fish zsh git strace man-db desktop-file-utils ;;
    sound) echo pipewire pipewire-pulse wireplumber pulseaudio-utils espeak-ng speech-dispatcher{,-espeak-ng} ;;
    speech) echo python3-venv python3-numpy curl ;;
    desk) echo sway waybar foot tmux grim dunst mpv mpv-mpris dbus-daemon dbus-bin libglib2.0-bin shared-mime-info python3-dbus-next ;;
    x11) echo xvfb xcompmgr openbox xdotool xclip zbar-tools dbus-daemon dbus-bin python3-dbus ;;
    git) echo git ;;
    docs) echo hsetroot ;;
    lint)
        echo clang-format-19 qt6-declarative-dev-tools shellcheck python3-venv
        # From version 21 it skips system headers, which makes it several times quicker.
        if [[ $1 == noble ]]; then echo clang-tidy-19; else echo clang-tidy-22; fi
        ;;
    sanitizers) echo libclang-rt-19-dev llvm-19 ;;
    clocks) echo libfaketime ;;
    deb) echo dpkg-dev file ;;
    root) echo mmdebstrap bubblewrap ;;
    qemu) echo qemu-system-x86 e2fsprogs ;;
    hyprland) echo linux-image-amd64 udev kmod seatd libgl1-mesa-dri grim wtype passwd ;;
    sway) echo sway grim wtype ;;
    prompts) echo starship ;;
    browser) echo chromium chromium-driver python3-selenium libnss3-tools ;;
    npm) echo npm ;;
    java) echo default-jre-headless maven ;;
    esac
}

# arch_packages PURPOSE
arch_packages() {
    case $1 in
    build)
        echo clang cmake ninja mold ccache pkgconf qt6-base qt6-declarative qt6-svg qt6-wayland layer-shell-qt \
            qcoro boost sqlite md4c libstemmer inter-font ttf-jetbrains-mono noto-fonts-emoji
        echo libzip qt6-imageformats gumbo-parser qt6-websockets openssl qrencode
        ;;
    demo) echo python ;;
    test) echo python-{pytest,pytest-xdist,pytest-timeout,pillow,websocket-client,cryptography} openssl iproute2 fish zsh git strace man-db desktop-file-utils ;;
    sound) echo pipewire pipewire-audio pipewire-pulse wireplumber libpulse espeak-ng speech-dispatcher ;;
    speech) echo python python-numpy curl ;;
    desk) echo sway waybar foot tmux grim dunst mpv mpv-mpris dbus glib2 shared-mime-info python-dbus-next ;;
    x11) echo xorg-server-xvfb xcompmgr openbox xdotool xclip zbar python-dbus ;;
    git) echo git ;;
    docs) echo hsetroot ;;
    lint) echo shellcheck python ;;
    clocks) echo libfaketime ;;
    sanitizers) echo compiler-rt llvm ;;
    prompts) echo starship bash-preexec ;;
    browser) echo chromium nss ;; # Selenium is in the AUR, as python-selenium.
    sway) echo sway grim wtype ;;
    npm) echo npm ;;
    java) echo jre21-openjdk-headless maven ;;
    esac
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_install() {
    local wanted missing=() package
    # shellcheck disable=SC1091
    wanted=$(. /etc/os-release && for purpose; do debian_packages "${VERSION_CODENAME:-sid}" "$purpose"; done)
    local -A installed=()
    while read -r package _; do installed[$package]=1; done < <(dpkg-query -W -f '${Package} ${db:Status-Status}\n' | grep ' installed$')
    for package in $wanted; do
        [[ -v installed[$package] ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing with apt: ${missing[*]}"
    as_root apt-get update -q || say "Some package lists could not be refreshed."
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends "${missing[@]}"
}

pacman_install() {
    local wanted missing
    read -r -d '' -a wanted < <(for purpose; do arch_packages "$purpose"; done) || true
    ((${#wanted[@]})) || return 0
    mapfile -t missing < <(pacman -T "${wanted[@]}")
    ((${#missing[@]})) || return 0
    say "Installing with pacman: ${missing[*]}"
    as_root pacman -S --needed "${missing[@]}"
}

# need PURPOSE...: installs whatever is missing, and says what that is.
need() {
    if command -v apt-get >/dev/null; then
        apt_install "$@" >&2
    elif command -v pacman >/dev/null; then
        pacman_install "$@" >&2
    else
        say "Neither apt nor pacman is here. docs/building.md lists what to install."
    fi
}
