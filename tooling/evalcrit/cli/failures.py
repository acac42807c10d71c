"""Turns what can go wrong into a message and an exit status, never a traceback."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from click.exceptions import Exit

from evalcrit.cli.main import INTERRUPTED
from evalcrit.model.findings import Finding, InputError, Refused
from evalcrit.output.findings import add_findings
from evalcrit.output.terminal import Lines

FINDINGS, BAD_INPUT = 1, 2
_MOST_SHOWN = 50


@contextmanager
def reporting_failures() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        stop(error.findings, FINDINGS if isinstance(error, Refused) else BAD_INPUT)
    except KeyboardInterrupt:
        raise Exit(INTERRUPTED) from None
    except BrokenPipeError:
        raise  # click ends quietly on a closed pipe
    except OSError as error:
        finding = Finding(
            rule="usage",
            message=(error.strerror or str(error)),
            path=str(error.filename or ""),
            remedy="Check the path, its permissions and the free space, then run this again.",
        )
        stop([finding], BAD_INPUT)


def stop(findings: Sequence[Finding], status: int) -> NoReturn:
    report(findings)
    raise Exit(status) from None


def report(findings: Sequence[Finding]) -> None:
    lines = Lines()
    add_findings(lines, findings[:_MOST_SHOWN])
    if len(findings) > _MOST_SHOWN:
        lines.gap()
        lines.add(f"There are {len(findings) - _MOST_SHOWN:,} more.")
    lines.echo(err=True)
