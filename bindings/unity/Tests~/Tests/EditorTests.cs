using System;
using System.Linq;
using System.Reflection;
using System.Threading;
using Mocks;
using Tilewright;
using UnityEditor;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Assertions;

internal static class EditorTests
{
    public static void EachMenuPaintsWithSavedTiles()
    {
        foreach (string item in new[] { "CreateLevel", "CreateWorld" })
        {
            RecipeBehaviour behaviour = RunMenuItem(item);
            Tile[] tiles =
                behaviour.TileLayers.SelectMany(layer => layer.Tilemap.GetTiles().Values).Cast<Tile>().ToArray();
            AssertTrue(tiles.Length > 1000 && AssetDatabase.Contains(behaviour.Recipe));
            var parts = tiles.SelectMany(tile => new UnityEngine.Object[] { tile, tile.sprite, tile.sprite.texture });
            AssertTrue(parts.All(AssetDatabase.Contains));
            behaviour.Clear();
        }
    }

    public static void ButtonsBuildClearAndReportErrors()
    {
        LevelBuilder level = PaintingTests.CreateLevel(StarterArt.Level());
        Editor editor = CreateInspector("RecipeBehaviourEditor", level);
        AssertEqual(null, SetControl(editor, "Build", true));
        byte[] first = MapTests.ReadCells(level.Map);
        SetControl(editor, "New seed", true);
        AssertTrue(!first.SequenceEqual(MapTests.ReadCells(level.Map)));
        SetControl(editor, "Clear", true);
        AssertEqual(0, level.Layers[0].Tilemap.GetTiles().Count);
        level.Recipe = null;
        AssertEqual("Level has no recipe.", SetControl(editor, "Build", true));
    }

    public static void EveryPresetIsShownUnchangedWithAPreview()
    {
        RecipeAsset recipe = ScriptableObject.CreateInstance<RecipeAsset>();
        Editor editor = CreateInspector("RecipeAssetEditor", recipe);
        foreach (PresetSettings settings in PresetSettings.All())
        {
            AssertEqual(null, SetControl(editor, "Preset", settings.Preset));
            AssertEqual(settings.ToJson(), recipe.Json);
            Texture before = MockGui.Texture;
            editor.OnPreviewGUI(default, null);
            AssertTrue(MockGui.Texture != before, $"a picture of {settings.Preset}");
        }
    }

    public static void RecipeStoresOnlyValidEdits()
    {
        RecipeAsset recipe = ScriptableObject.CreateInstance<RecipeAsset>();
        Editor editor = CreateInspector("RecipeAssetEditor", recipe);
        SetControl(editor, "Seed", "dragon");
        SetControl(editor, "Wall Fraction", 0.47f);
        SetControl(editor, "Add to Passes", true);
        SetControl(editor, "TextArea", "\r\n ##");
        AssertTrue(SetControl(editor, "Rule", "B9").Contains("B9", StringComparison.Ordinal));
        var saved = (CaveSettings)recipe.ToSettings();
        AssertEqual(("dragon", 0.47, 2, " ##"), (saved.Seed, saved.WallFraction, saved.Passes.Count, saved.Pins[1]));
        AssertEqual(null, SetControl(editor, "Remove 0 from Passes", true));
        AssertTrue(SetControl(editor, "Min Floor", 1f).Contains("min_floor", StringComparison.Ordinal));

        GUIUtility.systemCopyBuffer = "{\"preset\": \"isaac\", \"rooms\": 9}";
        AssertEqual(null, SetControl(editor, "Paste JSON", true));
        AssertEqual(9, ((IsaacSettings)recipe.ToSettings()).Rooms);
    }

    public static void AddSheetFillsTheTilesetAndMissingMasksAreListed()
    {
        TilesetAsset tileset = ScriptableObject.CreateInstance<TilesetAsset>();
        AssetDatabase.CreateAsset(tileset, "Tileset.asset");
        Editor editor = CreateInspector("TilesetAssetEditor", tileset);
        SetControl(editor, "Sheet", new Texture2D(12 * 8, 3 * 8, TextureFormat.RGBA32, false));
        AssertEqual("The order Godot has 48 tiles, but the sheet has 36.", SetControl(editor, "Add sheet", true));
        SetControl(editor, "Sheet", new Texture2D(12 * 8, 4 * 8, TextureFormat.RGBA32, false));
        AssertEqual(null, SetControl(editor, "Add sheet", true));
        Sprite alone = ((Tile)tileset.Tiles.Single(entry => entry.Mask == 0).Tile).sprite;
        AssertEqual((0f, 0f, 8f), (alone.rect.x, alone.rect.y, alone.rect.width));
        tileset.Tiles.RemoveAll(entry => entry.Mask == 17);
        AssertEqual("Terrain 1 uses the nearest tile for masks 17.", SetControl(editor, "Padding", 0));
    }

    public static void MenusUseTheClickedParentOrTheOpenPrefab()
    {
        GameObject clicked = new GameObject("Clicked"), prefabRoot = new GameObject("Prefab");
        foreach (string item in new[] { "CreateLevel", "CreateWorld" })
        {
            MockEditor.OpenPrefabRoot = null;
            AssertEqual(null, RunMenuItem(item).transform.parent);
            MockEditor.OpenPrefabRoot = prefabRoot;
            AssertEqual(prefabRoot.transform, RunMenuItem(item).transform.parent);
            AssertEqual(clicked.transform, RunMenuItem(item, clicked).transform.parent);
        }
    }

    public static void MenusMergeCollidersIntoAStaticComposite()
    {
        foreach (string item in new[] { "CreateLevel", "CreateWorld" })
        {
            Tilemap solid = RunMenuItem(item).TileLayers[^1].Tilemap;
            AssertTrue(solid.GetComponent<TilemapCollider2D>().IsMergedIntoComposite());
            AssertEqual(RigidbodyType2D.Static, solid.GetComponent<Rigidbody2D>().bodyType);
        }
    }

    public static void EveryButtonRecordsPrefabOverrides()
    {
        RecipeBehaviour view = RunMenuItem("CreateWorld");
        Tilemap water = view.TileLayers[1].Tilemap;
        Component[] changed = { view, view.TileLayers[0].Tilemap, water, water.GetComponent<CompositeCollider2D>() };
        foreach (string button in new[] { "Build", "New seed", "Clear" })
        {
            MockEditor.PrefabOverrides.Clear();
            SetControl(CreateInspector("RecipeBehaviourEditor", view), button, true);
            AssertTrue(changed.All(MockEditor.PrefabOverrides.Contains), $"overrides after {button}");
        }
    }

    public static void RefusedRecipeSurvivesItsInspectorAndFailsBuilds()
    {
        FieldInfo jsonField = MockSerializer.GetSerializedFields(typeof(RecipeAsset)).Single();
        var refusedRecipes = new[]
        {
            ("{\"format\": 99, \"preset\": \"isaac\"}", "format"),
            ("{\"preset\": \"bsp\", \"moats\": 2}", "moats"),
            ("{\"preset\": \"volcano\"}", "volcano"),
            ("{\"preset\": \"cave\"\0", "NUL"),
        };
        foreach ((string json, string cause) in refusedRecipes)
        {
            LevelBuilder level = PaintingTests.CreateLevel(StarterArt.Level());
            Editor editor = CreateInspector("RecipeAssetEditor", level.Recipe);
            SetControl(editor, "Seed", "shown before the file changed");
            jsonField.SetValue(level.Recipe, json);
            AssertContains(cause, SetControl(editor, "Copy JSON", true));
            MockGui.Input["Seed"] = "1";
            MockGui.Input["Preset"] = "mines";
            editor.OnInspectorGUI();
            MockGui.Input.Clear();
            AssertContains(cause, SetControl(editor, "Apply", true));
            AssertEqual((json, json), (level.Recipe.Json, GUIUtility.systemCopyBuffer));
            AssertThrows<Exception>(level.Build, cause);

            SetControl(editor, "TextArea", "{\"preset\": \"bsp\"}");
            AssertEqual((null, "bsp"), (SetControl(editor, "Apply", true), level.Recipe.ToSettings().Preset));
        }
    }

    public static void AddSheetUsesImportedSprites()
    {
        TilesetAsset tileset = ScriptableObject.CreateInstance<TilesetAsset>();
        var sheet = new Texture2D(32, 32, TextureFormat.RGBA32, false);
        AssetDatabase.CreateAsset(tileset, "Tileset.asset");
        AssetDatabase.CreateAsset(sheet, "Sheet.png");
        Sprite Import(Rect rect)
        {
            var sprite = Sprite.Create(sheet, rect, default, 100, 0, SpriteMeshType.FullRect);
            AssetDatabase.AddObjectToAsset(sprite, sheet);
            return sprite;
        }

        // The sprite of the whole texture is no tile. Slot 0 has no sprite, and slot 1 has a trimmed one.
        Import(new Rect(0, 0, 32, 32));
        Sprite[] sprites = Enumerable.Range(2, 14).Reverse()
            .Select(slot => Import(new Rect(slot % 4 * 8, 24 - slot / 4 * 8, 8, 8)))
            .Append(Import(new Rect(9, 26, 3, 4))).Reverse().ToArray();
        sprites[0].OverridePhysicsShape(new[] { new Vector2[3] });
        Editor editor = CreateInspector("TilesetAssetEditor", tileset);
        SetControl(editor, "Sheet", sheet);
        SetControl(editor, "Order", SheetOrder.Edges);
        AssertEqual(null, SetControl(editor, "Add sheet", true));
        Tile[] tiles = tileset.Tiles.Select(entry => (Tile)entry.Tile).ToArray();
        AssertSequenceEqual(sprites, tiles.Skip(1).Select(tile => tile.sprite));
        AssertEqual(
            ("Tileset.asset", 8f), (AssetDatabase.GetAssetPath(tiles[0].sprite), tiles[0].sprite.pixelsPerUnit));
        AssertEqual((Tile.ColliderType.Sprite, Tile.ColliderType.Grid), (tiles[1].colliderType, tiles[2].colliderType));
    }

    public static void NewTilesetEntryHasAWeightAndAWarningUntilItHasATile()
    {
        TilesetAsset tileset = StarterArt.Level();
        tileset.AddTile(Library.TerrainFloor, tileset.Tiles[0].Tile, weight: 0);
        tileset.Tiles.Insert(0, default);
        tileset.SendMessage("OnValidate");
        AssertEqual((1f, 0f), (tileset.Tiles[0].Weight, tileset.Tiles[^1].Weight));
        AssertContains("Element 0", SetControl(CreateInspector("TilesetAssetEditor", tileset), "Padding", 0));
    }

    internal static RecipeBehaviour RunMenuItem(string name, GameObject clicked = null)
    {
        MethodInfo method = FindType("Menus").GetMethod(name, BindingFlags.Static | BindingFlags.NonPublic);
        ((Action<MenuCommand>)method.CreateDelegate(typeof(Action<MenuCommand>)))(new MenuCommand(clicked));
        return Selection.activeGameObject.GetComponent<RecipeBehaviour>();
    }

    internal static void InvokeStatic(string typeName, string methodName) =>
        FindType(typeName).GetMethod(methodName, BindingFlags.Static | BindingFlags.NonPublic).Invoke(null, null);

    internal static Type FindType(string name) =>
        Type.GetType($"TilewrightEditor.{name}, Tilewright.Editor", throwOnError: true);

    internal static Editor CreateInspector(string name, UnityEngine.Object target)
    {
        var editor = (Editor)Activator.CreateInstance(FindType(name));
        editor.target = target;
        return editor;
    }

    /// <summary>Sets one control, and returns the message that the inspector settles on.</summary>
    internal static string SetControl(Editor editor, string label, object value)
    {
        MockGui.Input[label] = value;
        editor.OnInspectorGUI();
        AssertTrue(MockGui.Input.Count == 0, $"a control called {label}");
        do
        {
            Thread.Sleep(1);
            MockGui.Message = null;
            editor.OnInspectorGUI();
        }
        while (editor.RequiresConstantRepaint());
        return MockGui.Message;
    }
}
