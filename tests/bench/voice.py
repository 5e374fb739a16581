"""How soon a call starts, and how many of its words whisper-base hears wrongly.

Whisper hears the shipped files as the speaker mixes them, with no room and no prompt. English is compared by
words, allowing the listed homophones, and Mandarin by toneless pinyin. The delay ends at SDL's first sample.
"""

import argparse
import os
import re
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import numpy as np

from companion import i18n
from companion.devices.recordings import FULL_SCALE, RATE_HZ
from companion.devices.simulated import SimulatedStream
from companion.devices.sound_stream import SdlStream
from companion.devices.speaker import Speaker
from companion.rules import Card, Character, Dice, apply, say, start
from companion.storage.settings import Settings
from companion.table.present import calls, clauses
from tests.rules.simulation import random_game

GAMES = 12
WHISPER_HZ = 16000
WINDOW_S = 20
"""Calls are heard one after another, as at a table, until they fill this. Whisper takes 30 s at most."""
PAUSE_S = 0.8
NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen twenty"""
HOMOPHONES = "to=2 too=2 for=4 won=1 ate=8 read=red blew=blue alter=altar heeled=healed mrs=misses"
SPELLINGS = {word: str(n) for n, word in enumerate(NUMBERS.split())} | dict(
    pair.split("=") for pair in HOMOPHONES.split()
)


def sample(count, seed):
    """Different calls of random games, each as its effect and its clauses, and the requests about dice."""
    found = {}
    for game in map(random_game, range(GAMES)):
        state = start(game.setup)
        for act in game.acts:
            state, events = apply(state, act)
            if said := calls.clauses_for(state, events)[:4]:  # a Flare's whole list would outlast a window
                found[repr(said)] = calls.effect_for(events), said
    requests = [say(clauses.THROW_AGAIN, dice=dice) for dice in Dice]
    requests += [say(clauses.TOO_MANY_DICE), say(clauses.WHAT_WAS_THAT), say(clauses.IS_THAT_RIGHT)]
    chosen = Random(seed).sample(list(found.values()), count - len(requests))
    chosen += [(None, [request]) for request in requests]
    Random(seed).shuffle(chosen)
    return chosen


def start_delays_ms(chosen):
    """From `say` until SDL's own thread has written the call's first sample, here to a file."""
    delays_ms = []
    with tempfile.TemporaryDirectory() as folder:
        capture = Path(folder) / "sound.raw"
        os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(capture))
        with Speaker(SdlStream()) as speaker:
            while speaker.status is None:
                time.sleep(0.1)
            with capture.open("rb", buffering=0) as file:
                for effect, said in chosen:
                    speaker.hush()
                    time.sleep(Random(len(delays_ms)).uniform(0.3, 0.4))
                    file.read()
                    began_s = time.perf_counter()
                    speaker.say(calls.call_of(effect, said))
                    while not any(file.read()):
                        assert time.perf_counter() - began_s < 5, "the call was never played"
                        time.sleep(0.002)
                    delays_ms.append(1000 * (time.perf_counter() - began_s))
    return sorted(delays_ms)


def played(call):
    """The samples that the speaker gives the sound card, effect and all, at the default volume."""
    now_s = 0
    stream = SimulatedStream(lambda: now_s)
    speaker = Speaker(stream, lambda: now_s)
    speaker.volume_percent = Settings().volume_percent
    speaker.say(call)
    while speaker.busy:
        speaker.step()
        now_s += 0.1
    return np.frombuffer(b"".join(stream.played), np.int16) / FULL_SCALE


def windows(chosen):
    sound, texts = np.zeros(0), []
    for effect, said in chosen:
        call = calls.call_of(effect, said)
        sound = np.concatenate([sound, played(call), np.zeros(round(PAUSE_S * RATE_HZ))])
        texts += [clause.name for clause in call.clauses]
        if len(sound) > WINDOW_S * RATE_HZ:
            yield sound, texts
            sound, texts = np.zeros(0), []
    if texts:
        yield sound, texts


def words_of(text, language):
    """English words, or Mandarin syllables without their tones."""
    if language == "en":
        return [
            SPELLINGS.get(word, word) for word in re.findall(r"[a-z]+|\d+", text.lower().replace("'", ""))
        ]
    import cn2an
    from pypinyin import lazy_pinyin

    spelt = re.sub(r"\d+", lambda number: cn2an.an2cn(number[0][:8]), re.sub("[两兩]", "二", text))
    return [syllable for word in re.findall(r"[^\W_]+", spelt) for syllable in lazy_pinyin(word)]


def marked_words(text, language):
    """Each word of a clause, and whether it is part of a card's or a character's name."""
    naming = [say(clauses.CARD, card=card) for card in Card] + list(map(clauses.identity, Character))
    for clause in naming:
        if clause.render(translate=i18n._) == text:
            (named,) = clause.values.values()
            parts = zip(text.partition(i18n._(named.title)), (False, True, False), strict=True)
            return [(word, is_name) for part, is_name in parts for word in words_of(part, language)]
    return [(word, False) for word in words_of(text, language)]


def errors_in(marked, heard):
    """For each wrong, missing or added word, whether it falls on a name. An added one does beside a name."""
    import jiwer

    said, is_name = zip(*marked, strict=True)
    for chunk in jiwer.process_words(" ".join(said), " ".join(heard)).alignments[0]:
        at = chunk.ref_start_idx
        if chunk.type == "insert":
            yield from [any(is_name[max(at - 1, 0) : at + 1])] * (chunk.hyp_end_idx - chunk.hyp_start_idx)
        elif chunk.type != "equal":
            yield from is_name[at : chunk.ref_end_idx]


def listen(chosen, language, verbose):
    from scipy.signal import resample_poly
    from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

    logging.set_verbosity_error()
    processor = WhisperProcessor.from_pretrained("openai/whisper-base")
    model = WhisperForConditionalGeneration.from_pretrained("openai/whisper-base")
    i18n.speak(language)
    names, errors = [], []
    for sound, texts in windows(chosen):
        resampled = resample_poly(sound, WHISPER_HZ, RATE_HZ)
        features = processor(resampled, sampling_rate=WHISPER_HZ, return_tensors="pt").input_features
        tokens = model.generate(features, language=language, task="transcribe", max_new_tokens=200)
        heard = processor.batch_decode(tokens, skip_special_tokens=True)[0]
        marked = [word for text in texts for word in marked_words(text, language)]
        names += [is_name for _, is_name in marked]
        errors += errors_in(marked, words_of(heard, language))
        if verbose:
            print(f"  said  {' '.join(texts)}\n  heard {heard.strip()}", flush=True)
    wrong, words = errors.count(False), names.count(False)
    print(
        f"{language}: {wrong} of {words} words wrong ({wrong / words:.1%}), names aside; "
        f"with the names, {len(errors)} of {len(names)} ({len(errors) / len(names):.1%})"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["delay", *i18n.LANGUAGES])
    parser.add_argument("--calls", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="print what was said and what was heard")
    args = parser.parse_args()
    chosen = sample(args.calls, args.seed)
    print(f"{len(chosen)} different calls, of {sum(len(said) for _, said in chosen)} clauses")
    if args.only in (None, "delay"):
        delays_ms = start_delays_ms(chosen)
        print(f"Start delay: median {statistics.median(delays_ms):.0f} ms, worst {delays_ms[-1]:.0f} ms")
    for language in i18n.LANGUAGES:
        if args.only in (None, language):
            listen(chosen, language, args.verbose)


if __name__ == "__main__":
    main()
