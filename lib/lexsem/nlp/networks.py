"""Opening a pretrained network by its name on the Hugging Face hub, or from a folder."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from logging import getLogger
from pathlib import Path
from typing import Any

from lexsem.errors import InputError, MissingDataError, argument
from lexsem.formats.paths import PathLike
from lexsem.processor import best_device, rough_dtype

_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")


def network_name(given: PathLike, option: str = "encoder") -> str:
    """A hub name as it is, or a folder in full, so that a saved model finds it from anywhere."""
    folder = Path(given).expanduser()
    if folder.is_dir():
        return str(folder.resolve())
    if not _HUB_NAME.fullmatch(str(given)):
        raise InputError(
            f"{given} is neither a folder nor the name of a Hugging Face model. Give one of "
            f"those as {argument(option)}."
        )
    return str(given)


def load_part(kind: str, name: str, **options: Any) -> Any:
    """`transformers.KIND.from_pretrained`, quietly. Code that comes with a model is never run."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings(
                "ignore", "IProgress not found"
            )  # in a notebook with no widgets
            import tqdm.auto  # noqa: F401
        import transformers
    except ImportError as error:
        raise MissingDataError(
            "An encoder needs Hugging Face's library. Get it with: pip install transformers"
        ) from error
    try:
        with _quiet(transformers.logging):
            loader = getattr(transformers, kind)
            return loader.from_pretrained(name, trust_remote_code=False, **options)
    except Exception as error:  # the hub, the tokenizers and the weights each have their own
        reason = str(error).strip().partition("\n")[0][:300]
        raise InputError(f"Cannot load {name} as a masked language model: {reason}") from error


def load_network(kind: str, name: str, **options: Any) -> tuple[Any, list[str]]:
    """A frozen network on the best device, and the weights that its files lacked."""
    import torch

    device = best_device()
    network, notes = load_part(kind, name, dtype=torch.float32, output_loading_info=True, **options)
    network = network.to(rough_dtype() if device == "cpu" else device)
    return network.eval(), list(notes["missing_keys"])


@contextmanager
def _quiet(logging: Any) -> Iterator[None]:
    hub = getLogger("huggingface_hub")  # it passes on the server's advice to log in
    verbosity, level, bars = logging.get_verbosity(), hub.level, logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    hub.setLevel("ERROR")
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        hub.setLevel(level)
        if bars:
            logging.enable_progress_bar()
