// Does the page's jobs, one after another. It is called from src/platform/web.

import init, { work } from "./ps2cheat.js";

/** @type {Map<string, File>} */
let files = new Map();
/** @type {Promise<unknown>} */
let ready;

globalThis.worker = {
  post: (event, isLast) => postMessage({ event, isLast }, [event.buffer]),
  download: (name, bytes) => postMessage({ download: name, bytes }, [bytes.buffer]),
  size_of: (path) => files.get(path)?.size,
  paths_from: (prefix) => [...files.keys()].filter((path) => path.startsWith(prefix)),
  seconds_since_1970: () => Date.now() / 1000,

  // The page has it too, since it outlives this worker.
  keep(path, bytes) {
    const file = new File([bytes], path);
    files.set(path, file);
    postMessage({ kept: path, file });
  },

  read_slice(path, offset, buffer) {
    const slice = files.get(path).slice(offset, offset + buffer.length);
    const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(slice));
    buffer.set(bytes);
    return bytes.length;
  },
};

onmessage = async ({ data }) => {
  ready ??= init({ module_or_path: data.compiled });
  try {
    await ready;
    files = data.files ?? files;
    if (data.job) work(data.name, data.job);
  } catch (error) {
    postMessage({ fault: String(error) });
  }
};
