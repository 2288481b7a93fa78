using System;
using System.Linq;
using Tilewright;
using static Assertions;

/// <summary>Classes whose members are generated from their C functions' names alone.</summary>
internal static class BufferTests
{
    public static void TileBufferReportsTheTilesThatATerrainEditChanges()
    {
        using var tileset = Tileset.FromOrder(SheetOrder.Edges);
        var grid = new TerrainGrid(new CellRect(0, 0, 3, 1), Library.TerrainFloor, 0, 0);
        using var terrains = new TerrainBuffer(grid, new byte[] { 1, 0, 0 });
        using var buffer = new TileBuffer(grid.Bounds, emptyTile: 99);
        var changes = new TileChange[3];
        buffer.DrawTerrains(tileset, terrains, seed: 0, changed: null);
        AssertEqual((1, new TileChange(0, 0)), (buffer.TakeChanges(changes), changes[0]));

        terrains.SetCell(1, 0, Library.TerrainWall);
        buffer.DrawTerrains(tileset, terrains, seed: 0, changed: new CellRect(1, 0, 1, 1));
        AssertSequenceEqual(
            new[] { new TileChange(0, 2), new TileChange(1, 8) }, changes.Take(buffer.TakeChanges(changes)));
        AssertEqual((0, 1, 15), (buffer.CountChanges(), (int)terrains.GetCell(1, 0), tileset.GetMaxTile()));
    }

    public static void InvalidArgumentsAreRefused()
    {
        var grid = new TerrainGrid(new CellRect(0, 0, 3, 1), 0, 0, 0);
        AssertThrows<TilewrightException>(() => _ = new TerrainBuffer(grid, Array.Empty<byte>()), "3");
        AssertThrows<ArgumentNullException>(() => _ = new ChunkView(null, 0, 0), "world");
        var buffer = new TileBuffer(grid.Bounds, 0);
        buffer.Dispose();
        AssertThrows<ObjectDisposedException>(() => buffer.CountChanges(), "TileBuffer");
    }
}
