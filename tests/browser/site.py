"""Driving the built web site in a real page."""

LOADING = 120_000  # milliseconds: a busy machine is slow to start Python

_RUN = """async code => {
    const said = [];
    const run = jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code });
    run.onIOPub = ({ content }) => said.push(content.text ?? content.evalue ?? "");
    await run.done;
    return said.join("");
}"""


def loaded(page):
    """Wait until a screen or a notebook has put its loading screen away."""
    page.locator("#site-bar").wait_for(timeout=LOADING)
    page.locator("#site-wait").wait_for(state="detached", timeout=LOADING)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def python(page, code):
    """What this prints in the page's own Python, or its error."""
    return page.evaluate(_RUN, code)


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path()


def problems(page):
    return page.locator(
        "[data-mime-type$=error], [data-mime-type$=stderr], .sk-problem:visible"
    ).all_inner_texts()
