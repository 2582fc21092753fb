"""Optional dependencies."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Surrounds imports, so that a missing package is named with the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = str(error.name).partition(".")[0]
        message = f'{package} is missing. Install it with: pip install "hitspark[{extra}]"'
        raise ModuleNotFoundError(message, name=error.name) from None
