"""Whether a new model is better than the one it would replace."""

import numpy as np

from derev_model.arrays import Bools
from derev_model.detector import Detector
from derev_model.folder.reading import Folder
from derev_model.scorers.batching import TAGGED_LANGUAGE
from derev_training.data.language_names import language_name
from derev_training.data.splitting import REPORT
from derev_training.evaluation.figures import auc_gain, share
from derev_training.evaluation.outcomes import Outcomes
from derev_training.evaluation.reviews import headline
from derev_training.fit.classifier import scorer_name
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.folder.figure import Figure, Report

_FEWEST_OF_A_CLASS = 5


def compare(tagged: TaggedCorpus, new: Folder, current: Folder) -> tuple[Report, str]:
    """The new model on the report rows, both on those that neither has seen, and a conclusion."""
    has_labels = bool(np.any(~np.isnan(tagged.labels)))
    figures = headline if has_labels else _flag_rates
    rows = (tagged.split.parts == REPORT) & ~(np.isnan(tagged.labels) & has_labels)
    name, language = scorer_name("wording", tagged.language), language_name(tagged.language)
    rows &= ~np.isin(tagged.fingerprints, new.seen(name))
    heading = "New model, held-out rows"
    if tagged.language != TAGGED_LANGUAGE:
        rows &= [text.language == tagged.language for text in tagged.batch.texts]
        heading += f" in {language}"

    def outcomes(folder: Folder, chosen: Bools) -> Outcomes:
        return Outcomes.of(Detector(folder), tagged.corpus.take(chosen.nonzero()[0]))

    after = outcomes(new, rows)
    report = {heading: figures(after)} if rows.any() else {}
    if all(part.name != name for part in current.manifest.scorers):
        return report, f"The current model does not judge wording in {language}. The new one does."
    shared = rows & ~np.isin(tagged.fingerprints, current.seen(name))
    if current.part(name) in current.stale_scorers():
        return report, "The current model was fitted with another tagger, so it cannot be compared."
    if shared.sum() < 2 * _FEWEST_OF_A_CLASS:
        return report, "The current model was fitted on these rows, so the two cannot be compared."
    if shared.sum() < rows.sum():
        after = outcomes(new, shared)
        report["New model, those that the current one was not fitted on"] = figures(after)
    before = outcomes(current.without_stale_scorers(), shared)
    report["Current model, the same rows"] = figures(before)
    if min(after.fake.sum(), (~after.fake).sum()) < _FEWEST_OF_A_CLASS:
        return report, "Too few held-out labels of each class to call either model better."
    gain = auc_gain("AUC, new less current", after.fake, after.scores, before.scores)
    report["Difference"] = [gain]
    if (gain.low or 0) > 0:
        return report, "The new model ranks these reviews better than the current one."
    if (gain.high or 0) < 0:
        return report, "The new model ranks these reviews worse than the current one."
    return report, "These rows cannot tell the two models apart."


def _flag_rates(outcomes: Outcomes) -> list[Figure]:
    return [
        share("`suspicious`", outcomes.suspicious),
        share("`suspicious` or `doubtful`", outcomes.flagged),
    ]
