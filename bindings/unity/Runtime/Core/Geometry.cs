namespace Tilewright
{
    public partial struct Point
    {
        /// <inheritdoc/>
        public override readonly string ToString() => $"({X}, {Y})";
    }

    public partial struct CellRect
    {
        /// <summary>The number of cells, which is the length of a span for them.</summary>
        public readonly int Area => checked(Width * Height);

        /// <summary>Whether a cell is inside.</summary>
        public readonly bool Contains(Point point) =>
            point.X >= X && point.Y >= Y && (long)point.X - X < Width && (long)point.Y - Y < Height;

        /// <inheritdoc/>
        public override readonly string ToString() => $"{Width} x {Height} at ({X}, {Y})";
    }
}
