// The study: all that the analysis board shows. This module keeps it in the browser's history and
// in the address, and asks the server about its position.

import { boardAddress, readAddress, wayBack } from "./analysis-address.js";
import { language } from "./language.js";
import { changeAddress } from "./replay-storage.js";
import { askServer } from "./server.js";

/** @typedef {import("../../wire/view").EventView} EventView */
/**
 * All that the board shows. Each entry of the browser's history holds one.
 * @typedef {object} Study
 * @property {{ position: string, events: EventView[] }[]} steps The first position's line, and then
 *   each later one with the events that led to it.
 * @property {number} index Which of the steps is on the board.
 * @property {string[]} names
 * @property {number[]} forfeited
 * @property {import("./api").Setup | null} setup The editor's position, while the editor is open.
 * @property {boolean} isChecked Whether the server has taken `setup`, so that the step is its line.
 * @property {import("./analysis-moves.js").Practice | null} practice
 * @property {string | null} wayBack The address of the replay that the first position came from.
 * @property {string} language The language of the events' sentences.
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
 * Return the message that tells the server which position a study shows.
 * @param {Study} shown
 */
export function questionFor({ steps, index, names, forfeited, setup, isChecked }) {
  const position = setup && !isChecked ? { setup } : { position: steps[index].position };
  return { ...position, names, forfeited };
}

/**
 * Keep the server's description of the current position, so that it need not be asked for.
 * @param {import("./api").Analysis} answer
 */
export function rememberAnalysis(answer) {
  answers.set(JSON.stringify(["analysis", questionFor(study), []]), answer);
}

/** Wait until the server has answered every request for a position's description. */
export const waitForAnalyses = () => lastRequests.get("analysis")?.catch(() => {});

/**
 * Return the server's description of the current position, or null if the board moves on first.
 * @returns {Promise<import("./api").Analysis | null>}
 */
export const askForAnalysis = () => askInTurn("analysis", questionFor(study), []);

/**
 * Return the hints for the current position, or null if the board moves on first.
 * @param {string} line The position's line, as the server has given it.
 * @returns {Promise<import("./api").BoardHints | null>}
 */
export function askForHints(line) {
  const forfeits = study.forfeited.map((seat) => ["forfeited", `${seat}`]);
  return askInTurn("analysis/hints", null, [["position", line], ...forfeits]);
}

/**
 * Ask the server once the last request to this path is answered, unless the answer is in memory.
 * @param {string} path
 * @param {object | null} message
 * @param {string[][]} query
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
 * Change the study, and put it into the address and the browser's history.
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
 * Return the parts of a study that starts afresh from this line.
 * @param {string} position
 */
export const startingAt = (position) => ({
  steps: [{ position, events: [] }],
  index: 0,
  practice: null,
});

/** Take the study from the current entry of the browser's history, or else from the address. */
export function restoreStudy() {
  /** @type {Study | null} */
  const stored = history.state;
  if (stored?.language === language) {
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
      wayBack: stored?.wayBack ?? wayBack(),
      language,
    };
    changeStudy({}, false);
  }
}
