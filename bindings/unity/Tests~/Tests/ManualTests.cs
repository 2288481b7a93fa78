using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Mocks;
using Tilewright;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Assertions;

/// <summary>The code in docs/unity.md.</summary>
internal static class ManualTests
{
    public static void EveryExampleHasATest()
    {
        static string CollapseWhitespace(string code) => Regex.Replace(code, @"\s+", " ").Trim();
        string source = CollapseWhitespace(File.ReadAllText("tests/Tests/ManualTests.cs"));
        MatchCollection examples = Regex.Matches(TestRunner.ReadRepositoryFile("docs/unity.md"), "```csharp([^`]*)```");
        AssertTrue(examples.Count > 0);
        foreach (Match example in examples)
        {
            AssertTrue(
                source.Contains(CollapseWhitespace(example.Groups[1].Value), StringComparison.Ordinal),
                $"a test of {example}");
        }
    }

    public static void ReadCellsExample()
    {
        using var generator = Generator.FromPreset("cave", seed: 7);
        using var map = generator.BuildDungeon();
        var cells = new byte[map.Width * map.Height];
        map.ReadCells(cells); // takes a Span<byte>

        AssertEqual(0, cells[map.Start.Y * map.Width + map.Start.X] & 1);
    }

    public static void TypedSettingsExample()
    {
        (Tilemap tilemap, TilesetAsset tileset) = (PaintingTests.CreateTilemap(), StarterArt.Level());

        var settings = new IsaacSettings { Seed = "dragon", Rooms = 12, Locks = 1 };
        settings.Points.Add(new PointSettings { Tag = "chest", Count = 5 });
        using var generator = Generator.FromSettings(settings);
        using var map = generator.BuildDungeon();
        map.Paint(tilemap, tileset);

        AssertEqual((map.Bounds.Area, 5), (tilemap.GetTiles().Count, map.PointsTagged("chest").Length));
    }

    public static void LevelBuilderExample()
    {
        LevelBuilder level = PaintingTests.CreateLevel(StarterArt.Level());
        Transform player = new GameObject("Player").transform;

        level.Built.AddListener(map => player.position = level.PositionOf(map.Start));
        level.Seed = "level 2";
        level.Build();
        level.Dig(level.PointAt(player.position + new Vector3(1, 0, 0)));

        AssertEqual(Cell.Floor, level.Map[level.Map.Start.X + 1, level.Map.Start.Y]);
    }

    public static void WorldExample()
    {
        using var generator = Generator.FromPreset("world", seed: 7);
        using var world = generator.OpenWorld();
        WorldTile tile = world.Tile(world.Start.X, world.Start.Y);
        tile.Biome = Biome.Desert;
        world.SetTile(world.Start.X, world.Start.Y, tile);
        byte[] save = world.SaveEdits();
        Texture2D minimap = world.ToTexture(world.Bounds, 128, 64);

        using World again = generator.OpenWorld();
        again.LoadEdits(save);
        AssertEqual(tile, again.Tile(world.Start.X, world.Start.Y));
        AssertTrue(minimap.GetRawTextureData().Distinct().Count() > 10);
    }
}
