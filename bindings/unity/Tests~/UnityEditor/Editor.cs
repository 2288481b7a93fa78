// Mocks of the parts of UnityEditor that the package uses, like those for UnityEngine.
using System;
using System.Collections.Generic;
using System.Linq;
using Mocks;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public class CustomEditor : Attribute
    {
        public CustomEditor(Type inspectedType) { }

        public CustomEditor(Type inspectedType, bool editorForChildClasses) { }
    }

    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName, bool isValidateFunction, int priority) { }
    }

    public sealed class MenuCommand
    {
        public Object context;

        public MenuCommand(Object inContext) => context = inContext;
    }

    public class InitializeOnLoadMethodAttribute : Attribute { }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload
        {
            add => MockEditor.BeforeAssemblyReload += value;
            remove => MockEditor.BeforeAssemblyReload -= value;
        }
    }

    public sealed class GameObjectUtility
    {
        public static void SetParentAndAlign(GameObject child, GameObject parent)
        {
            if (parent != null) child.transform.SetParent(parent.transform, false);
        }

        public static void EnsureUniqueNameForSibling(GameObject self) { }
    }

    public class Editor : ScriptableObject
    {
        public Object target { get; set; }

        public bool DrawDefaultInspector() => false;

        public virtual void OnInspectorGUI() { }

        public virtual bool RequiresConstantRepaint() => false;

        public virtual bool HasPreviewGUI() => false;

        public virtual void OnPreviewGUI(Rect r, GUIStyle background) { }
    }

    public sealed class Selection
    {
        public static GameObject activeGameObject { get; set; }
    }

    public class EditorUtility
    {
        public static void SetDirty(Object target) { }
    }

    public sealed class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) =>
            MockEditor.PrefabOverrides.Add(targetObject);
    }

    public class Undo
    {
        public static void RecordObject(Object objectToUndo, string name) { }

        public static void RegisterCompleteObjectUndo(Object[] objectsToUndo, string name) { }

        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) { }
    }

    public sealed class AssetDatabase
    {
        public static bool Contains(Object obj) => MockEditor.AssetPaths.ContainsKey(obj);

        public static void CreateAsset(Object asset, string path) => MockEditor.AssetPaths.Add(asset, path);

        public static void AddObjectToAsset(Object objectToAdd, Object assetObject) =>
            MockEditor.AssetPaths.Add(objectToAdd, MockEditor.AssetPaths[assetObject]);

        public static string GetAssetPath(Object assetObject) =>
            MockEditor.AssetPaths.GetValueOrDefault(assetObject, "");

        public static Object[] LoadAllAssetsAtPath(string assetPath) =>
            MockEditor.AssetPaths.Where(pair => pair.Value == assetPath).Select(pair => pair.Key).ToArray();

        public static void SaveAssetIfDirty(Object obj) { }

        public static bool IsValidFolder(string path) => false;

        public static string CreateFolder(string parentFolder, string newFolderName) => "";

        public static string GenerateUniqueAssetPath(string path) => path;
    }
}

namespace UnityEditor.SceneManagement
{
    public static class StageUtility
    {
        public static void PlaceGameObjectInCurrentStage(GameObject gameObject) =>
            GameObjectUtility.SetParentAndAlign(gameObject, MockEditor.OpenPrefabRoot);
    }
}
