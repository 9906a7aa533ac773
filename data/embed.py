#!/usr/bin/env python3
"""Write the C table of built-in files that src/games/assets.h declares.

usage: embed.py OUTPUT FILE...
"""
import sys
from pathlib import Path


def entry(path: Path) -> str:
    """A leading number orders the files, and is no part of the name.

    Only a program keeps its extension, which tells the languages of one pilot apart.
    """
    name = (path.name if path.suffix in (".c", ".py") else path.stem).lstrip("0123456789-")
    data = path.read_bytes()
    text = ",".join(f"'\\{byte:o}'" for byte in data)
    return f'    {{"{path.parent.name}", {{"{name}", (const char[]){{{text},0}}, {len(data)}}}}},\n'


def main(output: str, *files: str) -> None:
    entries = "".join(entry(Path(file)) for file in files)
    table = f"const Asset ASSETS[] = {{\n{entries}    {{0}},\n}};\n"
    Path(output).write_text('#include "games/assets.h"\n\n' + table, encoding="ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
