"""What this machine's processor is quick at."""

import os
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import torch


def rough_dtype() -> "torch.dtype":
    """bfloat16 if the processor multiplies it natively, which is several times as fast.

    Elsewhere it is emulated and slow, so the answer is float32, as with `LEXSEM_FLOAT32` set.
    """
    import torch

    return torch.bfloat16 if _has_bfloat16() and not os.getenv("LEXSEM_FLOAT32") else torch.float32


@cache
def _has_bfloat16() -> bool:
    import torch

    supported = getattr(torch.cpu, "_is_avx512_bf16_supported", None)
    return bool(supported and supported() and torch.backends.mkldnn.is_available())


def best_device() -> str:
    """A GPU if there is one."""
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"
