// The study: all that the analysis board shows. This module keeps it in the browser's history and
// in the address, and asks the server about its position.

import { boardAddress, readAddress, wayBack } from "./analysis-address.js";
import { language } from "./language.js";
import { changeAddress } from "./replay-storage.js";
import { askServer } from "./server.js";

/** @typedef {import("../../wire/view").EventView} EventView */
/**
 * A position on the board, with the move that led to it. The first position has no move.
 * @typedef {object} Step
 * @property {string} position The position's line.
 * @property {EventView[]} events
 * @property {string} [action] The move, which is a throw of those dice if the server rolled them.
 * @property {string} [language] The language of the events' sentences.
 */
/**
 * All that the board shows. Each entry of the browser's history holds one.
 * @typedef {object} Study
 * @property {Step[]} steps The first position, and then each later one.
 * @property {number} index Which of the steps is on the board.
 * @property {string[]} names
 * @property {number[]} forfeited
 * @property {import("./api").Setup | null} setup The editor's position, while the editor is open.
 * @property {boolean} isChecked Whether the server has taken `setup`, so that the step is its line.
 * @property {import("./analysis-moves.js").Practice | null} practice
 * @property {string | null} wayBack The address of the replay that the first position came from.
 * @property {{ line: string, fault: string } | null} lineToMend A line that the server has refused.
 *   It stays in its field while the editor is open, until the visitor changes the editor's position.
 */

/**
 * The current study. Each change makes a new object, so `study === earlier` says that none came.
 * @type {Study}
 */
export let study;
/**
 * The server's answers by their questions, so that stepping back and forward asks nothing.
 * @type {Map<string, any>}
 */
const answers = new Map();
/**
 * The last request of each path that may be slow or frequent. The next one waits for it.
 * @type {Map<string, Promise<unknown>>}
 */
const lastRequests = new Map();

/**
 * Return the request body that describes the analysis board's position to the server.
 * It has `names`, `forfeited`, and either the editor's unchecked `setup` or the current step's
 * `position` text.
 * @param {Study} shown The state of the analysis board.
 */
export function questionFor({ steps, index, names, forfeited, setup, isChecked }) {
  const position = setup && !isChecked ? { setup } : { position: steps[index].position };
  return { ...position, names, forfeited };
}

/**
 * Cache an answer as the analysis of the board's current position, to save a request for it.
 * @param {import("./api").Analysis} answer
 */
export function rememberAnalysis(answer) {
  answers.set(JSON.stringify(["analysis", questionFor(study), []]), answer);
}

/** Wait until every request so far to analyse a position has been answered, refused or dropped. */
export const waitForAnalyses = () => lastRequests.get("analysis")?.catch(() => {});

/**
 * Fetch the analysis of the board's current position, with its legal moves, or take it from cache.
 * Return null if the position changes before the request can be sent.
 * @returns {Promise<import("./api").Analysis | null>}
 */
export const askForAnalysis = () => askInTurn("analysis", questionFor(study), []);

/**
 * Fetch the value of each legal move in a position, or take those values from the cache.
 * Return null if the analysis board's position changes before the request can be sent.
 * @param {string} line The position as one line of text, as the server has written it.
 * @returns {Promise<import("./api").BoardHints | null>}
 */
export function askForHints(line) {
  const forfeits = study.forfeited.map((seat) => ["forfeited", `${seat}`]);
  return askInTurn("analysis/hints", null, [["position", line], ...forfeits]);
}

/**
 * Fetch again the events of each step that was played in another language, and put them in place.
 * Return whether any was replaced. Stop early if the study changes, or throw a `Refusal`.
 */
export async function translateSteps() {
  const { steps, names, forfeited } = study;
  let isAnyReplaced = false;
  for (const [index, step] of steps.entries()) {
    if (!step.action || step.language === language) continue;
    const question = { position: steps[index - 1].position, names, forfeited, action: step.action };
    const answer = await askInTurn("analysis", question, []);
    if (!answer) break;
    // The step is changed in place, since a new study would cancel the drawing of this one.
    Object.assign(step, { events: answer.game.events, language });
    isAnyReplaced = true;
  }
  return isAnyReplaced;
}

/**
 * Return the server's answer to a request, from the cache if the same request was made before.
 * A new request is sent only after the previous one to the same path has finished.
 * @param {string} path The part of the address after `api/`.
 * @param {object | null} message The body to POST, or null for a GET.
 * @param {string[][]} query The query's pairs of key and value.
 * @returns {Promise<any>} null if the study has changed before the request could be sent.
 */
async function askInTurn(path, message, query) {
  const key = JSON.stringify([path, message, query]);
  if (answers.has(key)) return answers.get(key);
  const asked = study;
  const send = () => (study === asked ? askServer(path, message, query) : null);
  const request = (lastRequests.get(path) ?? Promise.resolve()).then(send, send);
  lastRequests.set(path, request);
  const answer = await request;
  if (answer) answers.set(key, answer);
  return answer;
}

/**
 * Merge changes into the analysis board's state, and write it to the URL and the browser's history.
 * Nothing is redrawn.
 * @param {Partial<Study>} changes
 * @param {boolean} isNewEntry Whether the browser's Back button should undo the change.
 */
export function changeStudy(changes, isNewEntry) {
  study = { ...study, ...changes };
  const { steps, index, setup, isChecked, practice } = study;
  const address = boardAddress({
    ...study,
    position: steps[index].position,
    setup: isChecked ? null : setup,
    mistake: practice && !practice.chosen ? practice.played : null,
  });
  changeAddress(address, { state: study, isNewEntry });
}

/**
 * Return the `steps`, `index` and `practice` of an analysis board on which no move is played yet.
 * @param {string} position The position to start from, as one line of text.
 */
export const startingAt = (position) => ({
  steps: [{ position, events: [] }],
  index: 0,
  practice: null,
});

/**
 * Load the analysis board's state into `study` from the browser's current history entry.
 * If that has none, build the state from the URL.
 */
export function restoreStudy() {
  /** @type {Study | null} */
  const stored = history.state;
  if (stored) {
    study = stored;
  } else {
    const { position, names, forfeited, setup = null, mistake } = readAddress();
    study = {
      ...startingAt(position),
      names,
      forfeited,
      setup,
      isChecked: false,
      practice: mistake ? { played: mistake, chosen: null } : null,
      wayBack: wayBack(),
      lineToMend: null,
    };
    changeStudy({}, false);
  }
}
