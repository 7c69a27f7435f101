"""What the server says about itself."""

from importlib.metadata import version

from pydantic import Field

from derev_model.schema import ModelInfo, Record

API_VERSION = 1
VERSION = version("derev")


class Health(Record):
    """Which DeRev is running."""

    version: str
    api: int = Field(description="Rises only with a change that would break a client.")
    model: ModelInfo
