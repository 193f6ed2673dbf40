// Counts down the time that is left for a turn.

import { $ } from "./elements.js";

const REDRAW_EVERY_MS = 250;
/** From this many seconds left, the clock turns red. */
const HURRY_SECONDS = 10;

let turnTimer = 0;

/**
 * Return seconds as a clock shows them, such as "1:05".
 * @param {number} seconds
 */
export const minutesAndSeconds = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * Count down from `seconds` to 0, calling `draw` now and several times a second until stopped.
 * @param {number} seconds
 * @param {(secondsLeft: number) => void} draw Is given the whole seconds that are left.
 * @returns {number} The timer, which `clearInterval` stops.
 */
export function countDown(seconds, draw) {
  const end = performance.now() + 1000 * seconds;
  const tick = () => draw(Math.max(Math.ceil((end - performance.now()) / 1000), 0));
  tick();
  return setInterval(tick, REDRAW_EVERY_MS);
}

/**
 * Show the time that is left for the turn beside the headline, or nothing if there is no limit.
 * @param {import("./api").TableView | null} view
 */
export function drawClock(view) {
  clearInterval(turnTimer);
  $("clock").textContent = "";
  if (!view || view.seconds_left === null) return;
  turnTimer = countDown(view.seconds_left, (seconds) => {
    $("clock").textContent = minutesAndSeconds(seconds);
    $("clock").classList.toggle("hurry", seconds <= HURRY_SECONDS);
  });
  if (view.is_paused) clearInterval(turnTimer);
}
