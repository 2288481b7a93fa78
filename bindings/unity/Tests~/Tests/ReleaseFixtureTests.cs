using System.Collections.Generic;
using System.IO;
using System.Linq;
using Mocks;
using Tilewright;
using static Assertions;

/// <summary>Release 0.1.0 wrote the recipe text of these assets, and the .txt map beside each.</summary>
internal static class ReleaseFixtureTests
{
    public static void LevelRecipesBuildTheReleasedMaps()
    {
        foreach ((string name, string seed) in new[] { ("Cave", "Höhle"), ("Isaac", "dragon's lair") })
        {
            RecipeAsset recipe = FixtureLoader.Load<RecipeAsset>($"{name}.asset");
            AssertEqual(seed, recipe.ToSettings().Seed);
            using Generator stored = recipe.CreateGenerator(), typed = Generator.FromSettings(recipe.ToSettings());
            foreach (Generator generator in new[] { stored, typed })
            {
                using Map map = generator.BuildDungeon();
                AssertSequenceEqual(ReadExpectedRows(name), DrawMap(map));
            }
        }
    }

    public static void WorldRecipeOpensTheReleasedBiomes()
    {
        using Generator generator = FixtureLoader.Load<RecipeAsset>("World.asset").CreateGenerator();
        using World world = generator.OpenWorld();
        int SampleBiome(int x, int y) => (int)world.Tile(x * world.Width / 64, y * world.Height / 32).Biome;
        AssertSequenceEqual(
            ReadExpectedRows("World"),
            Enumerable.Range(0, 32).Select(y => string.Concat(Enumerable.Range(0, 64).Select(x => SampleBiome(x, y)))));
        AssertEqual(new Point(1140, 512), world.Start);
    }

    public static void TilesetKeepsItsEntries()
    {
        TilesetAsset tileset = FixtureLoader.Load<TilesetAsset>("Tileset.asset");
        AssertEqual((Scheme.Edges, 0, 1), (tileset.Scheme, tileset.Joins.Single().Terrain, tileset.Joins[0].Other));
        AssertSequenceEqual(
            new[] { (true, 0, -1, 1f), (true, 1, -1, 1f), (true, 1, 85, 0.25f) },
            tileset.Tiles.Select(entry => (entry.Tile != null, entry.Terrain, entry.Mask, entry.Weight)));
    }

    public static void SceneKeepsItsComponentsAndNeverShifts()
    {
        LevelBuilder level = FixtureLoader.Load<LevelBuilder>("Scene.unity");
        WorldView view = MockScene.Components.OfType<WorldView>().Single();
        MockScene.RunFrame();
        AssertEqual((null, "level 2", false), (level.Map, level.Seed, level.SolidOutside));
        level.Build();
        AssertEqual(level.Map.Bounds.Area, level.Layers[0].Tilemap.GetTiles().Count);

        AssertEqual((10, 16, 1.5f), (view.Reach, view.ChunkSize, view.BudgetMs));
        AssertEqual(WorldLayer.Surface, view.Layers[0].WorldLayer);
        AssertTrue(view.Layers[0].Tilemap.GetTiles().ContainsKey((0, -1)));
        var farPosition = new UnityEngine.Vector3(50_000.5f, -0.5f, 0);
        view.Targets[0].position = farPosition;
        view.Flush();
        AssertEqual((farPosition, new Point(51_140, 512)), (view.Targets[0].position, view.PointAt(farPosition)));
        AssertEqual(new UnityEngine.Vector3(0.5f, -0.5f, 0), view.PositionOf(view.World.Start));
    }

    public static void EveryReleasedMemberKeepsItsSignature()
    {
        string[] released = ReadExpectedRows("PublicApi");
        IEnumerable<string> current = PublicApi.ListMembers(typeof(Map).Assembly)
            .Concat(PublicApi.ListMembers(typeof(Painter).Assembly));
        AssertEqual((true, ""), (released.Length > 500, string.Join("\n", released.Except(current))));
    }

    private static string[] ReadExpectedRows(string name) =>
        File.ReadAllLines($"{FixtureLoader.FixtureDirectory}/{name}.txt");

    private static IEnumerable<string> DrawMap(Map map)
    {
        char GetSymbol(Point cell) =>
            cell == map.Start ? '<'
            : cell == map.Exit ? '>'
            : map.Points.Any(point => point.Position == cell) ? '*'
            : map.IsWall(cell.X, cell.Y) ? '#' : '.';
        return Enumerable.Range(0, map.Height)
            .Select(y => string.Concat(Enumerable.Range(0, map.Width).Select(x => GetSymbol(new Point(x, y)))));
    }
}
