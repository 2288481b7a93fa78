using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Mocks
{
    /// <summary>The engine's scene and player loop.</summary>
    public static class MockScene
    {
        private static readonly HashSet<MonoBehaviour> Started = new HashSet<MonoBehaviour>();

        public static List<Component> Components { get; } = new List<Component>();

        public static bool IsPlaying { get; set; }

        public static int SetTilesBlockCount { get; set; }

        public static Action Quitting { get; set; }

        public static void Reset()
        {
            Components.Clear();
            Started.Clear();
            (IsPlaying, Quitting) = (true, null);
        }

        /// <summary>
        /// With <paramref name="reloadScene"/>, each script is replaced by an instance that has only its serialized
        /// fields. Without it, as when domain and scene reload are off, every field survives.
        /// </summary>
        public static void EnterPlayMode(bool reloadScene)
        {
            IsPlaying = true;
            Started.Clear();
            for (int index = 0; reloadScene && index < Components.Count; index++)
            {
                if (Components[index] is not MonoBehaviour script) continue;
                Components[index] = MockSerializer.Clone(script);
                Components[index].gameObject = script.gameObject;
            }
            foreach (MonoBehaviour script in GetScripts()) script.SendMessage("Awake");
        }

        public static void ExitPlayMode()
        {
            Quitting?.Invoke();
            foreach (MonoBehaviour script in GetScripts()) script.SendMessage("OnDestroy");
            IsPlaying = false;
        }

        public static void RunFrame()
        {
            foreach (MonoBehaviour script in GetScripts().Where(Started.Add)) script.SendMessage("Start");
            foreach (MonoBehaviour script in GetScripts()) script.SendMessage("Update");
            foreach (MonoBehaviour script in GetScripts()) script.SendMessage("LateUpdate");
            foreach (var collider in Components.OfType<TilemapCollider2D>()) collider.ProcessTilemapChanges();
        }

        public static Dictionary<(int X, int Y), TileBase> GetTiles(this Tilemap tilemap) => tilemap.Tiles;

        /// <summary>How often a cell has been set. Each time, Unity instantiates the tile's GameObject again.</summary>
        public static int GetWriteCount(this Tilemap tilemap) => tilemap.WriteCount;

        /// <summary>How often more changes than maximumTileChangeCount have forced a rebuild of all shapes.</summary>
        public static int GetFullRebuildCount(this TilemapCollider2D collider) => collider.FullRebuildCount;

        public static bool IsMergedIntoComposite(this Collider2D collider) =>
            collider.IsMerged && collider.GetComponent<CompositeCollider2D>() != null;

        /// <summary>Calls an event function, such as Update, if the object has it.</summary>
        public static void SendMessage(this object target, string name)
        {
            const BindingFlags flags = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            ((Action)target.GetType().GetMethod(name, flags)?.CreateDelegate(typeof(Action), target))?.Invoke();
        }

        /// <summary>Unity leaves the order of equal scripts undefined. Here the package's scripts run first.</summary>
        private static MonoBehaviour[] GetScripts() => Components.OfType<MonoBehaviour>()
            .OrderBy(script => script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0)
            .ThenBy(script => script.GetType().Namespace != "Tilewright")
            .ToArray();
    }
}
