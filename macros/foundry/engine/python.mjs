/** Loads Pyodide and gm-tools from the folder `runtime`, which the build adds to the module. */

/**
 * What `contents.json` holds. `sizes` has what is downloaded, and `files` what is in `files.bin`, in order.
 * @typedef {{edition: string, sizes: Record<string, number>, files: [path: string, size: number][]}} Contents
 */

export const RUNTIME = new URL("runtime/", import.meta.url).href;
const EMPTY_WASM = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);

/**
 * For a worker only, since it replaces `fetch`.
 * @param {(fraction: number) => void} progress
 */
export async function loadPython(progress) {
  // Where a content security policy forbids WebAssembly, this throws, and Pyodide would hang.
  await WebAssembly.compile(EMPTY_WASM);
  /** @type {Contents} */
  const { sizes, files } = await (await fetched(`${RUNTIME}contents.json`)).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  // Pyodide only logs a failed download, and then waits for ever.
  const failure = new Promise((_, reject) => {
    globalThis.fetch = async (url) => {
      const response = fetched(url);
      response.then((found) => count(found.clone(), (size) => progress((arrived += size) / total))).catch(reject);
      return withWasmType(await response);
    };
  });
  const start = async () => {
    const { loadPyodide } = await import(`${RUNTIME}pyodide.mjs`);
    return loadPyodide({ indexURL: RUNTIME, lockFileContents: fetch(`${RUNTIME}pyodide-lock.json`).then(asText) });
  };
  const bundle = fetch(`${RUNTIME}files.bin`).then((response) => response.arrayBuffer());
  const [pyodide, content] = /** @type {[any, ArrayBuffer]} */ (
    await Promise.race([Promise.all([start(), bundle]), failure])
  );
  unpack(pyodide.FS, files, new Uint8Array(content));
  return pyodide;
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

/** Asks the server each time, so that an updated module is never mixed with cached files. @param {RequestInfo | URL} url */
async function fetched(url) {
  const response = await plainFetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`The server gave status ${response.status} for ${response.url}`);
  return response;
}

/** @param {Response} response */
function asText(response) {
  return response.text();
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
