// Helpers that find, make, show and hide the page's elements.

import { say } from "./language.js";

/** @typedef {Node | string} Child */

/** The ids of the parts of the page that `showOnly` shows and hides. */
const SWITCHED_PARTS = [
  "welcome",
  "home",
  "your-tables",
  "lobby",
  "table",
  "log",
  "settings",
  "replay",
];

/**
 * Return the element that has this id.
 * @param {string} id
 */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Return the form control that has this id, typed as an input so that it has a `value`.
 * @param {string} id The id of an input, a select, a button or a fieldset.
 */
export const inputById = (id) => /** @type {HTMLInputElement} */ ($(id));

/**
 * Return a new HTML element with these attributes and children.
 * @param {string} tag
 * @param {Record<string, string | number | ((event: Event) => unknown)>} attributes
 *   A function is added as the listener for the event of that name, such as `click`.
 * @param {Child[]} children A string becomes a text node, so it can never become markup.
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

/**
 * Return a player's name in a `<bdi>`, so that a right-to-left name cannot reorder its sentence.
 * @param {string} name
 */
export const nameNode = (name) => make("bdi", {}, name);

/**
 * Return an HTML table with a row of figures for each player.
 * @param {string[]} columns The translation keys of the headings of the columns of figures.
 * @param {string[][]} rows Each row is a player's name followed by their figures.
 */
export function figuresTable(columns, rows) {
  const headings = columns.map((column) => make("th", { scope: "col" }, say(column)));
  const playerRows = rows.map(([name, ...figures]) =>
    make(
      "tr",
      {},
      make("th", { scope: "row", title: name }, nameNode(name)),
      ...figures.map((figure) => make("td", {}, figure)),
    ),
  );
  return make("table", {}, make("tr", {}, make("td", {}), ...headings), ...playerRows);
}

/**
 * Show the page's main sections that have these ids, such as "home" or "lobby", and hide the rest.
 * @param {string[]} ids
 */
export function showOnly(...ids) {
  for (const id of SWITCHED_PARTS) $(id).hidden = !ids.includes(id);
  document.body.classList.toggle("at-table", ids.includes("table") || ids.includes("replay"));
}

/**
 * Return whether two values have the same JSON, which tells whether a part must be drawn again.
 * @param {unknown} one
 * @param {unknown} other
 */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
