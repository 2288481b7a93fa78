using System;
using System.Linq;
using Tilewright;
using static Assertions;

internal static class WorldTests
{
    public static void AllReadMethodsAreConsistent()
    {
        using World world = OpenWorld();
        var rect = new CellRect(-20, world.Start.Y, 40, 30);
        world.Prefetch(rect);
        WorldTile[] tiles = ReadTiles(world, rect), overview = new WorldTile[rect.Area];
        AssertEqual(tiles[41], world.Tile(world.Width - 19, rect.Y + 1));
        world.ReadOverview(rect, 40, 30, overview);
        AssertSequenceEqual(tiles, overview);

        var bytes = new byte[rect.Area];
        world.ReadLayer(rect, WorldLayer.Moisture, bytes);
        AssertSequenceEqual(tiles.Select(tile => tile.Moisture), bytes);
        AssertEqual(bytes[1], world.Value(rect.X + 1, rect.Y, WorldLayer.Moisture));
        using var tileset = new Tileset(Scheme.Blob);
        world.ReadTileMasks(tileset, WorldLayer.Surface, new CellRect(world.Start.X, world.Start.Y, 1, 1), bytes);
        AssertEqual(255, bytes[0]);
    }

    public static void CavesHaveTheirStairsHallsAndDungeons()
    {
        using World world = OpenWorld();
        Cave cave = world.Caves(world.Bounds)[0];
        AssertEqual(3, cave.Stairs.Count(stair => world.Tile(stair.X, stair.Y).Surface == Surface.Stair));
        AssertSequenceEqual(
            cave.Halls.Select(hall => hall.Depth),
            cave.Halls.Select(hall => (int)world.Tile(hall.Centre.X, hall.Centre.Y).CaveDepth));

        using var generator = Generator.FromPreset("bsp", cave.DungeonSeed);
        world.SetDungeonCell(cave.Id, 0, 0, Cell.Floor);
        using Map edited = world.BuildDungeon(cave.Id, generator), plain = generator.BuildDungeon();
        AssertEqual(Cell.Floor, edited[0, 0]);
        AssertSequenceEqual(MapTests.ReadCells(plain).Skip(1), MapTests.ReadCells(edited).Skip(1));
        world.Revert(WorldPlane.Dungeon + cave.Id, 0, 0);
        AssertEqual(0, world.EditCount);
    }

    public static void EditsAreSavedAndADamagedSaveIsRefused()
    {
        using World world = OpenWorld();
        WorldTile before = world.Tile(5, 6), tile = before;
        tile.Biome = Biome.Volcano;
        world.SetTile(5, 6, tile);
        world.SetCaveDepth(5, 6, 9);
        byte[] save = world.SaveEdits();
        world.ClearEdits();
        AssertEqual(before, world.Tile(5, 6));
        world.LoadEdits(save);
        AssertEqual(ErrorKind.Data, AssertThrows<TilewrightException>(() => world.LoadEdits(save.AsSpan(1))).Kind);
        AssertEqual(ErrorKind.Data, AssertThrows<TilewrightException>(() => world.LoadEdits(Array.Empty<byte>())).Kind);
        AssertEqual((2, Biome.Volcano, 9), (world.EditCount, world.Tile(5, 6).Biome, (int)world.Tile(5, 6).CaveDepth));
    }

    public static void TorusAndItsNoiseWrap()
    {
        var torus = new Torus(100, 50);
        TorusVector near = new TorusVector(1, 2), far = new TorusVector(98, 48);
        AssertEqual(far, torus.Wrap(new TorusVector(-2, -2)));
        AssertEqual(new TorusVector(-3, -4), torus.Difference(near, far));
        AssertEqual(5, torus.Distance(near, far));
        AssertEqual(new TorusVector(-2, -2), torus.Nearest(far, viewer: near));

        var values = new float[101];
        new Noise(
            seed: 1,
            width: 100,
            height: 50,
            wavelength: 16,
            gain: 0.5f,
            octaves: 3).Read(new CellRect(0, 0, 101, 1),
            values);
        AssertTrue(values[0] == values[100] && values[0] != values[50]);
    }

    public static void StreamerLoadsTheChunkUnderATargetFirst()
    {
        using var streamer = new Streamer(chunkSize: 16, margin: 0);
        streamer.SetTargets(new[] { new StreamTarget(new Point(-1, -1), 4, 4) });
        AssertEqual(4, streamer.Pending().Length);
        AssertTrue(streamer.TryNext(out StreamStep step));
        AssertEqual(new StreamStep(StreamAction.Load, new CellRect(-16, -16, 16, 16)), step);
        AssertSequenceEqual(new[] { step.Rect }, streamer.Loaded());
        streamer.Clear();
        AssertTrue(!streamer.TryNext(out _));
    }

    internal static World OpenWorld()
    {
        using var generator = Generator.FromPreset("world_small", 7);
        return generator.OpenWorld();
    }

    internal static WorldTile[] ReadTiles(World world, CellRect rect)
    {
        var tiles = new WorldTile[rect.Area];
        world.Read(rect, tiles);
        return tiles;
    }
}
