"""What the lab's child process does. It stands outside bpe.web so as to start without Flask."""

from typing import NamedTuple

from bpe import subprocesses
from bpe.engine.errors import InputError
from bpe.engine.messages import Key, Message, message_of
from bpe.teaching.lab.job import Job
from bpe.teaching.preview import Preview


class TrainingOutcome(NamedTuple):
    """With neither a result nor a refusal, the run has died. Only a long text has a preview."""

    result: str | None = None
    refusal: Message | None = None
    preview: Preview | None = None


def train(job: Job) -> TrainingOutcome:
    result = refusal = None
    try:
        result = job.run(subprocesses.report).to_json()
    except InputError as error:
        refusal = message_of(error)
    except MemoryError:
        refusal = Message(Key.OUT_OF_MEMORY)
    return TrainingOutcome(result, refusal, None if job.is_quick else job.preview())
