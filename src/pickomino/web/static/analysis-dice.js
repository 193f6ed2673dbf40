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
 * Return six buttons, each with the picture of one face of a die.
 * @param {(face: string) => void} onChoice Is called with the clicked face, "1" to "5" or "W".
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
  /**
   * Add one die to the throw that is being entered, and play the throw once it is complete.
   * @param {string} face
   */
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
 * Show the analysis board's buttons for entering a throw, and forget any dice entered so far.
 * Call it after drawing the board.
 * @param {number} count How many dice the throw has. With 0, the buttons are hidden.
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
 * Store the dice entered so far for a throw, and draw them in the board's row of thrown dice.
 * Each die that is still to be entered is drawn as an outline.
 * @param {string} faces Such as "14W". With "", the row shows again what it did before the entry.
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
