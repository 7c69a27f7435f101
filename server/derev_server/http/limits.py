"""How much one request may ask. The limit on a review's length is part of the schema."""

MAX_REQUEST_BYTES = 16 * 2**20
MAX_REVIEWS = 5_000
MAX_JSON_VALUES = 50 * MAX_REVIEWS
MAX_OBJECT_FIELDS = 1_000

# A dropped file is scored in a process of its own, which is stopped past the last two.
MAX_UPLOAD_UNPACKED_BYTES = 64 * 2**20
MAX_UPLOAD_ROWS = 100_000
MAX_UPLOAD_MEMORY_BYTES = 2**30
MAX_UPLOAD_SECONDS = 90
# Each upload holds one of the server's threads, whether it is being scored or waits its turn.
UPLOADS_AT_ONCE = 2
MAX_UPLOADS = 12
