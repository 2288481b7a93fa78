using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilewright
{
    /// <summary>
    /// From Tilewright's cells, whose y runs down, to a Tilemap's and back. Each origin is the cell whose top-left
    /// corner is at the Tilemap's origin.
    /// </summary>
    public static class TilemapExtensions
    {
        /// <summary>Autotiles a map and paints it: its walls, and its floor if the tileset has any.</summary>
        public static void Paint(this Map map, Tilemap tilemap, TilesetAsset tileset, CellRect? rect = null)
        {
            using var painter = new Painter(tilemap, tileset);
            painter.Paint(map, rect);
        }

        /// <summary>The Tilemap's cell for a point.</summary>
        public static Vector3Int ToCell(this Point point, Point origin = default) =>
            new Vector3Int(point.X - origin.X, NorthUp.Row(point.Y - origin.Y), 0);

        /// <summary>The point for a Tilemap's cell.</summary>
        public static Point ToPoint(this Vector3Int cell, Point origin = default) =>
            new Point(cell.x + origin.X, NorthUp.Row(cell.y) + origin.Y);

        /// <summary>The Tilemap's cells for a rectangle.</summary>
        public static BoundsInt ToBounds(this CellRect rect, Point origin = default) => new BoundsInt(
            new Point(rect.X, rect.Y + rect.Height - 1).ToCell(origin), new Vector3Int(rect.Width, rect.Height, 1));
    }
}
