"""Reads the files in `page/`. They are read once, so no request is ever turned into a path on the disk."""

from importlib.resources import files
from pathlib import PurePath
from typing import NamedTuple

# The module `mimetypes` is not used, because on Windows it asks the registry, which may call a script
# "text/plain". A browser would then refuse to run the script.
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class PageFile(NamedTuple):
    content: bytes
    content_type: str


def read_page_files() -> dict[str, PageFile]:
    """The files by name. The cards' artwork is put into the page itself."""
    page_files = {}
    for file in files(__package__).joinpath("page").iterdir():
        if content_type := _CONTENT_TYPES.get(PurePath(file.name).suffix):
            page_files[file.name] = PageFile(file.read_bytes(), content_type)
    index, art = page_files["index.html"], page_files.pop("art.svg")
    page_files["index.html"] = index._replace(content=index.content.replace(b"<!-- art -->", art.content))
    return page_files
