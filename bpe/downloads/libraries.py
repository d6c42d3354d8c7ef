"""Fetching pinned browser libraries. Pooch puts a file in place only once its hash is right."""

import gzip
import logging
import shutil
import ssl
import subprocess
import tarfile
import tempfile
import threading
import time
import urllib.request
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from http.client import HTTPException
from io import BytesIO
from pathlib import Path

import pooch
import truststore
from filelock import FileLock

from bpe.command import COMMAND

CDN = "https://cdn.jsdelivr.net/npm"
RETRY_SECONDS = 30
HOW_TO_FIX = f"With the internet on, run: {COMMAND} download"
_TIMEOUT_SECONDS = 120
# Pooch raises ValueError for a wrong hash, and an archive raises KeyError for a missing file.
_FAILURES = (
    OSError,
    EOFError,
    ValueError,
    KeyError,
    HTTPException,
    subprocess.SubprocessError,
    tarfile.TarError,
    zlib.error,
)

logger = logging.getLogger(__name__)
pooch.get_logger().setLevel(logging.WARNING)


class DownloadError(Exception):
    """A library could not be fetched whole."""


@dataclass(frozen=True)
class Library:
    name: str
    package: str
    hashes: dict[str, str]
    without_it: str

    @property
    def folder(self) -> str:
        """The name holds the version, so that browsers may cache its files for good."""
        return f"{self.name}-{self.package.rpartition('@')[2]}"

    def path(self, root: Path, file: str) -> Path:
        return root / self.folder / file

    def gzip_path(self, root: Path, file: str) -> Path:
        """Browsers are sent this copy, so that Python is not compressed anew for each of them."""
        return self.path(root, f"{file}.gz")

    def is_in(self, root: Path) -> bool:
        return all(self.path(root, file).is_file() for file in self.hashes)


def fetch(library: Library, root: Path) -> None:
    """Make sure that `root` holds a sound copy: from npm if it is installed, or else the CDN."""
    if _is_sound(library, root):
        return None
    causes = []
    for source in (_from_npm, _from_cdn) if shutil.which("npm") else (_from_cdn,):
        try:
            with FileLock(root / f"{library.folder}.lock"):
                return _fetch_from(source(library), library, root)
        except _FAILURES as error:
            causes.append(str(error))
    raise DownloadError(f"Could not download {library.package}: {'; '.join(causes)}")


def _is_sound(library: Library, root: Path) -> bool:
    try:
        for file, expected in library.hashes.items():
            content = library.path(root, file).read_bytes()
            copy = gzip.decompress(library.gzip_path(root, file).read_bytes())
            if sha256(content).hexdigest() != expected or copy != content:
                return False
    except (OSError, EOFError, zlib.error):
        return False
    return True


def _fetch_from(read: Callable[[str], bytes], library: Library, root: Path) -> None:
    """`read` gives the content of a file of the package, by its name."""

    def download(file: str, target: str, _pooch: object) -> None:
        Path(target).unlink()  # Only its owner could read the empty file that Pooch has made.
        Path(target).write_bytes(read(file))

    files = pooch.Pooch(root / library.folder, base_url="", registry=library.hashes)
    for file, expected in library.hashes.items():
        path = library.path(root, file)
        # Pooch would leave a damaged file in place, to be served, until a download succeeds.
        if path.is_file() and pooch.file_hash(path) != expected:
            path.unlink()
        files.fetch(file, downloader=download)
        unfinished = library.path(root, f"{file}.part")
        unfinished.write_bytes(gzip.compress(path.read_bytes(), 6, mtime=0))
        unfinished.replace(library.gzip_path(root, file))


def _from_npm(library: Library) -> Callable[[str], bytes]:
    @cache
    def package() -> bytes:
        with tempfile.TemporaryDirectory() as scratch:
            packed = subprocess.run(
                [str(shutil.which("npm")), "pack", "--fetch-retries=0", library.package],
                cwd=scratch,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_TIMEOUT_SECONDS,
            )
            archives = list(Path(scratch).glob("*.tgz"))
            if packed.returncode or not archives:
                raise OSError("npm pack failed")
            return archives[0].read_bytes()

    def read(file: str) -> bytes:
        with tarfile.open(fileobj=BytesIO(package())) as archive:
            member = archive.extractfile(f"package/{file}")
            return member.read() if member else b""

    return read


def _from_cdn(library: Library) -> Callable[[str], bytes]:
    """Pooch's own downloader ignores the system's certificates, which a campus proxy may need."""
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def read(file: str) -> bytes:
        address = f"{CDN}/{library.package}/{file}"
        with urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS, context=trust) as response:
            return bytes(response.read())

    return read


class LibraryCache:
    """A server's libraries. They are fetched in the background, and again after a failure."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._lock = threading.Lock()
        self._fetches: dict[str, tuple[threading.Thread, float]] = {}
        self._failed: dict[str, Library] = {}

    def start_fetch(self, library: Library) -> None:
        """Begin a download, unless one is under way or has only just been tried."""
        with self._lock:
            if library.name in self._fetches:
                thread, started = self._fetches[library.name]
                if thread.is_alive() or time.monotonic() - started < RETRY_SECONDS:
                    return
            thread = threading.Thread(target=self._fetch, args=(library,), daemon=True)
            self._fetches[library.name] = thread, time.monotonic()
            thread.start()

    def wait_for(self, library: Library, seconds: float) -> bool:
        """Whether the library is here. Waits only in the first `seconds` of a first download."""
        if not library.is_in(self.root):
            self.start_fetch(library)
            thread, started = self._fetches[library.name]
            if library.name not in self._failed:
                thread.join(max(0, started + seconds - time.monotonic()))
        return library.is_in(self.root)

    def missing(self) -> list[Library]:
        """The libraries whose download failed, and that have not arrived since."""
        return [library for library in list(self._failed.values()) if not library.is_in(self.root)]

    def _fetch(self, library: Library) -> None:
        try:
            fetch(library, self.root)
        except DownloadError as error:
            if library.name not in self._failed:
                logger.warning("%s. Without it, %s. %s", error, library.without_it, HOW_TO_FIX)
            self._failed[library.name] = library
