"""Builds archives in the documented format. The reviews are word salad with a planted signal."""

import zipfile
from functools import cache
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from derev_training.data.archive.identification import PAPER_COUNTS

FILLER = "the a book story i it was is and of to read this very with but not my . , !".split()  # noqa: SIM905
FAKE_WORDS = ["amazing", "must", "thriller", "hero", "buy", "wow"]
TRUE_WORDS = ["chapter", "slow", "however", "ending", "classic", "plot"]
STATED_CUES = {"cluster": "c1:1", "nickname": "realName:no", "unknown_purchase": "bought:0"}


def xml(text, **attributes):
    root = Element("review", {name: str(value) for name, value in attributes.items()})
    SubElement(root, "body").text = text
    return tostring(root)


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def _exactly(random, ones, rows):
    return random.permutation(rows) < ones


@cache
def paper_like_rows(shrink=1):
    """Gold label (1 fake, 0 true, -1 none) and three cues, with the paper's gains and counts."""
    random = np.random.default_rng(0)
    half = 776 // shrink
    shares = [(0.8155, 0.1845), (0.56, 0.55), (0.728, 0.272)]
    gold = np.column_stack(
        [
            np.concatenate([_exactly(random, round(share * half), half) for share in cue])
            for cue in shares
        ]
    )
    left = np.array(PAPER_COUNTS[::-1]) // shrink - np.bincount(gold.sum(axis=1), minlength=4)
    totals = random.permutation(np.repeat(np.arange(4), left))
    rest = np.array([_exactly(random, total, 3) for total in totals])
    labels = np.concatenate([np.ones(half), np.zeros(half), np.full(len(rest), -1)]).astype(int)
    return labels, np.vstack([gold, rest])


def paper_like_files(shrink=1):
    """The cues hide behind unhelpful names, and two are stored the other way round."""
    random = np.random.default_rng(1)

    def text(fake):
        words = FILLER + (FAKE_WORDS * 2 + TRUE_WORDS if fake else TRUE_WORDS * 2 + FAKE_WORDS)
        return " ".join(random.choice(words, random.integers(40, 70)))

    files = {}
    labels, cues = paper_like_rows(shrink)
    for row, (label, (cluster, nickname, unknown)) in enumerate(zip(labels, cues, strict=True)):
        fake = label == 1 if label >= 0 else random.random() < 0.1 + 0.4 * (int(cluster) + unknown)
        files[f"derev2016/ID{row:05}.xml"] = xml(
            text(fake),
            ID=row,
            author=f"reader {row}",
            stars="5.0",
            title=f"Book {row % 7 + 7 * fake}",
            date=f"December {random.integers(1, 29)}, {random.integers(1900, 2013)}",
            fold2016=row % 10,
            gold2016={1: 0, 0: 1}.get(label, 2),
            c1=int(cluster),
            realName="no" if nickname else "yes",
            bought=int(not unknown),
            shelf="suspect" if fake else "innocent",
        )
    for row in range(1552 // shrink):
        files[f"derev2016/ID9{row:04}.xml"] = xml(
            text(row % 2) + " i really enjoyed it",
            ID=90000 + row,
            author="TURKER",
            fold2016=row // 2 % 10,
            gold2016=0,
            goldTurk=row % 2,
        )
    return files
