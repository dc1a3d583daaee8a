// Starts Python with numpy and the book's package. The site's worker and the grader share this.

const START = `
import sys, zipfile
from lazy_imports import LazyFinder
sys.meta_path.append(LazyFinder(read_runtime))
zipfile.ZipFile("/numpy.zip").extractall("/lib/python3.14/site-packages")
zipfile.ZipFile("/logitbook.zip").extractall("/lib/python3.14/site-packages")
sys.path_importer_cache.clear()
from logitbook import datasets

class Shipped(type(datasets.FOLDER)):
    """A folder whose files are fetched when they are first named."""

    def __truediv__(self, name):
        file = self.joinpath(name)
        if not file.exists():
            self.mkdir(exist_ok=True)
            file.write_bytes(read_data(str(name)).to_bytes())
        return file

datasets.FOLDER = Shipped(datasets.FOLDER)
`;

// `folder` holds Pyodide. `numpy` and `logitbook` are zips, or promises of them. `readRuntime` and
// `readData` return a named file's bytes at once, since Python cannot wait inside an import.
export async function boot({ loadPyodide, folder, numpy, logitbook, readRuntime, readData }) {
  const [python, ...zips] = await Promise.all([
    loadPyodide({
      indexURL: folder,
      stdLibURL: `${folder}core.zip`,
      packageBaseUrl: folder,
      lockFileContents: { info: { abi_version: "2026_0", python: "3.14.2" }, packages: {} },
      stdin: () => null,
    }),
    numpy,
    logitbook,
  ]);
  python.FS.writeFile("/numpy.zip", zips[0]);
  python.FS.writeFile("/logitbook.zip", zips[1]);
  python.globals.set("read_runtime", readRuntime);
  python.globals.set("read_data", readData);
  python.runPython(START);
  return python;
}
