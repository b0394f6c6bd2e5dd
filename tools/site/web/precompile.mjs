// node precompile.mjs PYODIDE KEEP PACK...
// Compiles the Python in each zip file, in place. Only the browser's own Python can write its bytecode.
// KEEP says what stays beside the code: "source", "docstrings" or "nothing".
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, keep, ...packs] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const python = await loadPyodide();
const precompile = python.runPython(`
import importlib.util, marshal
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

UNCHECKED = (1).to_bytes(4, "little")  # Used whatever the source's date is: see PEP 552.

def precompile(keep):
    keep_source, optimize = keep == "source", 2 if keep == "nothing" else 0
    with ZipFile("/given.zip") as given, ZipFile("/made.zip", "w") as made:
        for name in given.namelist():
            content, is_code = given.read(name), name.endswith(".py")
            if keep_source or not is_code:
                made.writestr(ZipInfo(name), content, ZIP_DEFLATED)
            if is_code:
                header = importlib.util.MAGIC_NUMBER + UNCHECKED + importlib.util.source_hash(content)
                code = marshal.dumps(compile(content, name, "exec", dont_inherit=True, optimize=optimize))
                place = importlib.util.cache_from_source(name) if keep_source else name + "c"
                made.writestr(ZipInfo(place), header + code, ZIP_DEFLATED)

precompile
`);

for (const pack of packs) {
  python.FS.writeFile("/given.zip", readFileSync(pack));
  precompile(keep);
  writeFileSync(pack, python.FS.readFile("/made.zip"));
}
