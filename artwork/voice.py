"""Records the clauses and tips that an album lacks, in each language. To record one afresh, delete the album.

What was spoken before is cached, so a run can be resumed.
"""

import hashlib
import json
import os
import re
import subprocess
import tarfile
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import onnxruntime
import pyloudnorm
import soundfile
from huggingface_hub import hf_hub_download
from scipy.ndimage import minimum_filter1d, uniform_filter1d
from scipy.signal import resample_poly

from artwork.album import RATE_HZ, Samples, update_album
from companion.i18n import translations
from companion.table.present.clauses import every_clause
from companion.tips.words import every_tip_text, tips_album

CACHE = Path(__file__).parent.parent / "build" / "voice"

LOUDNESS_LUFS = -18
PEAK = 0.8
"""Opus overshoots a little, and must not clip."""
LIMITER_S = 0.01
SILENCE = 0.01
"""Of the peak. What is quieter than this at either end is cut off."""
MARGIN_S = 0.04
"""Keeps the breath of a first or last consonant."""


def _session(repository: str, model: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS", "0"))  # 0 is every core
    return onnxruntime.InferenceSession(hf_hub_download(repository, model), options)


class Piper:
    REPOSITORY = "rhasspy/piper-voices"
    PACE = 1.1
    """A little slower than it reads a book."""
    VARIETY = 0.4
    """Below Piper's default, which now and then slurs a short clause."""

    def __init__(self, model: str) -> None:
        self.name = f"{model} {self.PACE} {self.VARIETY}"
        self._model = model

    @cached_property
    def _voice(self):
        from piper import PiperConfig, PiperVoice

        config = json.loads(Path(hf_hub_download(self.REPOSITORY, f"{self._model}.json")).read_bytes())
        return PiperVoice(_session(self.REPOSITORY, self._model), PiperConfig.from_dict(config))

    def speak(self, text: str) -> Samples:
        from piper import SynthesisConfig

        manner = SynthesisConfig(length_scale=self.PACE, noise_scale=self.VARIETY, noise_w_scale=self.VARIETY)
        sentences = [sentence.audio_float_array for sentence in self._voice.synthesize(text, manner)]
        return resample_poly(np.concatenate(sentences), RATE_HZ, self._voice.config.sample_rate)


class Kokoro:
    """It speaks at `RATE_HZ`."""

    REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
    VOICES = "kokoro-js@1.2.1"
    """Its makers' npm package."""

    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def _model(self) -> onnxruntime.InferenceSession:
        return _session(self.REPOSITORY, "onnx/model.onnx")

    @cached_property
    def _tokens(self) -> dict[str, int]:
        tokenizer = Path(hf_hub_download(self.REPOSITORY, "tokenizer.json"))
        return json.loads(tokenizer.read_bytes())["model"]["vocab"]

    @cached_property
    def _styles(self) -> Samples:
        """One for each length of sentence."""
        packed = subprocess.check_output(["npm", "pack", "--silent", self.VOICES], cwd=CACHE, text=True)
        with tarfile.open(CACHE / packed.strip()) as package:
            styles = package.extractfile(f"package/voices/{self.name}.bin").read()
        return np.frombuffer(styles, np.float32).reshape(-1, 1, 256)

    def speak(self, text: str) -> Samples:
        from misaki.zh import ZHG2P

        counted = re.sub(r"(?<!\d)2点", "两点", text)  # a lone 2 would be read 二, as if it were a rank
        phonemes, _ = ZHG2P()(counted)
        tokens = [self._tokens[phoneme] for phoneme in phonemes if phoneme in self._tokens]
        inputs = {
            "input_ids": np.array([[0, *tokens, 0]]),
            "style": self._styles[len(tokens)],
            "speed": np.ones(1, np.float32),
        }
        return self._model.run(None, inputs)[0].ravel()


VOICES = {"zh": Kokoro("zf_xiaoxiao"), "en": Piper("en/en_US/john/medium/en_US-john-medium.onnx")}


def _spoken(voice: Piper | Kokoro, text: str) -> Samples:
    path = CACHE / f"{hashlib.sha256(f'{voice.name} {text}'.encode()).hexdigest()[:16]}.wav"
    if not path.exists():
        print(text, flush=True)
        unfinished = path.with_suffix(".part")
        soundfile.write(unfinished, voice.speak(text), RATE_HZ, "FLOAT", format="WAV")
        unfinished.rename(path)
    return soundfile.read(path)[0]


def _trimmed(samples: Samples) -> Samples:
    sounding = np.flatnonzero(np.abs(samples) > SILENCE * np.abs(samples).max())
    margin = round(MARGIN_S * RATE_HZ)
    return samples[max(sounding[0] - margin, 0) : sounding[-1] + margin]


def _levelled(samples: Samples) -> Samples:
    """As loud as every other clause, with its few highest peaks eased down."""
    loudness = pyloudnorm.Meter(RATE_HZ).integrated_loudness(samples)
    samples = samples * 10 ** ((LOUDNESS_LUFS - loudness) / 20)
    width = round(LIMITER_S * RATE_HZ)
    allowed = PEAK / np.maximum(np.abs(samples), PEAK)
    return samples * uniform_filter1d(minimum_filter1d(allowed, 2 * width), width)


def _recorded(voice: Piper | Kokoro, text: str) -> Samples:
    return _levelled(_trimmed(_spoken(voice, text)))


def build() -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    for language, voice in VOICES.items():
        translate, record = translations(language).gettext, partial(_recorded, voice)
        update_album(language, [clause.render(translate=translate) for clause in every_clause()], record)
        update_album(tips_album(language), map(translate, every_tip_text()), record)
