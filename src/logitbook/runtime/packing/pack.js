// Runs pack.py in Pyodide, whose own interpreter must write the bytecode that it will later read.
// Arguments: the downloads folder, a zip to read, the folder to write, and the function to call.
import { pathToFileURL } from "node:url";

const [downloads, source, target, job] = Deno.args;
const indexURL = `${downloads}/node_modules/pyodide/`;
const { loadPyodide } = await import(pathToFileURL(`${indexURL}pyodide.mjs`));
// Without the columns of each instruction the bytecode is smaller. It keeps its line numbers.
const python = await loadPyodide({ indexURL, env: { PYTHONNODEBUGRANGES: "1" } });
python.FS.writeFile("/source.zip", Deno.readFileSync(source));
python.FS.writeFile("/lazy_imports.py", Deno.readFileSync(new URL("lazy_imports.py", import.meta.url)));
python.FS.mkdir("/out");
python.runPython(`${Deno.readTextFileSync(new URL("pack.py", import.meta.url))}\n${job}()`);
for (const name of python.FS.readdir("/out").slice(2)) {
  Deno.writeFileSync(`${target}/${name}`, python.FS.readFile(`/out/${name}`));
}
