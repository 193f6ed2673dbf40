// Choosing the rules, and saying which are in force. The server knows the options and their sentences.

import { $, asRefusal, canSay, control, make, persistently, say } from "./page.js";
import { ask } from "./server.js";

/** @type {(rules: string) => Promise<import("./api").RuleBook>} */
const ruleBook = (rules) => ask("rule-book", null, { rules });

/** @type {string[]} */
let optionNames = [];
let chosen = "", shown = "";
/** @type {(rules: string) => Promise<unknown>} */
let onChosen = () => Promise.resolve();

export const chosenRules = () => chosen;

/** @param {import("./api").Options} offered */
export function prepareRules({ presets, options }) {
  optionNames = Object.keys(options);
  $("presets").append(...presets.map((preset) =>
    make("label", { class: "choice" },
      make("input", { type: "radio", name: "rules", value: preset, change: () => choose(preset) }),
      make("span", {}, say(`preset_name_${preset}`), make("small", {}, say(`preset_${preset}`))))));
  $("options").append(...Object.entries(options).map(([name, values]) => {
    const attributes = { id: `option-${name}`, change: () => choose(typedRules()) };
    const choices = values.map((value) =>
      new Option(say(["true", "false"].includes(value) ? value : `option_${name}_${value}`), value));
    return make("label", {}, say(`option_${name}`), make(values.length ? "select" : "input", attributes, ...choices));
  }));
}

const typedRules = () =>
  optionNames.map((name) => `${name}=${control(`option-${name}`).value.replace(/[,;]/g, " ")}`).join(", ");

/** @param {string} rules */
async function choose(rules) {
  const book = await fillIn(rules);
  if (!book) return;
  await onChosen(book.rules).catch((error) => ($("rules-fault").textContent = asRefusal(error).message));
}

/** @param {string} rules @returns nothing, if they are faulty or others have been chosen since */
async function fillIn(rules) {
  chosen = rules;
  const book = await ruleBook(rules).catch(asRefusal);
  if (chosen !== rules) return null;
  $("rules-fault").textContent = book instanceof Error ? book.message : "";
  if (book instanceof Error) return null;
  chosen = book.rules;
  for (const radio of $("presets").querySelectorAll("input")) radio.checked = radio.value === book.rules;
  for (const name of optionNames) {
    const field = control(`option-${name}`);
    if (field !== document.activeElement) field.value = book.options[name]; // Or typing would be undone.
  }
  return book;
}

/** @param {string} rules @param {typeof onChosen} handler */
export function editRules(rules, handler) {
  onChosen = handler;
  if (rules !== chosen) fillIn(rules);
}

/** @param {string} rules */
export async function showRules(rules) {
  if (rules === shown) return;
  shown = rules;
  const about = canSay(`preset_${rules}`) ? [say(`preset_name_${rules}`), say(`preset_${rules}`)] : [say("own_rules")];
  $("rules-in-force").textContent = [say("rules"), ...about].join(" · ");
  const book = await persistently(() => ruleBook(rules), $("rule-book"), () => shown === rules);
  if (book) $("rule-book").append(...Object.values(book.sentences).map((sentence) => make("li", {}, sentence)));
}
