// What every part of the page needs: elements, words, notices and the browser's memory.

/** @typedef {Node | string} Child */

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id An input, or a select or button that is used like one. */
export const control = (id) => /** @type {HTMLInputElement} */ ($(id));

/**
 * Strings go in as text nodes, so a name can never become markup.
 * @param {string} tag
 * @param {Record<string, string | number | ((event: Event) => unknown)>} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/** @param {string} name */
export const nameNode = (name) => make("bdi", {}, name);

/** @param {string[]} columns the keys of their headings @param {string[][]} rows each a name, and then its figures */
export const table = (columns, rows) =>
  make(
    "table",
    {},
    make(
      "tr",
      {},
      make("td", {}),
      ...columns.map((column) => make("th", { scope: "col" }, say(column))),
    ),
    ...rows.map(([name, ...cells]) =>
      make(
        "tr",
        {},
        make("th", { scope: "row", title: name }, nameNode(name)),
        ...cells.map((cell) => make("td", {}, cell)),
      ),
    ),
  );

/** @param {string[]} parts The parts of the page to show. The others are hidden. */
export function show(...parts) {
  for (const id of [
    "home",
    "your-tables",
    "lobby",
    "table",
    "log",
    "settings",
    "replay-facts",
    "stepper",
  ]) {
    $(id).hidden = !parts.includes(id);
  }
  document.body.classList.toggle("at-table", parts.includes("table"));
}

// A browser may refuse storage. The page then still works until it is reloaded.
/** @type {Map<string, string>} */
const fallback = new Map();
/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`pickomino.${key}`) ?? fallback.get(key);
  } catch {
    return fallback.get(key);
  }
}
/** @param {string} key @param {string | boolean} value */
export function remember(key, value) {
  fallback.set(key, String(value));
  try {
    localStorage.setItem(`pickomino.${key}`, String(value));
  } catch {}
}

const offered = [...$("language").querySelectorAll("option")].map((option) => option.value);
const wanted = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
export const language = wanted.find((each) => each && offered.includes(each)) ?? "en";
/** @type {Record<string, string | Record<string, string>>} */
const words = Object.assign(
  {},
  ...(await Promise.all(["table", "analysis", "refusals"].map(fetchWords))),
);

/** Fetch one of the files that hold the page's words in the chosen language.
 * @param {string} part
 */
async function fetchWords(part) {
  const response = await fetch(`static/words/${language}/${part}.json`);
  return response.json();
}

/** @param {string} key */
export const canSay = (key) => Object.hasOwn(words, key);

/**
 * The words in pieces, since a value may be an element. A `count` chooses the plural form.
 * @param {string} key
 * @param {Record<string, Child | number>} values
 * @returns {Child[]}
 */
export function phrase(key, values = {}) {
  const forms = words[key];
  const template =
    typeof forms === "string"
      ? forms
      : (forms[new Intl.PluralRules(language).select(Number(values.count))] ?? forms.other);
  return template.split(/\{(\w+)\}/).map((part, index) => {
    const value = index % 2 ? values[part] : part;
    return typeof value === "number" ? String(value) : value;
  });
}
/** @param {string} key @param {Record<string, string | number>} [values] */
export const say = (key, values) => phrase(key, values).join("");
/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(language).format(items);
/** @param {number} count after the decimal point */
export const digits = (count) => ({ minimumFractionDigits: count, maximumFractionDigits: count });
/** @param {number} share @param {Intl.NumberFormatOptions} [options] */
export const percent = (share, options) =>
  share.toLocaleString(language, { style: "percent", maximumFractionDigits: 0, ...options });
/** @param {unknown} one @param {unknown} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function translatePage() {
  document.documentElement.lang = control("language").value = language;
  document.title = say("title");
  for (const node of document.querySelectorAll("[data-say]")) {
    node.textContent = say(node.getAttribute("data-say") ?? "");
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", say(node.getAttribute("data-label") ?? ""));
  }
}

export class Refusal extends Error {
  /** @param {string} reason @param {string} message */
  constructor(reason, message) {
    super(message.charAt(0).toUpperCase() + message.slice(1));
    this.reason = reason;
  }
}
/** @param {unknown} error Anything but a refusal is a fault of this page, and is thrown on. */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

let unreachableSince = Infinity;

/** @param {Child[]} parts They stay until they are dismissed or this visitor does something else. */
export function notify(...parts) {
  unreachableSince = Infinity;
  $("notice").hidden = !parts.length;
  $("notice-text").replaceChildren(...parts);
}

/** @param {number} age Takes back a notice that the server is out of reach, if it is that old. */
export function noteServerIsBack(age) {
  if (performance.now() - unreachableSince >= age) notify();
}

/** @param {() => unknown} job */
export async function reporting(job) {
  notify();
  try {
    await job();
  } catch (error) {
    const { reason, message } = asRefusal(error);
    notify(message);
    if (reason === "unreachable") unreachableSince = performance.now();
  }
}

/** @param {() => unknown} job A handler that does nothing while its last run is under way. */
export function oneAtATime(job) {
  let isBusy = false;
  return (/** @type {Event} */ event) => {
    if (event.type === "submit") event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    reporting(job).finally(() => (isBusy = false));
  };
}

const RETRY = 3000;

/**
 * Says in `place` why the job failed. If that may pass, it tries again on request, and by itself.
 * @template T
 * @param {() => Promise<T>} job
 * @param {HTMLElement} place
 * @param {() => boolean} isWanted
 * @returns {Promise<T | null>} null once it is no longer wanted, or cannot be had
 */
export async function persistently(job, place, isWanted = () => true) {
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
      if (!["unreachable", "request_timeout", "not_stored"].includes(reason)) break;
      await new Promise((click) => {
        place.append(" ", make("button", { class: "link", type: "button", click }, say("retry")));
        if (reason === "unreachable") setTimeout(click, RETRY);
      });
    }
  }
  return null;
}

const DOUBLE_TAP = { milliseconds: 400, pixels: 12 };

// The second half of a double click would land on whatever has been drawn there since.
export function ignoreDoubleClicks() {
  let last = { x: 0, y: 0, time: -Infinity },
    isTouch = false;
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
  addEventListener(
    "click",
    (event) => {
      const button = event.target instanceof Element && event.target.closest("button");
      if (!button || !event.detail || button.hasAttribute("data-repeats")) return;
      // Not every phone counts taps in `detail`.
      const isDoubleTap =
        isTouch &&
        event.timeStamp - last.time < DOUBLE_TAP.milliseconds &&
        Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_TAP.pixels;
      last = { x: event.x, y: event.y, time: event.timeStamp };
      if (event.detail < 2 && !isDoubleTap) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
  addEventListener("keydown", (event) => {
    const repeats = event.target instanceof Element && event.target.hasAttribute("data-repeats");
    if (event.repeat && event.key === "Enter" && !repeats) event.preventDefault(); // Or it would play a whole turn.
  });
}
