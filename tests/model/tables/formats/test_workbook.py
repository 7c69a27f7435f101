import datetime
import gzip
import io
import zipfile

import openpyxl
import pytest
import xlsxwriter

from derev_model import DerevError

SHEET = "xl/worksheets/sheet1.xml"
REVIEWS = [["Body", "Date"], ["Boils fast", datetime.date(2024, 3, 14)]]
NOTES = [["About this export"], ["Made with a tool that you can buy from us today"]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def altered(part, change):
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Reviews=REVIEWS))) as old,
        zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        parts = {name: old.read(name).decode() for name in old.namelist()}
        for name, text in (parts | {part: change(parts.get(part))}).items():
            new.writestr(name, text)
    return content.getvalue()


def with_rows(rows):
    return altered(SHEET, lambda xml: xml.replace("</sheetData>", f"{rows}</sheetData>"))


def test_every_sheet_of_reviews_is_read_and_its_name_gives_the_product(read):
    table = read(workbook(Notes=NOTES, B012345678=REVIEWS, B0ABCDEFGH=[["Title"], [], *REVIEWS]))
    assert table.product_ids == ["B012345678", "B0ABCDEFGH"]
    assert {review.date for review in table.reviews} == {datetime.date(2024, 3, 14)}
    assert "'Notes' holds no reviews" in table.notes[0]


def test_notes_are_not_scored_in_place_of_an_empty_export(read):
    with pytest.raises(DerevError, match="no rows"):
        read(workbook(Reviews=REVIEWS[:1], Notes=NOTES))


def test_a_gzipped_sheet_of_text_alone_is_read(read):
    content = gzip.compress(workbook(Reviews=[["Body"], ["Boils fast"]], Empty=[]))
    assert read(content).reviews[0].text == "Boils fast"


def test_a_wrongly_stated_size_cuts_no_row_off(read):
    assert len(read(altered(SHEET, lambda xml: xml.replace("A1:B2", "A1:A1"))).reviews) == 1


def test_a_formula_gives_its_saved_result_or_else_its_text(read):
    saved = '<row r="4"><c r="A4" t="str"><f>UPPER("ok")</f><v>OK</v></c></row>'
    unsaved = '<row r="6"><c r="A6"><f>) love it</f><v/></c></row>'
    assert read(with_rows(saved + unsaved)).column("Body") == ["Boils fast", "OK", "=) love it"]


def test_a_part_named_outside_the_archive_is_never_written(read, tmp_path):
    assert read(altered("../escaped.txt", lambda _: "x")).reviews[0].text == "Boils fast"
    assert [path.name for path in tmp_path.iterdir()] == ["reviews"]
    assert not (tmp_path.parent / "escaped.txt").exists()


def test_a_strict_open_xml_workbook_is_read(read):
    names = {
        "http://schemas.openxmlformats.org/spreadsheetml/2006": "http://purl.oclc.org/ooxml/spreadsheetml",
        "http://schemas.openxmlformats.org/officeDocument/2006": "http://purl.oclc.org/ooxml/officeDocument",
        "<workbook ": '<workbook conformance="strict" ',
        't="n"><v>45365': 't="d"><v>2024-03-14',
    }
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Reviews=REVIEWS))) as old,
        zipfile.ZipFile(content := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            xml = old.read(name).decode()
            for usual, strict in names.items():
                xml = xml.replace(usual, strict)
            new.writestr(name, xml)
    review = read(content.getvalue()).reviews[0]
    assert (review.text, review.date) == tuple(REVIEWS[1])


def test_shared_texts_come_back_whole(read):
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["text", "Größe 😀", "a_x000D_b\x0b", "Größe 😀"])
        sheet.write_rich_string("A5", "Very ", book.add_format({"bold": True}), "good")
    assert read(content.getvalue()).column("text") == [
        "Größe 😀",
        "a_x000D_b\x0b",
        "Größe 😀",
        "Very good",
    ]


def laughs(xml):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    body = xml.replace("<sheetData>", "<sheetData>&e9;")
    return f'<!DOCTYPE x [<!ENTITY e0 "ha">{entities}]>{body}'


FAR_CELLS = "".join(f'<row r="{n}"><c r="XFD{n}"><v>1</v></c></row>' for n in range(3, 3000))
HOSTILE = {
    "declares XML entities": lambda: altered(SHEET, laughs),
    "unpacks to over 100 times": lambda: with_rows(" " * 40_000_000),
    "unpacks to over": lambda: with_rows(FAR_CELLS),
    "more than the 1,048,576 rows": lambda: with_rows('<row r="99999999999"/>'),
    "styles, or one of its rows": lambda: altered(
        "xl/styles.xml", lambda xml: xml.replace("</cellXfs>", "<xf/>" * 300_000 + "</cellXfs>")
    ),
    "limit of 250,000 XML elements": lambda: with_rows(f"<row>{'<c/>' * 300_000}</row>"),
    "cut short": lambda: workbook(Reviews=REVIEWS)[:-300],
    "damaged": lambda: with_rows("<row"),
}


@pytest.mark.parametrize(("message", "content"), HOSTILE.items(), ids=HOSTILE)
def test_a_hostile_workbook_is_refused(read, message, content):
    with pytest.raises(DerevError, match=message):
        read(content())


def test_another_kind_of_zip_is_named_as_such(read):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("reviews.csv", "text\nFine\n")
    with pytest.raises(DerevError, match="Unpack it first"):
        read(content.getvalue())
