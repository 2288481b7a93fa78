// Reads and immutably updates nested settings by keys such as `passes.0.steps`.

/** @param {any} root @param {string} key @returns {any} */
export function getByKey(root, key) {
  return key.split(".").reduce((value, name) => value?.[name], root);
}

/**
 * Returns a copy of `root` in which the value at `key` is transformed.
 * @param {any} root @param {string} key @param {(value: any) => unknown} transform
 * @returns {any}
 */
export function updateByKey(root, key, transform) {
  const [name, ...rest] = key.split(".");
  const child = root?.[name];
  const value = rest.length > 0 ? updateByKey(child, rest.join("."), transform) : transform(child);
  return Object.assign(Array.isArray(root) ? [...root] : { ...root }, { [name]: value });
}

/** Whether `key` is `ancestor` or one of its descendants. @param {string} key @param {string} ancestor */
export function isWithin(key, ancestor) {
  return `${key}.`.startsWith(`${ancestor}.`);
}
