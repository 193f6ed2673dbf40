// Chooses the visitor's language, and gives the page's words and numbers in it.
// The words are in words/LANGUAGE/, as templates with gaps such as {name}.

import { recall, remember } from "./storage.js";

/** @typedef {import("./elements.js").Child} Child */

const WORD_FILES = ["table", "analysis", "refusals"];

const languageMenu = /** @type {HTMLSelectElement} */ (document.getElementById("language"));

/** The code of the page's language, such as "de". */
export const language = chooseLanguage();

/**
 * The template for each key. A key with plural forms has a template for each form.
 * @type {Record<string, string | Record<string, string>>}
 */
const words = Object.assign({}, ...(await Promise.all(WORD_FILES.map(fetchWords))));

/** Return the language that the visitor chose, else the browser's first that we offer, else "en". */
function chooseLanguage() {
  const offered = [...languageMenu.options].map((option) => option.value);
  const wanted = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wanted.find((code) => code && offered.includes(code)) ?? "en";
}

/**
 * Fetch and return one JSON file of translations, by their keys, in the page's language.
 * @param {string} fileName The name without its folder and extension, such as "table".
 */
async function fetchWords(fileName) {
  const response = await fetch(`static/words/${language}/${fileName}.json`);
  return response.json();
}

/**
 * Return whether the page's language has a translation for this key.
 * @param {string} key
 */
export const canSay = (key) => Object.hasOwn(words, key);

/**
 * Return a key's translation as strings and nodes, with placeholders such as {name} filled in.
 * @param {string} key
 * @param {Record<string, Child | number>} values The value for each placeholder. `count` also
 *   chooses the plural form.
 * @returns {Child[]}
 */
export function sayWithNodes(key, values = {}) {
  let template = words[key];
  if (typeof template !== "string") {
    template =
      template[new Intl.PluralRules(language).select(Number(values.count))] ?? template.other;
  }
  // Splitting at the gaps puts the name of a gap at every odd index.
  return template.split(/\{(\w+)\}/).map((part, index) => {
    const value = index % 2 ? values[part] : part;
    return typeof value === "number" ? String(value) : value;
  });
}

/**
 * Return a key's translation as a string, with placeholders such as {name} filled in.
 * @param {string} key
 * @param {Record<string, string | number>} [values] The value for each placeholder. `count` also
 *   chooses the plural form.
 */
export const say = (key, values) => sayWithNodes(key, values).join("");

/**
 * Return the items as a list in the page's language, such as "Ann, Bob, and Cy".
 * @param {string[]} items
 */
export const joinWithAnd = (items) => new Intl.ListFormat(language).format(items);

/**
 * Return the text with its first letter as a capital.
 * @param {string} text
 */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Return the text with a full stop at its end, unless it already ends in a mark or a quote.
 * @param {string} text
 */
export const asSentence = (text) => (/[.!?…"“”»]$/.test(text) ? text : `${text}.`);

/**
 * Return the options for `toLocaleString` that give exactly this many decimal places.
 * @param {number} count
 */
export const decimals = (count) => ({ minimumFractionDigits: count, maximumFractionDigits: count });

/**
 * Return a share from 0 to 1 as a percentage, which is whole unless the options say otherwise.
 * @param {number} share
 * @param {Intl.NumberFormatOptions} [options]
 */
export const percent = (share, options) =>
  share.toLocaleString(language, { style: "percent", maximumFractionDigits: 0, ...options });

/**
 * Put the page's words into its HTML, and make the language menu reload it in another language.
 * An element's `data-say` names the words for its text, and `data-label` those for its ARIA label.
 */
export function translatePage() {
  document.documentElement.lang = language;
  document.title = say("title");
  for (const node of document.querySelectorAll("[data-say]")) {
    node.textContent = say(node.getAttribute("data-say") ?? "");
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", say(node.getAttribute("data-label") ?? ""));
  }
  languageMenu.value = language;
  languageMenu.onchange = () => {
    remember("language", languageMenu.value);
    location.reload();
  };
}
