using System;
using System.Linq;
using System.Threading;
using Mocks;
using Tilewright;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Assertions;

internal static class PaintingTests
{
    public static void MapIsPaintedInOneBlockWithNorthUp()
    {
        using var map = Map.FromCells(new byte[] { 1, 1, 0, 0, 0, 1 }, 3, 2);
        TilesetAsset tileset = ScriptableObject.CreateInstance<TilesetAsset>();
        tileset.AddTile(Library.TerrainWall, ScriptableObject.CreateInstance<Tile>());
        Tilemap tilemap = CreateTilemap();
        MockScene.SetTilesBlockCount = 0;
        map.Paint(tilemap, tileset);
        AssertEqual(1, MockScene.SetTilesBlockCount);
        AssertSequenceEqual(new[] { (0, -1), (1, -1), (2, -2) }, tilemap.GetTiles().Keys.OrderBy(cell => cell));
    }

    public static void PaintedSpritesShowTheSheetsPixels()
    {
        using Map map = MapTests.BuildMap("cave");
        Tilemap tilemap = CreateTilemap();
        map.Paint(tilemap, StarterArt.Level());

        using var tileset = Reference.Sheet.CreateTileset();
        SheetInfo info = Reference.Sheet.Info();
        var (tiles, sheet) = (new ushort[map.Bounds.Area], new byte[info.Width * info.Height * 4]);
        map.ReadTiles(tileset, tiles);
        Reference.Sheet.ReadPixels(sheet);
        int size = info.TileSize, columns = info.Width / size;
        for (int index = 0; index < tiles.Length; index += 7)
        {
            var tile = (Tile)tilemap.GetTiles()[(index % map.Width, -1 - index / map.Width)];
            AssertEqual(map.IsWall(index % map.Width, index / map.Width), tile.colliderType == Tile.ColliderType.Grid);
            for (int y = 0; y < size; y++)
            {
                int expected = (tiles[index] / columns * size + y) * info.Width + tiles[index] % columns * size;
                int actual =
                    ((int)tile.sprite.rect.y + size - 1 - y) * tile.sprite.texture.width + (int)tile.sprite.rect.x;
                byte[] texture = tile.sprite.texture.GetRawTextureData();
                AssertTrue(sheet.AsSpan(expected * 4, size * 4).SequenceEqual(texture.AsSpan(actual * 4, size * 4)));
            }
        }
    }

    public static void RepaintAfterDigMatchesAFullPaintInEveryOrder()
    {
        foreach (SheetOrder order in Enum.GetValues(typeof(SheetOrder)))
        {
            TilesetAsset tileset = ScriptableObject.CreateInstance<TilesetAsset>();
            tileset.AddStarterArt(new Sheet(order, Palette.Rock, Palette.None), Library.TerrainWall);
            LevelBuilder level = CreateLevel(tileset);
            level.Recipe.SetSettings(new CaveSettings { Wrap = true });
            level.Build();
            AssertEqual(Edge.Wrap, level.Map.Edge);
            level.Fill(new CellRect(0, 0, 3, 2), Cell.Wall);
            AssertEqual((true, false), (level.Dig(new Point(0, 0)), level.Dig(new Point(0, 0))));
            level.SetCell(level.Map.Start, Cell.Wall);

            Tilemap fresh = CreateTilemap();
            level.Map.Paint(fresh, tileset);
            AssertSameTiles(fresh, level.Layers[0].Tilemap);
            AssertEqual(order.Info().Scheme == Scheme.DualGrid, fresh.tileAnchor == new Vector3(0, 1, 0));
            AssertEqual(new Vector3(2.5f, -3.5f, 0), level.PositionOf(new Point(2, 3)));
        }
    }

    public static void SolidStarterArtHasCollidersUnlessItIsOnADualGrid()
    {
        foreach (SheetOrder order in Enum.GetValues(typeof(SheetOrder)))
        {
            TilesetAsset tileset = ScriptableObject.CreateInstance<TilesetAsset>();
            tileset.AddStarterArt(new Sheet(order, Palette.Rock, Palette.None), Library.TerrainWall, solid: true);
            AssertEqual(
                tileset.Scheme == Scheme.DualGrid ? Tile.ColliderType.None : Tile.ColliderType.Grid,
                tileset.Tiles.Select(entry => ((Tile)entry.Tile).colliderType).Distinct().Single());
        }
    }

    public static void OnlyRockAndWaterAreSolidInAWorldsStarterArt()
    {
        static string ListSolidTerrains(TilesetAsset tileset) => string.Join(" ", tileset.Tiles
            .Where(entry => ((Tile)entry.Tile).colliderType != Tile.ColliderType.None)
            .Select(entry => entry.Terrain).Distinct());
        TilesetAsset biomes = StarterArt.Biomes(), surfaces = StarterArt.Surfaces();
        AssertSequenceEqual(
            new[] { "", "1 2", "0" }, new[] { biomes, surfaces, StarterArt.Caves() }.Select(ListSolidTerrains));
        AssertEqual((6, 2), (biomes.Tiles.Select(entry => entry.Terrain).Distinct().Count(), surfaces.Joins.Count));
    }

    public static void TerrainGridIsPaintedAtItsBoundsAndReadBack()
    {
        Tilemap tilemap = CreateTilemap();
        using var painter = new Painter(tilemap, StarterArt.Level());
        var (grid, terrains) = (new TerrainGrid(new CellRect(-4, 6, 1, 2), 0, 0, 0), new byte[2]);
        painter.Paint(grid, new byte[] { 1, 9 });
        AssertEqual((-4, -7), tilemap.GetTiles().Keys.Single());
        painter.ReadTerrains(grid.Bounds, other: 5, terrains);
        AssertSequenceEqual(new byte[] { 1, 5 }, terrains);
    }

    public static void RepaintOfAWrappingGridMatchesAFullPaint()
    {
        TilesetAsset tileset = StarterArt.Level();
        using Painter edited = new Painter(CreateTilemap(), tileset), fresh = new Painter(CreateTilemap(), tileset);
        var grid = new TerrainGrid(new CellRect(-4, 6, 7, 5), Library.OutsideWrap, 0, 0);
        byte[] terrains = Enumerable.Repeat((byte)Library.TerrainWall, grid.Bounds.Area).ToArray();
        edited.Paint(grid, terrains);
        terrains[0] = Library.TerrainFloor;
        edited.Repaint(grid, terrains, new CellRect(-4, 6, 1, 1));
        fresh.Paint(grid, terrains);
        AssertSameTiles(fresh.Tilemap, edited.Tilemap);
    }

    public static void FailedBuildKeepsTheOldLevel()
    {
        LevelBuilder level = CreateLevel(StarterArt.Level());
        level.SendMessage("Start");
        Map map = level.Map;
        level.Layers.Add(new TileLayer());
        AssertThrows<ArgumentException>(level.Build, "Tilemap");
        AssertThrows<ArgumentException>(() => level.Show(map), "Tilemap");
        level.Recipe.SetSettings(new CaveSettings { MinFloor = 1 });
        AssertThrows<TilewrightException>(level.Build, "min_floor");
        AssertTrue(level.Map == map && !map.IsDisposed);
        AssertEqual(map.Bounds.Area, level.Layers[0].Tilemap.GetTiles().Count);
        AssertEqual(map.Start, level.PointAt(level.PositionOf(map.Start)));
        level.SendMessage("OnDestroy");
        AssertTrue(map.IsDisposed);
    }

    public static void BackgroundBuildReplacesALargerLevel()
    {
        LevelBuilder level = CreateLevel(StarterArt.Level());
        level.Build();
        Map old = level.Map, eventMap = null;
        level.Built.AddListener(map => eventMap = map);
        level.Recipe.SetSettings(new MinesSettings());
        level.Seed = "7";
        level.BuildInBackground();
        for (; level.IsBuilding; Thread.Sleep(1)) level.SendMessage("Update");

        using Map expected = MapTests.BuildMap("mines");
        Tilemap fresh = CreateTilemap();
        expected.Paint(fresh, level.Layers[0].Tileset);
        AssertSameTiles(fresh, level.Layers[0].Tilemap);
        AssertTrue(old.IsDisposed && eventMap == level.Map);
    }

    public static void TexturesHaveNorthUp()
    {
        using var map = Map.FromCells(new byte[] { 1, 0 }, 1, 2);
        Texture2D texture = map.ToTexture(floor: new Color32(1, 2, 3, 4), wall: new Color32(5, 6, 7, 8));
        AssertSequenceEqual(new byte[] { 1, 2, 3, 4, 5, 6, 7, 8 }, texture.GetRawTextureData());

        using World world = WorldTests.OpenWorld();
        var rgba = new byte[8];
        var rect = new CellRect(0, 0, 64, world.Height / 2);
        world.ReadPicture(rect, 1, 2, WorldLayer.Temperature, rgba);
        AssertSequenceEqual(
            rgba[4..].Concat(rgba[..4]), world.ToTexture(rect, 1, 2, WorldLayer.Temperature).GetRawTextureData());
    }

    internal static Tilemap CreateTilemap() => new GameObject("Tiles").AddComponent<Tilemap>();

    internal static void AssertSameTiles(Tilemap expected, Tilemap actual)
    {
        AssertEqual(expected.GetTiles().Count, actual.GetTiles().Count);
        AssertSequenceEqual(
            expected.GetTiles().Values, expected.GetTiles().Keys.Select(cell => actual.GetTiles()[cell]));
    }

    internal static LevelBuilder CreateLevel(TilesetAsset tileset)
    {
        LevelBuilder level = new GameObject("Level").AddComponent<LevelBuilder>();
        level.Recipe = ScriptableObject.CreateInstance<RecipeAsset>();
        level.Layers.Add(new TileLayer { Tilemap = CreateTilemap(), Tileset = tileset });
        return level;
    }
}
