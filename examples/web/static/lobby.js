// Opening a table, and taking seats before the game.

import { ask, askRoom, keepSecret } from "./api.js";
import { $, make, nameNode, notify, recall, remember, reported, say, show } from "./page.js";

const MAX_SEATS = 7;

const submitted = (handler) => reported((event) => (event.preventDefault(), handler()));

export async function prepareLobby({ onOpened, onSeated }) {
  const { presets, bots } = await ask("options");
  $("presets").append(...presets.map((preset) =>
    make("label", { class: "choice" },
      make("input", { type: "radio", name: "rules", value: preset }),
      make("span", {}, preset, make("small", {}, say(`preset_${preset}`))))));
  $("home").elements.rules.value = recall("rules") ?? presets[0];
  $("allow-hints").checked = recall("allow-hints") !== "false";
  $("host-name").value = recall("name") ?? "";
  $("bot").append(...bots.map((bot) => new Option(bot, bot, false, bot === "expert")));
  $("bot").onchange = () => ($("about-bot").textContent = say(`bot_${$("bot").value}`));
  $("bot").onchange();

  $("home").onsubmit = submitted(async () => {
    const [name, rules, hints] = [$("host-name").value, $("home").elements.rules.value, $("allow-hints").checked];
    const { key, secret } = await ask("rooms", { name, rules, hints });
    Object.entries({ name, rules, "allow-hints": hints }).forEach((pair) => remember(...pair));
    keepSecret(key, secret);
    history.pushState(null, "", `#${key}`);
    onOpened();
  });
  $("join").onsubmit = submitted(async () => {
    const { secret } = await askRoom("seats", { name: $("name").value });
    if (secret) remember("name", $("name").value);
    $("name").value = "";
    keepSecret(location.hash.slice(1), secret);
    onSeated();
  });
  $("add-bot").onsubmit = submitted(() => askRoom("bots", { bot: $("bot").value }));
  $("start").onclick = reported(() => askRoom("start", {}));
  $("copy").onclick = () => {
    $("link").select();
    // The clipboard API is missing on a plain-HTTP address in the local network.
    if (document.execCommand("copy")) notify(say("copied"));
  };
}

export function aboutSeat(seat) {
  const notes = [seat.is_yours && say("you"), seat.bot && say("bot", { bot: seat.bot })];
  if (seat.is_person && !seat.is_present) notes.push(say("away"));
  return notes.filter(Boolean);
}

export function drawLobby({ seats, is_host }) {
  $("link").value = location.href;
  $("seats").replaceChildren(...seats.map((seat, number) => {
    const leave = reported(() => askRoom(`seats/${number}/leave`, {}));
    const button = make("button", { class: "link", onclick: leave }, say(seat.is_yours ? "leave" : "remove"));
    return make("li", {}, nameNode(seat.name), " ", make("small", {}, aboutSeat(seat).join(" · ")),
      is_host || seat.is_yours ? button : "");
  }));
  const isFull = seats.length === MAX_SEATS;
  $("join-label").textContent = say(seats.some((seat) => seat.is_yours) ? "another_name" : "your_name");
  $("join").hidden = isFull;
  $("add-bot").hidden = isFull || !is_host;
  $("start").hidden = !is_host;
  $("start").disabled = seats.length < 2;
  $("waiting").hidden = is_host;
  show("lobby");
}
