// Keeps a double click, a double tap or a held key from making a second move.

const DOUBLE_TAP = { milliseconds: 400, pixels: 12 };

/**
 * Make every button ignore the second half of a double click, and the repeats of a held Enter key.
 * A button with the attribute `data-repeats` takes them all.
 */
export function ignoreDoubleClicks() {
  let lastClick = { x: 0, y: 0, time: -Infinity };
  let isTouch = false;

  /**
   * Cancel a click on a button without `data-repeats` if it ends a double click or a double tap.
   * @param {MouseEvent} event
   */
  function dropSecondClick(event) {
    const button = event.target instanceof Element && event.target.closest("button");
    const isFromKeyboard = event.detail === 0;
    if (!button || isFromKeyboard || button.hasAttribute("data-repeats")) return;
    // `detail` counts the clicks of a mouse, but not every phone counts taps in it.
    const isDoubleTap =
      isTouch &&
      event.timeStamp - lastClick.time < DOUBLE_TAP.milliseconds &&
      Math.hypot(event.x - lastClick.x, event.y - lastClick.y) < DOUBLE_TAP.pixels;
    lastClick = { x: event.x, y: event.y, time: event.timeStamp };
    if (event.detail >= 2 || isDoubleTap) {
      // This click would land on whatever has been drawn there since the first.
      event.preventDefault();
      event.stopPropagation();
    }
  }

  /**
   * Cancel the repeats of a held Enter key, unless their target has `data-repeats`.
   * @param {KeyboardEvent} event
   */
  function dropRepeatedEnter(event) {
    const repeats = event.target instanceof Element && event.target.hasAttribute("data-repeats");
    // The focus moves to the next move each time, so a held key would play a whole turn.
    if (event.repeat && event.key === "Enter" && !repeats) event.preventDefault();
  }

  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
  addEventListener("click", dropSecondClick, true);
  addEventListener("keydown", dropRepeatedEnter);
}
