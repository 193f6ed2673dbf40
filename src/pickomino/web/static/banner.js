// The banner at the top of the page, which says what keeps this visitor from playing for as long
// as it holds, and the news of who came and went.

import { missedTurnsInWords } from "./absence.js";
import { $, make, nameNode } from "./elements.js";
import { say, sayWithNodes } from "./language.js";
import { focusOnJoinForm } from "./lobby.js";
import { appendToLog, newsLine } from "./log.js";
import { notify } from "./notices.js";
import { isRunning, moverSeat, ownSeats, returnButton, takeBackButton } from "./seats.js";
import { tableKey } from "./server.js";

/** @typedef {import("./api").TableView} TableView */
/** @typedef {import("./elements.js").Child} Child */

/** The kinds of news that get a notice if they are about this visitor. */
const ANNOUNCED_NEWS = ["removed", "replaced", "timed_out", "new_host"];

let wasRemoved = false;
/**
 * The version of the table up to which the news has been told, or null before the first view.
 * @type {number | null}
 */
let newsToldUpTo = null;

/**
 * Append the table's news since the last call, such as who joined or left, to the game log.
 * If this visitor was removed, replaced, timed out or made the host, show a floating notice too.
 * @param {TableView} view
 */
export function tellNews(view) {
  const fresh = view.news.filter((news) => news.version > (newsToldUpTo ?? Infinity));
  newsToldUpTo = view.version;
  // The log says for itself when a bot plays a turn because time ran out.
  const forTheLog = fresh.filter((news) => news.type !== "timed_out");
  appendToLog(forTheLog.map((news) => newsLine(news.text)));
  const own = fresh.filter((news) => news.is_yours && ANNOUNCED_NEWS.includes(news.type)).at(-1);
  if (own) notify(own.text);
}

/**
 * Return the banner's content for a visitor who has a seat but is not playing it, or else [].
 * It says that a bot plays for them, with a button to take the seat back, or that they are seated
 * for the next game.
 * @param {TableView} view
 * @returns {Child[]}
 */
function wordsForTheSeated(view) {
  const seats = ownSeats(view);
  const handedOver = seats.find((seat) => seat.bot && !seat.has_resigned);
  if (handedOver) {
    const name = nameNode(handedOver.name);
    return [
      make("span", {}, ...sayWithNodes("bot_plays_for", { name })),
      takeBackButton(handedOver),
    ];
  }
  if (isRunning(view) && !seats.some((seat) => seat.is_playing)) return [say("seated_for_next")];
  return [];
}

/**
 * Return the banner's texts and buttons for a visitor who has no seat.
 * They say whether the visitor was removed, and that the table is full or else, if it has a game,
 * that they are watching and can join the next one.
 * @param {TableView} view
 * @returns {Child[]}
 */
function wordsForAWatcher(view) {
  /** @type {Child[]} */
  const parts = wasRemoved ? [say("you_were_removed")] : [];
  if (!view.free_seats) {
    parts.push(say("watching_full"));
  } else if (view.game) {
    const join = make("button", { class: "link", click: focusOnJoinForm }, say("join_next"));
    parts.push(say("watching"), join);
  }
  return parts;
}

/**
 * Show these parts in the banner with spaces between them, or hide it if there are none.
 * @param {Child[]} parts
 * @param {boolean} isPinned Whether the banner stays in view while the page is scrolled.
 */
function fillBanner(parts, isPinned = false) {
  $("standing").classList.toggle("pinned", isPinned);
  const content = make("span", {}, ...parts.flatMap((part) => [part, " "]));
  // Putting in the same again would take the focus from its buttons, and be read out again.
  if (!content.isEqualNode($("standing").firstChild)) $("standing").replaceChildren(content);
  $("standing").hidden = parts.length === 0;
}

/**
 * Redraw the banner at the top of the page, which says why this visitor is not playing.
 * It shows the table's fault, or that they are watching, waiting or replaced by a bot, and a button
 * for each seat to which they may return. With nothing to say, it is hidden.
 * @param {TableView} view
 */
export function drawBanner(view) {
  for (const news of view.news) {
    if (news.is_yours) wasRemoved = news.type === "removed";
  }
  let parts;
  if (view.fault) parts = [view.fault];
  else if (ownSeats(view).length) parts = wordsForTheSeated(view);
  else parts = wordsForAWatcher(view);
  fillBanner([...parts, ...view.seats.filter((seat) => seat.may_return).map(returnButton)]);
}

/**
 * Draw the banner over the replay of an earlier game: the way back, whether it is this visitor's
 * turn, and whether a bot has played for them. With either of those, it stays in view.
 * @param {TableView | null} view It is null until the table has answered.
 */
export function drawBannerOverReplay(view) {
  /** @type {Child[]} */
  const parts = [make("a", { href: `./#${tableKey()}` }, say("back_to_table"))];
  const mover = view && moverSeat(view);
  if (view?.is_your_turn && mover) {
    parts.push(make("b", {}, ...sayWithNodes("your_turn", { name: nameNode(mover.name) })));
  }
  if (view) parts.push(...missedTurnsInWords(view));
  fillBanner(parts, parts.length > 1);
}

/** Hide the banner at the top of the page, and forget which of the table's news has been shown. */
export function clearBanner() {
  wasRemoved = false;
  newsToldUpTo = null;
  fillBanner([]);
}
