// The entry point of analysis.html. It shows the study on the board or in the editor, and turns
// the visitor's clicks into changes of the study. It knows no rule, and asks the server instead.

import { offerDiceEntry, prepareDiceEntry } from "./analysis-dice.js";
import { prepareLineForm } from "./analysis-line.js";
import { drawLegalMoves, drawPractice } from "./analysis-moves.js";
import { hideRuling, showRuling } from "./analysis-ruling.js";
import { prepareSetup, startSetup } from "./analysis-setup.js";
import {
  askForAnalysis,
  askForHints,
  changeStudy,
  questionFor,
  rememberAnalysis,
  restoreStudy,
  startingAt,
  study,
  translateSteps,
  waitForAnalyses,
} from "./analysis-study.js";
import { drawPosition } from "./board.js";
import { moveLabels } from "./dice.js";
import { $, inputById, make, nameNode } from "./elements.js";
import { preparePage } from "./header.js";
import { language, say, sayWithNodes } from "./language.js";
import { eventLine } from "./log.js";
import { asRefusal, oneAtATime, retrying, showingRefusals } from "./notices.js";
import { makeStepper, scrollListTo } from "./replay-stepper.js";
import { outcomeText } from "./results.js";
import { prepareRules, ruleBook, rulesInBrief, showRules } from "./rules.js";
import { askServer } from "./server.js";

/** @typedef {import("./api").Analysis} Analysis */
/** @typedef {import("./api").BoardHints} BoardHints */
/** @typedef {import("../../wire/view").EventView} EventView */
/** @typedef {import("./analysis-study.js").Study} Study */

/** How long the list of moves waits for its hints, so that it is seldom reordered under a finger. */
const WAIT_FOR_HINTS_MS = 300;

/**
 * The server's answer for the study's position. It is null while that answer is on its way.
 * @type {Analysis | null}
 */
let analysis = null;
/**
 * Merge changes into the analysis board's state as a new entry of the history, and redraw the page.
 * @param {Partial<Study>} changes
 * @param {EventView[]} happened The events to animate.
 */
function goTo(changes, happened = []) {
  changeStudy(changes, true);
  return show(happened);
}

/**
 * Redraw the analysis page from its current state.
 * Show the position editor if that is open. Otherwise fetch the position's analysis, and draw the
 * board, the moves and the rules.
 * @param {EventView[]} happened The events to animate.
 */
async function show(happened = []) {
  const shown = study;
  const { setup, names, forfeited } = shown;
  analysis = null;
  hideRuling();
  for (const id of ["contradiction", "line-fault", "loading"]) $(id).replaceChildren();
  if (setup) {
    showMode(true);
    startSetup({ setup, names, forfeited });
    return checkSetup();
  }
  /** @type {Analysis | null} */
  const answer = await retrying(askForAnalysis, $("loading"), () => study === shown);
  if (study !== shown) return;
  if (!answer) return showUnreadableLine();
  analysis = answer;
  const hadFocus = $("study").contains(document.activeElement);
  showMode(false);
  drawBoard(answer, happened);
  drawMovesPlayed(answer);
  drawRules(answer.setup.rules);
  await drawMoves(answer);
  if (hadFocus && study === shown) restoreFocus();
  // If this fails, the moves keep their earlier language until the next position is shown.
  const isTranslated = await translateSteps().catch(asRefusal);
  if (isTranslated && study === shown) drawMovesPlayed(answer);
}

/**
 * Unhide the position editor if `isSettingUp`, or else the board with its moves; hide the other.
 * @param {boolean} isSettingUp
 */
function showMode(isSettingUp) {
  for (const id of ["setting-up", "set-rules", "clear-board", "analyse"])
    $(id).hidden = !isSettingUp;
  for (const id of ["playing", "about-moves", "set-up"]) $(id).hidden = isSettingUp;
  stepper.element.hidden = isSettingUp;
  $("study").hidden = false;
}

/** Hide the board, and put the position text that failed to load into its field for correction. */
function showUnreadableLine() {
  showMode(false);
  for (const id of ["playing", "about-moves"]) $(id).hidden = true;
  stepper.markEnds(study.index === 0, study.index === study.steps.length - 1);
  inputById("line").value = study.steps[study.index].position;
}

/**
 * Draw the analysis board's tiles and dice, who is to move, and the position as a line of text.
 * @param {Analysis} answer
 * @param {EventView[]} happened The events to animate.
 */
function drawBoard({ game, position, dice_to_throw }, happened) {
  const mover = sayWithNodes("their_turn", { name: nameNode(game.names[game.state.player]) });
  $("status").replaceChildren(...(game.result ? [outcomeText(game.result)] : mover));
  const notes = game.names.map((_, seat) =>
    study.forfeited.includes(seat) ? [say("has_forfeited")] : [],
  );
  drawPosition($("board"), game, { moves: moveLabels(game), notes, happened });
  offerDiceEntry(isAnswerHidden(game) ? 0 : dice_to_throw);
  inputById("line").value = position;
}

/**
 * Return the `played` and `chosen` actions of the mistake that the visitor is trying again.
 * Return null if there is no such exercise, or if its `played` action is not legal in this game.
 * @param {Analysis["game"]} game
 */
const practiceIn = (game) =>
  study.practice && game.legal_actions.includes(study.practice.played) ? study.practice : null;

/**
 * Return whether the visitor is trying a mistake again and has not yet chosen a move.
 * @param {Analysis["game"]} game
 */
const isAnswerHidden = (game) => practiceIn(game)?.chosen === null;

/**
 * Fetch the hints for an analysed position, and draw its list of legal moves with them.
 * If the hints are slow, the list is first drawn without them. They are left out while the visitor
 * is trying a mistake again and has not yet chosen a move.
 * @param {Analysis} answer
 */
async function drawMoves(answer) {
  const shown = study;
  const practice = practiceIn(answer.game);
  const draw = (/** @type {BoardHints | null} */ advice) => {
    if (study !== shown) return;
    drawLegalMoves(answer, advice, practice);
    drawPractice(answer, advice, practice);
    $("legal-moves").inert = false;
  };
  $("hints-note").replaceChildren();
  if (isAnswerHidden(answer.game) || !answer.game.legal_actions.length) return draw(null);
  $("legal-moves").inert = true; // It still lists the moves of the last position.
  const timer = setTimeout(() => {
    if (study === shown && !$("hints-note").hasChildNodes())
      $("hints-note").append(say("reviewing"));
    draw(null);
  }, WAIT_FOR_HINTS_MS);
  const advice = await retrying(
    () => askForHints(answer.position),
    $("hints-note"),
    () => study === shown,
  );
  clearTimeout(timer);
  draw(advice);
}

/**
 * Focus the first legal move's button, or else the headline, if no visible control has the focus.
 */
function restoreFocus() {
  const focused = document.activeElement;
  if (focused && focused !== document.body && focused.getClientRects().length) return;
  ($("legal-moves").querySelector("button") ?? $("status")).focus({ preventScroll: true });
}

/**
 * List the moves that have been played on the board, each as a button that returns to it.
 * @param {Analysis} answer
 */
function drawMovesPlayed({ game }) {
  const { steps, index } = study;
  const buttons = steps.map(({ events }, each) => {
    const words = each ? events.map((event) => eventLine(event, game.names)) : [say("game_start")];
    const attributes = { "aria-current": String(each === index), click: () => goToStep(each) };
    return make("button", attributes, ...words);
  });
  $("moves-played").replaceChildren(...buttons.map((button) => make("li", {}, button)));
  $("moves-played").hidden = steps.length === 1;
  scrollListTo($("moves-played"), buttons[index]);
  stepper.markEnds(index === 0, index === steps.length - 1);
}

/**
 * Sum up a rule set beside the analysis board, and list its rules in the dialog “How to play”.
 * @param {string} rules A rule set as text, such as "quick, steal=forced".
 */
async function drawRules(rules) {
  showRules(rules);
  const book = await retrying(
    () => ruleBook(rules),
    $("rules-in-brief"),
    () => analysis?.setup.rules === rules,
  );
  if (book) $("rules-in-brief").append(...rulesInBrief(book).map((line) => make("li", {}, line)));
}

/**
 * Show the position after `index` of the moves played on the analysis board, if there is one.
 * @param {number} index
 */
function goToStep(index) {
  if (index === study.index || !(index in study.steps)) return;
  goTo({ index, practice: null }, index === study.index + 1 ? study.steps[index].events : []);
}

/**
 * Have the server play a legal move on the analysis board, and show the resulting position.
 * If the visitor had stepped back, the later moves are dropped, unless the next of them is this
 * one.
 * @param {string} action
 */
async function play(action) {
  const before = study;
  /** @type {Analysis} */
  const after = await askServer("analysis", { ...questionFor(before), action });
  if (study !== before) return;
  const { position, game } = after;
  const index = before.index + 1;
  const played = action === "roll" ? `throw ${game.state.thrown}` : action;
  const step = { position, events: game.events, action: played, language };
  const isKnown = before.steps[index]?.action === played;
  const steps = isKnown ? before.steps : [...before.steps.slice(0, index), step];
  changeStudy({ steps, index, practice: null }, true);
  rememberAnalysis(after);
  await show(game.events);
}

/**
 * Ask the server whether a move is legal on the analysis board, and show its ruling in a panel.
 * @param {string} move An action's text, or whatever the visitor has typed.
 */
async function askReferee(move) {
  const asked = study;
  const ruling = await askServer("analysis/ruling", { ...questionFor(asked), move });
  if (study !== asked || !analysis) return;
  showRuling(ruling, (position) => goTo(startingAt(position)));
}

/**
 * Handle a click on a move on the analysis board: play it, or if it is illegal show the reason.
 * If the visitor has been asked to find the best move, show how good this one is without playing
 * it.
 * @param {string} action
 */
async function choose(action) {
  if (!analysis) return;
  const { game } = analysis;
  if (!game.legal_actions.includes(action)) return askReferee(action);
  if (!study.practice || !isAnswerHidden(game)) return play(action);
  await goTo({ practice: { ...study.practice, chosen: action } });
  $("practice").scrollIntoView({ block: "nearest" });
}

/**
 * Open the position editor on the analysis board's position, or on a new game if that is invalid.
 * A line that the server has refused stays in its field, with the reason below it.
 */
async function openEditor() {
  // If the board shows nothing, the fault may lie in the address's names and not in its line.
  const { position } = study.steps[study.index];
  let fault = $("line-fault").textContent;
  /** @type {Analysis} */
  const { setup } =
    analysis ??
    (await askServer("analysis", { position }).catch((error) => {
      fault ||= asRefusal(error).message;
      return askServer("analysis", {});
    }));
  const lineToMend = fault ? { line: inputById("line").value, fault } : null;
  const names = study.names.slice(0, setup.stacks.length);
  const forfeited = study.forfeited.filter((seat) => seat < setup.stacks.length);
  await goTo({ setup, names, forfeited, isChecked: analysis !== null, lineToMend });
  scrollTo(0, 0);
  $("tile-places").querySelector("input")?.focus();
}

/**
 * Have the server check the position in the position editor, and return whether it is valid.
 * Show the position as one line of text if it is, and otherwise the reason why it is not. Also
 * return false if the position was edited meanwhile.
 */
async function checkSetup() {
  const asked = study;
  try {
    /** @type {Analysis | null} */
    const answer = await askForAnalysis();
    if (!answer || study !== asked) return false;
    if (!asked.isChecked) changeStudy({ ...startingAt(answer.position), isChecked: true }, false);
    showSetupResult(answer.position, "");
    return true;
  } catch (error) {
    const { message } = asRefusal(error);
    if (study === asked) showSetupResult("", message);
    return false;
  }
}

/**
 * Show the outcome of checking an edited position, and grey out “Analyse” if it is invalid.
 * @param {string} line The position as one line of text, or "" if it is invalid.
 * @param {string} contradiction Why the position is invalid, or "" if it is valid.
 */
function showSetupResult(line, contradiction) {
  inputById("line").value = study.lineToMend?.line ?? line;
  $("line-fault").textContent = study.lineToMend?.fault ?? "";
  $("contradiction").textContent = contradiction;
  $("analyse").setAttribute("aria-disabled", String(line === ""));
}

/** Close the position editor and show its position on the board, unless the server refuses it. */
async function closeEditor() {
  // An edit may still be on its way to the server, and its answer changes the study.
  await waitForAnalyses();
  if (!(await checkSetup())) return;
  scrollTo(0, 0);
  await goTo({ setup: null, lineToMend: null });
}

/**
 * Put a position, given as one line of text, on the analysis board and clear the moves played.
 * Throw a `Refusal` that says what is wrong if the server does not accept the text.
 * @param {string} line
 */
async function openLine(line) {
  /** @type {Analysis} */
  const { position } = await askServer("analysis", { position: line, names: study.names });
  // The seats that forfeited belong to the old position, unless this is that position again.
  const forfeited = position === analysis?.position ? study.forfeited : [];
  scrollTo(0, 0);
  await goTo({ ...startingAt(position), forfeited, setup: null, lineToMend: null });
}

/** Restore the analysis board from the browser's current history entry or the URL, and draw it. */
function showHistoryEntry() {
  restoreStudy();
  $("way-back").hidden = !study.wayBack;
  $("way-back").setAttribute("href", study.wayBack ?? "");
  $("new-game").hidden = Boolean(study.wayBack);
  show();
}

preparePage();
document.title = `${say("analysis_board")} · ${say("title")}`;
const stepper = makeStepper(["step_first", "step_back", "step_forward", "step_last"], (step) => {
  if (step === "step_first") goToStep(0);
  else if (step === "step_last") goToStep(study.steps.length - 1);
  else goToStep(study.index + (step === "step_back" ? -1 : 1));
});
$("toolbar").append(stepper.element);
prepareDiceEntry((action) => showingRefusals(() => analysis && play(action)));
$("study").onclick = ({ target }) => {
  const action = target instanceof Element && target.closest("[data-action]");
  if (action) showingRefusals(() => choose(action.getAttribute("data-action") ?? ""));
};
$("set-up").onclick = () => showingRefusals(openEditor);
$("analyse").onclick = closeEditor;
inputById("asked-move").placeholder = say("ask_referee_example");
$("ask-referee").onsubmit = oneAtATime(() => askReferee(inputById("asked-move").value));
prepareLineForm(openLine);

/** @type {import("./api").Options} */
const options = await retrying(() => askServer("options"), $("loading"));
prepareRules(options);
prepareSetup(options, (draft) => {
  changeStudy({ ...draft, isChecked: false, lineToMend: null }, false);
  checkSetup();
});
window.onpopstate = showHistoryEntry;
showHistoryEntry();
