"""A stand-in for `rpicam-vid`, with the options, messages and metadata of the rpicam-apps source.

The folder that RPICAM names holds `camera.json`, which says what is plugged in, and the `stream` to send.
"""

import argparse
import json
import os
import sys
import time
from pathlib import Path

folder = Path(os.environ["RPICAM"])
camera = json.loads((folder / "camera.json").read_text())

parser = argparse.ArgumentParser(allow_abbrev=False)
for flag in ("nopreview", "flush"):
    parser.add_argument(f"--{flag}", action="store_true")
for number in ("timeout", "width", "height", "quality", "shutter"):
    parser.add_argument(f"--{number}", type=int)
for text in ("output", "mode", "metadata"):
    parser.add_argument(f"--{text}")
parser.add_argument("--framerate", type=float)
parser.add_argument("--lens-position", type=float)
parser.add_argument("--codec", choices=["h264", "mjpeg", "yuv420"], default="h264")
parser.add_argument("--autofocus-mode", choices=["manual", "auto", "continuous"], default="continuous")
parser.add_argument("--autofocus-range", choices=["normal", "macro", "full"])
parser.add_argument("--metadata-format", choices=["json", "txt"], default="json")
options = parser.parse_args()
(folder / "last-run.json").write_text(json.dumps(vars(options) | {"pid": os.getpid()}))

print("[0:00:41.2] [812]  INFO Camera camera_manager.cpp:327 libcamera v0.4.0", file=sys.stderr)
if not camera["present"]:
    print("ERROR: *** no cameras available ***", file=sys.stderr)
    sys.exit(255)
sys.stderr.write("Mode selection for 1640:1232:12:P\n" * camera["chatter"])

if options.metadata == "-" and options.metadata_format == "txt":
    # As libcamera's contrast scan: six frames a step, and no word of the outcome before the last.
    scan = [(0, 1.0)] * 5 + [(1, step) for step in range(camera["steps"]) for _ in range(6)]
    outcome = (2, camera["sharp_at"]) if camera["sharp_at"] else (3, 1.0)
    for frame in range(round(options.timeout / 1000 * options.framerate)):
        state, position = scan[frame] if frame < len(scan) else outcome
        state *= options.autofocus_mode == "auto"
        lens = f"AfState={state}\nLensPosition={position:f}\n" if camera["motor"] else ""
        print(f"ExposureTime=9994\n{lens}ColourGains=[ 1.9, 1.8 ]\n", flush=True)
        if frame == len(scan):  # whoever waits for the program to end would wait for good
            time.sleep(600)

if options.output == "-" and options.codec == "mjpeg":
    stream = (folder / "stream").read_bytes()
    while True:
        os.write(1, stream)
        (folder / "sent").touch()
        if camera["then"] != "repeat":
            break
        time.sleep(1 / options.framerate)
    if camera["then"] == "time out":
        print("ERROR: Device timeout detected, attempting a restart!!!", file=sys.stderr)
        time.sleep(600)
