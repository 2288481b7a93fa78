using System.Collections.Generic;
using System.Linq;
using Mocks;
using Tilewright;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Assertions;

internal static class StreamingTests
{
    public static void MovingCameraLoadsVisibleChunksAndUnloadsTheRest()
    {
        WorldView view = CreateView(side: 300);
        Camera camera = new GameObject("Camera").AddComponent<Camera>();
        var loaded = new HashSet<CellRect>();
        view.ChunkLoaded.AddListener(chunk => AssertTrue(loaded.Add(chunk), "a chunk to load once"));
        view.ChunkUnloaded.AddListener(chunk => AssertTrue(loaded.Remove(chunk), "a loaded chunk"));
        view.BudgetMs = 0;
        view.SendMessage("Start");
        AssertEqual(view.World.Start, view.PointAt(new Vector3(0.5f, -0.5f, 0)));

        Dictionary<(int X, int Y), TileBase> painted = view.Layers[0].Tilemap.GetTiles();
        for (int step = 0; step < 400; step++)
        {
            camera.transform.position = new Vector3(-step, step, 0);
            MockScene.SetTilesBlockCount = 0;
            view.SendMessage("LateUpdate");
            AssertTrue(MockScene.SetTilesBlockCount <= 1, "one chunk in a frame with no budget");
            AssertTrue(painted.ContainsKey((-step - 10, step + 5)), "the view's leading corner to be painted");
            AssertTrue(loaded.Count <= 25, "old chunks to go");
        }
        PaintingTests.AssertSameTiles(PaintFromScratch(view, loaded), view.Layers[0].Tilemap);
        view.Clear();
        AssertEqual((0, 0), (loaded.Count, painted.Count));
    }

    public static void EditIsPaintedInEveryLoadedPeriod()
    {
        WorldView view = CreateView(side: 50);
        var loaded = new List<CellRect>();
        view.ChunkLoaded.AddListener(loaded.Add);
        view.Reach = 70;
        view.Build();
        foreach (Point point in new[] { new Point(0, 0), new Point(-1031, 517) })
        {
            WorldTile tile = view.World.Tile(point.X, point.Y);
            tile.Biome = tile.Biome == Biome.Swamp ? Biome.Desert : Biome.Swamp;
            view.SetTile(point, tile);
        }
        PaintingTests.AssertSameTiles(PaintFromScratch(view, loaded), view.Layers[0].Tilemap);
    }

    public static void EachTargetGetsItsChunksAndPaintingOneAllocatesNothing()
    {
        WorldView view = CreateView(side: 4096);
        Transform near = new GameObject("One").transform, far = new GameObject("Two").transform;
        far.position = new Vector3(1000, -700, 0);
        view.Targets.AddRange(new[] { near, null, far });
        view.Build();
        Dictionary<(int X, int Y), TileBase> painted = view.Layers[0].Tilemap.GetTiles();
        AssertSequenceEqual(
            new[] { true, false, true }, new[] { (0, 0), (500, -350), (1000, -700) }.Select(painted.ContainsKey));

        using var painter = new Painter(PaintingTests.CreateTilemap(), view.Layers[0].Tileset);
        var chunk = new CellRect(0, 0, 32, 32);
        AssertEqual(0, LifetimeTests.CountAllocatedBytes(() => painter.Paint(view.World, WorldLayer.Biome, chunk)));
        view.SendMessage("OnDestroy");
    }

    public static void SecondViewShowsTheCavesOfAWorldThatItDoesNotOwn()
    {
        WorldView surface = CreateView(side: 64), caves = CreateView(side: 300);
        (caves.Layers[0].Tileset, caves.Layers[0].WorldLayer) = (StarterArt.Caves(), WorldLayer.Cave);
        surface.Build();
        World world = surface.World;
        world.SetCaveDepth(world.Start.X, world.Start.Y, 3);
        world.SetCaveDepth(world.Start.X + 1, world.Start.Y, 0);
        caves.Show(world);
        Dictionary<(int X, int Y), TileBase> painted = caves.Layers[0].Tilemap.GetTiles();
        bool IsSolid(int x) => ((Tile)painted[(x, -1)]).colliderType == Tile.ColliderType.Grid;
        AssertEqual((false, true), (IsSolid(0), IsSolid(1)));

        caves.Clear();
        surface.Show(world);
        caves.Show(world);
        AssertTrue(!world.IsDisposed, "the world to live while its owner shows it");
        surface.Clear();
        caves.SendMessage("LateUpdate");
        AssertEqual((true, 0), (world.IsDisposed, painted.Count));
    }

    public static void EveryCellThatACameraSeesIsPaintedInAnyOrientation()
    {
        var setups = new[]
        {
            (Name: "rolled", Angles: new Vector3(0, 0, 90), Position: new Vector3(0, 0, -10), IsGround: false),
            (Name: "diagonal", Angles: new Vector3(0, 0, 45), Position: new Vector3(300, 0, 0), IsGround: false),
            (Name: "top-down", Angles: new Vector3(90, 0, 0), Position: new Vector3(40, 60, 200), IsGround: true),
            (Name: "tilted", Angles: new Vector3(50, 30, 0), Position: new Vector3(0, 40, 0), IsGround: true),
        };
        foreach (var (setup, isOrthographic) in setups.SelectMany(it => new[] { (it, true), (it, false) }))
        {
            WorldView view = CreateView(side: 300);
            (view.Reach, view.ChunkSize) = (1, 8);
            Tilemap tilemap = view.Layers[0].Tilemap;
            tilemap.transform.SetParent(view.transform, false);
            view.gameObject.AddComponent<Grid>().cellSwizzle =
                setup.IsGround ? GridLayout.CellSwizzle.XZY : GridLayout.CellSwizzle.XYZ;
            Camera camera = new GameObject("Camera").AddComponent<Camera>();
            (camera.orthographic, camera.orthographicSize) = (isOrthographic, 30);
            camera.transform.localRotation = Quaternion.Euler(setup.Angles.x, setup.Angles.y, setup.Angles.z);
            camera.transform.position = setup.Position;
            view.Targets.Add(camera.transform);
            view.Build();
            for (int sample = 0; sample < 25; sample++)
            {
                Ray ray = camera.ViewportPointToRay(new Vector3(sample % 5 / 4f, sample / 5 / 4f, 0));
                float distance = setup.IsGround ? -ray.origin.y / ray.direction.y : -ray.origin.z / ray.direction.z;
                Vector3Int cell = tilemap.WorldToCell(ray.GetPoint(distance));
                AssertTrue(
                    tilemap.GetTile(cell) != null, $"a tile at ({cell.x}, {cell.y}) for the {setup.Name} camera");
            }
        }
    }

    public static void InvalidChunkSizeKeepsTheWorldAndNegativeReachIsZero()
    {
        WorldView view = CreateView(side: 64);
        view.Reach = -5;
        view.Build();
        World world = view.World;
        (view.ChunkSize, view.Seed) = (0, "another");
        AssertThrows<TilewrightException>(view.Build, "chunk_size");
        AssertEqual((world, 32 * 32), (view.World, view.Layers[0].Tilemap.GetTiles().Count));
    }

    public static void ZoomedOutCameraLoadsABoundedArea()
    {
        WorldView view = CreateView(side: 64);
        (view.Reach, view.ChunkSize) = (0, 16);
        Camera camera = new GameObject("Camera").AddComponent<Camera>();
        (camera.orthographicSize, camera.aspect) = (1e6f, 1e-6f);
        view.Build();
        int rowCount = view.Layers[0].Tilemap.GetTiles().Keys.Count(cell => cell.X == 0);
        AssertEqual(2 * Library.DefaultMaxRadius + 16, rowCount);
    }

    public static void RepaintSetsOnlyTheCellsThatChanged()
    {
        WorldView view = CreateView(side: 300);
        LevelBuilder level = PaintingTests.CreateLevel(StarterArt.Level());
        MockScene.RunFrame();
        int CountWrites() => view.Layers[0].Tilemap.GetWriteCount() + level.Layers[0].Tilemap.GetWriteCount();
        int countBefore = CountWrites();
        view.Repaint(view.World.Bounds);
        level.Repaint(level.Map.Bounds);
        AssertEqual(countBefore, CountWrites());
        level.SetCell(level.Map.Start, Cell.Wall);
        AssertTrue(CountWrites() - countBefore is >= 1 and <= 9);
    }

    private static Tilemap PaintFromScratch(WorldView view, IEnumerable<CellRect> chunks)
    {
        Tilemap fresh = PaintingTests.CreateTilemap();
        using var painter = new Painter(fresh, view.Layers[0].Tileset) { Origin = view.Origin };
        foreach (CellRect chunk in chunks) painter.Paint(view.World, WorldLayer.Biome, chunk);
        return fresh;
    }

    internal static WorldView CreateView(int side)
    {
        WorldView view = new GameObject("World").AddComponent<WorldView>();
        view.Recipe = RecipeAsset.FromSettings(new WorldSmallSettings { Width = side, Height = side });
        view.Layers.Add(new WorldTileLayer
        {
            Tilemap = PaintingTests.CreateTilemap(),
            Tileset = StarterArt.Biomes(),
            WorldLayer = WorldLayer.Biome,
        });
        return view;
    }
}
