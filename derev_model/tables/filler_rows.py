"""The rows that are no reviews: totals, footers and the header once more."""

import re

from derev_model.tables import cells
from derev_model.tables.layout import Cells, Layout
from derev_model.tables.sheet import Row
from derev_model.tables.synonyms import fold, has_word, words

_STATISTICS = frozenset(words("statistics"))
_LABELS = _STATISTICS | frozenset(words("totals"))
_LONGEST_LABEL = 60
_REVIEW_COUNT = re.compile(r"[\d,.]+ (?:reviews|rows)", re.IGNORECASE)
# A line under the header, a code fence, or a unit such as "(1-5)".
_RULE_OR_UNIT = re.compile(r"[-\u2013\u2014=:`]+|\(.{1,20}\)|\[.{1,20}\]")
_DATE, _FRACTION = re.compile(r"\d.{3,}\d"), re.compile(r"\d[.,]0*[1-9]")


def is_filler(row: Row, picked: Cells, layout: Layout) -> bool:
    text = picked.get("text", "")
    if len(text) > _LONGEST_LABEL:
        return False
    if text and text == layout.mapping["text"]:
        return len(picked) > 1 and all(picked[name] == layout.mapping[name] for name in picked)
    if _DATE.search(picked.get("date", "")) or not (_is_figure(text) or _is_label(text)):
        return False
    # "Average" is a verdict too, but no reviewer gives a fraction of a star.
    is_verdict = not _STATISTICS.isdisjoint((fold(text), fold(picked.get("title", ""))))
    if is_verdict and not _FRACTION.search(picked.get("rating", "")):
        return False
    filled = [said for cell in row.values() if (said := (cells.as_text(cell) or "").strip())]
    if filled and all(map(_RULE_OR_UNIT.fullmatch, filled)) and (not text or len(filled) > 1):
        return True
    worded = [said for said in filled if not _is_figure(said)]
    if len(worded) == 1 and not text and "title" not in picked:
        # A footer, or a subtotal such as "Steel kettle Total".
        parts = worded[0].split()
        is_footer = len(filled) == 1 and len(parts) > 3 and "text" in layout.mapping
        if is_footer or _is_label(parts[-1]):
            return True
    # After its label, a total may say more, such as "All products".
    is_unsigned = not text and "title" not in picked and "author" not in picked
    return bool(worded) and all(map(_is_label, worded[:1] if is_unsigned else worded))


def _is_label(text: str) -> bool:
    """`Total`, `Average rating:`, `Total (12 reviews)` or `12 reviews`."""
    parts = text[:_LONGEST_LABEL].split()
    rest = [part for part in parts if not _is_figure(part) and not has_word(part, "counted")]
    return fold("".join(rest)) in _LABELS or _REVIEW_COUNT.fullmatch(text) is not None


def _is_figure(text: str) -> bool:
    return not any(map(str.isalpha, text)) or (text.startswith("=") and text.endswith(")"))
