// The chart of a review. Each player has a strip, since seven lines in one chart are hard to tell
// apart. Its words are HTML and not SVG, so that they keep their size on a phone.

import { make, nameNode } from "./elements.js";
import { capitalized, language, percent, say } from "./language.js";
import { GRADES, mistakeInWords, worstMistakes } from "./review-mistakes.js";

/** @typedef {import("./api").Review} Review */

/**
 * Return a new SVG element with these attributes and children.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Element[]} children
 */
function makeSvg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * Return what the chart plots: chances of winning, or under house rules leads in worms.
 * `values` has every seat's value after each turn. `depthOf` places a value from 0 at the top of a
 * strip to 1 at its bottom.
 * @param {Review} review
 */
function scaleFor({ objective, chances, leads }) {
  if (objective === "win") {
    return {
      values: chances,
      depthOf: (/** @type {number} */ chance) => 1 - chance,
      inWords: (/** @type {number} */ chance) => percent(chance),
      caption: say("about_chart"),
    };
  }
  const widest = leads.flat().reduce((most, lead) => Math.max(most, Math.abs(lead)), 1);
  return {
    values: leads,
    depthOf: (/** @type {number} */ lead) => 0.5 - lead / (2 * widest),
    inWords: (/** @type {number} */ lead) =>
      lead.toLocaleString(language, { signDisplay: "exceptZero", maximumFractionDigits: 1 }),
    caption: say("about_chart_of_leads"),
  };
}

/**
 * Return the marks for one player's strip: their worst mistake of each turn, and their forfeit.
 * @param {Review} review
 * @param {number} seat
 */
function marksFor(review, seat) {
  const mistakes = [...worstMistakes(review).values()].filter(({ player }) => player === seat);
  const forfeits = review.forfeits.filter(({ player }) => player === seat);
  return [
    ...mistakes.map((mistake) => {
      const label = mistakeInWords(mistake, review, review.names[seat]).join("");
      return { turn: mistake.turn, ply: mistake.ply, kind: mistake.grade, label };
    }),
    ...forfeits.map(({ turn }) => {
      const label = say("forfeit_mark", { turn, name: review.names[seat] });
      return { turn, ply: review.plies[turn], kind: "forfeit", label };
    }),
  ];
}

/**
 * Return a key to the kinds of mark that this review's chart has.
 * @param {Review} review
 */
function legend({ mistakes, forfeits }) {
  const entry = (/** @type {string} */ kind, /** @type {string} */ words) =>
    make("span", {}, make("i", { class: `chart-mark ${kind}` }), words);
  const grades = GRADES.filter((grade) => mistakes.some((mistake) => mistake.grade === grade));
  return make(
    "small",
    { class: "row legend" },
    ...grades.map((grade) => entry(grade, say(`grade_${grade}`))),
    ...(forfeits.length ? [entry("forfeit", capitalized(say("has_forfeited")))] : []),
  );
}

/**
 * Return the chart of a game's course. Its CSS property `--now`, from 0 to 1, places a cursor.
 * @param {Review} review
 * @param {(ply: number) => void} goTo Is called with the moment that the visitor has clicked.
 */
export function makeChart(review, goTo) {
  const { values, depthOf, inWords, caption } = scaleFor(review);
  const lastTurn = values.length - 1;
  const width = Math.max(lastTurn, 1);

  /** @param {MouseEvent} event A click on a strip. */
  function goToClickedTurn(event) {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const share = (event.clientX - box.left) / box.width;
    goTo(review.plies[Math.min(Math.max(Math.round(share * width), 0), lastTurn)]);
  }

  const strips = review.names.flatMap((name, seat) => {
    const points = values.map((bySeat, turn) => `${turn} ${depthOf(bySeat[seat])}`).join("L");
    const floor = depthOf(0);
    const graph = makeSvg(
      "svg",
      { viewBox: `0 0 ${width} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
      makeSvg("path", { class: "area", d: `M0 ${floor}L${points}V${floor}Z` }),
      makeSvg("path", { class: "half", d: `M0 0.5H${width}` }),
      makeSvg("path", { class: "course", d: `M${points}` }),
    );
    graph.addEventListener("click", goToClickedTurn);
    const marks = marksFor(review, seat).map(({ turn, ply, kind, label }) => {
      const attributes = { class: `chart-mark ${kind}`, "aria-label": label, title: label };
      const mark = make("button", { ...attributes, click: () => goTo(ply) });
      mark.style.left = `${(100 * turn) / width}%`;
      mark.style.top = `${100 * depthOf(values[turn][seat])}%`;
      return mark;
    });
    const course = `${inWords(values[0][seat])} → ${inWords(values[lastTurn][seat])}`;
    return [
      make("div", { class: "spread" }, nameNode(name), make("small", {}, course)),
      make("div", { class: "strip" }, graph, ...marks),
    ];
  });
  const axis = make(
    "small",
    { class: "spread" },
    make("span", {}, say("game_start")),
    make("span", {}, `${say("turn")} ${lastTurn}`),
  );
  const figcaption = make("figcaption", {}, make("small", {}, caption, " ", say("tap_the_chart")));
  return make("figure", { id: "chart" }, ...strips, axis, legend(review), figcaption);
}
