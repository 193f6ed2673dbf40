// Opening a table, and finding this browser's tables again.

import { savedRules, saveEdits, startEditing } from "./editor.js";
import { $, inputById, isSame, make, nameNode, showOnly } from "./elements.js";
import { joinWithAnd, language, say } from "./language.js";
import { oneAtATime } from "./notices.js";
import { ruleBook, showRules } from "./rules.js";
import { askServer, newSecret } from "./server.js";
import { recall, remember } from "./storage.js";

/** @typedef {{ key: string, names: string[], visited: number }} KnownTable */

const TABLES = `tables.${location.pathname}`; // One site may serve several halls of tables.

/** @returns {KnownTable[]} the one that was visited last comes first */
const knownTables = () => JSON.parse(recall(TABLES) ?? "[]");
const tablesBut = (/** @type {string} */ key) => knownTables().filter((table) => table.key !== key);

/** @param {string} key @param {string[]} names */
export function noteTable(key, names) {
  remember(TABLES, JSON.stringify([{ key, names, visited: Date.now() }, ...tablesBut(key)]));
}

function listTables() {
  $("known-tables").replaceChildren(
    ...knownTables().map(({ key, names, visited }) => {
      const click = () => {
        if (!confirm(say("confirm_forget"))) return;
        remember(TABLES, JSON.stringify(tablesBut(key)));
        listTables();
      };
      const when = new Date(visited).toLocaleString(language, {
        dateStyle: "medium",
        timeStyle: "short",
      });
      return make(
        "li",
        {},
        make(
          "span",
          {},
          make("a", { href: `./#${key}` }, nameNode(joinWithAnd(names))),
          " ",
          make("small", {}, when),
        ),
        make("button", { class: "link", click }, say("forget")),
      );
    }),
  );
  $("your-tables").hidden = !knownTables().length;
}

/** @param {() => void} onOpened @returns the function that shows this screen */
export function prepareHome(onOpened) {
  let lastTry = { choices: {}, secret: "" };
  inputById("allow-hints").checked = recall("allow-hints") !== "false";
  inputById("host-name").value = recall("name") ?? "";
  $("home").onsubmit = oneAtATime(async () => {
    await saveEdits();
    const choices = {
      name: inputById("host-name").value,
      rules: savedRules(),
      hints: inputById("allow-hints").checked,
    };
    // With the same secret, a second try finds the first try's table. Other choices need another.
    if (!isSame(choices, lastTry.choices)) lastTry = { choices, secret: newSecret() };
    const { secret } = lastTry,
      { name, rules, hints } = choices;
    const { key } = await askServer("rooms", { ...choices, secret });
    const kept = { name, rules, "allow-hints": hints, [`secret.${key}`]: secret };
    for (const [what, value] of Object.entries(kept)) remember(what, value);
    if (hints) remember("show-hints", (inputById("show-hints").checked = true));
    lastTry = { choices: {}, secret: "" };
    showOnly();
    history.pushState(null, "", `./#${key}`);
    onOpened();
  });
  return async () => {
    // The last table's rules may name a house rule that the server no longer has.
    const { rules } = await ruleBook(recall("rules") ?? "standard").catch(() => ({
      rules: "standard",
    }));
    $("host-name").closest("label")?.after($("rules"));
    startEditing(rules, async (chosen) => void showRules(chosen));
    showRules(rules);
    showOnly("home");
    listTables();
  };
}
