"""The browser libraries that pages use, pinned by version and SHA-256, and fetched once.

Pooch puts a file into the user's cache folder only after it has checked the hash.
"""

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
        """The folder's name holds the version, so that browsers may cache its files for good."""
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


HTMX = Library(
    "htmx",
    "htmx.org@2.0.11",
    {"dist/htmx.min.js": "d6fdc75f204e6bdefa99b69bf1e6d4ac69b8a364f77929f45c13476b4000f717"},
    without_it="every move loads a new page",
)
PROSE_FONT = Library(
    "source-serif",
    "@fontsource-variable/source-serif-4@5.3.2",
    {
        "files/source-serif-4-latin-wght-normal.woff2": (
            "382475f38242c52d42a3e5ff8dc69b5d73f10d0d21e4550b5fe232984688779a"
        ),
        "files/source-serif-4-latin-wght-italic.woff2": (
            "b4f56ddc9873487f1c9a3ad5bbce31982fe89b951f57e4604f62b4c8a540fb19"
        ),
    },
    without_it="text is set in your system's font",
)
CELL_FONT = Library(
    "jetbrains-mono",
    "@fontsource-variable/jetbrains-mono@5.3.1",
    {
        "files/jetbrains-mono-latin-wght-normal.woff2": (
            "18be452724bfdc236c074ca94a249a7f41a86752c7d04ab258ce9ed5651f6a7e"
        ),
    },
    without_it="cells are set in your system's font",
)
PYODIDE = Library(
    "pyodide",
    "pyodide@314.0.8",
    {
        "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
        "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
        "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
        "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
        "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    },
    without_it="the Python exercises cannot run",
)
# The modules that static/exercises/editor.js imports, and all that those import.
EDITOR = Library(
    "editor",
    "prism-code-editor@5.4.0",
    {
        "dist/commands-jZ0uQlAY.js": (
            "f282d80a56d8a7db79610750b484f68187d0a4097ee864078e2b6efb48189a6d"
        ),
        "dist/core-BIWFpCIO.js": "dffe00324982f8940eba47a5632b79fa400506e4787bba9fc4e54c7b2c4b4aff",
        "dist/core-Dr0o9A-8.js": "212bd8d5c8b9d26cfe659166ecc10e348c5adefe4c2f404334d786f4e78920e0",
        "dist/extensions/commands/index.js": (
            "ba0ee35e922772e339b7e2d3c30d31cd9278d35ca88d3e8109c05d517649f668"
        ),
        "dist/index.js": "230686f7157012cecac0f0f0768bcdfd17850dbe612443b03f94bdcbee799f46",
        "dist/jsx-shared-BgBgis07.js": (
            "8765a695b9d5a3dc37ab53f1f17754cecbc66f2be32fd0b8e44e06adc95e8fa2"
        ),
        "dist/language-CXbc22uF.js": (
            "bb2245f8bfec54f820d60ed2e76c97df521f2218d57bdf4f51ffd3a7764b0570"
        ),
        "dist/languages/python.js": (
            "491320675decce17b7121f16aeeae4913538a1597311e807757a55da124f2c30"
        ),
        "dist/layout.css": "eec617f4cccd660d53f9134681b8caa3f802c5c0fc145ea5614d3afff6efc7b4",
        "dist/patterns-DSInPV_c.js": (
            "bc086ee680a727f98ddc850059f00ce94ecf36d75c10a37073545efffa0b1515"
        ),
        "dist/prism/index.js": "d2ab2efb444913b9ec1e30730d4e50c99e29eb5703410f007273c5df1fa38962",
        "dist/prism/languages/python.js": (
            "8c09aca9d3dac8c90a0ba3f255dd30c302f7a82a22e62ef6dd628cccc8aec2b6"
        ),
        "dist/shared-DXMiLwjC.js": (
            "7a50fc0e648716cea8b5f7669ef6093cc7ea425d33a7ed791033923ec39c42d8"
        ),
        "dist/shared-oTKIFAwH.js": (
            "eb03c10bbee19d3e1e50654472cd8364bfd309f92a0a145973502f6bde0b7dea"
        ),
        "dist/utils--SPWoSa0.js": (
            "4ea6bdb2294c4d78c4c122730ba3874fede360073eec57410dac841f716828a3"
        ),
        "dist/utils-CCBdbU1o.js": (
            "08f6aa6319a2e0ecb5e7222c668d18aa56b83ac0651dcbbe8c6e08a50d706f73"
        ),
    },
    without_it="the exercises have a plain text box for an editor",
)

LIBRARIES = {library.name: library for library in (HTMX, PROSE_FONT, CELL_FONT, EDITOR, PYODIDE)}
