"""Parts 1 and 4: `topics`, `align`, `translate`, `evaluate` and `export`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer, echo

from lexsem import workflows
from lexsem.cli.options import (
    Cluster,
    Encoding,
    Jobs,
    Output,
    Report,
    Reverse,
    SavedModel,
    Seed,
    emit,
    example,
    refuse,
)
from lexsem.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

app = Typer()
Retrieval = Annotated[
    str | None,
    Option(metavar="NAME", help="For aligned vectors: csls (the default), csls-d or nearest."),
]


@app.command(
    epilog=example(
        "lexsem topics spanish/ english/ --languages es en -o es-en.lexsem",
        "lexsem topics pairs.tsv --languages es en -o es-en.lexsem --report topics.html",
        "lexsem topics new.txt --model es-en.lexsem",
    )
)
def topics(
    documents: Annotated[
        list[Path],
        Argument(
            metavar="SRC_DIR [TGT_DIR]",
            help="Two folders of files paired by name, two files paired by line, or one table, "
            "JSON Lines or TMX file. With --model, any new files or folders.",
        ),
    ],
    languages: Annotated[
        tuple[str, str] | None, Option(metavar="SRC TGT", help="Language codes, such as es en.")
    ] = None,
    output: Annotated[
        Path | None,
        Option(
            "-o",
            "--output",
            metavar="MODEL",
            help="Where to save the model; with --model, the table.",
        ),
    ] = None,
    n_topics: Annotated[
        int | None, Option("--topics", metavar="K", help="By default one for each pair, up to 300.")
    ] = None,
    min_count: Annotated[
        int | None,
        Option(metavar="N", help="Drop rarer words. By default, those of one pair."),
    ] = None,
    model: Annotated[
        Path | None, Option("--model", metavar="MODEL", help="Give the topics of new documents.")
    ] = None,
    top: Annotated[int, Option(metavar="N", help="With --model, topics for each document.")] = 3,
    reverse: Reverse = False,
    report: Report = None,
    seed: Seed = 0,
    encoding: Encoding = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
) -> None:
    """Learn bilingual topics from paired documents."""
    from lexsem.parallel import workers

    with workers(jobs, cluster):
        if model:
            refuse(
                "with --model",
                languages=languages,
                topics=n_topics,
                min_count=min_count,
                report=report,
            )
            emit(
                lambda: workflows.document_topics(
                    model, documents, top=top, reverse=reverse, encoding=encoding
                ),
                output,
                [model, *documents],
            )
            return
        refuse("without --model", reverse=reverse)
        if not languages or not output:
            raise InputError("Give the two --languages, and -o MODEL to save the result in.")
        workflows.learn_topics(
            documents,
            languages,
            output,
            n_topics=n_topics,
            min_count=min_count,
            seed=seed,
            report=report,
            encoding=encoding,
        )


@app.command(epilog=example("lexsem align en.vec es.vec -o en-es.lexsem --dictionary known.tsv"))
def align(
    source: Annotated[
        Path,
        Argument(metavar="SRC_VECTORS", help="word2vec, GloVe or fastText; frequent words first."),
    ],
    target: Annotated[
        Path, Argument(metavar="TGT_VECTORS", help="Likewise, of the same dimension.")
    ],
    output: Annotated[
        Path, Option("-o", "--output", metavar="MODEL", help="Where to save the model.")
    ],
    dictionary: Annotated[
        Path | None, Option(metavar="FILE", help="Known translations, one pair a line.")
    ] = None,
    identical: Annotated[
        bool, Option("--identical/--no-identical", help="Use words spelled alike as anchors.")
    ] = True,
    method: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="self-learning (the default), dema, procrustes, vecmap, rcsls or adversarial.",
        ),
    ] = None,
    paper: Annotated[
        str | None,
        Option(
            metavar="CODE",
            help="DeMa-BWE with its authors' settings for English into this language. Needs a GPU, "
            "or days.",
        ),
    ] = None,
    checkpoints: Annotated[
        Path | None, Option(metavar="FOLDER", help="Where --paper saves its progress, to resume.")
    ] = None,
    max_words: Annotated[int, Option(metavar="N", help="Words to read from each file.")] = 200_000,
    report: Report = None,
    seed: Seed = 0,
    encoding: Encoding = None,
) -> None:
    """Map one language's word vectors onto another's."""
    workflows.align(
        source,
        target,
        output,
        dictionary=dictionary,
        identical=identical,
        method=method,
        paper=paper,
        checkpoints=checkpoints,
        max_words=max_words,
        seed=seed,
        report=report,
        encoding=encoding,
    )


@app.command(
    epilog=example(
        "lexsem translate en-es.lexsem dog cat --top 3",
        'lexsem translate es-en.lexsem banco --context "Un banco de peces"',
    )
)
def translate(
    model: SavedModel,
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[WORD]...",
            help="By default from standard input: a word a line, or word, tab and sentence.",
        ),
    ] = None,
    context: Annotated[
        str | None, Option(metavar="TEXT", help="The words' sentence; for a topics model.")
    ] = None,
    candidate: Annotated[
        list[str] | None,
        Option(
            metavar="WORD", help="A translation to consider, once for each; for a topics model."
        ),
    ] = None,
    top: Annotated[int, Option(metavar="N", help="Translations for each word.")] = 10,
    prior: Annotated[
        str | None,
        Option(metavar="NAME", help="counted (the default), or uniform to find rare translations."),
    ] = None,
    fusion: Annotated[
        str | None, Option(metavar="NAME", help="The paper's model: direct, smoothed or late.")
    ] = None,
    similarity: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Compare topics alone: bhattacharyya, cue, cosine, kullback_leibler or "
            "jensen_shannon.",
        ),
    ] = None,
    retrieval: Retrieval = None,
    reverse: Reverse = False,
    output: Output = None,
    encoding: Encoding = None,
) -> None:
    """Rank translations with a saved model."""
    from lexsem.formats.word_lists import read_queries

    def job() -> "pd.DataFrame":
        if not words and sys.stdin.isatty():
            echo("Type one word a line, and then Ctrl-D.", err=True)
        queries = [] if words else read_queries(sys.stdin.buffer, "standard input", encoding)
        sentences = [sentence or context or "" for _, sentence in queries]
        return workflows.translate(
            model,
            words or [word for word, _ in queries],
            context=sentences if any(sentence for _, sentence in queries) else context,
            candidates=candidate,
            top=top,
            prior=prior,
            fusion=fusion,
            similarity=similarity,
            retrieval=retrieval,
            reverse=reverse,
        )

    emit(job, output, [model, None if words else Path("/dev/stdin")])


@app.command(epilog=example("lexsem evaluate en-es.lexsem test.tsv"))
def evaluate(
    model: SavedModel,
    dictionary: Annotated[
        Path, Argument(metavar="DICTIONARY", help="Right answers, one pair a line.")
    ],
    retrieval: Retrieval = None,
    reverse: Reverse = False,
    output: Output = None,
    encoding: Encoding = None,
) -> None:
    """Score a model against a dictionary, in percent."""
    emit(
        lambda: workflows.evaluate(
            model, dictionary, retrieval=retrieval, reverse=reverse, encoding=encoding
        ),
        output,
        [model, dictionary],
    )


@app.command(
    epilog=example(
        "lexsem export en-es.lexsem -o en.mapped.vec",
        "lexsem export en-es.lexsem --target -o es.mapped.vec",
        "lexsem export en-es.lexsem --lexicon --top 3 -o lexicon.tsv",
        "lexsem export senses.lexsem --lexical -o lexical.txt",
    )
)
def export(
    model: Annotated[
        Path, Argument(metavar="MODEL", help="A model saved by `topics`, `align` or `senses`.")
    ],
    lexicon: Annotated[
        bool, Option("--lexicon", help="Write translations, as a topics model always does.")
    ] = False,
    target: Annotated[bool, Option("--target", help="Take the target language's words.")] = False,
    vectors: Annotated[
        Path | None,
        Option(metavar="FILE", help="Map these new vectors instead of the model's own."),
    ] = None,
    top: Annotated[int, Option(metavar="N", help="Translations for each word of a lexicon.")] = 1,
    retrieval: Retrieval = None,
    max_words: Annotated[
        int | None, Option(metavar="N", help="Only the N most frequent words.")
    ] = None,
    lexical: Annotated[
        bool, Option("--lexical", help="Write a model of senses in NASARI's lexical format.")
    ] = False,
    output: Output = None,
    encoding: Encoding = None,
) -> None:
    """Write vectors in word2vec format, or a lexicon."""
    workflows.export(
        model,
        output,
        lexicon=lexicon,
        target=target,
        vectors=vectors,
        top=top,
        retrieval=retrieval,
        max_words=max_words,
        lexical=lexical,
        encoding=encoding,
    )
