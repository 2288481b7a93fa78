// Copies the share link and the code snippets to the clipboard.

import { resolveDisplayedRecipe } from "../displayed-recipe.js";
import { createRadioGroup, getElement, parseInlineCode } from "../page/dom.js";
import { showFailureNotice, showNotice } from "../page/messages.js";
import { state } from "../state.js";
import { createLink } from "./link.js";
import { LANGUAGES } from "./snippets.js";

async function copyLink() {
  try {
    const link = createLink();
    await resolveDisplayedRecipe();
    await navigator.clipboard.writeText(link);
    showNotice("The link is copied.");
  } catch (error) {
    showFailureNotice("The link cannot be copied", error);
  }
}

export function initClipboardActions() {
  getElement("copy-link").onclick = copyLink;

  const [code, copy] = [getElement("code"), getElement("copy-code")];
  let [language, recipe] = [Object.keys(LANGUAGES)[0], state.recipe];
  const options = Object.keys(LANGUAGES).map((value) => ({ value, content: [value] }));
  const showChoice = createRadioGroup(getElement("languages"), options, (chosen) => {
    language = chosen;
    show();
  });

  function show() {
    showChoice(language);
    code.textContent = LANGUAGES[language].write(recipe);
    getElement("code-help").replaceChildren(...parseInlineCode(LANGUAGES[language].help));
    copy.textContent = "Copy";
  }

  getElement("open-code").onclick = async () => {
    try {
      ({ recipe } = await resolveDisplayedRecipe());
      show();
      getElement("code-dialog", HTMLDialogElement).showModal();
    } catch (error) {
      showFailureNotice("The recipe cannot be used yet", error);
    }
  };
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      copy.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(code);
      copy.textContent = "Selected: copy it with the keyboard";
    }
  };
}
