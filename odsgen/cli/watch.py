"""`--watch`: does a job again whenever a file that it looked at changes."""

import sys
import time
from collections.abc import Callable
from typing import NoReturn

from odsgen.diagnostics import Diagnostic, Source, report
from odsgen.search.listing import stamps
from odsgen.tablegen import Preprocessor

_POLL_SECONDS = 0.1


def watch(path: str, new_preprocessor: Callable[[], Preprocessor], job: Callable[[Preprocessor], object]) -> NoReturn:
    watched = [path]
    last_texts = None
    while True:
        # Stamps come before reading, so an edit during the job is seen. A new include costs one idle round.
        before = stamps(watched)
        preprocessor = new_preprocessor()
        problem = _problem_of(lambda: preprocessor.run(Source.read(path)))  # noqa: B023
        texts = {name: source.text for name, source in preprocessor.files.items()}
        if texts != last_texts:
            _announce(problem or _problem_of(lambda: job(preprocessor)))  # noqa: B023
        watched, last_texts = [path, *preprocessor.sought], texts
        while stamps(watched) == before:
            time.sleep(_POLL_SECONDS)


def _problem_of(step: Callable[[], object]) -> Diagnostic | None:
    try:
        step()
    except Diagnostic as problem:
        return problem
    return None


def _announce(problem: Diagnostic | None) -> None:
    sys.stdout.flush()
    if problem:
        report(problem)
    print(f"[{time.strftime('%H:%M:%S')}] {'failed' if problem else 'done'}; watching for changes", file=sys.stderr)
