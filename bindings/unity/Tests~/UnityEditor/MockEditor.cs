using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Mocks
{
    /// <summary>The state of the editor and its project.</summary>
    public static class MockEditor
    {
        public static Dictionary<Object, string> AssetPaths { get; } = new Dictionary<Object, string>();

        /// <summary>The objects whose changes a prefab instance would keep.</summary>
        public static HashSet<Object> PrefabOverrides { get; } = new HashSet<Object>();

        public static List<(BuildTarget Target, string Path)> Plugins { get; } = new List<(BuildTarget, string)>();

        public static ScriptingImplementation AndroidBackend { get; set; }

        /// <summary>The root of the prefab that is open in Prefab Mode, or null.</summary>
        public static GameObject OpenPrefabRoot { get; set; }

        public static AssemblyReloadEvents.AssemblyReloadCallback BeforeAssemblyReload { get; set; }

        public static void Reset()
        {
            AssetPaths.Clear();
            PrefabOverrides.Clear();
            Plugins.Clear();
            (OpenPrefabRoot, BeforeAssemblyReload) = (null, null);
        }
    }
}
