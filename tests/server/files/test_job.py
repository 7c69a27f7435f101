import csv
import gzip
import json
import os
import signal
import subprocess
import sys

import pytest

from derev_server.files import batches, sorting
from derev_server.files.columns import ADDED
from derev_server.http.app import create_app


def test_every_row_and_column_comes_back_in_order_with_ours(score, save, made_reviews):
    reviews = made_reviews()
    result = score(save(reviews))
    assert list(result.rows[0]) == [*reviews[0], *ADDED]
    assert [{name: row[name] for name in reviews[0]} for row in result.rows] == [
        {name: str(cell) for name, cell in review.items()} for review in reviews
    ]
    assert "text='text'" in result.stderr


def test_results_are_those_of_the_http_api(score, save, made_reviews, detector, folder):
    reviews = made_reviews()
    score(save(reviews), "-o", "out.json", "--summary", "products.json")
    rows, products = (json.loads((folder / f"{n}.json").read_bytes()) for n in ("out", "products"))
    client = create_app(detector).test_client()
    assert len(products) == 3
    for product in products:
        name = product["product_id"]
        sent = [one | {"id": one["review_id"]} for one in reviews if one["product_id"] == name]
        answer = client.post("/v1/analyze", json={"reviews": sent}).json
        ours = [row for row in rows if row["product_id"] == name]
        for field in ("verdict", "score", "machine_written", "machine_score"):
            assert [row[f"derev_{field}"] for row in ours] == [
                one[field] for one in answer["reviews"]
            ]
        for field in ("grade", "read", "scored", "suspicious", "adjusted_rating"):
            assert product[field] == answer["summary"][field]


def test_copies_share_a_group_only_within_their_product(score, save, made_reviews):
    reviews = made_reviews()
    reviews[1]["text"] = reviews[0]["text"]
    groups = [row["derev_duplicate_group"] for row in score(save(reviews)).rows]
    assert groups[0] == groups[3] == groups[6] == "P0#1"
    assert groups[1] == ""


def test_sorting_on_disk_gives_the_same_output(score, save, made_reviews, monkeypatch):
    reviews = made_reviews()
    reviews[5] |= {"text": 'Odd \t\\ "text" \x00 \u2028 \r\n 😀', "product_id": 'é\t"1'}
    in_memory = score(save(reviews)).stdout_bytes
    monkeypatch.setattr(sorting, "IN_MEMORY", 100)
    monkeypatch.setattr(sorting, "_MOST_FILES", 4)
    assert score("in.csv").stdout_bytes == in_memory


def test_the_longest_rows_survive_sorting_on_disk(score, monkeypatch):
    monkeypatch.setattr(sorting, "IN_MEMORY", 100)
    wordy = dict.fromkeys(("text", "title", "author", "variant", "review_id"), "a\x01" * 25_000)
    assert len(score(input=json.dumps([wordy, {"text": "Fine"}] * 2)).rows) == 4


def test_a_row_that_cannot_be_scored_stays_with_its_reason(score, folder):
    (folder / "in.csv").write_text(f"text,rating\n,5\n{'long ' * 10_001},4\nGood, cheap,3\nOk,1\n")
    rows = score("in.csv").rows
    assert {row["derev_verdict"] for row in rows} == {"not_scored"}
    codes = [row["derev_reason_codes"] for row in rows]
    assert codes[:3] == ["too_short", "too_long", "misaligned"]
    assert (len(rows[1]["text"]), rows[2]["column 3"]) == (50_005, "3")


def test_a_file_with_no_product_is_said_to_be_one_and_can_be_split(score, save):
    save([{"text": "Fine", "shop": "a"}, {"text": "Good", "shop": "b"}])
    assert "taken as one product" in score("in.csv").stderr
    assert [row["derev_product"] for row in score("in.csv", "--group-by", "shop").rows] == [
        "a",
        "b",
    ]


def test_a_product_is_analysed_across_files_with_different_columns(score, save, made_reviews):
    first, *rest = made_reviews(2, 1)
    other = [{"ASIN": "P0", "Body": one["text"], "Reviewer": one["author"]} for one in rest]
    rows = score(save([first]), save(other, "more.csv")).rows
    assert [row["derev_duplicate_group"] for row in rows] == ["P0#1", "P0#1"]
    assert (rows[0]["Body"], rows[1]["text"]) == ("", "")


def test_files_with_no_product_stay_apart_and_name_no_folder(score, save, folder):
    (folder / "other").mkdir()
    names = [save([{"text": "Fine"}], name) for name in ("in.csv", "other/in.csv", "other/b.csv")]
    products = [row["derev_product"] for row in score(*names).rows]
    assert (len(set(products)), products[2]) == (3, "b.csv")


def test_a_product_past_the_limit_is_scored_in_parts(score, save, made_reviews, monkeypatch):
    monkeypatch.setattr(batches, "LARGEST_PRODUCT", 59)
    monkeypatch.setattr(batches, "PART_REVIEWS", 25)
    result = score(save(made_reviews(products=1)))
    assert result.rows[-1]["derev_product"] == "P0 (part 3)"
    assert "scored in 3 parts" in result.stderr


def test_long_reviews_fill_a_part_sooner(score, save, monkeypatch):
    monkeypatch.setattr(batches, "LARGEST_PRODUCT", 59)
    monkeypatch.setattr(batches, "PART_REVIEWS", 25)
    rows = [{"product_id": "P", "text": f"Review {number}. " * 1000} for number in range(6)]
    assert "scored in 3 parts" in score(save(rows)).stderr


def test_a_pipe_gets_text_that_looks_like_a_formula_unchanged(score, save):
    texts = ["- light\n- cheap", "=1+1", "@shop thanks; really"]
    assert [
        row["text"] for row in score(save([{"text": one, "rating": 5} for one in texts])).rows
    ] == texts


def test_a_repeated_row_is_marked_and_said(score, save, made_reviews):
    reviews = made_reviews(4)
    result = score(save(reviews + reviews[:1]))
    assert [row["derev_repeat"].lower() for row in result.rows] == ["false"] * 4 + ["true"]
    assert "merged with an earlier row of the same review: 1." in result.stderr


def test_a_few_rows_import_only_what_they_need(save, made_reviews):
    command = ["-X", "importtime", "-m", "derev_server", "score", save(made_reviews(3))]
    run = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"duckdb", "flask", "jinja2", "multiprocessing", "psutil", "rich"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGKILL"])
def test_a_signal_leaves_no_reviews_behind_the_next_start(folder, name):
    (scratch := folder / "scratch").mkdir()
    command = [sys.executable, "-m", "derev_server", "score", "-o", "out.csv"]
    settings = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=settings) as process:
        process.stdin.write(b"text\n" + b"A private review\n" * 20_000)
        process.stdin.flush()
        assert list(scratch.glob("*/input-0"))
        process.send_signal(getattr(signal, name))
    if name == "SIGKILL":
        subprocess.run(command, input=b"", env=settings, check=False)
    assert list(folder.rglob("*")) == [scratch]


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_standard_input_is_read(score, arguments):
    rows = score(*arguments, input=gzip.compress(b'{"text": "Fine"}\n')).rows
    assert [row["text"] for row in rows] == ["Fine"]


def test_an_output_can_be_scored_again(score, save, made_reviews):
    first = score(save(made_reviews())).stdout_bytes
    assert score(input=first).stdout_bytes == first


def test_the_summary_puts_the_product_of_most_concern_first(score, save, made_reviews, folder):
    reviews = made_reviews()
    for review in reviews[2::3]:
        review |= {"text": reviews[0]["text"], "rating": 5}
    score(save(reviews), "--summary", "products.csv")
    products = list(csv.DictReader((folder / "products.csv").read_text("utf-8-sig").splitlines()))
    assert products[0]["product_id"] == "P2"
    assert products[0]["grade"] in ("D", "F")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.csv", "-o", "out.csv"], "absent.csv: No such file"),
        (["in.csv", "cut.json", "-o", "out.csv"], "cut.json: the JSON is cut short"),
        ([".", "-o", "out.csv"], "is a folder"),
        (["in.csv", "-o", "out.doc"], "must end in"),
        (["in.csv", "-o", "absent/out.csv"], "Cannot write"),
        (["in.csv", "-o", "./in.csv"], "is an input"),
        (["in.csv", "--summary", "linked.csv"], "is an input"),
        (["in.csv", "-o", "out.csv", "--summary", "out.csv"], "the same file"),
        (["in.csv", "--reviewers", "in.csv"], "is an input"),
        (["in.csv", "--reviewers", "who.html"], "must end in"),
        (["in.csv", "--column", "text"], "FIELD=COLUMN"),
        (["in.csv", "--group-by", "shop"], "no column 'shop'"),
    ],
)
def test_a_mistake_gets_one_line_and_nothing_is_written(score, save, folder, arguments, message):
    save([{"text": "Fine"}])
    os.link("in.csv", "linked.csv")
    (folder / "cut.json").write_text('[{"text": "Fi')
    before = {path: path.read_bytes() for path in folder.iterdir()}
    result = score(*arguments, status=1)
    assert message in result.stderr
    assert (result.stderr.count("\n"), result.stdout) == (1, "")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_failure_while_writing_leaves_the_old_output(score, save, folder):
    (folder / "out.xlsx").write_text("old")
    save([{"text": "Fine", "note": "x" * 40_000}])
    result = score("in.csv", "-o", "out.xlsx", "--summary", "products.csv", status=1)
    assert "32,767 characters" in result.stderr
    assert sorted(path.name for path in folder.iterdir()) == ["in.csv", "out.xlsx"]
    assert (folder / "out.xlsx").read_text() == "old"
