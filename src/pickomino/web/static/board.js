// Draws a game from `wire.view`. It knows no rule: every piece stands for an action, and it is
// marked as legal where the server lists that action.

import { diceInWords, groupByFace } from "./dice.js";
import { $, make, nameNode } from "./elements.js";
import { say, sayWithNodes } from "./language.js";
import { verdict } from "./results.js";

/** @typedef {import("../../wire/view").View} View */
/** @typedef {import("../../wire/view").EventView} EventView */
/** @typedef {import("../../wire/view").TileView} TileView */
/**
 * @typedef {Pick<View, "names" | "scores" | "winners" | "tiles" | "total" | "has_worm" | "dice_left">
 *   & { state: Pick<View["state"], "player" | "kept" | "thrown"> }} Position
 */
/** @typedef {Record<string, string> | null} Moves This visitor's actions and their labels; null in a picture. */

/** @param {Moves} moves @param {string} action @param {string} look @param {string} label @param {(Node | string)[]} children */
export function piece(moves, action, look, label, ...children) {
  if (!moves)
    return make("span", { class: `piece ${look}`, role: "img", "aria-label": label }, ...children);
  const isLegal = action in moves;
  const move = action.startsWith("keep") ? moves[action] : `${moves[action]}: ${label}`; // A keep names its dice.
  return make(
    "button",
    {
      class: `piece ${look}${isLegal ? " legal" : ""}`,
      "data-action": action,
      "aria-label": isLegal ? move : label,
      tabindex: isLegal ? 0 : -1,
    },
    ...children,
  );
}

/** @param {Moves} moves @param {TileView} tile */
export function tilePiece(moves, { number, worms, place, depth }) {
  const action = `${place === "stack" ? "steal" : "take"} ${number}`;
  const label = `${number}, ${say("worms", { count: worms })}`;
  const node =
    place === "face_down"
      ? piece(moves, action, "tile down", say("face_down", { number }), `${number}`)
      : depth
        ? piece(moves, action, "tile covered", label, `${number}`)
        : piece(
            moves,
            action,
            "tile",
            label,
            make("img", { src: `pieces/tile/${number}/${worms}`, alt: "" }),
          );
  if (moves) node.dataset.tile = `${number}`;
  return node;
}

/** @param {Moves} moves @param {string} faces @param {(face: string) => string} look */
export const dicePieces = (moves, faces, look = () => "") =>
  groupByFace(faces).map((same) =>
    piece(
      moves,
      `keep ${same[0]}`,
      `dice ${look(same[0])}`,
      diceInWords(same[0], same.length),
      ...[...same].map((face) => make("img", { src: `pieces/die/${face}`, alt: "" })),
    ),
  );

/** @param {Position} game @param {Moves} moves */
export const grillPieces = (game, moves) =>
  game.tiles.map((each) =>
    each.place === "stack" ? make("span", { class: "gone" }) : tilePiece(moves, each),
  );

/** @param {Position} game @param {Moves} moves */
export function thrownDice({ state: { kept, thrown }, dice_left }, moves, isNewThrow = false) {
  if (!thrown) return Array.from({ length: dice_left }, () => make("span", { class: "unthrown" }));
  return dicePieces(
    moves,
    thrown,
    (face) => `${isNewThrow ? "thrown" : ""} ${kept.includes(face) ? "faded" : ""}`,
  );
}

/** @param {Position} game @param {Moves} moves */
export function keptDice({ state: { kept }, has_worm, total }, moves) {
  return kept
    ? [...dicePieces(moves && {}, kept), say(has_worm ? "total" : "total_no_worm", { total })]
    : [];
}

/** @param {Position} game @param {Moves} moves @param {string[][]} notes */
export const playerCards = (game, moves, notes = []) =>
  game.names.map((name, seat) => {
    const isMarked = game.winners.length ? game.winners.includes(seat) : seat === game.state.player;
    const note = (notes[seat] ?? []).join(" · ");
    const [top, ...covered] = game.tiles
      .filter((each) => each.seat === seat)
      .sort((one, other) => Number(one.depth) - Number(other.depth));
    return make(
      "section",
      { class: isMarked ? "player marked" : "player" },
      make("h3", { title: name }, nameNode(name)),
      top ? tilePiece(moves, top) : make("span", { class: "gone" }),
      make(
        "b",
        { role: "img", "aria-label": say("worms", { count: game.scores[seat] }) },
        `${game.scores[seat]}`,
        make("img", { src: "pieces/die/W", alt: "" }),
      ),
      make("div", { class: "covered-tiles" }, ...covered.map((each) => tilePiece(moves, each))),
      make("small", { title: note }, note),
    );
  });

/** @param {Position} game A position that is only to be looked at. */
export const positionPicture = (game) =>
  make(
    "div",
    { class: "picture" },
    make("div", { class: "grill" }, ...grillPieces(game, null)),
    make("div", { class: "row" }, ...thrownDice(game, null)),
    make("div", { class: "row kept" }, ...keptDice(game, null)),
    make("div", { class: "players" }, ...playerCards(game, null)),
  );

/** @param {Record<string, string>} moves Of many tiles to take or to steal, the highest gets a button. */
function buttons(moves) {
  const actions = Object.keys(moves).filter((action) => !action.startsWith("keep"));
  const kinds = actions.map((action) => action.split(" ")[0]);
  return actions
    .filter((_, index) => kinds.indexOf(kinds[index]) === index)
    .map((action) =>
      make("button", { "data-action": action, "aria-describedby": "note" }, moves[action]),
    );
}

/**
 * @param {Position} game
 * @param {{ moves?: Record<string, string>, notes?: string[][], happened: EventView[],
 *   result: import("../../wire/view").ResultView | null, hasHouseRules: boolean }} more
 */
export function drawBoard(game, { moves = {}, notes = [], happened, result, hasHouseRules }) {
  const travellers = happened
    .flatMap(journey)
    .map((each) => ({ ...each, from: find(each.from)?.getBoundingClientRect() }));
  const actions = Object.keys(moves),
    isYourTurn = actions.length > 0;
  $("status").replaceChildren(
    ...(result
      ? verdict(result, game.names, !hasHouseRules)
      : sayWithNodes(isYourTurn ? "your_turn" : "their_turn", {
          name: nameNode(game.names[game.state.player]),
        })),
  );
  $("grill").replaceChildren(...grillPieces(game, moves));
  $("dice").replaceChildren(...thrownDice(game, moves, happened.at(-1)?.type === "rolled"));
  $("kept").replaceChildren(...keptDice(game, moves));
  $("moves").replaceChildren(
    actions.some((action) => action.startsWith("keep")) ? say("choose_dice") : "",
    ...buttons(moves),
  );
  $("tray").hidden = game.winners.length > 0;
  $("players").replaceChildren(...playerCards(game, moves, notes));
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const { from, to, turns } of travellers) travel(from, find(to), turns);
}

/** @param {string} selector */
const find = (selector) => $("table").querySelector(selector);

/** @param {EventView} event @returns where its piece lies before the board is drawn, and after */
function journey(event) {
  if (event.type === "kept") {
    const group = `[data-action="keep ${event.face}"]`;
    return [{ from: `#dice ${group}`, to: `#kept ${group}`, turns: false }];
  }
  return tilesMovedBy(event).map((tile) => {
    const place = `[data-tile="${tile}"]`;
    return { from: place, to: place, turns: event.type === "flipped" };
  });
}

/** @param {EventView} event */
export const tilesMovedBy = (event) =>
  event.type === "ruled"
    ? event.moves.map((move) => move.tile)
    : "tile" in event
      ? [event.tile]
      : [];

/** @param {DOMRect | undefined} from @param {Element | null} node @param {boolean} turns */
function travel(from, node, turns) {
  if (!from || !node) return;
  const to = node.getBoundingClientRect();
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  const frames = turns
    ? { transform: [`${start} rotateY(90deg)`, "none"] }
    : { transform: [start, "none"], transformOrigin: ["0 0", "0 0"] };
  node.animate({ ...frames, zIndex: [1, 1] }, { duration: 550, easing: "ease-in-out" });
}
