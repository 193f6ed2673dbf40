// Shows the referee's ruling on the analysis board, with the rules that would decide otherwise.

import { withDicePictures } from "./dice.js";
import { $, make } from "./elements.js";
import { say } from "./language.js";
import { valueInWords } from "./rules.js";

/** @typedef {import("./api").BoardRuling} BoardRuling */

/**
 * Return words for a setting such as "steal=never", as the form for the rules has them.
 * @param {string} setting
 */
function settingInWords(setting) {
  const [option, value] = setting.split("=");
  return say("fact", { what: say(`option_${option}`), value: valueInWords(option, value) });
}

/**
 * Return a preset's name as a translated label, such as "Rules: Quick".
 * @param {string} preset
 */
const presetInWords = (preset) =>
  say("fact", { what: say("rules"), value: say(`preset_name_${preset}`) });

/**
 * Show the referee's verdict on a move in the panel `#ruling`, and move the focus there.
 * The panel lists the rules cited, and a button for each preset or option that would rule
 * otherwise.
 * @param {BoardRuling} ruling
 * @param {(position: string) => void} openPosition Is called on a click on such a button, with the
 *   text of the same position under those rules.
 */
export function showRuling(ruling, openPosition) {
  const focusBefore = document.activeElement;
  function close() {
    hideRuling();
    if (focusBefore instanceof HTMLElement) focusBefore.focus({ preventScroll: true });
  }
  const otherRulings = [
    ...ruling.presets.map((other) => ({ ...other, words: presetInWords(other.name) })),
    ...ruling.options.map((other) => ({ ...other, words: settingInWords(other.name) })),
  ].map(({ words, position, verdict_parts }) =>
    make(
      "li",
      {},
      make("button", { class: "link", click: () => openPosition(position) }, words),
      make("small", {}, ...withDicePictures(verdict_parts)),
    ),
  );
  const rules = Object.entries(ruling.sentences).map(([id, sentence]) =>
    make("li", {}, make("b", {}, id), " ", sentence),
  );
  const closeButton = { class: "close", "aria-label": say("dismiss"), click: close };
  $("ruling").replaceChildren(
    make(
      "div",
      { class: "spread" },
      make("h2", {}, say("referee")),
      make("button", closeButton, "×"),
    ),
    make(
      "p",
      { class: ruling.legal ? "verdict right" : "verdict wrong" },
      ...withDicePictures(ruling.verdict_parts),
    ),
    make("ul", { class: "cited-rules" }, ...rules),
    otherRulings.length
      ? make("h3", {}, say("rule_otherwise"))
      : make("small", {}, say("none_rule_otherwise")),
    make("ul", { class: "other-rulings" }, ...otherRulings),
  );
  $("ruling").onkeydown = ({ key }) => void (key === "Escape" && close());
  $("ruling").hidden = false;
  $("ruling").scrollTop = 0;
  $("ruling").focus();
}

export function hideRuling() {
  $("ruling").hidden = true;
}
