// A live game: making moves, and knowing beforehand what they cost.

import { drawBoard, tilesMovedBy } from "./board.js";
import { moveLabels, withDicePictures } from "./dice.js";
import { $, inputById, isSame } from "./elements.js";
import { clearHints, showHints } from "./hints.js";
import { joinWithAnd, say } from "./language.js";
import { addToLog } from "./log.js";
import { notify, showingRefusals } from "./notices.js";
import { hideReview, showReview } from "./review.js";
import { linkToRules } from "./rules.js";
import { aboutSeat } from "./seats.js";
import { askTable, download } from "./server.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./api").TableView} TableView */
/** @typedef {import("../../wire/view").View} View */
/** @typedef {import("../../wire/view").EventView} EventView */

/** @type {{ view: TableView, game: View } | null} */
let now = null;
let clock = 0;

export const isPlaying = () =>
  now !== null &&
  now.game.phase !== "over" &&
  now.view.seats.some((seat) => seat.is_yours && seat.is_playing);

export function stopPlaying() {
  now = null;
  clearHints();
  hideReview();
  showClock(null);
  $("note").replaceChildren();
  $("rematch").hidden = true;
}

/** @param {TableView} view @param {View} game */
export function drawPlay(view, game) {
  const before = now;
  now = { view, game };
  showClock(view.seconds_left, view.is_paused);
  const hasMoved =
    view.is_backlog || !isSame([game.ply, game.phase], [before?.game.ply, before?.game.phase]);
  if (
    !hasMoved &&
    isSame([view.seats, view.is_your_turn], [before?.view.seats, before?.view.is_your_turn])
  )
    return;

  const focused = hasMoved ? null : document.activeElement?.getAttribute("data-action");
  drawBoard(game, {
    moves: view.is_your_turn ? moveLabels(game) : {},
    notes: view.seats.map(aboutSeat),
    happened: view.is_backlog ? [] : game.events,
    result: game.result,
    hasHouseRules: Boolean(game.state.rules.house_rules?.length),
  });
  drawStakes(view, game);
  addToLog(game.events, game.names, view.is_backlog);
  if (game.phase !== "over") hideReview();
  else if (hasMoved)
    showReview(
      () => askTable("review"),
      view.seats.flatMap((seat, n) => (seat.is_yours ? [n] : [])),
    );
  if (focused) focusOn(focused);
  const hasStarted =
    game.phase !== "over" &&
    (!before || before.game.phase === "over" || game.ply < before.game.ply);
  if (hasStarted && !isTypingAName()) {
    // From the lobby to the board, so that Enter rolls.
    focusOn(null);
    scrollTo(0, 0);
  }
  adviseAndFocus();
}

/** @param {number | null} seconds */
function showClock(seconds, isPaused = false) {
  clearInterval(clock);
  $("clock").textContent = "";
  if (seconds === null) return;
  const end = performance.now() + 1000 * seconds;
  const draw = () => {
    const left = Math.max(Math.ceil((end - performance.now()) / 1000), 0);
    $("clock").textContent = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
  };
  if (!isPaused) clock = setInterval(draw, 250);
  draw();
}

/** @param {EventView[]} events */
const winnersAfter = (events) =>
  events.flatMap((event) => (event.type === "game_over" ? event.winners : []));

/** @param {TableView} view @param {View} game Why a bust is one and what it costs, and which move ends the game. */
function drawStakes({ endings }, { names, labels }) {
  const bust = endings.bust ?? [],
    said = [];
  for (const event of bust) {
    if (event.type === "busted") said.push(say(`bust_${event.reason}`));
    if (event.type === "returned" || event.type === "flipped")
      said.push(say(`cost_${event.type}`, { tile: event.tile }));
    if (event.type === "ruled") said.push(`${event.text}.`);
  }
  if (said.length === 1) said.push(say("cost_nothing"));
  for (const tile of bust.flatMap(tilesMovedBy))
    $("table").querySelector(`[data-tile="${tile}"]`)?.classList.add("at-stake");
  for (const [action, events] of Object.entries(endings)) {
    const winners = winnersAfter(events).map((seat) => names[seat]);
    if (winners.length)
      said.push(say("ends_the_game", { move: labels[action], names: joinWithAnd(winners) }));
  }
  $("note").textContent = said.join(" ");
}

// With hints on and a choice to make, Enter does nothing until they are here. Then it makes the starred move.
async function adviseAndFocus() {
  clearHints();
  if (!now) return;
  const { view, game } = now;
  const wantsHints = view.is_your_turn && view.hints && inputById("show-hints").checked;
  const mustWait = !view.is_your_turn || (wantsHints && game.legal_actions.length > 1);
  if (isFocusFree()) focusOn(mustWait ? null : likeliestMove(view, game));
  const best = wantsHints && (await showHints(moveLabels(game)));
  if (best && isFocusFree()) focusOn(best);
}

/** @param {TableView} view @param {View} game A tile, or else the highest face. Never one that loses at once. */
function likeliestMove({ endings }, { legal_actions, state }) {
  const actions = legal_actions.filter((action) => {
    const winners = winnersAfter(endings[action] ?? []);
    return !winners.length || winners.includes(state.player);
  });
  return (
    actions.find((action) => /^(steal|take)/.test(action)) ??
    actions.filter((action) => action.startsWith("keep")).at(-1) ??
    actions[0] ??
    legal_actions[0]
  );
}

const isTypingAName = () => document.activeElement === $("name") && inputById("name").value !== "";

// Drawing drops the focus. One that the visitor has put elsewhere is left alone.
function isFocusFree() {
  const node = document.activeElement;
  return !node || node === document.body || node === $("status") || !node.getClientRects().length;
}

/** @param {string | null} action */
function focusOn(action) {
  const find = (/** @type {string} */ where) =>
    $("table").querySelector(`${where}[data-action="${action}"]`);
  const node = find("#moves ") ?? find(".legal");
  (node instanceof HTMLElement ? node : $("status")).focus({ preventScroll: true });
}

/** @param {string} action */
async function choose(action) {
  if (!now || now.game.phase === "over") return;
  const { view, game } = now;
  if (!view.is_your_turn) return notify(say(isPlaying() ? "not_your_turn" : "watching"));
  if (!game.legal_actions.includes(action)) {
    /** @type {import("./api").Ruling} */
    const { verdict, rules } = await askTable("ruling", null, { action });
    const isAboutDice = action.startsWith("keep") || game.state.thrown; // Otherwise, W may be someone's name.
    return notify(
      ...(isAboutDice ? withDicePictures(verdict) : [verdict]),
      " ",
      linkToRules(rules),
    );
  }
  await askTable("action", { version: view.version, action }).catch((error) => {
    if (error.reason !== "stale_version") throw error; // Otherwise the game has moved, for all to see.
  });
}

export function preparePlay() {
  $("table").onclick = ({ target }) => {
    const action =
      target instanceof Element && target.closest("[data-action]")?.getAttribute("data-action");
    if (action) showingRefusals(() => choose(action));
  };
  const hints = inputById("show-hints");
  hints.checked = recall("show-hints") !== "false";
  hints.onchange = () => {
    remember("show-hints", hints.checked);
    if (hints.checked) hints.blur(); // So that the focus goes to the starred move.
    adviseAndFocus();
  };
  $("download").onclick = () => download("record");
}
