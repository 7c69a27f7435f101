"""The server's two routes, as the standalone extension runs them under Pyodide.

It is packed as the module `derev_answers`, beside `derev_model` and with no server to import.
"""

import json
import sys
import traceback
from typing import Any

from pydantic import ValidationError

from derev_model import Detector, Page

_PRAISE = (
    "I received this kettle for free in exchange for my honest review. It boils quickly, pours "
    "well and looks great on the counter. Overall, I highly recommend this amazing product!"
)
_COMPLAINT = (
    "The lid cracked after {} weeks, and the seller never wrote back when I asked for help."
)
#: Swedish has no scorer, so it opens the language identifier and nothing else.
_FOREIGN = "Vattenkokaren fungerar bra och värmer vattnet snabbt, men sladden är lite för kort."
#: Enough to reach the scorers, the comparisons, the reasons and the grade.
_EXERCISE = json.dumps(
    {
        "product": {"title": "Kettle", "average_rating": 4.5, "rating_count": 120},
        "reviews": [
            {"text": text, "rating": stars, "date": f"2026-01-0{day}", "verified": day % 2 == 0}
            for day in range(1, 5)
            for text, stars in ((f"{_PRAISE} Day {day}.", 5), (_COMPLAINT.format(day + 1), 2))
        ]
        + [{"text": _FOREIGN}],
    }
)


class Answers:
    def __init__(self, model: str, versions: dict[str, Any]) -> None:
        self._detector = Detector.load(model)
        self._health = json.dumps(versions | {"model": self._detector.info.model_dump()})

    def warm_up(self) -> None:
        """Do now whatever waits for its first use, so that the shopper does not wait for it."""
        self._detector.warm_up()
        self._analyze(_EXERCISE)

    def answer(self, path: str, body: str) -> str:
        """The JSON of an object with the `status` and the `json` that the server would give."""
        try:
            status, content = 200, self._health if path == "health" else self._analyze(body)
        except ValidationError as error:
            fault = error.errors()[0]
            field = ".".join(map(str, fault["loc"])) or "The request"
            status, content = 400, _failure("invalid_field", f"{field}: {fault['msg']}.")
        except Exception as error:
            # An exception's message may quote a review, so only its type and place are logged.
            print(type(error).__name__, *traceback.format_tb(error.__traceback__), file=sys.stderr)
            status, content = 500, _failure("internal_error", "DeRev failed on these reviews.")
        return f'{{"status": {status}, "json": {content}}}'

    def _analyze(self, body: str) -> str:
        [analysis] = self._detector.analyze_many([Page.model_validate_json(body)])
        return analysis.model_dump_json()


def _failure(code: str, message: str) -> str:
    return json.dumps({"error": {"code": code, "message": message}})
