// A table's settings. Everyone sees them in the lobby, and the host changes them.

import { noteSaved, startEditing } from "./editor.js";
import { $, inputById, isSame, make } from "./elements.js";
import { language, say } from "./language.js";
import { retrying, showingRefusals } from "./notices.js";
import { ruleBook, rulesInBrief, showRules } from "./rules.js";
import { askTable } from "./server.js";

/** @typedef {import("./api").TableView} TableView */

const TURN_LIMITS = [30, 60, 120, 300];

/** @type {TableView} */
let view;

const limitInWords = (/** @type {number | null} */ seconds) =>
  seconds?.toLocaleString(language, { style: "unit", unit: "second", unitDisplay: "long" }) ??
  say("no_limit");

/** @param {string} path @param {object} message If it fails, the controls go back to what the table has. */
const change = (path, message) =>
  showingRefusals(() =>
    askTable(path, message).catch((error) => {
      drawControls();
      throw error;
    }),
  );

export function prepareSettings() {
  const limit = inputById("turn-limit");
  limit.append(
    ...[null, ...TURN_LIMITS].map(
      (seconds) => new Option(limitInWords(seconds), `${seconds ?? ""}`),
    ),
  );
  limit.onchange = () => change("turn-limit", { seconds: Number(limit.value) || null });
  $("fast").onchange = () => change("pace", { fast: inputById("fast").checked });
}

function drawControls() {
  const limit = inputById("turn-limit"),
    value = `${view.turn_limit ?? ""}`;
  // A program may have set one that is not on offer.
  if (!limit.querySelector(`[value="${value}"]`))
    limit.append(new Option(limitInWords(view.turn_limit), value));
  limit.value = value;
  inputById("fast").checked = view.fast;
}

/** @param {TableView} table */
const settingsOf = ({ rules, turn_limit, hints, fast, is_host }) => [
  rules,
  turn_limit,
  hints,
  fast,
  is_host,
];

/** @param {TableView} table */
async function drawSummary(table) {
  const isCurrent = () => isSame(settingsOf(table), settingsOf(view));
  const book = await retrying(() => ruleBook(table.rules), $("summary"), isCurrent);
  if (!book) return;
  const lines = [
    ...rulesInBrief(book),
    ...(table.is_host
      ? []
      : [say("fact", { what: say("turn_limit"), value: limitInWords(table.turn_limit) })]),
    say(table.hints ? "hints_allowed" : "refused_no_hints"),
  ];
  $("summary").replaceChildren(...lines.map((line) => make("li", {}, line)));
}

/** @param {TableView} next */
export function drawSettings(next) {
  const before = view,
    comesFromHome = $("rules").parentElement !== $("change-rules");
  view = next;
  showRules(view.rules_in_force);
  $("change-rules").hidden = !view.is_host || (view.game !== null && view.game.phase !== "over");
  if (!comesFromHome && isSame(settingsOf(before), settingsOf(view))) return;
  if (comesFromHome) $("change-rules").append($("rules"));
  if (comesFromHome || before.is_host !== view.is_host)
    startEditing(view.rules, (rules) => askTable("rules", { rules }));
  else if (before.rules !== view.rules) noteSaved(view.rules);
  $("limit-choice").hidden = $("fast-switch").hidden = !view.is_host;
  $("hints-switch").hidden = !view.hints;
  drawControls();
  drawSummary(view);
}
