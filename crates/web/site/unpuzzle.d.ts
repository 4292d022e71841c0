// The types of the JavaScript package. Answers may gain fields in later releases.

/** A `File`, or anything like one. The name is only ever shown. */
export interface Input {
  name: string;
  arrayBuffer(): Promise<ArrayBuffer>;
}

export interface Options {
  /** Aborting stops the work, and the call fails with the signal's reason. */
  signal?: AbortSignal;
}

/** The job will not be done. Asking again is of no use. */
export class Refusal extends Error {
  /** As in HTTP: 400 for a wrong call, 422 for input that cannot be used. */
  status: number;
  /** The cells to look at, when a Sudoku has no single solution. */
  cells: Cell[];
}

/** A module could not be loaded. The same call may work later. */
export class Unreachable extends Error {}

/** Such as `r3c4`. */
export type Cell = string;
/** The digits in reading order, with a dot for each blank. */
export type Grid = string;
/** x and y, in pixels of the upright photo. */
export type Point = [number, number];
export type Status = "unique" | "multiple" | "none" | "gave_up";

/** A Sudoku. A variant's rules, such as `cages`, stand beside `givens`. */
export interface Position {
  givens: Grid;
  /** The player's digits. */
  entries?: Grid | null;
  /** The rows and columns of a box. */
  boxes?: [number, number] | null;
  [rule: string]: unknown;
}

/** What `unpuzzle solve --json` prints for a Sudoku. */
export interface SudokuResult {
  source: string;
  line?: number;
  size: number;
  givens: Grid;
  entries: Grid;
  /** Cells of a photo that a person should look at. */
  doubtful: Cell[];
  corners?: [Point, Point, Point, Point];
  status: Status;
  solution: Grid | null;
  reason?: string;
  look_at?: Cell[];
  warnings?: string[];
}

export interface Piece {
  /** From 1. */
  id: number;
  image: string;
  photo: number;
  outline: Point[];
  corners: Point[];
  sides: string[];
  placement: {
    group: number;
    row: number;
    col: number;
    cell: Cell;
    turn: number;
    confidence: number;
  } | null;
}

/** What `unpuzzle solve --json` prints for a jigsaw. */
export interface JigsawResult {
  complete: boolean;
  summary: string[];
  groups: { name: string; rows: number; cols: number }[];
  pieces: Piece[];
  warnings: string[];
  /** From `solveJigsaw`, for pieces that are not cut in rows and columns. */
  mended?: MendResult;
}

export type MendKind = "torn" | "strips" | "tiles" | "overlap";

/** A scrap of paper, a strip, a tile, or one of some overlapping pictures. */
export interface Fragment {
  /** From 1. */
  id: number;
  image: string;
  photo: number;
  outline: Point[];
  centre: Point;
  /** `null` for a leftover. */
  placement: {
    /** An index into `groups`. */
    group: number;
    /** The rows of a 3×3 matrix, from the photo's pixels to those of the group's picture. */
    transform: number[][];
    /** The chance that it lies beside true neighbours. */
    confidence: number;
  } | null;
}

/** One fragment to pick up and tape. */
export interface MendStep {
  fragment: number;
  group: number;
  /** How far to turn it clockwise. */
  degrees: number;
  /** Those that it meets, among the fragments that are down already. */
  neighbours: number[];
  doubtful: boolean;
  text: string;
}

/** What `unpuzzle mend --json` prints. */
export interface MendResult {
  kind: MendKind;
  complete: boolean;
  summary: string[];
  /** The connected parts, largest first. */
  groups: { width: number; height: number; fragments: number }[];
  fragments: Fragment[];
  joins: { fragments: [number, number]; confidence: number }[];
  leftovers: number[];
  /** Tiles and overlapping pictures have none. */
  steps: MendStep[];
  photos: { id: number; image: string; page?: number; width: number; height: number }[];
  warnings: string[];
}

/** Stands in for the result of an input that gave no puzzle. */
export interface Failure {
  source: string;
  error: string;
}

export type Result = SudokuResult | JigsawResult | MendResult | Failure;

/** Works out what each input is. The jigsaw or the mending, if there is one, comes first. */
export function solve(inputs: Iterable<Input>, options?: Options): Promise<Result[]>;
/** Takes all the inputs for photos of one jigsaw's pieces. */
export function solveJigsaw(inputs: Iterable<Input>, options?: Options): Promise<JigsawResult>;
/** Takes all the inputs for parts of something torn, cut up or scanned in parts. */
export function mend(
  inputs: Iterable<Input>,
  options?: Options & { kind?: MendKind },
): Promise<MendResult>;

/** Why a Sudoku has no single solution. */
export interface Problem {
  status: Status;
  text: string;
  cells: Cell[];
}

export interface Step {
  technique: string;
  text: string;
  [field: string]: unknown;
}

export interface Grade {
  rating: number;
  difficulty: string;
}

export interface Search {
  /** Of a PDF or TIFF file, from 1. */
  page?: number;
  /** x,y of the grid's four corners, clockwise, when it was missed. */
  corners?: string;
  size?: number;
}

export interface Order {
  size?: number;
  difficulty?: "easy" | "medium" | "hard" | "expert" | "extreme";
  technique?: string;
  symmetry?: "rotate180" | "rotate90" | "mirror" | "flip" | "diagonal" | "none";
  variant?: string;
  seed?: number;
}

export interface BookletOrder extends Order {
  count?: number;
  per_page?: 1 | 2 | 4 | 6;
  paper?: "a4" | "letter";
  title?: string;
}

/** The grids in a picture or a text. A picture with none gives an empty list. */
export function readSudoku(
  input: Input,
  search?: Search,
  options?: Options,
): Promise<{ grids: (Position & { doubtful?: Cell[]; corners?: Point[] })[]; warnings: string[] }>;
/** The photo with the solution written in, as a JPEG. */
export function drawSolution(input: Input, search?: Search, options?: Options): Promise<Blob>;

type Job<Answer> = (puzzle: Position | Grid, options?: Options) => Promise<Answer>;

export const solveSudoku: Job<{ status: Status; solution: Grid | null; problem: Problem | null }>;
export const checkSudoku: Job<{ mistakes: Cell[]; problem: Problem | null }>;
/** `levels` are where to look, for which technique, and the whole step. */
export const hintSudoku: Job<{ levels: [string, string, string]; steps: Step[] }>;
export const explainSudoku: Job<{ steps: Step[] }>;
export const rateSudoku: Job<Grade>;
export function generateSudoku(order?: Order, options?: Options): Promise<Position & Grade>;
/** A PDF of new puzzles, with the solutions at the back. */
export function makeBooklet(order?: BookletOrder, options?: Options): Promise<Blob>;

export interface Call extends Options {
  /** POST if there is a body, else GET. */
  method?: string;
  query?: Record<string, string | number | boolean | undefined>;
  /** A Blob is sent as it is, anything else as JSON. */
  body?: object;
}

/** Any job of the HTTP API, by its path under `/api/`. Gives parsed JSON, or a Blob. */
export function ask<Answer = any>(path: string, call?: Call): Promise<Answer>;
