"""What users may rely on, as a list of one-line facts, found only through `import couloir` and `couloir.cli.main`.

That is what the manual names: the functions, arguments, fields, flags and JSON keys that it shows as code.
`surface.txt` is this list for the last release. After a release, record it anew:

    python tests/released/surface.py > tests/released/surface.txt
"""

import inspect
import io
import json
import re
import tempfile
import typing
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import couloir
from couloir.cli import main

FILES = Path(__file__).parent / "files"
ROOT = Path(__file__).parents[2]


def _names_in_the_manual():
    pages = [page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md"))]
    code = re.findall(r"```.*?```|`[^`]+`", "\n".join(pages), re.DOTALL)
    return set(re.findall(r"[\w-]+", " ".join(code)))


# A released name holds even once the manual stops showing it. While the record is made anew, that file is empty.
NAMED = _names_in_the_manual() | set(re.findall(r"[\w-]+", (FILES.parent / "surface.txt").read_text(encoding="utf-8")))

# A word that starts with "<" is one of FILES, and one that starts with ">" is in a temporary folder.
RUNS = """
check <sound.book --proof >proof
check <several.book
check <none.book
check <near-miss.book
check <den.book
check <missing.book
check <sound.book --no-such-flag
check <sound.book --time-limit 0.000001
verify <sound.book >proof
verify <several.book >proof
board <sound.book --after 2:A2 2:B2
routes <several.book
why <sound.book 2:A1
why <den.book 2:C1
why <none.book 2:C2 2:D2 --after 2:A2 2:B2 2:C2
diagnose <several.book
diagnose <near-miss.book
diagnose <strayed.book --limit 1
diagnose <none.book --apply 1 -o >mended.book
lint <sound.book --fragile
lint <idle.book
readings <disputed.book
hint <sound.book --level 3 --after 2:A2 2:B2
compare <sound.book --encoding circuit
generate --pages 2 --size 5x5 --difficulty easy -o >made.book
render <sound.book -o >drawn.svg
convert <sound.book >sound.csv
check <sound.book --certificate >certificate
verify <sound.book >certificate
walkthrough <sound.book
rate <sound.book
diff <sound.book <several.book
family bows 2 -o >bows.book
""".strip().splitlines()


def python_facts():
    for name in couloir.__all__:
        thing = getattr(couloir, name)
        yield f"couloir.{name}"
        if inspect.isclass(thing):
            yield from _members(name, thing)
        else:
            yield from _arguments(name, thing)
            yield from (f"{name}() returns {kind.__name__}" for kind in _classes(_hints(thing).get("return")))
    for name in ("Book", "Cell"):
        yield from _arguments(name, getattr(couloir, name))


def _arguments(path, function):
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        if argument.name not in NAMED:
            continue
        if argument.kind is not argument.KEYWORD_ONLY:
            yield f"{path}({argument.name}) may be given at place {place}"
        if argument.kind is not argument.POSITIONAL_ONLY:
            yield f"{path}({argument.name}) may be given by name"
        if isinstance(argument.default, str | int | float | tuple | None):
            yield f"{path}({argument.name}) defaults to {argument.default!r}"
        elif argument.default is not argument.empty:
            yield f"{path}({argument.name}) has a default"
    required = [each.name for each in inspect.signature(function).parameters.values() if each.default is each.empty]
    yield f"{path}() requires only: {' '.join(required)}".strip()


def _members(path, kind, within=()):
    """A nested class goes by the path that leads to it, since its own name and module are internal."""
    fields = _hints(kind)
    yield from (f"{path} is a {base.__name__}" for base in (Exception, str) if issubclass(kind, base))
    inherited = {*dir(tuple), *dir(str), *dir(Exception)}
    for name in sorted({*fields, *(set(dir(kind)) - inherited)}):
        if name.startswith("_") or name not in NAMED:
            continue
        yield f"{path}.{name}"
        member, hint = getattr(kind, name, None), fields.get(name)
        if inspect.isroutine(member) and hasattr(member, "__code__"):
            yield from _arguments(f"{path}.{name}", member)
        elif getter := getattr(member, "fget", None) or getattr(member, "func", None):
            hint = _hints(getter).get("return")
        for inner in _classes(hint):
            if inner.__name__ not in couloir.__all__ and inner not in (*within, kind):
                yield from _members(f"{path}.{name}", inner, (*within, kind))


def _hints(thing):
    return typing.get_type_hints(thing, localns={name: getattr(couloir, name) for name in couloir.__all__})


def _classes(hint):
    """The product's own classes that a type annotation names."""
    if inspect.isclass(hint) and hint.__module__.startswith("couloir"):
        yield hint
    for part in typing.get_args(hint):
        yield from _classes(part)


def flag_facts():
    for command in ["", *re.findall(r"^    ([a-z]+) ", _run("--help")[1], re.MULTILINE)]:
        usage, _, details = _run(*command.split(), "--help")[1].partition("\n\n")
        start = f"couloir {command}".strip()
        flags = re.findall(r"(?:^  |, )(--?[a-z][a-z-]*)", details, re.MULTILINE)
        yield from (f"{start} {flag}" for flag in flags if flag in NAMED)
        for flag, choices in re.findall(r"(--[a-z-]+)\s+\{(.*?)\}", usage):
            yield from (f"{start} {flag} {choice}" for choice in choices.split(","))


def answer_facts():
    with tempfile.TemporaryDirectory() as folder:
        homes = {"<": FILES, ">": Path(folder)}
        for line in RUNS:
            words = [str(homes[word[0]] / word[1:]) if word[0] in homes else word for word in line.split()]
            status, printed = _run(*words, "--json")
            yield f"{line}: exits {status}"
            yield from (f"{line}: {key}" for key in _keys(json.loads(printed)))


def _keys(value, path=""):
    """Each key with the type of its value. A null may later get a value."""
    if path:
        yield path
        if value is not None:
            yield f"{path} is {'number' if type(value) in (int, float) else type(value).__name__}"
    if isinstance(value, dict):
        for key, inner in value.items():
            if key[0].isdigit():
                yield from _keys(inner, f"{path}.CELL")
            elif key in NAMED:
                yield from _keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(inner, f"{path}[]")


def _run(*words):
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()):
        try:
            status = main([*words, "--lang", "en"])
        except SystemExit as stop:
            status = stop.code
    return int(status), printed.getvalue()


PARTS = {"Python": python_facts, "Flags": flag_facts, "Answers": answer_facts}

if __name__ == "__main__":
    for title, part in PARTS.items():
        facts = dict.fromkeys(part())
        implied = {fact.rpartition(" is ")[0] for fact in facts}  # a key that has a type need not be listed bare
        print(f"# {title}", *(fact for fact in facts if fact not in implied), sep="\n")
