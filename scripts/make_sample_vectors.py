"""Write the synthetic vectors in data/samples, and dictionaries for them."""

from pathlib import Path

import numpy as np
from scipy.stats import ortho_group

from lexsem.formats.atomic import staged_text
from lexsem.formats.vectors import write_vectors

# English:Spanish, or one word where both spell it alike. One subject a line.
SUBJECTS = """
dog:perro cat:gato horse:caballo cow:vaca sheep:oveja bird:pájaro animal panda koala lion:león
bread:pan cheese:queso milk:leche egg:huevo rice:arroz apple:manzana chocolate pizza mango sugar:azúcar
car:coche train:tren boat:barco plane:avión lorry:camión bicycle:bicicleta taxi motor tractor wheel:rueda
song:canción guitar:guitarra drum:tambor flute:flauta choir:coro voice:voz piano jazz radio dance:baile
house:casa street:calle bridge:puente school:escuela church:iglesia market:mercado hotel hospital bar shop:tienda
rain:lluvia snow:nieve wind:viento cloud:nube sun:sol storm:tormenta tornado tropical solar ice:hielo
mother:madre father:padre child:niño friend:amigo teacher:maestro king:rey doctor actor chef queen:reina
ball:balón team:equipo race:carrera player:jugador referee:árbitro medal:medalla golf rugby judo prize:premio
"""
LATECOMERS = {"puppy": "dog", "kitten": "cat"}
FOLDER, DIMENSIONS = Path("data/samples"), 16

rng = np.random.default_rng(0)
subjects = [[entry.split(":") for entry in line.split()] for line in SUBJECTS.strip().split("\n")]
english = [entry[0] for subject in subjects for entry in subject]
spanish = [entry[-1] for subject in subjects for entry in subject]
x = np.vstack([rng.normal(rng.normal(size=DIMENSIONS), 1, (len(s), DIMENSIONS)) for s in subjects])
y = rng.normal(x @ ortho_group.rvs(DIMENSIONS, random_state=0), 0.3)
late = rng.normal(x[[english.index(word) for word in LATECOMERS.values()]], 0.3)
for name, words, vectors in [("en", english, x), ("es", spanish, y), ("new-en", LATECOMERS, late)]:
    with staged_text(FOLDER / f"{name}.vec") as file:
        write_vectors(list(words), vectors.round(2), file)

pairs = [f"{a}\t{b}\n" for a, b in zip(english, spanish, strict=True) if a != b]
(FOLDER / "train.tsv").write_text("".join(pairs[1::2]), encoding="utf-8")
(FOLDER / "test.tsv").write_text("".join(pairs[::2]) + "whale\tballena\n", encoding="utf-8")
