"""The plain pages: the front page, the teacher's page, and the manual with its PDFs."""

import re
import shutil
from html import escape, unescape
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from markdown_it import MarkdownIt

from tools.site.programs import ROOT, WEB
from tools.site.screens import SCREENS, address

_COPIED = (".pdf", ".png", ".svg")


def write(site: Path) -> None:
    for asset in ("site.css", "icon.svg"):
        shutil.copyfile(WEB / asset, site / asset)
    page(site, "index.html", "Two mushroom board games for a class", _own("front.html"), kind="front")
    page(site, "teach.html", "Teach a lesson", _own("teach.html"), kind="front")
    for path in SCREENS:
        _short_address(site, path)
    for source in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*"))]:
        name = source.relative_to(ROOT)
        if source.suffix == ".md":
            html = _from_markdown(source)
            title = unescape(re.sub("<.*?>", "", html.partition("</h1>")[0]))
            page(site, name.with_suffix(".html").as_posix(), title, html)
        elif source.suffix in _COPIED:
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, site / name)


def page(site: Path, name: str, title: str, content: str, kind: str = "manual") -> None:
    frame = Template(_own("page.html"))
    html = frame.substitute(title=escape(title), top="../" * name.count("/"), kind=kind, content=content)
    (site / name).parent.mkdir(parents=True, exist_ok=True)
    (site / name).write_text(html, encoding="utf-8")


def _own(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def _short_address(site: Path, notebook: str) -> None:
    """`class-game/` can be written on a board, and leads to `class-game.ipynb` in the app."""
    target = f"../{address(notebook)}"
    (folder := site / Path(notebook).stem).mkdir()
    (folder / "index.html").write_text(
        f'<!doctype html><html lang="en"><title>shroomkit</title><link rel="icon" href="../icon.svg">'
        f'<meta http-equiv="refresh" content="0; url={target}"><a href="{target}">Open</a></html>'
    )


def _from_markdown(source: Path) -> str:
    def heading(found: re.Match[str]) -> str:
        words = unescape(re.sub("<.*?>", "", found[2])).lower()
        anchor = re.sub(r"[^\w -]", "", words).replace(" ", "-")  # as on GitHub
        return f'<h{found[1]} id="{anchor}">{found[2]}</h{found[1]}>'

    def link(found: re.Match[str]) -> str:
        target = _on_the_site(source, found[1])
        return "<a>" if target is None else f'<a href="{target}">'

    html = MarkdownIt("commonmark").enable("table").render(source.read_text(encoding="utf-8"))
    return re.sub(r'<a href="([^"]*)">', link, re.sub(r"<h(\d)>(.*?)</h\1>", heading, html))


def _on_the_site(source: Path, link: str) -> str | None:
    """Where a link in the manual leads here. None if the site has no such file."""
    parts = urlsplit(link)
    if parts.scheme or not parts.path:
        return link
    target, top = (source.parent / parts.path).resolve(), "../" * len(source.parent.relative_to(ROOT).parts)
    if target.suffix == ".ipynb" and target.is_relative_to(ROOT / "notebooks"):
        return top + address(target.relative_to(ROOT / "notebooks").as_posix())
    if target == ROOT / "LICENSE":
        return f"{top}licences/shroomkit.txt"
    if target == ROOT / "README.md" or target.is_relative_to(ROOT / "docs"):
        if target.suffix == ".md":
            return link.replace(".md", ".html", 1)
        if target.suffix in _COPIED:
            return link
    return None
