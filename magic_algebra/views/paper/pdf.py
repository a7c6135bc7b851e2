"""Documents as PDF. Typst runs in a process of its own, so that Ctrl-C stops it and its memory is given back."""

import subprocess
import sys

from magic_algebra.views.documents import Document
from magic_algebra.views.paper.typst import typst

__all__ = ["pdf"]

_PROGRAM = """
import sys, typst
sys.stdout.buffer.write(typst.compile(sys.stdin.buffer.read(), format="pdf", ignore_system_fonts=True))
"""


def pdf(document: Document) -> bytes:
    """The bytes of the file."""
    source = typst(document)
    done = subprocess.run([sys.executable, "-P", "-c", _PROGRAM], input=source.encode(), capture_output=True)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise RuntimeError(f"typst ended with status {done.returncode}: {reason}")
    return done.stdout
