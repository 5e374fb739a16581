#!/usr/bin/env bash
# Installs the app and the appliance's pinned wheels for a Pi's processor, on each release that a Pi may run.
# Under qemu, it must read the same dice as it does here.
# Usage: check-aarch64.sh BIN, where BIN is the bin folder of the development environment.
set -euo pipefail
cd "$(dirname "$0")/.."
bin=$(realpath "$1")
work=$PWD/build/aarch64

# That release's arm64 Python and libraries, unpacked rather than installed.
unpack() {
    local cores=$root/sys/devices/system/cpu core
    rm -rf "$root"
    mmdebstrap --quiet --mode=chrootless --variant=extract --architectures=arm64 --skip=check/chrootless \
        --include=python3,libstdc++6,libgl1,libglib2.0-0 "$suite" "$root"
    [[ -e $root/lib ]] || ln -s usr/lib "$root/lib"

    # qemu would show this computer's cores, and ONNX Runtime crashes on their description. These are a Pi 4's.
    mkdir -p "$root/proc" "$cores"
    echo 0-3 | tee "$cores/possible" >"$cores/present"
    for core in 0 1 2 3; do
        printf '%s\n' "processor : $core" "Features : fp asimd evtstrm crc32 cpuid" "CPU implementer : 0x41" \
            "CPU architecture: 8" "CPU variant : 0x0" "CPU part : 0xd08" "CPU revision : 3" ""
    done >"$root/proc/cpuinfo"
    touch "$root/.complete"
}

arm_python() {
    qemu-aarch64-static -cpu cortex-a72 -L "$root" -E "PYTHONHOME=$root/usr" -E "PYTHONPATH=$site" \
        -E "LD_LIBRARY_PATH=$root/usr/lib/aarch64-linux-gnu" "$root/usr/bin/python3" "$@"
}

check() {
    local python_version glibc_minor minor platforms=(--platform manylinux2014_aarch64)
    read -r python_version glibc_minor < <(arm_python -c \
        'import platform; print("{}.{}".format(*platform.python_version_tuple()), platform.libc_ver()[1][2:])')
    for minor in $(seq 17 "$glibc_minor"); do platforms+=(--platform "manylinux_2_${minor}_aarch64"); done
    rm -rf "$site"
    "$bin/pip" install --quiet --no-compile --no-deps --target "$site" --only-binary :all: \
        --python-version "$python_version" "${platforms[@]}" -r hardware/pi/wheels.txt "$work"/dist/*.whl
    "$bin/python" -m hardware.all_pinned "$site" "$python_version"
    # Away from the source, so that the wheel is what runs.
    (cd "$work" && arm_python -m companion read --json pictures/* >"$suite.jsonl")
    printf 'Python %s: ' "$python_version"
    "$bin/python" -m hardware.same_dice compare "$work/native.jsonl" "$work/$suite.jsonl"
}

rm -rf "$work"/{dist,pictures}
"$bin/python" -m hardware.same_dice make "$work/pictures"
"$bin/python" -m build --outdir "$work/dist" >"$work/build.log"
(cd "$work" && "$bin/shadow-companion" read --json pictures/* >native.jsonl)
for suite in bookworm trixie; do
    root=$work/$suite site=$work/$suite-site
    [[ -e $root/.complete ]] || unpack
    check
done
