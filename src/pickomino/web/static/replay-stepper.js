// The buttons and keys that step through a game, in a replay and on the analysis board.

import { make } from "./elements.js";
import { say } from "./language.js";

/**
 * @typedef {"step_first" | "turn_back" | "step_back" | "step_forward" | "turn_forward" | "step_last"} Step
 *   A way to step, which is also the key of its button's words.
 */

/** @type {Record<string, Step>} */
const STEPS_BY_KEY = {
  Home: "step_first",
  "Shift+ArrowLeft": "turn_back",
  ArrowLeft: "step_back",
  ArrowRight: "step_forward",
  "Shift+ArrowRight": "turn_forward",
  End: "step_last",
};

/**
 * Return whether a key press is free for a shortcut, because no field or dialog is using it.
 * @param {KeyboardEvent} event
 */
export function isFreeForShortcut({ target, altKey, ctrlKey, metaKey }) {
  const takers = "dialog, select, textarea, input:not([type='range'], [type='file'])";
  return !(altKey || ctrlKey || metaKey || (target instanceof Element && target.closest(takers)));
}

/**
 * Build a row of buttons for stepping through a game, and return `{ element, markEnds }`.
 * While the row is shown, the arrow keys, Home and End press them too. After each step, call
 * `markEnds` to grey out the buttons that lead past the game's start or end.
 * @param {Step[]} steps The buttons to make, such as "step_back" and "step_forward".
 * @param {(step: Step) => void} takeStep Is called with the step whose button or key is pressed.
 */
export function makeStepper(steps, takeStep) {
  const buttons = steps.map((step) =>
    make("button", {
      class: "step-button",
      "data-step": step,
      "data-repeats": "",
      "aria-label": say(step),
      title: say(step),
      click: () => takeStep(step),
    }),
  );
  const element = make("div", { class: "stepper" }, ...buttons);

  addEventListener("keydown", (event) => {
    const step = STEPS_BY_KEY[`${event.shiftKey ? "Shift+" : ""}${event.key}`];
    const isShown = element.getClientRects().length > 0;
    if (!steps.includes(step) || !isShown || !isFreeForShortcut(event)) return;
    event.preventDefault();
    takeStep(step);
  });

  /**
   * Grey out the backward buttons at a game's start, and the forward buttons at its end.
   * @param {boolean} isAtStart
   * @param {boolean} isAtEnd
   */
  function markEnds(isAtStart, isAtEnd) {
    buttons.forEach((button, index) => {
      const leadsBack = index < buttons.length / 2;
      // A button that is really disabled would lose the keyboard's focus.
      button.setAttribute("aria-disabled", String(leadsBack ? isAtStart : isAtEnd));
    });
  }
  return { element, markEnds };
}

/**
 * Scroll a list so that one of its lines can be seen, without scrolling the page.
 * @param {HTMLElement} list It must be the line's `offsetParent`.
 * @param {HTMLElement} line
 */
export function scrollListTo(list, line) {
  const highest = line.offsetTop - line.offsetHeight;
  const lowest = line.offsetTop + 2 * line.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), highest);
}
