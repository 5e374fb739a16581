# The printable parts, the build guide's pictures, and the checks under an emulator.
HARDWARE := build/hardware
MODELS := $(wildcard hardware/models/*.scad)
STLS := $(patsubst %,$(HARDWARE)/%.stl,tray arm lamp stand slot)
RENDERS := $(patsubst %,$(HARDWARE)/%.png,device tray head camera stand slot)
DIAGRAMS := $(patsubst hardware/%.yml,$(HARDWARE)/%.png,$(wildcard hardware/*.yml))

.PHONY: hardware hardware-guide hardware-tools hardware-test-tools aarch64 boot

hardware: $(STLS) $(RENDERS) $(DIAGRAMS)
	$(PYTHON) hardware/measure.py $(STLS)

# Refreshes the committed pictures.
hardware-guide: $(RENDERS) $(DIAGRAMS)
	cp $^ hardware/pictures/

aarch64: $(VENV)/.dev
	$(call apt,qemu-user-static mmdebstrap debian-archive-keyring)
	hardware/check-aarch64.sh $(BIN)

boot: $(VENV)/.dev firmware-test-tools
	$(call apt,qemu-system-x86 qemu-utils mmdebstrap apt-utils debian-archive-keyring e2fsprogs dosfstools mtools)
	$(SUDO) $(BIN)/python -B -m tests.boot $(ARGS)

hardware-tools:
	$(call apt,openscad graphviz fonts-dejavu-core xvfb xauth libgl1-mesa-dri)
	@mkdir -p $(HARDWARE)

test: hardware-test-tools
hardware-test-tools:
	$(call apt,openscad shellcheck systemd xserver-xorg-video-dummy x11-xserver-utils alsa-utils libasound2-dev)
	$(call apt,dbus-daemon python3-dbusmock python3-gi gir1.2-nm-1.0 iso-codes)

$(STLS): $(HARDWARE)/%.stl: $(MODELS) | hardware-tools
	openscad --hardwarnings -q -D 'part="$*"' -o $@ hardware/models/print.scad

$(RENDERS): $(HARDWARE)/%.png: $(MODELS) | hardware-tools
	xvfb-run -a openscad -q -D 'picture="$*"' --imgsize 1024,768 --colorscheme Tomorrow \
		-o $@ hardware/models/pictures.scad

$(DIAGRAMS): $(HARDWARE)/%.png: hardware/%.yml | hardware-tools $(VENV)/.hardware
	$(BIN)/wireviz -f p -o $(HARDWARE) $<
