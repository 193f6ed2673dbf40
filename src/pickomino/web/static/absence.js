// Tells players about absences: that the mover keeps them waiting and what they can do about it,
// and that a bot has played their own turns while they were gone.

import { countDown, minutesAndSeconds } from "./clock.js";
import { $, isSame, make, nameNode } from "./elements.js";
import { say, sayWithNodes } from "./language.js";
import { handOverButton, isRunning, moverSeat, ownSeats } from "./seats.js";
import { tableKey } from "./server.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./api").TableView} TableView */

let countdownTimer = 0;
/**
 * What the line about the mover was last drawn from.
 * @type {unknown}
 */
let drawnFrom = null;
/**
 * The view that the messages were last drawn from, or null if the game screen is not in use.
 * @type {TableView | null}
 */
let latestView = null;
/**
 * The table's finished games, oldest first.
 * @type {import("./api").Listed[]}
 */
let finishedGames = [];

/**
 * Return the number of the table's running game, or else of its last one.
 * @param {TableView} view
 */
const currentGameNumber = (view) => view.games_finished + Number(isRunning(view));

/**
 * Remember that this visitor has moved in the current game, and so has seen what they missed before.
 * @param {TableView} view
 */
export function noteOwnMove(view) {
  remember(`last-game-played.${tableKey()}`, `${currentGameNumber(view)}`);
  drawMissedTurns();
}

/**
 * Store the table's finished games, and tell this visitor of turns that they missed in them.
 * @param {import("./api").Listed[]} games
 */
export function noteFinishedGames(games) {
  finishedGames = games;
  drawMissedTurns();
}

/**
 * Return a sentence for each of this visitor's seats whose last turns in an earlier game a bot
 * played, unless the visitor has moved since. Only the latest such game is named.
 * @param {TableView} view
 */
function earlierMissedTurnsInWords(view) {
  const lastPlayed = Number(recall(`last-game-played.${tableKey()}`) ?? 0);
  const games = finishedGames.filter(
    ({ number }) => lastPlayed <= number && number < currentGameNumber(view),
  );
  return ownSeats(view).flatMap(({ name }) =>
    games
      .flatMap(({ number, names, result, missed_turns }) => {
        const player = names.indexOf(name);
        const hasGivenUp = result?.resigned === player || result?.forfeited.includes(player);
        const count = hasGivenUp ? 0 : missed_turns[player];
        return count ? [say("missed_turns_in_game", { name, count, number })] : [];
      })
      .slice(-1),
  );
}

/**
 * Return a sentence for each of this visitor's seats whose latest turns a bot has played.
 * @param {TableView} view
 */
export function missedTurnsInWords(view) {
  return ownSeats(view)
    .filter((seat) => seat.missed_turns > 0 && !seat.has_resigned)
    .map((seat) => say("missed_turns", { name: seat.name, count: seat.missed_turns }));
}

/**
 * Write on the game screen how many of this visitor's turns a bot has played.
 * Also say so if the player whose turn it is has closed their page or has long not moved.
 * @param {TableView | null} view With null, both messages are removed.
 */
export function drawAbsences(view) {
  latestView = view;
  drawMissedTurns();
  drawMissingMover(view);
}

/** Write on the game screen which of this visitor's turns a bot has played since they last moved. */
function drawMissedTurns() {
  const view = latestView;
  const sentences = view ? [...earlierMissedTurnsInWords(view), ...missedTurnsInWords(view)] : [];
  const missed = sentences.join(" ");
  // The first of these is under the dice. After the game it is hidden, and the second is shown.
  for (const id of ["missed-turns", "missed-final-turns"]) {
    if ($(id).textContent !== missed) $(id).textContent = missed;
  }
}

/**
 * If the mover's page is closed or they have long not moved, say so in place of the move buttons.
 * Offer to let a bot play for them, or count down to the time when that is allowed.
 * @param {TableView | null} view
 */
function drawMissingMover(view) {
  const line = $("missing-mover");
  const mover = view && moverSeat(view);
  const secondsToWait = view?.seconds_until_hand_over ?? null;
  // Drawing the same button again would take the focus from it, and could swallow a click.
  const facts = [mover, secondsToWait === 0];
  if (mover?.may_hand_over && isSame(facts, drawnFrom)) return;
  drawnFrom = facts;
  clearInterval(countdownTimer);
  line.replaceChildren();
  if (!mover || mover.is_yours || secondsToWait === null) return;
  if (mover.is_present && secondsToWait > 0) return;

  const absence = mover.is_away ? "mover_is_away" : "mover_is_not_connected";
  const words = mover.is_present ? "mover_is_idle" : absence;
  const text = make("span", {}, ...sayWithNodes(words, { name: nameNode(mover.name) }), " ");
  line.append(text);
  if (mover.may_hand_over) {
    line.append(handOverButton(mover));
  } else if (secondsToWait > 0) {
    const time = make("span", { role: "timer" });
    text.append(...sayWithNodes("hand_over_in", { time }));
    countdownTimer = countDown(secondsToWait, (seconds) => {
      time.textContent = minutesAndSeconds(seconds);
    });
  }
}
