// The editor in which a visitor sets up a position. It takes any input, since it knows no rule.
// The server then says whether the position contradicts itself.

import { faceButtons } from "./analysis-dice.js";
import { tilePiece } from "./board.js";
import { diceInWords, dieImages } from "./dice.js";
import { $, inputById, make, nameNode } from "./elements.js";
import { say } from "./language.js";
import { asRefusal } from "./notices.js";
import { makeRulesForm } from "./rules-form.js";
import { ruleBook } from "./rules.js";

/** @typedef {import("./api").Setup} Setup */
/** @typedef {import("./api").RuleBook} RuleBook */
/** @typedef {{ setup: Setup, names: string[], forfeited: number[] }} Draft All that the editor changes. */
/** @typedef {"grill" | "face_down" | number} Place Where a tile lies. A number is a seat's stack. */

/** @type {Draft} */
let draft;
/** @type {(draft: Draft) => void} */
let reportEdit;
/** @type {import("./rules-form.js").RulesForm} */
let rulesForm;
/**
 * Where a tile goes when it is tapped.
 * @type {Place}
 */
let chosenPlace = 0;
/**
 * The worms on each tile, under the last rules that the server could read.
 * @type {Map<number, number>}
 */
let wormsByTile = new Map();
let hasHouseRules = false;

/**
 * Build the controls of the analysis board's position editor, and attach their handlers.
 * @param {import("./api").Options} offered The presets, options and house rules to choose from.
 * @param {(draft: Draft) => void} onEdit Is called with the edited position after each change.
 */
export function prepareSetup(offered, onEdit) {
  reportEdit = onEdit;
  rulesForm = makeRulesForm(offered);
  $("set-rules").prepend(rulesForm.element);
  rulesForm.element.onchange = async () => {
    const rules = rulesForm.read();
    editSetup({ rules });
    const book = await ruleBookOrNull(rules);
    if (book && rules === draft.setup.rules) useTilesOf(book);
  };
  for (const [kind, words] of /** @type {const} */ ([
    ["kept", "kept"],
    ["thrown", "thrown_dice"],
  ])) {
    const addDie = (/** @type {string} */ face) => editDice(kind, draft.setup[kind] + face);
    $(`set-${kind}`).append(
      make("b", {}, say(words)),
      make("div", { class: "row chosen-dice" }),
      make("div", { class: "dice-keys" }, ...faceButtons(addDie)),
    );
  }
  $("add-player").onclick = () => editSetup({ stacks: [...draft.setup.stacks, []] });
  $("forget-notes").onclick = () => editSetup({ notes: "" });
  $("rethrown").oninput = () => editSetup({ rethrown: Number(inputById("rethrown").value) });
  $("clear-board").onclick = () => {
    const stacks = draft.setup.stacks.map(() => []);
    const noDice = { kept: "", thrown: "", rolling: false, rethrown: 0 };
    editSetup({ stacks, face_down: [], notes: "", ...noDice });
  };
}

/**
 * Load a position into the position editor, and draw its tiles, dice, players and rules.
 * @param {Draft} start
 */
export async function startSetup(start) {
  draft = start;
  chosenPlace = 0;
  $("set-players").replaceChildren();
  draw();
  // Rules that cannot be played have no rule book, but the form must still show them.
  const book =
    (await ruleBookOrNull(start.setup.rules)) ?? (await guessRuleBook(start.setup.rules));
  if (!book || draft.setup.rules !== start.setup.rules) return;
  rulesForm.write(book);
  useTilesOf(book);
}

/**
 * Return the rule book for a rule set's text, or null if the server does not give one.
 * @param {string} rules
 */
async function ruleBookOrNull(rules) {
  try {
    return await ruleBook(rules);
  } catch (error) {
    asRefusal(error); // It throws anything else on. The server's check of the position says why.
    return null;
  }
}

/**
 * Fetch the standard rule book, and return a copy with these options and house rules put in.
 * The settings are not checked, and the rules' sentences stay the standard ones.
 * @param {string} rules Settings such as "dice=99, take=best", which need not be playable.
 * @returns {Promise<RuleBook | null>} null if the server does not answer.
 */
async function guessRuleBook(rules) {
  const standard = await ruleBookOrNull("standard");
  const settings = Object.fromEntries(rules.split(", ").map((setting) => setting.split("=")));
  const house_rules = settings.house_rules?.split(" ") ?? [];
  return standard && { ...standard, options: { ...standard.options, ...settings }, house_rules };
}

/**
 * Redraw the position editor with the set of tiles that a rule book lists.
 * If the book has house rules, the editor also shows its field for the number of re-throws.
 * @param {RuleBook} book
 */
function useTilesOf({ options, house_rules }) {
  const tiles = [...options.tiles.matchAll(/(\d+):(\d+)/g)];
  wormsByTile = new Map(tiles.map(([, number, worms]) => [Number(number), Number(worms)]));
  hasHouseRules = house_rules.length > 0;
  draw();
}

/**
 * Merge changes into the position editor's draft, redraw it, and pass it to the edit callback.
 * @param {Partial<Draft>} changes
 */
function edit(changes) {
  draft = { ...draft, ...changes };
  draw();
  reportEdit(draft);
}

/**
 * Change the tiles, dice, mover or rules in the position editor, then redraw and report the edit.
 * @param {Partial<Setup>} changes
 */
const editSetup = (changes) => edit({ setup: { ...draft.setup, ...changes } });

/**
 * Replace the kept or the thrown dice in the position editor, then redraw and report the edit.
 * @param {"kept" | "thrown"} kind
 * @param {string} faces The new dice in any order, such as "W41".
 */
const editDice = (kind, faces) => editSetup({ [kind]: [...faces].sort().join(""), rolling: false });

/**
 * Return where a tile lies in the position editor: "grill", "face_down", or its holder's seat.
 * @param {number} tile
 * @returns {Place}
 */
function placeOf(tile) {
  const seat = draft.setup.stacks.findIndex((stack) => stack.includes(tile));
  if (seat >= 0) return seat;
  return draft.setup.face_down.includes(tile) ? "face_down" : "grill";
}

/**
 * Move a tile in the position editor to the stack or other place whose radio button is selected.
 * If the tile is there already, move it back to the grill.
 * @param {number} tile
 */
function moveTile(tile) {
  const target = placeOf(tile) === chosenPlace ? "grill" : chosenPlace;
  const refilled = (/** @type {number[]} */ tiles, /** @type {Place} */ place) => [
    ...tiles.filter((other) => other !== tile),
    ...(place === target ? [tile] : []),
  ];
  const { stacks, face_down } = draft.setup;
  editSetup({ stacks: stacks.map(refilled), face_down: refilled(face_down, "face_down") });
}

/**
 * Remove a player from the position editor.
 * Their tiles go back to the grill, and the later seats move up.
 * @param {number} seat
 */
function removePlayer(seat) {
  const { setup, names, forfeited } = draft;
  const stacks = setup.stacks.filter((_, other) => other !== seat);
  const movedUp = (/** @type {number} */ other) => (other > seat ? other - 1 : other);
  edit({
    setup: { ...setup, stacks, player: movedUp(setup.player) % stacks.length },
    names: names.filter((_, other) => other !== seat),
    forfeited: forfeited.filter((other) => other !== seat).map(movedUp),
  });
  $("add-player").focus({ preventScroll: true });
}

/** @param {number} seat */
const defaultName = (seat) => say("player_number", { number: seat + 1 });

/**
 * Return "Grill" or "Face down" in the page's language, or for a seat its player's name.
 * @param {Place} place
 */
function placeInWords(place) {
  if (typeof place === "number") return draft.names[place]?.trim() || defaultName(place);
  return say(place === "grill" ? "grill" : "place_face_down");
}

/**
 * Return a `<label>` that holds a new radio button or checkbox, followed by `words`.
 * @param {Record<string, string | (() => void)>} attributes The input's attributes, including its
 *   `type`, and its event listeners.
 * @param {boolean} isChecked
 * @param {string} words
 */
function choice(attributes, isChecked, words) {
  const input = /** @type {HTMLInputElement} */ (make("input", attributes));
  input.checked = isChecked;
  return make("label", { class: "choice" }, input, nameNode(words));
}

/** Return a radio button for each place to which tiles can be moved. */
function placeChoices() {
  /** @type {Place[]} */
  const places = [...draft.setup.stacks.keys(), "face_down", "grill"];
  if (!places.includes(chosenPlace)) chosenPlace = 0;
  return places.map((place) => {
    const change = () => void (chosenPlace = place);
    const attributes = { type: "radio", name: "place", id: `place-${place}`, change };
    return choice(attributes, place === chosenPlace, placeInWords(place));
  });
}

/**
 * Return the position editor's button for each tile, which shows where that tile lies.
 * A click moves the tile to the place that the visitor has selected.
 */
function tileButtons() {
  // A stack may hold tiles that the rules no longer have, and those must be within reach too.
  const numbers = [...new Set([...wormsByTile.keys(), ...draft.setup.stacks.flat()])];
  return numbers
    .sort((one, other) => one - other)
    .map((number) => {
      const place = placeOf(number);
      const worms = wormsByTile.get(number);
      const picture = tilePiece(null, {
        number,
        worms: worms ?? 0,
        place: place === "face_down" || worms === undefined ? "face_down" : "grill",
        seat: null,
        depth: null,
      });
      const attributes = {
        id: `tile-${number}`,
        "data-repeats": "",
        "aria-label": say("tile_at_place", { number, place: placeInWords(place) }),
        click: () => moveTile(number),
      };
      if (typeof place !== "number") return make("button", attributes, picture);
      const holder = make("bdi", { class: "holder" }, draft.names[place]?.trim() || `${place + 1}`);
      return make("button", { ...attributes, class: "held" }, picture, holder);
    });
}

/**
 * Draw the position editor's kept or thrown dice as buttons, each of which removes its die.
 * @param {"kept" | "thrown"} kind
 */
function drawDice(kind) {
  const faces = draft.setup[kind];
  const buttons = [...faces].map((face, index) => {
    const attributes = {
      id: `${kind}-die-${index}`,
      "data-repeats": "",
      "aria-label": say("remove_die", { dice: diceInWords(face, 1) }),
      click: () => editDice(kind, faces.replace(face, "")),
    };
    return make("button", attributes, ...dieImages(face));
  });
  $(`set-${kind}`)
    .querySelector(".chosen-dice")
    ?.replaceChildren(...buttons);
}

/**
 * Return the position editor's row for a seat, with a field that renames its player.
 * The row ends in an empty `<div>` for the player's stack and other controls.
 * @param {number} seat
 */
function playerRow(seat) {
  function rename() {
    const names = draft.setup.stacks.map((_, other) => draft.names[other] ?? "");
    names[seat] = inputById(`name-${seat}`).value;
    edit({ names });
  }
  const field = make("input", {
    id: `name-${seat}`,
    value: draft.names[seat] ?? "",
    placeholder: defaultName(seat),
    "aria-label": say("name_of_player", { number: seat + 1 }),
    autocomplete: "off",
    input: rename,
  });
  return make("div", { class: "player-row", role: "group" }, field, make("div", { class: "row" }));
}

/**
 * Draw a row for each player in the position editor.
 * It has their name field, their stack, the choices “to move” and “out of the game”, and a button
 * that removes them.
 */
function drawPlayers() {
  const { setup, forfeited } = draft;
  const rows = $("set-players");
  // The name fields are kept while the seats stay the same, so that typing is not interrupted.
  if (rows.children.length !== setup.stacks.length) {
    rows.replaceChildren(...setup.stacks.map((_, seat) => playerRow(seat)));
  }
  setup.stacks.forEach((stack, seat) => {
    const name = placeInWords(seat);
    const hasForfeited = forfeited.includes(seat);
    const makeMover = () => editSetup({ player: seat });
    const toggleForfeit = () =>
      edit({
        forfeited: hasForfeited
          ? forfeited.filter((other) => other !== seat)
          : [...forfeited, seat],
      });
    const mover = { type: "radio", name: "mover", id: `mover-${seat}`, change: makeMover };
    const forfeit = { type: "checkbox", id: `forfeited-${seat}`, change: toggleForfeit };
    const remover = {
      class: "close",
      "aria-label": say("remove_player", { name }),
      click: () => removePlayer(seat),
    };
    const tiles = stack.map((tile) => make("span", { class: "piece tile covered" }, `${tile}`));
    rows.children[seat].setAttribute("aria-label", name);
    rows.children[seat].lastElementChild?.replaceChildren(
      choice(mover, seat === setup.player, say("to_move")),
      choice(forfeit, hasForfeited, say("has_forfeited")),
      setup.stacks.length > 1 ? make("button", remover, "×") : "",
      make("div", { class: "covered-tiles" }, ...tiles),
    );
  });
}

/** Redraw the position editor's tiles, dice and players, keeping the focus on the same control. */
function draw() {
  const focusedId = document.activeElement?.id;
  const { notes, rethrown } = draft.setup;
  $("tile-places").replaceChildren(...placeChoices());
  $("all-tiles").replaceChildren(...tileButtons());
  drawDice("kept");
  drawDice("thrown");
  drawPlayers();
  $("rethrown-choice").hidden = !hasHouseRules && !rethrown;
  if (focusedId !== "rethrown") inputById("rethrown").value = `${rethrown}`;
  $("remembered").hidden = !notes;
  $("notes").textContent = say("rules_remember", { notes });
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
}
