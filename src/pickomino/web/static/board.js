// Draws a position: the grill, the dice and the players' stacks. It knows no rule. Every piece
// stands for an action, and is marked as legal if the caller lists that action.

import { diceInWords, dieImages, groupByFace } from "./dice.js";
import { make, nameNode } from "./elements.js";
import { say } from "./language.js";

/** @typedef {import("../../wire/view").View} View */
/** @typedef {import("../../wire/view").EventView} EventView */
/** @typedef {import("../../wire/view").TileView} TileView */
/** @typedef {import("./elements.js").Child} Child */
/**
 * The parts of a game's view that are needed to draw it.
 * @typedef {Pick<View, "names" | "scores" | "winners" | "tiles" | "total" | "has_worm" | "dice_left">
 *   & Partial<Pick<View, "statuses" | "total_rules">>
 *   & { state: Pick<View["state"], "player" | "kept" | "thrown"> }} Position
 */
/**
 * The label of each action that the visitor may choose. With null, the pieces are not buttons.
 * @typedef {Record<string, string> | null} Moves
 */

const MOVE_ANIMATION = { duration: 550, easing: "ease-in-out" };

/**
 * Return the element for a tile or a group of dice: a button, or a picture if `moves` is null.
 * @param {Moves} moves The label of each legal action. If `action` is one, the button is marked
 *   legal.
 * @param {string} action What a click on the piece asks for, such as "take 24", legal or not.
 * @param {string} classes CSS classes, separated by spaces.
 * @param {string} label What a screen reader calls the piece.
 * @param {Child[]} children
 */
export function piece(moves, action, classes, label, ...children) {
  if (!moves) {
    const attributes = { class: `piece ${classes}`, role: "img", "aria-label": label };
    return make("span", attributes, ...children);
  }
  const button = make("button", { class: `piece ${classes}`, "data-action": action }, ...children);
  if (action in moves) {
    button.classList.add("legal");
    // The label of a keep already names its dice.
    const isKeep = action.startsWith("keep");
    button.setAttribute("aria-label", isKeep ? moves[action] : `${moves[action]}: ${label}`);
  } else {
    button.tabIndex = -1;
    button.setAttribute("aria-label", label);
  }
  return button;
}

/**
 * Return the element for a tile. A tile that is face down or covered shows only its number.
 * @param {Moves} moves The label of each legal action, which makes the element a button for taking
 *   or stealing the tile. With null, it is only a picture.
 * @param {TileView} tile
 */
export function tilePiece(moves, { number, worms, place, depth }) {
  const action = `${place === "stack" ? "steal" : "take"} ${number}`;
  const label = `${number}, ${say("worms", { count: worms })}`;
  let node;
  if (place === "face_down") {
    node = piece(moves, action, "tile down", say("face_down", { number }), `${number}`);
  } else if (depth) {
    node = piece(moves, action, "tile covered", label, `${number}`);
  } else {
    const image = make("img", { src: `pieces/tile/${number}/${worms}`, alt: "" });
    node = piece(moves, action, "tile", label, image);
  }
  if (moves) node.dataset.tile = `${number}`;
  return node;
}

/**
 * Return one element for each face among these dice, which shows all the dice of that face.
 * @param {Moves} moves The label of each legal action, which makes each element a button for
 *   keeping its face. With null, they are only pictures.
 * @param {string} faces Sorted dice, such as "114WW".
 * @param {(face: string) => string} classesFor Gives further CSS classes for a face's piece.
 */
export function dicePieces(moves, faces, classesFor = () => "") {
  return groupByFace(faces).map((same) => {
    const face = same[0];
    const label = diceInWords(face, same.length);
    return piece(moves, `keep ${face}`, `dice ${classesFor(face)}`, label, ...dieImages(same));
  });
}

/**
 * Return an element for each place on the grill: its tile, or a gap if a player has that tile.
 * @param {Position} position
 * @param {Moves} moves The label of each legal action. With null, the tiles are not buttons.
 */
export const grillPieces = (position, moves) =>
  position.tiles.map((tile) =>
    tile.place === "stack" ? make("span", { class: "gone" }) : tilePiece(moves, tile),
  );

/**
 * Return an element for each face among the thrown dice, faded if that face was kept earlier.
 * Between throws, return an outline for each die left to throw.
 * @param {Position} position
 * @param {Moves} moves The label of each legal action. With null, the dice are not buttons.
 * @param {boolean} isNewThrow Whether the dice tumble in.
 */
export function thrownDice({ state: { kept, thrown }, dice_left }, moves, isNewThrow = false) {
  if (!thrown) return Array.from({ length: dice_left }, () => make("span", { class: "unthrown" }));
  const classesFor = (/** @type {string} */ face) =>
    `${isNewThrow ? "thrown" : ""} ${kept.includes(face) ? "faded" : ""}`;
  return dicePieces(moves, thrown, classesFor);
}

/**
 * Return an element for each face among the kept dice and one for their total, or [] for no dice.
 * @param {Position} position
 * @param {Moves} moves With null the dice are pictures, and otherwise buttons not marked as legal.
 */
export function keptDice({ state: { kept }, has_worm, total }, moves) {
  if (!kept) return [];
  const words = say(has_worm ? "total" : "total_no_worm", { total });
  // Keeping a face is a move on the thrown dice, so none of these pieces is ever marked as legal.
  return [...dicePieces(moves ? {} : null, kept), make("span", { class: "total" }, words)];
}

/**
 * Return an element for each text that a house rule shows about this seat.
 * @param {Position} position
 * @param {number | null} seat With null, the texts are those about the whole game.
 */
const statusBadges = ({ statuses = [] }, seat) =>
  statuses
    .filter((status) => status.seat === seat)
    .map((status) => make("bdi", { class: "rule-status" }, status.text));

/**
 * Return a card for each player, with their name, stack and worms.
 * The mover's card is highlighted, and after the game those of the winners are.
 * @param {Position} position
 * @param {Moves} moves The label of each legal action. With null, the tiles are not buttons.
 * @param {string[][]} notes By seat, short remarks such as "you" and "host".
 */
export function playerCards(position, moves, notes = []) {
  const highlighted = position.winners.length ? position.winners : [position.state.player];
  return position.names.map((name, seat) => {
    const note = (notes[seat] ?? []).join(" · ");
    const worms = position.scores[seat];
    const [top, ...covered] = position.tiles
      .filter((tile) => tile.seat === seat)
      .sort((one, other) => Number(one.depth) - Number(other.depth));
    const scoreAttributes = { role: "img", "aria-label": say("worms", { count: worms }) };
    return make(
      "section",
      { class: highlighted.includes(seat) ? "player marked" : "player" },
      make("h3", { title: name }, nameNode(name)),
      top ? tilePiece(moves, top) : make("span", { class: "gone" }),
      make("b", scoreAttributes, `${worms}`, ...dieImages("W")),
      make("div", { class: "covered-tiles" }, ...covered.map((tile) => tilePiece(moves, tile))),
      make("p", { class: "statuses" }, ...statusBadges(position, seat)),
      make("small", { title: note }, note),
    );
  });
}

/** Return empty elements for a board's grill, house-rule statuses, dice tray and players. */
function emptyBoard() {
  const group = (/** @type {string} */ classes, /** @type {string} */ label) =>
    make("div", { class: classes, role: "group", "aria-label": say(label) });
  const tray = make(
    "div",
    { class: "tray panel" },
    group("row thrown-dice", "dice"),
    group("row kept", "kept"),
    make("p", { class: "total-rules" }),
  );
  const statuses = make("p", { class: "statuses game-statuses" });
  return [group("grill", "grill"), statuses, tray, make("div", { class: "players" })];
}

/**
 * Draw a position in a container, and animate the dice and tiles that have just moved.
 * The first call adds the parts `.grill`, `.tray` and `.players` unless they are there. Later
 * calls refill those parts, and leave alone whatever else the caller has added.
 * @param {HTMLElement} container
 * @param {Position} position
 * @param {{ moves?: Moves, notes?: string[][], happened?: EventView[] }} [details]
 *   `notes` are remarks on each seat. `happened` are the events since the last drawing.
 */
export function drawPosition(container, position, { moves = {}, notes = [], happened = [] } = {}) {
  const find = (/** @type {string} */ selector) => container.querySelector(selector);
  const fill = (/** @type {string} */ selector, /** @type {Child[]} */ children) =>
    find(selector)?.replaceChildren(...children);
  if (!find(".grill")) container.append(...emptyBoard());

  const movements = happened.flatMap(movementsIn);
  const starts = movements.map(({ from }) => find(from)?.getBoundingClientRect());
  const totalRules = (position.total_rules ?? []).map((rule) =>
    say("total_by_rule", { total: position.total, rule }),
  );
  fill(".grill", grillPieces(position, moves));
  fill(".game-statuses", statusBadges(position, null));
  fill(".thrown-dice", thrownDice(position, moves, happened.at(-1)?.type === "rolled"));
  fill(".kept", keptDice(position, moves));
  fill(".total-rules", totalRules.length ? [totalRules.join(" ")] : []);
  fill(".players", playerCards(position, moves, notes));
  find(".tray")?.toggleAttribute("hidden", position.winners.length > 0);

  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  movements.forEach(({ to, isFlip }, index) => {
    const start = starts[index];
    const node = find(to);
    if (start && node) animateFrom(start, node, isFlip);
  });
}

/**
 * Return a small picture of a position, in which nothing can be clicked.
 * @param {Position} position
 */
export function positionPicture(position) {
  const picture = make("div", { class: "picture" });
  drawPosition(picture, position, { moves: null });
  return picture;
}

/**
 * Return, for each piece that an event moves, CSS selectors that find it before and afterwards.
 * @param {EventView} event
 */
function movementsIn(event) {
  if (event.type === "kept") {
    const dice = `[data-action="keep ${event.face}"]`;
    return [{ from: `.thrown-dice ${dice}`, to: `.kept ${dice}`, isFlip: false }];
  }
  return tilesMovedBy(event).map((number) => {
    const tile = `[data-tile="${number}"]`;
    return { from: tile, to: tile, isFlip: event.type === "flipped" };
  });
}

/**
 * Return the numbers of the tiles that an event moves or turns face down.
 * @param {EventView} event
 */
export function tilesMovedBy(event) {
  if (event.type === "ruled") return event.moves.map((move) => move.tile);
  return "tile" in event ? [event.tile] : [];
}

/**
 * Let a piece glide from an earlier place on the screen to where it now lies.
 * @param {DOMRect} start
 * @param {Element} node
 * @param {boolean} isFlip Whether it turns over on the way.
 */
function animateFrom(start, node, isFlip) {
  const end = node.getBoundingClientRect();
  const shift = `translate(${start.x - end.x}px, ${start.y - end.y}px)`;
  const atStart = `${shift} scale(${start.width / end.width})`;
  const frames = isFlip
    ? { transform: [`${atStart} rotateY(90deg)`, "none"] }
    : { transform: [atStart, "none"], transformOrigin: ["0 0", "0 0"] };
  node.animate({ ...frames, zIndex: [1, 1] }, MOVE_ANIMATION);
}
