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
 * Return `{ values, depthOf, inWords, caption }` for the chart of a reviewed game.
 * `values[turn][seat]` is a chance of winning, or under house rules a lead in worms. `depthOf` maps
 * a value to a height, from 0 at the top to 1 at the bottom, and `inWords` formats it as text.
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
 * Return `{ turn, ply, kind, label }` for each mark on one player's graph in the review's chart.
 * There is one for their worst mistake of each turn, whose `kind` is its grade, and one for a
 * forfeit.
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
 * Return the legend element of a review's chart, naming its grades of mistake and any forfeit.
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
 * Return a `<figure>` that plots each player's chance of winning, or lead in worms, by turn.
 * Mistakes and forfeits are marked on it. Its CSS property `--now`, from 0 to 1, places a cursor.
 * @param {Review} review
 * @param {(ply: number) => void} goTo Is called with the ply of the turn or mark that the visitor
 *   has clicked.
 */
export function makeChart(review, goTo) {
  const { values, depthOf, inWords, caption } = scaleFor(review);
  const lastTurn = values.length - 1;
  const width = Math.max(lastTurn, 1);

  /**
   * Call `goTo` with the ply of the turn that is nearest to a click on the review's chart.
   * @param {MouseEvent} event A click on one player's graph.
   */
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
