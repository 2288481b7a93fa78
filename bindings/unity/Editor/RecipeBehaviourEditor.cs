using System;
using System.Globalization;
using System.Linq;
using Tilewright;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace TilewrightEditor
{
    /// <summary>The buttons of a level builder or a world view. Each can be undone.</summary>
    [CustomEditor(typeof(RecipeBehaviour), true)]
    internal sealed class RecipeBehaviourEditor : Inspector
    {
        private RecipeBehaviour Behaviour => (RecipeBehaviour)target;

        protected override void DrawControls()
        {
            DrawDefaultInspector();
            if (GUILayout.Button("Build")) RunWithUndo(Behaviour.Build);
            if (GUILayout.Button("New seed")) RunWithUndo(BuildWithNewSeed);
            if (GUILayout.Button("Clear")) RunWithUndo(Behaviour.Clear);
        }

        private void BuildWithNewSeed()
        {
            Behaviour.Seed = new System.Random().Next().ToString(CultureInfo.InvariantCulture);
            Behaviour.Build();
        }

        private void RunWithUndo(Action action)
        {
            // A build also changes the Tilemaps' colliders, and the behaviour's origin.
            Object[] components = Behaviour.TileLayers.Where(layer => layer.Tilemap != null)
                .SelectMany(layer => layer.Tilemap.GetComponents<Component>())
                .Where(component => component != null).Append(Behaviour).ToArray<Object>();
            Undo.RegisterCompleteObjectUndo(components, "Paint Tilemaps");
            if (TryRun(action)) Error = null;
            foreach (Object component in components)
            {
                EditorUtility.SetDirty(component);
                PrefabUtility.RecordPrefabInstancePropertyModifications(component);
            }
        }
    }
}
