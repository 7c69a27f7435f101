"""What DeRev is timed against. Each peer runs on one core."""

import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Predict = Callable[[Sequence[str]], object]


class Textbook:
    """The 2020 paper with stock parts: en_core_web_sm, CountVectorizer and an RBF SVC."""

    def __init__(self, saved: Path | None = None) -> None:
        import spacy

        self.nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
        self.parts: Any = pickle.loads(saved.read_bytes()) if saved else None

    def fit(self, texts: Sequence[str], labels: Sequence[int | None], saved: Path) -> None:
        from scipy.sparse import hstack
        from sklearn.feature_extraction.text import CountVectorizer
        from sklearn.feature_selection import SelectKBest, chi2
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
        from sklearn.svm import SVC

        counters = [
            CountVectorizer(ngram_range=(1, 4), token_pattern=r"\S+", min_df=10) for _ in range(2)
        ]
        counts = [c.fit_transform(t) for c, t in zip(counters, self._tagged(texts), strict=True)]
        svm = make_pipeline(SelectKBest(chi2, k=150), StandardScaler(with_mean=False), SVC())
        self.parts = counters, svm.fit(hstack(counts, format="csr"), labels)
        saved.write_bytes(pickle.dumps(self.parts))

    def __call__(self, texts: Sequence[str]) -> object:
        from scipy.sparse import hstack

        counters, svm = self.parts
        counts = [c.transform(t) for c, t in zip(counters, self._tagged(texts), strict=True)]
        return svm.decision_function(hstack(counts, format="csr"))

    def _tagged(self, texts: Sequence[str]) -> tuple[list[str], list[str]]:
        lemmas, tags = [], []
        for doc in self.nlp.pipe(texts, batch_size=32):
            lemmas.append(" ".join(token.lemma_ for token in doc))
            tags.append(" ".join(token.tag_ for token in doc))
        return lemmas, tags


def distilbert(folder: Path) -> Predict:
    """One review a run, which on one core is quicker than padding a batch."""
    import numpy as np
    from tokenizers import Tokenizer

    from derev_model.graph import open_graph

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_truncation(512)
    session = open_graph((folder / "model.onnx").read_bytes())
    return lambda texts: [
        session.run(None, {"input_ids": np.array([tokenizer.encode(text).ids])}) for text in texts
    ]
