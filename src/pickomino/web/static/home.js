// Opening a table.

import { $, control, oneAtATime, recall, remember, show } from "./page.js";
import { chosenRules, editRules, showRules } from "./rules.js";
import { ask, newSecret } from "./server.js";

/** @param {() => void} onOpened @returns the function that shows this screen */
export function prepareHome(onOpened) {
  let secret = newSecret(); // With the same secret, a second try finds the first try's table.
  control("allow-hints").checked = recall("allow-hints") !== "false";
  control("host-name").value = recall("name") ?? "";
  $("home").onsubmit = oneAtATime(async () => {
    const [name, rules, hints] = [control("host-name").value, chosenRules(), control("allow-hints").checked];
    const { key } = await ask("rooms", { name, rules, hints, secret });
    const kept = { name, rules, "allow-hints": hints, [`secret.${key}`]: secret };
    for (const [what, value] of Object.entries(kept)) remember(what, value);
    secret = newSecret();
    show();
    history.pushState(null, "", `/#${key}`);
    onOpened();
  });
  return () => {
    const rules = recall("rules") ?? "standard";
    $("host-name").closest("label")?.after($("rules"));
    editRules(rules, async (chosen) => showRules(chosen));
    showRules(rules);
    show("home");
  };
}
