/** Loads Pyodide and gm-tools from the folder `runtime`, which the build adds to the module. */

/**
 * What `contents.json` holds. `size` is that of the large files together, `lock` is Pyodide's list of packages, and
 * `files` has what is in `files.bin`, in order.
 * @typedef {{edition: string, size: number, lock: object, files: [path: string, size: number][]}} Contents
 */

export const RUNTIME = new URL("runtime/", import.meta.url).href;
const LARGE_FILES = ["pyodide.asm.wasm", "python_stdlib.zip", "files.bin"];
const EMPTY_WASM = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);

/**
 * For a worker only, since it replaces `fetch` and a function of `WebAssembly`. Every file is asked for at once.
 * @param {(fraction: number) => void} progress
 */
export async function loadPython(progress) {
  /** @type {Promise<Contents>} */
  const contents = fetched(`${RUNTIME}contents.json`).then((response) => response.json());
  const responses = new Map(LARGE_FILES.map((name) => [RUNTIME + name, fetched(RUNTIME + name)]));
  let arrived = 0;
  // Pyodide only logs a failed download, and then waits for ever. This rejects instead.
  const arrivals = [...responses.values()].map(async (response) => {
    const [copy, { size }] = await Promise.all([response.then((found) => found.clone()), contents]);
    await count(copy, (more) => progress((arrived += more) / size));
  });
  // This hands Pyodide the files that are on their way already, and keeps it from fetching any other.
  globalThis.fetch = async (url) => {
    const response = await responses.get(String(url));
    if (!response) throw new Error(`${url} is not part of the engine.`);
    return withWasmType(response);
  };
  const bundle = fetch(`${RUNTIME}files.bin`).then((response) => response.arrayBuffer());
  const [pyodide, content, { files }] = await Promise.all([start(contents), bundle, contents, ...arrivals]);
  unpack(pyodide.FS, files, new Uint8Array(content));
  return pyodide;
}

/** @param {Promise<Contents>} contents */
async function start(contents) {
  const [{ loadPyodide }, { lock }] = await Promise.all([
    import(`${RUNTIME}pyodide.mjs`),
    contents,
    // Pyodide would ask for this only once it had been loaded itself.
    import(`${RUNTIME}pyodide.asm.mjs`),
    // Where a content security policy forbids WebAssembly, this throws, and Pyodide would hang.
    WebAssembly.compile(EMPTY_WASM),
  ]);
  return Promise.race([loadPyodide({ indexURL: RUNTIME, lockFileContents: lock }), wasmFailure()]);
}

/** Rejects if the browser refuses Pyodide's WebAssembly, which Pyodide would only log. */
function wasmFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const made = instantiate(source, imports);
      made.catch((error) => reject(new Error(`This browser is too old, or the module is damaged. ${error.message}`)));
      return made;
    };
  });
}

/**
 * Also used by the build. Every file gets the same time, by which the core knows that its cached answers still hold.
 * @param {any} fileSystem
 * @param {Contents["files"]} files
 * @param {Uint8Array} content
 */
export function unpack(fileSystem, files, content) {
  let start = 0;
  for (const folder of new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) fileSystem.mkdirTree(folder);
  for (const [path, size] of files) {
    fileSystem.writeFile(path, content.subarray(start, (start += size)), { canOwn: true });
    fileSystem.utime(path, 1000, 1000);
  }
}

const plainFetch = fetch;

/** Asks the server each time, so that an updated module is never mixed with cached files. @param {string} url */
async function fetched(url) {
  const response = await plainFetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`The server gave status ${response.status} for ${response.url}`);
  return response;
}

/**
 * @param {Response} response
 * @param {(size: number) => void} counted
 */
async function count(response, counted) {
  const reader = response.body?.getReader();
  for (let part; (part = (await reader?.read())?.value); ) counted(part.length);
}

/** A server that gives WebAssembly another type would make the browser refuse it. @param {Response} response */
function withWasmType(response) {
  const type = "application/wasm";
  const isWrong = response.url.endsWith(".wasm") && response.headers.get("content-type") !== type;
  return isWrong ? new Response(response.body, { headers: { "content-type": type } }) : response;
}
