import pytest

from lexsem.datasets.translation import wikipedia_pairs
from lexsem.datasets.translation.cross_lingual_wsd import load_cross_lingual_wsd
from lexsem.datasets.translation.wiki_residue import strip_markup
from lexsem.nlp.taggers import Tagger
from lexsem.resources.manifest import write_manifest
from lexsem.resources.registry import dataset


@pytest.mark.parametrize(
    ("article", "text"),
    [
        ("|size = 3 |motto = Ever on |image =  A lamp burns.", "A lamp burns."),
        ("It burns [[lamp oil|oil]] or [[wax]].", "It burns oil or wax."),
        ("Lamps burn.HistoryThe first was lit.", "Lamps burn. History. The first was lit."),
        ("A &quot;'''lamp'''&quot;&lt;/ref&gt; www.example.org/lamp", 'A "lamp"'),
        ("Image:Old lamp.jpg|thumb|200px|" + "A lamp. " * 30, "A lamp. " * 29 + "A lamp."),
        ("Lamps burn.Category:Light Category:Firede:Lampe zh-yue:燈", "Lamps burn."),
        ("Elle brûle.Catégorie:Éclairagebg:Лампа en:Lamp", "Elle brûle."),
        ("See fr:lampe" + " and so on" * 30, "See fr:lampe" + " and so on" * 30),
    ],
)
def test_markup_goes_and_running_text_stays(article, text):
    assert strip_markup(article) == text


def _install(name, files):
    for path, text in files.items():
        file = dataset(name)._cached / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
    write_manifest(dataset(name)._cached)


@pytest.mark.needs("en_core_web_lg")
def test_articles_are_paired_by_number_and_filtered_by_class(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path))
    monkeypatch.setitem(wikipedia_pairs.TAGGERS, "fr", Tagger("en_core_web_lg"))
    texts = {"en/1-en.txt": "Alone.", "en/2-en.txt": "The dogs ate.", "fr/2-fr.txt": "A cat ran."}
    _install("ferrero-wikipedia", texts | {"fr/3-fr.txt": "Alone."})
    assert wikipedia_pairs.load_wikipedia_pairs() == ([["dog", "eat"]], [["cat", "run"]])
    assert wikipedia_pairs.load_wikipedia_pairs({"NOUN"}) == ([["dog"]], [["cat"]])


def test_semeval_sentences_meet_their_votes_by_number(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path))
    instances = "".join(
        f'<instance id="{n}">\r\n<context>A <head>pot</head> of {what}.</context></instance>'
        for n, what in [(2, "tea"), (1, "gold")]
    )
    files = {
        "pot.data": f"\ufeff<corpus><lexelt>{instances}</lexelt></corpus>",
        "fr/pot_gold.txt": "\ufeffpot.n.fr 1 :: pot d'or 3;pot 0; \r\npot.n.fr 2 :: Théière 2;\n\n",
    }
    _install("semeval2013-task10", files)
    assert load_cross_lingual_wsd("test").values.tolist() == [
        ["pot", "A pot of tea.", {"théière": 2}],
        ["pot", "A pot of gold.", {"pot d'or": 3, "pot": 0}],
    ]
