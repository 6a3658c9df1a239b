"""Checks that the code depends one way, by its includes and by the symbols that it links to.

Usage: check_layers.py FOLDER_OF_OBJECT_FILES
"""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

# A layer may use those before it. A subfolder with no row belongs to its parent's layer.
LAYERS = (
    "src/base",
    "src/config",
    "src/corpus/page",
    "src/corpus",
    "src/config/ops",
    "src/facts",
    "src/search",
    "validators",
    "src/fix",
    "src/read/launch",
    "src/read/demand",
    "src/read/consult",
    "src/read",
    "src/run/record",
    "src/git",
    "src/git/publish",
    "src/web",
    "src/web/evidence",
    "src/search/dense",
    "src/maintainer/job",
    "src/maintainer/api",
    "src/maintainer/tools",
    "src/maintainer/agents",
    "src/maintainer/opinion",
    "src/maintainer",
    "src/agenda",
    "src/run",
    "src/setup",
    "src/cli/report",
    "eval",
    "src/cli",
)
LIBRARY_HOMES = {"git2": "src/git", "curl/": "src/web", "libxml/": "src/web"}
INCLUDE = re.compile(r'^#include ([<"])(.+)[>"]', re.MULTILINE)


def layer_of(path: Path) -> int:
    """The row of the nearest folder that has one, or -1."""
    rows = (LAYERS.index(str(folder)) for folder in path.parents if str(folder) in LAYERS)
    return next(rows, -1)


def include_problems(path: Path) -> Iterator[str]:
    if layer_of(path) < 0:
        yield f"{path}: its folder is not among the layers"
        return
    for bracket, header in INCLUDE.findall(path.read_text()):
        target = Path(header) if Path(header).exists() else Path("src", header)
        if bracket == '"' and layer_of(target) > layer_of(path):
            yield f"{path}: {LAYERS[layer_of(path)]} may not include {header}"
        for start, home in LIBRARY_HOMES.items():
            if bracket == "<" and header.startswith(start) and not path.is_relative_to(home):
                yield f"{path}: only {home} may include {header}"


def link_problems(sources: list[Path], objects: Path) -> Iterator[str]:
    """A header can declare what a later layer defines, and only the linker sees that."""
    source_of = {str(objects / path.with_suffix(".o")): path for path in sources}
    listing = subprocess.check_output(["nm", "-gAP", *source_of], text=True)
    rows = [line.replace(":", "", 1).split()[:3] for line in listing.splitlines()]
    homes = {symbol: source_of[file] for file, symbol, kind in rows if kind != "U"}
    for file, symbol, kind in rows:
        user = source_of[file]
        if kind == "U" and symbol in homes and layer_of(homes[symbol]) > layer_of(user):
            yield f"{user}: {LAYERS[layer_of(user)]} may not use {symbol} of {homes[symbol]}"


def name_problems(files: list[Path]) -> Iterator[str]:
    by_name = defaultdict(list)
    for path in files:
        by_name[path.name].append(str(path))
    for paths in by_name.values():
        if len(paths) > 1:
            yield f"{' and '.join(paths)} have one name; name each for its job"


def main() -> int:
    files = sorted(p for top in ("src", "validators", "eval") for p in Path(top).rglob("*.[ch]"))
    sources = [path for path in files if path.suffix == ".c"]
    found = [problem for path in files for problem in include_problems(path)]
    found += [*link_problems(sources, Path(sys.argv[1])), *name_problems(files)]
    for line in found:
        print(line)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
