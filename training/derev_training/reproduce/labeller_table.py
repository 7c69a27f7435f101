"""Each labeller's labels against known ones that it has not seen."""

import numpy as np

from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus
from derev_training.labellers import PAPER_SETTINGS, Labeller, make_labeller
from derev_training.labellers.features import labeller_features
from derev_training.reproduce import published
from derev_training.reproduce.cues import votes_with_stand_ins
from derev_training.reproduce.results import LabellerRow, LabellerRun, LabellerTable
from derev_training.reproduce.statistics import metrics_of, percent

LABELLER_NAMES = {"mv": "MV", "lfc-mv": "LFC-MV", "lfc-random": "LFC-Random", "glad": "GLAD"}


def labeller_table(corpus: Corpus, tagger: Tagger, seed: int, *, is_derev: bool) -> LabellerTable:
    votes, labels = votes_with_stand_ins(corpus), corpus.labels
    known = ~np.isnan(labels)
    features = labeller_features(tagger.tag(corpus.texts)) if any(corpus.texts) else None

    def measured(labeller: Labeller) -> LabellerRun:
        labeller.fit(features, np.column_stack(list(votes.values())))
        found = metrics_of(labels[known], labeller.probabilities_[known] - 0.5)
        fake = percent(labeller.labels_.mean())
        return LabellerRun(labelled_fake=fake, accuracy=found.accuracy, auc=found.auc)

    return LabellerTable(
        data=corpus.files[0].name,
        rows=len(corpus),
        labelled_rows=int(known.sum()),
        truly_fake=percent(labels[known].mean()),
        cues=list(votes),
        features="none, as there is no text" if features is None else "the paper's 192",
        labellers=[
            LabellerRow(
                name=shown,
                default_settings=measured(make_labeller(name, seed)),
                paper_settings=measured(make_labeller(name, seed, **PAPER_SETTINGS[name])),
                paper=published.LABELLERS[name] if is_derev else None,
            )
            for name, shown in LABELLER_NAMES.items()
        ],
    )
