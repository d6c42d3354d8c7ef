"""A backup: a SQLite database in one file, and the uploaded tokenizers in a folder beside it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bpe.store import tokenizer_files
from bpe.store.database import Database


def folder_beside(file: Path) -> Path:
    return file.with_name(f"{file.name}.tokenizers")


def write_backup(database: Database, tokenizers: Path, file: Path) -> None:
    """The file appears last, so a backup that is cut short cannot be taken for a whole one."""
    with TemporaryDirectory(dir=file.parent) as drafts:
        draft = Path(drafts, file.name)
        database.copy_to(draft)
        tokenizer_files.copy_all(tokenizers, folder_beside(draft))
        folder_beside(draft).rename(folder_beside(file))
        draft.rename(file)
