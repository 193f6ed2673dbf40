// A live game: making moves, hints, and what the host and the players can change.

import { askRoom, key, request } from "./api.js";
import { addToLog, drawBoard } from "./board.js";
import { aboutSeat } from "./lobby.js";
import { $, make, notify, percent, recall, remember, reported, say } from "./page.js";
import { showReview } from "./review.js";

let view = null;

export function drawPlay(next) {
  const hasMoved = next.is_backlog || next.game.ply !== view.game.ply;
  const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const needsDrawing = hasMoved || !isSame(next.seats, view.seats);
  view = next;
  const { game } = view;
  $("fast").checked = view.fast;
  if (!needsDrawing) return;

  drawBoard(game, {
    moves: view.is_your_turn ? game.labels : {},
    seats: view.seats.map((seat, number) => ({ notes: aboutSeat(seat), control: seatControl(seat, number) })),
    happened: view.is_backlog ? [] : game.events,
  });
  addToLog(game.events.map((event) => event.text), { afresh: view.is_backlog });
  const isOver = game.phase === "over";
  $("hints-switch").hidden = !view.hints;
  $("fast-switch").hidden = !view.is_host;
  $("rematch").hidden = !(isOver && view.is_host);
  if (hasMoved) showReview(isOver ? game.names : null).catch((error) => notify(error.message));
  focusOn(likeliestMove());
  showHints();
}

function seatControl(seat, number) {
  const mayTakeBack = seat.bot && seat.is_yours;
  const mayHandOver = !seat.bot && view.is_host && !seat.is_yours;
  if (!seat.is_person || view.game.phase === "over" || !(mayTakeBack || mayHandOver)) return "";
  const onclick = reported(() => askRoom(`seats/${number}/bot`, { bot: mayHandOver ? "expert" : null }));
  return make("button", { class: "link", onclick }, say(mayHandOver ? "hand_over" : "take_back"));
}

// A tile if there is one, or else the highest face, or else the first on offer.
function likeliestMove() {
  const actions = view.is_your_turn ? view.game.legal_actions : [];
  return actions.find((action) => /^(steal|take)/.test(action))
    ?? actions.findLast((action) => action.startsWith("keep")) ?? actions[0];
}

// Drawing drops the focus. One that the visitor has put elsewhere is left alone.
function focusOn(action) {
  const now = document.activeElement;
  if (now !== document.body && now !== $("status") && now.checkVisibility()) return;
  const node = document.querySelector(`#tray [data-action="${action}"]`);
  (node ?? $("status")).focus({ preventScroll: true });
}

async function showHints() {
  const { game } = view;
  $("hints").replaceChildren();
  $("hints").hidden = !(view.hints && $("show-hints").checked) || game.phase === "over";
  if ($("hints").hidden || !view.is_your_turn) return;
  const { version, hints } = await askRoom("hints").catch(() => ({}));
  if (version !== view.version) return; // Late or lost; the next move asks again.
  $("hints").replaceChildren(...hints.map(({ action, value }, rank) =>
    make("li", {}, say(rank ? "hint" : "best_hint", { move: game.labels[action], chance: percent(value) }))));
}

async function choose(action) {
  if (!view.is_your_turn && view.game.phase !== "over") {
    return notify(say(view.seats.some((seat) => seat.is_yours) ? "refused_not_your_turn" : "refused_not_seated"));
  }
  if (!view.game.legal_actions.includes(action)) return notify((await askRoom("ruling", null, { action })).text);
  await askRoom("action", { version: view.version, action }).catch((error) => {
    if (error.reason !== "stale_version") throw error; // Otherwise another tab was faster.
  });
}

export function preparePlay() {
  $("table").onclick = (event) => {
    const action = event.target.closest("[data-action]")?.dataset.action;
    // A double click's second half would land on whatever has been drawn there since.
    if (action && event.detail < 2 && $("stepper").hidden) reported(choose)(action);
  };
  $("table").onkeydown = (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // Or it would play a whole turn.
  };
  $("show-hints").checked = recall("show-hints") === "true";
  $("show-hints").onchange = () => (remember("show-hints", $("show-hints").checked), showHints());
  $("fast").onchange = reported(() => askRoom("pace", { fast: $("fast").checked }));
  $("rematch").onclick = reported(() => askRoom("start", {}));
  $("download").onclick = reported(async () => {
    const href = URL.createObjectURL(await (await request(`rooms/${key()}/record`)).blob());
    make("a", { href, download: "pickomino.txt" }).click();
  });
}

export const isPlaying = () =>
  !$("table").hidden && $("stepper").hidden && view.game.phase !== "over" && view.seats.some((seat) => seat.is_yours);
