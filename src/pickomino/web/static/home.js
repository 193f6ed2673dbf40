// The home page, where a visitor opens a table or finds one at which this browser has had a seat.

import { askToConfirm } from "./dialogs.js";
import { $, inputById, isSame, make, nameNode, showOnly } from "./elements.js";
import { joinWithAnd, language, say } from "./language.js";
import { oneAtATime } from "./notices.js";
import { savedRules, saveEdits, startEditing } from "./rules-editor.js";
import { ruleBook, showRules } from "./rules.js";
import { askServer, newSecret } from "./server.js";
import { recall, remember } from "./storage.js";

/** @typedef {{ key: string, names: string[], visited: number }} KnownTable */

// One site may run several servers under different paths, and each has its own tables.
const STORAGE_KEY = `tables.${location.pathname}`;

/**
 * The choices and the secret of the last request to open a table, until one succeeds.
 * @type {{ choices: object, secret: string } | null}
 */
let unansweredRequest = null;

/**
 * Return the tables at which this browser has had a seat, with the latest visit first.
 * @returns {KnownTable[]}
 */
const knownTables = () => JSON.parse(recall(STORAGE_KEY) ?? "[]");

/**
 * Remove the table with this key from the browser's stored list of tables for the home page.
 * @param {string} key
 */
export function forgetTable(key) {
  remember(STORAGE_KEY, JSON.stringify(knownTables().filter((table) => table.key !== key)));
}

/**
 * Put a table at the top of the home page's list, under the names of its players.
 * @param {string} key
 * @param {string[]} names
 */
export function rememberTable(key, names) {
  forgetTable(key);
  remember(STORAGE_KEY, JSON.stringify([{ key, names, visited: Date.now() }, ...knownTables()]));
}

/**
 * Return an `<li>` for the home page's list of tables at which this browser has had a seat.
 * It has a link to the table, the time of the last visit, and a button that removes it from the
 * list.
 * @param {KnownTable} table
 */
function knownTableLine({ key, names, visited }) {
  async function click() {
    if (!(await askToConfirm(say("forget"), make("p", {}, say("confirm_forget"))))) return;
    forgetTable(key);
    drawKnownTables();
  }
  const link = make("a", { href: `./#${key}` }, nameNode(joinWithAnd(names)));
  const when = new Date(visited).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return make(
    "li",
    {},
    make("span", {}, link, " ", make("small", {}, when)),
    make("button", { class: "link", click }, say("forget")),
  );
}

function drawKnownTables() {
  $("known-tables").replaceChildren(...knownTables().map(knownTableLine));
  $("your-tables").hidden = knownTables().length === 0;
}

/**
 * Create a table on the server from the home page's form, and return the table's key.
 * Store the table's secret in the browser, and the chosen name, rules and hints for the next time.
 */
async function openTable() {
  await saveEdits();
  const choices = {
    name: inputById("host-name").value,
    rules: savedRules(),
    hints: inputById("allow-hints").checked,
  };
  // With the same secret, a second try finds the first try's table. Other choices need a new one.
  if (!unansweredRequest || !isSame(choices, unansweredRequest.choices)) {
    unansweredRequest = { choices, secret: newSecret() };
  }
  const { secret } = unansweredRequest;
  const { key } = await askServer("rooms", { ...choices, secret });
  unansweredRequest = null;
  remember(`secret.${key}`, secret);
  remember("name", choices.name);
  remember("rules", choices.rules);
  remember("allow-hints", choices.hints);
  if (choices.hints) {
    inputById("show-hints").checked = true;
    remember("show-hints", true);
  }
  return key;
}

/**
 * Fill the home page's form with the visitor's last choices, and make submitting it create a table.
 * @param {() => void} onOpened Is called once the page's address names the new table.
 */
export function prepareHome(onOpened) {
  inputById("allow-hints").checked = recall("allow-hints") !== "false";
  inputById("host-name").value = recall("name") ?? "";
  $("home").onsubmit = oneAtATime(async () => {
    const key = await openTable();
    showOnly();
    history.pushState(null, "", `./#${key}`);
    onOpened();
  });
}

/** Show the home page, with the rules of the last table that this visitor opened. */
export async function showHome() {
  // Those rules may name a house rule that the server no longer has.
  const rules = await ruleBook(recall("rules") ?? "standard").then(
    (book) => book.rules,
    () => "standard",
  );
  startEditing($("home-rules"), rules, async (chosen) => {
    showRules(chosen);
  });
  showRules(rules);
  showOnly("welcome", "home");
  drawKnownTables();
}
