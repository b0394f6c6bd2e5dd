// Round JupyterLite's notebook page: shows progress while Python loads, and runs a screen's one cell.
const SLOW = 90_000;
const { screens, downloads } = JSON.parse(document.getElementById("site-facts").textContent);
const path = new URLSearchParams(location.search).get("path") ?? "";
const isScreen = Object.hasOwn(screens, path);
const title = isScreen ? screens[path] : path.replace(/^.*\/|\.ipynb$/g, "").replaceAll("-", " ");
const wait = document.getElementById("site-wait");
const [bar, status, hint] = ["progress", "[role=status]", ".site-soft"].map((part) => wait.querySelector(part));

async function until(found) {
  while (!found()) await new Promise((next) => setTimeout(next, 30));
  return found();
}

// Fetching Python from here overlaps it with JupyterLite's own start. The kernel then finds it in the cache.
async function fetchPython() {
  const total = Object.values(downloads).reduce((sum, size) => sum + size);
  let arrived = 0;
  const fetchOne = async (name) => {
    const response = await fetch(`../python/${name}`);
    if (!response.ok) throw new Error(`${name} is missing from the site.`);
    const reader = response.body.getReader();
    for (let piece; !(piece = await reader.read()).done; ) {
      arrived += piece.value.length;
      bar.value = (0.5 * arrived) / total;
    }
  };
  await Promise.all(Object.keys(downloads).map(fetchOne));
}

// A student's own notebook is in the browser's storage, so only JupyterLite can say that there is none.
async function checkAddress(app) {
  await app.started;
  const found = await app.serviceManager.contents.get(path, { content: false }).catch(() => null);
  if (found?.type !== "notebook") throw new Error(`There is no notebook called "${path}". Check the address.`);
}

// Python says nothing as it starts, so the bar creeps towards the end of each step.
let creeping;
function step(words, end) {
  status.textContent = words;
  clearInterval(creeping);
  creeping = setInterval(() => (bar.value += (end - bar.value) / 30), 100);
}

async function runAll(app) {
  await app.commands.execute("notebook:run-all-cells");
}

async function showScreen(app, notebook) {
  // Jupyter's keys would delete or change the hidden cell, and its menu would offer to.
  app.commands.processKeydownEvent = () => {};
  addEventListener("contextmenu", (event) => event.stopImmediatePropagation(), true);
  notebook.context.save = async () => {}; // A saved copy would hide the screen of a later build.
  step("Setting the table…", 1);
  await runAll(app);
  await until(() => notebook.node.querySelector(".sk-panel button, [data-mime-type$=error], [data-mime-type$=stderr]"));
}

function offerToRun(app) {
  const button = document.getElementById("site-run");
  const label = button.textContent;
  button.hidden = false;
  button.onclick = async () => {
    Object.assign(button, { disabled: true, textContent: "Running…" });
    await runAll(app).finally(() => Object.assign(button, { disabled: false, textContent: label }));
  };
}

// JupyterLite keeps Python's files in the browser only with a service worker, which needs https.
async function warnIfNothingIsKept(kernel) {
  const code = "assert __import__('os').path.isdir('/drive')";
  const reply = await kernel.requestExecute({ code, silent: true, stop_on_error: false }).done;
  if (reply.content.status === "ok") return;
  document.getElementById("site-warning").textContent = "Nothing is saved in this window: download before you leave.";
}

async function open() {
  if (!globalThis.WebAssembly) throw new Error("This browser has WebAssembly turned off.");
  await fetchPython();
  step("Starting Python…", 0.85);
  const app = await until(() => window.jupyterapp);
  await checkAddress(app);
  const notebook = await until(() => app.shell.currentWidget?.sessionContext && app.shell.currentWidget);
  await notebook.context.ready;
  await notebook.sessionContext.ready;
  const kernel = await until(() => notebook.sessionContext.session?.kernel);
  await kernel.info;
  await (isScreen ? showScreen(app, notebook) : offerToRun(app));
  clearInterval(creeping);
  wait.remove();
  await warnIfNothingIsKept(kernel);
}

document.body.classList.toggle("site-screen", isScreen);
document.title = `${title} · shroomkit`;
document.getElementById("site-title").textContent = wait.querySelector("h1").textContent = title;
// Games and answers are saved as they go, so leaving a screen loses nothing.
if (isScreen) addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
setTimeout(() => (hint.textContent = "This is slow. If the bar has stopped, reload the page."), SLOW);
open().catch((error) => {
  clearInterval(creeping);
  status.textContent = `This page could not start. ${error.message}`;
  bar.hidden = true;
  hint.textContent = "Check the network and reload the page, or go to the front page from the bar above.";
});
