// Saying which rules are in force. The server knows the options and their sentences.

import { $, make } from "./elements.js";
import { canSay, say } from "./language.js";
import { retrying } from "./notices.js";
import { askServer } from "./server.js";

/** @typedef {import("./api").RuleBook} RuleBook */

/** @type {Map<string, Promise<RuleBook>>} */
const books = new Map();
/** @type {import("./api").Options} */
let offered;
let rulesInFooter = "";

/** @param {import("./api").Options} options */
export function prepareRules(options) {
  offered = options;
}

/** @param {string} rules @returns {Promise<RuleBook>} */
export function ruleBook(rules) {
  const book = books.get(rules) ?? askServer("rule-book", null, { rules });
  books.set(rules, book);
  book.catch(() => books.delete(rules));
  return book;
}

/** @param {string} option @param {string} value */
export function valueInWords(option, value) {
  if (!offered.options[option].length) return value;
  return say(["true", "false"].includes(value) ? value : `option_${option}_${value}`);
}

/** @param {Record<string, string>} options @param {string} preset */
const changedFrom = (options, preset) =>
  Object.entries(options).filter(([name, value]) => offered.preset_options[preset][name] !== value);

/** @param {Record<string, string>} options */
export const presetWith = (options) =>
  offered.presets.find((preset) => !changedFrom(options, preset).length);

/** @param {RuleBook} book @returns the preset, or else each changed option; and then the house rules */
export function rulesInBrief({ options, house_rules, sentences }) {
  const preset = presetWith(options);
  const lines = preset
    ? [
        say("fact", {
          what: say("rules"),
          value: `${say(`preset_name_${preset}`)} · ${say(`preset_${preset}`)}`,
        }),
      ]
    : changedFrom(options, "standard").map(([name, value]) =>
        say("fact", { what: say(`option_${name}`), value: valueInWords(name, value) }),
      );
  return [
    ...lines,
    ...house_rules.map((name) => say("fact", { what: say("house_rule"), value: sentences[name] })),
  ];
}

/** @param {string} rules */
export async function showRules(rules) {
  if (rules === rulesInFooter) return;
  rulesInFooter = rules;
  const about = canSay(`preset_${rules}`)
    ? [say(`preset_name_${rules}`), say(`preset_${rules}`)]
    : [say("own_rules")];
  $("rules-in-force").textContent = [say("rules"), ...about].join(" · ");
  const book = await retrying(
    () => ruleBook(rules),
    $("rule-book"),
    () => rulesInFooter === rules,
  );
  const sentences = Object.entries(book?.sentences ?? {});
  $("rule-book").append(
    ...sentences.map(([id, text]) => make("li", { "data-rule": id, tabindex: -1 }, text)),
  );
}

/** @param {string[]} ids @returns a button that opens “How to play” at those rules */
export function linkToRules(ids) {
  const click = () => {
    $("how-to-play").setAttribute("open", "");
    const sentences = [...$("rule-book").querySelectorAll("li")];
    for (const each of sentences)
      each.classList.toggle("cited", ids.includes(each.dataset.rule ?? ""));
    const first = sentences.find((each) => each.classList.contains("cited"));
    (first ?? $("how-to-play")).scrollIntoView({ block: "center" });
    first?.focus();
  };
  return make("button", { class: "link", click }, say("see_the_rule"));
}
