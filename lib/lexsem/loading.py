"""Opening a saved model of any kind."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import lexsem
from lexsem.errors import ModelFileError, wrong_type
from lexsem.formats.model_file import model_kind
from lexsem.formats.paths import PathLike, as_path, is_path

if TYPE_CHECKING:
    from lexsem.model import Model

# Each kind that can be saved, and its part. Only the part that a file needs is imported.
PARTS = {
    "BilingualLDA": "topics",
    **dict.fromkeys(
        ["Nasari", "DeConf", "SenseTagger", "TaxoEmbed", "DomainLabeller", "EntityLinker"], "nasari"
    ),
    **dict.fromkeys(["LayeredSenseModel", "HierarchicalSenseModel", "WordSenses"], "induction"),
    **dict.fromkeys(
        ["SelfLearning", "DeMaBWE", "Procrustes", "VecMap", "RCSLS", "Adversarial"], "alignment"
    ),
}


def load(path: PathLike) -> "Model":
    """Open a model that lexsem saved, whatever its kind.

    Args:
        path: a file that a command, or a model's `save`, wrote.

    Returns:
        The fitted model, of the class that saved it.

    Example:
        >>> import lexsem
        >>> _ = lexsem.workflows.align("en.vec", "es.vec", "en-es.lexsem")
        >>> lexsem.load("en-es.lexsem")
        SelfLearning()
    """
    kind = model_kind(as_path(path))
    if kind not in PARTS:
        raise ModelFileError(f"{path} holds a {kind} model, which this lexsem does not know.")
    return getattr(getattr(lexsem, PARTS[kind]), kind).load(path)


def as_model(given: "Model | PathLike", families: tuple[str, ...], wanted: str) -> Any:
    """The fitted model that `given` is or names. Its class or a base must be among `families`."""
    model = load(given) if is_path(given) else given
    if not any(base.__name__ in families for base in type(model).__mro__):
        if is_path(given):
            raise ModelFileError(
                f"{Path(given)} holds a {type(model).__name__} model. This job needs {wanted}."
            )
        raise wrong_type("model", given, f"{wanted}, or the path of one")
    return model
