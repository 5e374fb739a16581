#!/usr/bin/env bash
# Installs the wheel for a Pi's processor under qemu, and checks that it reads the same dice as it does here.
# Usage: check-aarch64.sh BIN, where BIN is the bin folder of the development environment.
set -euo pipefail
cd "$(dirname "$0")/.."
bin=$(realpath "$1")
work=$PWD/build/aarch64
root=$work/root

# This Debian release's arm64 Python and libraries, unpacked rather than installed.
if [[ ! -e $root/.complete ]]; then
    mkdir -p "$work"/apt/{lists,archives}/partial "$root/usr/lib"
    touch "$work/apt/status"
    ln -sfn usr/lib "$root/lib"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
        -o "APT::Sandbox::User=$(id -un)" -o "Dir::State::Lists=$work/apt/lists"
        -o "Dir::State::status=$work/apt/status" -o "Dir::Cache=$work/apt")
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends python3 libstdc++6 libgl1 libglib2.0-0
    for package in "$work"/apt/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$root"
    done
    touch "$root/.complete"
fi

# qemu would show this computer's cores, and ONNX Runtime crashes on their description. These are a Pi 4's.
cores=$root/sys/devices/system/cpu
mkdir -p "$root/proc" "$cores"
echo 0-3 | tee "$cores/possible" >"$cores/present"
for core in 0 1 2 3; do
    printf '%s\n' "processor : $core" "Features : fp asimd evtstrm crc32 cpuid" "CPU implementer : 0x41" \
        "CPU architecture: 8" "CPU variant : 0x0" "CPU part : 0xd08" "CPU revision : 3" ""
done >"$root/proc/cpuinfo"

arm_python() {
    qemu-aarch64-static -cpu cortex-a72 -L "$root" -E "PYTHONHOME=$root/usr" -E "PYTHONPATH=$work/site" \
        -E "LD_LIBRARY_PATH=$root/usr/lib/aarch64-linux-gnu" "$root/usr/bin/python3" "$@"
}

rm -rf "$work"/{dist,site,pictures}
"$bin/python" -m build --outdir "$work/dist" >"$work/build.log"
read -r python_version glibc_minor < <(arm_python -c \
    'import platform; print("{}.{}".format(*platform.python_version_tuple()), platform.libc_ver()[1][2:])')
platforms=(--platform manylinux2014_aarch64)
for minor in $(seq 17 "$glibc_minor"); do platforms+=(--platform "manylinux_2_${minor}_aarch64"); done
"$bin/pip" install --quiet --no-compile --target "$work/site" --only-binary :all: \
    --python-version "$python_version" "${platforms[@]}" "$work"/dist/*.whl

"$bin/python" -m hardware.same_dice make "$work/pictures"
(
    cd "$work" # away from the source, so that the wheel is what runs
    "$bin/shadow-companion" read --json pictures/* >native.jsonl
    arm_python -m companion read --json pictures/* >aarch64.jsonl
)
"$bin/python" -m hardware.same_dice compare "$work/native.jsonl" "$work/aarch64.jsonl"
