// Entering dice on the analysis board: one tap or one key for each die.

import { diceInWords, dieImages } from "./dice.js";
import { $, make } from "./elements.js";
import { say } from "./language.js";
import { isFreeForShortcut } from "./replay-stepper.js";

const FACES = [..."12345W"];

/** How many dice the next throw has. It is 0 while no throw can be entered. */
let diceToThrow = 0;
/** The faces that have been entered for the next throw. */
let entered = "";
/**
 * What the board's row of thrown dice showed before the first die was entered.
 * @type {Node[]}
 */
let rowBeforeEntry = [];

/**
 * Return a button for each face of a die.
 * @param {(face: string) => void} onChoice
 */
export const faceButtons = (onChoice) =>
  FACES.map((face) =>
    make(
      "button",
      {
        "data-face": face,
        "data-repeats": "",
        "aria-label": diceInWords(face, 1),
        click: () => onChoice(face),
      },
      ...dieImages(face),
    ),
  );

/**
 * Set up the keys for entering a throw, on the screen and on the keyboard.
 * @param {(action: string) => Promise<unknown>} play Is given "roll", or a whole throw such as
 *   "throw 14WW" as soon as its last die is entered.
 */
export function prepareDiceEntry(play) {
  /** @param {string} face */
  async function enter(face) {
    if (entered.length >= diceToThrow) return;
    showEntered(entered + face);
    if (entered.length < diceToThrow) return;
    const thrown = entered;
    await play(`throw ${thrown}`);
    // If the server did not take the throw, the last die can be entered again to send it again.
    if (entered === thrown) erase();
  }
  const erase = () => showEntered(entered.slice(0, -1));

  const eraser = { "data-repeats": "", "aria-label": say("erase_die"), click: erase };
  $("dice-keys").append(...faceButtons(enter), make("button", eraser, "⌫"));
  $("throw").onclick = () => play("roll");
  addEventListener("keydown", (event) => {
    if (!$("dice-keys").getClientRects().length || !isFreeForShortcut(event)) return;
    const face = event.key === "6" ? "W" : event.key.toUpperCase();
    if (FACES.includes(face)) enter(face);
    else if (event.key === "Backspace") erase();
  });
}

/**
 * Show the keys for a throw of this many dice, or hide them for 0. Call it after drawing the board.
 * @param {number} count
 */
export function offerDiceEntry(count) {
  diceToThrow = count;
  entered = "";
  rowBeforeEntry = [...thrownRow().childNodes];
  $("dice-entry").hidden = count === 0;
  $("dice-prompt").textContent = say("enter_throw", { count });
}

const thrownRow = () => /** @type {HTMLElement} */ ($("board").querySelector(".thrown-dice"));

/**
 * Show the dice that have been entered on the board, with an outline for each that is missing.
 * @param {string} faces
 */
function showEntered(faces) {
  entered = faces;
  const places = Array.from({ length: diceToThrow }, (_, index) => {
    const face = faces[index];
    if (!face) return make("span", { class: "unthrown" });
    const attributes = {
      class: "unthrown entered",
      role: "img",
      "aria-label": diceInWords(face, 1),
    };
    return make("span", attributes, ...dieImages(face));
  });
  thrownRow().replaceChildren(...(faces ? places : rowBeforeEntry));
}
