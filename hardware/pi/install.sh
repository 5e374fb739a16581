#!/usr/bin/env bash
# Makes a Raspberry Pi boot into the game. Run it again to update.
set -euo pipefail
umask 022

usage() {
    cat <<'END'
Usage: sudo hardware/pi/install.sh [--rotate auto|0|90|180|270] [--dry-run] [--uninstall] [--root DIR] [--image]

For 64-bit Raspberry Pi OS, Bookworm or Trixie, on a Pi 4 or 5.
  --rotate     turns the picture; auto turns a portrait panel by 90 degrees
  --dry-run    prints every step and changes nothing
  --uninstall  removes the app and its service; games and system packages stay
  --root DIR   writes the files under DIR, and only prints what would act on the running system
  --image      for `make image`: this is a chroot, and the card may go into either Pi
END
}

readonly NAME=shadow-companion
readonly APP=/opt/$NAME
readonly DEFAULTS=/etc/default/$NAME
readonly COMMAND=/usr/local/bin/$NAME
HERE=$(cd "$(dirname "$0")" && pwd)
readonly HERE

# gldriver-test tells X which of a Pi 5's display controllers has the screen. dnsmasq-base serves the hotspot.
readonly PACKAGES=(
    python3-venv libgl1 libegl1 libgl1-mesa-dri libglib2.0-0 libmtdev1 alsa-utils rpicam-apps-lite
    xserver-xorg-core xserver-xorg-input-libinput xinit x11-xserver-utils libxi6 libxcursor1 libxss1
    gldriver-test kbd libpam-systemd polkitd udisks2 iw dnsmasq-base iso-codes
)

root="" rotate="" dry_run=false image=false action=install_all

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

# Changes files under the root.
run() {
    echo "+ $*"
    $dry_run || "$@"
}

# Acts on the running system.
run_live() {
    if [[ -n $root ]]; then echo "(on the Pi) $*"; else run "$@"; fi
}

write() { printf '%s\n' "$2" >"$1"; }

kit_files() { (cd "$HERE/files" && find . -type f -printf '/%P\n' | sort); }

pi_model() { cat "$root"/{proc/device-tree,sys/firmware/devicetree/base}/model 2>/dev/null | tr '\0' '\n' | head -1 || true; }

parse() {
    while (($#)); do
        case $1 in
            --rotate | --root)
                [[ -n ${2:-} ]] || fail "$1 needs a value"
                if [[ $1 == --root ]]; then root=$2; else rotate=$2; fi
                shift
                ;;
            --dry-run) dry_run=true ;;
            --image) image=true ;;
            --uninstall) action=uninstall_all ;;
            -h | --help) usage && exit ;;
            *) fail "unknown option $1 (see --help)" ;;
        esac
        shift
    done
    [[ $rotate =~ ^(|auto|0|90|180|270)$ ]] || fail "--rotate takes auto, 0, 90, 180 or 270, not $rotate"
    if [[ -n $root ]]; then
        [[ -d $root ]] || fail "$root is not a folder"
        root=$(realpath "$root")
        root=${root%/}
    fi
}

unsupported() {
    local codename
    codename=$(sed -n 's/^VERSION_CODENAME=//p' "$root/etc/os-release" 2>/dev/null | tr -d '"' || true)
    if [[ $codename != bookworm && $codename != trixie ]]; then
        echo "this needs Raspberry Pi OS Bookworm or Trixie, not ${codename:-an unknown system}"
    elif ! $image && [[ -z $root && $(pi_model) != "Raspberry Pi"* ]]; then
        echo "this is not a Raspberry Pi; on a laptop, use 'make play'"
    elif [[ -z $root && $(getconf LONG_BIT) != 64 ]]; then
        echo "this needs the 64-bit Raspberry Pi OS"
    fi
}

# Both provide RPi.GPIO and conflict, so one that works is never replaced.
gpio_package() {
    if $image || [[ $(pi_model) =~ Raspberry\ Pi\ (5|Compute\ Module\ 5) ]] ||
        [[ $(dpkg-query --admindir="$root/var/lib/dpkg" -W -f '${db:Status-Status}' python3-rpi-lgpio 2>/dev/null) == installed ]]; then
        echo python3-rpi-lgpio
    else
        echo python3-rpi.gpio
    fi
}

# From a copy, so that root leaves nothing in the checkout, and with only the wheels that were tested.
install_app() (
    copy=$(mktemp -d)
    trap 'rm -rf "$copy"' EXIT
    cd "$HERE/../.."
    cp -r companion vision setup.cfg pyproject.toml README.md LICENSE "$copy"
    "$1/bin/pip" install --quiet --no-deps --only-binary :all: -r "$HERE/wheels.txt"
    "$1/bin/pip" install --quiet --no-deps --no-index --no-build-isolation "$copy"
)

install_all() {
    local problem file
    problem=$(unsupported)
    if [[ -n $problem ]]; then
        $dry_run || fail "$problem"
        echo "A real run would stop here: $problem"
    fi

    run_live apt-get update
    run_live env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        "${PACKAGES[@]}" "$(gpio_package)"
    # The GPIO library comes from the system, since lgpio has no wheel for Python 3.13.
    run_live python3 -m venv --system-site-packages "$APP/venv"
    run_live install_app "$APP/venv"

    while read -r file; do
        run install -D -m "$([[ $file == "$APP"/* ]] && echo 755 || echo 644)" "$HERE/files$file" "$root$file"
    done < <(kit_files)
    run mkdir -p "$root${COMMAND%/*}"
    run ln -sfn "$APP/command" "$root$COMMAND"
    [[ -e $root$DEFAULTS ]] || run install -D -m 644 "$HERE/defaults" "$root$DEFAULTS"
    [[ -z $rotate ]] || run sed -i -e "\$a ROTATE=$rotate" -e '/^ROTATE=/d' "$root$DEFAULTS"
    run systemd-sysusers --root="$root/" "$root/etc/sysusers.d/$NAME.conf"

    # A desktop would fight the game for the screen. The uninstall brings it back.
    [[ -e $root$APP/default-target ]] ||
        run write "$root$APP/default-target" "$(systemctl --root="$root/" get-default)"
    run systemctl --root="$root/" set-default multi-user.target
    run systemctl --root="$root/" enable "$NAME.service"
    if $image; then return; fi
    run rm -rf "$root/var/lib/$NAME/releases" # an update from a stick would hide this one
    run_live udevadm control --reload
    run_live systemctl daemon-reload
    run_live systemctl try-restart "$NAME.service"
    $dry_run || echo "Installed. Reboot to start the game."
}

uninstall_all() {
    local file
    if [[ -e $root/etc/systemd/system/$NAME.service ]]; then
        run_live systemctl stop "$NAME.service"
        # Not `systemctl disable`, which passes over a service that is masked.
        run rm -f "$root/etc/systemd/system/multi-user.target.wants/$NAME.service"
    fi
    if [[ -s $root$APP/default-target ]]; then
        run systemctl --root="$root/" set-default "$(<"$root$APP/default-target")"
    fi
    while read -r file; do run rm -f "$root$file"; done < <(kit_files)
    run rm -rf "$root$APP" "$root$COMMAND" "$root$DEFAULTS" "$root/var/lib/$NAME-country"
    run_live systemctl daemon-reload
    $dry_run || echo "Removed. Your games are still in /var/lib/$NAME, and belong to the user $NAME."
}

parse "$@"
[[ -n $root || $EUID == 0 ]] || $dry_run || fail "run this with sudo, or try --dry-run"
"$action"
