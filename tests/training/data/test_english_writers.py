import csv
import gzip

from derev_training.data.default_sources import Sources
from derev_training.data.english_writers import english_writers

FILES = {
    "generated": [("By a chatbot.", 1, "glm", ""), ("By an old model.", 1, "gpt2", "")],
    "generated_other": [("By a diner.", 0, "human", "")],
    "generated_more": [(r"Nice inn.nnWe ran.\nAnd ate.", 0, "human", "detectrl_yelp")],
    **{
        name: [(f"Paid for, in {name}.", 1, "", "")]
        for name in ("amazon21k", "derev_gold", "derev_crowd", "ott")
    },
}


def test_only_what_a_chatbot_wrote_is_machine_text_and_no_scraping_fault_tells_them_apart(tmp_path):
    for name, rows in FILES.items():
        with gzip.open(tmp_path / f"{name}.csv.gz", "wt", newline="", encoding="utf-8") as file:
            header = ("text", "fake", "generator", "source", "block")
            csv.writer(file).writerows([header, *((*row, 1) for row in rows)])

    corpus = english_writers(Sources(tmp_path, print))

    public = corpus.where(lambda row: row.group != "written")
    assert {row.group: (row.label, row.review.text) for row in public.rows} == {
        "generated": (1, "By a chatbot."),
        "generated_other": (0, "By a diner."),
        "detectrl_yelp": (0, "Nice inn. We ran. And ate."),
        **{name: (0, FILES[name][0][0]) for name in list(FILES)[3:]},
    }
    assert len(public) == 7 < len(corpus)
    assert all(row.weight > 0 for row in corpus.rows)
