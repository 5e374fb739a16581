"""A stand-in for the program that asks a Pi's firmware."""


def install_vcgencmd(monkeypatch, folder, celsius, flags):
    (program := folder / "vcgencmd").write_text(
        f"""#!/bin/sh
        case $1 in
            measure_temp) echo "temp={celsius}'C" ;;
            get_throttled) echo throttled={flags:#x} ;;
            *) exit 255 ;;
        esac"""
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=":")
