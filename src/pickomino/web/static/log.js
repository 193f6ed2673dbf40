// Dice and moves in words, the log, and the line that says how the last turn ended.

import { $, listed, make, nameNode, phrase, say } from "./page.js";

/** @typedef {import("../../wire/view").EventView} EventView */

const LOG_LINES = 300;

// Lines wrap anew when a phone is turned, and the log would stop following the game.
new ResizeObserver(() => ($("log").scrollTop = $("log").scrollHeight)).observe($("log"));

/** @param {string} face @param {number} count @returns words such as "two 3s" */
export const diceInWords = (face, count) =>
  say(`dice_${face}`, { count, number: say(`number_${count}`) });
/** @param {string} faces @returns them in groups, such as ["11", "4", "WW"] */
export const byFace = (faces) => faces.match(/(.)\1*/g) ?? [];

/** @param {import("../../wire/view").View} game @returns each legal action's label, as in "Keep three worms" */
export function movesInWords({ labels, rethrows_left, state: { thrown } }) {
  const moves = { ...labels };
  if (thrown && "roll" in moves) moves.roll = say("rethrow", { count: rethrows_left });
  for (const same of byFace(thrown)) {
    const action = `keep ${same[0]}`,
      label = say("keep", { dice: diceInWords(same[0], same.length) });
    if (action in moves) moves[action] = label.charAt(0).toUpperCase() + label.slice(1);
  }
  return moves;
}

/** @param {EventView} event @param {string[]} names */
function line(event, names) {
  if (event.type === "kept") {
    return make(
      "div",
      {},
      ...phrase("keeps", {
        name: nameNode(names[event.player]),
        dice: diceInWords(event.face, event.count),
      }),
    );
  }
  if (event.type !== "rolled") return make("div", { class: "ending" }, event.text);
  return make(
    "div",
    {},
    ...phrase("throws", { name: nameNode(names[event.player]), dice: smallDice(event.dice) }),
  );
}

/** @param {string} faces */
function smallDice(faces) {
  const label = listed(byFace(faces).map((same) => diceInWords(same[0], same.length)));
  return make(
    "span",
    { class: "throw", role: "img", "aria-label": label, title: label },
    ...[...faces].map((face) => make("img", { src: `pieces/die/${face}`, alt: "" })),
  );
}

/** @param {string} text Dice that it writes with a W, as in 235W, become pictures. */
export const withDice = (text) =>
  text.split(/\b([1-5]*W+)\b/).map((part, index) => (index % 2 ? smallDice(part) : part));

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
