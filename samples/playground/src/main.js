// The entry point: initializes each module of the page.

import { validationWorker } from "./engine/worker-client.js";
import { initRecipeForm } from "./form/recipe-form.js";
import { initGenerationStatus } from "./generation-status.js";
import { initHistory } from "./history.js";
import { initAutomaton } from "./level/automaton.js";
import { initBrush } from "./level/brush.js";
import { initSheetTool } from "./level/sheet-tool.js";
import { initTimeline } from "./level/timeline.js";
import { initLevelView } from "./level/view.js";
import { initPresetGallery, initSeedGallery } from "./page/galleries.js";
import { initGestures } from "./page/gestures.js";
import { showFailureNotice } from "./page/messages.js";
import { initPanels } from "./page/panels.js";
import { initClipboardActions } from "./share/clipboard.js";
import { initFileActions } from "./share/files.js";
import { initLink } from "./share/link.js";
import { initWorldView } from "./world/view.js";

try {
  const presets = await validationWorker.run("listPresets", null);
  await initLink();
  initHistory();
  initGenerationStatus();
  initPanels();
  initRecipeForm();
  initLevelView();
  initWorldView();
  initTimeline();
  await initAutomaton();
  initBrush();
  initSheetTool();
  initGestures();
  initFileActions();
  initClipboardActions();
  initSeedGallery();
  await initPresetGallery(presets);
} catch (error) {
  showFailureNotice("The playground cannot start. It needs WebAssembly with SIMD", error);
  throw error;
}
