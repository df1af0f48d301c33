"""Bring each catalogue in line with the messages in the source, compile it, and list its gaps."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
SOURCES = {"scorekeeper": ("**.py", "python"), "templates": ("**.html", "jinja2")}


def source_messages() -> Catalog:
    template = Catalog()
    for folder, method in SOURCES.items():
        found = extract_from_dir(
            ROOT / folder,
            [method],
            {"**.html": {"silent": "false"}},
            DEFAULT_KEYWORDS | {"later": None},
        )
        for _file, _line, message, _comments, context in found:
            template.add(message, context=context)
    return template


def main() -> int:
    template, gaps = source_messages(), 0
    for path in (ROOT / "scorekeeper" / "translations").rglob("*.po"):
        with path.open("rb") as file:
            # A new language starts as an empty file, which does not name it.
            catalogue = read_po(file, locale=path.parent.parent.name)
        catalogue.fuzzy = False
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as po, path.with_suffix(".mo").open("wb") as mo:
            write_po(po, catalogue, width=100, ignore_obsolete=True)
            write_mo(mo, catalogue)
        for message in catalogue:
            if message.id and not message.string:
                gaps += 1
                print(f"{catalogue.locale}: {message.id}")
    return int(gaps > 0)


if __name__ == "__main__":
    sys.exit(main())
