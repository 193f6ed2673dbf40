// Dice and moves in words, the log, and the line that says how the last turn ended.

import { $, listed, make, nameNode, phrase, say } from "./page.js";

/** @typedef {import("../../wire/view").EventView} EventView */

const LOG_LINES = 300;

/** @param {string} face @param {number} count @returns words such as "two 3s" */
export const diceInWords = (face, count) => say(`dice_${face}`, { count, number: say(`number_${count}`) });
/** @param {string} faces @returns them in groups, such as ["11", "4", "WW"] */
export const byFace = (faces) => faces.match(/(.)\1*/g) ?? [];

/** @param {import("../../wire/view").View} game @returns each legal action's label, as in "Keep three worms" */
export function movesInWords({ labels, state: { thrown } }) {
  const moves = { ...labels };
  for (const same of byFace(thrown)) {
    const action = `keep ${same[0]}`, label = say("keep", { dice: diceInWords(same[0], same.length) });
    if (action in moves) moves[action] = label.charAt(0).toUpperCase() + label.slice(1);
  }
  return moves;
}

/** @param {EventView} event @param {string[]} names */
function line(event, names) {
  if (event.type === "kept") {
    return make("div", {}, ...phrase("keeps", {
      name: nameNode(names[event.player]), dice: diceInWords(event.face, event.count),
    }));
  }
  if (event.type !== "rolled") return make("div", { class: "ending" }, event.text);
  const label = listed(byFace(event.dice).map((same) => diceInWords(same[0], same.length)));
  const dice = make("span", { class: "throw", role: "img", "aria-label": label, title: label },
    ...[...event.dice].map((face) => make("img", { src: `pieces/die/${face}`, alt: "" })));
  return make("div", {}, ...phrase("throws", { name: nameNode(names[event.player]), dice }));
}

/** @param {HTMLElement[]} lines Old ones stay, so a screen reader speaks only the new ones. */
export function addLines(lines) {
  if (!lines.length) return;
  const log = $("log"), wasAtItsEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  log.append(...lines);
  if (!wasAtItsEnd) return;
  while (log.children.length > LOG_LINES) log.firstChild?.remove();
  log.scrollTop = log.scrollHeight;
}

/** @param {EventView[]} events @param {string[]} names @param {boolean} afresh */
export function addToLog(events, names, afresh) {
  if (afresh) for (const id of ["log", "last-turn"]) $(id).replaceChildren();
  addLines(events.map((event) => line(event, names)));
  for (const { type, text } of events) {
    if (["took", "stole", "busted"].includes(type)) $("last-turn").replaceChildren(`${text}.`);
    if (["returned", "flipped", "ruled"].includes(type)) $("last-turn").append(` ${text}.`);
  }
}
