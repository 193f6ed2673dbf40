// Shows hints: a star on the best move, and a list that says what each move promises.

import { $, make } from "./elements.js";
import { decimals, language, percent, say } from "./language.js";
import { retrying } from "./notices.js";
import { askTable } from "./server.js";

/** @typedef {import("./api").Hint} Hint */

/** A chance this close to 1 is a certainty, but for rounding errors. */
const CERTAIN = 1 - 1e-9;

/** Counts the calls of `clearHints`, so that an answer for an earlier position can be dropped. */
let timesCleared = 0;

/**
 * Remove the list of hints and the best move's star from the table, and ignore hints still to come.
 */
export function clearHints() {
  timesCleared += 1;
  $("advice").replaceChildren();
  $("hints").replaceChildren();
  $("hints").hidden = true;
  for (const node of $("table").querySelectorAll(".starred")) node.classList.remove("starred");
}

/**
 * Return a move's label followed by what the move is worth, such as "Roll: 41.2% to win".
 * @param {Hint} hint
 * @param {string} move The move's label.
 * @param {string} objective With "win" the value is a chance, and otherwise it is a lead in worms.
 */
function worthInWords({ value, ends_won, ends_lost }, move, objective) {
  if (objective === "win") return say("hint", { move, chance: percent(value, decimals(1)) });
  if (ends_won > CERTAIN) return say("hint_wins", { move });
  if (ends_lost > CERTAIN) return say("hint_loses", { move });
  const worms = value.toLocaleString(language, { signDisplay: "exceptZero", ...decimals(2) });
  return say("hint_by_lead", { move, worms });
}

/**
 * Return short phrases for how the turn may end after a move, such as "17% risk of a bust".
 * @param {Hint} hint
 * @param {string} objective Unless it is "win", the phrases include the chances that the turn ends
 *   the game won or lost.
 */
function prospectsInWords(hint, objective) {
  const phrases = [];
  if (objective !== "win") {
    // A lead in worms does not show these chances, though they decide which move is best.
    const { ends_won, ends_lost } = hint;
    if (ends_won > 0 && ends_won <= CERTAIN)
      phrases.push(say("may_win", { chance: roughPercent(ends_won) }));
    if (ends_lost > 0 && ends_lost <= CERTAIN)
      phrases.push(say("may_lose", { chance: roughPercent(ends_lost) }));
  }
  if (/^(keep|roll)/.test(hint.action)) {
    phrases.push(say("bust_risk", { chance: roughPercent(hint.bust_chance) }));
  }
  if (hint.likely_tile !== null) {
    phrases.push(
      say("likely_tile", { tile: hint.likely_tile, chance: roughPercent(hint.likely_chance) }),
    );
  }
  return phrases;
}

/**
 * Return a chance as a whole percentage, which is 0% or 100% only if the chance really is.
 * @param {number} chance
 */
function roughPercent(chance) {
  if (chance > 1 - CERTAIN && chance < 0.005) return `< ${percent(0.01)}`;
  if (chance >= 0.995 && chance < CERTAIN) return `> ${percent(0.99)}`;
  return percent(chance);
}

/**
 * Return the nodes that explain one hint: what the move is worth, and how the turn may then end.
 * @param {Hint} hint
 * @param {string} move The move's label.
 * @param {string} objective What the hints play for: "win" or "standing".
 * @param {boolean} isBest Whether it gets a star.
 */
export function hintInWords(hint, move, objective, isBest = false) {
  const worth = make("b", {}, `${isBest ? "★ " : ""}${worthInWords(hint, move, objective)}`);
  const prospects = prospectsInWords(hint, objective);
  return prospects.length ? [worth, " ", make("small", {}, prospects.join(", "))] : [worth];
}

/**
 * Fetch and show the hints for the current position, and return the best action.
 * @param {Record<string, string>} labels The label of each legal action.
 * @returns {Promise<string | null>} null if there are no hints, or the game has moved on.
 */
export async function showHints(labels) {
  clearHints();
  const timesClearedAtStart = timesCleared;
  const isWanted = () => timesCleared === timesClearedAtStart;
  /** @type {{ hints: Hint[], objective: string } | null} */
  const answer = await retrying(() => askTable("hints"), $("advice"), isWanted);
  if (!answer?.hints.length) return null;
  const { hints, objective } = answer;
  // The server may be a move ahead of this page.
  if (!hints.every((hint) => hint.action in labels)) return null;

  const [best] = hints;
  for (const hint of hints) {
    const words = hintInWords(hint, labels[hint.action], objective, hint === best);
    $("hints").append(make("li", {}, ...words));
  }
  $("hints").hidden = false;
  if (objective !== "win") $("advice").append(make("small", {}, say("about_lead")));
  const bestMove = `:is(.legal, #moves *)[data-action="${best.action}"]`;
  for (const node of $("table").querySelectorAll(bestMove)) node.classList.add("starred");
  return best.action;
}
