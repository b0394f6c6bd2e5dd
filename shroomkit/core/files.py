"""Finding the kit's own files, and reading and writing users' files safely."""

import json
import os
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from shroomkit.core.errors import BadFile, TooNew

T = TypeVar("T")
PathLike = str | os.PathLike[str]

MEGABYTE = 1_000_000
MOST_BYTES = 20 * MEGABYTE
DEEPEST = 32
"""How far JSON or XML may nest."""

PASTED = "The pasted text"

_PACKAGE = Path(__file__).resolve().parent.parent
_KINDS: dict[type, str] = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "a set of named parts",
}


@dataclass(frozen=True)
class File:
    """A file held in memory: an upload, a download or pasted text."""

    name: str
    content: bytes = field(repr=False)

    def __post_init__(self) -> None:
        check_size(self.name, len(self.content))

    @property
    def stem(self) -> str:
        return Path(self.name).stem


Source = PathLike | File
"""A path, a `File`, or pasted text of more than one line."""


def pasted(text: str) -> File:
    """Typed text as a file. Wrap whatever comes from a text box, so that it is never taken for a path."""
    return File(PASTED, text.encode(errors="replace"))


def opened(source: Source) -> File:
    if isinstance(source, File):
        return source
    if isinstance(source, str) and ("\n" in source or "\r" in source):
        return pasted(source)
    if not isinstance(source, str | os.PathLike):
        raise BadFile(f"Give the name of a file, in quotes, in place of this {type(source).__name__}.")
    return File(Path(source).name, read_bytes(source))


def check_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise BadFile(
            f"{name} is larger than the limit of {MOST_BYTES // MEGABYTE} MB. Keep only what the kit needs."
        )


def shipped(folder: str) -> Path:
    """The `data` or `notebooks` folder: inside the package in a wheel, beside it in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def assets(*paths: str) -> str:
    """The package's own scripts or style sheets, one after another."""
    return "\n".join((_PACKAGE / path).read_text(encoding="utf-8") for path in paths)


def read_bytes(path: PathLike) -> bytes:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MEGABYTE)
            if len(content) == MEGABYTE:
                content += file.read(MOST_BYTES)
    except FileNotFoundError:
        raise BadFile(f"There is no file called {os.fspath(path)}. Check its name and folder.") from None
    except OSError as error:
        raise BadFile(f"{os.fspath(path)} cannot be read: {error.strerror}. Choose another file.") from None
    except ValueError:
        raise BadFile(f"{os.fspath(path)!r} cannot be the name of a file. Check it.") from None
    check_size(os.fspath(path), len(content))
    return content


def write_whole(path: PathLike, content: str | bytes) -> None:
    """Write a file so that a crash leaves either all of the old content or all of the new."""
    if not isinstance(path, str | os.PathLike):
        raise BadFile(f"Give the name of a file, in quotes, in place of {path!r}.")
    path = Path(path)
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadFile(
            f"{path} cannot be written: {error.strerror}. Choose an existing folder that you may write to."
        ) from None


def parse_json(content: bytes | str) -> Any:
    from shroomkit.core.decoding import decoded

    too_deep = BadFile(f"it nests more than {DEEPEST} levels deep")
    try:
        text = content if isinstance(content, str) else decoded(File("it", content))
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_whole_if_it_is)
        json.dumps(data, ensure_ascii=False).encode()  # fails for half a letter, such as \ud800
    except json.JSONDecodeError as error:
        raise BadFile(f"it is cut short or is not JSON (line {error.lineno}, column {error.colno})") from None
    except RecursionError:
        raise too_deep from None
    except _Repeated as name:
        raise BadFile(f"it gives '{name}' twice") from None
    except ValueError:
        raise BadFile("it is not JSON text") from None
    level = [data]
    for _ in range(DEEPEST):
        nests = (
            each.values() if isinstance(each, dict) else each for each in level if type(each) in (dict, list)
        )
        level = [inner for nest in nests for inner in nest]
    if level:
        raise too_deep
    return data


class _Repeated(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    named = dict(pairs)
    if len(named) < len(pairs):
        raise _Repeated(ascii(Counter(name for name, _ in pairs).most_common(1)[0][0])[1:-1])
    return named


def _whole_if_it_is(text: str) -> float:
    """JSON has one kind of number, so 3.0 is 3."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def check_format(data: object, format: str, version: int, what: str) -> None:
    """Refuse parsed JSON that is something else, or of a version that we do not know."""
    if not isinstance(data, dict) or data.get("format") != format:
        raise BadFile(f"it is not {what} saved by shroomkit")
    found = part(data, "version", int)
    if found > version:
        raise TooNew(f"it needs a newer shroomkit (its format is version {found}, and this reads {version})")
    if found < 1:
        raise BadFile("its 'version' should be 1 or more")


def part(data: object, key: str, kind: type[T]) -> T:
    """One part of parsed JSON, which must be there and be of the right kind."""
    if not isinstance(data, dict) or key not in data:
        raise BadFile(f"its '{key}' is missing")
    value = data[key]
    if type(value) is not kind:
        raise BadFile(f"its '{key}' should be {_KINDS.get(kind, kind.__name__)}")
    return value


def parts(data: object, key: str, kind: type[T]) -> list[T]:
    """A part of parsed JSON that must be a list of one kind of thing."""
    values = part(data, key, list)
    if any(type(value) is not kind for value in values):
        raise BadFile(f"each of its '{key}' should be {_KINDS.get(kind, kind.__name__)}")
    return values
