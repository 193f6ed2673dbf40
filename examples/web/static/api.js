// Talks to the server. The table's key is in the address, and its secret in the browser's storage.

import { $, canSay, language, recall, remember, say } from "./page.js";

const SILENCE = 25_000; // The server speaks every 10 seconds.
const RETRY = 1000;

export const key = () => encodeURIComponent(location.hash.slice(1));
const secret = () => recall(`secret.${key()}`) ?? "";
export const keepSecret = (table, given) => given && remember(`secret.${table}`, given);

const refusal = ({ reason, message }) =>
  Object.assign(new Error(canSay(`refused_${reason}`) ? say(`refused_${reason}`) : message), { reason });

export async function request(path, body, query = {}) {
  const isFile = body instanceof Blob;
  const headers = {
    Authorization: `Bearer ${secret()}`,
    "Content-Type": isFile ? "application/octet-stream" : "application/json",
  };
  const post = body && { method: "POST", body: isFile ? body : JSON.stringify(body) };
  const address = `/api/${path}?${new URLSearchParams({ language, ...query })}`;
  const response = await fetch(address, { headers, ...post }).catch(() => null);
  if (response?.ok) return response;
  throw refusal((await response?.json().catch(() => null)) ?? { reason: "unreachable" });
}

export const ask = async (...given) => (await request(...given)).json();
export const askRoom = (path, ...rest) => ask(`rooms/${key()}/${path}`, ...rest);

let socket = null;
let timer = null;

// Calls `onView` with every change, and finds the table again whenever the line drops.
export function listen(onView, onClosed) {
  stopListening();
  const again = (delay) => {
    clearTimeout(timer);
    timer = setTimeout(() => listen(onView, onClosed), delay);
  };
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/rooms/${key()}/live`);
  socket.onopen = () => socket.send(JSON.stringify({ secret: secret(), language }));
  socket.onclose = () => {
    $("offline").hidden = false;
    again(RETRY);
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    $("offline").hidden = true;
    again(SILENCE);
    if (!message.reason) return onView(message);
    stopListening();
    if (message.reason === "too_many_pages") again(SILENCE);
    onClosed(refusal(message));
  };
  window.ononline = () => socket && again(0);
  again(SILENCE);
}

export function stopListening() {
  clearTimeout(timer);
  if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = null;
}
