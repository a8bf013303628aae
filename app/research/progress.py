"""Saying which step a long command has reached."""

from collections.abc import Callable

from rich.console import Console


def progress_printer() -> Callable[[str], None]:
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    return lambda step: console.print(step[:1].upper() + step[1:])
