"""The cache of compiled kernels only saves time: whatever state it is in, the count is right."""

import os
import resource

import pytest
from oracles import shell

pytestmark = pytest.mark.slow


def compiles(folder, **options):
    done = shell("enumerate", "--order", 4, "--count", env=os.environ | {"NUMBA_CACHE_DIR": str(folder)}, **options)
    assert done.returncode == 0 and "7,040" in done.stdout, done.stderr
    return "Compiling" in done.stderr


def zero_the_middle(data):
    third = len(data) // 3
    return data[:third] + bytes(third) + data[2 * third :]


def test_a_damaged_cache_is_rebuilt(tmp_path):
    assert compiles(tmp_path) and not compiles(tmp_path)
    for pattern, damage in (("*.nbc", lambda _: b""), ("*.nbi", lambda data: data[:20]), ("*.nbc", zero_the_middle)):
        (file,) = tmp_path.rglob(pattern)
        file.write_bytes(damage(file.read_bytes()))
        assert compiles(tmp_path) and not compiles(tmp_path)
    file.unlink()
    file.mkdir()
    assert compiles(tmp_path)


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    assert compiles(tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
