using System;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Tilewright
{
    /// <summary>Slices sheets into tiles.</summary>
    public static class TileSheet
    {
        /// <summary>A tile for each square of a texture, row by row from its top left.</summary>
        /// <param name="texture">The sheet. It need not be sliced or readable.</param>
        /// <param name="tileSize">The pixels on one side of a tile.</param>
        /// <param name="solid">Whether the tiles have shapes in a TilemapCollider2D.</param>
        /// <param name="padding">The pixels on each side of every tile that are not part of it.</param>
        /// <param name="sprites">Imported sprites. A square with none gets a new sprite, one unit wide.</param>
        public static Tile[] Slice(
            Texture2D texture, int tileSize, bool solid = false, int padding = 0, Sprite[] sprites = null)
        {
            int stride = tileSize + 2 * padding;
            if (tileSize < 1 || padding < 0 || texture.width % stride != 0 || texture.height % stride != 0)
            {
                throw new ArgumentException(
                    $"{texture.name} is {texture.width} x {texture.height} pixels: not whole tiles of {stride}.");
            }
            int columnCount = texture.width / stride;
            var tiles = new Tile[columnCount * (texture.height / stride)];
            for (int index = 0; index < tiles.Length; index++)
            {
                int left = index % columnCount * stride, bottom = texture.height - (index / columnCount + 1) * stride;
                var rect = new Rect(left + padding, bottom + padding, tileSize, tileSize);
                Tile tile = tiles[index] = ScriptableObject.CreateInstance<Tile>();
                tile.name = $"{texture.name} {index}";
                tile.sprite = sprites?.FirstOrDefault(sprite =>
                    rect.Contains(sprite.rect.center) && sprite.rect.width <= stride && sprite.rect.height <= stride);
                bool hasShape = tile.sprite != null && tile.sprite.GetPhysicsShapeCount() > 0;
                tile.colliderType =
                    !solid ? Tile.ColliderType.None : hasShape ? Tile.ColliderType.Sprite : Tile.ColliderType.Grid;
                if (tile.sprite != null) continue;
                var pivot = new Vector2(0.5f, 0.5f);
                tile.sprite = Sprite.Create(texture, rect, pivot, tileSize, 0, SpriteMeshType.FullRect);
                tile.sprite.name = tile.name;
            }
            return tiles;
        }

        /// <summary>Draws starter art, and slices it.</summary>
        public static Tile[] Draw(Sheet sheet)
        {
            SheetInfo info = sheet.Info();
            var pixels = new byte[info.Width * info.Height * 4];
            sheet.ReadPixels(pixels);

            // Extrudes each tile's border by one pixel. Otherwise its neighbours on the sheet would show as seams.
            int size = info.TileSize, stride = size + 2;
            int width = info.Width / size * stride, height = info.Height / size * stride;
            int ToSource(int position) => position / stride * size + Math.Clamp(position % stride - 1, 0, size - 1);
            var padded = new byte[width * height * 4];
            for (int index = 0; index < width * height; index++)
            {
                int sourceIndex = ToSource(index / width) * info.Width + ToSource(index % width);
                Array.Copy(pixels, sourceIndex * 4, padded, index * 4, 4);
            }

            Texture2D texture = Pictures.FromPixels(padded, width, height);
            texture.name = sheet.Palette.ToString();
            return Slice(texture, info.TileSize, padding: 1);
        }
    }
}
