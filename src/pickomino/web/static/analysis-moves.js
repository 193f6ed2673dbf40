// The analysis board's list of legal moves, with what each would do and what it promises.

import { moveLabels } from "./dice.js";
import { $, make, nameNode } from "./elements.js";
import { hintInWords } from "./hints.js";
import { asSentence, say, sayWithNodes } from "./language.js";

/** @typedef {import("./api").Analysis} Analysis */
/** @typedef {import("./api").BoardHints} BoardHints */
/** @typedef {import("./api").Hint} Hint */
/**
 * A mistake from a game that the visitor tries again.
 * @typedef {object} Practice
 * @property {string} played The action that was played in the game.
 * @property {string | null} chosen The visitor's own choice. Until then, the hints stay hidden.
 */

/** A move that is worth this little less than the best is as good, since both show one figure. */
const NEGLIGIBLE_LOSS = 0.0005;

/**
 * Return a text that says what a legal move would do, or "" if the analysis does not tell.
 * It gives the dice to throw for a roll, the total and the dice left for a keep, and otherwise the
 * events that would end the turn.
 * @param {Analysis} analysis
 * @param {string} action
 */
function effectInWords({ effects }, action) {
  // A move has no known effect if a house rule fails on it.
  if (!(action in effects)) return "";
  const { events, total, dice_left } = effects[action];
  if (action === "roll") return say("effect_of_roll", { count: dice_left });
  if (action.startsWith("keep")) return say("effect_of_keep", { total, count: dice_left });
  return events.map(({ text }) => asSentence(text)).join(" ");
}

/**
 * Return the `<mark>` elements, "played in the game" and "your choice", that apply to an action.
 * @param {string} action
 * @param {Practice | null} practice Holds the action that was a mistake in a game, and the one that
 *   the visitor chose on trying again. With null, the list is empty.
 */
function practiceMarks(action, practice) {
  const marks = [];
  if (action === practice?.played) marks.push(say("played_in_game"));
  if (action === practice?.chosen) marks.push(say("your_choice"));
  return marks.map((mark) => make("mark", {}, mark));
}

/**
 * Draw a button for each legal move, with what it would do, into the list `#legal-moves`.
 * Below them, draw a “Why not” button for each illegal move that the analysis names.
 * @param {Analysis} analysis The server's description of the position.
 * @param {BoardHints | null} advice Each move's value. If given, the buttons show it and are sorted
 *   best first, and the best move's piece gets a star on the board.
 * @param {Practice | null} practice If the visitor is trying a mistake from a game again, the move
 *   played then and the one chosen now, whose buttons get a label that says so.
 */
export function drawLegalMoves(analysis, advice, practice) {
  const labels = moveLabels(analysis.game);
  const hints = new Map(advice?.hints.map((hint) => [hint.action, hint]));
  const actions = advice ? [...hints.keys()] : analysis.game.legal_actions;
  const lines = actions.map((action, index) => {
    const hint = hints.get(action);
    const words =
      advice && hint
        ? hintInWords(hint, labels[action], advice.objective, index === 0)
        : [make("b", {}, labels[action])];
    const [title, ...prospects] = words;
    const button = make(
      "button",
      { "data-action": action, class: advice && index === 0 ? "best" : "" },
      make("span", {}, title, ...practiceMarks(action, practice)),
      make("small", { class: "effect" }, effectInWords(analysis, action)),
      ...prospects,
    );
    if (hint && advice?.objective === "win") button.style.setProperty("--chance", `${hint.value}`);
    return make("li", {}, button);
  });
  $("legal-moves").replaceChildren(...lines);

  const refused = Object.entries(analysis.refused_labels).map(([action, label]) =>
    make("button", { class: "link", "data-action": action }, label),
  );
  $("refused-moves").replaceChildren(...(refused.length ? [say("why_not"), ...refused] : []));
  if (!advice?.hints.length) return;
  if (advice.objective !== "win") $("hints-note").append(make("small", {}, say("about_lead")));
  $("board").querySelector(`.legal[data-action="${actions[0]}"]`)?.classList.add("starred");
}

/**
 * Return whether a move's value is within `NEGLIGIBLE_LOSS` of the best move's.
 * If the values are leads in worms, the chances of ending the game won and lost must be as close.
 * @param {Hint} hint The move to judge.
 * @param {BoardHints} advice The hints for all legal moves, with the best first.
 */
function isAsGoodAsTheBest(hint, { hints: [best], objective }) {
  const isClose = (/** @type {number} */ one, /** @type {number} */ other) =>
    Math.abs(one - other) < NEGLIGIBLE_LOSS;
  if (objective === "win") return isClose(hint.value, best.value);
  // A lead in worms does not tell whether the move ends the game.
  const endsAlike =
    isClose(hint.ends_won, best.ends_won) && isClose(hint.ends_lost, best.ends_lost);
  return endsAlike && isClose(hint.value, best.value);
}

/**
 * Write into `#practice` the task of finding a better move than one that was played in a game.
 * Once the visitor has chosen and the hints are here, write whether the choice was best instead.
 * @param {Analysis} analysis
 * @param {BoardHints | null} advice Each legal move's value, or null if that is not known yet.
 * @param {Practice | null} practice The move played in the game and the visitor's choice. With
 *   null, the element is emptied.
 */
export function drawPractice({ game }, advice, practice) {
  const labels = moveLabels(game);
  const choice = advice?.hints.find((hint) => hint.action === practice?.chosen);
  $("practice").className = "";
  if (!practice) {
    $("practice").replaceChildren();
  } else if (advice && choice) {
    const isRight = isAsGoodAsTheBest(choice, advice);
    const moves = { chosen: labels[choice.action], best: labels[advice.hints[0].action] };
    $("practice").className = isRight ? "right" : "wrong";
    $("practice").replaceChildren(say(isRight ? "practice_right" : "practice_wrong", moves));
  } else {
    const task = { name: nameNode(game.names[game.state.player]), played: labels[practice.played] };
    $("practice").replaceChildren(...sayWithNodes("practice_task", task));
  }
}
