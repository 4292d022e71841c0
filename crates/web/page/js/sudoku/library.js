// The library of games. A game is known by the position and photo that it started from, so whatever
// led to it once (a file, a link, Back) leads to it again, as it now stands.
//
// Nothing replaces a game. It only takes moves, and each is applied to the stored game inside a
// transaction, so a tab that has fallen behind adds to the later position.

import { ask } from "../api.js";
import { link } from "../route.js";
import { newKey, storageTrouble, Store } from "../storage.js";
import { filled, fromQuery, hasRules, toJson, toQuery } from "./position.js";
import { dropOldShots, findShot } from "./shots.js";

/** @import { Position } from "./position.js" */

/**
 * @typedef {object} Game
 * @property {string} key
 * @property {number} revision Counts the moves, undoing included.
 * @property {number} modified Milliseconds since 1970.
 * @property {Position} position
 * @property {Position[]} past
 * @property {Position[]} future
 * @property {boolean} editing Whether the puzzle itself can be changed.
 * @property {boolean} [allowsSeveral] The user plays on although there are several solutions.
 * @property {{ shape: string, cells: number[][] }} [peers] The engine's, for play without it.
 */

/** @typedef {(game: Game) => Game} Move */

/** Several times the moves of a game played with pencil marks; it bounds a record's size. */
const MOST_UNDOS = 1000;
/** Where the first release kept its one game, in `localStorage`. */
const OLD_SLOT = "unpuzzle-last-sudoku";

/** @type {Store<Game>} */
const games = new Store("unpuzzle-games", "games");
const otherTabs = new BroadcastChannel("unpuzzle-games");

/**
 * @param {(position: Position) => Position} change
 * @returns {Move}
 */
export function changing(change) {
  return (game) => ({
    ...game,
    position: change(game.position),
    past: [...game.past, game.position].slice(-MOST_UNDOS),
    future: [],
  });
}

/** @type {Move} */
export function undoing(game) {
  const { position, past, future } = game;
  if (!past.length) return game;
  return {
    ...game,
    position: past[past.length - 1],
    past: past.slice(0, -1),
    future: [...future, position],
  };
}

/** @type {Move} */
export function redoing(game) {
  const { position, past, future } = undoing({ ...game, past: game.future, future: game.past });
  return { ...game, position, past: future, future: past };
}

/**
 * @param {Game} game
 * @param {Move} move
 * @returns {Game}
 */
export function afterMove(game, move) {
  return { ...move(game), revision: game.revision + 1, modified: Date.now() };
}

/**
 * Makes the move in the stored game, which may be ahead of `game`, and gives the result.
 * @param {Game} game
 * @param {Move} move
 */
export async function saveMove(game, move) {
  const saved = await games.update(game.key, (stored) => afterMove(stored ?? game, move));
  otherTabs.postMessage(game.key);
  return saved;
}

/** @param {Game} game */
export function savePeers({ key, peers }) {
  return games.update(key, (stored) => stored && { ...stored, peers });
}

/**
 * Calls back when another tab may have played in the game.
 * @param {string} key
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function watchGame(key, onChange, signal) {
  otherTabs.addEventListener("message", ({ data }) => data === key && onChange(), { signal });
  // A sleeping tab misses messages.
  addEventListener("focus", onChange, { signal });
}

/** @param {string | null} key */
export async function findGame(key) {
  return key ? games.get(key) : undefined;
}

/**
 * It holds the position too, so it also opens in a browser that lacks the game.
 * @param {Game} game
 */
export function gameLink({ key, revision, position, editing }) {
  const state = { mode: editing && "edit", game: key, move: revision };
  return link("sudoku", { ...toQuery(position), ...position.source, ...state });
}

/**
 * The game that an address stands for, new if need be. `start` is given if the address names a
 * starting position from which the user has already played on.
 * @param {URLSearchParams} query
 * @returns {Promise<{ game: Game, start?: Position }>}
 */
export async function openGame(query) {
  const photo = query.get("photo");
  const source = photo ? { photo, grid: Number(query.get("grid")) } : undefined;
  const position = { ...fromQuery(query), source };
  const editing = query.get("mode") === "edit";

  const named = await findGame(query.get("game"));
  if (named) {
    const lead = Number(query.get("move")) - named.revision;
    if (lead < 0 || textOf(position) === textOf(named.position)) return { game: named };
    // The page was closed before its last move was stored.
    const catchUp = changing(() => position);
    if (lead > 0) return { game: await saveMove(named, (old) => ({ ...catchUp(old), editing })) };
  }

  const fresh = { revision: 0, modified: Date.now(), position, past: [], future: [], editing };
  // Every typed puzzle starts from the same empty grid, which is not worth storing.
  if (editing && !source && !hasRules(position) && !filled(position).some(Boolean))
    return { game: { key: newKey(), ...fresh } };
  // The rules in an address may be anything. The engine refuses what could not be drawn.
  if (hasRules(position)) await ask("sudoku/board", { body: toJson(position) });
  // Photos of different puzzles read alike where little could be read.
  const shot = await findShot(photo);
  const key = hashOf(textOf(position) + (shot ? ` ${shot.file.size} ${source?.grid}` : ""));
  const game = await games.update(key, (stored) => stored ?? { key, ...fresh });
  return { game, start: textOf(game.position) === textOf(position) ? undefined : position };
}

/** @param {Position} position */
function textOf(position) {
  return link("", toQuery(position));
}

/**
 * FNV-1a of 64 bits. The browser's own digests are not offered to a page on the local network.
 * @param {string} text
 */
function hashOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/** All games, the last played first. */
export async function listGames() {
  await takeOverOldSlot();
  return (await games.all()).sort((a, b) => b.modified - a.modified);
}

async function takeOverOldSlot() {
  try {
    const slot = JSON.parse(localStorage.getItem(OLD_SLOT) ?? "null");
    if (!slot) return;
    await openGame(new URLSearchParams(slot.link.split("?")[1]));
    if (!storageTrouble()) localStorage.removeItem(OLD_SLOT);
  } catch {
    // Storage is switched off, or the slot holds no game.
  }
}

/**
 * Deletes a game, and gives the call that brings it back.
 * @param {Game} game
 */
export async function deleteGame(game) {
  const latest = (await games.get(game.key)) ?? game;
  await games.delete(game.key);
  return () => games.update(game.key, (stored) => stored ?? latest);
}

/** Frees the room of old photos that no game can come back to. */
export async function tidyLibrary() {
  const positions = (await listGames()).flatMap((game) => [
    ...game.past,
    game.position,
    ...game.future,
  ]);
  await dropOldShots(new Set(positions.map(({ source }) => source?.photo)));
}
