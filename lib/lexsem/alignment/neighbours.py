"""Each word's nearest words in the other language, for both languages from one table of products.

Searching twice would compute every product twice. Here a block of the table is computed, offered
to the best lists of its rows and of its columns, and dropped.
"""

import numpy as np
import torch
from torch import Tensor

from lexsem.compiled import compiled

_ROWS, _COLUMNS = 512, 2048  # a table of that size stays in the processor's cache
_STRETCH = 32  # products that are dismissed together, by vector instructions
Nearest = tuple[Tensor, Tensor]


def nearest_both_ways(u: Tensor, v: Tensor, k: int) -> tuple[Nearest, Nearest]:
    """The k largest products, and the rows that give them, for each row of `u` and each of `v`.

    All four tensors have k columns, the largest first; fewer if the other side has fewer rows.
    """
    sides = []
    for ours, theirs in ((u, v), (v, u)):
        products = ours.new_full((len(ours), min(k, len(theirs))), -torch.inf)
        sides.append((products, torch.zeros_like(products, dtype=torch.long)))
    lists = [table.numpy() for side in sides for table in side]
    floors, block = lists[2][:, -1].copy(), u.new_empty(_ROWS, len(v))
    for start in range(0, len(u), _ROWS):
        part = u[start : start + _ROWS]
        _offer(torch.mm(part, v.T, out=block[: len(part)]).numpy(), start, floors, *lists)
    return sides[0], sides[1]


def nearest(u: Tensor, v: Tensor, k: int) -> Nearest:
    """The first half of `nearest_both_ways`."""
    products = u.new_full((len(u), min(k, len(v))), -torch.inf)
    choices, block = torch.zeros_like(products, dtype=torch.long), u.new_empty(_ROWS * _COLUMNS)
    for start in range(0, len(u), _ROWS):
        rows = slice(start, start + _ROWS)
        for number, part in enumerate(v.split(_COLUMNS)):
            table = block[: len(u[rows]) * len(part)].view(-1, len(part))
            torch.mm(u[rows], part.T, out=table)
            lists = products[rows].numpy(), choices[rows].numpy()
            _offer_to_rows(table.numpy(), number * _COLUMNS, *lists)
    return products, choices


@compiled(nogil=True)
def _offer_to_rows(
    block: np.ndarray, first_column: int, row_products: np.ndarray, row_choices: np.ndarray
) -> None:
    for row, products in enumerate(block):
        floor = row_products[row, -1]
        for start in range(0, len(products), _STRETCH):
            if start + _STRETCH <= len(products):
                wanted = False
                for step in range(_STRETCH):
                    wanted |= products[np.uint64(start + step)] > floor
                if not wanted:
                    continue
            for at in range(start, min(start + _STRETCH, len(products))):
                if products[at] > floor:
                    floor = _insert(row_products, row_choices, row, products[at], first_column + at)


@compiled(nogil=True)
def _offer(
    block: np.ndarray,
    first_row: int,
    floors: np.ndarray,
    row_products: np.ndarray,
    row_choices: np.ndarray,
    column_products: np.ndarray,
    column_choices: np.ndarray,
) -> None:
    """`floors` holds the last product of each column's list, side by side."""
    for n, products in enumerate(block):
        row = first_row + n
        floor = row_products[row, -1]
        for start in range(0, len(products), _STRETCH):
            if start + _STRETCH <= len(products):
                wanted = False
                for step in range(_STRETCH):
                    at = np.uint64(start + step)
                    wanted |= (products[at] > floor) | (products[at] > floors[at])
                if not wanted:
                    continue
            for column in range(start, min(start + _STRETCH, len(products))):
                product = products[column]
                if product > floor:
                    floor = _insert(row_products, row_choices, row, product, column)
                if product > floors[column]:
                    floors[column] = _insert(column_products, column_choices, column, product, row)


@compiled(inline="always")
def _insert(
    products: np.ndarray, choices: np.ndarray, owner: int, product: float, choice: int
) -> float:
    """Put `choice` in its place in the `owner`'s list. Returns the list's new last product."""
    place = products.shape[1] - 1
    while place and products[owner, place - 1] < product:
        products[owner, place] = products[owner, place - 1]
        choices[owner, place] = choices[owner, place - 1]
        place -= 1
    products[owner, place], choices[owner, place] = product, choice
    return products[owner, -1]
