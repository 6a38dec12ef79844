from lexsem.experiments import split_by_lemma
from lexsem.nasari import Inventory


def test_no_lemma_names_terms_in_two_parts():
    lemmas = [[f"w{i % 150}", *[f"w{i % 7}"] * (i % 3 == 0)] for i in range(300)]
    names = [str(i) for i in range(300)]
    pairs = split_by_lemma(Inventory(names, names, lemmas, [[0]] * 300, {"en": {}}), ["d"] * 300)
    uses = pairs.assign(lemma=[lemmas[int(term)] for term in pairs.term]).explode("lemma")
    assert uses.groupby("lemma").part.nunique().max() == 1 and pairs.part.nunique() == 3
