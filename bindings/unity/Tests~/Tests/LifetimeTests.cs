using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using Tilewright;
using static Assertions;

internal static class LifetimeTests
{
    public static void UseAfterDisposeThrows()
    {
        var generator = Generator.FromPreset("cave");
        var tileset = Tileset.FromOrder(SheetOrder.Godot);
        (Map map, World world, Job job) = (generator.BuildDungeon(), WorldTests.OpenWorld(), generator.StartBuild());
        var streamer = new Streamer(8, 0);
        generator.Dispose();
        AssertEqual(Cell.PermanentWall, map[0, 0]);
        map.Dispose();
        AssertThrows<ObjectDisposedException>(() => map.ReadTiles(tileset, new ushort[1]), "Map");
        foreach (NativeObject each in new NativeObject[] { generator, map, world, job, tileset, streamer })
        {
            each.Dispose();
        }
        AssertThrows<ObjectDisposedException>(() => generator.BuildDungeon(), "Generator");
        AssertThrows<ObjectDisposedException>(() => map.ReadCells(new byte[1]), "Map");
        AssertThrows<ObjectDisposedException>(() => world.Tile(0, 0), "World");
        AssertThrows<ObjectDisposedException>(job.Wait, "Job");
        AssertThrows<ObjectDisposedException>(() => tileset.Join(0, 1), "Tileset");
        AssertThrows<ObjectDisposedException>(streamer.Clear, "Streamer");
    }

    public static void FinalizersFreeMapsFromTheirOwnThread()
    {
        int[] ids = null;
        // Mono scans stacks conservatively, so the maps are made on one that ends.
        var creatorThread = new Thread(() =>
        {
            Map[] maps = Enumerable.Range(0, 200).Select(_ => Map.FromCells(new byte[4], 2, 2)).ToArray();
            ids = maps.Select(Reference.GetId).ToArray();
            AssertTrue(ids.All(IsLive) && maps.All(map => !map.IsDisposed));
        });
        creatorThread.Start();
        creatorThread.Join();
        for (int attempt = 0; attempt < 100 && ids.Any(IsLive); attempt++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Thread.Sleep(10);
        }
        AssertEqual(0, ids.Count(IsLive));
    }

    public static void ParallelReadsAreConsistentAndErrorsAreThreadLocal()
    {
        using World shared = WorldTests.OpenWorld(), alone = WorldTests.OpenWorld();
        CellRect[] rects =
            Enumerable.Range(0, 24).Select(index => new CellRect(index * 40 - 400, 500, 64, 64)).ToArray();
        var results = new WorldTile[rects.Length][];
        Parallel.For(0, rects.Length, index =>
        {
            results[index] = WorldTests.ReadTiles(shared, rects[index]);
            AssertThrows<TilewrightException>(() => Generator.FromPreset($"thread{index}!"), $"thread{index}!");
        });
        AssertSequenceEqual(
            rects.SelectMany(rect => WorldTests.ReadTiles(alone, rect)), results.SelectMany(tiles => tiles));
    }

    public static void ReadsAllocateNothing()
    {
        using Map map = MapTests.BuildMap("cave");
        using World world = WorldTests.OpenWorld();
        using var tileset = Reference.Sheet.CreateTileset();
        var rect = new CellRect(0, 0, 32, 32);
        var (cells, tiles, worldTiles) =
            (new byte[map.Bounds.Area], new ushort[map.Bounds.Area], new WorldTile[rect.Area]);
        void Read()
        {
            map.ReadCells(cells);
            map.ReadMasks(cells);
            map.ReadTiles(tileset, tiles, rect);
            world.ReadTiles(tileset, WorldLayer.Surface, rect, tiles);
            world.Read(rect, worldTiles);
            worldTiles[0] = world.Tile(1, map.IsWall(1, 1) ? 1 : 2);
        }

        AssertEqual(0, CountAllocatedBytes(Read));
        AssertTrue(CountAllocatedBytes(() => MapTests.ReadCells(map)) > 0, "the count to work");
    }

    public static void JobsBuildFailAndCancel()
    {
        using var generator = Generator.FromPreset("cave", 7);
        using Job job = generator.StartBuild();
        job.Wait();
        AssertEqual(JobState.Done, job.Poll());
        using Map direct =
            generator.BuildDungeon(), taken = job.TakeMap(), awaited = generator.BuildDungeonAsync().Result;
        AssertSequenceEqual(MapTests.ReadCells(direct), MapTests.ReadCells(taken));
        AssertSequenceEqual(MapTests.ReadCells(direct), MapTests.ReadCells(awaited));

        generator.Set("min_floor", 1);
        AssertThrows<TilewrightException>(() => generator.BuildDungeonAsync().GetAwaiter().GetResult(), "min_floor");

        generator.Set("width", 8192).Set("height", 8192);
        Task<Map> cancelled = generator.BuildDungeonAsync(new CancellationToken(canceled: true));
        AssertThrows<OperationCanceledException>(() => cancelled.GetAwaiter().GetResult());
        using Job slow = generator.StartBuild();
        Library.StopJobs();
        AssertTrue(!slow.IsRunning);
    }

    internal static long CountAllocatedBytes(Action action)
    {
        action();
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    private static bool IsLive(int id) => ReadMapInfo(id, out _) == Library.Ok;

    [DllImport("tilewright", EntryPoint = "tw_map_info")]
    private static extern int ReadMapInfo(int id, out MapInfo info);
}
