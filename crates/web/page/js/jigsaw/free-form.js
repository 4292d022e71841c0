// Pieces that are not cut in rows and columns are handed on to a mending.

import { discard, projectLink } from "../project/projects.js";
import { mendingOf } from "../project/start.js";
import { goInstead } from "../route.js";
import { toast } from "../messages.js";

/** @import { Session } from "./session.js" */

/**
 * Only such a jigsaw is handed on, so that no work is lost with it.
 * @param {Session} session
 */
export function fitsNowhere({ project }) {
  return project.pieces.every(({ placement }) => !placement);
}

/**
 * Goes to the mending, if that explains the photos better.
 * @param {Session} session
 */
export async function tryAnyShape(session) {
  /** @type {string | undefined} */
  let id;
  await session.watched("Trying them as fragments", async (signal) => {
    id = (await mendingOf(session.id, signal))?.id;
  });
  if (!id) return toast("they do not fit together as fragments either");
  if (!session.signal.aborted) goInstead(projectLink("mend", id));
  await discard("jigsaw", session.id);
}
