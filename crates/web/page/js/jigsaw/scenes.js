// What the two viewers show: a photo with its pieces, and the assembled picture.

import {
  badge,
  GLOW,
  INK,
  NUMBERED_FROM,
  outline,
  PAPER,
  pathOf,
  shapeAt,
  spotlight,
  stroke,
  WHITE,
} from "../project/marks.js";

/** @import { Shape } from "../project/marks.js" */
/** @import { Layout, OnPhoto, Photo, Piece, Spot } from "./projects.js" */
/** @import { Session } from "./session.js" */
/** @import { Scene } from "../project/viewer.js" */

/** @param {Piece} piece */
export function shapeInPhoto({ id, corners, outline }) {
  const centre = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis] / 4, 0));
  return { piece: id, centre, outline };
}

/** @param {Piece} piece */
export function sideOf({ corners: [a, , c] }) {
  return Math.hypot(a[0] - c[0], a[1] - c[1]) / Math.SQRT2;
}

/**
 * @param {Session} session
 * @param {Photo} photo
 * @param {number | undefined} lit The piece to light up.
 * @param {(spot: Spot) => void} openHole
 * @returns {Scene}
 */
export function photoScene(session, photo, lit, openHole) {
  const pieces = session.project.pieces.filter((piece) => piece.photo === photo.id);
  const shapes = pieces.map(shapeInPhoto);
  const side = pieces.map(sideOf).sort((a, b) => a - b)[pieces.length >> 1] ?? photo.width / 10;
  const reviewing = session.tab === "photos";
  const notes = session.project.advice.filter((note) => note.photo === photo.id);
  const flawed = new Set(notes.flatMap((note) => note.pieces));
  const litPiece = pieces.find((piece) => piece.id === lit);
  return {
    source: session.pictures.photo(photo),
    width: photo.width,
    height: photo.height,
    side,
    paintKey: `${reviewing} ${session.project.revision}`,
    paintAll: reviewing
      ? (context) =>
          shapes.forEach((shape) =>
            outline(context, shape, side / 26, flawed.has(shape.piece) ? GLOW : WHITE),
          )
      : undefined,
    paint(context, scale, visible) {
      if (reviewing && side * scale > NUMBERED_FROM) {
        for (const { piece, centre } of shapes.filter(visible))
          badge(
            context,
            `${piece}${flawed.has(piece) ? "!" : ""}`,
            centre,
            scale,
            flawed.has(piece),
          );
      }
      if (!litPiece) return;
      const step = reviewing ? undefined : session.stepOf(lit);
      const moved = step ? [step.piece, ...step.clump] : [lit];
      const litShapes = shapes.filter(({ piece }) => moved.includes(piece));
      spotlight(context, litShapes, photo, scale);
      if (!reviewing) topArrow(context, litPiece, scale);
    },
    tap(x, y) {
      const shape = shapeAt([...shapes, ...(reviewing ? [] : holesOn(session, photo))], x, y, side);
      if (shape && "cell" in shape) openHole(shape);
      else session.update({ selected: shape?.piece });
    },
  };
}

/**
 * @param {Session} session
 * @param {Photo} photo
 */
function holesOn({ project }, photo) {
  return project.holes.flatMap(({ group, cell, on_photo: place }) =>
    place?.photo === photo.id ? [{ group, cell, ...shapesOf(place)[0] }] : [],
  );
}

/** @param {OnPhoto} place */
export function shapesOf({ centre, outlines }) {
  return outlines.map((points) => ({ centre, outline: points }));
}

/**
 * The user's photo of what they had built, with the place of the piece in hand. The places that
 * they have filled since are paled.
 * @param {Session} session
 * @param {Photo} photo
 * @param {OnPhoto} place
 * @param {(spot: Spot) => void} openPlace
 * @returns {Scene}
 */
export function builtScene(session, photo, place, openPlace) {
  const { pieces, steps } = session.project;
  const side = sideOf(pieces.find((piece) => piece.photo === photo.id && piece.built) ?? pieces[0]);
  const places = steps.flatMap(({ group, cell, piece, on_photo: other }) =>
    other?.photo === photo.id
      ? shapesOf(other).map((shape) => ({
          group,
          cell,
          ...shape,
          isLaid: session.built.includes(piece),
        }))
      : [],
  );
  return {
    source: session.pictures.photo(photo),
    width: photo.width,
    height: photo.height,
    side,
    paintKey: `${session.built} ${session.project.revision}`,
    paintAll(context) {
      Object.assign(context, {
        fillStyle: PAPER,
        strokeStyle: INK,
        lineWidth: side / 50,
        globalAlpha: 0.7,
      });
      for (const shape of places.filter(({ isLaid }) => isLaid)) {
        context.fill(pathOf(shape));
        context.stroke(pathOf(shape));
      }
    },
    paint: (context, scale) =>
      shapesOf(place).forEach((shape) => outline(context, shape, 2.5 / scale, GLOW)),
    tap(x, y) {
      const open = [...places.filter(({ isLaid }) => !isLaid), ...holesOn(session, photo)];
      const chosen = shapeAt(open, x, y, side);
      if (chosen) openPlace({ group: chosen.group, cell: chosen.cell });
    },
  };
}

/**
 * @param {Session} session
 * @param {Layout} layout
 * @param {Shape | undefined} lit
 * @param {(spot: Spot) => void} openHole
 * @returns {Scene}
 */
export function assemblyScene(session, layout, lit, openHole) {
  const { built } = session;
  const { steps } = session.project;
  const building = session.tab !== "picture";
  const doubtful = new Set(steps.filter((step) => step.doubtful).map((step) => step.piece));
  const doubtfulShapes = layout.pieces.filter(({ piece }) => doubtful.has(piece));
  const veil = (/** @type {CanvasRenderingContext2D} */ context) => {
    const toCome = steps.filter(({ piece }) => !built.includes(piece));
    const later = new Set(toCome.flatMap(({ piece, clump }) => [piece, ...clump]));
    session.project.loose.forEach((piece) => later.add(piece));
    Object.assign(context, { fillStyle: PAPER, globalAlpha: 0.78 });
    for (const shape of layout.pieces)
      if (later.has(shape.piece) && shape !== lit) context.fill(pathOf(shape));
  };
  return {
    source: session.pictures.file("assembled.jpg", session.pictureRevision),
    width: layout.width,
    height: layout.height,
    side: layout.side,
    paintKey: building ? `${built} ${lit?.centre}` : "",
    paintAll: building ? veil : undefined,
    paint(context, scale, visible) {
      if (!building)
        for (const { centre } of doubtfulShapes.filter(visible))
          badge(context, "?", centre, Math.max(scale, NUMBERED_FROM / layout.side), true);
      if (lit && building) outline(context, lit, 2.5 / scale, GLOW);
      else if (lit) spotlight(context, [lit], layout, scale);
    },
    tap(x, y) {
      const shape = shapeAt([...layout.pieces, ...layout.holes], x, y, layout.side);
      if (shape && "cell" in shape) openHole(shape);
      else session.update({ selected: shape?.piece });
    },
  };
}

/**
 * An arrow out of the side that faces up in the puzzle.
 * @param {CanvasRenderingContext2D} context
 * @param {Piece} piece
 * @param {number} scale
 */
function topArrow(context, piece, scale) {
  if (!piece.placement) return;
  const [from, to] = [0, 1].map(
    (offset) => piece.corners[((piece.placement?.turn ?? 0) + offset) % 4],
  );
  const { centre } = shapeInPhoto(piece);
  context.save();
  context.translate(centre[0], centre[1]);
  context.rotate(Math.atan2(to[1] - from[1], to[0] - from[0]));
  context.translate(0, -0.85 * sideOf(piece));
  context.scale(1 / scale, 1 / scale);
  stroke(context, new Path2D("M0-3V-23M-7-16L0-23 7-16"), 3, GLOW);
  context.restore();
}
