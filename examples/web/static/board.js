// Draws a game from `wire.view`. It knows no rule: every piece stands for an action, and it is
// marked as legal where the server lists that action.

import { $, language, make, nameNode, phrase, say, show } from "./page.js";

const LOG_LINES = 300;

function piece(moves, action, look, label, ...children) {
  const isLegal = action in moves;
  return make("button", {
    class: `piece ${look}${isLegal ? " legal" : ""}`,
    "data-action": action,
    "aria-label": isLegal ? `${moves[action]}: ${label}` : label,
    tabindex: isLegal ? 0 : -1,
  }, ...children);
}

function tile(moves, { number, worms, place, depth }) {
  const action = `${place === "stack" ? "steal" : "take"} ${number}`;
  const node = place === "face_down"
    ? piece(moves, action, "tile down", say("face_down", { number }), number)
    : piece(moves, action, depth ? "tile covered" : "tile", `${number}, ${say("worms", { count: worms })}`,
      make("img", { src: `/pieces/tile/${number}/${worms}`, alt: "" }));
  node.dataset.tile = number;
  return node;
}

const dice = (moves, faces, look) => (faces.match(/(.)\1*/g) ?? []).map((same) =>
  piece(moves, `keep ${same[0]}`, `dice ${look(same[0])}`, `${same.length} × ${same[0]}`,
    ...[...same].map((face) => make("img", { src: `/pieces/die/${face}`, alt: "" }))));

function drawTray(game, moves, isNewThrow) {
  const { kept, thrown } = game.state;
  const unthrown = Array.from({ length: game.dice_left }, () => make("span", { class: "unthrown" }));
  const look = (face) => `${isNewThrow ? "thrown" : ""} ${kept.includes(face) ? "faded" : ""}`;
  $("dice").replaceChildren(...(thrown ? dice(moves, thrown, look) : unthrown));
  const total = say(game.has_worm ? "total" : "total_no_worm", { total: game.total });
  $("kept").replaceChildren(...dice({}, kept, () => ""), kept && total);

  // Of many tiles to take, the highest gets a button. The others are on the grill.
  const firstTake = Object.keys(moves).find((action) => action.startsWith("take"));
  const buttons = Object.keys(moves)
    .filter((action) => action === firstTake || !/^(take|keep)/.test(action))
    .map((action) => make("button", { "data-action": action }, moves[action]));
  const mustKeep = Object.keys(moves).length && !buttons.length;
  $("moves").replaceChildren(...buttons, mustKeep ? say("choose_dice") : "");
  $("tray").hidden = game.winners.length > 0;
}

function player(game, moves, seat, { notes = [], control = "" } = {}) {
  const isMarked = game.winners.length ? game.winners.includes(seat) : seat === game.state.player;
  const stack = game.tiles.filter((each) => each.seat === seat).sort((a, b) => b.depth - a.depth);
  return make("section", { class: isMarked ? "player marked" : "player" },
    make("h3", {}, nameNode(game.names[seat])),
    make("small", {}, [say("worms", { count: game.scores[seat] }), ...notes].join(" · ")),
    make("div", { class: "row" }, ...stack.map((each) => tile(moves, each))),
    control);
}

function status({ winners, names, scores, state }, moves) {
  if (!winners.length) {
    return phrase(Object.keys(moves).length ? "your_turn" : "their_turn", { name: nameNode(names[state.player]) });
  }
  const who = nameNode(new Intl.ListFormat(language).format(winners.map((seat) => names[seat])));
  const wasLevel = scores.filter((score) => score === scores[winners[0]]).length > winners.length;
  return phrase(wasLevel ? "won_by_tile" : "won_by", { names: who });
}

// `moves` maps the actions that this visitor may make to their labels.
export function drawBoard(game, { moves = {}, seats = [], happened = [] }) {
  const places = new Map([...document.querySelectorAll("[data-tile]")]
    .map((node) => [node.dataset.tile, node.getBoundingClientRect()]));
  $("status").replaceChildren(...status(game, moves));
  $("grill").replaceChildren(...game.tiles.map((each) =>
    each.place === "stack" ? make("span", { class: "gone" }) : tile(moves, each)));
  drawTray(game, moves, happened.at(-1)?.type === "rolled");
  $("players").replaceChildren(...game.names.map((_, seat) => player(game, moves, seat, seats[seat])));
  show("table");
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    for (const event of happened.filter((each) => each.tile)) animateTile(event, places.get(`${event.tile}`));
  }
}

function animateTile({ type, tile: number }, from) {
  const node = document.querySelector(`[data-tile="${number}"]`);
  const to = node.getBoundingClientRect();
  if (!from) return;
  const start = type === "flipped" ? "rotateY(180deg)" : `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
  node.animate({ transform: [start, "none"], zIndex: [1, 1] }, { duration: 450, easing: "ease-out" });
}

// Old lines stay, so a screen reader speaks only the new ones. It follows only if it was at its end.
export function addToLog(lines, { afresh }) {
  const log = $("log");
  const follows = afresh || log.scrollHeight - log.scrollTop - log.clientHeight < 8;
  if (afresh) log.replaceChildren();
  log.append(...lines.map((line) => make("div", {}, line)));
  if (!follows) return;
  while (log.children.length > LOG_LINES) log.firstChild.remove();
  log.scrollTop = log.scrollHeight;
}
