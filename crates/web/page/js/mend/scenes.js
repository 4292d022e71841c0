// What the two viewers show: a photo with its fragments, and one mended part.

import {
  badges,
  GLOW,
  NUMBERED_FROM,
  outline,
  PAPER,
  pathOf,
  shapeAt,
  spotlight,
  WHITE,
} from "../project/marks.js";
import { isDoubtful } from "./projects.js";

/** @import { Shape } from "../project/marks.js" */
/** @import { Photo } from "../project/pictures.js" */
/** @import { Scene } from "../project/viewer.js" */
/** @import { Fragment } from "./projects.js" */
/** @import { Session } from "./session.js" */

/** The longer side of a part's picture, in pixels: a page's print, or a map's, can be read. */
const [PAGE_SIDE, MAP_SIDE] = [2400, 4096];
/** Of 1: what lies under a veil can just be made out. */
const VEIL_OPACITY = 0.78;
/** In CSS pixels. */
const LINE_WIDTH = 1.2;

/** @type {WeakMap<Fragment, Fragment>} */
const laid = new WeakMap();

/**
 * The same, in the pixels of its part's picture.
 * @param {Fragment} fragment
 */
export function inPart(fragment) {
  const matrix = fragment.placement?.transform;
  if (!matrix) return fragment;
  const move = (/** @type {number[]} */ point) => {
    const [x, y, w] = matrix.map(([a, b, c]) => a * point[0] + b * point[1] + c);
    return [x / w, y / w];
  };
  const moved = laid.get(fragment) ?? {
    ...fragment,
    centre: move(fragment.centre),
    outline: fragment.outline.map(move),
  };
  laid.set(fragment, moved);
  return moved;
}

/**
 * A typical shape's area over a quarter of its perimeter: a square's side, or two strips' width.
 * @param {Shape[]} shapes
 */
function typicalSide(shapes) {
  const sideOf = (/** @type {Shape} */ { outline: points }) => {
    let [area, perimeter] = [0, 0];
    points.forEach(([x, y], index) => {
      const [nextX, nextY] = points[(index + 1) % points.length];
      area += (x * nextY - nextX * y) / 2;
      perimeter += Math.hypot(nextX - x, nextY - y);
    });
    return (4 * Math.abs(area)) / perimeter;
  };
  return shapes.map(sideOf).sort((a, b) => a - b)[shapes.length >> 1];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Shape[]} shapes
 */
function veil(context, shapes) {
  Object.assign(context, { fillStyle: PAPER, globalAlpha: VEIL_OPACITY });
  for (const shape of shapes) context.fill(pathOf(shape));
}

/**
 * The label with a fragment's number. It warns if the fragment is left over or doubtful.
 * @param {Fragment} fragment
 */
function numberOn(fragment) {
  const mark = !fragment.placement ? "!" : isDoubtful(fragment) ? "?" : "";
  return { text: `${fragment.id}${mark}`, centre: fragment.centre, warns: Boolean(mark) };
}

/**
 * The numbers that have room, that of the lit fragment first.
 * @param {Fragment[]} fragments
 * @param {Fragment | undefined} lit
 * @param {boolean} isRoomy
 */
function numbersOn(fragments, lit, isRoomy) {
  return [...(lit ? [lit] : []), ...(isRoomy ? fragments : [])].map(numberOn);
}

/**
 * @param {Session} session
 * @param {Photo} photo
 * @param {number | undefined} litNumber
 * @returns {Scene}
 */
export function photoScene(session, photo, litNumber) {
  const fragments = session.project.fragments.filter((fragment) => fragment.photo === photo.id);
  const side = typicalSide(fragments) || photo.width;
  const lit = fragments.find(({ id }) => id === litNumber);
  const taken = session.tab === "guide" ? session.placed : [];
  const lying = fragments.filter(({ id }) => !taken.includes(id));
  return {
    source: session.pictures.photo(photo),
    width: photo.width,
    height: photo.height,
    side,
    paint(context, scale, visible) {
      const isRoomy = side * scale > NUMBERED_FROM;
      if (lit) spotlight(context, [lit], photo, scale);
      else if (isRoomy)
        for (const fragment of lying)
          outline(context, fragment, LINE_WIDTH / scale, fragment.placement ? WHITE : GLOW);
      badges(context, numbersOn(lying.filter(visible), lit, isRoomy), scale);
    },
    tap: (x, y) => choose(session, shapeAt(fragments, x, y, side / 2)),
  };
}

/**
 * @param {Session} session
 * @param {number} group
 * @param {number | undefined} litNumber
 * @returns {Scene}
 */
export function partScene(session, group, litNumber) {
  const { project, tab, placed } = session;
  const part = project.groups[group];
  const fragments = project.fragments.filter((it) => it.placement?.group === group).map(inPart);
  const side = typicalSide(fragments);
  const lit = fragments.find(({ id }) => id === litNumber);
  const isGuide = tab === "guide";
  const toCome = fragments.filter((fragment) => fragment !== lit && !placed.includes(fragment.id));
  // The document itself is left clean, but for the doubts.
  const numbered = fragments.filter((fragment) =>
    isGuide ? placed.includes(fragment.id) : lit || isDoubtful(fragment),
  );
  const query = { group, side: project.kind === "overlap" ? MAP_SIDE : PAGE_SIDE };
  return {
    source: session.pictures.file("mended.jpg", project.revision, query),
    width: part.width,
    height: part.height,
    side,
    paintKey: isGuide ? `${placed} ${litNumber}` : "",
    paintAll: isGuide ? (context) => veil(context, toCome) : undefined,
    paint(context, scale, visible) {
      if (lit && isGuide) outline(context, lit, (2 * LINE_WIDTH) / scale, GLOW);
      else if (lit) spotlight(context, [lit], part, scale);
      badges(
        context,
        numbersOn(numbered.filter(visible), lit, side * scale > NUMBERED_FROM),
        scale,
      );
    },
    tap: (x, y) => choose(session, shapeAt(fragments, x, y, side / 2)),
  };
}

/**
 * A second tap lets go, since a mended part leaves no ground to tap on.
 * @param {Session} session
 * @param {Fragment | undefined} fragment
 */
function choose(session, fragment) {
  session.update({ selected: fragment?.id === session.selected ? undefined : fragment?.id });
}
