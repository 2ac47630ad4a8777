"""What a person, a campaign or a table may be called."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, StringConstraints


def _one_line(name: str) -> str:
    if any(unicodedata.category(character) == "Cc" for character in name):
        raise ValueError("a name cannot hold line breaks or other control characters")
    return name


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80), AfterValidator(_one_line)]
