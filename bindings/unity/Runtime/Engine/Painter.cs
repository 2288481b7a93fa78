using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilewright
{
    /// <summary>
    /// Paints one Tilemap, with north up. Each rectangle is one SetTilesBlock of tiles that are already chosen, and
    /// painting the same size again allocates nothing.
    /// </summary>
    public sealed class Painter : IDisposable
    {
        private static readonly Vector3 Centre = new Vector3(0.5f, 0.5f, 0), TopLeft = new Vector3(0, 1, 0);

        private readonly TileBase[] palette;
        private ushort[] tiles = Array.Empty<ushort>();
        private TileBase[] block = Array.Empty<TileBase>();

        /// <summary>Takes the tileset as it is now.</summary>
        public Painter(Tilemap tilemap, TilesetAsset tileset)
        {
            if (tilemap == null) throw new ArgumentException("A layer has no Tilemap.", nameof(tilemap));
            if (tileset == null) throw new ArgumentException($"{tilemap.name} has no tileset.", nameof(tileset));
            Tilemap = tilemap;
            Tileset = tileset.CreateTileset();
            palette = tileset.Tiles.ConvertAll(entry => entry.Tile).ToArray();
            if (tileset.Scheme == Scheme.DualGrid) tilemap.tileAnchor = TopLeft;
            else if (tilemap.tileAnchor == TopLeft) tilemap.tileAnchor = Centre;
        }

        /// <summary>What it paints.</summary>
        public Tilemap Tilemap { get; }

        /// <summary>The library's tileset.</summary>
        public Tileset Tileset { get; }

        /// <summary>The cell whose top-left corner is at the Tilemap's origin.</summary>
        public Point Origin { get; set; }

        /// <summary>Paints a rectangle of a map, or all of it.</summary>
        public void Paint(Map map, CellRect? rect = null)
        {
            CellRect area = rect ?? Tileset.Cover(map.Bounds);
            map.ReadTiles(Tileset, ResizeBuffers(area), area);
            SetTiles(area);
        }

        /// <summary>Paints the tiles that depend on some cells of a map, after they have changed.</summary>
        public void Repaint(Map map, CellRect changed)
        {
            foreach (CellRect area in Tileset.Affected(map.Bounds, map.Edge == Edge.Wrap, changed))
            {
                map.ReadTiles(Tileset, ResizeBuffers(area), area);
                SetChangedTiles(area);
            }
        }

        /// <summary>Paints any rectangle of a world.</summary>
        public void Paint(World world, WorldLayer layer, CellRect rect)
        {
            world.ReadTiles(Tileset, layer, rect, ResizeBuffers(rect));
            SetTiles(rect);
        }

        /// <summary>Sets the tiles of a rectangle of a world that differ from those on the Tilemap.</summary>
        public void Repaint(World world, WorldLayer layer, CellRect rect)
        {
            world.ReadTiles(Tileset, layer, rect, ResizeBuffers(rect));
            SetChangedTiles(rect);
        }

        /// <summary>Paints a rectangle of your own terrains, or all. There is one for each cell of the grid.</summary>
        public void Paint(TerrainGrid grid, ReadOnlySpan<byte> terrains, CellRect? rect = null, ulong variantSeed = 0)
        {
            CellRect area = rect ?? Tileset.Cover(grid.Bounds);
            grid.ReadTiles(Tileset, terrains, ResizeBuffers(area), area, variantSeed);
            SetTiles(area);
        }

        /// <summary>Paints the tiles that depend on some of your own terrains, after they have changed.</summary>
        public void Repaint(TerrainGrid grid, ReadOnlySpan<byte> terrains, CellRect changed, ulong variantSeed = 0)
        {
            foreach (CellRect area in Tileset.Affected(grid.Bounds, grid.Outside == Library.OutsideWrap, changed))
            {
                grid.ReadTiles(Tileset, terrains, ResizeBuffers(area), area, variantSeed);
                SetChangedTiles(area);
            }
        }

        /// <summary>
        /// Reads a rectangle of the Tilemap back as terrains, to autotile what was drawn by hand. Empty cells, and
        /// tiles that the tileset lacks, are <paramref name="other"/>.
        /// </summary>
        public void ReadTerrains(CellRect rect, int other, Span<byte> terrains)
        {
            var indices = new Dictionary<TileBase, ushort>();
            for (int index = 0; index < palette.Length; index++)
            {
                if (palette[index] != null) indices.TryAdd(palette[index], (ushort)index);
            }
            ResizeBuffers(rect);
            TileBase[] painted = Tilemap.GetTilesBlock(rect.ToBounds(Origin));
            for (int index = 0; index < tiles.Length; index++)
            {
                TileBase tile = painted[(rect.Height - 1 - index / rect.Width) * rect.Width + index % rect.Width];
                if (tile == null || !indices.TryGetValue(tile, out tiles[index])) tiles[index] = Library.NoTile;
            }
            Tileset.TerrainsOf(tiles, other, terrains);
        }

        /// <summary>Removes the tiles of a rectangle.</summary>
        public void Erase(CellRect rect)
        {
            ResizeBuffers(rect);
            Array.Clear(block, 0, block.Length);
            Tilemap.SetTilesBlock(rect.ToBounds(Origin), block);
        }

        /// <summary>Frees the library's tileset. The painted tiles stay.</summary>
        public void Dispose() => Tileset.Dispose();

        private ushort[] ResizeBuffers(CellRect rect)
        {
            if (tiles.Length != rect.Area) (tiles, block) = (new ushort[rect.Area], new TileBase[rect.Area]);
            return tiles;
        }

        private void SetTiles(CellRect rect)
        {
            NorthUp.Resolve(tiles, rect.Width, palette, block);
            Tilemap.SetTilesBlock(rect.ToBounds(Origin), block);
        }

        /// <summary>Setting a cell resets its colour and its GameObject, so unchanged cells are skipped.</summary>
        private void SetChangedTiles(CellRect rect)
        {
            for (int index = 0; index < tiles.Length; index++)
            {
                Vector3Int cell = new Point(rect.X + index % rect.Width, rect.Y + index / rect.Width).ToCell(Origin);
                TileBase tile = tiles[index] < palette.Length ? palette[tiles[index]] : null;
                if (Tilemap.GetTile(cell) != tile) Tilemap.SetTile(cell, tile);
            }
        }
    }
}
