// Share links. The URL fragment holds each setting under its key, and the view under `view.`.

/** @import { State } from "../state.js" */

import { normalizePasses, normalizeRecipe } from "../engine/worker-client.js";
import { ENUMS } from "../generated/api.js";
import { applyEdit } from "../history.js";
import { dismissFailureNotice, showFailureNotice } from "../page/messages.js";
import { LEVEL_THEMES } from "../presets.js";
import { INITIAL_STATE, state, updateState, VIEWS, watchState } from "../state.js";

const PREFIX = "view.";
/** Browsers limit the rate of history.replaceState() calls. */
const ADDRESS_DEBOUNCE_MS = 400;

export function createLink() {
  const { recipe, camera } = state;
  /** @param {State} from */
  const getViewSettings = ({ view, layer, stage, markChanges, rule, steps, art }) => ({
    as: view,
    layer,
    stage,
    changes: markChanges,
    rule,
    steps,
    order: art.order,
    style: art.style,
  });
  const defaultValue = new Map(toPairs(getViewSettings(INITIAL_STATE), PREFIX));
  const shown = toPairs(getViewSettings(state), PREFIX).filter(
    ([key, text]) => text !== defaultValue.get(key),
  );
  if (camera) {
    const numbers = [camera.x.toFixed(2), camera.y.toFixed(2), camera.zoom.toPrecision(4)];
    shown.push([`${PREFIX}camera`, numbers.join("_")]);
  }
  return new URL(`#${new URLSearchParams([...toPairs(recipe), ...shown])}`, location.href).href;
}

/**
 * Serializes each value as text that the library parses for any setting.
 * @param {object} values
 * @returns {[string, string][]}
 */
function toPairs(values, prefix = "") {
  return Object.entries(values).map(([key, value]) => [
    prefix + key,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
}

/** @param {URLSearchParams} pairs @returns {Promise<Partial<State>>} */
async function parseLink(pairs) {
  const settings = Object.fromEntries([...pairs].filter(([key]) => !key.startsWith(PREFIX)));
  const partialRecipe = { ...INITIAL_STATE.recipe, ...settings };
  /** @param {string} key */
  const get = (key) => pairs.get(PREFIX + key);
  /** @param {string} key @param {string[]} options @param {string} defaultValue */
  const getChoice = (key, options, defaultValue) =>
    options.find((option) => option === get(key)) ?? defaultValue;
  const [x, y, zoom] = (get("camera") ?? "").split("_").map(Number);
  // A link can hold a half-typed rule, which must not make its recipe unreadable.
  const rules = get("rule") ? await normalizePasses([get("rule")]).catch(() => []) : [];
  return {
    recipe: await normalizeRecipe(partialRecipe),
    view: getChoice("as", VIEWS, INITIAL_STATE.view),
    layer: getChoice("layer", ENUMS.LAYER, INITIAL_STATE.layer),
    stage: get("stage") ?? INITIAL_STATE.stage,
    markChanges: get("changes") !== "false",
    rule: rules[0] ?? INITIAL_STATE.rule,
    steps: await normalizePasses(get("steps") ?? []),
    art: {
      ...state.art,
      order: getChoice("order", ENUMS.ORDER, INITIAL_STATE.art.order),
      style: getChoice("style", LEVEL_THEMES, INITIAL_STATE.art.style),
    },
    camera: [x, y, zoom].every((number) => Math.abs(number) < 2 ** 31) ? { x, y, zoom } : null,
  };
}

/** @param {(changes: Partial<State>) => void} apply */
async function openLink(apply) {
  try {
    apply(await parseLink(new URLSearchParams(location.hash.slice(1))));
    dismissFailureNotice();
  } catch (error) {
    showFailureNotice("This link cannot be opened", error);
  }
}

export async function initLink() {
  updateState({ recipe: await normalizeRecipe(INITIAL_STATE.recipe) });
  await openLink(updateState);
  addEventListener("hashchange", () => openLink(applyEdit));

  // The address only ever holds a recipe that has generated.
  const initialLink = createLink();
  let [timer, isChanged] = [0, false];
  const writeAddress = () => {
    isChanged ||= createLink() !== initialLink;
    if (isChanged && state.recipe === state.verifiedRecipe)
      history.replaceState(null, "", createLink());
  };
  watchState(/** @type {(keyof State)[]} */ (Object.keys(INITIAL_STATE)), () => {
    clearTimeout(timer);
    timer = setTimeout(writeAddress, ADDRESS_DEBOUNCE_MS);
  });
}
