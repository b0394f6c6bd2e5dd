"""The manual's pages, and the code in them and in the notebooks."""

import json
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", *sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md"))]
NOTEBOOKS = sorted(
    path.relative_to(ROOT).as_posix()
    for path in [*ROOT.glob("notebooks/**/*.ipynb"), *ROOT.glob("keys/*.ipynb")]
    if ".ipynb_checkpoints" not in path.parts
)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def cells(notebook, kind):
    return [
        "".join(cell["source"]) for cell in json.loads(read(notebook))["cells"] if cell["cell_type"] == kind
    ]


def prose(page):
    return "\n\n".join(cells(page, "markdown")) if page in NOTEBOOKS else read(page)


def tokens(page):
    """Every piece of a page's Markdown, with those inside lines."""
    blocks = MarkdownIt("commonmark").enable("table").parse(prose(page))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def blocks(page):
    """Each block of code, after its language."""
    return [(token.info, token.content) for token in tokens(page) if token.type in ("fence", "code_block")]


def examples(page, language):
    return [code for written_in, code in blocks(page) if written_in == language]
