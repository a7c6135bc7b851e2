"""Which format the flags and the ending of a file ask for."""

from collections.abc import Sequence
from pathlib import Path

from magic_algebra.core.errors import InputError, unknown_name
from magic_algebra.core.values import listing

__all__ = ["DOCUMENTS", "choose_format"]

DOCUMENTS = ("text", "json", "markdown", "latex", "pdf")
_ENDINGS = {form: form for form in ("json", "pdf", "csv", "lean")} | {"text": "txt", "markdown": "md", "latex": "tex"}
_FORMATS = {name: form for form, ending in _ENDINGS.items() for name in (form, ending)} | {"jsonl": "json"}
# Endings that promise a format which no command writes. Any other ending gets text.
_FOREIGN = {
    *("ps", "eps", "dvi", "doc", "docx", "odt", "rtf", "pages", "epub", "typ", "ppt", "pptx", "odp"),
    *("xls", "xlsx", "xlsm", "xlsb", "ods", "numbers", "tsv"),
    *("html", "htm", "xhtml", "xml", "yaml", "yml", "toml", "ipynb"),
    *("png", "svg", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp"),
    *("zip", "gz", "tgz", "bz2", "xz", "zst", "7z", "tar"),
    *("npy", "npz", "mat", "parquet", "pkl", "h5", "sqlite"),
}


def _cannot_write(ending: str, forms: Sequence[str]) -> InputError:
    endings = listing((f".{_ENDINGS[form]}" for form in forms), "or")
    advice = ""
    if ending in ("xls", "xlsx", "ods") and "csv" in forms:
        advice = ". A spreadsheet opens the .csv file"
    return InputError(f"--out cannot write a .{ending} file here. End the name in {endings}{advice}")


def choose_format(as_json: bool, form: str | None, out: Path | None, forms: Sequence[str]) -> str:
    """One of the ``forms`` that a command can write. A flag outranks the ending, but no foreign ending is accepted."""
    named = _FORMATS.get(form.lower(), form.lower()) if form else None
    if named is not None and named not in forms:
        raise unknown_name("format for this command:", named, forms)
    if as_json and named not in (None, "json"):
        raise InputError(f"--json and --format {form} contradict each other; give one")
    ending = out.suffix.lower()[1:] if out else ""
    chosen = "json" if as_json else named or _FORMATS.get(ending, "text")
    if ending in _FOREIGN or chosen not in forms:
        raise _cannot_write(ending, forms)
    if ending == "pdf" and chosen != "pdf":  # no reader of PDF would open it
        if "pdf" not in forms:
            raise _cannot_write(ending, forms)
        raise InputError(f"a .pdf file cannot hold {chosen}. End the name in .{_ENDINGS[chosen]}, or drop the format")
    return chosen
