// The dialog “How to play”: the goal, one turn in pictures, and then every rule in force.

import { dicePieces, tilePiece } from "./board.js";
import { makeDialog } from "./dialogs.js";
import { groupByFace } from "./dice.js";
import { $, make } from "./elements.js";
import { say } from "./language.js";

/** The throws of the pictured turn, each with the face that is kept and the key of its words. */
const EXAMPLE_THROWS = [
  { thrown: "112345WW", face: "W", words: "guide_first_throw" },
  { thrown: "23444W", face: "4", words: "guide_second_throw" },
  { thrown: "145", face: "5", words: "guide_third_throw" },
];
/** @type {import("../../wire/view").TileView} */
const EXAMPLE_TILE = { number: 27, worms: 2, place: "grill", seat: null, depth: null };
const EXAMPLE_BUST = "4W";

/**
 * Return an `<li>` for the dialog “How to play”, with a row of pictures and a paragraph of text.
 * @param {string} words The translation key of the text.
 * @param {HTMLElement[]} pieces The pictures of dice or tiles.
 */
const guideStep = (words, pieces) =>
  make("li", {}, make("div", { class: "row" }, ...pieces), make("p", {}, say(words)));

/**
 * Return the `<li>` elements that illustrate a fixed example turn in the dialog “How to play”.
 * There is one for each of three throws and one for taking tile 27, each with pictures and a text.
 */
function exampleTurn() {
  let kept = "";
  const steps = [];
  for (const { thrown, face, words } of EXAMPLE_THROWS) {
    const classesFor = (/** @type {string} */ each) => {
      if (each === face) return "chosen";
      return kept.includes(each) ? "faded" : "";
    };
    steps.push(guideStep(words, dicePieces(null, thrown, classesFor)));
    kept += groupByFace(thrown).find((same) => same[0] === face);
  }
  const arrow = make("span", { "aria-hidden": "true" }, "→");
  steps.push(
    guideStep("guide_take", [...dicePieces(null, kept), arrow, tilePiece(null, EXAMPLE_TILE)]),
  );
  return steps;
}

/** Add the closed dialog “How to play” to the page, and a button that opens it to the header. */
export function prepareHowToPlay() {
  const dialog = makeDialog(
    { id: "how-to-play" },
    say("how_to_play"),
    make("p", { class: "goal" }, say("guide_goal")),
    make("div", { id: "rule-differences", hidden: "" }),
    make("h3", {}, say("guide_turn")),
    make("ol", { class: "guide" }, ...exampleTurn()),
    make("h3", {}, say("guide_risk")),
    make(
      "ul",
      { class: "guide" },
      guideStep(
        "guide_bust",
        dicePieces(null, EXAMPLE_BUST, () => "faded"),
      ),
    ),
    make("h3", {}, say("guide_all_rules")),
    make("ol", { id: "rule-book" }),
  );
  document.body.append(dialog);
  const attributes = { id: "open-how-to-play", class: "link", click: () => openHowToPlay() };
  document.querySelector("header nav")?.prepend(make("button", attributes, say("how_to_play")));
}

/**
 * List the rules in force, and how they differ from the standard ones, in the dialog “How to play”.
 * @param {Record<string, string>} sentences Each rule's sentence, by the rule's id.
 * @param {string[]} differences Lines that say how they differ from the standard game.
 */
export function fillHowToPlay(sentences, differences) {
  $("rule-differences").replaceChildren(
    make("p", {}, say("guide_differences")),
    make("ul", {}, ...differences.map((line) => make("li", {}, line))),
  );
  $("rule-differences").hidden = differences.length === 0;
  $("rule-book").replaceChildren(
    ...Object.entries(sentences).map(([id, text]) =>
      make("li", { "data-rule": id, tabindex: -1 }, text),
    ),
  );
}

/**
 * Open the dialog “How to play” at its top, or else at these rules, which are highlighted.
 * @param {string[]} ruleIds
 */
export function openHowToPlay(ruleIds = []) {
  const dialog = /** @type {HTMLDialogElement} */ ($("how-to-play"));
  const rules = [...$("rule-book").querySelectorAll("li")];
  const cited = rules.filter((rule) => ruleIds.includes(rule.dataset.rule ?? ""));
  for (const rule of rules) rule.classList.toggle("cited", cited.includes(rule));
  dialog.showModal();
  dialog.scrollTop = 0;
  cited[0]?.scrollIntoView({ block: "center" });
  cited[0]?.focus();
}
