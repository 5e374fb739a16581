# The printable parts, the build guide's pictures, and the checks under an emulator.
HARDWARE := build/hardware
MODELS := $(wildcard hardware/models/*.scad)
STLS := $(patsubst %,$(HARDWARE)/%.stl,tray arm lamp stand slot)
RENDERS := $(patsubst %,$(HARDWARE)/%.png,device tray head camera stand slot)
DIAGRAMS := $(patsubst hardware/%.yml,$(HARDWARE)/%.png,$(wildcard hardware/*.yml))

.PHONY: hardware hardware-guide hardware-tools hardware-test-tools aarch64 image update boot

hardware: $(STLS) $(RENDERS) $(DIAGRAMS)
	$(PYTHON) hardware/measure.py $(STLS)

# Refreshes the committed pictures.
hardware-guide: $(RENDERS) $(DIAGRAMS)
	cp $^ hardware/pictures/

aarch64: $(VENV)/.dev
	$(call apt,qemu-user-static mmdebstrap debian-archive-keyring)
	hardware/check-aarch64.sh $(BIN)

IMAGE_PACKAGES := xz-utils fdisk e2fsprogs mtools
image:
	$(call apt,$(IMAGE_PACKAGES) $(if $(filter aarch64,$(shell uname -m)),,qemu-user-static binfmt-support))
	@mkdir -p build
	$(SUDO) hardware/pi/image/build.sh '$(BASE)' build/shadow-companion.img

# By way of a source archive, so that no file of an earlier build gets in.
update: $(VENV)/.dev
	rm -rf build/wheel
	$(BIN)/python -m build --no-isolation --outdir build/wheel >/dev/null
	cp -v build/wheel/*.whl build/shadow-companion-$(shell sed -n 's/^version = //p' setup.cfg).update

boot: update firmware-test-tools
	$(call apt,$(IMAGE_PACKAGES) qemu-system-x86 mmdebstrap apt-utils debian-archive-keyring dosfstools)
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
