"""Transcribe a clip with Whisper, which is never told what to expect."""

import numpy as np
import torch
import transformers
from scipy.signal import resample_poly

from clip_tools.sound import RATE, Samples

QUICK = "openai/whisper-base"
JUDGE = "openai/whisper-small"

WHISPER_RATE = 16000
LEAD = WHISPER_RATE // 4  # in a room, silence comes before a clip too
MOST_TOKENS = 24  # on a bad take Whisper can repeat itself for minutes


class Transcriber:
    def __init__(self, model: str) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._processor = transformers.WhisperProcessor.from_pretrained(model)
        self._model = transformers.WhisperForConditionalGeneration.from_pretrained(
            model, dtype=torch.bfloat16
        )

    def transcribe(self, samples: Samples) -> str:
        audio = np.pad(resample_poly(samples, WHISPER_RATE, RATE), (LEAD, 0))
        features = self._processor(audio, sampling_rate=WHISPER_RATE, return_tensors="pt")
        tokens = self._model.generate(
            features.input_features.to(self._model.dtype),
            language="en",
            task="transcribe",
            max_new_tokens=MOST_TOKENS,
        )
        return str(self._processor.decode(tokens[0], skip_special_tokens=True)).strip()
