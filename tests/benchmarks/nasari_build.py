"""Print the cost of building every WordNet sense vector from an empty cache, and of reloading."""

import os
import resource
import sys
import tempfile
import time

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        os.environ["LEXSEM_CACHE"] = os.environ["NUMBA_CACHE_DIR"] = empty
        from lexsem.workflows import wordnet_senses

        n_senses = len(wordnet_senses().inventory_.names)
        built = time.process_time()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        peak *= 1 if sys.platform == "darwin" else 1024
        wordnet_senses()
        print(f"{n_senses:,} senses built in {built:.0f} CPU seconds and {peak / 1e9:.2f} GB")
        print(f"reloaded in {time.process_time() - built:.1f} CPU seconds")
