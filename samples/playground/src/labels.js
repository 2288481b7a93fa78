// Turns identifiers into text for the user.

/** `wall_fraction` becomes "Wall fraction". @param {string} name */
export function formatLabel(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}
