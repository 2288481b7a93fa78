using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using Tilewright;
using static Assertions;

internal static class GeneratorTests
{
    public static void EveryPresetMatchesTheCReference()
    {
        using var tileset = Reference.Sheet.CreateTileset();
        AssertSequenceEqual(PresetSettings.All().Select(settings => settings.Preset), Library.Presets());
        foreach (PresetSettings settings in PresetSettings.All())
        {
            Reference.Open(settings.Preset, "7");
            using var generator = Generator.FromPreset(settings.Preset, seed: 7);
            if (generator.IsWorld) CompareWorldWithC(generator, tileset);
            else CompareLevelWithC(generator, tileset);
        }
    }

    public static void SeedsKeepAll64BitsAndAnyText()
    {
        using var tileset = Reference.Sheet.CreateTileset();
        var generators = new Dictionary<string, Generator>
        {
            ["18446744073709551615"] = Generator.FromPreset("cave", ulong.MaxValue),
            ["9007199254740993"] = Generator.FromPreset("cave").Set("seed", (1L << 53) + 1),
            ["-3494269252759342425"] = Generator.FromPreset("cave", -3494269252759342425),
            ["Höhle 洞窟 🐉"] = Generator.FromPreset("cave", "Höhle 洞窟 🐉"),
            ["a \"b\" \\ \t 🐉"] = Generator.FromSettings(new CaveSettings { Seed = "a \"b\" \\ \t 🐉" }),
        };
        foreach ((string seed, Generator generator) in generators)
        {
            Reference.Open("cave", seed);
            CompareLevelWithC(generator, tileset);
        }
        Generator first = generators.Values.First();
        AssertEqual(ulong.MaxValue, first.Seed);
        AssertThrows<ArgumentException>(() => first.Set("seed", 1e18), "2^53");
        AssertThrows<ArgumentException>(() => first.Set("seed", "a\0b"), "NUL");
        AssertThrows<ArgumentException>(() => first.Set("seed", "\ud800"));
    }

    public static void NumbersIgnoreTheCulture()
    {
        foreach (string name in new[] { "de-DE", "tr-TR", "sv-SE" })
        {
            CultureInfo.CurrentCulture = new CultureInfo(name);
            try
            {
                AssertEqual("0,5", $"{0.5}");
                using Generator generator = Generator.FromPreset("cave").Set("wall_fraction", 0.47f).Set("loops", 0.35);
                AssertEqual("0.47", generator.Get("wall_fraction"));
                var settings = (CaveSettings)generator.ToSettings();
                AssertEqual((0.47, 0.35), (settings.WallFraction, settings.Loops));
                settings.Passes[0].Order = StepOrder.InPlace;
                using var again = Generator.FromSettings(settings);
                AssertEqual(generator.Set("passes.0.order", "in_place").ToJson(), again.ToJson());
                AssertEqual(StepOrder.InPlace, ((CaveSettings)again.ToSettings()).Passes[0].Order);
                AssertEqual(ulong.MaxValue, generator.Set("seed", -1).Seed);
            }
            finally
            {
                CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            }
        }
    }

    public static void TypedDefaultsMatchThePresets()
    {
        foreach (PresetSettings settings in PresetSettings.All())
        {
            using Generator plain = Generator.FromPreset(settings.Preset), typed = Generator.FromSettings(settings);
            AssertEqual(plain.ToJson(), typed.ToJson());
            AssertEqual(settings.ToJson(), plain.ToSettings().ToJson());
            AssertTrue(settings.GetType().IsSerializable);
            AssertTrue(
                Library.RecipeSchema(settings.Preset).Contains($"\"{settings.Preset}\"", StringComparison.Ordinal));
        }
    }

    public static void EveryEnumValueRoundTrips()
    {
        var cave = new CaveSettings();
        foreach (SettingGroup group in new SettingGroup[] { cave, cave.Passes[0] })
        {
            foreach (FieldInfo field in group.GetType().GetFields().Where(field => field.FieldType.IsEnum))
            {
                foreach (object choice in Enum.GetValues(field.FieldType))
                {
                    field.SetValue(group, choice);
                    AssertEqual(cave.ToJson(), PresetSettings.FromJson(cave.ToJson()).ToJson());
                }
            }
        }
    }

    public static void HandWrittenRecipeKeepsItsStrings()
    {
        var settings = (CaveSettings)PresetSettings.FromJson(
            "\ufeff{\"preset\":\"cave\",\r\n\"seed\":\"dr\\u00e4gon {[,\",\"width\":90.0,\"pins\":[\"\",\" #.\"]}");
        AssertEqual(("drägon {[,", 90), (settings.Seed, settings.Width));
        AssertSequenceEqual(new[] { "", " #." }, settings.Pins);
        AssertEqual("7", PresetSettings.FromJson("{\"preset\": \"cave\", \"seed\": 7.0}").Seed);
    }

    public static void ExceptionsHaveTheLibraryMessage()
    {
        using var generator = Generator.FromPreset("cave");
        AssertEqual(ErrorKind.Recipe, AssertThrows<TilewrightException>(() => generator.Set("widht", 5), "width").Kind);
        AssertThrows<TilewrightException>(() => Generator.FromPreset("höhle"), "höhle");
        AssertThrows<TilewrightException>(() => Generator.FromSettings(new CaveSettings { Width = -3 }), "-3");
        AssertThrows<TilewrightException>(
            () => Generator.FromSettings(new CaveSettings { Loops = double.NaN }), "loops");
        AssertThrows<TilewrightException>(() => Generator.FromSettings(new CaveSettings { Fill = (Fill)99 }), "fill");
        AssertThrows<TilewrightException>(() => generator.OpenWorld(), "cave");
        AssertThrows<ArgumentNullException>(() => generator.Set(null, 1));
        AssertThrows<ArgumentNullException>(() => generator.Pin(null));
    }

    public static void DigestDependsOnTheSeed()
    {
        using var generator = Generator.FromPreset("cave", 1);
        string digest = generator.Digest();
        AssertEqual(digest, generator.Digest());
        generator.Seed = 2;
        AssertTrue(digest != generator.Digest());
    }

    private static void CompareLevelWithC(Generator generator, Tileset tileset)
    {
        using Map map = generator.BuildDungeon();
        var (cells, tiles) = (new byte[map.Bounds.Area], new ushort[map.Bounds.Area]);
        Reference.Cells(ref cells[0], cells.Length);
        AssertSequenceEqual(cells, MapTests.ReadCells(map));

        var expected = new ushort[tiles.Length];
        Reference.Tiles(ref expected[0], expected.Length);
        AssertEqual(generator.Seed, map.VariantSeed);
        map.VariantSeed = Reference.Variants;
        map.ReadTiles(tileset, tiles);
        AssertSequenceEqual(expected, tiles);
    }

    private static void CompareWorldWithC(Generator generator, Tileset tileset)
    {
        using World world = generator.OpenWorld();
        AssertEqual(generator.Seed, world.VariantSeed);
        world.VariantSeed = Reference.Variants;
        CellRect seam = new CellRect(-40, -30, 80, 60), strip = new CellRect(world.Start.X, world.Start.Y, 900, 9);
        foreach (CellRect rect in new[] { seam, strip })
        {
            var worldTiles = new WorldTile[rect.Area];
            Reference.World(rect, ref worldTiles[0], worldTiles.Length);
            AssertSequenceEqual(worldTiles, WorldTests.ReadTiles(world, rect));

            var (expected, tiles) = (new ushort[rect.Area], new ushort[rect.Area]);
            Reference.WorldTiles(rect, ref expected[0], expected.Length);
            world.ReadTiles(tileset, WorldLayer.Surface, rect, tiles);
            AssertSequenceEqual(expected, tiles);
        }
    }
}
