"""Fails when a built-in component, a command or a method of the protocol is missing from its page of the manual.

Usage: test_reference.py DIORAMA
"""
import re
import subprocess
import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parent.parent


def components():
    documents = yaml.safe_load_all((ROOT / "src/schema/std.yml").read_text(encoding="utf-8"))
    return [document["component"]["name"] for document in documents if "component" in document]


def commands(program):
    usage = subprocess.run([program, "--help"], capture_output=True, text=True, check=True).stdout
    return re.findall(r"^  (\S+)", usage, re.M)


def methods():
    table = (ROOT / "app/methods.c").read_text(encoding="utf-8").partition("methods[] = {")[2]
    return re.findall(r'^    \{"([^"]+)",', table, re.M)


def listed(page):
    """The names that start a piece of code in the first column of any table."""
    cells = re.findall(r"^\|([^|]*)\|", (ROOT / page).read_text(encoding="utf-8"), re.M)
    return {code.partition("(")[0].split()[0] for cell in cells for code in re.findall(r"`([^`]+)`", cell)}


def main():
    faults = []
    for what, names, page in (("built-in component", components(), "docs/components.md"),
                              ("command", commands(sys.argv[1]), "docs/commands.md"),
                              ("method", methods(), "docs/protocol.md")):
        if not names:
            faults.append(f"no {what} was found, so this test no longer reads them rightly")
        faults += [f"{page} lacks the {what} '{name}': add a table row whose first cell has `{name}`"
                   for name in names if name not in listed(page)]
    print("\n".join(faults) or "the manual lists every component, command and method")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
