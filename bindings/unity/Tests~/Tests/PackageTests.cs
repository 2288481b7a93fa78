using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Mocks;
using Tilewright;
using TilewrightSamples;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Assertions;

/// <summary>Looks at the unpacked tarball.</summary>
internal static class PackageTests
{
    private const string Sample = "package/Samples~/LevelsAndWorld";

    public static void EveryAssetHasItsOwnGuid()
    {
        string[] guids = Directory.GetFileSystemEntries("package", "*", SearchOption.AllDirectories)
            .Where(path => !path.EndsWith(".meta", StringComparison.Ordinal))
            .Where(path => !path.Contains('~') || path.StartsWith(Sample + "/", StringComparison.Ordinal))
            .Select(ReadGuid)
            .ToArray();
        AssertTrue(guids.Length > 50 && guids.All(guid => guid.Length == 32));
        AssertSequenceEqual(guids, guids.Distinct());
    }

    public static void EachBinaryIsForOnePlatformAndItsEditor()
    {
        var expected = new[]
        {
            ("Win64/tilewright.dll", "Editor x86_64 Windows, Win64 x86_64"),
            ("Linux64/libtilewright.so", "Editor x86_64 Linux, Linux64 x86_64"),
            ("OSXUniversal/libtilewright.dylib", "Editor AnyCPU OSX, OSXUniversal AnyCPU"),
            ("Android/libtilewright.so", "Android ARM64"),
            ("iOS/libtilewright.a", "iOS ARM64"),
        };
        const string enabled = @": (\w*)\s+second:\s+enabled: 1\s+settings:\s+CPU: (\w+)(?:\s+Default.*\s+OS: (\w+))?";
        foreach ((string binary, string platforms) in expected)
        {
            string meta = File.ReadAllText($"package/Plugins/{binary}.meta");
            AssertEqual(
                platforms,
                string.Join(", ", Regex.Matches(meta, enabled).Select(match => match.Result("$1 $2 $3").Trim())));
        }
    }

    public static void ManifestHasTheCrateVersionAndSamplePath()
    {
        string manifest = File.ReadAllText("package/package.json");
        AssertEqual(
            MatchGroup(TestRunner.ReadRepositoryFile("Cargo.toml"), "\nversion = \"(.*)\""),
            MatchGroup(manifest, "\"version\": \"(.*)\""));
        AssertEqual(Sample, "package/" + MatchGroup(manifest, "\"path\": \"(.*)\""));
    }

    public static void EveryScriptIsInAnAssemblyDefinition()
    {
        // Otherwise Unity compiles it with the user's scripts, whose global types would hide those that it imports.
        string[] directories = Directory.GetFiles("package", "*.asmdef", SearchOption.AllDirectories)
            .Select(path => Path.GetDirectoryName(path) + "/").ToArray();
        foreach (string script in Directory.GetFiles("package", "*.cs", SearchOption.AllDirectories)
            .Where(path => !path.Contains("Documentation~", StringComparison.Ordinal)))
        {
            AssertTrue(
                directories.Any(it => script.StartsWith(it, StringComparison.Ordinal)), $"an asmdef for {script}");
        }
    }

    public static void LicenceChangelogAndManualHaveNoDeadLinks()
    {
        string[] pages = Directory.GetFiles("package/Documentation~/docs", "*.md")
            .Concat(new[] { "package/LICENSE.md", "package/CHANGELOG.md", "package/Documentation~/index.md" })
            .ToArray();
        foreach (string page in pages)
        {
            foreach (Match link in Regex.Matches(File.ReadAllText(page), @"\]\((?!\w+:)([^)#\s]+)"))
            {
                string path = Path.Combine(Path.GetDirectoryName(page), link.Groups[1].Value);
                AssertTrue(File.Exists(path) || Directory.Exists(path), $"{path}, which {page} links to");
            }
        }
    }

    public static void ScenesReferToTheSamplesFiles()
    {
        string[] ReadSceneGuids(string scene) =>
            Regex.Matches(
                File.ReadAllText($"{Sample}/{scene}"), @"guid: (\w+)").Select(match => match.Groups[1].Value).ToArray();
        AssertSequenceEqual(
            new[] { ReadGuid($"{Sample}/LevelTour.cs"), ReadGuid($"{Sample}/Bricks.png") },
            ReadSceneGuids("Levels.unity"));
        AssertSequenceEqual(new[] { ReadGuid($"{Sample}/WorldFlight.cs") }, ReadSceneGuids("World.unity"));
    }

    public static void LevelSampleShowsEachPreset()
    {
        LevelTour tour = new GameObject("Camera", typeof(Camera)).AddComponent<LevelTour>();
        var sheet = new Sheet(SheetOrder.Godot, Palette.Brick, Palette.Flagstone);
        tour.Sheet = new Texture2D(sheet.Info().Width, sheet.Info().Height, TextureFormat.RGBA32, false);
        tour.SecondsPerLevel = 0;
        tour.SendMessage("Start");
        Tilemap tilemap = MockScene.Components.OfType<Tilemap>().Single();
        for (int frame = 0; frame < 8; frame++)
        {
            tour.SendMessage("Update");
            AssertEqual((int)(-4 * tour.transform.position.x * tour.transform.position.y), tilemap.GetTiles().Count);
        }
        object floor =
            typeof(LevelTour).GetField("FloorTile", BindingFlags.Static | BindingFlags.NonPublic).GetValue(null);
        AssertEqual(sheet.Tiles().First(tile => tile.Mask == Library.None).Index, (int)floor);
    }

    public static void WorldSampleStreamsAndQuittingStopsItsJobs()
    {
        WorldFlight flight = new GameObject("Camera", typeof(Camera)).AddComponent<WorldFlight>();
        flight.SendMessage("Start");
        WorldView view = MockScene.Components.OfType<WorldView>().Single();
        for (int frame = 0; frame < 10; frame++) flight.SendMessage("Update");
        view.Flush();
        AssertTrue(view.Layers[0].Tilemap.GetTiles().ContainsKey((200, -60)));

        using Job job = view.World.StartPrefetch(new CellRect(0, 0, 2048, 2048));
        typeof(Painter).Assembly.GetType("Tilewright.Shutdown")
            .GetMethod("Register", BindingFlags.Static | BindingFlags.NonPublic).Invoke(null, null);
        MockScene.Quitting();
        AssertTrue(!job.IsRunning);
    }

    internal static string ReadGuid(string asset) => MatchGroup(File.ReadAllText(asset + ".meta"), "guid: ([0-9a-f]+)");

    private static string MatchGroup(string text, string pattern) => Regex.Match(text, pattern).Groups[1].Value;
}
