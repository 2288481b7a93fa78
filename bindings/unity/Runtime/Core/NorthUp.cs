using System;

namespace Tilewright
{
    /// <summary>Keeps north up in an engine whose y runs upward: row y of a map is row -1 - y there.</summary>
    public static class NorthUp
    {
        /// <summary>Converts a row index between the two conventions, in either direction.</summary>
        public static int Row(int y) => ~y;

        /// <summary>Looks up rows of tile indices, and writes them from the bottom row up.</summary>
        /// <remarks>An index past the end of <paramref name="palette"/> gives null.</remarks>
        public static void Resolve<T>(ReadOnlySpan<ushort> tiles, int width, T[] palette, Span<T> block) where T : class
        {
            for (int start = 0; start < tiles.Length; start += width)
            {
                ReadOnlySpan<ushort> source = tiles.Slice(start, width);
                Span<T> target = block.Slice(tiles.Length - start - width, width);
                for (int x = 0; x < source.Length; x++)
                {
                    int tile = source[x];
                    target[x] = tile < palette.Length ? palette[tile] : null;
                }
            }
        }

        /// <summary>A copy of an image, from its bottom row up.</summary>
        public static byte[] Flip(ReadOnlySpan<byte> pixels, int bytesInRow)
        {
            var flipped = new byte[pixels.Length];
            for (int start = 0; start < pixels.Length; start += bytesInRow)
            {
                pixels.Slice(start, bytesInRow).CopyTo(flipped.AsSpan(pixels.Length - start - bytesInRow));
            }
            return flipped;
        }
    }
}
