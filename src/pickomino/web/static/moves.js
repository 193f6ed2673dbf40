// The buttons under the dice, and the note that says beforehand what is at stake.

import { tilesMovedBy } from "./board.js";
import { moveLabels } from "./dice.js";
import { $, make } from "./elements.js";
import { asSentence, joinWithAnd, say } from "./language.js";

/** @typedef {import("./api").TableView} TableView */
/** @typedef {import("../../wire/view").View} View */
/** @typedef {import("../../wire/view").EventView} EventView */

/**
 * Return whether the mover has any legal move other than a bust.
 * @param {View} game
 */
export const canAvoidABust = (game) => game.legal_actions.some((action) => action !== "bust");

/**
 * Return the label of each legal action. A bust that is a free choice is called giving up the turn.
 * @param {View} game
 */
export function labelsAtTheTable(game) {
  const labels = moveLabels(game);
  if ("bust" in labels && canAvoidABust(game)) labels.bust = say("give_up_turn");
  return labels;
}

/**
 * Return the CSS class that gives the button for an action its look and its place.
 * @param {string} action
 * @param {View} game
 */
function buttonClass(action, game) {
  if (action === "bust") return canAvoidABust(game) ? "link give-up" : "main danger";
  if (action === "roll" && game.state.thrown) return "rethrow";
  return "main";
}

/**
 * Draw a button for each of the visitor's moves into `#moves`, under the dice.
 * Keeps get no button, but a prompt to click the dice. If several tiles can be taken, or stolen,
 * only the highest gets a button.
 * @param {View} game
 * @param {Record<string, string>} moves The label of each action that this visitor may choose.
 */
export function drawMoveButtons(game, moves) {
  $("moves").replaceChildren();
  const kindsDrawn = new Set();
  // The server lists the highest tile first.
  for (const [action, label] of Object.entries(moves)) {
    const [kind] = action.split(" ");
    if (kindsDrawn.has(kind)) continue;
    kindsDrawn.add(kind);
    if (kind === "keep") {
      $("moves").prepend(make("span", {}, say("choose_dice")));
    } else {
      const attributes = {
        class: buttonClass(action, game),
        "data-action": action,
        "aria-describedby": "note",
      };
      $("moves").append(make("button", attributes, label));
    }
  }
}

/**
 * Return the seats that win if these events end the game, and otherwise an empty list.
 * @param {EventView[]} events
 */
const winnersAfter = (events) =>
  events.flatMap((event) => (event.type === "game_over" ? event.winners : []));

/**
 * Return sentences that say what a bust would cost the mover now.
 * @param {TableView} view
 * @param {boolean} isCertain Whether to say that this will happen, and not only that it would.
 */
export function costOfABust({ endings }, isCertain) {
  /** @type {string[]} */
  const sentences = [];
  for (const event of endings.bust ?? []) {
    if (event.type === "returned") {
      sentences.push(say(isCertain ? "cost_returned" : "risk_returned", { tile: event.tile }));
    } else if (event.type === "flipped") {
      const risk = sentences.length ? "risk_flipped" : "risk_only_flipped";
      sentences.push(say(isCertain ? "cost_flipped" : risk, { tile: event.tile }));
    } else if (event.type === "ruled") {
      sentences.push(say("risk_ruled", { what: asSentence(event.text) }));
    }
  }
  return sentences.length ? sentences : [say(isCertain ? "cost_nothing" : "risk_nothing")];
}

/**
 * Return a sentence for each of these actions that would end the game, naming who would win.
 * @param {TableView} view
 * @param {View} game
 * @param {string[]} actions
 */
export function gameEndingMoves({ endings }, game, actions) {
  const labels = labelsAtTheTable(game);
  const sentences = [];
  for (const action of actions) {
    const winners = winnersAfter(endings[action] ?? []).map((seat) => game.names[seat]);
    if (winners.length) {
      sentences.push(say("ends_the_game", { move: labels[action], names: joinWithAnd(winners) }));
    }
  }
  return sentences;
}

/**
 * Return whether nobody has a tile yet, and no house rule could have changed the goal of the game.
 * @param {View} game
 */
const shouldStateTheGoal = (game) =>
  game.tiles.every((tile) => tile.place === "grill") && !hasHouseRules(game);

/** @param {View} game */
const hasHouseRules = (game) => Boolean(game.state.rules.house_rules?.length);

/**
 * Write the note under the buttons: why no tile can be won yet or why the turn is a bust, what a
 * bust costs, and which moves end the game. If the bust is certain, mark the tiles that it moves.
 * @param {TableView} view
 * @param {View} game
 */
export function drawStakes(view, game) {
  const bustEvents = view.endings.bust ?? [];
  const isCertain = bustEvents.length > 0 && !canAvoidABust(game);
  const sentences = [];
  for (const event of bustEvents) {
    if (event.type !== "busted") continue;
    sentences.push(say(isCertain ? `bust_${event.reason}` : `not_yet_${event.reason}`));
  }
  if (bustEvents.length) sentences.push(...costOfABust(view, isCertain));
  sentences.push(...gameEndingMoves(view, game, game.legal_actions));
  if (!sentences.length && shouldStateTheGoal(game)) sentences.push(say("first_turn"));
  $("note").textContent = sentences.join(" ");
  $("note").classList.toggle("alarm", isCertain);
  $("remarks").classList.toggle("house-rules", hasHouseRules(game));
  if (!isCertain) return;
  for (const tile of bustEvents.flatMap(tilesMovedBy)) {
    $("board").querySelector(`[data-tile="${tile}"]`)?.classList.add("at-stake");
  }
}

/**
 * Return the move that the mover most likely wants: to win a tile, else to keep the highest face,
 * else to roll. A move that loses the game at once is returned only if every move does.
 * @param {TableView} view
 * @param {View} game
 */
export function likeliestMove({ endings }, { legal_actions, state }) {
  const safeActions = legal_actions.filter((action) => {
    const winners = winnersAfter(endings[action] ?? []);
    return winners.length === 0 || winners.includes(state.player);
  });
  return (
    safeActions.find((action) => /^(steal|take)/.test(action)) ??
    safeActions.filter((action) => action.startsWith("keep")).at(-1) ??
    safeActions[0] ??
    legal_actions[0]
  );
}
