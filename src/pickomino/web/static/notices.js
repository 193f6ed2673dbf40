// Tells the visitor why a request failed, in a floating notice or in the part that it was for.

import { $, make } from "./elements.js";
import { capitalized, say } from "./language.js";

/** The reasons for a refusal after which the same request may succeed. */
const PASSING_REASONS = ["unreachable", "request_timeout", "not_stored"];
const RETRY_AFTER_MS = 3000;

/** When the notice began to say that the server is out of reach, or Infinity if it does not. */
let unreachableSince = Infinity;

/** A request that was refused or got no answer. Its message is in the visitor's language. */
export class Refusal extends Error {
  /**
   * @param {string} reason The server's code for the refusal, or "unreachable".
   * @param {string} message
   * @param {Record<string, any>} body The server's whole answer, which may hold further details.
   */
  constructor(reason, message, body = {}) {
    super(capitalized(message));
    this.reason = reason;
    this.body = body;
  }
}

/**
 * Return the error if it is a `Refusal`, and otherwise throw it again as a fault of this page.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * Show the floating notice with this content, or hide it if no content is given.
 * It stays until the visitor dismisses it or does something else.
 * @param {import("./elements.js").Child[]} content
 */
export function notify(...content) {
  unreachableSince = Infinity;
  $("notice").hidden = content.length === 0;
  $("notice-text").replaceChildren(...content);
}

/**
 * Hide the notice if it says that the server is out of reach and has been shown for this long.
 * @param {number} milliseconds
 */
export function hideUnreachableNoticeOlderThan(milliseconds) {
  if (performance.now() - unreachableSince >= milliseconds) notify();
}

/**
 * Hide the floating notice, await `job()`, and show any `Refusal` that it throws as a new notice.
 * @param {() => unknown} job
 */
export async function showingRefusals(job) {
  notify();
  try {
    await job();
  } catch (error) {
    const { reason, message } = asRefusal(error);
    notify(message);
    if (reason === "unreachable") unreachableSince = performance.now();
  }
}

/**
 * Return a handler for a click or a form that runs the job and shows any refusal as a notice.
 * The handler ignores events while its last run is still under way.
 * @param {() => unknown} job
 */
export function oneAtATime(job) {
  let isBusy = false;
  return (/** @type {Event} */ event) => {
    if (event.type === "submit") event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    showingRefusals(job).finally(() => (isBusy = false));
  };
}

/**
 * Run the job until it succeeds, and return its result. Meanwhile, show each refusal in `place`.
 * After a refusal that may pass, offer a button that tries again. While the server is out of
 * reach, also try again every few seconds.
 * @template T
 * @param {() => Promise<T>} job
 * @param {HTMLElement} place It is emptied when the job succeeds.
 * @param {() => boolean} isWanted Says whether the caller still needs the result.
 * @returns {Promise<T | null>} null if the result is no longer wanted, or the refusal is final.
 */
export async function retrying(job, place, isWanted = () => true) {
  while (isWanted()) {
    try {
      const result = await job();
      if (!isWanted()) break;
      place.replaceChildren();
      return result;
    } catch (error) {
      const { reason, message } = asRefusal(error);
      if (!isWanted()) break;
      place.replaceChildren(message);
      if (!PASSING_REASONS.includes(reason)) break;
      await new Promise((tryAgain) => {
        const attributes = { class: "link", type: "button", click: tryAgain };
        place.append(" ", make("button", attributes, say("retry")));
        if (reason === "unreachable") setTimeout(tryAgain, RETRY_AFTER_MS);
      });
    }
  }
  return null;
}
