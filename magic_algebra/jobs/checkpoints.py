"""Finished parts kept in SQLite, so that a killed count resumes where it was."""

import json
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

from magic_algebra.core.errors import InputError, clip
from magic_algebra.jobs.executors import Amount, PartValue

__all__ = ["FORMAT_VERSION", "Checkpoint"]

FORMAT_VERSION = 1
_APPLICATION = int.from_bytes(b"MAGC")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE job (description TEXT NOT NULL);
CREATE TABLE parts (task TEXT, part INTEGER, value TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (task, part));
"""


def _digest(task: str, part: int, value: str) -> str:
    return sha256(f"{task}\n{part}\n{value}".encode()).hexdigest()[:16]


def _spelled(value: Amount) -> str:
    return hex(value) if isinstance(value, int) else json.dumps(value)


def _read(text: str) -> Amount:
    return dict(json.loads(text)) if text.startswith("{") else int(text, 16)


def _is_intact(database: sqlite3.Connection, file_size: int) -> bool:
    """Is the file whole, and does each part match its digest?"""
    rows = database.execute("SELECT task, part, value, digest FROM parts").fetchall()
    pages, page_size = database.execute("SELECT * FROM pragma_page_count, pragma_page_size").fetchone()
    return (
        database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        and file_size >= pages * page_size
        and all(_digest(task, part, value) == digest for task, part, value, digest in rows)
    )


def _objection(path: Path, job: str) -> str | None:
    """Why a file cannot serve. It is judged on a copy, as even opening it may roll back a journal."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copyfile(path, Path(folder, "copy"))
        if Path(f"{path}-journal").exists():
            shutil.copyfile(f"{path}-journal", f"{copy}-journal")
        try:
            with closing(sqlite3.connect(copy)) as database:
                if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
                    return "it is not a checkpoint"
                if (version := database.execute("PRAGMA user_version").fetchone()[0]) != FORMAT_VERSION:
                    return f"it has format version {version}, and this release reads version {FORMAT_VERSION}"
                intact = _is_intact(database, Path(copy).stat().st_size)
                jobs = database.execute("SELECT description FROM job").fetchall()
        except (sqlite3.Error, UnicodeError) as error:
            return f"it is damaged, or no checkpoint ({error})"
    if not intact or len(jobs) != 1:
        return "it is damaged"
    (stored_job,) = jobs[0]
    return None if stored_job == job else f"it belongs to another job, {clip(str(stored_job), 100)}"


class Checkpoint:
    """The checkpoint file of one job. A file that is not is refused and left untouched."""

    def __init__(self, path: str | os.PathLike[str], job: str) -> None:
        self._path = Path(path)
        self._file = Path(os.path.realpath(path))  # absolute, or SQLite would give file:x and :memory: a meaning
        if not self._file.parent.is_dir() or (os.path.lexists(self._file) and not self._file.is_file()):
            raise InputError(f"the checkpoint {self._path} must be a file in a folder that exists")
        with self._storage():
            if not self._file.exists() or not self._file.stat().st_size:
                self._create(job)
            elif reason := _objection(self._file, job):
                raise InputError(f"cannot resume from {self._path}: {reason}. It is left untouched; name another file")
            self._database = sqlite3.connect(self._file)

    @contextmanager
    def _storage(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise OSError(f"cannot write the checkpoint {self._path}: {error}") from None

    def _create(self, job: str) -> None:
        with tempfile.TemporaryDirectory(dir=self._file.parent, prefix=".checkpoint-") as folder:
            with closing(sqlite3.connect(Path(folder, "new"))) as database, database:
                database.executescript(_SCHEMA)
                database.execute("INSERT INTO job VALUES (?)", (job,))
            Path(f"{self._file}-journal").unlink(missing_ok=True)
            os.replace(Path(folder, "new"), self._file)

    def load(self, task: str) -> dict[int, Amount]:
        """The values of the finished parts of a task."""
        with self._storage():
            rows = self._database.execute("SELECT part, value FROM parts WHERE task = ?", (task,))
            return {part: _read(value) for part, value in rows}

    def save(self, task: str, results: Iterable[PartValue]) -> None:
        """Keep finished parts, all or none of them."""
        texts = ((part, _spelled(value)) for part, value in results)
        rows = [(task, part, text, _digest(task, part, text)) for part, text in texts]
        with self._storage(), self._database:
            self._database.executemany("INSERT OR IGNORE INTO parts VALUES (?, ?, ?, ?)", rows)

    def close(self) -> None:
        """Close the file."""
        self._database.close()
