"""What the lab's child process does. It stands outside bpe.web so as to start without Flask."""

from typing import NamedTuple

from bpe import subprocesses
from bpe.engine.errors import InputError
from bpe.teaching.lab.job import Job
from bpe.teaching.preview import Preview


class Outcome(NamedTuple):
    """With neither a result nor a refusal, the run has died. Only a long text has a preview."""

    result: str | None = None
    refusal: InputError | None = None
    preview: Preview | None = None


def train(job: Job) -> Outcome:
    result = refusal = None
    try:
        result = job.run(subprocesses.report).to_json()
    except InputError as error:
        refusal = error
    except MemoryError:
        refusal = InputError("The server ran out of memory. Train on a part of the text.")
    return Outcome(result, refusal, None if job.is_quick else job.preview())
