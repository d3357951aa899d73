/** Runs in_pyodide.py under Node, in the build's scratch folder, since only Pyodide's own Python can make its bytecode. */

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
import { unpack } from "./python.mjs";

const pyodide = await loadPyodide();
pyodide.FS.writeFile("/tmp/sources.zip", readFileSync("sources.zip"));
pyodide.FS.writeFile("/tmp/python_stdlib.zip", readFileSync("python_stdlib.zip"));
pyodide.runPython(readFileSync("in_pyodide.py", "utf8"));
const step = (name) => pyodide.globals.get(name)();

step("compile_sources");
const index = JSON.parse(pyodide.FS.readFile("/tmp/files.json", { encoding: "utf8" }));
unpack(pyodide.FS, index, pyodide.FS.readFile("/tmp/files.bin"));
step("add_caches");
step("compile_library");
for (const name of ["python_stdlib.zip", "files.json", "files.bin"]) {
  writeFileSync(name, pyodide.FS.readFile(`/tmp/${name}`));
}
