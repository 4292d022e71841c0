// A piece or a fragment, cut out of its photo, as a card shows it.

import { svg } from "../dom.js";
import { showing } from "./pictures.js";

/** @import { Shape } from "./marks.js" */
/** @import { Photo, Pictures } from "./pictures.js" */

/**
 * The shapes as they lie in the photo, turning to how they will lie in the whole.
 * @param {Pictures} pictures
 * @param {Photo | undefined} photo
 * @param {Shape[]} shapes
 * @param {number} degrees Clockwise.
 * @param {boolean} [isFlipped]
 */
export function turningCutOut(pictures, photo, shapes, degrees, isFlipped) {
  const [x, y] = [0, 1].map((axis) =>
    shapes.reduce((sum, { centre }) => sum + centre[axis] / shapes.length, 0),
  );
  const half = Math.max(
    ...shapes
      .flatMap(({ outline }) => outline)
      .map((point) => Math.hypot(point[0] - x, point[1] - y)),
  );
  const mask = `cut-out-${photo?.id}-${x}-${y}`;
  const image =
    photo &&
    svg("image", {
      width: photo.width,
      height: photo.height,
      preserveAspectRatio: "none",
      "clip-path": `url(#${mask})`,
    });
  if (image) showing(image, pictures.photo(photo));
  const flip = isFlipped ? -1 : 1;
  const turning = svg(
    "g",
    { class: "turning" },
    svg("g", { transform: `scale(${flip} 1) translate(${-x} ${-y})` }, image),
  );
  turning.style.setProperty("--turn", `${degrees}deg`);
  return svg(
    "svg",
    {
      class: "thumbnail",
      viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`,
      "aria-hidden": true,
    },
    svg(
      "clipPath",
      { id: mask },
      shapes.map(({ outline }) => svg("polygon", { points: outline.join(" ") })),
    ),
    turning,
  );
}
