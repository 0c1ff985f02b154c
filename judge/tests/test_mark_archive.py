"""Unpacking a zip that somebody else made."""

import random
import stat
import struct
import zipfile
import zlib

import pytest

from judge.base.archive import LIMITS, ArchiveError, ZipLimits, unpack
from judge.tests.zips import encrypted, zipped


def unpacked(tmp_path, content, *limits):
    """Return all that is then in tmp_path: a file's bytes, or None for a folder."""
    (tmp_path / "a.zip").write_bytes(content)
    unpack(tmp_path / "a.zip", tmp_path / "out", *limits)
    return {
        str(path.relative_to(tmp_path / "out")): (
            path.read_bytes() if path.is_file() else None
        )
        for path in tmp_path.rglob("*")
        if path.name not in ("a.zip", "out")
    }


def test_no_path_leads_out_of_the_folder(tmp_path):
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files = {"../a": "1", "/b": "2", "..\\c": "3", "d/../../e": "4", link: ".."}
    assert unpacked(tmp_path, zipped(files)) == {
        **{"a": b"1", "b": b"2", "c": b"3"},
        **{"d": None, "d/e": b"4", "link": b".."},
    }


def test_windows_paths_and_litter(tmp_path):
    files = {
        **{"ann\\src\\": "", "ann\\src\\main.c": "1", "ann/._main.c": "2"},
        **{"__MACOSX/ann/._main.c": "3", "bob/.DS_Store": "4", "cy/.git/HEAD": "5"},
    }
    assert unpacked(tmp_path, zipped(files)) == {
        **{"ann": None, "ann/src": None, "ann/src/main.c": b"1"},
        **{"bob": None, "cy": None},
    }


def test_accents_with_and_without_the_utf8_flag(tmp_path):
    content = zipped({"Győző.c": "1", "ZoXX.c": "2"}).replace(b"ZoXX", "Zoë".encode())
    assert set(unpacked(tmp_path, content)) == {"Győző.c", "Zoë.c"}


def test_names_in_another_encoding(tmp_path):
    content = zipped({"Győző.c": "1", "ErdXs.c": "2"}).replace(b"ErdXs", b"Erd\x8bs")
    with pytest.raises(ArchiveError, match="names that are not UTF-8"):
        unpacked(tmp_path, content)
    assert set(unpacked(tmp_path, content, LIMITS, "cp852")) == {"Győző.c", "Erdős.c"}


def test_a_second_name_in_unicode_does_no_harm(tmp_path):
    """WinRAR adds one, which zipfile prefers from Python 3.12."""
    entry, name = zipfile.ZipInfo("o.c"), "ő.c".encode()
    entry.extra = struct.pack("<HHBL", 0x7075, 5 + len(name), 1, zlib.crc32(b"o.c"))
    entry.extra += name
    assert list(unpacked(tmp_path, zipped({entry: "1"})).values()) == [b"1"]


REFUSED = {
    "over 1 MiB": zipped({"a": bytes(2**19), "b": bytes(2**19 + 1)}),
    "over 3 files": zipped(dict.fromkeys("abcd", "")),
    "over 32 folders": zipped({"a/" * 33 + "b": ""}),
    "needs a password": encrypted(zipped({"a": "1"})),
    "unusual method": zipped({"a": "1"}, zipfile.ZIP_BZIP2),
    "not a zip": b"Rar!\x1a\x07\x00",
    "damaged": zipped({"a": "1"})[:-10],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refused_archive_writes_nothing(tmp_path, cause):
    with pytest.raises(ArchiveError, match=rf"a\.zip: .*{cause}"):
        unpacked(tmp_path, REFUSED[cause], ZipLimits(2**20, 3))
    assert not (tmp_path / "out").exists()


def test_an_archive_at_the_limits_is_unpacked(tmp_path):
    files = {"a": bytes(2**20), "b": "", "c/" * 32 + "d": ""}
    assert len(unpacked(tmp_path, zipped(files), ZipLimits(2**20, 3))) == 35


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["a", "a/b"], "of one name"),
        (["a/b", "a"], "of one name"),
        (["a" * 300], "too long"),
    ],
)
def test_names_that_cannot_be_written(tmp_path, names, cause):
    with pytest.raises(ArchiveError, match=cause):
        unpacked(tmp_path, zipped(dict.fromkeys(names, "")))


def test_a_garbled_archive_raises_nothing_else(tmp_path):
    chance = random.Random(1)
    whole = zipped({"é/main.c": "int main;" * 20, "b.c": "x"})
    refused = 0
    for number in range(400):
        content = bytearray(whole)
        for _ in range(3):
            content[chance.randrange(len(content))] = chance.randrange(256)
        (tmp_path / "a.zip").write_bytes(content)
        try:
            unpack(tmp_path / "a.zip", tmp_path / str(number))
        except ArchiveError:
            refused += 1
    assert 200 < refused < 400
