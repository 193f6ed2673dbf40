// The replay's list of moves. It has a line for each turn, and the current turn opens to its throws.

import { smallDice } from "./dice.js";
import { make, nameNode } from "./elements.js";
import { say } from "./language.js";
import { eventLine } from "./log.js";
import { scrollListTo } from "./replay-stepper.js";
import { worstMistakes } from "./review-mistakes.js";

/** @typedef {import("./api").Replay} Replay */
/** @typedef {import("./api").Mistake} Mistake */

/** In a longer game, a picture of every turn's dice would make each step slow. */
const MOST_TURNS_WITH_PICTURES = 200;
/** @type {Record<string, string>} */
const GRADE_SIGNS = { doubtful: "?!", mistake: "?", blunder: "??" };

/**
 * Return an element with "?!", "?" or "??" for a mistake's grade, or "" if there is no mistake.
 * @param {Mistake | undefined} mistake
 */
function gradeSign(mistake) {
  if (!mistake) return "";
  const words = say(`grade_${mistake.grade}`);
  const attributes = { class: `grade ${mistake.grade}`, role: "img", "aria-label": words };
  return make("b", { ...attributes, title: words }, GRADE_SIGNS[mistake.grade]);
}

/**
 * Return the events of a replayed turn that happened between its moments `index - 1` and `index`.
 * A moment is the state after a throw, a keep or the turn's end.
 * @param {import("./api").Frame} frame The turn.
 * @param {number} index With 0, the events are those from the start of the turn.
 */
export const eventsBefore = ({ events, moments }, index) =>
  events.slice(moments[index - 1]?.event_count ?? 0, moments[index].event_count);

/**
 * Build a replay's clickable list of turns, and return `{ element, markMoment, markMistakes }`.
 * `markMoment` expands a turn and highlights a move in it. `markMistakes` adds a review's signs
 * such as "??".
 * @param {Replay} replay
 * @param {(ply: number) => void} goTo Is called with the ply of the move that the visitor has
 *   clicked.
 */
export function makeMoveList({ frames, names }, goTo) {
  /** @type {Map<number, Mistake>} */
  let mistakesByPly = new Map();
  /** @type {Map<number, Mistake>} */
  let mistakesByTurn = new Map();
  /** The turn that is open to its throws. */
  let openTurn = 0;

  /** @type {(ply: number, ...content: import("./elements.js").Child[]) => HTMLElement} */
  const buttonFor = (ply, ...content) =>
    make("button", { "data-ply": ply, click: () => goTo(ply) }, ...content);

  /**
   * Return the content of a turn's collapsed line in the replay's list of moves, as an array.
   * It is one button, which says how the turn ended and jumps to that point of the game.
   * @param {number} turn
   */
  function closedTurn(turn) {
    const { events, moments, dice } = frames[turn];
    const end = moments[moments.length - 1].ply;
    if (turn === 0) return [buttonFor(end, say("game_start"))];
    const [ending] = eventsBefore(frames[turn], moments.length - 1);
    const words = make("span", {}, (ending ?? events[0])?.text ?? "");
    const sign = gradeSign(mistakesByTurn.get(turn));
    const hasPicture = dice.kept && frames.length <= MOST_TURNS_WITH_PICTURES;
    return [buttonFor(end, turnNumber(turn), words, sign, hasPicture ? smallDice(dice.kept) : "")];
  }

  /**
   * Return the elements of a turn's expanded line in the replay's list of moves.
   * They are a heading with its number and player, and a button for each throw, each keep and its
   * end.
   * @param {number} turn
   */
  function openedTurn(turn) {
    if (turn === 0) return closedTurn(turn);
    const frame = frames[turn];
    const previous = frames[turn - 1];
    const plies = [previous.moments[previous.moments.length - 1], ...frame.moments].map(
      ({ ply }) => ply,
    );
    const buttons = frame.moments.map(({ ply }, index) => {
      const lines = eventsBefore(frame, index).map((event) => eventLine(event, names));
      const sign = gradeSign(mistakesByPly.get(plies[index]));
      return buttonFor(ply, make("span", { class: "within-turn" }, ...lines), sign);
    });
    return [make("p", {}, turnNumber(turn), nameNode(names[previous.player])), ...buttons];
  }

  const lines = frames.map((_, turn) => make("li", {}, ...closedTurn(turn)));
  const element = make("ol", {
    id: "move-list",
    class: "move-list",
    "aria-label": say("moves_played"),
  });
  element.append(...lines);

  /**
   * Expand this turn in the replay's list of moves, and collapse the one that was expanded.
   * Highlight the turn's button for this ply, and scroll the list to it.
   * @param {number} turn
   * @param {number} ply
   */
  function markMoment(turn, ply) {
    const hadFocus = element.contains(document.activeElement);
    lines[openTurn].replaceChildren(...closedTurn(openTurn));
    lines[turn].replaceChildren(...openedTurn(turn));
    openTurn = turn;
    const current = /** @type {HTMLElement} */ (lines[turn].querySelector(`[data-ply="${ply}"]`));
    current.setAttribute("aria-current", "true");
    if (hadFocus) current.focus({ preventScroll: true });
    scrollListTo(element, current);
  }

  /**
   * Put a sign such as "??" beside each of a review's mistakes in the replay's list of moves.
   * Call `markMoment` afterwards, to redraw the expanded turn.
   * @param {import("./api").Review} review
   */
  function markMistakes(review) {
    mistakesByPly = new Map(review.mistakes.map((mistake) => [mistake.ply, mistake]));
    mistakesByTurn = worstMistakes(review);
    for (const turn of mistakesByTurn.keys()) lines[turn].replaceChildren(...closedTurn(turn));
  }
  return { element, markMoment, markMistakes };
}

/** @param {number} turn */
const turnNumber = (turn) => make("small", { class: "turn-number" }, `${turn}.`);
