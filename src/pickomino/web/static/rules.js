// Says which rules are in force. The options and the rules' sentences come from the server.

import { $, make } from "./elements.js";
import { fillHowToPlay, openHowToPlay } from "./how-to-play.js";
import { canSay, say } from "./language.js";
import { retrying } from "./notices.js";
import { askServer } from "./server.js";

/** @typedef {import("./api").RuleBook} RuleBook */

/**
 * The rule books that have been asked for, by the text of their rules.
 * @type {Map<string, Promise<RuleBook>>}
 */
const books = new Map();
/** @type {import("./api").Options} */
let offered;
/** The text of the rules that `showRules` was last given. */
let shownRules = "";

/**
 * Store the presets and options that the server offers, for naming and comparing rule sets.
 * Call it before any rule set is described.
 * @param {import("./api").Options} options
 */
export function prepareRules(options) {
  offered = options;
}

/**
 * Return the options and sentences of a rule set. The server is asked once for each rule set.
 * @param {string} rules A rule set as text, such as "quick, steal=forced".
 * @returns {Promise<RuleBook>}
 */
export function ruleBook(rules) {
  const book = books.get(rules) ?? askServer("rule-book", null, { rules });
  books.set(rules, book);
  book.catch(() => books.delete(rules));
  return book;
}

/**
 * Return an option's value in the page's language. A value that is typed in is returned as it is.
 * @param {string} option
 * @param {string} value
 */
export function valueInWords(option, value) {
  if (!offered.options[option].length) return value;
  return say(["true", "false"].includes(value) ? value : `option_${option}_${value}`);
}

/**
 * Return the name and value of each option that differs from this preset.
 * @param {Record<string, string>} options
 * @param {string} preset
 */
const differencesFrom = (options, preset) =>
  Object.entries(options).filter(([name, value]) => offered.preset_options[preset][name] !== value);

/**
 * Return the name of the preset that has exactly these options, or undefined if none has.
 * @param {Record<string, string>} options
 */
export const presetWith = (options) =>
  offered.presets.find((preset) => differencesFrom(options, preset).length === 0);

/**
 * Return lines that sum up a rule set: its preset or else each option that is not standard, and
 * then each house rule.
 * @param {RuleBook} book
 */
export function rulesInBrief({ options, house_rules, sentences }) {
  const line = (/** @type {string} */ key, /** @type {string} */ value) =>
    say("fact", { what: say(key), value });
  const lines = [];
  const preset = presetWith(options);
  if (preset) {
    lines.push(line("rules", `${say(`preset_name_${preset}`)} · ${say(`preset_${preset}`)}`));
  } else {
    for (const [name, value] of differencesFrom(options, "standard")) {
      lines.push(line(`option_${name}`, valueInWords(name, value)));
    }
  }
  return [...lines, ...house_rules.map((name) => line("house_rule", sentences[name]))];
}

/**
 * Name this rule set in the footer, if the page has one, and list its rules in “How to play”.
 * @param {string} rules A rule set as text.
 */
export async function showRules(rules) {
  if (rules === shownRules) return;
  shownRules = rules;
  const isPreset = canSay(`preset_${rules}`);
  const about = isPreset
    ? [say(`preset_name_${rules}`), say(`preset_${rules}`)]
    : [say("own_rules")];
  document.getElementById("rules-in-force")?.replaceChildren([say("rules"), ...about].join(" · "));

  const book = await retrying(
    () => ruleBook(rules),
    $("rule-book"),
    () => shownRules === rules,
  );
  if (!book) return;
  const isStandard = presetWith(book.options) === "standard";
  // Under the standard options, the first line would say only that they are standard.
  const differences = rulesInBrief(book).slice(isStandard ? 1 : 0);
  fillHowToPlay(book.sentences, differences);
}

/**
 * Return a button that opens “How to play” with these rules highlighted.
 * @param {string[]} ruleIds
 */
export const linkToRules = (ruleIds) =>
  make("button", { class: "link", click: () => openHowToPlay(ruleIds) }, say("see_the_rule"));
