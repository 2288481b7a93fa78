using System;
using System.Linq;
using Tilewright;
using UnityEditor;
using UnityEngine;
using UnityEngine.Tilemaps;
using Object = UnityEngine.Object;

namespace TilewrightEditor
{
    /// <summary>Fills a tileset from a sheet or from single tiles, and lists the masks that it lacks.</summary>
    [CustomEditor(typeof(TilesetAsset))]
    internal sealed class TilesetAssetEditor : Inspector
    {
        private static readonly GUIContent
            TerrainLabel =
                new GUIContent("Terrain", "In a level, 0 is floor and 1 is wall. In a world, a value of the layer."),
            PaddingLabel = new GUIContent("Padding", "Pixels on each side of a tile.");

        private int terrain = Library.TerrainWall;
        private Texture2D sheet;
        private SheetOrder order;
        private int padding;
        private bool isSolid = true;
        private TileBase plainTile;

        private TilesetAsset Tileset => (TilesetAsset)target;

        /// <summary>Stores the tiles, sprites and textures that exist only in memory in the tileset's file.</summary>
        public static void SaveTiles(TilesetAsset tileset)
        {
            bool Save(Object part)
            {
                if (part == null || AssetDatabase.Contains(part)) return false;
                AssetDatabase.AddObjectToAsset(part, tileset);
                return true;
            }

            foreach (Tile tile in tileset.Tiles.Select(entry => entry.Tile).OfType<Tile>())
            {
                if (Save(tile) && Save(tile.sprite)) Save(tile.sprite.texture);
            }
            EditorUtility.SetDirty(tileset);
            AssetDatabase.SaveAssetIfDirty(tileset);
        }

        protected override void DrawControls()
        {
            DrawDefaultInspector();
            if (FindWarning() is string warning) EditorGUILayout.HelpBox(warning, MessageType.Warning);

            EditorGUILayout.Space();
            terrain = EditorGUILayout.IntSlider(TerrainLabel, terrain, 0, byte.MaxValue);
            sheet = (Texture2D)EditorGUILayout.ObjectField("Sheet", sheet, typeof(Texture2D), false);
            order = (SheetOrder)EditorGUILayout.EnumPopup(new GUIContent("Order"), order);
            padding = EditorGUILayout.IntSlider(PaddingLabel, padding, 0, 8);
            isSolid = EditorGUILayout.Toggle(new GUIContent("Solid", "Give the tiles colliders."), isSolid);
            if (GUILayout.Button("Add sheet")) RunWithUndo(AddSheet);

            EditorGUILayout.Space();
            plainTile = (TileBase)EditorGUILayout.ObjectField("Plain tile", plainTile, typeof(TileBase), false);
            if (GUILayout.Button("Add plain tile")) RunWithUndo(AddPlainTile);
        }

        private void AddSheet()
        {
            if (sheet == null) throw new ArgumentException("Choose a sheet first.");
            int tileSize = sheet.width / order.Info().Columns - 2 * padding;
            bool hasColliders = isSolid && Tileset.GetSchemeWith(order) != Scheme.DualGrid;
            Sprite[] sprites =
                AssetDatabase.LoadAllAssetsAtPath(AssetDatabase.GetAssetPath(sheet)).OfType<Sprite>().ToArray();
            Tileset.AddSheet(terrain, order, TileSheet.Slice(sheet, tileSize, hasColliders, padding, sprites));
        }

        private void AddPlainTile()
        {
            if (plainTile == null) throw new ArgumentException("Choose a tile first.");
            Tileset.AddTile(terrain, plainTile);
        }

        private void RunWithUndo(Action action)
        {
            Undo.RecordObject(Tileset, "Add tiles");
            if (!TryRun(action)) return;
            SaveTiles(Tileset);
            Error = null;
        }

        private string FindWarning()
        {
            int emptyIndex = Tileset.Tiles.FindIndex(entry => entry.Tile == null);
            if (emptyIndex >= 0) return $"Element {emptyIndex} of Tiles has no Tile, and is ignored.";
            try
            {
                using Tileset tileset = Tileset.CreateTileset();
                return Tileset.Tiles.Select(entry => entry.Terrain).Distinct()
                    .Select(each => (Terrain: each, Masks: string.Join(", ", tileset.Missing(each))))
                    .Where(missing => missing.Masks.Length > 0)
                    .Select(missing => $"Terrain {missing.Terrain} uses the nearest tile for masks {missing.Masks}.")
                    .FirstOrDefault();
            }
            catch (TilewrightException exception)
            {
                return exception.Message;
            }
        }
    }
}
