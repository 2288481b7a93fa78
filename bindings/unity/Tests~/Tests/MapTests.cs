using System;
using System.Linq;
using Tilewright;
using static Assertions;

internal static class MapTests
{
    public static void CellsCanBeReadAndChanged()
    {
        Cell[] cells = { Cell.Floor, Cell.Wall, Cell.PermanentFloor, Cell.PermanentWall, Cell.Floor, Cell.Floor };
        using var map = Map.FromCells(cells, 3, 2);
        map[1, 1] = Cell.Wall;
        AssertSequenceEqual(new byte[] { 0, 1, 2, 3, 1, 0 }, ReadCells(map));
        AssertEqual(
            (Cell.PermanentFloor, true, false, true),
            (map[2, 0], map.IsWall(0, 1), map.IsWall(2, 0), map.IsWall(-1, 0)));
        AssertEqual(new Point(-1, -1), map.Start);
        AssertEqual(ErrorKind.Buffer, AssertThrows<TilewrightException>(() => map.ReadCells(new byte[5]), "6").Kind);
        AssertThrows<TilewrightException>(() => map[3, 0] = Cell.Wall);
    }

    public static void ShortInputArraysAreRejected()
    {
        using var tileset = Tileset.FromOrder(SheetOrder.Godot);
        var grid = new TerrainGrid(new CellRect(0, 0, 4, 4), 0, 0, 0);
        AssertThrows<ArgumentException>(() => Map.FromCells(new byte[15], 4, 4), "15");
        AssertThrows<ArgumentException>(() => Map.FromCells(new byte[16], -4, -4));
        AssertThrows<ArgumentException>(() => Map.FromCells(Array.Empty<byte>(), 65536, 65536));
        AssertThrows<ArgumentException>(() => grid.ReadTiles(tileset, new byte[15], new ushort[16]));
        AssertThrows<ArgumentException>(() => grid.ReadTileMasks(tileset, new byte[15], new byte[16]));
        AssertThrows<ArgumentException>(() => tileset.TerrainsOf(new ushort[16], 0, new byte[15]));
    }

    public static void AutomatonStepRotatesABlinker()
    {
        using var map = Map.FromCells(new byte[] { 0, 0, 0, 1, 1, 1, 0, 0, 0 }, 3, 3);
        var life = Rule.Parse("B3/S23");
        AssertEqual((1 << 3, Cell.Wall), (life.Birth, life.Alive));
        life.Edge = Edge.Floor;
        map.Step(life);
        AssertSequenceEqual(new byte[] { 0, 1, 0, 0, 1, 0, 0, 1, 0 }, ReadCells(map));
        map.Step(life, minWideWalls: 4);
        AssertSequenceEqual(Enumerable.Repeat((byte)1, 9), ReadCells(map));
    }

    public static void DungeonListsMatchItsLayers()
    {
        var settings = new BspSettings { Locks = 1, Points = { new PointSettings { Tag = "clé", Count = 3 } } };
        using var generator = Generator.FromSettings(settings);
        using Map map = generator.BuildDungeon();
        var (rooms, distances) = (new int[map.Bounds.Area], new int[map.Bounds.Area]);
        map.ReadRoomLayer(rooms);
        map.ReadDistanceLayer(distances);
        int ToIndex(Point point) => point.Y * map.Width + point.X;

        AssertSequenceEqual(
            Enumerable.Range(0, map.Rooms.Count), map.Rooms.Select(room => rooms[ToIndex(room.Centre)]));
        AssertEqual(
            (Role.Start, Role.Boss),
            (map.Rooms[rooms[ToIndex(map.Start)]].Role, map.Rooms[rooms[ToIndex(map.Exit)]].Role));
        AssertSequenceEqual(
            map.Links.Select(link => link.From),
            map.Links.Select(link => rooms[ToIndex(new Point(link.Door.X, link.Door.Y))]));
        AssertEqual(LinkKind.Locked, map.Links[map.Keys.Single().Link].Kind);
        AssertEqual(0, distances[ToIndex(map.Start)]);
        AssertEqual(3, map.PointsTagged("clé").Count(point => distances[ToIndex(point.Position)] >= 0));

        using Map maze = BuildMap("rooms_and_mazes");
        AssertTrue(maze.Arches.Count > 0 && maze.Arches.All(arch => !maze.IsWall(arch.X, arch.Y)));
    }

    public static void LockedDoorBlocksTheExitButNotTheKey()
    {
        using var generator = Generator.FromSettings(new BspSettings { Locks = 1 });
        using Map map = generator.BuildDungeon();
        DoorKey key = map.Keys.Single();
        AssertEqual((key.Room, Library.None), (map.RoomAt(key.Position.X, key.Position.Y), map.RoomAt(-1, 0)));
        map.Fill(map.Links[key.Link].Door, Cell.Wall);
        AssertEqual(0, map.Path(map.Start, map.Exit).Length);
        var distances = new int[map.Bounds.Area];
        map.ReadDistanceLayerFrom(key.Position, distances);
        Point[] path = map.Path(key.Position, map.Start);
        AssertSequenceEqual(
            Enumerable.Range(0, path.Length), path.Select(cell => distances[cell.Y * map.Width + cell.X]));
        AssertEqual(map.Start, path[^1]);
    }

    public static void PathLongerThanTheInitialCapacityIsComplete()
    {
        static bool IsWall(int x, int y) => y % 2 == 1 && x != (y % 4 == 1 ? 20 : 0);
        byte[] serpentine =
            Enumerable.Range(0, 21 * 21).Select(index => Convert.ToByte(IsWall(index % 21, index / 21))).ToArray();
        using var map = Map.FromCells(serpentine, 21, 21);
        AssertEqual(11 * 21 + 10, map.Path(new Point(0, 0), new Point(20, 20)).Length);
    }

    public static void LastStageIsTheMapAndPinsAreKept()
    {
        using var pins = Map.FromCells(new byte[100], 10, 10);
        pins[9, 9] = Cell.PermanentFloor;
        using Generator generator = Generator.FromPreset("cave", 3).Set("stages", true);
        generator.Pin(pins);
        using Map map = generator.BuildDungeon(), last = map.Stages[^1].ToMap();
        AssertEqual(Cell.PermanentFloor, map[9, 9]);
        AssertSequenceEqual(ReadCells(map), ReadCells(last));
        AssertTrue(map.Stages.All(stage => stage.Name != "" && stage.Help.Length > stage.Name.Length));
    }

    public static void MapAndEqualGridHaveEqualMasksAndTiles()
    {
        using Map map = BuildMap("cave");
        using var tileset = Reference.Sheet.CreateTileset();
        byte[] terrains = ReadCells(map).Select(cell => (byte)(cell & 1)).ToArray();
        var grid = new TerrainGrid(map.Bounds, Library.TerrainFloor, 0, 0);

        byte[] plain = new byte[terrains.Length], ofMap = new byte[terrains.Length], ofGrid = new byte[terrains.Length];
        map.Edge = Edge.Floor;
        map.ReadMasks(plain);
        map.ReadTileMasks(tileset, ofMap);
        grid.ReadTileMasks(tileset, terrains, ofGrid);
        AssertSequenceEqual(plain, ofMap);
        AssertSequenceEqual(plain, ofGrid);
        AssertEqual(plain[3], map.Mask(3, 0));

        ushort[] whole = new ushort[terrains.Length], row = new ushort[map.Width];
        map.ReadTiles(tileset, whole);
        grid.ReadTiles(tileset, terrains, row, new CellRect(0, 4, map.Width, 1), variantSeed: 7);
        AssertSequenceEqual(whole.Skip(4 * map.Width).Take(map.Width), row);
        tileset.TerrainsOf(whole, 200, plain);
        AssertSequenceEqual(terrains, plain);
    }

    public static void TilesetConstructionMethodsAreEquivalent()
    {
        using Map map = BuildMap("cave");
        using Tileset whole = Tileset.FromOrder(SheetOrder.Edges), sheet = new Tileset(Scheme.Edges),
            table = new Tileset(Scheme.Edges), single = new Tileset(Scheme.Edges);
        sheet.AddSheet(Library.TerrainWall, SheetOrder.Edges, first: 0);
        table.AddTable(
            Library.TerrainWall, SheetOrder.Edges, Enumerable.Range(0, 16).Select(tile => (ushort)tile).ToArray());
        int[] masks = SheetOrder.Edges.Masks();
        for (int slot = 1; slot < masks.Length; slot++) single.AddTile(Library.TerrainWall, masks[slot], slot);
        AssertSequenceEqual(new[] { (byte)masks[0] }, single.Missing(Library.TerrainWall));
        single.AddPlain(Library.TerrainWall, 0);
        foreach (Tileset each in new[] { sheet, table, single })
        {
            AssertSequenceEqual(ReadTiles(map, whole), ReadTiles(map, each));
        }

        whole.Empty = 99;
        whole.Join(Library.TerrainWall, Library.TerrainFloor);
        AssertSequenceEqual(new ushort[] { 15, 99 }, ReadTiles(map, whole).Distinct());

        using Tileset starter = Reference.Sheet.CreateTileset(), added = new Tileset(Scheme.Blob);
        Reference.Sheet.AddTo(added, Library.TerrainWall, Library.TerrainFloor);
        AssertSequenceEqual(ReadTiles(map, starter), ReadTiles(map, added));
        AssertEqual(4, starter.Affected(map.Bounds, wraps: true, new CellRect(0, 0, 1, 1)).Length);
    }

    internal static Map BuildMap(string preset)
    {
        using var generator = Generator.FromPreset(preset, 7);
        return generator.BuildDungeon();
    }

    internal static byte[] ReadCells(Map map)
    {
        var cells = new byte[map.Width * map.Height];
        map.ReadCells(cells);
        return cells;
    }

    private static ushort[] ReadTiles(Map map, Tileset tileset)
    {
        var tiles = new ushort[map.Bounds.Area];
        map.ReadTiles(tileset, tiles);
        return tiles;
    }
}
