// Wording that several screens share.

/** @param {string} text A message, which may start in lower case and lack its full stop. */
export function sentence(text) {
  return /[.!?]$/.test(text) ? capitalised(text) : `${capitalised(text)}.`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** @param {number} count */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/**
 * Such as "pieces 3, 7 and 12". A long list is cut short.
 * @param {string} noun
 * @param {number[]} numbers
 */
export function listed(noun, numbers) {
  const names = numbers.slice(0, 8).map(String);
  if (numbers.length > names.length) names.push(`${numbers.length - names.length} more`);
  return `${noun}${numbers.length === 1 ? "" : "s"} ${new Intl.ListFormat("en-GB").format(names)}`;
}
