"""Which named entity a name refers to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from lexsem.errors import InputError, require_type, require_word_list
from lexsem.model import Model
from lexsem.nasari.disambiguation.choice import answers, best_candidates
from lexsem.nasari.disambiguation.clues import text_scores
from lexsem.nasari.lexicon import term
from lexsem.nasari.senses import Nasari
from lexsem.text import Token


@dataclass(eq=False, repr=False, kw_only=True)
class EntityLinker(Model):
    """Chooses among a model's named entities by the text around a name, and by their popularity.

    The candidates for a name are the entities that have it, and for a single word also those whose
    names begin or end with it. An entity's popularity is its number of links in the graph.

    Args:
        kind: the vectors that are compared with the text; by default the lexical ones.
        popularity: the weight of ln(links), beside that comparison. The paper's rule has 0.
        exact: the bonus for having the very name.

    Attributes:
        model_: the sense vectors, which are saved with the linker.

    Example:
        >>> from lexsem.workflows import wordnet_senses
        >>> linker = EntityLinker().fit(wordnet_senses())
        >>> linker.link(["Armstrong"], ["moon", "astronaut"]).sense.tolist()
        ['armstrong.n.01']
    """

    kind: str | None = None
    popularity: float = 0.05
    exact: float = 0.3

    def fit(self, model: Nasari, y: object = None) -> Self:
        """Index the names of the `model`'s entities. `y` is ignored."""
        require_type("model", model, Nasari, "a fitted Nasari")
        inventory = model.inventory_
        if not inventory.entities:
            raise InputError("This model's inventory lists no named entities.")
        self.model_, self._links = model, inventory.graph.degrees
        self._bearers: dict[str, dict[int, bool]] = defaultdict(dict)
        entities = set(inventory.entities)
        for name, senses in inventory.lexicon().items():
            parts = name.split("_")
            for sense in entities.intersection(senses):
                self._bearers[name][sense] = True
                for part in (parts[0].rstrip(","), parts[-1]):
                    self._bearers[part].setdefault(sense, False)
        return self

    def candidates(self, name: str) -> pd.DataFrame:
        """`sense gloss exact links`, the most popular first."""
        options = self._options([name])
        return self.model_.describe(options.row).join(options[["exact", "links"]])

    def link(self, names: Sequence[str], terms: Sequence[str]) -> pd.DataFrame:
        """`word sense gloss score` for each of `names`, in the text with these content `terms`.

        A name's own words are left out of the text, since they suit all its bearers.
        """
        require_word_list("names", names)
        require_word_list("terms", terms)
        options, terms = self._options(names), list(map(term, terms))
        scores = (self.popularity * np.log(options.links) + self.exact * options.exact).to_numpy(
            float, copy=True
        )
        keys = np.array(list(map(term, names)), object)[options.target]
        for name in dict.fromkeys(keys):
            own, its = {name, *name.split("_")}, keys == name
            text, senses = [t for t in terms if t not in own], options.row[its].to_numpy()
            language, kind = self.model_.inventory_.language, self.kind or "lexical"
            scores[its] += np.nan_to_num(
                text_scores(self.model_, [text], 0, senses, language, kind)
            )
        tokens = [Token(name, name) for name in names]
        return answers(self.model_, tokens, range(len(names)), best_candidates(options, scores))

    def facts(self) -> dict[str, object]:
        return {"entities": len(self.model_.inventory_.entities), "names": len(self._bearers)}

    def _state(self) -> dict[str, Any]:
        return self.model_.contents("model/")

    def _restore(self, state: dict[str, Any]) -> None:
        self.fit(Nasari.from_contents(state, "model/"))

    def _options(self, names: Sequence[str]) -> pd.DataFrame:
        rows = [
            (number, sense, exact, self._links[sense])
            for number, name in enumerate(names)
            for sense, exact in self._bearers.get(term(name), {}).items()
        ]
        table = pd.DataFrame(rows, columns=["target", "row", "exact", "links"], dtype=int)
        table = table.sort_values(["target", "links", "row"], ascending=[True, False, True])
        return table.astype({"exact": bool}).reset_index(drop=True)
