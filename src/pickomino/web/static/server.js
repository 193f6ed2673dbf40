// Sends requests to the server. The key of the open table is in the page's address, and the secret
// that proves this visitor's seats there is in the browser's storage.

import { make } from "./elements.js";
import { language, say } from "./language.js";
import { Refusal } from "./notices.js";
import { recall, remember } from "./storage.js";

/** How long to wait for an answer. The server itself gives a house rule 4 seconds for a move. */
const USUAL_TIMEOUT_MS = 8000;
const SLOW_TIMEOUT_MS = 120_000;
/** Matches the paths whose answers the server may need a long time to work out. */
const SLOW_PATHS = /review|games|hints|analysis/;

/** Return the key of the table that the page's address names, or "" if it names none. */
export function tableKey() {
  // A link may have picked up punctuation, plain or percent-encoded, from the sentence around it.
  const fragment = location.hash.replace(/%../g, " ");
  return fragment.match(/[\w-]+/)?.[0] ?? "";
}

/** Return a new random secret of 32 hexadecimal digits. */
export const newSecret = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

/** Return this browser's secret for the open table, making one first if it has none. */
export function tableSecret() {
  const storageKey = `secret.${tableKey()}`;
  // The secret is stored before it is ever sent, so a lost answer cannot lock this visitor out.
  if (tableKey() && !recall(storageKey)) remember(storageKey, newSecret());
  return recall(storageKey) ?? "";
}

/**
 * Send a request to the server's API and return its answer, or throw a `Refusal`.
 * @param {string} path The part of the address after `api/`.
 * @param {object | null} [body] A message or a file's bytes to POST. Without one, this is a GET.
 * @param {Record<string, string> | string[][]} [query] Give a list of pairs to repeat a key.
 * @returns {Promise<any>}
 */
export async function askServer(path, body, query = {}) {
  const isFile = body instanceof ArrayBuffer;
  const parameters = new URLSearchParams(query);
  parameters.set("language", language);
  const abort = new AbortController();
  /** @type {RequestInit} */
  const request = {
    headers: {
      Authorization: `Bearer ${tableSecret()}`,
      "Content-Type": isFile ? "application/octet-stream" : "application/json",
    },
    signal: abort.signal,
  };
  if (body) {
    request.method = "POST";
    request.body = isFile ? body : JSON.stringify(body);
  }
  const timeout = isFile || SLOW_PATHS.test(path) ? SLOW_TIMEOUT_MS : USUAL_TIMEOUT_MS;
  const timer = setTimeout(() => abort.abort(), timeout);
  let refusal = new Refusal("unreachable", say("unreachable"));
  try {
    const response = await fetch(`api/${path}?${parameters}`, request);
    const answer = await response.json();
    if (response.ok) return answer;
    if (answer.reason && answer.message) {
      refusal = new Refusal(answer.reason, answer.message, answer);
    }
  } catch {
    // There was no answer, or it came from something that is not our server.
  } finally {
    clearTimeout(timer);
  }
  throw refusal;
}

/**
 * Send a request to `api/rooms/KEY/path` for the open table, and return the server's JSON answer.
 * It is a POST if there is a `body`, and otherwise a GET. Throw a `Refusal` if it fails.
 * @type {typeof askServer}
 */
export const askTable = (path, body, query) =>
  askServer(`rooms/${tableKey()}/${path}`, body, query);

/**
 * Make the browser download a file from the open table, under the name that the server gives it.
 * @param {"record" | "records"} path The current game, or all finished games.
 */
export function downloadFromTable(path) {
  make("a", { href: `api/rooms/${tableKey()}/${path}`, download: "" }).click();
}
