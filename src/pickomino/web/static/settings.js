// A table's settings: its rules, its time limit and the pace of its bots.
// Everyone sees them in the lobby, and the host changes them.

import { $, inputById, make } from "./elements.js";
import { language, say } from "./language.js";
import { retrying, showingRefusals } from "./notices.js";
import { startEditing, updateSavedRules } from "./rules-editor.js";
import { ruleBook, rulesInBrief, showRules } from "./rules.js";
import { isRunning } from "./seats.js";
import { askTable } from "./server.js";

/** @typedef {import("./api").TableView} TableView */

const TURN_LIMITS_IN_SECONDS = [30, 60, 120, 300];

/** @type {TableView} */
let view;

/**
 * Return a time limit in words, such as "30 seconds" or "No limit".
 * @param {number | null} seconds
 */
function limitInWords(seconds) {
  if (seconds === null) return say("no_limit");
  return seconds.toLocaleString(language, { style: "unit", unit: "second", unitDisplay: "long" });
}

/**
 * POST a changed setting to the open table. If that fails, show why and reset the controls.
 * @param {string} path The setting's route, "turn-limit" or "pace".
 * @param {object} message The request's body, such as `{ fast: true }`.
 */
function changeSetting(path, message) {
  showingRefusals(async () => {
    try {
      await askTable(path, message);
    } catch (error) {
      drawControls();
      throw error;
    }
  });
}

/** Fill the menu of time limits, and make the host's controls change the table's settings. */
export function prepareSettings() {
  const menu = inputById("turn-limit");
  for (const seconds of [null, ...TURN_LIMITS_IN_SECONDS]) {
    menu.append(new Option(limitInWords(seconds), `${seconds ?? ""}`));
  }
  menu.onchange = () => changeSetting("turn-limit", { seconds: Number(menu.value) || null });
  $("fast").onchange = () => changeSetting("pace", { fast: inputById("fast").checked });
}

/** Set the controls for the time limit and the bots' pace to what the table has. */
function drawControls() {
  const menu = inputById("turn-limit");
  const value = `${view.turn_limit ?? ""}`;
  // A program may have set a limit that the menu does not offer.
  if (!menu.querySelector(`[value="${value}"]`)) {
    menu.append(new Option(limitInWords(view.turn_limit), value));
  }
  menu.value = value;
  inputById("fast").checked = view.fast;
}

/**
 * Return whether two views agree in the settings, and in whether this visitor may change them.
 * @param {TableView} one
 * @param {TableView} other
 */
function haveSameSettings(one, other) {
  const keys = /** @type {const} */ (["rules", "turn_limit", "hints", "fast", "is_host"]);
  return keys.every((key) => one[key] === other[key]);
}

/**
 * List the table's rules, whether hints are allowed, and for guests the time limit, in the lobby.
 */
async function drawSummary() {
  const table = view;
  const book = await retrying(
    () => ruleBook(table.rules),
    $("summary"),
    () => haveSameSettings(table, view),
  );
  if (!book) return;
  const lines = rulesInBrief(book);
  // The host reads the time limit from its menu.
  if (!table.is_host) {
    lines.push(say("fact", { what: say("turn_limit"), value: limitInWords(table.turn_limit) }));
  }
  lines.push(say(table.hints ? "hints_allowed" : "refused_no_hints"));
  $("summary").replaceChildren(...lines.map((line) => make("li", {}, line)));
}

/**
 * Store a new view of the table, and redraw its rules, time limit and bots' pace from it.
 * Only the host is shown the controls that change them.
 * @param {TableView} newView
 */
export function drawSettings(newView) {
  const before = view;
  view = newView;
  showRules(view.rules_in_force);
  $("change-rules").hidden = !view.is_host || isRunning(view);
  $("fast-switch").hidden = !view.is_host || !view.game;
  $("hints-switch").hidden = !view.hints || !view.game;
  $("download").hidden = !view.game;

  // The form for the rules is elsewhere at first, and again after a visit to the home page.
  const isArriving = !$("change-rules").querySelector("fieldset");
  if (!isArriving && haveSameSettings(before, view)) return;
  if (isArriving || before.is_host !== view.is_host) {
    startEditing($("change-rules"), view.rules, (rules) => askTable("rules", { rules }));
  } else if (before.rules !== view.rules) {
    updateSavedRules(view.rules);
  }
  $("limit-choice").hidden = !view.is_host;
  drawControls();
  drawSummary();
}
