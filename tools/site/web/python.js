// JupyterLite's kernel loads this in place of Pyodide, and gets a Pyodide with the kit in it.
import { loadPyodide as loadBare } from "./pyodide.mjs";

const address = (name) => new URL(name, import.meta.url).href;

async function download(name) {
  const response = await fetch(address(name));
  if (!response.ok) throw new Error(`${name} is missing from the site (${response.status}).`);
  return response.arrayBuffer();
}

// `packages` only tells the kernel that it has nothing to install.
export async function loadPyodide({ packs, packages, ...options }) {
  const [python, ...first] = await Promise.all([
    loadBare({ ...options, stdLibURL: address(packs.stdlib) }),
    ...packs.first.map(download),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const pack of first) python.unpackArchive(pack, "zip", { extractDir });
  const later = Object.entries(packs.later).map(([module, name]) => [module, address(name)]);
  python.pyimport("in_browser").start(JSON.stringify(Object.fromEntries(later)));
  return python;
}
