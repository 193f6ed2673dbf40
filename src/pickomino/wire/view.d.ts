// What pickomino.wire.view returns. Written by `make wire`.

/** The options. `tiles` maps each tile's number to its worms, and house rules go by name. */
export interface RulesView {
  dice: number;
  tiles: Record<string, number>;
  take: "best" | "any_lower" | "exact";
  steal: "optional" | "forced" | "never";
  steal_from: "top" | "anywhere";
  give_back: "top" | "highest" | "nothing";
  flip_returned: boolean;
  flip_without_return: boolean;
  penalty_needs_worm: boolean;
  tie_break: "highest_tile" | "shared";
  house_rules?: string[];
}

/** A position, as a record gives it. Stacks go from bottom to top; dice are like "445W". */
export interface StateView {
  format: "pickomino-state";
  version: number;
  rules: RulesView;
  grill: number[];
  stacks: number[][];
  player: number;
  kept: string;
  thrown: string;
  rolling: boolean;
  notes?: Record<string, boolean | number | string | null | (boolean | number | string | null)[]>;
  rethrown?: number;
}

/** A tile in the stack of this seat, at a depth that is 0 on top. */
export interface HeldTileView {
  number: number;
  worms: number;
  place: "stack";
  seat: number;
  depth: number;
}

/** A tile that is in no stack. */
export interface UnheldTileView {
  number: number;
  worms: number;
  place: "grill" | "face_down";
  seat: null;
  depth: null;
}

/** The player's roll came up as these dice. */
export interface RolledView {
  type: "rolled";
  player: number;
  dice: string;
  text: string;
}

/** The player used a re-throw to discard these dice. The new throw is the next event. */
export interface RethrewView {
  type: "rethrew";
  player: number;
  dice: string;
  text: string;
}

/** The player set aside so many dice of one face. */
export interface KeptView {
  type: "kept";
  player: number;
  face: "1" | "2" | "3" | "4" | "5" | "W";
  count: number;
  text: string;
}

/** The player took a tile from the grill, returned one to it, or turned one face down. */
export interface MovedView {
  type: "took" | "returned" | "flipped";
  player: number;
  tile: number;
  text: string;
}

/** The player took a tile from the victim's stack. */
export interface StoleView {
  type: "stole";
  player: number;
  tile: number;
  victim: number;
  text: string;
}

/** The player's turn failed. */
export interface BustedView {
  type: "busted";
  player: number;
  reason: "dead_throw" | "no_worm" | "declined_steal" | "declined_tile" | "no_tile" | "not_recorded";
  text: string;
}

/** A tile's move between two places. A number is a seat, on top of whose stack it goes. */
export interface TileMoveView {
  tile: number;
  source: number | "grill" | "face_down";
  target: number | "grill" | "face_down";
}

/** A house rule moved tiles, gave or took worms, or chose the next mover as a turn ended. */
export interface RuledView {
  type: "ruled";
  player: number;
  rule: string;
  moves: TileMoveView[];
  gains: number[];
  next_player?: number;
  skipped: number[];
  sentence?: string;
  text: string;
}

/** A house rule's status changed from old to new. With no seat, it is for the whole table. */
export interface StatusChangedView {
  type: "status_changed";
  player: number;
  rule: string;
  seat?: number;
  old?: string;
  new?: string;
  text: string;
}

/** The grill is empty. Scores are by seat. `rule` names a house rule that chose the winners. */
export interface GameOverView {
  type: "game_over";
  scores: number[];
  winners: number[];
  rule?: string;
  sentence?: string;
  text: string;
}

/** A text that a house rule shows. It is about one seat, or with no seat the whole table. */
export interface StatusView {
  rule: string;
  seat: number | null;
  text: string;
}

/** How a game ended, which `outcome` says in sentences. `forfeited` is in order of leaving. */
export interface ResultView {
  scores: number[];
  places: number[];
  winners: number[];
  how: "played" | "noted" | "resigned";
  resigned: number | null;
  forfeited: number[];
  outcome: string[];
}

/** A game as a client may see it. Seats count from 0. */
export interface View {
  ply: number;
  names: string[];
  scores: number[];
  places: number[];
  winners: number[];
  result: ResultView | null;
  state: StateView;
  legal_actions: string[];
  labels: Record<string, string>;
  events: EventView[];
  phase: "decide" | "throw" | "keep" | "over";
  total: number;
  total_rules: string[];
  has_worm: boolean;
  dice_left: number;
  rethrows_left: number;
  tiles: TileView[];
  statuses: StatusView[];
  language: string;
}

export type EventView = RolledView | RethrewView | KeptView | MovedView | StoleView | BustedView | RuledView | StatusChangedView | GameOverView;

export type TileView = HeldTileView | UnheldTileView;
