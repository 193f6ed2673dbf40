// A review's mistakes in words, each with a link that lets the visitor try it again.

import { linkToBoard } from "./analysis-address.js";
import { moveLabels } from "./dice.js";
import { make, nameNode } from "./elements.js";
import { decimals, language, percent, say, sayWithNodes } from "./language.js";
import { tableKey } from "./server.js";

/** @typedef {import("./api").Review} Review */
/** @typedef {import("./api").Mistake} Mistake */
/** @typedef {import("./elements.js").Child} Child */

/** The grades of a mistake, from the lightest to the worst. */
export const GRADES = ["doubtful", "mistake", "blunder"];

/**
 * Return the worst mistake of each turn that has one, by the turn's number.
 * @param {Review} review
 */
export function worstMistakes({ mistakes }) {
  const worstLast = [...mistakes].sort(
    (one, other) =>
      GRADES.indexOf(one.grade) - GRADES.indexOf(other.grade) || one.loss - other.loss,
  );
  return new Map(worstLast.map((mistake) => [mistake.turn, mistake]));
}

/**
 * Return the labels of a mistake's played and best moves, by their actions.
 * @param {Mistake} mistake
 */
const labelsAt = ({ labels, thrown }) => moveLabels({ labels, state: { thrown } });

/**
 * Return a sentence, as strings and nodes, on how much winning chance or lead a mistake gave up.
 * It names the turn, the player and the move played, but not the best move.
 * @param {Mistake} mistake
 * @param {Review} review
 * @param {Child} name The name of the player who made it.
 */
export function mistakeInWords(mistake, { objective }, name) {
  const { turn, loss } = mistake;
  const values = { turn, name, played: labelsAt(mistake)[mistake.played] };
  if (mistake.throws_away_game) return sayWithNodes("move_threw_game_away", values);
  // A small loss gets as many decimal places as it needs not to read as 0.
  const oneDigit = { maximumSignificantDigits: 1 };
  const amount =
    objective === "win"
      ? percent(loss, loss < 0.001 ? oneDigit : { maximumFractionDigits: 1 })
      : say("worms_of_lead", {
          worms: loss.toLocaleString(language, loss < 0.01 ? oneDigit : decimals(2)),
        });
  return sayWithNodes("move_gave_up", { ...values, loss: amount });
}

/**
 * Return a `<div>` that says what a mistake cost, with the best move in a closed `<details>`.
 * Its link “Try again” opens the position before the mistake on the analysis board.
 * @param {Mistake} mistake
 * @param {Review} review
 * @param {{ goTo?: () => void, picture?: HTMLElement }} [extras] With `goTo`, the sentence is a
 *   button that calls it. The `picture` is put inside the `<details>`.
 */
export function mistakeCard(mistake, review, { goTo, picture } = {}) {
  const { position, forfeited, played, best, player, grade } = mistake;
  const words = mistakeInWords(mistake, review, nameNode(review.names[player]));
  const exercise = { position, names: review.names, forfeited, mistake: played };
  const tryAgain = linkToBoard(exercise, say("try_again"));
  // This runs before the link notes the way back, which then leads to the mistake's moment.
  if (goTo && !tableKey()) tryAgain.addEventListener("click", goTo, { capture: true });
  return make(
    "div",
    { class: `mistake-card ${grade}` },
    goTo ? make("button", { class: "link", click: goTo }, ...words) : make("p", {}, ...words),
    tryAgain,
    make(
      "details",
      {},
      make("summary", {}, say("show_best_move")),
      make("p", {}, say("best_was", { best: labelsAt(mistake)[best] })),
      picture ?? "",
    ),
  );
}
