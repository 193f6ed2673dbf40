// Talks to the server. The table's key is in the address, and its secret in the browser's storage.

import { $, make } from "./elements.js";
import { language, say } from "./language.js";
import { hideUnreachableNoticeOlderThan, Refusal } from "./notices.js";
import { recall, remember } from "./storage.js";

// In milliseconds. The server is never silent for more than 2,000.
const WARN_AFTER = 4500,
  RECONNECT_AFTER = 10_000,
  RETRY = 1000,
  TOUCH_EVERY = 20_000;
const PATIENCE = 5000,
  PATIENCE_WITH_WORK = 120_000;

// A link may have picked up the punctuation of the sentence that it stood in.
export const tableKey = () => location.hash.replace(/%../g, " ").match(/[\w-]+/)?.[0] ?? "";

export const newSecret = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

// Drawn here and kept before it is first sent, so no lost answer can lock this visitor out.
export function secret() {
  if (tableKey() && !recall(`secret.${tableKey()}`)) remember(`secret.${tableKey()}`, newSecret());
  return recall(`secret.${tableKey()}`) ?? "";
}

/**
 * @param {string} path
 * @param {object | null} [body] a message, or an upload's bytes
 * @param {Record<string, string>} [query]
 * @returns {Promise<any>}
 */
export async function askServer(path, body, query = {}) {
  const isFile = body instanceof ArrayBuffer;
  const headers = {
    Authorization: `Bearer ${secret()}`,
    "Content-Type": isFile ? "application/octet-stream" : "application/json",
  };
  const post = body && { method: "POST", body: isFile ? body : JSON.stringify(body) };
  const address = `api/${path}?${new URLSearchParams({ language, ...query })}`;
  const abort = new AbortController();
  const timer = setTimeout(
    () => abort.abort(),
    isFile || /review|games|hints/.test(path) ? PATIENCE_WITH_WORK : PATIENCE,
  );
  let refusal = { reason: "unreachable", message: say("unreachable") };
  try {
    const response = await fetch(address, { headers, signal: abort.signal, ...post });
    if (response.ok) return await response.json();
    const { reason, message } = await response.json();
    if (reason && message) refusal = { reason, message };
  } catch {
    // No answer, or one from something that is not our server.
  } finally {
    clearTimeout(timer);
  }
  throw new Refusal(refusal.reason, refusal.message);
}

/** @type {typeof askServer} */
export const askTable = (path, ...rest) => askServer(`rooms/${tableKey()}/${path}`, ...rest);
/** @param {string} path The server names the file. */
export const download = (path) =>
  make("a", { href: `api/rooms/${tableKey()}/${path}`, download: "" }).click();

/** @type {WebSocket | null} */
let socket = null;
let warning = 0,
  reconnection = 0,
  touchedAt = 0;

/**
 * Calls `onView` with every change, and finds the table again whenever the line drops.
 * @param {(view: import("./api").TableView) => void} onView
 * @param {(refusal: Refusal) => void} onClosed
 */
export function listen(onView, onClosed) {
  hangUp();
  const again = (/** @type {number} */ delay) => {
    clearTimeout(reconnection);
    reconnection = setTimeout(() => listen(onView, onClosed), delay);
  };
  const warn = () => ($("offline").hidden = false);
  const line = new WebSocket(
    new URL(`api/rooms/${tableKey()}/live`, location.href).href.replace("http", "ws"),
  );
  line.onopen = () => line.send(JSON.stringify({ secret: secret(), language }));
  line.onclose = () => (warn(), again(RETRY));
  line.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    hideUnreachableNoticeOlderThan($("offline").hidden ? PATIENCE : 0); // Otherwise, leave time to read it.
    $("offline").hidden = true;
    clearTimeout(warning);
    warning = setTimeout(warn, WARN_AFTER);
    again(RECONNECT_AFTER);
    if (message.seats) onView(message);
    if (!message.reason) return;
    stopListening();
    if (["too_many_pages", "request_timeout"].includes(message.reason)) again(RECONNECT_AFTER);
    onClosed(new Refusal(message.reason, message.message));
  };
  socket = line;
  window.ononline = () => socket && again(0);
  warning = setTimeout(warn, WARN_AFTER);
  again(RECONNECT_AFTER);
}

function hangUp() {
  clearTimeout(warning);
  clearTimeout(reconnection);
  if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = null;
}

export function stopListening() {
  hangUp();
  $("offline").hidden = true;
}

// A page that is open but long untouched does not keep its visitor the host.
for (const type of ["pointerdown", "pointermove", "keydown"]) {
  addEventListener(type, () => {
    if (socket?.readyState !== WebSocket.OPEN || Date.now() - touchedAt < TOUCH_EVERY) return;
    touchedAt = Date.now();
    socket.send("{}");
  });
}
