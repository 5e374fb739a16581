#!/usr/bin/env bash
# Turns a Raspberry Pi OS Lite image into one that boots into the game.
# Usage, as root: build.sh BASE.img[.xz] OUT.img
set -euo pipefail
umask 022

readonly NAME=shadow-companion
readonly MB=2048 # sectors
readonly MORE_SYSTEM=$((1536 * MB)) SPARE=$((512 * MB)) DATA=$((128 * MB)) ALIGN=$((4 * MB))
HERE=$(cd "$(dirname "$0")" && pwd)
readonly HERE

readonly UNWANTED_UNITS=(
    # These listen on the network, or ask for a first user.
    ssh.service ssh.socket sshswitch.service regenerate_ssh_host_keys.service sshd-keygen.service
    avahi-daemon.service avahi-daemon.socket userconfig.service systemd-firstboot.service
    # These would write to the system, which under the overlay only fills the memory.
    rpi-resize.service resize2fs_once.service systemd-growfs-root.service dphys-swapfile.service
    rpi-eeprom-update.service apt-daily.timer apt-daily-upgrade.timer man-db.timer dpkg-db-backup.timer
)

fail() {
    echo "build.sh: $*" >&2
    exit 1
}

# Usage: sectors START|SECTORS PARTITION
sectors() { partx --noheadings --raw --output "$1" --nr "$2" "$image"; }
offset() { echo $(($(sectors START "$1") * 512)); }
boot_partition() { echo "$image@@$(offset 1)"; }
in_system() { chroot "$root" env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 "$@"; }

copy_base() {
    xz --decompress --stdout --force "$base" | dd of="$image" bs=1M iflag=fullblock conv=sparse status=none
    if [[ $(partx --noheadings --raw --output TYPE "$image" 2>/dev/null | xargs) != "0xc 0x83" ]]; then
        fail "$base is not a Raspberry Pi OS image, which has a FAT partition and a Linux one"
    fi
    mtype -i "$(boot_partition)" ::cmdline.txt >"$work/cmdline.txt"
}

# The data partition comes last, so that it can grow. The spare stands in for it if it is beyond repair.
add_partitions() {
    local spare data number
    spare=$((($(sectors START 2) + $(sectors SECTORS 2) + MORE_SYSTEM) / ALIGN * ALIGN))
    data=$((spare + SPARE))
    truncate --size $(((data + DATA) * 512)) "$image"
    echo ",$((spare - $(sectors START 2)))" | sfdisk --quiet -N 2 "$image"
    printf '%s,%s,83\n' $spare $SPARE $data $DATA | sfdisk --quiet --append "$image"
    for number in 3 4; do
        mke2fs -q -F -t ext4 -T default -E "offset=$(offset $number)" "$image" "$(($(sectors SECTORS $number) / 2))k"
    done
}

mount_system() {
    loop=$(losetup --find --show --offset "$(offset 2)" --sizelimit $(($(sectors SECTORS 2) * 512)) "$image")
    e2fsck -fp "$loop" || (($? == 1))
    resize2fs "$loop"
    mount --mkdir "$loop" "$root"
    mount -t proc proc "$root/proc"
    mount --bind /dev "$root/dev"
    mount -t tmpfs tmpfs "$root/run"
    mount -t tmpfs tmpfs "$root/tmp"
    mount --bind --read-only "$HERE/../../.." "$root/mnt"
    in_system true || fail "this computer cannot run the image's programs; install qemu-user-static"
}

run_installer() {
    local -r initramfs=$root/etc/initramfs-tools/update-initramfs.conf
    mv "$root/etc/resolv.conf" "$work/"
    cp /etc/resolv.conf "$root/etc/"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d" # no package starts its daemon
    echo update_initramfs=no >>"$initramfs"                                          # the base's own stays in use
    in_system PIP_NO_CACHE_DIR=1 /mnt/hardware/pi/install.sh --image
    in_system apt-get clean
    rm "$root/usr/sbin/policy-rc.d"
    mv "$work/resolv.conf" "$root/etc/"
}

close_system() {
    in_system systemctl --quiet --force mask "${UNWANTED_UNITS[@]}"
    install -D -m 644 /dev/null "$root/etc/cloud/cloud-init.disabled"
    printf '[Main]\nMechanism=zram\n' | install -D -m 644 /dev/stdin "$root/etc/rpi/swap.conf.d/70-$NAME.conf"
    sed -i -E 's/^([^:]+):[^:]*/\1:*/' "$root/etc/shadow" # no password opens any account
}

make_read_only() {
    install "$HERE/init" "$root/opt/$NAME/init"
    in_system install -d -o $NAME -g $NAME /var/lib/$NAME
    touch "$root"/{etc,var}/.updated # or systemd would rebuild its caches at every start
    awk '$2 == "/boot/firmware" { print $1, $2, $3, "ro,nofail 0 0" }' "$root/etc/fstab" >"$work/fstab"
    cp "$work/fstab" "$root/etc/fstab"
    # The base's `init=` or `resize` would grow the system over the data.
    { xargs -n 1 <"$work/cmdline.txt" | grep -vxE 'init=.*|resize|rw' && echo "ro init=/opt/$NAME/init"; } |
        xargs | mcopy -o -i "$(boot_partition)" - ::cmdline.txt
}

clean_up() {
    if mountpoint --quiet "$root"; then umount --recursive "$root"; fi
    [[ -z $loop ]] || losetup --detach "$loop"
    rm -rf --one-file-system "$work"
}

[[ $# == 2 && -f $1 ]] || fail "name a Raspberry Pi OS Lite image: make image BASE=FILE"
((EUID == 0)) || fail "run this with sudo"
# In namespaces of its own, no mount or process can outlive it.
(($$ == 1)) || exec unshare --mount --pid --fork --kill-child --mount-proc "$0" "$@"

base=$1 out=$2 loop=""
mkdir -p "$(dirname "$out")"
work=$(mktemp -d "$out.XXXX")
image=$work/image root=$work/root
trap clean_up EXIT

copy_base
add_partitions
mount_system
run_installer
close_system
make_read_only
umount --recursive "$root"
mv "$image" "$out"
echo "Write $out to a card."
