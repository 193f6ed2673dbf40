// Talks to the server. The table's key is in the address, so a reload finds the game again.

import { $, draw, drawHints, make } from "./draw.js";

let view = null; // The live table; null in the set-up form or a replay.
let replay = null;
let botTimer = null;

async function ask(path, body) {
  const isFile = body instanceof File;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const post = body && { method: "POST", headers, body: isFile ? body : JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, post);
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.message), answer);
  return answer;
}

const reported = (handler) => async (event) => {
  $("error").textContent = "";
  try {
    await handler(event);
  } catch (error) {
    $("error").textContent = error.message;
    $("error").scrollIntoView({ block: "nearest" });
  }
};

async function show(next) {
  if (replay || (view?.key === next.key && view.ply >= next.ply)) return; // A late answer.
  view = next;
  draw(view);
  $("download").href = `/api/tables/${view.key}/record`;
  $("download").hidden = false;
  // Redrawing drops the focus, so hand it to the next thing to press.
  if (document.activeElement === document.body || !document.activeElement.checkVisibility()) {
    document.querySelector("[data-action]")?.focus({ preventScroll: true });
  }
  clearTimeout(botTimer);
  if (view.bot_to_move) botTimer = setTimeout(reported(() => send("bot")), $("fast").checked ? 0 : 700);
  await showHints();
}

async function send(route, message) {
  const { key, ply } = view;
  try {
    await show(await ask(`tables/${key}/${route}`, { ply, ...message }));
  } catch (error) {
    if (error.reason !== "stale_ply") throw error;
    await show(await ask(`tables/${key}`)); // A double click, or another tab was faster.
  }
}

async function showHints() {
  drawHints([]);
  if (!$("show-hints").checked || !view?.legal.length) return;
  const { ply, hints } = await ask(`tables/${view.key}/hints`);
  if (ply === view?.ply && $("show-hints").checked) drawHints(hints);
}

function showTurn(number) {
  $("turn").value = number; // The slider keeps it in range.
  const turn = $("turn").valueAsNumber;
  draw({ ...replay, ...replay.frames[turn], legal: [], heading: `After turn ${turn} of ${$("turn").max}. ` });
}

async function showSetup() {
  const { presets, bots } = await ask("options");
  const seats = ["Ann", "Bob", "Cleo", "Dev", "Eva", "Finn", "Gus"].map((name, seat) =>
    make("div", { class: "row" },
      make("input", { value: name, maxlength: 100, "aria-label": `Name of player ${seat + 1}` }),
      make("select", { "aria-label": `Who plays seat ${seat + 1}` },
        new Option("person", ""),
        ...bots.map((bot) => new Option(`${bot} bot`, bot, false, seat > 0 && bot === "expert")))));
  $("rules").append(...presets.map((preset) => new Option(preset)));
  $("count").append(...seats.slice(1).map((_, index) => new Option(index + 2)));
  $("count").onchange = () => $("seats").replaceChildren(...seats.slice(0, $("count").value));
  $("count").onchange();
  $("setup").hidden = false;
}

$("setup").onsubmit = reported(async (event) => {
  event.preventDefault();
  const seats = [...$("seats").children].map(({ children: [name, bot] }) =>
    ({ name: name.value, bot: bot.value || null }));
  const table = await ask("tables", { seats, rules: $("rules").value });
  history.pushState(null, "", `#${table.key}`);
  await show(table);
});

$("table").onclick = reported(async (event) => {
  const action = event.target.closest("[data-action]")?.dataset.action;
  // A double click's second half would land on whatever has been drawn there since.
  if (action && event.detail < 2) await send("action", { action });
});

$("upload").onchange = reported(async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (!file) return;
  replay = await ask("replay", file);
  if (view) history.pushState(null, "", "/"); // The browser's Back then returns to the game.
  view = null;
  clearTimeout(botTimer);
  drawHints([]);
  $("settings").hidden = $("download").hidden = true;
  $("stepper").hidden = false;
  $("turn").max = replay.frames.length - 1;
  showTurn(0);
  $("next").focus();
});

$("show-hints").onchange = reported(showHints);
$("turn").oninput = () => showTurn($("turn").value);
$("back").onclick = () => showTurn($("turn").valueAsNumber - 1);
$("next").onclick = () => showTurn($("turn").valueAsNumber + 1);
window.onpopstate = () => location.reload();

await reported(async () => {
  const key = encodeURIComponent(location.hash.slice(1));
  try {
    if (key) await show(await ask(`tables/${key}`));
  } finally {
    if (!view) await showSetup();
  }
})();
