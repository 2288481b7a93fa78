using System;
using System.Linq;
using Tilewright;
using UnityEngine.Tilemaps;

/// <summary>
/// Times calls from Mono beside the same from C. Each side keeps its best batch. Bulk calls have a target.
/// </summary>
internal static class Bench
{
    private const double Target = 1.1;
    private const int Rounds = 25;
    private const double BatchSeconds = 0.002;

    private static void Main()
    {
        Console.WriteLine("\nUnity binding on Mono, in microseconds of CPU time a call");
        using var tileset = Reference.Sheet.CreateTileset();
        foreach ((int width, int height) in new[] { (80, 21), (256, 256), (1001, 777) })
        {
            BenchmarkLevel(tileset, width, height);
        }
        BenchmarkDungeon(tileset);
        BenchmarkWorld();
        BenchmarkResolve(256);
        CompareWithC(
            "a call that does nothing", () => _ = Library.LoadedAbiVersion, Reference.Nothing, hasTarget: false);
    }

    private static void BenchmarkLevel(Tileset tileset, int width, int height)
    {
        using Generator generator = Generator.FromPreset("cave", 7).Set("width", width).Set("height", height);
        using Map map = generator.BuildDungeon();
        map.VariantSeed = Reference.Variants;
        Reference.Share(generator, tileset, map);
        int area = width * height;
        var (cells, tiles, path) = (new byte[area], new ushort[area], new Point[area]);
        CompareWithC($"build a cave, {width} x {height}", () => generator.BuildDungeon().Dispose(), Reference.Build);
        CompareWithC("  read cells", () => map.ReadCells(cells), times => Reference.Cells(ref cells[0], area, times));
        CompareWithC(
            "  read tiles", () => map.ReadTiles(tileset, tiles), times => Reference.Tiles(ref tiles[0], area, times));
        CompareWithC(
            "  path from start to exit",
            () => map.Path(map.Start, map.Exit),
            times => Reference.Path(map.Start, map.Exit, ref path[0], area, times));
        generator.Set("stages", true);
        CompareWithC("  build with stages", () => generator.BuildDungeon().Dispose(), Reference.Build);
    }

    private static void BenchmarkDungeon(Tileset tileset)
    {
        using Generator generator = Generator.FromPreset("bsp").Set("rooms", 500).Set("points", "[{\"count\": 1000}]");
        Reference.Share(generator, tileset);
        void BuildAndList()
        {
            using Map map = generator.BuildDungeon();
            _ = map.Rooms.Count + map.Links.Count + map.Points.Count;
        }

        CompareWithC("500 rooms, their links and points", BuildAndList, Reference.Layout);
    }

    private static void BenchmarkWorld()
    {
        using var generator = Generator.FromPreset("world", 7);
        using World world = generator.OpenWorld();
        using var tileset = new Tileset(Scheme.Blob);
        for (int terrain = 0; terrain < 200; terrain++) tileset.AddSheet(terrain, SheetOrder.Godot, first: 0);
        world.VariantSeed = Reference.Variants;
        Reference.Share(generator, tileset, world: world);
        foreach ((int width, int height) in new[] { (333, 1), (32, 32), (333, 211) })
        {
            var rect = new CellRect(1000, 4099, width, height);
            var (worldTiles, tiles) = (new WorldTile[rect.Area], new ushort[rect.Area]);
            CompareWithC(
                $"read the world, {width} x {height}",
                () => world.Read(rect, worldTiles),
                times => Reference.World(rect, ref worldTiles[0], worldTiles.Length, times));
            CompareWithC(
                "  read tiles, with 200 terrains",
                () => world.ReadTiles(tileset, WorldLayer.Surface, rect, tiles),
                times => Reference.WorldTiles(rect, ref tiles[0], tiles.Length, times));
        }
        Point[] cells =
            Enumerable.Range(0, 10_000).Select(index => new Point(index * 7919 % 300, index % 293)).ToArray();
        CompareWithC(
            "10,000 scattered tiles",
            () => Array.ForEach(cells, cell => world.Tile(cell.X, cell.Y)),
            times => Reference.ScatteredTiles(ref cells[0], cells.Length, times),
            hasTarget: false);
        CompareWithC(
            "10,000 edits",
            () => Array.ForEach(cells, cell => world.SetCaveDepth(cell.X, cell.Y, 3)),
            times => Reference.Edits(ref cells[0], cells.Length, times),
            hasTarget: false);
        byte[] save = world.SaveEdits();
        CompareWithC("  save them", () => world.SaveEdits(), times => Reference.Save(ref save[0], save.Length, times));
    }

    private static void BenchmarkResolve(int side)
    {
        var (tiles, block, palette) =
            (new ushort[side * side], new TileBase[side * side], new TileBase[] { new Tile() });
        double best = double.PositiveInfinity;
        for (int round = 0; round < Rounds; round++)
        {
            best = Math.Min(best, MeasureSeconds(_ => NorthUp.Resolve(tiles, side, palette, block), 1));
        }
        Console.WriteLine($"  {$"fill the array for SetTilesBlock, {side}²",-40} {best * 1e6,10:F2}");
    }

    private static void CompareWithC(string label, Action call, Action<int> callFromC, bool hasTarget = true)
    {
        void CallFromMono(int times)
        {
            while (times-- > 0) call();
        }

        double monoSeconds = MeasureSeconds(CallFromMono, 1), cSeconds = MeasureSeconds(callFromC, 1);
        for (int round = 0; round < Rounds; round++)
        {
            int times = (int)Math.Ceiling(BatchSeconds / cSeconds);
            monoSeconds = Math.Min(monoSeconds, MeasureSeconds(CallFromMono, times));
            cSeconds = Math.Min(cSeconds, MeasureSeconds(callFromC, times));
        }
        string verdict = hasTarget ? $"; target {Target}x {(monoSeconds <= cSeconds * Target ? "met" : "MISSED")}" : "";
        Console.WriteLine(
            $"  {label,-40} {monoSeconds * 1e6,10:F3}  {monoSeconds / cSeconds:F2}x C ({cSeconds * 1e6:F3}){verdict}");
    }

    private static double MeasureSeconds(Action<int> batch, int times)
    {
        double start = Reference.Seconds();
        batch(times);
        return (Reference.Seconds() - start) / times;
    }
}
