// Hints: a star on the best piece, and the reasons for each choice.

import { $, make } from "./elements.js";
import { decimals, language, percent, say } from "./language.js";
import { retrying } from "./notices.js";
import { askTable } from "./server.js";

/** @typedef {import("./api").Hint} Hint */

let latest = {};

export function clearHints() {
  latest = {};
  for (const id of ["hints", "advice"]) $(id).replaceChildren();
  for (const node of $("table").querySelectorAll(".starred")) node.classList.remove("starred");
  $("hints").hidden = true;
}

/** @param {Hint} hint @param {string} move @param {boolean} isBest @param {boolean} isByLead */
function explained(
  { action, value, bust_chance, likely_tile, likely_chance },
  move,
  isBest,
  isByLead,
) {
  const worth = isByLead
    ? say("hint_by_lead", {
        move,
        worms: value.toLocaleString(language, { signDisplay: "exceptZero", ...decimals(2) }),
      })
    : say("hint", { move, chance: percent(value, decimals(1)) });
  const why = /^(keep|roll)/.test(action)
    ? [say("bust_risk", { chance: percent(bust_chance) })]
    : [];
  if (likely_tile !== null)
    why.push(say("likely_tile", { tile: likely_tile, chance: percent(likely_chance) }));
  const verdict = make("b", {}, `${isBest ? "★ " : ""}${worth}`);
  return why.length ? [verdict, " ", make("small", {}, why.join(", "))] : [verdict];
}

/** @param {Record<string, string>} labels @returns the best action, unless the game has moved on */
export async function showHints(labels) {
  clearHints();
  const mine = latest;
  /** @type {{ hints: Hint[], objective: string } | null} */
  const answer = await retrying(
    () => askTable("hints"),
    $("advice"),
    () => latest === mine,
  );
  if (!answer?.hints.length || !answer.hints.every((hint) => hint.action in labels)) return null;
  const [best] = answer.hints,
    isByLead = answer.objective === "lead";
  if (isByLead) $("advice").append(make("small", {}, say("about_lead")));
  $("hints").append(
    ...answer.hints.map((hint) =>
      make("li", {}, ...explained(hint, labels[hint.action], hint === best, isByLead)),
    ),
  );
  $("hints").hidden = false;
  for (const node of $("table").querySelectorAll(
    `:is(.legal, #moves *)[data-action="${best.action}"]`,
  )) {
    node.classList.add("starred");
  }
  return best.action;
}
