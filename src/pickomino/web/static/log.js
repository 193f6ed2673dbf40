// The log of a game, and the line under the players that says how the last turn ended.

import { diceInWords, smallDice } from "./dice.js";
import { $, make, nameNode } from "./elements.js";
import { asSentence, sayWithNodes } from "./language.js";

/** @typedef {import("../../wire/view").EventView} EventView */

const MOST_LINES = 600;
/** The events in the course of a turn. All others come at its end. */
const DICE_EVENTS = ["rolled", "kept", "rethrew"];
/** The events with which a turn's ending begins, unless a house rule has replaced them. */
const FIRST_ENDING_EVENTS = ["took", "stole", "busted"];

/**
 * The numbers of the turns of which the log has said that a bot played them for a person.
 * @type {Set<number>}
 */
const botTurnsInLog = new Set();

/**
 * Return a `<div>` that describes one game event, such as a throw or a steal, for a game log.
 * @param {EventView} event
 * @param {string[]} names The players' names, by seat.
 */
export function eventLine(event, names) {
  if (event.type === "rolled") {
    const values = { name: nameNode(names[event.player]), dice: smallDice(event.dice) };
    return make("div", { class: "step" }, ...sayWithNodes("throws", values));
  }
  if (event.type === "kept") {
    const dice = diceInWords(event.face, event.count);
    const values = { name: nameNode(names[event.player]), dice };
    return make("div", { class: "step" }, ...sayWithNodes("keeps", values));
  }
  if (event.type === "rethrew") return make("div", { class: "step rethrow" }, event.text);
  const isFromAHouseRule = event.type === "ruled" || event.type === "status_changed";
  return make("div", { class: isFromAHouseRule ? "ending house-rule" : "ending" }, event.text);
}

/**
 * Return a `<div>` with this text, styled as a log's news about people, such as who has joined.
 * @param {string} text
 */
export const newsLine = (text) => make("div", { class: "news" }, text);

/** Keep the log at its newest line when its size changes, as it does when a phone is turned. */
export function prepareLog() {
  const log = $("log");
  new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);
}

/**
 * Append lines to the log and scroll to them, unless the visitor has scrolled back to read.
 * @param {HTMLElement[]} lines
 */
export function appendToLog(lines) {
  if (!lines.length) return;
  const log = $("log");
  const wasAtItsEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  // The old lines are not drawn again, so that a screen reader speaks only the new ones.
  log.append(...lines);
  if (!wasAtItsEnd) return;
  while (log.children.length > MOST_LINES) log.firstChild?.remove();
  log.scrollTop = log.scrollHeight;
}

/**
 * Append a line for each event to the game log, and write how the last turn ended in `#last-turn`.
 * @param {EventView[]} events
 * @param {string[]} names The players' names, by seat.
 * @param {boolean} startsAfresh Whether to empty both elements first.
 * @param {import("./api").BotTurnView[]} botTurns The turns that a bot played for a person. Each
 *   gets one line that says so.
 */
export function addToLog(events, names, startsAfresh, botTurns) {
  if (startsAfresh) {
    botTurnsInLog.clear();
    $("log").replaceChildren();
    $("last-turn").replaceChildren();
  }
  const lines = [];
  for (const [index, event] of events.entries()) {
    const botTurn = botTurns.find((turn) => turn.first_event === index);
    if (botTurn && !botTurnsInLog.has(botTurn.turn)) {
      botTurnsInLog.add(botTurn.turn);
      lines.push(newsLine(botTurn.text));
    }
    lines.push(eventLine(event, names));
  }
  appendToLog(lines);
  const ending = lastEnding(events);
  if (ending.length)
    $("last-turn").textContent = ending.map(({ text }) => asSentence(text)).join(" ");
}

/**
 * Return the events that ended the last turn among these, or none if no turn ends among them.
 * The game's end and changes of status are left out, since the screen shows them elsewhere.
 * @param {EventView[]} events
 */
function lastEnding(events) {
  /** @type {EventView[]} */
  let ending = [];
  let isInsideAnEnding = false;
  for (const event of events) {
    if (DICE_EVENTS.includes(event.type)) {
      isInsideAnEnding = false;
    } else if (event.type !== "game_over" && event.type !== "status_changed") {
      if (!isInsideAnEnding || FIRST_ENDING_EVENTS.includes(event.type)) ending = [];
      ending.push(event);
      isInsideAnEnding = true;
    }
  }
  return ending;
}
