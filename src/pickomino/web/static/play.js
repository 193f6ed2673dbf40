// The game screen of a table. It draws each new view, and sends the moves that the visitor chooses.

import { drawAbsences, noteOwnMove } from "./absence.js";
import { drawPosition } from "./board.js";
import { drawClock } from "./clock.js";
import { askToConfirm, cancelConfirmation } from "./dialogs.js";
import { withDicePictures } from "./dice.js";
import { $, inputById, isSame, make, nameNode } from "./elements.js";
import { clearHints, showHints } from "./hints.js";
import { say, sayWithNodes } from "./language.js";
import { isTypingAName } from "./lobby.js";
import { addToLog } from "./log.js";
import {
  canAvoidABust,
  costOfABust,
  drawMoveButtons,
  drawStakes,
  gameEndingMoves,
  labelsAtTheTable,
  likeliestMove,
} from "./moves.js";
import { asRefusal, notify, showingRefusals } from "./notices.js";
import { outcomeText, ranking } from "./results.js";
import { hideReview, showReview } from "./review.js";
import { linkToRules } from "./rules.js";
import { isRunning, notesOnSeat, ownSeats } from "./seats.js";
import { askTable, downloadFromTable, tableKey } from "./server.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./api").TableView} TableView */
/** @typedef {import("../../wire/view").View} View */

/**
 * The table and its game as they were last drawn, or null if the game screen is not in use.
 * @type {{ view: TableView, game: View } | null}
 */
let shown = null;
let isConfirmingABust = false;

/** Return whether this visitor has a seat in the game on the screen, and that game is not over. */
export const isPlaying = () =>
  shown !== null && isRunning(shown.view) && ownSeats(shown.view).some((seat) => seat.is_playing);

/** Forget the game on the screen, and stop its clock, its hints and its review. */
export function clearPlay() {
  shown = null;
  cancelConfirmation();
  clearHints();
  hideReview();
  drawClock(null);
  drawAbsences(null);
  $("moves").replaceChildren();
  $("note").replaceChildren();
  $("result").hidden = true;
}

/**
 * Redraw the game screen from a new view of the table: board, move buttons, clock, log and result.
 * Then refresh the hints and the focus. If neither the game nor the seats have changed, update only
 * the clock and the messages about absent players.
 * @param {TableView} view
 * @param {View} game The view's game.
 */
export function drawPlay(view, game) {
  const before = shown;
  shown = { view, game };
  drawClock(view);
  drawAbsences(view);
  const hasMoved =
    view.is_backlog || game.ply !== before?.game.ply || game.phase !== before.game.phase;
  const haveSeatsChanged =
    !isSame(view.seats, before?.view.seats) || view.is_your_turn !== before?.view.is_your_turn;
  // Drawing again for nothing would cut animations short, and could swallow a click.
  if (!hasMoved && !haveSeatsChanged) return;

  const focusedAction = hasMoved ? null : document.activeElement?.getAttribute("data-action");
  const moves = view.is_your_turn ? labelsAtTheTable(game) : {};
  if (isConfirmingABust && (hasMoved || !view.is_your_turn)) cancelConfirmation();
  drawHeadline(view, game);
  drawPosition($("board"), game, {
    moves,
    notes: view.seats.map(notesOnSeat),
    happened: view.is_backlog ? [] : game.events,
  });
  drawMoveButtons(game, moves);
  drawStakes(view, game);
  addToLog(game.events, game.names, view.is_backlog, view.bot_turns);
  if (hasMoved) drawResult(view, game);

  if (focusedAction) focusOnMove(focusedAction);
  const hasJustStarted =
    isRunning(view) && (!before || !isRunning(before.view) || game.ply < before.game.ply);
  const hasJustEnded = !isRunning(view) && before !== null && isRunning(before.view);
  if (hasJustStarted && !isTypingAName()) focusOnMove(null); // It then goes on to Roll.
  if ((hasJustStarted || hasJustEnded) && !isTypingAName()) scrollTo(0, 0);
  refreshHintsAndFocus();
}

/**
 * Say above the board whose turn it is, or how the game ended.
 * @param {TableView} view
 * @param {View} game
 */
function drawHeadline(view, game) {
  const name = nameNode(game.names[game.state.player]);
  const words = game.result
    ? [outcomeText(game.result)]
    : sayWithNodes(view.is_your_turn ? "your_turn" : "their_turn", { name });
  $("status").replaceChildren(...words);
  $("headline").classList.toggle("your-turn", view.is_your_turn);
  $("headline").classList.toggle("over", game.result !== null);
}

/**
 * Show the players' ranking and fetch the game's review if the game is over, or else hide both.
 * @param {TableView} view
 * @param {View} game
 */
function drawResult(view, game) {
  $("result").hidden = !game.result;
  if (!game.result) {
    hideReview();
    return;
  }
  $("places").replaceChildren(ranking(game.result, game.names));
  const ownPlayers = ownSeats(view).map((seat) => view.seats.indexOf(seat));
  const replayAddress = `./?game=${view.games_finished}#${tableKey()}`;
  showReview(() => askTable("review"), ownPlayers, replayAddress);
}

/**
 * Fetch the hints if the visitor wants them, and put the focus on the move that Enter should make:
 * the starred move if there are hints, and otherwise the likeliest.
 */
async function refreshHintsAndFocus() {
  clearHints();
  if (!shown) return;
  const { view, game } = shown;
  const wantsHints = view.is_your_turn && view.hints && inputById("show-hints").checked;
  // Until the hints are here, Enter must not make a move that they would advise against.
  const mustWait = !view.is_your_turn || (wantsHints && game.legal_actions.length > 1);
  if (mayMoveTheFocus()) focusOnMove(mustWait ? null : likeliestMove(view, game));
  if (!wantsHints) return;
  const best = await showHints(labelsAtTheTable(game));
  if (best && mayMoveTheFocus()) focusOnMove(best);
}

/** Return whether the keyboard focus is on nothing, on the headline or on a hidden element. */
function mayMoveTheFocus() {
  const node = document.activeElement;
  if (!node || node === document.body || node === $("status")) return true;
  const isHidden = node.getClientRects().length === 0;
  return isHidden;
}

/**
 * Put the focus on the button or piece for this action, or on the headline if there is none.
 * @param {string | null} action
 */
function focusOnMove(action) {
  const selector = `[data-action="${action}"]`;
  const node = $("moves").querySelector(selector) ?? $("board").querySelector(`.legal${selector}`);
  (node instanceof HTMLElement ? node : $("status")).focus({ preventScroll: true });
}

/**
 * Send the move that the visitor has clicked to the server, or show why it cannot be made.
 * A bust that could be avoided is sent only after the visitor has confirmed it.
 * @param {string} action
 */
async function chooseMove(action) {
  if (!shown || !isRunning(shown.view)) return;
  const { view, game } = shown;
  if (!view.is_your_turn) return notify(say(isPlaying() ? "not_your_turn" : "watching"));
  if (!game.legal_actions.includes(action)) return explainIllegalMove(action);
  if (action === "bust" && canAvoidABust(game) && !(await confirmBust(view, game))) return;
  try {
    await askTable("action", { version: view.version, action });
    noteOwnMove(view);
  } catch (error) {
    // If the game has moved on, the screen shows that, and there is nothing more to say.
    if (asRefusal(error).reason !== "stale_version") throw error;
  }
}

/**
 * Ask whether the visitor really wants to bust, saying what it costs, and return their answer.
 * @param {TableView} view
 * @param {View} game
 */
async function confirmBust(view, game) {
  isConfirmingABust = true;
  const sentences = [
    say("confirm_bust"),
    ...costOfABust(view, false),
    ...gameEndingMoves(view, game, ["bust"]),
  ];
  const isConfirmed = await askToConfirm(say("give_up_turn"), make("p", {}, sentences.join(" ")));
  isConfirmingABust = false;
  return isConfirmed;
}

/**
 * Show the referee's ruling on an illegal move as a notice, with a link to the rules it cites.
 * @param {string} action
 */
async function explainIllegalMove(action) {
  /** @type {import("./api").Ruling} */
  const ruling = await askTable("ruling", null, { action });
  notify(...withDicePictures(ruling.verdict_parts), " ", linkToRules(ruling.rules));
}

/** Attach the handlers for clicks on the game's board, the hints switch and the download link. */
export function preparePlay() {
  $("board").onclick = ({ target }) => {
    if (!(target instanceof Element)) return;
    const action = target.closest("[data-action]")?.getAttribute("data-action");
    if (action) showingRefusals(() => chooseMove(action));
  };
  const hints = inputById("show-hints");
  hints.checked = recall("show-hints") !== "false";
  hints.onchange = () => {
    remember("show-hints", hints.checked);
    if (hints.checked) hints.blur(); // This lets the focus go to the starred move.
    refreshHintsAndFocus();
  };
  $("download").onclick = () => downloadFromTable("record");
}
