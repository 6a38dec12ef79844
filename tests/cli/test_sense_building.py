import os
from pathlib import Path

import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from lexsem.errors import InputWarning
from lexsem.formats.page_folder import read_page_folder
from lexsem.nasari import Nasari
from lexsem.workflows import link_corpus, sense_fitting

WORDNET = pytest.mark.needs("wordnet", "omw-1.4", "extended_omw", "en_core_web_lg")
BULGARIAN = datapath("bgwiki-latest-pages-articles-shortened.xml.bz2")


@WORDNET
def test_pages_join_wordnet_and_new_names_get_vectors(lexsem):
    assert "5 pages with 6 links; 3 of them" in lexsem("senses pages -o m").err
    Path("in").write_text("Java,Kotlin\nJava,Sumatra\ncrane,heron\n")
    table = lexsem("similarity in --model m").table
    assert table.sense1.tolist() == ["java.n.03", "java.n.01", "crane.n.05"]
    assert table.sense2[0] == "Kotlin" and "bytecode" in Nasari.load("m").vector("java.n.03")


@WORDNET
def test_pages_in_another_language_find_their_synsets(lexsem):
    texts = {
        "Grúa": "La grúa es una máquina que levanta una carga con un cable, un gancho y una polea.",
        "Garza": "La garza es un ave zancuda de cuello largo y pico largo, como la cigüeña.",
        "Banco": "El banco guarda dinero, da préstamo o crédito y paga interés por un depósito.",
    }
    Path("es").mkdir()
    for title, text in texts.items():
        Path("es", title).write_text(f"{text} " * 8, "utf-8")
    with pytest.warns(InputWarning, match="pass language"):
        link_corpus(read_page_folder(Path("es")))
    assert lexsem("senses es --language simplemma:es -o m").status == 0
    model = Nasari.load("m")
    assert "préstamo" in model.vector("depository_financial_institution.n.01")
    assert "cuello" in model.vector("egret.n.01")  # it has no page, but its hypernym has
    assert model.similarity([("garza", "heron")], ("es", "en")).score[0] == 1


def test_a_dump_declares_its_language_and_may_be_read_in_part(lexsem, monkeypatch):
    monkeypatch.setattr(sense_fitting, "MAX_DUMP_BYTES", 1000)
    assert lexsem("senses -o m", BULGARIAN).refused("limit is 1,000", "--max-pages")
    assert "1 pages" in lexsem("senses -o m --max-pages 1", BULGARIAN).err
    inventory = Nasari.load("m").inventory_
    assert inventory.language == "bg" and inventory.senses("григориански календар") == [0]


def test_lexical_vectors_are_read_compared_and_written_back(lexsem):
    Path("words.vec").write_text("3 2\nMarsh 1 0\ncable 0 1\nfish 1 1\n")
    assert lexsem("senses lexical.txt --vectors words.vec -o m").status == 0
    for kind in ("lexical", "embedded"):
        table = lexsem(f"similarity word-pairs.csv --model m --kind {kind}").table
        assert table.sense1[:2].tolist() == ["s:1", "s:2"]
    written, given = (
        [line.split("\t") for line in text.splitlines()]
        for text in (lexsem("export m --lexical").out, Path("lexical.txt").read_text("utf-8"))
    )
    assert written == given
    assert lexsem("export m -o out.vec").status == 0
    exported = KeyedVectors.load_word2vec_format("out.vec")
    assert exported.index_to_key == ["s:1", "s:2", "s:3", "s:4", "s:5", "cable", "fish", "marsh"]
    assert exported.similarity("s:1", "s:3") == pytest.approx(float(table.score[0]), abs=1e-3)


def test_deconf_is_built_from_the_links_alone(lexsem):
    Path("words.vec").write_text("java 1 0 0\nkotlin 0 1 0\nsumatra 0 0 1\n")
    build = "senses pages --no-wordnet --language simplemma:en --method DeConf --vectors words.vec"
    assert lexsem(f"{build} -o m").status == 0
    Path("in").write_text("java,kotlin\njava,sumatra\n")
    senses = lexsem("similarity in --model m").table.sense1
    assert senses.tolist() == ["Java_(programming_language)", "Java_(island)"]
    assert lexsem("export m --lexical").refused("all embedded")
    assert lexsem("similarity in --model m --kind lexical").refused("'embedded'")


def test_pages_too_short_for_a_vector_are_reported(lexsem):
    run = lexsem("senses pages --language simplemma:sv -o m")
    assert "of the 5 pages have no vector" in run.err and "no embedded ones" in run.err
    assert lexsem("export m").refused("--lexical")


def test_mistakes_are_explained_and_replace_nothing(aligned):
    Path("empty").mkdir()
    os.mkfifo("pipe")
    Path("m").write_text("earlier")
    for command, cause in {
        "senses missing -o m": "no such file",
        "senses pipe -o m": "is a pipe",
        "senses empty --language sv -o m": "holds no page",
        "senses story.txt -o m": "name their folder",
        "senses pages --language xx -o m": "no language 'xx'",
        "senses pages --method word2vec -o m": "'nasari', 'deconf'",
        "senses pages --max-pages 0 -o m": "1 or more",
        "senses pages --max-pages 999999999 -o m": "the limit",
        "senses pages --language sv --method deconf -o m": "--vectors",
        "senses lexical.txt --method deconf -o m": "needs links",
        "senses lexical.txt -o lexical.txt": "would replace",
        "senses pages -o pages/Kotlin.md": "would replace",
        "senses pages -o nowhere/m": "Cannot write",
        "senses --no-wordnet -o m": "need some pages",
        "export aligned --lexical": "--lexicon",
    }.items():
        assert aligned(command).refused(cause), command
    assert Path("m").read_text() == "earlier"


@WORDNET
def test_pages_that_name_no_synset_are_all_new_senses(lexsem):
    Path("odd").mkdir()
    Path("odd/Blorft").write_text("A blorft is a machine that lifts a load on a cable.")
    assert "0 of them" in lexsem("senses odd -o m").err
    assert "cable" in Nasari.load("m").vector("Blorft")
