namespace Tilewright
{
    public partial class Tileset
    {
        /// <summary>What a cell with nothing to draw gets.</summary>
        public int Empty { get => Info.Empty; set => SetEmpty(value); }

        /// <summary>
        /// The tiles that draw some cells: the same rectangle, or one more column and row on a dual grid.
        /// </summary>
        public CellRect Cover(CellRect cells)
        {
            int extra = Scheme == Scheme.DualGrid ? 1 : 0;
            return new CellRect(cells.X, cells.Y, cells.Width + extra, cells.Height + extra);
        }
    }
}
