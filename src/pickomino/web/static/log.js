// Dice and moves in words, the log, and the line that says how the last turn ended.

import { diceInWords, smallDice } from "./dice.js";
import { $, make, nameNode } from "./elements.js";
import { sayWithNodes } from "./language.js";

/** @typedef {import("../../wire/view").EventView} EventView */

const LOG_LINES = 300;

// Lines wrap anew when a phone is turned, and the log would stop following the game.
new ResizeObserver(() => ($("log").scrollTop = $("log").scrollHeight)).observe($("log"));

/** @param {EventView} event @param {string[]} names */
function line(event, names) {
  if (event.type === "kept") {
    return make(
      "div",
      {},
      ...sayWithNodes("keeps", {
        name: nameNode(names[event.player]),
        dice: diceInWords(event.face, event.count),
      }),
    );
  }
  if (event.type !== "rolled") return make("div", { class: "ending" }, event.text);
  return make(
    "div",
    {},
    ...sayWithNodes("throws", { name: nameNode(names[event.player]), dice: smallDice(event.dice) }),
  );
}

/** @param {HTMLElement[]} lines Old ones stay, so a screen reader speaks only the new ones. */
export function addLines(lines) {
  if (!lines.length) return;
  const log = $("log"),
    wasAtItsEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  log.append(...lines);
  if (!wasAtItsEnd) return;
  while (log.children.length > LOG_LINES) log.firstChild?.remove();
  log.scrollTop = log.scrollHeight;
}

/** @param {EventView[]} events @param {string[]} names @param {boolean} afresh */
export function addToLog(events, names, afresh) {
  if (afresh) for (const id of ["log", "last-turn"]) $(id).replaceChildren();
  addLines(events.map((event) => line(event, names)));
  let isEnding = false; // A house rule may end a turn with any event, and add its own after that.
  for (const { type, text } of events.filter((event) => event.type !== "game_over")) {
    const goesOn = isEnding && !["took", "stole", "busted"].includes(type);
    isEnding = type !== "rolled" && type !== "kept";
    if (goesOn && isEnding) $("last-turn").append(` ${text}.`);
    else if (isEnding) $("last-turn").replaceChildren(`${text}.`);
  }
}
