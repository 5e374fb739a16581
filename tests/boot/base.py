"""Builds Debian's stand-in for a Raspberry Pi OS Lite image, with all that the installer asks for on it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SUITE, PYTHON, GLIBC = "trixie", "3.13", 41
LIKE_PI_OS_LITE = (
    "systemd-sysv,udev,dbus,kmod,sudo,python3,procps,passwd,login,e2fsprogs,dosfstools,fdisk,iproute2,"
    "network-manager,wpasupplicant,wireless-regdb,avahi-daemon,openssh-server"
)
FOR_THE_TESTS = "linux-image-amd64,python3-evdev,hostapd"
BOOT_MODULES = "virtio_pci virtio_blk ext4 crc32c"
RELEASE = "085ebf7c07bedd8561befbb032ab340d8258560d"
RELEASE_NEEDS = "microdot<3"
DISK_ID = "5ca1ab1e"
BOOT_START_MB, BOOT_MB, ROOT_MB = 8, 128, 1200
COMMAND_LINE = f"console=ttyS0 root=PARTUUID={DISK_ID}-02 rootfstype=ext4 fsck.repair=yes rootwait resize\n"


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def wanted_packages():
    listed = re.search(r"PACKAGES=\((.*?)\)", (ROOT / "hardware/pi/install.sh").read_text(), re.S)[1].split()
    return [name for name in listed if not (HERE / "stand-ins" / name).exists()]


def fetch_wheels(folder):
    wanted = ["--no-deps", "--requirement", ROOT / "hardware/pi/wheels.txt", RELEASE_NEEDS]
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, GLIBC + 1))]
    flags = ["--only-binary=:all:", f"--python-version={PYTHON}", *(f"--platform={t}_x86_64" for t in tags)]
    run(sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder, *flags, *wanted)


def install_debian(root):
    shutil.rmtree(root, ignore_errors=True)
    fetch = f"apt-get install -y -qq --download-only --no-install-recommends {' '.join(wanted_packages())}"
    run(
        *("mmdebstrap", "--quiet", "--variant=apt", "--architectures=amd64"),
        f"--include={LIKE_PI_OS_LITE},{FOR_THE_TESTS}",
        '--essential-hook=mkdir -p "$1/etc/initramfs-tools/conf.d"',
        '--essential-hook=echo MODULES=list >"$1/etc/initramfs-tools/conf.d/small"',
        f'--essential-hook=printf "%s\\n" {BOOT_MODULES} >"$1/etc/initramfs-tools/modules"',
        "--dpkgopt=force-confold",
        "--dpkgopt=force-unsafe-io",
        '--customize-hook=mkdir -p "$1/srv/packages/partial"',
        f'--customize-hook=chroot "$1" {fetch} -o Dir::Cache::archives=/srv/packages',
        *(SUITE, root),
    )
    fetch_wheels(root / "srv/wheels")
    run("chroot", root, "useradd", "--create-home", "--key", "HOME_MODE=0700", "pi")


def pass_for_a_pi(root):
    packages = root / "srv/packages"
    for stand_in in (HERE / "stand-ins").iterdir():
        run("dpkg-deb", "--root-owner-group", "--build", stand_in, packages, stdout=subprocess.DEVNULL)
    with (packages / "Packages").open("w") as index:
        run("apt-ftparchive", "packages", ".", cwd=packages, stdout=index)
    (root / "etc/apt/sources.list").write_text("deb [trusted=yes] file:/srv/packages ./\n")
    shutil.copytree(HERE / "guest", root, dirs_exist_ok=True, copy_function=shutil.copyfile)
    run("systemctl", f"--root={root}", "--quiet", "enable", "stand-in", "touchscreen")
    (root / "boot/firmware").mkdir(exist_ok=True)


def write_partitions(root, image, root_mb):
    """The first holds what a Pi's firmware would read, and the second the system."""
    root_start_mb = BOOT_START_MB + BOOT_MB
    image.unlink(missing_ok=True)
    run("truncate", "--size", f"{root_start_mb + root_mb}M", image)
    table = f"label: dos\nlabel-id: 0x{DISK_ID}\n{BOOT_START_MB}M,{BOOT_MB}M,c\n{root_start_mb}M,,83\n"
    run("sfdisk", "--quiet", image, input=table, text=True)
    boot = f"{image}@@{BOOT_START_MB}M"
    run("mformat", "-i", boot, "-F", "-v", "bootfs", "-T", str(BOOT_MB * 2048), "::")
    for name in ("vmlinuz", "initrd.img"):
        run("mcopy", "-i", boot, next(root.glob(f"boot/{name}-*")), f"::{name}")
    run("mcopy", "-i", boot, "-", "::cmdline.txt", input=COMMAND_LINE, text=True)
    place = ("-E", f"offset={root_start_mb * 2**20}", image, f"{root_mb}M")
    run("mke2fs", "-q", "-F", "-t", "ext4", "-L", "rootfs", "-d", root, *place)


def install_release(root):
    """By its own installer, in a chroot: the emulator would take a quarter of an hour."""
    clone, model = root / "home/pi/release", root / "sys/firmware/devicetree/base/model"
    clone.mkdir()
    run("tar", "-x", "-C", clone, input=subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT))
    model.parent.mkdir(parents=True)
    model.write_text("Raspberry Pi 5")
    script = 'mount -t proc proc "$0/proc" && chroot "$0" /home/pi/release/hardware/pi/install.sh'
    environment = {"PATH": "/usr/sbin:/usr/bin", "SYSTEMD_IN_CHROOT": "1"}
    run("unshare", "--mount", "sh", "-c", script, root, env=environment)


def build(base, released):
    """The second is the first with release 1.1.0 installed. It must run as root."""
    root = base.with_name("root")
    install_debian(root)
    pass_for_a_pi(root)
    write_partitions(root, base, ROOT_MB)
    install_release(root)
    write_partitions(root, released.with_suffix(".new"), 3 * ROOT_MB)
    released.with_suffix(".new").replace(released)
    shutil.rmtree(root)
