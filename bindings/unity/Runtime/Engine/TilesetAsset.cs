using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilewright
{
    /// <summary>Says which of a project's tiles draws each terrain and mask of one Tilemap.</summary>
    [CreateAssetMenu(menuName = "Tilewright/Tileset", fileName = "Tileset")]
    public sealed class TilesetAsset : ScriptableObject
    {
        /// <summary>Which neighbours decide a tile. The first template that is added sets it.</summary>
        [Tooltip("Which neighbours decide a tile.")]
        public Scheme Scheme;

        /// <summary>The tiles. Several for one terrain and mask are variants.</summary>
        public List<Entry> Tiles = new List<Entry>();

        /// <summary>The pairs of terrains that have no transition tiles between them.</summary>
        public List<Pair> Joins = new List<Pair>();

        /// <summary>Adds a tile for one mask or, by default, for every mask that has none of its own.</summary>
        public void AddTile(int terrain, TileBase tile, int mask = Library.None, float weight = 1) =>
            Tiles.Add(new Entry { Tile = tile, Terrain = terrain, Mask = mask, Weight = weight });

        /// <summary>Adds the tiles of a sheet in a built-in order, given row by row from its top left.</summary>
        public void AddSheet(int terrain, SheetOrder order, IReadOnlyList<TileBase> tiles)
        {
            OrderInfo info = order.Info();
            int requiredCount = info.FirstTile + info.SlotCount;
            if (tiles.Count < requiredCount)
            {
                throw new ArgumentException(
                    $"The order {order} has {requiredCount} tiles, but the sheet has {tiles.Count}.");
            }
            Scheme = GetSchemeWith(order);
            int[] masks = order.Masks();
            for (int slot = 0; slot < masks.Length; slot++)
            {
                if (masks[slot] != Library.None) AddTile(terrain, tiles[info.FirstTile + slot], masks[slot]);
            }
        }

        /// <summary>
        /// Draws a sheet of starter art, and adds it. Its plain ground goes to <paramref name="ground"/>, if any.
        /// </summary>
        public void AddStarterArt(Sheet sheet, int terrain, int ground = Library.None, bool solid = false)
        {
            Scheme = GetSchemeWith(sheet.Order);
            // A dual grid's tiles lie across four cells, so no cell's collider would fit one.
            solid &= Scheme != Scheme.DualGrid;
            Tile[] tiles = TileSheet.Draw(sheet);
            foreach (SheetTile sheetTile in sheet.Tiles())
            {
                bool isGround = sheetTile.Mask == Library.None;
                if (isGround && ground == Library.None) continue;
                if (solid && !isGround) tiles[sheetTile.Index].colliderType = Tile.ColliderType.Grid;
                AddTile(isGround ? ground : terrain, tiles[sheetTile.Index], sheetTile.Mask, sheetTile.Weight);
            }
        }

        /// <summary>Makes a terrain draw no transition tiles against another. One way only.</summary>
        public void Join(int terrain, int other) => Joins.Add(new Pair { Terrain = terrain, Other = other });

        /// <summary>Creates the library's tileset, whose tile indices are indices into <see cref="Tiles"/>.</summary>
        public Tileset CreateTileset()
        {
            var tileset = new Tileset(Scheme);
            for (int index = 0; index < Tiles.Count; index++)
            {
                Entry entry = Tiles[index];
                if (entry.Tile == null) continue;
                if (entry.Mask == Library.None) tileset.AddPlain(entry.Terrain, index, entry.Weight);
                else tileset.AddTile(entry.Terrain, entry.Mask, index, entry.Weight);
            }
            foreach (Pair pair in Joins) tileset.Join(pair.Terrain, pair.Other);
            return tileset;
        }

        /// <summary>The scheme that it would have after adding a sheet in an order. Throws if they conflict.</summary>
        public Scheme GetSchemeWith(SheetOrder order)
        {
            Scheme orderScheme = order.Info().Scheme;
            // The same art suits both.
            if (Scheme == Scheme.Corners && orderScheme == Scheme.DualGrid) return Scheme;
            if (Scheme == orderScheme || Tiles.All(entry => entry.Mask == Library.None)) return orderScheme;
            throw new ArgumentException($"The order {order} is for the scheme {orderScheme}, not {Scheme}.");
        }

        private void OnValidate()
        {
            // The inspector's "+" gives a new element no tile and a weight of 0, at which it would never be drawn.
            for (int index = 0; index < Tiles.Count; index++)
            {
                if (Tiles[index].Tile != null || Tiles[index].Weight != 0) continue;
                Tiles[index] = new Entry { Terrain = Tiles[index].Terrain, Mask = Tiles[index].Mask, Weight = 1 };
            }
        }

        /// <summary>One tile, and where it is drawn.</summary>
        [Serializable]
        public struct Entry
        {
            /// <summary>Any kind of tile.</summary>
            public TileBase Tile;

            /// <summary>In a level, 0 is floor and 1 is wall. In a world, a value of the layer that is drawn.</summary>
            [Tooltip("In a level, 0 is floor and 1 is wall. In a world, a value of the layer that is drawn.")]
            public int Terrain;

            /// <summary>The neighbours of the same terrain, or -1 for any.</summary>
            [Tooltip("The neighbours of the same terrain: N 1, NE 2, E 4, SE 8, S 16, SW 32, W 64, NW 128. -1 is any.")]
            public int Mask;

            /// <summary>How often it is drawn, among the tiles for the same terrain and mask.</summary>
            [Tooltip("How often it is drawn, among the tiles for the same terrain and mask.")]
            public float Weight;
        }

        /// <summary>A terrain that treats another as more of itself.</summary>
        [Serializable]
        public struct Pair
        {
            /// <summary>The terrain that draws no transition tiles.</summary>
            public int Terrain;

            /// <summary>The terrain against which it draws none.</summary>
            public int Other;
        }
    }
}
