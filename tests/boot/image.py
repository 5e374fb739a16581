"""Builds a bare Debian disk, with the packages that the installer will ask for in a folder on it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
LIKE_PI_OS_LITE = "systemd-sysv,udev,dbus,kmod,sudo,python3,procps,passwd,login,e2fsprogs"
BOOT_MODULES = "virtio_pci virtio_blk ext4 crc32c"
DISK_SIZE = "6G"
NEWEST_GLIBC = 36
"""Bookworm's."""


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def wanted_packages():
    listed = re.search(r"PACKAGES=\((.*?)\)", (ROOT / "hardware/pi/install.sh").read_text(), re.S)[1].split()
    return [name for name in listed if not (HERE / "stand-ins" / name).exists()]


def fetch_wheels(suite, folder):
    wanted = ["--no-deps", "--requirement", ROOT / "hardware/pi/wheels.txt"]
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, NEWEST_GLIBC + 1))]
    flags = [
        "--only-binary=:all:",
        f"--python-version={PYTHONS[suite]}",
        *(f"--platform={t}_x86_64" for t in tags),
    ]
    run(sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder, *flags, *wanted)


def build(suite, folder):
    """Leaves `disk.img`, `vmlinuz` and `initrd.img` in the folder. It must run as root."""
    root, packages = folder / "root", folder / "root/srv/packages"
    shutil.rmtree(root, ignore_errors=True)
    fetch = f"apt-get install -y -qq --download-only --no-install-recommends {' '.join(wanted_packages())}"
    run(
        *(
            "mmdebstrap",
            "--quiet",
            "--variant=apt",
            "--architectures=amd64",
            f"--include={LIKE_PI_OS_LITE}",
            "--include=linux-image-amd64,python3-evdev",
        ),
        '--essential-hook=mkdir -p "$1/etc/initramfs-tools/conf.d"',
        '--essential-hook=echo MODULES=list >"$1/etc/initramfs-tools/conf.d/small"',
        f'--essential-hook=printf "%s\\n" {BOOT_MODULES} >"$1/etc/initramfs-tools/modules"',
        "--dpkgopt=force-confold",
        '--customize-hook=mkdir -p "$1/srv/packages/partial"',
        f'--customize-hook=chroot "$1" {fetch} -o Dir::Cache::archives=/srv/packages',
        *(suite, root),
    )
    for stand_in in (HERE / "stand-ins").iterdir():
        run("dpkg-deb", "--root-owner-group", "--build", stand_in, packages, stdout=subprocess.DEVNULL)
    with (packages / "Packages").open("w") as index:
        run("apt-ftparchive", "packages", ".", cwd=packages, stdout=index)
    (root / "etc/apt/sources.list").write_text("deb [trusted=yes] file:/srv/packages ./\n")
    fetch_wheels(suite, root / "srv/wheels")
    shutil.copytree(HERE / "guest", root, dirs_exist_ok=True, copy_function=shutil.copyfile)
    run("chroot", root, "systemctl", "--quiet", "enable", "stand-in", "touchscreen", "systemd-networkd")
    run("chroot", root, "useradd", "--create-home", "--key", "HOME_MODE=0700", "pi")
    for name in ("vmlinuz", "initrd.img"):
        shutil.copy(next(root.glob(f"boot/{name}-*")), folder / name)
    run("mke2fs", "-q", "-F", "-t", "ext4", "-d", root, folder / "disk.new", DISK_SIZE)
    (folder / "disk.new").replace(folder / "disk.img")
    shutil.rmtree(root)
