#!/usr/bin/python3
"""Writes docs/reference from the declarations and the public headers, and the benchmark's chart from its table.

With --check, names the stale files instead.
"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from chart import draw_chart

ROOT = Path(__file__).resolve().parent.parent
SECTIONS = {"component": "Components", "step": "Steps", "message": "Events", "type": "Types"}

Declaration = dict[str, Any]


def heading(title: str, origin: str) -> str:
    return f"# {title}\n\n<!-- `make reference` writes this page from {origin}. -->"


def prose(text: str) -> str:
    """Text for a table's cell, in which nothing outside backticks is taken for markup."""
    pieces = " ".join(text.split()).split("`")
    pieces[::2] = [re.sub(r"([<*])", r"\\\1", piece) for piece in pieces[::2]]
    return "`".join(pieces).replace("|", "\\|")


def table(columns: list[str], rows: list[list[str]]) -> str:
    """Columns that are empty in every row are left out."""
    kept = [index for index in range(len(columns)) if any(row[index] for row in rows)]
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join("| " + " | ".join(line[index] for index in kept) + " |" for line in lines)


def codes(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def anchor(title: str) -> str:
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


# Declarations

def read_declarations(files: list[Path]) -> list[tuple[str, Declaration]]:
    # The base loader keeps each scalar's characters, as the engine does.
    documents = [each for file in files for each in yaml.load_all(file.read_text(encoding="utf-8"), yaml.CBaseLoader)]
    return [(kind, body) for each in documents if each for kind, body in each.items() if kind in SECTIONS]


def entries(written: Any) -> list[tuple[str, Any]]:
    """The pairs of a map, or of a list of names and one-key maps."""
    items = written if isinstance(written, list) else [written]
    return [pair for item in items for pair in (item.items() if isinstance(item, dict) else [(item, {})])]


def members(body: Declaration) -> list[tuple[str, Declaration]]:
    pairs = entries(body.get("members", body.get("oneOf", [])))
    return [(name, field if isinstance(field, dict) else {"type": field}) for name, field in pairs]


def sort_key(body: Declaration) -> str:
    return str(body["name"]).lower()


def title_of(kind: str, name: str) -> str:
    return name if kind == "component" else f"{name} ({SECTIONS[kind][:-1].lower()})"


def flow(value: Any) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {flow(item)}" for key, item in value.items()) + "}"
    return f'"{value}"' if value.startswith("#") or not value else str(value)


def describe_range(least: str, most: str) -> str:
    return f"{least} or more" if most == "null" else f"up to {most}" if least == "null" else f"{least} to {most}"


def describe_value(field: Declaration, links: dict[str, str]) -> list[str]:
    """The cells for its type, its default and its range."""
    written = field["type"]
    link = next((links[word] for word in re.findall(r"[\w:-]+", written) if word in links), None)
    return [f"[`{written}`]({link})" if link else f"`{written}`",
            f"`{flow(field['defaultValue'])}`" if "defaultValue" in field else "",
            describe_range(*field["range"]) if "range" in field else ""]


def remarks(body: Declaration) -> str:
    flags = (("canEdit", "false", "Kept up to date in play."), ("canSave", "false", "Not saved."),
             ("implicit", "true", "Where it is absent, it reads as its defaults."))
    lists = (("was", "Also written"), ("componentDependencies", "Brings"), ("attach-to", "Only on the kind"),
             ("keysOf", "A key of"))
    return " ".join([prose(body.get("description", ""))]
                    + [words for key, value, words in flags if body.get(key) == value]
                    + [f"{words} {codes([name for name, _ in entries(body[key])])}." for key, words in lists
                       if key in body]).strip()


def describe_declaration(kind: str, body: Declaration, links: dict[str, str]) -> Iterator[str]:
    yield f"### {title_of(kind, body['name'])}"
    yield remarks(body)
    if "values" in body:
        yield f"One of {codes([name for name, _ in entries(body['values'])])}."
    if "type" in body:
        yield table(["Its value", "Default", "Range"], [describe_value(body, links)])
    if fields := members(body):
        yield table(["One of" if "oneOf" in body else "Field", "Type", "Default", "Range", "Meaning"],
                    [[f"`{name}`", *describe_value(field, links), remarks(field)] for name, field in fields])


def type_links(declared: list[tuple[str, Declaration]], page: str) -> dict[str, str]:
    return {body["name"]: f"{page}#{anchor(title_of(kind, body['name']))}" for kind, body in declared if kind == "type"}


def describe_declarations(declared: list[tuple[str, Declaration]], outer_links: dict[str, str]) -> Iterator[str]:
    links = outer_links | type_links(declared, "")
    yield ("A field with no default starts as zero, empty, null or its enum's first value. "
           "[Declarations](../declarations.md#values) says how each type is written.")
    for section, title in SECTIONS.items():
        bodies = sorted((body for kind, body in declared if kind == section), key=sort_key)
        if bodies:
            yield f"## {title}"
            yield ", ".join(f"[`{body['name']}`](#{anchor(title_of(section, body['name']))})" for body in bodies)
        for body in bodies:
            yield from describe_declaration(section, body, links)


# Headers

def comment_text(comment: str) -> str:
    return re.sub(r"^ *// ?", "", comment, flags=re.M)


def describe_opening(comment: str) -> Iterator[str]:
    for paragraph in comment_text(comment).strip("\n").split("\n\n"):
        yield f"```c\n{paragraph}\n```" if paragraph.startswith("    ") else prose(paragraph)


def describe_functions(header: str) -> Iterator[list[str]]:
    """A row for each function, those in structs too, and for each comment that stands alone."""
    macros = r"^(?://.*\n)*#define(?:.*\\\n)*.*"
    marks = r"^ *// clang-format.*\n|DIO_(?:PRINTF\(\d\)|NEVER_NULL)\s|static inline "
    header = re.sub(f"{macros}|{marks}", "", header, flags=re.M)
    function = r"(?!typedef)\w[\w *]*?\bdio_\w+\(|    \w[\w *]*\(\*\w+\)\("
    pattern = rf"^(?P<alone>(?://.*\n)+)\n|^(?P<above>(?: *//.*\n)*)(?P<code>(?:{function})[^;{{]*)[;{{](?P<beside>.*)"
    for found in re.finditer(pattern, header, re.M):
        code = found["code"] and f"`{found['code'].strip()}`"
        if code and found["code"].startswith(" "):
            code = f"In `{re.findall(r'struct (dio_[a-z_0-9]+) {', header[:found.start()])[-1]}`: {code}"
        notes = comment_text(found["alone"] or found["above"]) + (found["beside"] or "").partition("//")[2]
        yield [prose(code or ""), prose(notes)]


def describe_headers(files: list[Path]) -> Iterator[str]:
    yield ("Each header is included as `<diorama/NAME.h>`, and has its structs' members and its macros. "
           "[Embedding](../embedding.md) and [Systems](../systems.md#in-c) have whole programs.")
    yield ", ".join(f"[`{file.name}`](#{anchor(file.name)})" for file in files)
    for file in files:
        opening, _, header = file.read_text(encoding="utf-8").partition("#pragma once\n")
        yield f"## [{file.name}](../../include/diorama/{file.name})"
        yield from describe_opening(opening)
        types = re.findall(r"^(?:\} |typedef [^\n{(]*?(?:\{.*\} |\(.*\) )?\b)(dio_\w+)[;(]", header, re.M)
        if types:
            yield f"Types: {codes(list(dict.fromkeys(types)))}."
        if rows := list(describe_functions(header)):
            yield table(["Function", "Notes"], rows)


def pages() -> Iterator[tuple[str, list[str]]]:
    built_in = read_declarations([ROOT / "src/schema/std.yml"])
    yield "components.md", [heading("Built-in declarations", "src/schema/std.yml"),
                            *describe_declarations(built_in, {})]
    for kit in sorted(ROOT.glob("kits/*/ecs")):
        name, declared = kit.parent.name, read_declarations(sorted(kit.glob("**/*.yml")))
        yield f"{name}.md", [heading(f"Declarations of [the {name} kit](../{name}.md)", f"kits/{name}/ecs"),
                             *describe_declarations(declared, type_links(built_in, "components.md"))]
    yield "c.md", [heading("The C API", "include/diorama"), *describe_headers(sorted(ROOT.glob("include/diorama/*.h")))]


def files() -> Iterator[tuple[Path, str]]:
    for name, paragraphs in pages():
        yield ROOT / "docs/reference" / name, "\n\n".join(filter(None, paragraphs)) + "\n"
    yield ROOT / "docs/images/performance.svg", draw_chart((ROOT / "docs/performance.md").read_text(encoding="utf-8"))


def main() -> int:
    checking, stale = sys.argv[1:] == ["--check"], 0
    for file, text in files():
        if file.exists() and file.read_text(encoding="utf-8") == text:
            continue
        if checking:
            print(f"{file.relative_to(ROOT)} is stale: run 'make reference'")
            stale = 1
        else:
            file.write_text(text, encoding="utf-8")
    return stale


if __name__ == "__main__":
    sys.exit(main())
