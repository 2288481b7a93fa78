// A form for settings whose fields the library describes: lists, nested objects, optional values
// and tagged unions, to any depth.

/** @import { Field } from "../types.js" */
/** @import { Edit } from "./field-list.js" */

import { WorkerClient } from "../engine/worker-client.js";
import { getByKey, updateByKey } from "./dotted-key.js";
import { createFieldList } from "./field-list.js";

/**
 * @param {object} options
 * @param {string} [options.schema] The JSON Schema of the settings. Without it they are a recipe.
 * @param {string[]} [options.hiddenKeys]
 * @param {(values: any, key: string) => void} options.onChange Must pass `values` to `show`.
 * @param {() => void} [options.onRender]
 */
export function createSettingsEditor({ schema, hiddenKeys = [], onChange, onRender }) {
  const worker = new WorkerClient();
  const fieldList = createFieldList(applyEdit);
  /** As the user typed them, so possibly invalid. */
  let values = {};
  /**
   * The library describes only valid settings. This maps each version of `values` to the last valid
   * one, with the same structural edits applied.
   * @type {WeakMap<object, object>}
   */
  const validVersions = new WeakMap();
  const getValidVersion = (version = values) => validVersions.get(version) ?? version;

  /** @param {Edit} edit */
  async function applyEdit({ key, kind, transform }) {
    if (kind === "variant") return selectVariant(key, transform(null));
    const edited = updateByKey(values, key, transform);
    const valid = getValidVersion();
    validVersions.set(edited, kind === "structure" ? updateByKey(valid, key, transform) : valid);
    onChange(edited, key);
  }

  /** The library decides which properties carry over to the new variant. @param {string} key @param {unknown} value */
  async function selectVariant(key, value) {
    const changed = await worker.run("setValue", { schema, values: getValidVersion(), key, value });
    const unionKey = key.slice(0, key.lastIndexOf("."));
    applyEdit({ key: unionKey, kind: "structure", transform: () => getByKey(changed, unionKey) });
  }

  /** @param {object} version @returns {Promise<Field[]>} */
  async function describeFields(version) {
    try {
      const fields = await worker.run("describeFields", { schema, values: version });
      validVersions.delete(version);
      return fields;
    } catch {
      // Generating from `version` reports the error.
      return worker.run("describeFields", { schema, values: getValidVersion(version) });
    }
  }

  const render = worker.createCoalescingRunner(async (isOutdated) => {
    const fields = await describeFields(values);
    if (isOutdated()) return;
    fieldList.show(
      fields.filter(({ key }) => !hiddenKeys.includes(key)),
      values,
    );
    onRender?.();
  });

  return {
    element: fieldList.element,
    /** @param {object} next Valid, or the result of an edit. */
    show(next) {
      if (!validVersions.has(next) && validVersions.has(values))
        validVersions.set(next, getValidVersion());
      values = next;
      render();
    },
  };
}
