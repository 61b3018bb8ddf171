"""Columns of labels: which cells are missing, and which spellings are one label."""

import re
import statistics
import unicodedata
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ....arrays import Vector

# Upper-case words are not codes, however short.
_WORD = re.compile("YES|NO|TRUE|FALSE|MALE|FEMALE|LOW|MED|MID|HIGH|PASS|FAIL|GOOD|BAD|ON|OFF|POS|NEG")


def na_is_a_code(others: Sequence[str]) -> bool:
    """Whether NA, among these other labels, is a code like EU and APAC rather than a missing value."""
    others = [label for label in others if not label[0].isdigit()]
    codes = [label for label in others if label.isupper()]
    if (
        not codes
        or len(codes) < 0.8 * len(others)
        or 2 * sum(bool(_WORD.fullmatch(label)) for label in codes) > len(codes)
    ):
        return False
    return 2 <= statistics.median(map(len, codes)) <= 5


def tidy(text: str) -> str:
    """Text with single spaces and composed accents."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def merge_spellings(distinct: Sequence[str], counts: Vector, keep_case: bool) -> tuple[Vector, list[str]]:
    """The label of each distinct cell, and the labels, in order of appearance and their commonest spelling."""
    spellings = list(map(tidy, distinct))
    keys = spellings if keep_case else [unicodedata.normalize("NFKC", text).casefold() for text in spellings]
    # "yes." is "yes" where both occur.
    known = set(keys) - {""}
    keys = [key[:-1] if key.endswith(".") and key[:-1] in known else key for key in keys]
    groups, _ = pd.factorize(np.array(keys, object))
    commonest: dict[int, str] = {}
    for place in np.argsort(-counts, kind="stable").tolist():
        commonest.setdefault(int(groups[place]), spellings[place])
    return groups, [commonest[group] for group in range(len(commonest))]
