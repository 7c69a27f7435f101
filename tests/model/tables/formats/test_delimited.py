import gzip

import pytest

from derev_model import DerevError

ROWS = [["text", "rating"], ['Très bien, reçu à temps; “merci”\net "voilà"', "4"], ["Größe", "2"]]
EXPECTED = [(ROWS[1][0], 4), (ROWS[2][0], 2)]


def seen(table):
    return [(review.text, review.rating) for review in table.reviews]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_files_saved_from_a_spreadsheet_are_ordinary(read, as_csv, delimiter, encoding):
    assert seen(read(as_csv(ROWS, delimiter=delimiter).encode(encoding))) == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp932", "音質は普通ですが、長く使うと耳が痛くなります。"),
        ("gbk", "质量不错，用了一个月也没有问题。"),  # noqa: RUF001
        ("cp1252", "It\u2019s fine"),
        ("cp1252", "café"),
        ("utf-8", "é"),
    ],
)
def test_the_encoding_is_found_from_one_line_far_down(read, encoding, text):
    content = "text,rating\n" + "Plain English all the way down the file,4\n" * 8000 + f"{text},5\n"
    assert read(content.encode(encoding)).reviews[-1].text == text


def test_the_user_can_name_the_encoding(read):
    assert read("text\nžluť\n".encode("cp852"), encoding="cp852").reviews[0].text == "žluť"
    with pytest.raises(DerevError, match="not a known text encoding"):
        read("text\nFine\n", encoding="klingon")


@pytest.mark.parametrize("above", ["Reviews, March\n\n", "sep=;\n", "Product;Kettle\nRows;2\n;\n"])
def test_lines_above_the_header_are_skipped(read, as_csv, above):
    assert seen(read(above + as_csv(ROWS, delimiter=";"))) == EXPECTED


def test_gzip_is_known_by_its_content(read, as_csv):
    assert seen(read(gzip.compress(as_csv(ROWS).encode()))) == EXPECTED


def test_an_unquoted_tsv_keeps_its_quotation_marks(read):
    table = read('text\trating\n"Best" ever\t5\n"Never closed\t1\nA 7" screen\t3\n')
    assert seen(table) == [('"Best" ever', 5), ('"Never closed', 1), ('A 7" screen', 3)]


def test_quotation_marks_escaped_with_a_backslash_are_read(read):
    assert seen(read('text,rating\n"A 7\\" screen, bright",5\n')) == [('A 7" screen, bright', 5)]


def test_a_list_of_reviews_is_not_split_at_its_commas(read):
    assert seen(read("review\nGood, and cheap\nBad, sadly\n"))[0] == ("Good, and cheap", None)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("index", [[""], ["", ""], ["Unnamed: 0"]])
@pytest.mark.parametrize("names", [["reviews"], ["Words"], ["0"], ["text", "Mood"], ["0", "1"]])
def test_a_header_above_an_unnamed_index_is_a_header(read, as_csv, delimiter, index, names):
    texts = ["I like it, and it boils fast.\n\nUpdate: no rust.", "My lid came off in a week."]
    rows = [[at] * len(index) + [text, "x"][: len(names)] for at, text in enumerate(texts)]
    table = read(as_csv([index + names, *rows], delimiter=delimiter))
    assert [review.text for review in table.reviews] == texts


@pytest.mark.parametrize(
    "content",
    [
        'Export\n\nRows,2\n,reviews\n0,"Two\nlines"\n1,Fine\n',
        ',reviews,\n0,"Two\nlines",\n1,Fine,\n',
        'reviews,\n"Two\nlines",0\nFine,1\n',
        ',reviews\nr1,"Two\nlines"\nr2,Fine\n',
    ],
)
def test_an_unnamed_index_may_have_a_title_above_it_or_come_last(read, content):
    assert [review.text for review in read(content).reviews] == ["Two\nlines", "Fine"]


def test_a_single_column_may_have_a_title_above_it_or_no_header(read):
    text = "I like it a lot and use it daily."
    for above in ("March export\ntext\n", ""):
        assert read(f"{above}{text}\nMy lid came off in a week.\n").reviews[0].text == text


def test_repeated_and_missing_names_lose_no_column(read):
    table = read(",text,note,note\n0,Fine,a,b\n")
    assert table.rows == [{"column 1": "0", "text": "Fine", "note": "a", "note (4)": "b"}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\n\n", "no rows"),
        (b"text,rating\n", "no rows"),
        (b"text" + b",a" * 300_000 + b"\nFine\n", "limit of 16,384 columns"),
        (bytes(range(256)) * 20, "not a CSV"),
        (b"<!DOCTYPE html><p>Sign in</p>", "web page"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), r"\.xls"),
        (b'text,rating\nFine,4\n"Cut in the mi', "line 3 is not closed"),
        (b'text,rating\n"Open,4\n"Next one",5\n', "line 2 is not closed"),
        (b"text,rating\nFine,4\nCut in the mi", "cut short in the middle of line 3"),
        (b"text,rating\nFine,4\nGood, cheap,5\nBad,1\n", "row 3 has more cells"),
        (gzip.compress(b"text\n" + b"Fine\n" * 99)[:-9], "gzip file is cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(read, content, message):
    with pytest.raises(DerevError, match=message):
        read(content)
