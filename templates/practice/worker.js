// The worker: Python, and dashpot's grader in it. Its first message holds the files for that.

const LIBRARIES = ["flint.zip", "numpy.zip", "dashpot.zip"];
const HOME = "https://runtime.invalid/"; // Pyodide wants an address, and `fetch` below answers it

async function started(packedFiles) {
  const files = Object.fromEntries(await Promise.all(packedFiles.map(async ([name, text]) => [name, await unpacked(text).blob()])));
  const bytes = (name) => files[name].arrayBuffer();
  const moduleOf = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  // Pyodide would wait for ever for code that this browser cannot run.
  if (!WebAssembly.validate(await bytes("pyodide.asm.wasm"))) throw new Error("this browser is too old");
  self.fetch = async (address) => new Response(files[String(address).slice(HOME.length)], { headers: { "Content-Type": "application/wasm" } });
  // A page that is opened from disk cannot start a module worker, which Pyodide tells by this.
  self.importScripts = undefined;
  const [{ loadPyodide }, core] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(moduleOf));
  const python = await loadPyodide({ indexURL: HOME, createPyodideModule: core.default });
  const extractDir = python.pyimport("site").getsitepackages()[0];
  for (const name of LIBRARIES) python.unpackArchive(await bytes(name), "zip", { extractDir });
  return python;
}

onmessage = async ({ data: files }) => {
  try {
    const python = await started(files);
    const { Checker } = python.pyimport("dashpot.grader.practice");
    let [variant, checker] = [];
    onmessage = ({ data }) => {
      if (data.variant !== variant) {
        checker?.destroy();
        [variant, checker] = [data.variant, Checker(data.variant)];
      }
      for (const verdict of checker.check(JSON.stringify(data.answers))) postMessage({ verdict: JSON.parse(verdict) });
      postMessage({ done: true });
    };
    postMessage({ done: true });
  } catch (fault) {
    postMessage({ fault: fault.message });
  }
};
