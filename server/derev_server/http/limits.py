"""How much one request may ask. The limit on a review's length is part of the schema."""

MAX_REQUEST_BYTES = 16 * 2**20
MAX_REVIEWS = 5_000
MAX_JSON_VALUES = 50 * MAX_REVIEWS
MAX_OBJECT_FIELDS = 1_000

REQUEST_TOO_LARGE = (
    f"The request is over the limit of {MAX_REQUEST_BYTES // 2**20} MB. "
    "Use `derev score` for larger files."
)
