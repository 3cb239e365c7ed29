"""Lists a workspace's crates, and compares the features and re-exports of two workspaces.

cargo-semver-checks does not follow a re-export into another crate, and `foeman` has many.
A FOLDER holds Cargo's metadata.json and, for `compare`, rustdoc's JSON in doc/.

Usage: rust_names.py published FOLDER | libraries FOLDER | compare OLD_FOLDER NEW_FOLDER
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def published(folder: Path) -> list[Json]:
    packages = json.loads((folder / "metadata.json").read_text())["packages"]
    return [package for package in packages if package["publish"] != []]


def libraries(folder: Path) -> list[Json]:
    """Those for Rust. The C library's structs may grow, and abidiff checks them."""
    return [
        package
        for package in published(folder)
        if any(target["kind"] == ["lib"] for target in package["targets"])
    ]


def is_hidden(item: Json) -> bool:
    return "doc(hidden)" in str(item["attrs"])


def public_paths(index: Json, module: Json, prefix: str) -> Iterator[str]:
    for number in module["inner"]["module"]["items"]:
        item: Json = index[str(number)]
        if item["visibility"] != "public" or is_hidden(item):
            continue
        name = item["name"]
        if use := item["inner"].get("use"):
            name, item = use["name"], index.get(str(use["id"])) or item
            if is_hidden(item):
                continue
            if use["is_glob"] and "module" in item["inner"]:
                yield from public_paths(index, item, prefix)
                continue
            if use["is_glob"]:
                name = f"* from {use['source']}"
        yield f"{prefix}::{name}"
        if "module" in item["inner"]:
            yield from public_paths(index, item, f"{prefix}::{name}")


def names(folder: Path) -> Iterator[str]:
    for package in libraries(folder):
        crate, features = package["name"].replace("-", "_"), package["features"]
        yield from (f"the feature {name} of {crate}" for name in features)
        yield from (
            f"{name} as a default of {crate}" for name in features.get("default", [])
        )
        doc = json.loads((folder / "doc" / f"{crate}.json").read_text())
        yield from public_paths(doc["index"], doc["index"][str(doc["root"])], crate)


def main() -> None:
    command, folders = sys.argv[1], [Path(folder) for folder in sys.argv[2:]]
    if command == "compare":
        old, new = (set(names(folder)) for folder in folders)
        if gone := sorted(old - new):
            sys.exit("\n".join(f"error: {name} is gone" for name in gone))
        print(f"All {len(old)} released names and features are still there")
    else:
        for package in {"published": published, "libraries": libraries}[command](
            *folders
        ):
            print(package["name"])


if __name__ == "__main__":
    main()
