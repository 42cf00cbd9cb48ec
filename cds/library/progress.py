from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn


@contextmanager
def progress_bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much is done. The bar goes to standard error."""
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
    )
    with Progress(*columns, console=Console(stderr=True, soft_wrap=True), redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        try:
            yield lambda done: bar.update(task, completed=done)
        except Exception:
            bar.remove_task(task)  # the failure's message stands alone
            raise
        bar.update(task, total=total or 1, completed=total or 1)
