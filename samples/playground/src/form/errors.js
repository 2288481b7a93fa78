// Displays an error beside the control that caused it.

import { LibraryError } from "../engine/library.js";
import { CONSTANTS } from "../generated/api.js";
import { parseInlineCode } from "../page/dom.js";
import { isWithin } from "./dotted-key.js";

/** The error messages of one form. */
export class ErrorDisplay {
  /** The first setting that the last error named, and the path that it was displayed at. */
  #last = { subject: "", path: "" };

  /** @param {HTMLElement} form The ancestor of the fields, each of which has a `data-path`. */
  constructor(form) {
    this.form = form;
  }

  /**
   * @param {Error | null} error Null clears the displayed error.
   * @param {(path: string) => boolean} isModified Whether a field has changed since the form was
   *   last valid.
   */
  show(error, isModified = () => false) {
    const fields = [...this.form.querySelectorAll("[data-path]")];
    const paths = fields.map((field) => field.getAttribute("data-path") ?? "");
    // An optional field and its value have the same path.
    const errorIndex = error
      ? paths.lastIndexOf(this.#findCause(error, [...new Set(paths)], isModified))
      : -1;
    fields.forEach((field, index) => {
      const message = error && index === errorIndex ? error.message : "";
      const control = field.querySelector(":scope > [aria-describedby]");
      control?.setAttribute("aria-invalid", String(message !== ""));
      const paragraph = field.querySelector(":scope > .error");
      paragraph?.replaceChildren(...(message ? parseInlineCode(message) : []));
      if (message) revealField(field, paragraph ?? field);
    });
  }

  /**
   * A message names settings in backticks, the invalid one first. Valid settings that cannot be
   * built together may be caused by a setting that it does not name.
   * @param {Error} error @param {string[]} paths @param {(path: string) => boolean} isModified
   */
  #findCause(error, paths, isModified) {
    const quoted = error.message.split("`").filter((_, index) => index % 2);
    const named = quoted.flatMap((key) => paths.findLast((path) => isWithin(key, path)) ?? []);
    // A list counts as modified only if none of its own fields does.
    const modified = paths
      .filter(isModified)
      .filter((path, _, all) => !all.some((other) => other !== path && isWithin(other, path)));
    const isImpossible =
      error instanceof LibraryError && error.status === CONSTANTS.ERROR_IMPOSSIBLE;
    const subject = quoted[0] ?? "";
    const isSameError = this.#last.subject === subject && modified.includes(this.#last.path);
    const path =
      (isSameError ? this.#last.path : undefined) ??
      named.find((candidate) => modified.includes(candidate)) ??
      ((isImpossible || named.length === 0) && modified.length === 1 ? modified[0] : named[0]);
    this.#last = { subject, path };
    return path;
  }
}

/**
 * Expands the list items around `field`, and scrolls to its message unless the user is working in
 * another control.
 * @param {Element} field @param {Element} message
 */
function revealField(field, message) {
  for (
    let item = field.closest("details");
    item;
    item = item.parentElement?.closest("details") ?? null
  ) {
    item.open = true;
  }
  const focused = document.activeElement;
  if (field.contains(focused) || !focused?.matches("input, select, textarea, canvas")) {
    message.scrollIntoView({ block: "nearest" });
  }
}
