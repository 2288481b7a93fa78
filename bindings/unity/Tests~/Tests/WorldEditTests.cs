using System;
using Mocks;
using Tilewright;
using static Assertions;

/// <summary>A world's edits survive rebuilds, refused changes and retuning.</summary>
internal static class WorldEditTests
{
    public static void RebuildKeepsNewEditsOverTheSaveThatOpenedLoads()
    {
        WorldView view = StreamingTests.CreateView(side: 64);
        view.Build();
        view.World.SetCaveDepth(1, 1, 5);
        byte[] oldSave = view.World.SaveEdits();
        view.Clear();
        int openedCount = 0;
        view.Opened.AddListener(opened =>
        {
            openedCount++;
            if (view.Seed == "") opened.LoadEdits(oldSave);
        });
        view.Build();
        World world = view.World;
        world.SetCaveDepth(2, 2, 6);

        view.ChunkSize = 16;
        MockScene.RunFrame();
        view.Build();
        view.Show(world);
        view.Recipe.SetSettings(new WorldSmallSettings { Width = 64, Height = 64, CacheMegabytes = 7 });
        view.Build();
        AssertEqual((world, 2, 1), (view.World, world.EditCount, openedCount));

        view.Seed = "another";
        view.Build();
        AssertEqual(0, view.World.EditCount);
        view.Seed = "";
        view.Build();
        AssertEqual((2, 6, 3), (view.World.EditCount, (int)view.World.Tile(2, 2).CaveDepth, openedCount));

        view.World.ClearEdits();
        view.Build();
        AssertEqual(0, view.World.EditCount);
    }

    public static void ChangingASettingAndBackKeepsTheEdits()
    {
        WorldView view = StreamingTests.CreateView(side: 64);
        view.Build();
        view.World.SetCaveDepth(1, 1, 5);
        PresetSettings original = view.Recipe.ToSettings();
        using World foreign = WorldTests.OpenWorld();
        Action[] changes =
        {
            () => view.Recipe.SetSettings(new WorldSmallSettings { Width = 96, Height = 64 }),
            () => view.Recipe.SetSettings(new CaveSettings()),
            () => view.Show(foreign),
            () => view.Layers.Add(new WorldTileLayer()),
        };
        foreach (Action change in changes)
        {
            change();
            EditorTests.SetControl(EditorTests.CreateInspector("RecipeBehaviourEditor", view), "Build", true);
            view.Recipe.SetSettings(original);
            view.Layers.RemoveAll(layer => layer.Tilemap == null);
            view.Build();
            AssertEqual((1, 5), (view.World.EditCount, (int)view.World.Tile(1, 1).CaveDepth));
        }
        foreign.Dispose();
        AssertThrows<ObjectDisposedException>(() => view.Show(foreign));
        AssertEqual(1, view.World.EditCount);
        view.Clear();
        view.Build();
        AssertEqual(0, view.World.EditCount);
    }

    public static void BuildOfAnUneditedWorldRaisesOpenedForALateListener()
    {
        WorldView view = StreamingTests.CreateView(side: 64);
        MockScene.RunFrame();
        view.Opened.AddListener(world => world.SetCaveDepth(1, 1, 5));
        view.Build();
        AssertEqual(1, view.World.EditCount);
    }

    public static void SaveOpensByItselfAndMigratesToARetunedWorld()
    {
        using World world = WorldTests.OpenWorld();
        world.SetCaveDepth(5, 6, 9);
        byte[] save = world.SaveEdits();
        using var opened = World.OpenSave(save);
        AssertEqual((world.Tile(5, 6), world.VariantSeed), (opened.Tile(5, 6), opened.VariantSeed));
        AssertEqual(ErrorKind.Data, AssertThrows<TilewrightException>(() => World.OpenSave(Array.Empty<byte>())).Kind);

        using Generator original = Generator.FromSave(save), retuned = Generator.FromSave(save).Set("swamp_from", 0.71);
        AssertTrue(original.IsSameWorld(original) && !original.IsSameWorld(retuned));
        using World migrated = retuned.OpenWorld(), reopened = world.Reopen(retuned);
        AssertEqual(ErrorKind.Data, AssertThrows<TilewrightException>(() => migrated.LoadEdits(save)).Kind);
        AssertEqual((0, 1, 1), (migrated.MigrateEdits(save), migrated.EditCount, reopened.EditCount));
    }

    public static void DungeonEditsRememberTheirRecipe()
    {
        using World world = WorldTests.OpenWorld();
        int cave = world.Caves(world.Bounds)[0].Id;
        using var generator = Generator.FromPreset("bsp");
        world.BuildDungeon(cave, generator).Dispose();
        world.SetDungeonCell(cave, 0, 0, Cell.Floor);
        AssertContains("\"bsp\"", world.GetDungeonRecipe(cave));
        generator.Set("rooms", 17);
        AssertEqual(ErrorKind.Data, AssertThrows<TilewrightException>(() => world.BuildDungeon(cave, generator)).Kind);
        world.ClearDungeonEdits(cave);
        world.BuildDungeon(cave, generator).Dispose();
        AssertEqual(0, world.EditCount);
    }
}
