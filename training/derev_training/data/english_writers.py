"""The English reviews whose writer is known, machine or human, each in its named collection."""

import re
from dataclasses import replace

from derev_training.data.corpus import Corpus, Row
from derev_training.data.default_sources import Sources
from derev_training.data.written_samples import written_samples

#: Nobody writes reviews with GPT-2 now, and its broken prose pulls the model away from chatbots'.
_OBSOLETE = "gpt2"
#: Paid and crowd-written fakes are human text too.
_HUMAN_FILES = ("amazon21k", "derev_gold", "derev_crowd", "ott")
#: What a human and a machine text of each collection weigh. Yelp has few human texts and many
#: machine ones: weighed alike, any review of a meal would lean to machine-written.
_WEIGHTS = {
    **dict.fromkeys(_HUMAN_FILES, (1, 0)),
    "generated": (1, 0.75),
    "generated_other": (4, 0.2),
    "detectrl_yelp": (3, 0.5),
    "jonnala_hotels": (0, 1),
    "khater_shoes": (0, 1),
    "l2r_yelp": (0, 1),
    "nasser_software": (0, 0.5),
    "thakkar_yelp": (1, 1),
    "written": (0, 2.5),
}
#: What is left of line breaks in the human Yelp texts alone, which would give them away.
_BROKEN_LINE_END = re.compile(r"\\n|\bn{1,4}(?=[A-Z])")


def english_writers(sources: Sources) -> Corpus:
    """Label 1 is machine-written, and a row's group is its collection."""
    corpus = sources.joined("generated_more")
    for name in ("generated", "generated_other"):
        corpus += sources.joined(name).changed(group=name)
    for name in _HUMAN_FILES:
        corpus += sources.joined(name).changed(group=name, label=0)
    corpus += written_samples("en").changed(group="written")
    rows = [_prepared(row) for row in corpus.rows if row.generator != _OBSOLETE]
    return Corpus(rows, corpus.files)


def _prepared(row: Row) -> Row:
    review = row.review.model_copy(update={"text": _BROKEN_LINE_END.sub(" ", row.review.text)})
    weight = _WEIGHTS.get(row.group or "", (1, 1))[row.label or 0]
    return replace(row, review=review, weight=weight)
