using System;
using System.Collections.Generic;
using Tilewright;
using UnityEditor;
using UnityEngine;

namespace TilewrightEditor
{
    /// <summary>Edits a recipe above a live preview. The asset takes the settings whenever they are valid.</summary>
    [CustomEditor(typeof(RecipeAsset))]
    internal sealed class RecipeAssetEditor : Inspector
    {
        private static readonly string[] Presets = Array.ConvertAll(PresetSettings.All(), each => each.Preset);
        private static readonly GUIContent SeedLabel = new GUIContent("Seed", "A 64-bit integer, or any other text.");

        private readonly RecipePreview preview = new RecipePreview();

        /// <summary>Null while the library refuses the asset's text, which is then edited as it is.</summary>
        private PresetSettings settings;
        private List<object> fields;

        [NonSerialized]
        private string loadedJson, editedJson;

        private RecipeAsset Recipe => (RecipeAsset)target;

        public override bool RequiresConstantRepaint() => preview.IsBuilding;

        public override bool HasPreviewGUI() => true;

        public override void OnPreviewGUI(Rect r, GUIStyle background)
        {
            if (settings != null && preview.Texture != null) GUI.DrawTexture(r, preview.Texture, ScaleMode.ScaleToFit);
        }

        protected override void DrawControls()
        {
            // A control, an undo or a script has changed the asset.
            if (loadedJson != Recipe.Json) TryRun(LoadAsset);
            if (settings != null) DrawSettings();
            else DrawRefusedText();
            if (GUILayout.Button("Copy JSON")) GUIUtility.systemCopyBuffer = Recipe.Json;
            if (GUILayout.Button("Paste JSON")) Save(() => PresetSettings.FromJson(GUIUtility.systemCopyBuffer));
            // The controls may change only between frames, not between a layout and its repaint.
            if (Event.current.type == EventType.Layout) TryRun(preview.Poll);
        }

        private void DrawSettings()
        {
            int preset = EditorGUILayout.Popup("Preset", Array.IndexOf(Presets, settings.Preset), Presets);
            string seed = EditorGUILayout.DelayedTextField(SeedLabel, settings.Seed);
            if (Presets[preset] != settings.Preset) Save(() => PresetSettings.All()[preset], seed);
            else if (seed != settings.Seed) Save(Recipe.ToSettings, seed);
            SettingsGui.DrawFields(fields, (key, value) =>
                Save(() => PresetSettings.FromJson(Library.SetValue(Recipe.Json, key, Json.Write(value))), seed));
        }

        private void DrawRefusedText()
        {
            editedJson = EditorGUILayout.TextArea(editedJson);
            if (GUILayout.Button("Apply")) Save(() => PresetSettings.FromJson(editedJson));
        }

        private void OnDisable()
        {
            preview.Clear();
            loadedJson = null;
        }

        private void LoadAsset()
        {
            (settings, loadedJson, editedJson, Error) = (null, Recipe.Json, Recipe.Json, null);
            (settings, fields) = (Recipe.ToSettings(), (List<object>)Json.Read(Library.DescribeFields(loadedJson)));
            preview.Start(settings);
        }

        /// <summary>The library keeps only the hash of a seed, so <paramref name="seed"/> restores its text.</summary>
        private void Save(Func<PresetSettings> createSettings, string seed = null) => TryRun(() =>
        {
            PresetSettings newSettings = createSettings();
            newSettings.Seed = seed ?? newSettings.Seed;
            Undo.RecordObject(Recipe, "Change recipe");
            Recipe.SetSettings(newSettings);
            EditorUtility.SetDirty(Recipe);
            Error = null;
        });
    }
}
