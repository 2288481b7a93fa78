using System;
using System.Linq;
using Mocks;
using Tilewright;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Assertions;

/// <summary>The components in Unity's lifecycle: event order, reloads, serialization and destruction.</summary>
internal static class PlayModeTests
{
    public static void ListenersAddedInStartReceiveOneEventInEverySession()
    {
        MockScene.IsPlaying = false;
        LevelBuilder level = PaintingTests.CreateLevel(StarterArt.Level());
        WorldView view = StreamingTests.CreateView(side: 64);
        int builtCount = 0, openedCount = 0;
        new GameObject("Game").AddComponent<GameScript>().OnStart = () =>
        {
            level.Built.AddListener(_ => builtCount++);
            view.Opened.AddListener(_ => openedCount++);
        };
        for (int session = 1; session <= 3; session++)
        {
            if (session == 2)
            {
                level.Build();
                view.Build();
            }
            MockScene.EnterPlayMode(reloadScene: false);
            MockScene.RunFrame();
            MockScene.RunFrame();
            AssertEqual((session, session, 0), (builtCount, openedCount, view.World.EditCount));
            view.World.SetCaveDepth(0, 0, 9);
            MockScene.ExitPlayMode();
        }
    }

    public static void BuildInAnotherScriptsAwakeIsKept()
    {
        MockScene.IsPlaying = false;
        LevelBuilder level = PaintingTests.CreateLevel(StarterArt.Level());
        level.Build();
        Map map = null;
        new GameObject("Game").AddComponent<GameScript>().OnAwake = () =>
        {
            level.Build();
            map = level.Map;
        };
        MockScene.EnterPlayMode(reloadScene: false);
        MockScene.RunFrame();
        AssertTrue(level.Map == map && !map.IsDisposed);
    }

    public static void WorldBuiltInTheEditorKeepsItsOriginInTheSavedScene()
    {
        MockScene.IsPlaying = false;
        WorldView view = StreamingTests.CreateView(side: 300);
        view.BuildOnStart = false;
        view.Build();
        Point start = view.World.Start;
        MockScene.EnterPlayMode(reloadScene: true);
        MockScene.RunFrame();
        WorldView loaded = MockScene.Components.OfType<WorldView>().Single();
        AssertEqual((null, start), (loaded.World, loaded.PointAt(new Vector3(0.5f, -0.5f, 0))));
    }

    public static void StructsSurviveSerializationAsFieldsOfAScript()
    {
        var script = new GameScript { Position = new Point(1, 2), Area = new CellRect(3, 4, 5, 6) };
        script.Room.Bounds = script.Area;
        GameScript loaded = MockSerializer.Clone(script);
        AssertEqual((script.Position, script.Area, script.Room), (loaded.Position, loaded.Area, loaded.Room));
    }

    public static void DestroyedViewRaisesNoEventOnDestroyedListeners()
    {
        WorldView view = StreamingTests.CreateView(side: 64);
        GameScript listener = new GameObject("Spawner").AddComponent<GameScript>();
        view.ChunkUnloaded.AddListener(_ => listener.transform.position = default);
        view.Build();
        World world = view.World;
        UnityEngine.Object.DestroyImmediate(listener.gameObject);
        UnityEngine.Object.DestroyImmediate(view.gameObject);
        AssertTrue(world.IsDisposed);
    }

    public static void EditsCanBeSavedAfterTheViewIsDestroyed()
    {
        WorldView view = StreamingTests.CreateView(side: 64);
        view.Build();
        view.World.SetCaveDepth(1, 2, 9);
        UnityEngine.Object.DestroyImmediate(view.gameObject);
        using var reopened = World.OpenSave(view.World.SaveEdits());
        AssertEqual(9, reopened.Tile(1, 2).CaveDepth);
    }

    public static void CollidersAreCurrentInBuiltAndChunkLoaded()
    {
        LevelBuilder level = PaintingTests.CreateLevel(StarterArt.Level());
        WorldView view = StreamingTests.CreateView(side: 300);
        TilemapCollider2D walls = level.Layers[0].Tilemap.gameObject.AddComponent<TilemapCollider2D>(),
            water = view.Layers[0].Tilemap.gameObject.AddComponent<TilemapCollider2D>();
        level.Built.AddListener(_ => AssertTrue(!walls.hasTilemapChanges, "the walls' shapes"));
        view.ChunkLoaded.AddListener(_ => AssertTrue(!water.hasTilemapChanges, "the chunk's shapes"));
        Transform player = new GameObject("Player").transform;
        view.Targets.Add(player);
        for (int frame = 0; frame < 40; frame++)
        {
            view.ChunkSize = frame < 20 ? 32 : 64;
            player.position += new Vector3(9, 4, 0);
            MockScene.RunFrame();
        }
        AssertEqual((true, 0), (level.Map != null, water.GetFullRebuildCount()));
    }

    public static void StoppedBackgroundBuildKeepsTheOldLevel()
    {
        LevelBuilder level = PaintingTests.CreateLevel(StarterArt.Level());
        level.Build();
        Map map = level.Map;
        level.Recipe.SetSettings(new CaveSettings { Width = 8192, Height = 8192, MinFloor = 1 });
        level.BuildInBackground();
        Library.StopJobs();
        MockScene.RunFrame();
        AssertEqual((map, false), (level.Map, level.IsBuilding));
    }

    private sealed class GameScript : MonoBehaviour
    {
        public Point Position;
        public CellRect Area;
        public Room Room;

        public Action OnAwake { get; set; }

        public Action OnStart { get; set; }

        private void Awake() => OnAwake?.Invoke();

        private void Start() => OnStart?.Invoke();
    }
}
