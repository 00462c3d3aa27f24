// What the app asks of the browser: a worker, files, downloads and storage. It is called from
// src/platform/web/mod.rs.

import init, { start } from "./ps2cheat.js";

const SETTINGS = "ps2cheat settings";
const ANNOUNCEMENTS_KEPT = 50;
/** Bytes of two files of one name that are compared. */
const COMPARED = 1 << 20;
const KEYS_WITH_CONTROL = "defglos";
const FUNCTION_KEYS = ["F1", "F2", "F6"];

const module = WebAssembly.compileStreaming(fetch("ps2cheat_bg.wasm"));
/** @type {Map<string, File>} Every file that the user has given, by its path. */
const files = new Map();
/** @type {{name: string, job: Uint8Array, listener: Function}[]} The worker is doing the first. */
const jobs = [];
/** @type {Worker} */
let worker;

/** @param {WebAssembly.Module} compiled */
function startWorker(compiled) {
  worker = new Worker("worker.js", { type: "module" });
  worker.postMessage({ compiled, files });
  worker.onmessage = ({ data }) => {
    if (data.download) {
      download(data.download, data.bytes);
    } else if (data.kept) {
      files.set(data.kept, data.file);
    } else if (data.fault) {
      restartWorker(`internal error; please report it: ${data.fault}`);
    } else {
      const { listener } = data.isLast ? jobs.shift() : jobs[0];
      listener(data.event, undefined);
    }
  };
  for (const { name, job } of jobs) {
    worker.postMessage({ name, job });
  }
}

/** Ends the present job. @param {string} failure */
async function restartWorker(failure) {
  const compiled = await module;
  worker.terminate();
  jobs.shift()?.listener(undefined, failure);
  startWorker(compiled);
}

/** @param {string} name @param {Uint8Array} bytes */
function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Whether `given` is a newer state of the file or folder `top`, rather than another of that name.
 * @param {string} top @param {string} folder What `given` would be put in. @param {[string, File][]} given
 */
async function isNewerState(top, folder, given) {
  const fresh = new Map(given.map(([path, file]) => [folder + path, file]));
  for (const [path, old] of filesOf(top)) {
    const file = fresh.get(path);
    if (file?.size === old.size && file.lastModified === old.lastModified && old.size > COMPARED) continue;
    // A browser refuses to read a file that has changed or gone.
    const [start, freshStart] = await Promise.all([old, file].map(startOf));
    if (start !== undefined && start !== freshStart) return false;
  }
  return true;
}

/** @param {File | undefined} file */
function startOf(file) {
  return file?.slice(0, COMPARED).text().catch(() => undefined);
}

/** @param {string} top */
function filesOf(top) {
  return [...files].filter(([path]) => path === top || path.startsWith(`${top}/`));
}

/**
 * Lets the worker read these files and folders, each given as the files in it. Returns their paths.
 * One that has the name of another is put in a numbered folder.
 * @param {[string, File][][]} items
 * @returns {Promise<string[]>}
 */
async function take(items) {
  const tops = [];
  for (const given of items.filter((given) => given.length > 0)) {
    const name = given[0][0].split("/")[0];
    let folder = "";
    for (let number = 2; !(await isNewerState(folder + name, folder, given)); number++) {
      folder = `(${number})/`;
    }
    for (const [path] of filesOf(folder + name)) files.delete(path);
    for (const [path, file] of given) files.set(folder + path, file);
    tops.push(folder + name);
  }
  worker.postMessage({ files });
  return [...new Set(tops)];
}

/** @param {FileSystemEntry} entry @returns {Promise<[string, File][]>} */
async function filesBelow(entry) {
  if (entry.isFile) {
    return [[entry.fullPath.slice(1), await new Promise((done, fail) => entry.file(done, fail))]];
  }
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesBelow))).flat());
  }
}

globalThis.page = {
  ask(name, job, listener) {
    jobs.push({ name, job, listener });
    worker.postMessage({ name, job });
  },

  interrupt: () => restartWorker("cancelled"),

  pick(several, folder, listener) {
    const input = document.createElement("input");
    Object.assign(input, { type: "file", hidden: true, multiple: several, webkitdirectory: folder });
    input.onchange = input.oncancel = async () => {
      input.remove();
      const given = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
      listener(await take(folder ? [given] : given.map((file) => [file])));
    };
    document.body.append(input);
    input.click();
  },

  // The canvas would take dropped files itself, but not folders.
  on_drop(listener) {
    const drop = async (event) => {
      event.preventDefault();
      event.stopPropagation();
      const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
      listener(await take(await Promise.all(entries.filter(Boolean).map(filesBelow))));
    };
    addEventListener("drop", drop, { capture: true });
  },

  announce(text) {
    const log = document.getElementById("status");
    log.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild.remove();
  },

  recall: () => localStorage.getItem(SETTINGS),
  remember: (settings) => localStorage.setItem(SETTINGS, settings),
  set_aside: () => localStorage.setItem(`${SETTINGS}, set aside`, localStorage.getItem(SETTINGS)),
};

// The app's shortcuts are not also the browser's.
addEventListener(
  "keydown",
  (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && KEYS_WITH_CONTROL.includes(event.key);
    if (isShortcut || FUNCTION_KEYS.includes(event.key)) event.preventDefault();
  },
  { capture: true },
);

const notice = document.getElementById("notice");
const canvas = document.getElementById("app");
try {
  startWorker(await module);
  await init({ module_or_path: await module });
  await start(canvas);
  notice.remove();
  canvas.focus();
} catch (error) {
  notice.textContent = `ps2cheat cannot start in this browser: ${error}`;
}
