using System;
using System.Collections.Generic;
using Mocks;

namespace UnityEngine
{
    /// <summary>A rectangular layout whose cells are one unit wide.</summary>
    public class GridLayout : Behaviour
    {
        public enum CellSwizzle { XYZ, XZY }

        private Grid LayoutGrid => this as Grid ?? transform.parent?.GetComponent<Grid>();

        public Vector3 CellToLocalInterpolated(Vector3 cellPosition) => LayoutGrid?.cellSwizzle == CellSwizzle.XZY
            ? new Vector3(cellPosition.x, cellPosition.z, cellPosition.y)
            : cellPosition;

        public Vector3 LocalToWorld(Vector3 localPosition) => transform.TransformPoint(localPosition);

        public Vector3 CellToWorld(Vector3Int cellPosition) =>
            LocalToWorld(CellToLocalInterpolated(new Vector3(cellPosition.x, cellPosition.y, cellPosition.z)));

        public Vector3Int WorldToCell(Vector3 worldPosition)
        {
            // Both swizzles are their own inverses.
            Vector3 cell = CellToLocalInterpolated(transform.InverseTransformPoint(worldPosition));
            return new Vector3Int((int)Math.Floor(cell.x), (int)Math.Floor(cell.y), (int)Math.Floor(cell.z));
        }
    }

    public sealed class Grid : GridLayout
    {
        public CellSwizzle cellSwizzle { get; set; }
    }
}

namespace UnityEngine.Tilemaps
{
    public enum TileFlags { None }

    public abstract class TileBase : ScriptableObject { }

    public class Tile : TileBase
    {
        public enum ColliderType { None, Sprite, Grid }

        public Sprite sprite { get; set; }

        public ColliderType colliderType { get; set; } = ColliderType.Sprite;
    }

    public sealed class TilemapRenderer : Renderer { }

    public sealed class Tilemap : GridLayout
    {
        public Vector3 tileAnchor { get; set; } = new Vector3(0.5f, 0.5f, 0);

        internal Dictionary<(int X, int Y), TileBase> Tiles { get; } = new Dictionary<(int, int), TileBase>();

        internal int WriteCount { get; private set; }

        public void SetTile(Vector3Int position, TileBase tile)
        {
            CountWrites(1);
            Store((position.x, position.y), tile);
        }

        public void SetTilesBlock(BoundsInt position, TileBase[] tileArray)
        {
            Vector3Int size = position.size;
            if (tileArray.Length != size.x * size.y * size.z) throw new ArgumentException("The size is wrong.");
            MockScene.SetTilesBlockCount++;
            CountWrites(tileArray.Length);
            for (int index = 0; index < tileArray.Length; index++) Store(GetCell(position, index), tileArray[index]);
        }

        public TileBase GetTile(Vector3Int position) => Tiles.GetValueOrDefault((position.x, position.y));

        public TileBase[] GetTilesBlock(BoundsInt bounds)
        {
            var tiles = new TileBase[bounds.size.x * bounds.size.y * bounds.size.z];
            for (int index = 0; index < tiles.Length; index++)
            {
                tiles[index] = Tiles.GetValueOrDefault(GetCell(bounds, index));
            }
            return tiles;
        }

        public void ClearAllTiles() => Tiles.Clear();

        public void CompressBounds() { }

        public void SetTileFlags(Vector3Int position, TileFlags flags) { }

        public void SetColor(Vector3Int position, Color color) { }

        // In the order of BoundsInt.allPositionsWithin: x first, then y upward.
        private static (int, int) GetCell(BoundsInt bounds, int index) =>
            (bounds.position.x + index % bounds.size.x, bounds.position.y + index / bounds.size.x);

        private void Store((int, int) cell, TileBase tile)
        {
            if (tile == null) Tiles.Remove(cell);
            else Tiles[cell] = tile;
        }

        private void CountWrites(int count)
        {
            WriteCount += count;
            if (TryGetComponent(out TilemapCollider2D collider)) collider.PendingChangeCount += count;
        }
    }
}
