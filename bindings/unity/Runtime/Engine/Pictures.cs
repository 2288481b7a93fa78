using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Tilewright
{
    /// <summary>Textures for minimaps, with north up. Destroy each when you are done with it.</summary>
    public static class Pictures
    {
        /// <summary>Draws a level with one pixel for each cell.</summary>
        public static Texture2D ToTexture(this Map map, Color32 floor, Color32 wall)
        {
            var cells = new Cell[map.Bounds.Area];
            map.ReadCells(cells);
            Color32[] pixels = Array.ConvertAll(cells, cell => cell is Cell.Wall or Cell.PermanentWall ? wall : floor);
            return FromPixels(MemoryMarshal.AsBytes(pixels.AsSpan()), map.Width, map.Height);
        }

        /// <summary>Draws any rectangle of a world, at a cost set by the number of pixels.</summary>
        public static Texture2D ToTexture(
            this World world, CellRect rect, int width, int height, WorldLayer layer = WorldLayer.Terrain)
        {
            var rgba = new byte[checked(width * height * 4)];
            world.ReadPicture(rect, width, height, layer, rgba);
            return FromPixels(rgba, width, height);
        }

        internal static Texture2D FromPixels(ReadOnlySpan<byte> rgba, int width, int height)
        {
            var texture = new Texture2D(width, height, TextureFormat.RGBA32, false)
            {
                filterMode = FilterMode.Point,
                wrapMode = TextureWrapMode.Clamp,
            };
            texture.LoadRawTextureData(NorthUp.Flip(rgba, width * 4));
            texture.Apply();
            return texture;
        }
    }
}
