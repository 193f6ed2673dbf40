// What the routes give the page. Written by `make wire`.

import type { EventView, ResultView, StatusView, View } from "../../wire/view";

/** A turn that a bot played or finished for a person. Its ``text`` says so in a sentence. */
export interface BotTurnView {
  turn: number;
  player: number;
  is_yours: boolean;
  first_event: number | null;
  text: string;
}

/** Something that happened to a seat. Its ``text`` says so in a sentence. */
export interface NewsView {
  type: "joined" | "left" | "removed" | "handed_over" | "replaced" | "taken_back" | "timed_out" | "resigned" | "new_host";
  version: number;
  name: string;
  is_yours: boolean;
  text: string;
}

/** A room as one member sees it. The game's players are the first seats, in order. */
export interface RoomView {
  version: number;
  rules: string;
  turn_limit: number | null;
  seats: SeatView[];
  free_seats: number;
  is_host: boolean;
  may_start: boolean;
  is_your_turn: boolean;
  seconds_left: number | null;
  seconds_until_hand_over: number | null;
  is_paused: boolean;
  games_finished: number;
  news: NewsView[];
  bot_turns: BotTurnView[];
  is_backlog: boolean;
  game: View | null;
}

/** A seat as one member sees it. It does not say which member owns the seat. */
export interface SeatView {
  id: number;
  name: string;
  bot: string | null;
  is_person: boolean;
  is_present: boolean;
  is_away: boolean;
  is_yours: boolean;
  is_host: boolean;
  is_playing: boolean;
  has_resigned: boolean;
  has_left: boolean;
  missed_turns: number;
  may_hand_over: boolean;
  may_return: boolean;
}

/** A piece of a verdict. If it `is_dice`, its `text` is their faces, such as "14WW". */
export interface VerdictPart {
  text: string;
  is_dice: boolean;
}

/** A position in the parts that the board's editor changes. `notes` is JSON, or "" for none. */
export interface Setup {
  rules: string;
  stacks: number[][];
  face_down: number[];
  player: number;
  kept: string;
  thrown: string;
  rolling: boolean;
  rethrown: number;
  notes: string;
}

/** The `total` and the `dice_left` after a legal move, and its `events` if it ends the turn. */
export interface MoveEffect {
  events: EventView[];
  total: number;
  dice_left: number;
}

/** A position on the analysis board. `dice_to_throw` is 0 where no throw can come next. */
export interface Analysis {
  position: string;
  setup: Setup;
  game: View;
  effects: Record<string, MoveEffect>;
  refused_labels: Record<string, string>;
  dice_to_throw: number;
}

/** How a preset, or a setting such as "steal=never", would rule in the same position. */
export interface OtherRuling {
  name: string;
  position: string;
  verdict: string;
  verdict_parts: VerdictPart[];
}

/** The referee's verdict, its rules' sentences by id, and the rules that would differ. */
export interface BoardRuling {
  legal: boolean;
  verdict: string;
  verdict_parts: VerdictPart[];
  sentences: Record<string, string>;
  presets: OtherRuling[];
  options: OtherRuling[];
}

/** An action's value and chances. `likely_tile` is the tile that it most often leads to. */
export interface Hint {
  action: string;
  value: number;
  bust_chance: number;
  ends_won: number;
  ends_lost: number;
  likely_tile: number | null;
  likely_chance: number;
}

/** What each legal move promises, with the best move first. */
export interface BoardHints {
  objective: string;
  hints: Hint[];
}

/** A list of games. A table's standings leave out a faulty game, and an upload's are null. */
export interface Games {
  games: Listed[];
  standings: Standing[] | null;
}

/** One game of a table or an upload. It has no result while it is open, or if it has a fault. `missed_turns` says for each player how many of their last turns in a row a bot played for them. */
export interface Listed {
  number: number;
  names: string[];
  tags: Record<string, string>;
  result: ResultView | null;
  fault: string | null;
  missed_turns: number[];
}

/** One player's row of the standings. */
export interface Standing {
  name: string;
  finished: number;
  wins: number;
  mean_place: number | null;
  mean_worms: number | null;
}

/** A record. The first frame is the game's start, and has the comment on the whole game. */
export interface Replay {
  names: string[];
  worms: Record<string, number>;
  rules: string;
  house_rules: string[];
  tags: Record<string, string>;
  result: ResultView | null;
  noted_scores: number[] | null;
  frames: Frame[];
}

/** A review. Losses and luck are chances under "win", and worms of lead under "standing". */
export interface Review {
  names: string[];
  objective: "win" | "standing";
  chances: number[][];
  leads: number[][];
  plies: number[];
  stand_in_turns: number[];
  forfeits: Forfeit[];
  players: Performance[];
  moves: CostlyMove[];
  mistakes: Mistake[];
}

/** One way to answer a doubt. To give it, send the file again with `answer` as `?answer=`. */
export interface DoubtAnswer {
  label: string;
  answer: string;
}

/** A question that must be answered before a spreadsheet can be read. */
export interface Doubt {
  question: string;
  answers: DoubtAnswer[];
}

/** The games of an uploaded file. `summary` says what was read from a spreadsheet. `remedy` offers to leave out a column to which the fault of a game may be due. */
export interface UploadedGames {
  games: Listed[];
  standings: Standing[] | null;
  needs_encoding: boolean;
  doubt: Doubt | null;
  remedy: Doubt | null;
  summary: string[];
}

/** The kept and the thrown dice, with the total of those that are kept. */
export interface DiceInPlay {
  kept: string;
  thrown: string;
  total: number;
  has_worm: boolean;
}

/** The keys that a moment leaves out where they are empty, 0 or false. */
export interface MomentDetails {
  kept?: string;
  thrown?: string;
  total?: number;
  has_worm?: boolean;
  forfeited?: number[];
  total_rules?: string[];
  statuses?: StatusView[];
}

/** The game after a throw, a keep or a turn's end. `event_count` counts within the turn. */
export interface Moment {
  kept?: string;
  thrown?: string;
  total?: number;
  has_worm?: boolean;
  forfeited?: number[];
  total_rules?: string[];
  statuses?: StatusView[];
  ply: number;
  position: string;
  dice_left: number;
  event_count: number;
}

/** The tiles after a turn, and what happened in it. `dice` are those on which it ended. */
export interface Frame {
  grill: number[];
  stacks: number[][];
  player: number;
  scores: number[];
  winners: number[];
  events: EventView[];
  dice: DiceInPlay;
  comment: string;
  moments: Moment[];
}

/** A move that was not the best. `position`, `thrown` and `labels` are from just before it. */
export interface Mistake {
  turn: number;
  ply: number;
  player: number;
  loss: number;
  grade: "good" | "doubtful" | "mistake" | "blunder";
  throws_away_game: boolean;
  played: string;
  best: string;
  position: string;
  forfeited: number[];
  thrown: string;
  labels: Record<string, string>;
}

/** One of the costliest moves, with the game before it for a picture. */
export interface CostlyMove {
  turn: number;
  ply: number;
  player: number;
  loss: number;
  grade: "good" | "doubtful" | "mistake" | "blunder";
  throws_away_game: boolean;
  played: string;
  best: string;
  position: string;
  forfeited: number[];
  thrown: string;
  labels: Record<string, string>;
  game: View;
}

/** A seat that forfeited, and the first turn in which it was gone. */
export interface Forfeit {
  player: number;
  turn: number;
}

/** A player's skill and luck, and their own costliest moves. */
export interface Performance {
  error_rate: number;
  decisions: number;
  luck: number;
  net_luck: number;
  moves: CostlyMove[];
}

/** What a host may choose. An option has a list of its values, or none if they are typed. */
export interface Options {
  presets: string[];
  preset_options: Record<string, Record<string, string>>;
  bots: string[];
  options: Record<string, string[]>;
  house_rules: Record<string, string>;
}

/** A rule set: its text, its options as text, and each rule's sentence by its id. */
export interface RuleBook {
  rules: string;
  options: Record<string, string>;
  house_rules: string[];
  sentences: Record<string, string>;
}

/** Whether an action is legal. `text` is the `verdict`, and then each rule's sentence. */
export interface Ruling {
  legal: boolean;
  verdict: string;
  verdict_parts: VerdictPart[];
  rules: string[];
  text: string;
}

/** A room's view, and what the server adds. `endings` has what each way to stop would do. */
export interface TableView {
  version: number;
  rules: string;
  turn_limit: number | null;
  seats: SeatView[];
  free_seats: number;
  is_host: boolean;
  may_start: boolean;
  is_your_turn: boolean;
  seconds_left: number | null;
  seconds_until_hand_over: number | null;
  is_paused: boolean;
  games_finished: number;
  news: NewsView[];
  bot_turns: BotTurnView[];
  is_backlog: boolean;
  game: View | null;
  hints: boolean;
  fault: string | null;
  fast: boolean;
  rules_in_force: string;
  endings: Record<string, EventView[]>;
}
