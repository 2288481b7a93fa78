using System;
using Tilewright;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace TilewrightEditor
{
    /// <summary>Menu items that create a painted level or world, with its assets in Assets/Tilewright.</summary>
    internal static class Menus
    {
        private const string AssetDirectory = "Assets/Tilewright";

        [MenuItem("GameObject/Tilewright/Level", false, 10)]
        private static void CreateLevel(MenuCommand command)
        {
            LevelBuilder level = CreateBehaviour<LevelBuilder>("Level", new CaveSettings(), command);
            level.Layers.Add(CreateLayer(level, new TileLayer(), "Walls", StarterArt.Level()));
            BuildAndSelect(level);
        }

        [MenuItem("GameObject/Tilewright/World", false, 10)]
        private static void CreateWorld(MenuCommand command)
        {
            WorldView world = CreateBehaviour<WorldView>("World", new WorldSettings(), command);
            var biomes = new WorldTileLayer { WorldLayer = WorldLayer.Biome };
            var water = new WorldTileLayer { WorldLayer = WorldLayer.Surface };
            world.Layers.Add(CreateLayer(world, biomes, "Biomes", StarterArt.Biomes()));
            world.Layers.Add(CreateLayer(world, water, "Water", StarterArt.Surfaces()));
            BuildAndSelect(world);
        }

        private static T CreateBehaviour<T>(string name, PresetSettings settings, MenuCommand command)
            where T : RecipeBehaviour
        {
            if (Library.FindLoadError() is string error) throw new DllNotFoundException(error);
            var gameObject = new GameObject(name, typeof(Grid));
            if (command.context is GameObject parent) GameObjectUtility.SetParentAndAlign(gameObject, parent);
            else StageUtility.PlaceGameObjectInCurrentStage(gameObject);
            GameObjectUtility.EnsureUniqueNameForSibling(gameObject);
            T behaviour = gameObject.AddComponent<T>();
            behaviour.Recipe = RecipeAsset.FromSettings(settings);
            SaveAsset(behaviour.Recipe, $"{name} recipe");
            return behaviour;
        }

        private static T CreateLayer<T>(RecipeBehaviour owner, T layer, string name, TilesetAsset tileset)
            where T : TileLayer
        {
            var child = new GameObject(name);
            GameObjectUtility.SetParentAndAlign(child, owner.gameObject);
            (layer.Tilemap, layer.Tileset) = (child.AddComponent<Tilemap>(), tileset);
            // Below the game's own sprites, whose order starts at 0.
            child.AddComponent<TilemapRenderer>().sortingOrder = owner.TileLayers.Count - 10;
            if (tileset.Tiles.Exists(entry => entry.Tile is Tile { colliderType: Tile.ColliderType.Grid }))
            {
                AddCompositeCollider(child);
            }
            SaveAsset(tileset, $"{name} tileset");
            TilesetAssetEditor.SaveTiles(tileset);
            return layer;
        }

        /// <summary>Merges the tiles' boxes into outlines, which have no inner edges to catch a sliding body.</summary>
        private static void AddCompositeCollider(GameObject layer)
        {
            layer.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Static;
            layer.AddComponent<CompositeCollider2D>();
            TilemapCollider2D collider = layer.AddComponent<TilemapCollider2D>();
#if UNITY_2023_1_OR_NEWER
            collider.compositeOperation = Collider2D.CompositeOperation.Merge;
#else
            collider.usedByComposite = true;
#endif
        }

        private static void SaveAsset(UnityEngine.Object asset, string name)
        {
            if (!AssetDatabase.IsValidFolder(AssetDirectory)) AssetDatabase.CreateFolder("Assets", "Tilewright");
            AssetDatabase.CreateAsset(asset, AssetDatabase.GenerateUniqueAssetPath($"{AssetDirectory}/{name}.asset"));
        }

        private static void BuildAndSelect(RecipeBehaviour behaviour)
        {
            behaviour.Build();
            Undo.RegisterCreatedObjectUndo(behaviour.gameObject, $"Create {behaviour.name}");
            Selection.activeGameObject = behaviour.gameObject;
        }
    }
}
