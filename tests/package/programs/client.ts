// A client that must compile against the shipped declarations under `tsc --strict`.
import type { EventView, View } from "./view";

function sound(event: EventView): string {
  switch (event.type) {
    case "rolled":
    case "rethrew":
      return event.dice;
    case "kept":
      return event.face.repeat(event.count);
    case "took":
    case "returned":
    case "flipped":
      return event.tile.toFixed();
    case "stole":
      return event.victim.toFixed();
    case "busted":
      return event.reason;
    case "ruled":
    case "status_changed":
      return event.rule;
    case "game_over":
      return event.winners.join();
    default:
      return event satisfies never;
  }
}

export function draw(view: View): string[] {
  const held = view.tiles.map((tile) => (tile.seat === null ? tile.place : view.names[tile.seat]));
  const buttons = view.legal_actions.map((action) => view.labels[action]);
  return [...held, ...buttons, ...view.events.map(sound), view.state.rules.take];
}
