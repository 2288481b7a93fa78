using System;
using System.Collections.Generic;
using System.Linq;
using Mocks;
using Tilewright;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Assertions;

internal static class OriginShiftTests
{
    public static void ShiftMovesEveryObjectWithItsCell()
    {
        WorldView view = StreamingTests.CreateView(side: 1000);
        (view.ShiftDistance, view.Reach) = (50, 10);
        Transform player = CreateChild(null), camera = CreateChild(player), chest = CreateChild(CreateChild(null));
        Transform tilemap = view.Layers[0].Tilemap.transform, tree = CreateChild(tilemap);
        tilemap.SetParent(view.transform, false);
        camera.gameObject.AddComponent<Camera>();
        chest.position = tree.position = new Vector3(7.5f, -3.5f, 0);
        view.Build();
        (Point start, Point chestCell) = (view.World.Start, view.PointAt(chest.position));
        Vector3 storedPosition = chest.position;
        view.OriginShifted.AddListener(displacement => storedPosition += displacement);
        int eventCount = 0;
        view.ChunkLoaded.AddListener(_ => eventCount++);
        view.ChunkUnloaded.AddListener(_ => eventCount--);

        for (int frame = 1; frame <= 60; frame++)
        {
            player.position += new Vector3(5, -3, 0);
            view.Flush();
            AssertTrue(Math.Abs(player.position.x) <= 50, "the player to stay near the origin");
            AssertEqual(new Point(start.X + 5 * frame + 1, start.Y + 3 * frame), GetCell(view, player, 1));
            AssertEqual((chestCell, chestCell), (view.PointAt(chest.position), view.PointAt(tree.position)));
            AssertEqual((chest.position, chest.position), (storedPosition, view.PositionOf(chestCell)));
            AssertTilesShowTheWorld(view);
        }
        AssertEqual((default, player.position), (tilemap.position, camera.position));
        AssertTrue(eventCount < 20, "old chunks to be unloaded");

        Point playerCell = GetCell(view, player);
        view.Build();
        AssertEqual(playerCell, GetCell(view, player));
    }

    public static void DistantTargetsStayNearTheOriginWithTheirNeighbours()
    {
        WorldView view = StreamingTests.CreateView(side: 4096);
        (view.ShiftDistance, view.Reach) = (200, 10);
        Transform party = CreateChild(null), first = CreateChild(party), second = CreateChild(party);
        Transform companion = CreateChild(party);
        view.Targets.AddRange(new[] { first, second });
        view.ChunkLoaded.AddListener(chunk =>
        {
            Point shown = view.PointAt(view.PositionOf(new Point(chunk.X, chunk.Y)));
            AssertEqual((0, 0), ((shown.X - chunk.X) % 4096, (shown.Y - chunk.Y) % 4096));
        });
        view.Build();
        int startX = view.World.Start.X;
        for (int frame = 1; frame <= 150; frame++)
        {
            foreach (Transform mover in new[] { second, companion }) mover.position += new Vector3(30, 0, 0);
            view.Flush();
            AssertEqual(0, (GetCell(view, second).X - startX - 30 * frame) % 4096);
            AssertEqual((second.position, startX), (companion.position, GetCell(view, first).X));
            AssertTrue(Math.Abs(second.position.x) < 1000, "the second target to stay near the origin");
            AssertTrue(view.Layers[0].Tilemap.GetTile(view.Layers[0].Tilemap.WorldToCell(second.position)) != null);
            if (frame % 10 == 0) AssertTilesShowTheWorld(view);
        }
    }

    public static void EditModeBuildMovesNothing()
    {
        MockScene.IsPlaying = false;
        WorldView view = StreamingTests.CreateView(side: 300);
        view.ShiftDistance = 50;
        view.Targets.Add(CreateChild(null));
        view.Targets[0].position = new Vector3(500, 0, 0);
        view.Build();
        AssertEqual(500, view.Targets[0].position.x);
    }

    private static Transform CreateChild(Transform parent)
    {
        Transform child = new GameObject("Object").transform;
        child.SetParent(parent, false);
        return child;
    }

    private static Point GetCell(WorldView view, Transform target, int offsetX = 0) =>
        view.PointAt(target.position + new Vector3(offsetX + 0.5f, -0.5f, 0));

    /// <summary>Every painted tile is the one for the world cell that PointAt reports there.</summary>
    private static void AssertTilesShowTheWorld(WorldView view)
    {
        TilesetAsset asset = view.Layers[0].Tileset;
        using Tileset tileset = asset.CreateTileset();
        Dictionary<(int X, int Y), TileBase> tiles = view.Layers[0].Tilemap.GetTiles();
        AssertTrue(tiles.Count > 0 && tiles.Count % (view.ChunkSize * view.ChunkSize) == 0, "whole chunks");
        var expected = new ushort[1];
        foreach (((int x, int y), TileBase tile) in tiles.Where((_, index) => index % 37 == 0))
        {
            Point cell = view.PointAt(new Vector3(x + 0.5f, y + 0.5f, 0));
            view.World.ReadTiles(tileset, WorldLayer.Biome, new CellRect(cell.X, cell.Y, 1, 1), expected);
            AssertEqual(asset.Tiles[expected[0]].Tile, tile);
        }
    }
}
