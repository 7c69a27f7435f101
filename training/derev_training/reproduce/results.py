"""What a reproduction finds: the layout of `results.json`. Rates are percentages, AUC is not."""

from pydantic import Field

from derev_model.schema import Record


class Metrics(Record):
    accuracy: float
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None


class Confusion(Record):
    """Fake is the positive class."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int


class MeasuredMetrics(Metrics):
    rows: int
    accuracy_interval: tuple[float, float] = Field(description="Wilson's, at 95%.")
    auc: float
    confusion: Confusion


class Experiment(Record):
    id: str
    section: str
    name: str
    train: str
    test: str
    ours: MeasuredMetrics
    paper: Metrics | None = None


class LabellerRun(Record):
    labelled_fake: float
    accuracy: float
    auc: float | None = None


class LabellerRow(Record):
    name: str
    default_settings: LabellerRun
    paper_settings: LabellerRun
    paper: LabellerRun | None = None


class LabellerTable(Record):
    data: str
    rows: int
    labelled_rows: int
    truly_fake: float
    cues: list[str]
    features: str
    labellers: list[LabellerRow]


class CueRow(Record):
    name: str
    known_rows: int
    present: float | None
    among_fake: float | None
    among_genuine: float | None
    information_gain: float | None = Field(description="In bits.")
    paper_information_gain: float | None


class CueTable(Record):
    data: str
    cues: list[CueRow]
    counts: list[int] = Field(description="Reviews with every cue, one fewer, and so on to none.")
    paper_counts: list[int] | None


class Baseline(Record):
    name: str
    ours: Metrics
    paper: Metrics


class Ranking(Record):
    """The most frequent items in some reviews, with how often each occurs."""

    name: str
    reviews: int
    items: list[tuple[str, int]]


class Source(Record):
    name: str
    rows: int
    role: str


class NotRun(Record):
    name: str
    reason: str


class Results(Record):
    version: str
    seed: int
    paper_settings: bool = Field(description="Whether Experiment 5's labellers used them.")
    sources: list[Source]
    notes: list[str]
    experiments: list[Experiment] = Field(default_factory=list)
    labeller_tables: list[LabellerTable] = Field(default_factory=list)
    cue_tables: list[CueTable] = Field(default_factory=list)
    baselines: list[Baseline] = Field(default_factory=list)
    trigrams: list[Ranking] = Field(default_factory=list)
    errors: list[Ranking] = Field(default_factory=list)
    names: list[Ranking] = Field(default_factory=list)
    not_run: list[NotRun] = Field(default_factory=list)
