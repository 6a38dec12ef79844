"""Run the manual's `console` and `python` blocks. As a program, rewrite their outputs."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = sorted((ROOT / "book/manual").glob("*.md"))
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def rerun(page: Path) -> str:
    """The text of `page` with fresh outputs. Its blocks run in order, in a copy of the samples."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "data/samples", folder, dirs_exist_ok=True)

        def run(*command: str) -> str:
            done = subprocess.run(
                command,
                cwd=folder,
                env=os.environ | {"PATH": path},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
            if done.returncode:
                raise RuntimeError(f"{page.name}: {command[-1]}\n{done.stdout}")
            return done.stdout

        def execute(block: re.Match[str]) -> str:
            if block[1] == "python":
                run(sys.executable, "-c", block[2])
                return block[0]
            commands = re.findall(r"^\$ (.*)", block[2], re.MULTILINE)
            session = "".join(f"$ {c}\n{run('bash', '-o', 'pipefail', '-c', c)}" for c in commands)
            return f"```console\n{session}```"

        return BLOCK.sub(execute, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    from lexsem.workflows import semcor_tagger, wordnet_senses

    semcor_tagger(wordnet_senses(all_words=True))  # so that no page shows the first run's message
    for page in map(Path, sys.argv[1:] or PAGES):
        print(f"Running {page.name}", flush=True)
        page.write_text(rerun(page), encoding="utf-8")
