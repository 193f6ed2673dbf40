// Draws a view. It knows no rule: a piece is a button where the server lists its action as legal.

export const $ = (id) => document.getElementById(id);

// Strings go in as text nodes, so a name can never become markup.
export function make(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const worms = (count) => (count === 1 ? "1 worm" : `${count} worms`);
const name = (view, seat) => make("bdi", {}, view.names[seat]);

function piece(view, action, look, label, ...children) {
  return view.legal.includes(action)
    ? make("button", { class: look, "data-action": action, "aria-label": `${action}: ${label}` }, ...children)
    : make("span", { class: look, role: "img", "aria-label": label }, ...children);
}

function tile(view, verb, number, look = "") {
  const count = view.worms[number];
  const marks = count > 4 ? [`×${count}`] : Array.from({ length: count }, () => make("i", {}, "~"));
  const label = `tile ${number}, ${look === "down" ? "face down" : worms(count)}`;
  return piece(view, `${verb} ${number}`, `tile ${look}`, label, make("b", {}, number), ...marks);
}

const dice = (faces) => [...faces].map((face) => make("span", { class: "die", "data-face": face }, face));

function diceInPlay(view) {
  if (view.winners.length) return [];
  const groups = (view.thrown.match(/(.)\1*/g) ?? []).map((faces) =>
    piece(view, `keep ${faces[0]}`, "dice", `${faces.length} showing ${faces[0]}`, ...dice(faces)));
  if (!view.thrown && view.dice_left) {
    groups.push(piece(view, "roll", "dice", `${view.dice_left} dice`, ...dice("?".repeat(view.dice_left))));
  }
  if (view.legal.includes("bust")) groups.push(make("button", { class: "bust", "data-action": "bust" }, "Bust"));
  return groups;
}

function player(view, stack, seat) {
  const marked = view.winners.length ? view.winners.includes(seat) : seat === view.player;
  const tiles = stack.map((number) => tile(view, "steal", number, number === stack.at(-1) ? "" : "covered"));
  return make("section", { class: marked ? "player marked" : "player" },
    make("h3", {}, name(view, seat), make("small", {}, worms(view.scores[seat]))),
    make("div", { class: "row" }, ...tiles));
}

function status(view) {
  if (view.winners.length) {
    return ["Won by ", ...view.winners.flatMap((seat) => [" and ", name(view, seat)]).slice(1)];
  }
  const verbs = new Set(view.legal.map((action) => action.split(" ")[0]));
  return [name(view, view.player), verbs.size ? `: ${[...verbs].join(" or ")}` : " to move"];
}

export function draw(view) {
  const grill = Object.keys(view.worms).map(Number).map((number) => {
    if (view.grill.includes(number)) return tile(view, "take", number);
    return view.face_down.includes(number) ? tile(view, "", number, "down") : make("span", { class: "tile gone" });
  });
  const kept = piece(view, "", "dice", `kept ${[...view.kept].join(" ")}`, ...dice(view.kept));
  $("status").replaceChildren(view.heading ?? "", ...status(view));
  $("grill").replaceChildren(...grill);
  $("dice").replaceChildren(...diceInPlay(view));
  $("kept").replaceChildren(...(view.kept ? [kept, `Kept: total ${view.total}`] : []));
  $("players").replaceChildren(...view.stacks.map((stack, seat) => player(view, stack, seat)));
  drawLog(view.log);
  $("setup").hidden = true;
  $("table").hidden = false;
  $("log").scrollTop = $("log").scrollHeight;
}

// Lines that are there already stay, so that a screen reader speaks only the new ones.
function drawLog(lines) {
  const log = $("log");
  while (![...log.children].every((line, index) => line.textContent === lines[index])) log.firstChild.remove();
  log.append(...lines.slice(log.children.length).map((line) => make("div", {}, line)));
}

export function drawHints(hints) {
  $("hints").replaceChildren(...hints.map(({ action, value, bust_chance }) =>
    make("li", {}, `${action}: lead ${value.toFixed(2)}, bust risk ${Math.round(100 * bust_chance)}%`)));
}
