"""A file's bytes: encodings, and files that hold no plain text."""

import bz2
import gzip
import io
import lzma
import random
import sqlite3
import tarfile
import zipfile

import pytest
import segno

from bpe.engine.errors import InputError
from bpe.files.corpora import decode_text, read_corpus


@pytest.mark.parametrize(
    ("codec", "mark", "name"),
    [
        ("utf-8", "", "UTF-8"),
        ("utf-8", "\ufeff", "UTF-8"),
        ("utf-16-le", "\ufeff", "UTF-16"),
        ("utf-16-be", "\ufeff", "UTF-16"),
        ("utf-16-le", "", "UTF-16"),
        ("utf-16-be", "", "UTF-16"),
        ("utf-32-le", "\ufeff", "UTF-32"),
        ("utf-32-be", "\ufeff", "UTF-32"),
    ],
)
@pytest.mark.parametrize(
    "text",
    ["ab 12", "café 5\r\nnaïve 2\r\n", "привет мир", "你好 5\n世界 2\n", "😀 3\n", "שלום עולם"],
)
def test_unicode_encodings(text, codec, mark, name):
    assert decode_text((mark + text).encode(codec)) == (text, name)


@pytest.mark.parametrize(
    "text",
    [
        "é",
        "café 5",
        "été 2\nœuf 3\n",
        "Größe;3",
        "¿Qué? ¡Sí! año",
        "ação 4",
        "“it’s” – 5 €…",
        "« créée »",
        "blåbær 2",
        "þúð 1",
        "word;count\r\ncafé;5\r\nthé;2\r\n",
        "BMW für 5",
        "ID,Name\n21,Émile Borel\n22,Kurt Gödel\n",
    ],
)
def test_western_files_however_short(text):
    assert decode_text(text.encode("cp1252"))[0] == text


@pytest.mark.parametrize(
    ("text", "codec", "name"),
    [
        ("Мы читаем книгу о том, как слова делятся на части. " * 5, "cp1251", "Windows-1251"),
        ("привет 5\nмир 3\nкнига 2\n", "cp1251", "Windows-1251"),
        ("من 5\nفي 3\nكتاب 2\n", "cp1256", "Windows-1256"),
        ("これは日本語の文章です。単語を小さな部分に分けます。" * 5, "cp932", "Shift-JIS"),
        ("ID,Name\n21,Émile Borel\n22,Kurt Gödel\n", "mac_roman", "MacRoman"),
        ("我们把这个句子分成很多小的部分，然后再数一数。" * 5, "gb18030", "GB18030"),
    ],
)
def test_another_script_is_not_taken_for_western(text, codec, name):
    assert decode_text(text.encode(codec)) == (text, name)


def test_a_named_encoding_is_obeyed():
    assert read_corpus("żółć 2".encode("cp1250"), "words", encoding="cp1250").corpus == {"żółć": 2}


@pytest.mark.parametrize("encoding", ["klingon", "hex", "a\0"])
def test_an_unknown_encoding(encoding):
    with pytest.raises(InputError, match="not an encoding"):
        decode_text(b"low 5", encoding)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("你好\n世界".encode()[:-1], "Line 2 is not valid UTF-8"),
        ("low 5\nlower 2".encode("utf-16")[:-1], "Line 2 is not valid UTF-16"),
    ],
)
def test_a_damaged_file_is_reported_not_garbled(data, message):
    with pytest.raises(InputError, match=message):
        decode_text(data)


@pytest.mark.parametrize(
    "text",
    [
        "BMW 5",
        "GIF 3",
        "MZ 2",
        "ID3 1",
        "%! 4",
        "PK 1",
        "It was a café in town\0\nand so on",
        "the lowest in towns\0\n" * 3,
        "~{ab~}",
        "a +AGE- b",
    ],
)
def test_text_that_starts_like_a_binary_file_is_text(text):
    assert decode_text(text.encode()) == (text, "UTF-8")


@pytest.mark.parametrize("text", ["\x1b[1mlow\x1b[0m", "low\0 5\nlower 2\n"])
def test_text_full_of_control_characters_is_read_once_its_encoding_is_named(text):
    with pytest.raises(InputError, match="a binary file"):
        decode_text(text.encode())
    assert decode_text(text.encode(), "UTF-8") == (text, "UTF-8")


def test_the_whole_file_decides_its_encoding():
    text = "the lowest in town\n" * 20_000 + "le café, la crème brûlée et le thé\n" * 20
    assert decode_text(text.encode("cp1252"))[0] == text


def zipped(*names, content="<x/>"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in names:
            archive.writestr(name, content)
    return file.getvalue()


def tarred():
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("words.txt"))
    return file.getvalue()


def png():
    file = io.BytesIO()
    segno.make("low").save(file, kind="png")
    return file.getvalue()


def database():
    connection = sqlite3.connect(":memory:")
    connection.execute("create table words (word, seen)")
    data = connection.serialize()
    connection.close()
    return data


OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
BINARY_FILES = {
    "a PDF.*copy its text": b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n",
    r"\(RTF\).*copy its text": rb"{\rtf1\ansi low 5\par}",
    "as a workbook: it is damaged": zipped("[Content_Types].xml", "xl/workbook.xml"),
    "a Word document.*plain text": zipped("[Content_Types].xml", "word/document.xml"),
    "as a workbook.*CSV": zipped(
        "mimetype", content="application/vnd.oasis.opendocument.spreadsheet"
    ),
    "as a workbook.*password": OFFICE[:512] + b"\x09\x08\x10\x00\x00\x06\x05\x00" + bytes(9),
    "archive.*ZIP.*Unpack": zipped("words.txt"),
    "archive.*GZ": gzip.compress(b"low 5\nlower 2\nnewest 6\nwidest 3\n", mtime=0),
    "archive.*BZIP2": bz2.compress(b"low 5"),
    "archive.*XZ": lzma.compress(b"low 5"),
    "archive.*TAR": tarred(),
    r"an image \(PNG\)": png(),
    r"an image \(JPEG\)": b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00",
    r"an image \(GIF\)": b"GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00",
    "SQLITE": database(),
    "a binary file, not": random.Random(1).randbytes(4000),
    "a binary file.*UTF-8": bytes(range(32)) * 8,
    "a binary file": bytes(64),
}


@pytest.mark.parametrize("message", BINARY_FILES)
def test_a_binary_file_is_named(message):
    with pytest.raises(InputError, match=message):
        read_corpus(BINARY_FILES[message], "words", "text")
